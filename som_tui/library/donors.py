"""Donors: the fonts that are most like a given one, and which of their glyphs would suit it.

The donors vote on each cell of a character. The voted picture often has broken strokes, so it is
not offered itself. It ranks the donors' whole glyphs: the nearest to it of the right height wins.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.builtin import builtin_fonts, derived_fonts, segment_fonts
from som_tui.characters import CAPITALS, DIGITS, LATIN, ON_BASELINE
from som_tui.font import Font, Placed
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.clusters.bits import flush_left
from som_tui.library.font_table import COLUMNS, FontTable
from som_tui.library.reshaping import pieces
from som_tui.network.base import unpacked
from som_tui.network.heights import HANGING, LOW
from som_tui.network.rule import Floats
from som_tui.network.units import Integers
from som_tui.sample import Sample

GUIDES = 12  # glyphs of the font that are compared with every library font; it bounds the time
NEAREST = 100  # library fonts that are then kept for each character
VOTERS = 16  # of which the nearest vote
TRUST_FALLOFF = 0.12  # share of cells in which two letters differ when the trust falls to 1/e
VOTE_TRUST = 0.05  # the trust that the vote itself gets
UNLIKE_COST = 0.2  # cells added to a glyph's distance, for each cell of its font's distance
WEIGHT_COST = 6.0  # cells added for a bold glyph in a light font, or the reverse
FAR = 0.45  # of a font's ink: a donor that differs in more cells is not near it

UPRIGHT = CAPITALS + DIGITS  # the first columns of a table

_Y, _X = np.divmod(np.arange(CELLS), SIDE)
_BLUR = np.exp(-((_Y[:, None] - _Y) ** 2 + (_X[:, None] - _X) ** 2) / 2.9)  # (cells, cells)
_BLUR /= _BLUR.sum(axis=0)


class Offer(NamedTuple):
    ink: Placed
    donor: str
    built_in: bool
    height_error: int  # rows by which it would be out of line with the font


class Donors:
    """Candidate fonts, sorted by likeness to `guide`, the font that needs drafts.

    The arrays are (fonts, characters), unless noted.
    """

    def __init__(self, guide: Font, table: FontTable, wanted: Iterable[str]) -> None:
        others = [c for c in dict.fromkeys((*guide.glyphs, *wanted)) if c not in COLUMNS]
        self.columns = {c: column for column, c in enumerate((*LATIN, *others))}
        given = FontTable.of_fonts([guide]).widened(others)
        self.given = _shapes(given.bits)[0]  # (characters,)
        built_in, table = built_in_table().widened(others), table.widened(others)
        rows, bits = _nearest(self.given, table, guide.name)
        names = [*built_in.names, *(table.names[row] for row in rows)]
        bits = np.vstack([built_in.bits, bits])
        drops = np.vstack([built_in.drops, table.drops[rows]])
        shapes, guides = _shapes(bits), self.given != 0
        distances = _distances(self.given[guides], shapes[:, guides])
        order = np.argsort(distances, kind="stable")

        self.names = [names[n] for n in order]
        self.built_in = order < len(built_in.names)  # (fonts,)
        self.distances = distances[order]  # (fonts,) in cells, for a mean glyph
        self.weights = (self.distances + 0.1) ** -2  # (fonts,) of their votes
        self.shapes = shapes[order]  # bits, with the ink at the bottom left; 0 where it has none
        self.tops, self.bottoms = _heights(bits[order], drops[order])
        self.height_errors = self._height_errors(given)

    def offers(self, letter: str) -> Iterator[Offer]:
        """Yield the donors' different glyphs for a character, the best first."""
        column = self.columns[letter]
        for row in self._ranked(column) if self.shapes[:, column].any() else ():
            shape = Glyph(int(self.shapes[row, column]))
            ink = Placed.of(Sample(shape, ""), SIDE + int(self.bottoms[row, column]))
            error = int(self.height_errors[row, column])
            yield Offer(ink, self.names[row], bool(self.built_in[row]), error)

    def is_near(self, letter: str) -> bool:
        """Whether the nearest font that has a character is like the guide.

        A stencil differs from a whole font in few cells, so its breaks are counted too.
        """
        nearest = self.shapes[np.argmax(self.shapes[:, self.columns[letter]] != 0)]
        shared = np.flatnonzero((nearest != 0) & (self.given != 0))[:GUIDES]
        own, theirs = self.given[shared], nearest[shared]
        broken = sum(_pieces(a) > _pieces(b) for a, b in zip(own, theirs, strict=True))
        is_close = np.bitwise_count(own ^ theirs).sum() < FAR * np.bitwise_count(own).sum()
        return bool(is_close and broken < len(shared) / 2)

    def _height_errors(self, given: FontTable) -> Integers:
        """By how many rows each donor's glyph would be out of line with the given font."""
        has = self.shapes != 0

        def off(
            letters: Sequence[str], own: Integers, theirs: Integers, weights: Floats
        ) -> Integers:
            """Count the rows from each donor's top or bottom of these letters to the font's.

            If the font has none of the letters, the donors' weighted vote stands in for it.
            """
            among = _among(letters, len(self.columns))
            votes = Counter(own[among & (given.bits != 0)].tolist())
            if not votes:
                for level in sorted(set(theirs[has & among].tolist())):
                    votes[level] = weights @ (has & among & (theirs == level)).sum(axis=1)
            return np.where(among, np.abs(theirs - max(votes, key=votes.__getitem__)), 0)

        tops, bottoms = _heights(given.bits, given.drops)
        rows = off(UPRIGHT, tops, self.tops, self.weights)
        # The other characters must come from a font whose capitals have the right height.
        wrong = _medians(rows[:, : len(UPRIGHT)], has[:, : len(UPRIGHT)])
        rows[:, len(UPRIGHT) :] = wrong[:, None]
        weights = self.weights * (wrong == wrong.min())
        rows += off(LOW, tops, self.tops, weights)
        rows += off("bdfhkl", tops, self.tops, weights)
        rows += off(HANGING, bottoms, self.bottoms, weights)
        rows += np.where(_among(ON_BASELINE, len(self.columns)), np.abs(self.bottoms), 0)
        if self.built_in[0] and not has[0, COLUMNS["A"]]:  # The nearest donor has only segments.
            rows[0, _among(DIGITS, len(self.columns))] = wrong[0]  # An LCD's 1 is short by design.
        return rows

    def _ranked(self, column: int) -> list[int]:
        """Return the row of one donor for each different glyph of a character, the best first."""
        height_errors, given = self.height_errors[:, column], self.given
        rows = np.flatnonzero(self.shapes[:, column])
        rows = rows[np.argsort(height_errors[rows], kind="stable")]
        shapes, voters = self.shapes[rows, column], rows[:VOTERS]
        cells = unpacked(shapes)
        weights = self.weights[voters] * 0.1 ** height_errors[voters]
        weights /= weights.sum()
        vote = weights @ cells[:VOTERS]

        # Where the voters draw this character like another that the font has, as an F is like an E,
        # move the vote toward the font's own drawing of that other character.
        guides = [guide for guide in np.flatnonzero(given).tolist() if guide != column]
        theirs = unpacked(self.shapes[voters][:, guides])  # (voters, guides, cells)
        differ = np.tensordot(weights, np.abs(theirs - cells[:VOTERS, None]), 1)
        trust = np.exp(-(differ @ _BLUR) / TRUST_FALLOFF)
        surprise = unpacked(given[guides]) - np.tensordot(weights, theirs, 1)
        vote += (trust * surprise).sum(axis=0) / (trust.sum(axis=0) + VOTE_TRUST)

        costs = np.abs(cells - vote.clip(0, 1)).sum(axis=1) + UNLIKE_COST * self.distances[rows]
        costs += WEIGHT_COST * np.abs(boldness(shapes) - boldness(given[given != 0]).mean())
        order = np.lexsort((costs.round(6), height_errors[rows]))
        firsts: dict[int, int] = {}
        for shape, row in zip(shapes[order].tolist(), rows[order].tolist(), strict=True):
            firsts.setdefault(shape, row)
        return list(firsts.values())


@cache
def built_in_table() -> FontTable:
    fonts = [*builtin_fonts().values(), *derived_fonts().values(), *segment_fonts()]
    return FontTable.of_fonts(fonts)


def nearest_distances(guides: Mapping[str, Sequence[int]], table: FontTable, name: str) -> Floats:
    """Return the distance to the nearest donor for each of several versions of a font.

    `guides` gives each letter's bits in every version. The font called `name` is not a donor.
    """
    columns = [COLUMNS[letter] for letter in guides]
    theirs = _shapes(_lendable(table, name)[:, columns])
    drawings = _shapes(np.array(list(guides.values())).T)
    return np.array([_distances(own, theirs).min(initial=CELLS) for own in drawings])


def lendable_characters(table: FontTable, name: str) -> set[str]:
    """Return every character that some font other than the one called `name` could lend."""
    has = _lendable(table, name).any(axis=0) | built_in_table().bits.any(axis=0)
    others = (own for font, own in table.others.items() if font != name)
    return {LATIN[column] for column in np.flatnonzero(has)}.union(*others)


def _lendable(table: FontTable, name: str) -> Integers:
    """A table's bits, without unchanged drafts, and without the font that is being drafted."""
    bits = np.where(table.drafts, 0, table.bits)
    if name in table.names:
        bits[table.names.index(name)] = 0
    return bits


def _nearest(given: Integers, table: FontTable, name: str) -> tuple[Integers, Integers]:
    """Return the rows and bits of the `NEAREST` fonts that have each character, all together."""
    bits = _lendable(table, name)
    guides = np.flatnonzero(given)[:GUIDES]
    order = np.argsort(_distances(given[guides], _shapes(bits[:, guides])), kind="stable")
    has = (bits != 0)[order]
    rows = order[(has & (has.cumsum(axis=0, dtype=np.int32) <= NEAREST)).any(axis=1)]
    return rows, bits[rows]


def _distances(given: Integers, shapes: Integers) -> Floats:
    """Each font's mean distance in cells. A glyph that it lacks counts as a blank one."""
    distances: Floats = np.bitwise_count(shapes ^ given).mean(axis=1)
    return distances


def _among(letters: Sequence[str], columns: int) -> NDArray[np.bool_]:
    among = np.zeros(columns, bool)
    among[[COLUMNS[letter] for letter in letters]] = True
    return among


@lru_cache(maxsize=1024)
def _pieces(bits: int) -> int:
    return pieces(Glyph(bits).rows)


def boldness(bits: Integers) -> Floats:
    """The share of a glyph's upright strokes that are two cells thick or more."""
    upright = bits & bits >> SIDE
    thick = upright & upright >> 1
    share: Floats = np.bitwise_count(thick | thick << 1) / np.bitwise_count(upright).clip(1)
    return share


def _shapes(bits: Integers) -> Integers:
    """Move each glyph's ink to the bottom left."""
    return flush_left(bits >> _blank_below(bits) * SIDE)


def _heights(bits: Integers, drops: NDArray[np.int8]) -> tuple[Integers, Integers]:
    """Return the heights of each glyph's top and bottom, in rows above its font's baseline."""
    below = _blank_below(bits)
    bottoms = below - drops
    bottoms -= _medians(bottoms, (bits != 0) & _among(ON_BASELINE, bits.shape[1]))[:, None]
    rows_to_top = (np.frexp(bits)[1] + SIDE - 1) // SIDE  # `frexp` gives the highest bit
    return bottoms + rows_to_top - below, bottoms


def _medians(values: Integers, counted: NDArray[np.bool_]) -> Integers:
    """The median of each row's counted values, or 0 if it has none."""
    ordered = np.sort(np.where(counted, values, np.iinfo(np.int64).max), axis=1)
    middle = ordered[np.arange(len(values)), counted.sum(axis=1) // 2]
    return np.where(counted.any(axis=1), middle, 0)


def _blank_below(bits: Integers) -> Integers:
    """How many rows lie under the ink."""
    return np.bitwise_count((bits & -bits) - 1).astype(np.int64) // SIDE
