"""The classic network, which also adds a unit for a glyph unlike any that its letter has."""

from collections.abc import Sequence

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.glyph import CELLS
from som_tui.network.base import cells
from som_tui.network.classic import Classic
from som_tui.network.reading import Change
from som_tui.network.rule import normalise, pull_ranked, random_weights, train
from som_tui.network.units import Units
from som_tui.sample import Sample

FAR_OFF = 0.9  # A glyph gets a new unit if its cosine with all its letter's units is below this.


class Growing(Classic):
    name = "growing"

    def learn(self, units: Units, samples: Sequence[Sample]) -> tuple[Units, Change]:
        """Move the letter's units toward each sample, and add a unit where they don't cover it.

        A unit is added if the sample is far from them all, or if it was taught and had been
        misread, either when it was filed or by the starting units.
        """
        raw = cells([sample.glyph for sample in samples])
        inputs = normalise(raw)
        starting_winners = (inputs @ self.trained.T.astype(np.float64)).argmax(axis=1)
        misread = np.array(CAPITALS)[starting_winners] != samples[0].letter
        born = units.born.tolist()
        # Leave room for a new unit per sample.
        weights = np.vstack([units.weights, np.empty_like(raw)])
        for sample, a, scaled, is_misread in zip(samples, raw, inputs, misread, strict=True):
            cosines = weights[: len(born)] @ scaled
            ranking = pull_ranked(weights, a, cosines)
            correction = sample.taught and (sample.corrected or is_misread)
            grows = correction or cosines[ranking[0]] < FAR_OFF
            if grows:
                noise = random_weights(1, CELLS, seed=sample.glyph.bits)
                weights[len(born)] = train(noise, a[None])[0]
                born.append(sample.sequence)
        change = Change(tuple((ranking + 1).tolist()), len(born) if grows else None)
        return Units(weights[: len(born)].copy(), np.array(born, np.int64)), change
