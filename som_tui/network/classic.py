"""The plain Kohonen network, which has one unit for each capital and sees the raw cells."""

from collections.abc import Sequence

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.glyph import CELLS, Glyph
from som_tui.network.base import Batch, Network, Winners, cells
from som_tui.network.contest import Contest
from som_tui.network.reading import Change, Match
from som_tui.network.rule import Floats, normalise, pull, random_weights, train
from som_tui.network.units import Units
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

TIE = 1e-6  # Activations closer than this count as tied, as they differ only by rounding.


class Classic(Network):
    name = "classic"

    def __init__(self, seed: int = 0) -> None:
        noise = random_weights(len(CAPITALS), CELLS, seed)
        self.trained = train(noise, cells(list(TEMPLATES.values()))).astype(np.float32)
        super().__init__(
            {
                letter: Units(unit[None], born=np.zeros(1, np.int64))
                for letter, unit in zip(CAPITALS, self.trained, strict=True)
            }
        )

    def inputs(self, glyphs: Sequence[Glyph], drops: Sequence[int] | None = None) -> Floats:
        """Return the raw cells scaled to length 1, so that each activation is a cosine."""
        return normalise(cells(glyphs))

    def scores(self, contest: Contest, activations: Floats) -> Floats:
        """Score each letter with the activation of its best unit."""
        best: Floats = np.maximum(*contest.best(activations))
        return best

    def choose_winners(self, contest: Contest, activations: Floats, batch: Batch) -> Winners:
        """Choose the most active unit's letter, or the newest unit's in a tie. All are sure."""
        tied = activations >= activations.max(axis=1, keepdims=True) - TIE
        winners = contest.owners[np.where(tied, contest.born, -1).argmax(axis=1)]
        scores, sure = self.scores(contest, activations), np.ones(len(winners), bool)
        return Winners(scores, winners, sure, alike=np.zeros(scores.shape, bool), repeated=~sure)

    def learns(self, letter: str) -> bool:
        return letter in CAPITALS

    def learn(self, units: Units, samples: Sequence[Sample]) -> tuple[Units, Change]:
        weights = units.weights
        for a in cells([sample.glyph for sample in samples]):
            weights = pull(weights, a)
        return units._replace(weights=weights), Change(moved=(1,))

    def picture(self, match: Match) -> Glyph:
        return strongest_cells(self.units[match.letter].weights[match.number - 1])


def strongest_cells(weights: Floats) -> Glyph:
    """Return a glyph with ink in the cells whose weight is at least half of the largest."""
    return Glyph.from_rows(np.where(weights >= weights.max() / 2, "#", "."))
