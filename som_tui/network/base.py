"""What the three networks share: characters compete for a glyph, and the highest score wins."""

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

RULES_VERSION = 4  # Raise it with any change to learning or to `Units`: saved weights go stale.
PLACES = 3  # characters in a reading
BATCH = 512  # glyphs read at once
ACTIVATIONS = 4_000_000  # The batch is smaller if it would have more, which bounds memory.


class Batch(NamedTuple):
    """Glyphs that are read at once, and what is known of their fonts."""

    glyphs: Sequence[Glyph]
    drops: Sequence[int]
    context: FontContext | None = None  # of the font that they are drawn in
    fonts: Sequence[slice] = ()  # runs of different pictures that arrived together


class Winners(NamedTuple):
    scores: Floats  # (glyphs, characters)
    columns: Integers  # (glyphs,) the column that has the highest score, or wins the tie for it
    sure: Flags  # (glyphs,)
    alike: Flags  # (glyphs, characters) those that could be offered beside the winner
    repeated: Flags  # (glyphs,) another picture of its alphabet has the same winner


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
    together: ClassVar[int] = 1  # the most glyphs of one font that it reads together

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
    def choose_winners(self, contest: Contest, activations: Floats, batch: Batch) -> Winners:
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

    def units_of(self, letter: str) -> Units:
        return self.units.get(letter, self._no_units)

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
        """Read each glyph alone."""
        contest = self._contest(among)
        drops = [0] * len(glyphs) if drops is None else drops
        batches = (Batch(glyphs[some], drops[some]) for some in _slices(len(glyphs), contest))
        return [reading for batch in batches for reading in self._read(contest, batch)]

    def read_fonts(
        self, fonts: Iterable[Sequence[Sample]], among: str | None = None
    ) -> list[Reading]:
        """Read each font's pictures together, and give all the readings in order.

        Identical pictures at one height are read once. A label plays no part.
        """
        contest = self._contest(among)
        readings: list[Reading] = []
        for batch, places in _font_batches(fonts, _batch_size(contest)):
            found = self._read(contest, batch)
            readings += (found[place] for place in places)
        return readings

    def _read(self, contest: Contest, batch: Batch) -> list[Reading]:
        if any(glyph.blank for glyph in batch.glyphs):
            raise UserError(BLANK_GRID)
        activations = contest.activations(self.inputs(batch.glyphs, batch.drops))
        return _readings(contest, activations, self.choose_winners(contest, activations, batch))

    def letters_of(self, vectors: Floats) -> list[str]:
        """The character with the highest score for each of (vectors, inputs), of length 1."""
        contest = self._contest(None)
        vectors = vectors.astype(np.float32)
        return [
            contest.letters[column]
            for some in _slices(len(vectors), contest)
            for column in self.scores(contest, contest.activations(vectors[some])).argmax(axis=1)
        ]

    def _contest(self, among: str | None) -> Contest:
        among = among or "all"
        if among not in self.contests:
            checked_set(among)
            units = {letter: own for letter, own in self.units.items() if in_set(letter, among)}
            if not units:
                remedy = "teach it one first" if self.learns("?") else "use the network shape"
                raise UserError(f"{self.name} knows no character of the set '{among}'; {remedy}")
            self.contests[among] = Contest(units, self._start)
        return self.contests[among]


def _batch_size(contest: Contest) -> int:
    return max(1, min(BATCH, ACTIVATIONS // len(contest.weights)))


def _slices(count: int, contest: Contest) -> Iterator[slice]:
    size = _batch_size(contest)
    return (slice(first, first + size) for first in range(0, count, size))


def _font_batches(
    fonts: Iterable[Sequence[Sample]], size: int
) -> Iterator[tuple[Batch, list[int]]]:
    """Batches of whole fonts, each with the place in it of every sample that it stands for."""
    glyphs: list[Glyph] = []
    drops, runs, places = [], [], []
    for font in fonts:
        first, seen = len(glyphs), dict[tuple[int, int], int]()
        for sample in font:
            place = seen.setdefault(shape_and_top(sample.glyph, sample.drop), len(glyphs))
            places.append(place)
            if place == len(glyphs):
                glyphs.append(sample.glyph)
                drops.append(sample.drop)
        if len(glyphs) > first + 1:
            runs.append(slice(first, len(glyphs)))
        if len(glyphs) >= size:
            yield Batch(glyphs, drops, fonts=runs), places
            glyphs, drops, runs, places = [], [], [], []
    if glyphs:
        yield Batch(glyphs, drops, fonts=runs), places


def _readings(contest: Contest, activations: Floats, chosen: Winners) -> list[Reading]:
    rows, remaining = np.arange(len(activations)), chosen.scores.copy()
    ranked = [chosen.columns]
    while len(ranked) < min(PLACES, len(contest.letters)):
        remaining[rows, ranked[-1]] = -1
        ranked.append(remaining.argmax(axis=1))
    columns = np.column_stack(ranked)
    scores = np.take_along_axis(chosen.scores, columns, axis=1)
    letters = np.array(contest.letters)[columns]
    fields = letters, *contest.nearest(activations, columns), scores  # each (glyphs, places)
    matches = map(Match, *(field.ravel().tolist() for field in fields))
    best = zip(*[matches] * len(ranked), strict=True)  # a tuple for each glyph
    others = [contest.letters[x] if x >= 0 else None for x in _offered(contest, columns, chosen)]
    return list(map(Reading, best, chosen.sure.tolist(), others, chosen.repeated.tolist()))


def _offered(contest: Contest, ranked: Integers, chosen: Winners) -> list[int]:
    """For each glyph, the column of the runner-up to offer beside its winner, or -1.

    `ranked` is (glyphs, places). The winner's other case comes last, so a ring is "O, or 0".
    """
    preference = np.take_along_axis(chosen.alike, ranked, axis=1) * 2
    preference[:, 0] = 0
    preference[ranked == contest.other_case[ranked[:, :1]]] //= 2
    best = ranked[np.arange(len(ranked)), preference.argmax(axis=1)]
    offered: list[int] = np.where(chosen.sure & preference.any(axis=1), best, -1).tolist()
    return offered
