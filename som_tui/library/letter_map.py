"""The Kohonen map of a library: where its samples and the network's units lie on one sheet."""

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

EPOCHS = 20  # few enough to watch in a replay
BATCH = 2000  # inputs between two reports of progress
MOST_TRAINED_ON = 20_000  # inputs; the others are only placed on the map


class LetterMap:
    """The inputs of a library's map: its samples, and the network's units so that it is not empty.

    The units of digits, small letters or signs are included only if there are samples of that kind.
    """

    def __init__(
        self, network: Network, samples: Sequence[Sample], progress: Progress = no_progress
    ) -> None:
        self.samples = samples
        kinds = {"capitals", *(kind_of(x) for x in {sample.letter for sample in samples} if x)}
        none = Units(np.zeros((0, 0)), np.zeros(0, np.int64))
        self.network = network.with_units(
            {x: none for x in network.units if kind_of(x) not in kinds}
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
            seen = network.inputs([s.glyph for s in batch], [s.drop for s in batch])
            self.inputs[first : first + len(batch)] = seen
        some = np.random.default_rng(0).permutation(len(self.inputs))[:MOST_TRAINED_ON]
        self._trained_on = self.inputs[some]

    def trained(self, rows: int, columns: int, progress: Progress = no_progress) -> "MapState":
        """Train a map, and return it. It is the last state that `replay` would yield."""
        sheet = KohonenMap(rows, columns)
        for epoch in sheet.training(self._trained_on, epochs=EPOCHS):
            progress("Training", epoch, EPOCHS)
        return MapState(self, sheet, EPOCHS, progress)

    def replay(
        self, rows: int, columns: int, progress: Progress = no_progress
    ) -> Iterator["MapState"]:
        """Train a map, and yield it with its random weights and then after each epoch."""
        sheet = KohonenMap(rows, columns)
        for epoch in sheet.training(self._trained_on, epochs=EPOCHS):
            yield MapState(self, copy.copy(sheet), epoch, progress)


class MapState:
    """The map at one epoch. `letters`, `distances` and `hits` are indexed `[row][column]`."""

    def __init__(
        self, source: LetterMap, sheet: KohonenMap, epoch: int, progress: Progress
    ) -> None:
        self.source, self._sheet, self.epoch = source, sheet, epoch
        self.shape = sheet.rows, sheet.columns
        survey = sheet.survey(source.inputs, progress)
        self.errors = survey.errors
        self._sample_nodes, self._unit_nodes = np.split(survey.winners, [len(source.samples)])
        of_samples = survey._replace(winners=self._sample_nodes)
        self.hits: list[list[int]] = of_samples.hits().tolist()
        self.distances: list[list[float]] = sheet.u_matrix().tolist()
        # A node shows its samples' commonest letter, or else the one that is read in its weights.
        self._nodes = normalise(sheet.weights).astype(np.float32)
        commonest = of_samples.labels([sample.letter for sample in source.samples])
        read = [source.network.letters_of(row) for row in self._nodes]
        self.letters: list[list[str]] = np.where(commonest.astype(bool), commonest, read).tolist()

    def node_of(self, glyph: Glyph, drop: int = 0) -> tuple[int, int]:
        """Return the row and column of the node that wins a glyph, which must not be blank."""
        (vector,) = self.source.network.inputs([glyph], [drop]).astype(np.float32)
        gaps = vector - self._sheet.weights  # For one input, this is quicker than `winners`.
        return divmod(int(np.vecdot(gaps, gaps).argmin()), self._sheet.columns)

    def samples_at(self, row: int, column: int) -> list[Sample]:
        """Return the samples that a node wins, oldest first."""
        here = np.flatnonzero(self._sample_nodes == row * self._sheet.columns + column)
        return [self.source.samples[index] for index in here.tolist()]

    def units_at(self, row: int, column: int) -> list[Match]:
        """Return the units that a node wins, each with its cosine to the node, closest first."""
        source = self.source
        here = np.flatnonzero(self._unit_nodes == row * self._sheet.columns + column)
        cosines = source.inputs[len(source.samples) + here] @ self._nodes[row, column]
        found = zip(here, cosines.clip(0, 1).tolist(), strict=True)
        matches = [Match(*source.units[index], cosine, cosine) for index, cosine in found]
        return sorted(matches, key=lambda match: -match.activation)
