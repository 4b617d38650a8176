"""What the three networks share: characters compete for a glyph, and the highest score wins."""

import copy
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from som_tui.characters import checked_set, in_set
from som_tui.errors import BLANK_GRID, UserError
from som_tui.glyph import CELLS, Glyph
from som_tui.network.contest import Contest, Flags
from som_tui.network.reading import Change, Match, Reading
from som_tui.network.rule import Floats
from som_tui.network.units import Integers, Units
from som_tui.sample import Sample

RULES_VERSION = 2  # Raise it with any change to learning or to `Units`: saved weights go stale.
PLACES = 3  # characters in a reading
BATCH = 512  # glyphs read at once
ACTIVATIONS = 4_000_000  # The batch is smaller if it would have more, which bounds memory.


class Winners(NamedTuple):
    scores: Floats  # (glyphs, characters)
    columns: Integers  # (glyphs,) the column that has the highest score, or wins the tie for it
    sure: Flags  # (glyphs,)


def cells(glyphs: Sequence[Glyph]) -> Floats:
    """(glyphs, 49) float32 of 0 and 1, by rows."""
    return unpacked(np.array([glyph.bits for glyph in glyphs], np.int64))


def unpacked(bits: Integers) -> Floats:
    """The same from an array of glyphs' bits, of any shape. The cells are a new last axis."""
    octets = bits.astype(">u8", order="C")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1)[..., -CELLS:].astype(np.float32)


class Network(ABC):
    """An immutable set of units. Reading changes nothing, and learning returns new `Units`."""

    name: ClassVar[str]

    def __init__(self, start: Mapping[str, Units]) -> None:
        self.units = start  # of the characters that have any
        self._start = start
        self.contests: dict[str, Contest] = {}  # by set of characters, made when first needed
        inputs = next(iter(start.values())).weights.shape[1]
        self._no_units = Units(np.zeros((0, inputs), np.float32), np.zeros(0, np.int64))

    @abstractmethod
    def inputs(self, glyphs: Sequence[Glyph], drops: Sequence[int] | None = None) -> Floats:
        """What the units see: (glyphs, inputs), each of length 1."""

    @abstractmethod
    def scores(self, contest: Contest, activations: Floats) -> Floats:
        """How well each character matches: (glyphs, characters), from 0 to 1."""

    @abstractmethod
    def choose_winners(
        self, contest: Contest, activations: Floats, glyphs: Sequence[Glyph], drops: Sequence[int]
    ) -> Winners:
        """Choose each glyph's winner, and say whether it is sure."""

    @abstractmethod
    def learns(self, letter: str) -> bool:
        """Whether this network can learn the character at all."""

    @abstractmethod
    def learn(self, units: Units, samples: Sequence[Sample]) -> tuple[Units, Change]:
        """Learn samples of one character that it `learns`, in order. The change is the last one's.

        The result depends on nothing but the starting units, `units` and the samples, and is the
        same however they are split between calls. That is why one character can be replayed alone.
        """

    @abstractmethod
    def picture(self, match: Match) -> Glyph:
        """What a unit looks like."""

    def batch_size(self, done: int) -> int:
        """How many glyphs an import may read together before learning from them."""
        return 1

    def start(self, letter: str) -> Units:
        """A character's units before any sample. There may be none."""
        return self._start.get(letter, self._no_units)

    def knows(self, letter: str) -> bool:
        return letter in self.units

    def with_units(self, units: Mapping[str, Units]) -> Self:
        """A copy in which these characters have these units."""
        network = copy.copy(self)
        network.units = {
            letter: own for letter, own in {**self.units, **units}.items() if own.count
        }
        network.contests = {}
        return network

    @cached_property
    def fingerprint(self) -> int:
        """Differs when the starting units or the rules do."""
        weights = b"".join(units.weights.tobytes() for units in self._start.values())
        return zlib.crc32(weights, RULES_VERSION)

    def read(self, glyph: Glyph, among: str | None = None, drop: int = 0) -> Reading:
        return self.read_all([glyph], among, [drop])[0]

    def read_all(
        self, glyphs: Sequence[Glyph], among: str | None = None, drops: Sequence[int] | None = None
    ) -> list[Reading]:
        """`among` names the set of characters that compete; by default all do."""
        if any(glyph.blank for glyph in glyphs):
            raise UserError(BLANK_GRID)
        contest = self._contest(among or "all")
        drops = [0] * len(glyphs) if drops is None else drops
        readings: list[Reading] = []
        for batch in _batches(len(glyphs), contest):
            activations = contest.activations(self.inputs(glyphs[batch], drops[batch]))
            chosen = self.choose_winners(contest, activations, glyphs[batch], drops[batch])
            readings += _readings(contest, activations, chosen)
        return readings

    def letters_of(self, vectors: Floats) -> list[str]:
        """The character with the highest score for each of (vectors, inputs), of length 1."""
        contest = self._contest("all")
        vectors = vectors.astype(np.float32)
        return [
            contest.letters[column]
            for batch in _batches(len(vectors), contest)
            for column in self.scores(contest, contest.activations(vectors[batch])).argmax(axis=1)
        ]

    def _contest(self, among: str) -> Contest:
        if among not in self.contests:
            checked_set(among)
            units = {letter: own for letter, own in self.units.items() if in_set(letter, among)}
            if not units:
                remedy = "teach it one first" if self.learns("?") else "use the network shape"
                raise UserError(f"{self.name} knows no character of the set '{among}'; {remedy}")
            self.contests[among] = Contest(units, self._start)
        return self.contests[among]


def _batches(count: int, contest: Contest) -> Iterator[slice]:
    size = max(1, min(BATCH, ACTIVATIONS // len(contest.weights)))
    return (slice(first, first + size) for first in range(0, count, size))


def _readings(contest: Contest, activations: Floats, chosen: Winners) -> Iterator[Reading]:
    rows, remaining = np.arange(len(activations)), chosen.scores.copy()
    ranked = [chosen.columns]
    while len(ranked) < min(PLACES, len(contest.letters)):
        remaining[rows, ranked[-1]] = -1
        ranked.append(remaining.argmax(axis=1))
    columns = np.column_stack(ranked)
    scores = np.take_along_axis(chosen.scores, columns, axis=1)
    for own, places, marks, sure in zip(
        activations, columns.tolist(), scores.tolist(), chosen.sure.tolist(), strict=True
    ):
        yield Reading(tuple(map(contest.match, [own] * len(places), places, marks)), sure)
