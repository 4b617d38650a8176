"""Trains a Kohonen map of a library, to show where its samples and the network's units lie."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np

from som_tui.characters import kind_of
from som_tui.glyph import Glyph
from som_tui.network.base import Network
from som_tui.network.reading import Match
from som_tui.network.rule import normalise
from som_tui.network.som import KohonenMap
from som_tui.network.units import Units
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

EPOCHS = 20  # Training is kept this short so that a user can watch a replay of every epoch.
BATCH = 2000  # Progress is reported each time that this many samples have been read.
# The map is trained on at most this many inputs, picked at random. The rest are only placed on it.
MOST_TRAINED_ON = 20_000


class LetterMap:
    """The input vectors for a map of a library, and the methods that train a map on them.

    The inputs are the library's samples, followed by the network's units so that the map is never
    empty. The units of digits, small letters or signs are included only if there are samples of
    that kind.
    """

    def __init__(
        self, network: Network, samples: Sequence[Sample], progress: Progress = no_progress
    ) -> None:
        self.samples = samples
        letters = {sample.letter for sample in samples if sample.letter}
        kinds = {"capitals", *map(kind_of, letters)}
        no_units = Units(np.zeros((0, 0)), np.zeros(0, np.int64))
        self.network = network.with_units(
            {letter: no_units for letter in network.units if kind_of(letter) not in kinds}
        )
        units = dict(sorted(self.network.units.items()))
        self.units = [
            (letter, n + 1) for letter, group in units.items() for n in range(group.count)
        ]
        weights = np.vstack([group.weights for group in units.values()])
        self.inputs = np.empty((len(samples) + len(weights), weights.shape[1]), np.float32)
        self.inputs[len(samples) :] = weights
        for first in range(0, len(samples), BATCH):
            progress("Reading", first, len(samples))
            batch = samples[first : first + BATCH]
            vectors = network.inputs([s.glyph for s in batch], [s.drop for s in batch])
            self.inputs[first : first + len(batch)] = vectors
        picked = np.random.default_rng(0).permutation(len(self.inputs))[:MOST_TRAINED_ON]
        self._trained_on = self.inputs[picked]

    def trained(self, rows: int, columns: int, progress: Progress = no_progress) -> "MapState":
        """Train a map, and return its state after the last epoch."""
        kohonen_map = KohonenMap(rows, columns)
        for epoch in kohonen_map.training(self._trained_on, epochs=EPOCHS):
            progress("Training", epoch, EPOCHS)
        return MapState(self, kohonen_map, EPOCHS, progress)

    def replay(
        self, rows: int, columns: int, progress: Progress = no_progress
    ) -> Iterator["MapState"]:
        """Train a map, and yield it with its random weights and then after each epoch."""
        kohonen_map = KohonenMap(rows, columns)
        for epoch in kohonen_map.training(self._trained_on, epochs=EPOCHS):
            yield MapState(self, copy.copy(kohonen_map), epoch, progress)


class MapState:
    """A trained map at one epoch. `letters`, `distances` and `hits` are indexed `[row][column]`."""

    def __init__(
        self, source: LetterMap, kohonen_map: KohonenMap, epoch: int, progress: Progress
    ) -> None:
        self.source, self._map, self.epoch = source, kohonen_map, epoch
        self.shape = kohonen_map.rows, kohonen_map.columns
        survey = kohonen_map.survey(source.inputs, progress)
        self.errors = survey.errors
        self._sample_nodes, self._unit_nodes = np.split(survey.winners, [len(source.samples)])
        sample_survey = survey._replace(winners=self._sample_nodes)
        self.hits: list[list[int]] = sample_survey.hits().tolist()
        self.distances: list[list[float]] = kohonen_map.u_matrix().tolist()
        # Label each node with its samples' commonest letter. If it has no samples, use the letter
        # that the network reads in the node's weights.
        self._nodes = normalise(kohonen_map.weights).astype(np.float32)
        commonest = sample_survey.labels([sample.letter for sample in source.samples])
        read_as = [source.network.letters_of(row) for row in self._nodes]
        self.letters: list[list[str]] = np.where(
            commonest.astype(bool), commonest, read_as
        ).tolist()

    def node_of(self, glyph: Glyph, drop: int = 0) -> tuple[int, int]:
        """Return the row and column of the node nearest to a glyph, which must not be blank."""
        (vector,) = self.source.network.inputs([glyph], [drop]).astype(np.float32)
        # For a single input, this direct search is quicker than `KohonenMap.winners`.
        differences = vector - self._map.weights
        return divmod(int(np.vecdot(differences, differences).argmin()), self._map.columns)

    def samples_at(self, row: int, column: int) -> list[Sample]:
        """Return the samples whose nearest node is the one at this row and column, oldest first."""
        here = np.flatnonzero(self._sample_nodes == row * self._map.columns + column)
        return [self.source.samples[index] for index in here.tolist()]

    def units_at(self, row: int, column: int) -> list[Match]:
        """Return the network's units whose nearest node is this one, by falling cosine with it."""
        source = self.source
        here = np.flatnonzero(self._unit_nodes == row * self._map.columns + column)
        cosines = source.inputs[len(source.samples) + here] @ self._nodes[row, column]
        pairs = zip(here, cosines.clip(0, 1).tolist(), strict=True)
        matches = [Match(*source.units[index], cosine, cosine) for index, cosine in pairs]
        return sorted(matches, key=lambda match: -match.activation)
