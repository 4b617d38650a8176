"""The plain Kohonen network: one unit a letter, looking at the raw cells."""

from collections.abc import Sequence

import numpy as np

from som_tui.glyph import CELLS, LETTERS, Glyph
from som_tui.network.base import Change, Match, Network, cells
from som_tui.network.cluster import Cluster
from som_tui.network.rule import Floats, normalise, pull, random_weights, train
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES


class Classic(Network):
    name = "classic"

    def __init__(self, seed: int = 0) -> None:
        noise = random_weights(len(LETTERS), CELLS, seed)
        units = train(noise, cells(list(TEMPLATES.values()))).astype(np.float32)
        super().__init__(
            {
                letter: Cluster(unit[None], born=np.zeros(1, np.int64))
                for letter, unit in zip(LETTERS, units, strict=True)
            }
        )

    def inputs(self, glyphs: Sequence[Glyph]) -> Floats:
        """Scaling the input changes no winner, and makes each activation a cosine."""
        return normalise(cells(glyphs))

    def learn(self, cluster: Cluster, samples: Sequence[Sample]) -> tuple[Cluster, Change]:
        weights = cluster.weights
        for a in cells([sample.glyph for sample in samples]):
            weights = pull(weights, a)
        return cluster._replace(weights=weights), Change(moved=(1,))

    def picture(self, match: Match) -> Glyph:
        return strongest_cells(self.clusters[match.letter].weights[match.number - 1])


def strongest_cells(weights: Floats) -> Glyph:
    """The cells whose weight is at least half of the largest."""
    return Glyph.from_rows(np.where(weights >= weights.max() / 2, "#", "."))
