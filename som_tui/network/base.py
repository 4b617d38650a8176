"""The base class of the networks: characters compete for a glyph, and the highest score wins."""

import copy
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from som_tui.characters import checked_set, in_set
from som_tui.errors import BLANK_GRID, UserError
from som_tui.glyph import CELLS, Glyph
from som_tui.network.contest import Contest, Flags
from som_tui.network.heights import FontContext, shape_and_top
from som_tui.network.reading import Change, Match, Reading
from som_tui.network.rule import Floats
from som_tui.network.units import Integers, Units
from som_tui.sample import Sample

# Raise this number whenever learning or `Units` changes, so that saved weights are learnt afresh.
RULES_VERSION = 4
RANKED = 3  # the number of best-scoring characters that a reading lists
BATCH = 512  # the most glyphs that are read at once
MAX_ACTIVATIONS = 4_000_000  # the limit on glyphs times units in one batch, to bound memory


class Batch(NamedTuple):
    """Glyphs that are read at once, and what is known of their fonts."""

    glyphs: Sequence[Glyph]
    drops: Sequence[int]
    context: FontContext | None = None  # describes the font that the glyphs are drawn in, if any
    # Each slice of `glyphs` listed here is one font from a file, whose glyphs are read together.
    fonts: Sequence[slice] = ()


class Winners(NamedTuple):
    """The result of a contest for a batch of glyphs. A column is an index in `Contest.letters`."""

    scores: Floats  # each character's score for each glyph; shape (glyphs, characters)
    columns: Integers  # for each glyph, the winning character's column
    sure: Flags  # for each glyph, whether the network is sure of the winner
    alike: Flags  # for each glyph and character, whether it is a real alternative to the winner
    repeated: Flags  # for each glyph, whether another glyph of its font has the same winner


def cells(glyphs: Sequence[Glyph]) -> Floats:
    """Return the glyphs as a float32 array of 0 and 1, with a row of 49 cells for each."""
    return unpacked(np.array([glyph.bits for glyph in glyphs], np.int64))


def unpacked(bits: Integers) -> Floats:
    """Unpack an array of `Glyph.bits` into float32 cells of 0 and 1, along a new last axis."""
    octets = bits.astype(">u8", order="C")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1)[..., -CELLS:].astype(np.float32)


class Network(ABC):
    """An immutable network of units, each a weight vector that belongs to one character.

    Reading changes nothing, and learning returns new `Units`.
    """

    name: ClassVar[str]
    together: ClassVar[int] = 1  # the most glyphs of one font that the network reads together

    def __init__(self, start: Mapping[str, Units]) -> None:
        self.units = start  # by character; a character with no units has no entry
        self._start = start
        self.contests: dict[str, Contest] = {}  # a cache, by the name of a set of characters
        inputs = next(iter(start.values())).weights.shape[1]
        self._no_units = Units(np.zeros((0, inputs), np.float32), np.zeros(0, np.int64))

    @abstractmethod
    def inputs(self, glyphs: Sequence[Glyph], drops: Sequence[int] | None = None) -> Floats:
        """Return the vector that the units see for each glyph, as rows of length 1."""

    @abstractmethod
    def scores(self, contest: Contest, activations: Floats) -> Floats:
        """Return each character's score from 0 to 1, in an array of shape (glyphs, characters)."""

    @abstractmethod
    def choose_winners(self, contest: Contest, activations: Floats, batch: Batch) -> Winners:
        """Choose each glyph's winner, and say whether it is sure."""

    @abstractmethod
    def learns(self, letter: str) -> bool:
        """Return whether this network can learn the character at all."""

    @abstractmethod
    def learn(self, units: Units, samples: Sequence[Sample]) -> tuple[Units, Change]:
        """Learn samples of one character in order. Return its new units, and the last change.

        The result depends only on the starting units, `units` and the samples, however the samples
        are split between calls. So one character can be learnt afresh without the others.
        """

    @abstractmethod
    def picture(self, match: Match) -> Glyph:
        """Return a glyph that shows what the unit named in `match` looks like."""

    def batch_size(self, done: int) -> int:
        """Return how many glyphs an import may read before it learns, once it has done `done`."""
        return 1

    def start(self, letter: str) -> Units:
        """Return the units that a character has before any learning. There may be none."""
        return self._start.get(letter, self._no_units)

    def units_of(self, letter: str) -> Units:
        return self.units.get(letter, self._no_units)

    def knows(self, letter: str) -> bool:
        return letter in self.units

    def with_units(self, units: Mapping[str, Units]) -> Self:
        """Return a copy of the network in which the given characters' units are replaced."""
        network = copy.copy(self)
        network.units = {
            letter: group for letter, group in {**self.units, **units}.items() if group.count
        }
        network.contests = {}
        return network

    @cached_property
    def fingerprint(self) -> int:
        """Return a checksum of the starting units and `RULES_VERSION`, to detect stale saves."""
        weights = b"".join(units.weights.tobytes() for units in self._start.values())
        return zlib.crc32(weights, RULES_VERSION)

    def read(
        self,
        glyph: Glyph,
        among: str | None = None,
        drop: int = 0,
        context: FontContext | None = None,
    ) -> Reading:
        """Read one glyph. `among` names the set of characters that compete; by default all do.

        `context` describes the font that the glyph is drawn in, if it has one.
        """
        return self._read(self._contest(among), Batch([glyph], [drop], context))[0]

    def read_all(
        self, glyphs: Sequence[Glyph], among: str | None = None, drops: Sequence[int] | None = None
    ) -> list[Reading]:
        """Read each glyph on its own, with no font as context."""
        contest = self._contest(among)
        drops = [0] * len(glyphs) if drops is None else drops
        batches = (Batch(glyphs[rows], drops[rows]) for rows in _slices(len(glyphs), contest))
        return [reading for batch in batches for reading in self._read(contest, batch)]

    def read_fonts(
        self, fonts: Iterable[Sequence[Sample]], among: str | None = None
    ) -> list[Reading]:
        """Read each font's samples together, and return one reading for each sample, in order.

        Samples with the same shape at the same height are read only once. Their letters are
        ignored.
        """
        contest = self._contest(among)
        readings: list[Reading] = []
        for batch, indices in _font_batches(fonts, _batch_size(contest)):
            batch_readings = self._read(contest, batch)
            readings += (batch_readings[index] for index in indices)
        return readings

    def _read(self, contest: Contest, batch: Batch) -> list[Reading]:
        if any(glyph.blank for glyph in batch.glyphs):
            raise UserError(BLANK_GRID)
        activations = contest.activations(self.inputs(batch.glyphs, batch.drops))
        return _readings(contest, activations, self.choose_winners(contest, activations, batch))

    def letters_of(self, vectors: Floats) -> list[str]:
        """Return the best-scoring character for each row of `vectors`, which are like `inputs`."""
        contest = self._contest(None)
        vectors = vectors.astype(np.float32)
        return [
            contest.letters[column]
            for rows in _slices(len(vectors), contest)
            for column in self.scores(contest, contest.activations(vectors[rows])).argmax(axis=1)
        ]

    def _contest(self, among: str | None) -> Contest:
        """Return the contest among the named set of characters, which is built on first use."""
        among = among or "all"
        if among not in self.contests:
            checked_set(among)
            units = {letter: group for letter, group in self.units.items() if in_set(letter, among)}
            if not units:
                remedy = "teach it one first" if self.learns("?") else "use the network shape"
                raise UserError(f"{self.name} knows no character of the set '{among}'; {remedy}")
            self.contests[among] = Contest(units, self._start)
        return self.contests[among]


def _batch_size(contest: Contest) -> int:
    return max(1, min(BATCH, MAX_ACTIVATIONS // len(contest.weights)))


def _slices(count: int, contest: Contest) -> Iterator[slice]:
    size = _batch_size(contest)
    return (slice(first, first + size) for first in range(0, count, size))


def _font_batches(
    fonts: Iterable[Sequence[Sample]], size: int
) -> Iterator[tuple[Batch, list[int]]]:
    """Group whole fonts into batches of about `size` glyphs, without duplicates within a font.

    Yield each batch, and a list that gives each sample's index in the batch.
    """
    glyphs: list[Glyph] = []
    drops, slices, indices = [], [], []
    for font in fonts:
        first, index_by_shape = len(glyphs), dict[tuple[int, int], int]()
        for sample in font:
            index = index_by_shape.setdefault(shape_and_top(sample.glyph, sample.drop), len(glyphs))
            indices.append(index)
            if index == len(glyphs):
                glyphs.append(sample.glyph)
                drops.append(sample.drop)
        if len(glyphs) > first + 1:
            slices.append(slice(first, len(glyphs)))
        if len(glyphs) >= size:
            yield Batch(glyphs, drops, fonts=slices), indices
            glyphs, drops, slices, indices = [], [], [], []
    if glyphs:
        yield Batch(glyphs, drops, fonts=slices), indices


def _readings(contest: Contest, activations: Floats, chosen: Winners) -> list[Reading]:
    """Turn a batch's winners into a `Reading` for each glyph, with its runners-up in order."""
    rows, remaining = np.arange(len(activations)), chosen.scores.copy()
    ranked = [chosen.columns]
    while len(ranked) < min(RANKED, len(contest.letters)):
        remaining[rows, ranked[-1]] = -1
        ranked.append(remaining.argmax(axis=1))
    columns = np.column_stack(ranked)
    scores = np.take_along_axis(chosen.scores, columns, axis=1)
    letters = np.array(contest.letters)[columns]
    # These are the fields of `Match`, each with the shape (glyphs, RANKED).
    fields = letters, *contest.nearest(activations, columns), scores
    matches = map(Match, *(field.ravel().tolist() for field in fields))
    # Group the matches into a tuple for each glyph.
    best = zip(*[matches] * len(ranked), strict=True)
    offered = _offered(contest, columns, chosen)
    others = [contest.letters[column] if column >= 0 else None for column in offered]
    return list(map(Reading, best, chosen.sure.tolist(), others, chosen.repeated.tolist()))


def _offered(contest: Contest, ranked: Integers, chosen: Winners) -> list[int]:
    """Return the column of the alternative to offer beside each glyph's winner, or -1 for none.

    `ranked` has a row of columns for each glyph, best first. The winner's other case is offered
    only if nothing else is, so that a ring reads as "O, or 0" rather than "O, or o".
    """
    preference = np.take_along_axis(chosen.alike, ranked, axis=1) * 2
    preference[:, 0] = 0
    preference[ranked == contest.other_case[ranked[:, :1]]] //= 2
    best = ranked[np.arange(len(ranked)), preference.argmax(axis=1)]
    offered: list[int] = np.where(chosen.sure & preference.any(axis=1), best, -1).tolist()
    return offered
