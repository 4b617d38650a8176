"""What the three networks share: units compete for a glyph, and the highest activation wins."""

import copy
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from som_tui.errors import BLANK_GRID, UserError
from som_tui.glyph import CELLS, LETTERS, Glyph
from som_tui.network.cluster import Cluster, Integers
from som_tui.network.rule import Floats
from som_tui.sample import Sample

RULES_VERSION = 1  # Raise it with any change to learning or to `Cluster`: saved weights go stale.
PLACES = 3  # letters in a reading
BATCH = 1024  # glyphs read at once, which bounds memory
TIE = 1e-6  # activations closer than this differ only by rounding


class Match(NamedTuple):
    """A letter's best unit."""

    letter: str
    number: int  # from 1
    activation: float

    @property
    def unit(self) -> str:
        return f"{self.letter}{self.number}"


class Reading(NamedTuple):
    """What a network makes of a glyph."""

    best: tuple[Match, ...]  # the likeliest letters, the winner first
    sure: bool

    @property
    def winner(self) -> Match:
        return self.best[0]

    @property
    def letter(self) -> str:
        return self.best[0].letter


class Change(NamedTuple):
    """What learning one sample did to its letter's units, which are given by number."""

    moved: tuple[int, ...] = ()  # the furthest first
    added: int | None = None


class Contest(NamedTuple):
    """Each letter's best unit for each glyph. All are (glyphs, 26)."""

    activations: Floats
    units: Integers  # index in the letter's cluster
    born: Integers

    def ranking(self) -> NDArray[np.intp]:
        """Letters by index, best first. A tie for first place goes to the newest unit."""
        top = self.activations.max(axis=1, keepdims=True)
        key = np.where(self.activations >= top - TIE, 2.0 + self.born, self.activations)
        return np.argsort(-key, axis=1, kind="stable")


def cells(glyphs: Sequence[Glyph]) -> Floats:
    """(glyphs, 49) float32 of 0 and 1, by rows."""
    packed = np.array([glyph.bits for glyph in glyphs], ">u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(packed, axis=1)[:, -CELLS:].astype(np.float32)


class Network(ABC):
    """An immutable set of units. Reading changes nothing, and learning returns a new cluster."""

    name: ClassVar[str]

    def __init__(self, start: Mapping[str, Cluster]) -> None:
        self.start = start
        self.clusters = start

    @abstractmethod
    def inputs(self, glyphs: Sequence[Glyph]) -> Floats:
        """What the units see: (glyphs, features), each of length 1."""

    @abstractmethod
    def learn(self, cluster: Cluster, samples: Sequence[Sample]) -> tuple[Cluster, Change]:
        """Learn one or more samples of one letter, in order. The change is the last one's.

        The result depends on nothing but the starting units, `cluster` and the samples, and is the
        same however they are split between calls. That is why one letter can be replayed alone.
        """

    @abstractmethod
    def picture(self, match: Match) -> Glyph:
        """What a unit looks like."""

    def batch_size(self, done: int) -> int:
        """How many glyphs an import may read together before learning from them."""
        return 1

    def judge(self, glyphs: Sequence[Glyph], contest: Contest) -> NDArray[np.bool_]:
        """Say which readings are sure. It may amend the contest in place."""
        return np.ones(len(glyphs), bool)

    def with_clusters(self, clusters: Mapping[str, Cluster]) -> Self:
        network = copy.copy(self)
        network.clusters = {**self.clusters, **clusters}
        return network

    @cached_property
    def fingerprint(self) -> int:
        """Differs when the starting units or the rules do."""
        units = b"".join(cluster.weights.tobytes() for cluster in self.start.values())
        return zlib.crc32(units, RULES_VERSION)

    def compete(self, inputs: Floats, clusters: Mapping[str, Cluster]) -> Contest:
        shape = (len(inputs), len(LETTERS))
        contest = Contest(np.empty(shape), np.empty(shape, np.int64), np.empty(shape, np.int64))
        every = np.arange(len(inputs))
        for column, letter in enumerate(LETTERS):
            cluster = clusters[letter]
            activations = inputs @ cluster.weights.T  # S = w . a, as (glyphs, units)
            best = len(cluster.born) - 1 - activations[:, ::-1].argmax(axis=1)  # newest of a tie
            contest.activations[:, column] = activations[every, best]
            contest.units[:, column] = best
            contest.born[:, column] = cluster.born[best]
        return contest

    def misread_at_start(self, inputs: Floats, letter: str | None) -> NDArray[np.bool_]:
        """Which of these the starting units take for another letter."""
        weights, owners = self._starting_units
        wrong: NDArray[np.bool_] = owners[(inputs @ weights.T).argmax(axis=1)] != letter
        return wrong

    @cached_property
    def _starting_units(self) -> tuple[Floats, NDArray[np.str_]]:
        weights = [cluster.weights for cluster in self.start.values()]
        owners = np.repeat(list(self.start), [len(units) for units in weights])
        return np.vstack(weights).astype(np.float64), owners

    def read(self, glyph: Glyph) -> Reading:
        return self.read_all([glyph])[0]

    def read_all(self, glyphs: Sequence[Glyph]) -> list[Reading]:
        if any(glyph.blank for glyph in glyphs):
            raise UserError(BLANK_GRID)
        readings: list[Reading] = []
        for first in range(0, len(glyphs), BATCH):
            batch = glyphs[first : first + BATCH]
            contest = self.compete(self.inputs(batch), self.clusters)
            sure = self.judge(batch, contest)
            places = contest.ranking()[:, :PLACES]
            units = np.take_along_axis(contest.units, places, 1) + 1
            activations = np.take_along_axis(contest.activations, places, 1).clip(0, 1)
            letters = [LETTERS[place] for place in places.ravel().tolist()]
            matches = list(
                map(Match, letters, units.ravel().tolist(), activations.ravel().tolist())
            )
            readings += (
                Reading(tuple(matches[PLACES * row : PLACES * (row + 1)]), is_sure)
                for row, is_sure in enumerate(sure.tolist())
            )
        return readings
