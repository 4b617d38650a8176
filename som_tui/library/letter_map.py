"""The Kohonen map of a library: where its samples and the network's units lie on one sheet."""

import copy
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from som_tui.characters import kind_of
from som_tui.glyph import Glyph
from som_tui.network import som
from som_tui.network.base import Network
from som_tui.network.reading import Match
from som_tui.network.rule import Floats, normalise
from som_tui.network.units import Units
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

BATCH = 2000  # inputs between two reports of progress
MOST_TRAINED_ON = 20_000  # inputs; the others are only placed on the map


class LetterMap:
    """What a map is trained on: the samples, and then the units, so that it is never empty.

    Units other than the capitals' take part only where there are samples of their kind.
    """

    def __init__(
        self,
        network: Network,
        samples: Sequence[Sample],
        rows: int,
        columns: int,
        progress: Progress = no_progress,
    ) -> None:
        self.samples, self.rows, self.columns, self.progress = samples, rows, columns, progress
        kinds = {"capitals", *(kind_of(x) for x in {sample.letter for sample in samples} if x)}
        none = Units(np.zeros((0, 0)), np.zeros(0, np.int64))
        self.network = network.with_units(
            {x: none for x in network.units if kind_of(x) not in kinds}
        )
        units = dict(sorted(self.network.units.items()))
        self.units = [(letter, n + 1) for letter, own in units.items() for n in range(own.count)]
        weights = np.vstack([own.weights for own in units.values()])
        self.inputs = np.empty((len(samples) + len(weights), weights.shape[1]), np.float32)
        self.inputs[len(samples) :] = weights
        for first in range(0, len(samples), BATCH):
            progress("Reading", first, len(samples))
            batch = samples[first : first + BATCH]
            seen = network.inputs([s.glyph for s in batch], [s.drop for s in batch])
            self.inputs[first : first + len(batch)] = seen

    def resized(self, rows: int, columns: int, progress: Progress = no_progress) -> "LetterMap":
        """The same inputs, for a map of another size."""
        other = copy.copy(self)
        other.rows, other.columns, other.progress = rows, columns, progress
        return other

    def trained(self) -> "MapState":
        """The last state of `replay`, without the work of measuring the others."""
        (last,) = deque(self._weights(), maxlen=1)  # It keeps no earlier epoch in memory.
        return MapState(self, last, som.EPOCHS)

    def replay(self) -> Iterator["MapState"]:
        """The map with its random weights, and then after each epoch."""
        return (MapState(self, weights, epoch) for epoch, weights in enumerate(self._weights()))

    def _weights(self) -> Iterator[Floats]:
        some = np.random.default_rng(0).permutation(len(self.inputs))[:MOST_TRAINED_ON]
        noise = som.random_start(self.inputs, self.rows, self.columns)
        yield noise
        for epoch, weights in enumerate(som.training(self.inputs[some], noise), 1):
            self.progress("Training", epoch, som.EPOCHS)
            yield weights


class MapState:
    """The map at one epoch. `letters`, `distances` and `hits` are indexed `[row][column]`."""

    epochs = som.EPOCHS

    def __init__(self, source: LetterMap, weights: Floats, epoch: int) -> None:
        self.source, self._weights, self.epoch = source, weights, epoch
        survey = som.survey(weights, source.inputs, source.progress)
        won, self.quantisation_error, self.topographic_error = survey
        self._sample_nodes, self._unit_nodes = np.split(won, [len(source.samples)])
        self.hits: list[list[int]] = som.hits(weights, self._sample_nodes).tolist()
        self.distances: list[list[float]] = som.u_matrix(weights).tolist()
        # A node's letter is the one that the network reads in its weights.
        self.letters = [source.network.letters_of(normalise(row)) for row in weights]

    def node_of(self, glyph: Glyph, drop: int = 0) -> tuple[int, int]:
        """The row and column of the node that wins a glyph, which must not be blank."""
        node = som.winners(self._weights, self.source.network.inputs([glyph], [drop]))[0]
        return divmod(int(node), self.source.columns)

    def samples_at(self, row: int, column: int) -> list[Sample]:
        """The samples that a node wins, in the order given."""
        here = np.flatnonzero(self._sample_nodes == row * self.source.columns + column)
        return [self.source.samples[index] for index in here.tolist()]

    def units_at(self, row: int, column: int) -> list[Match]:
        """The units that a node wins, each with its cosine to the node, the closest first."""
        source = self.source
        here = np.flatnonzero(self._unit_nodes == row * source.columns + column)
        cosines = source.inputs[len(source.samples) + here] @ normalise(self._weights[row, column])
        found = zip(here, cosines.clip(0, 1).tolist(), strict=True)
        matches = [Match(*source.units[index], cosine, cosine) for index, cosine in found]
        return sorted(matches, key=lambda match: -match.activation)
