"""The Kohonen map of a library: where its samples and the network's units lie on one sheet."""

from collections.abc import Iterator, Sequence

import numpy as np

from som_tui.errors import UserError
from som_tui.glyph import LETTERS, Glyph
from som_tui.network import lattice
from som_tui.network.base import BATCH, Match, Network
from som_tui.network.rule import Floats, normalise
from som_tui.sample import Sample


class Atlas:
    """What a map is trained on. The network's units are among it, so it is never empty."""

    def __init__(
        self, network: Network, samples: Sequence[Sample], rows: int, columns: int, seed: int = 0
    ) -> None:
        self.network, self.samples = network, tuple(samples)
        self.rows, self.columns, self.seed = rows, columns, seed
        units = {letter: network.clusters[letter].weights for letter in LETTERS}
        self.units = [(letter, n + 1) for letter in LETTERS for n in range(len(units[letter]))]
        glyphs = [sample.glyph for sample in samples]
        weights = np.vstack(list(units.values()))
        self.inputs = np.empty((len(glyphs) + len(weights), weights.shape[1]), np.float32)
        seen, self.inputs[len(glyphs) :] = (
            self.inputs[: len(glyphs)],
            weights,
        )  # samples, then units
        for at in range(0, len(glyphs), BATCH):
            seen[at : at + BATCH] = network.inputs(glyphs[at : at + BATCH])

    def trained(self) -> "Chart":
        weights = lattice.train(self.inputs, self.rows, self.columns, self.seed)
        return Chart(self, weights, lattice.EPOCHS)

    def replay(self) -> Iterator["Chart"]:
        """Train from random weights, with a chart before the first epoch and after each."""
        noise = lattice.random_start(self.inputs, self.rows, self.columns, self.seed)
        yield Chart(self, noise, 0)
        for epoch, weights in enumerate(lattice.training(self.inputs, noise, seed=self.seed), 1):
            yield Chart(self, weights, epoch)


class Chart:
    """The map at one epoch. `letters`, `distances` and `hits` are indexed `[row][column]`."""

    epochs = lattice.EPOCHS

    def __init__(self, atlas: Atlas, weights: Floats, epoch: int) -> None:
        self._atlas, self._weights, self.epoch = atlas, weights, epoch
        won, self.quantisation_error, self.topographic_error = lattice.survey(weights, atlas.inputs)
        self._sample_nodes, self._unit_nodes = np.split(won, [len(atlas.samples)])
        self.hits: list[list[int]] = lattice.hits(weights, self._sample_nodes).tolist()
        self.distances: list[list[float]] = lattice.u_matrix(weights).tolist()
        # A node's letter is the one that the network reads in its weights.
        nodes = normalise(weights.reshape(-1, weights.shape[2]))
        read = atlas.network.compete(nodes, atlas.network.clusters).ranking()[:, 0]
        self.letters: list[list[str]] = np.array(LETTERS)[read].reshape(weights.shape[:2]).tolist()

    def node_of(self, glyph: Glyph) -> tuple[int, int]:
        """The row and column of the node that wins a glyph."""
        if glyph.blank:
            raise UserError("a blank grid has no place on the map; draw a letter first")
        node = lattice.winners(self._weights, self._atlas.network.inputs([glyph]))[0]
        return divmod(int(node), self._atlas.columns)

    def samples_at(self, row: int, column: int) -> list[Sample]:
        """The samples that a node wins, in the order given."""
        here = np.flatnonzero(self._sample_nodes == row * self._atlas.columns + column)
        return [self._atlas.samples[index] for index in here]

    def units_at(self, row: int, column: int) -> list[Match]:
        """The units that a node wins, each with its cosine to the node, the closest first."""
        atlas = self._atlas
        here = np.flatnonzero(self._unit_nodes == row * atlas.columns + column)
        cosines = atlas.inputs[len(atlas.samples) + here] @ normalise(self._weights[row, column])
        units = (atlas.units[index] for index in here)
        matches = [
            Match(letter, number, cosine)
            for (letter, number), cosine in zip(units, cosines.clip(0, 1).tolist(), strict=True)
        ]
        return sorted(matches, key=lambda match: -match.activation)
