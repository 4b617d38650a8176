"""The classic network, which also adds a unit for a glyph unlike any that its letter has."""

from collections.abc import Sequence

import numpy as np

from som_tui.glyph import CELLS
from som_tui.network.base import Change, cells
from som_tui.network.classic import Classic
from som_tui.network.cluster import Cluster
from som_tui.network.rule import normalise, pull_ranked, random_weights, train
from som_tui.sample import Sample

FAR_OFF = 0.9  # a cosine below this grows a unit


class Growing(Classic):
    name = "growing"

    def learn(self, cluster: Cluster, samples: Sequence[Sample]) -> tuple[Cluster, Change]:
        raw = cells([sample.glyph for sample in samples])
        inputs = normalise(raw)
        misread = self.misread_at_start(inputs, samples[0].letter)
        born = cluster.born.tolist()
        weights = np.vstack([cluster.weights, np.empty_like(raw)])  # with room to grow
        for sample, a, scaled, wrong in zip(samples, raw, inputs, misread, strict=True):
            cosines = weights[: len(born)] @ scaled
            ranking = pull_ranked(weights, a, cosines)
            correction = sample.taught and (sample.corrected or wrong)
            grows = correction or cosines[ranking[0]] < FAR_OFF
            if grows:
                noise = random_weights(1, CELLS, seed=sample.glyph.bits)
                weights[len(born)] = train(noise, a[None])[0]
                born.append(sample.sequence)
        change = Change(tuple((ranking + 1).tolist()), len(born) if grows else None)
        return Cluster(weights[: len(born)].copy(), np.array(born, np.int64)), change
