"""Drafts: whole glyphs from like fonts, for the characters that a font lacks.

The fonts that are most like the given one vote on each cell of a character. The result often has
broken strokes, so the drafts are the donors' own glyphs that are nearest to it and as tall.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.builtin import builtin_fonts, derived_fonts
from som_tui.characters import CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.clusters.nearest import flush_left
from som_tui.library.font_table import COLUMNS, FontTable
from som_tui.network.base import unpacked
from som_tui.network.rule import Floats
from som_tui.network.units import Integers

Reads = Callable[[Sequence[Glyph]], Sequence[str]]  # the capital that each glyph reads as

GUIDES = 12  # glyphs of the font that are compared with every library font; it bounds the time
NEAREST = 100  # library fonts that are then kept for each character
VOTERS = 16  # of which the nearest vote
TRUST_FALLOFF = 0.12  # share of cells in which two letters differ when the trust falls to 1/e
VOTE_TRUST = 0.05  # the trust that the vote itself gets
UNLIKE_COST = 0.2  # cells added to a glyph's distance, for each cell of its font's distance
WEIGHT_COST = 6.0  # cells added for a bold glyph in a light font, or the reverse
CHECKED = 6  # the best glyphs for a capital, which are read in case one is illegible

UPRIGHT = CAPITALS + DIGITS  # the first columns of a table
ON_BASELINE = (*UPRIGHT, *"abcdefhiklmnorstuvwxz.!?")
STANDING = np.isin(list(COLUMNS), ON_BASELINE)

_Y, _X = np.divmod(np.arange(CELLS), SIDE)
_BLUR = np.exp(-((_Y[:, None] - _Y) ** 2 + (_X[:, None] - _X) ** 2) / 2.9)  # (cells, cells)
_BLUR /= _BLUR.sum(axis=0)


class Draft(NamedTuple):
    letter: str
    glyph: Glyph  # placed as the font's own glyphs are
    drop: int
    donor: str
    built_in: bool  # the donor is a built-in font, and not the library's font of that name


class _Donors(NamedTuple):
    """Fonts, the most like first. The arrays are (fonts, characters), unless noted."""

    names: list[tuple[str, bool]]  # with whether it is built in
    distances: Floats  # (fonts,) mean distance of their glyphs from the given font's, in cells
    weights: Floats  # (fonts,) of their votes
    shapes: Integers  # bits, with the ink at the bottom left; 0 where it has none
    tops: Integers  # cells from the baseline up to the top of the ink
    bottoms: Integers  # the same to its bottom, which is negative for a descender


def drafts(
    font: Font,
    table: FontTable,
    characters: Sequence[str],
    choices: int = 3,
    reads: Reads | None = None,
) -> dict[str, list[Draft]]:
    """Different glyphs for each character that any donor has, the best first."""
    glyphs = {c: sample for c, sample in font.glyphs.items() if c in COLUMNS}
    # Drafts are not usually a guide to a font's style, but a fresh copy has nothing else.
    own = {c: sample for c, sample in glyphs.items() if not sample.donor} or glyphs
    guide = font._replace(glyphs=own) if own else builtin_fonts()["Plain"]
    given = _table_of([guide])
    shapes = _shapes(given.bits)[0]
    donors = _donors(shapes, table, font.name)
    height_errors = _height_errors(donors, given)
    standing = font._replace(glyphs={c: s for c, s in font.glyphs.items() if c in ON_BASELINE})
    baseline, margin = standing.baseline, _margin(guide)
    found = {}
    for letter in characters:
        if letter not in COLUMNS or not donors.shapes[:, COLUMNS[letter]].any():
            continue
        off = height_errors[:, COLUMNS[letter]]
        rows = _ranked(donors, shapes, COLUMNS[letter], off)[: max(choices, CHECKED)]
        offers = {row: _draft(letter, donors, row, baseline, margin) for row in rows}
        if reads and letter in CAPITALS:
            read = dict(zip(rows, reads([offers[row].glyph for row in rows]), strict=True))
            rows.sort(key=lambda row: (off[row], read[row] != letter))
        found[letter] = [offers[row] for row in rows[:choices]]
    return found


def _donors(given: Integers, table: FontTable, name: str) -> _Donors:
    """The built-in fonts, and for each character the library's nearest that have it."""
    bits = np.where(table.drafts, 0, table.bits)
    if name in table.names:
        bits[table.names.index(name)] = 0
    guides = np.flatnonzero(given)[:GUIDES]
    order = np.argsort(_distances(given[guides], _shapes(bits[:, guides])), kind="stable")
    has = (bits != 0)[order]
    rows = order[(has & (has.cumsum(axis=0, dtype=np.int32) <= NEAREST)).any(axis=1)]

    built_in = _built_in()
    names = [(each, True) for each in built_in.names] + [(table.names[n], False) for n in rows]
    bits = np.vstack([built_in.bits, bits[rows]])
    tops, bottoms = _heights(bits, np.vstack([built_in.drops, table.drops[rows]]))
    shapes = _shapes(bits)
    distances = _distances(given[given != 0], shapes[:, given != 0])
    order = np.argsort(distances, kind="stable")
    names, distances = [names[n] for n in order], distances[order]
    return _Donors(
        names, distances, (distances + 0.1) ** -2, shapes[order], tops[order], bottoms[order]
    )


def _distances(given: Integers, shapes: Integers) -> Floats:
    """Each font's mean distance in cells. A glyph that it lacks counts as a blank one."""
    distances: Floats = np.bitwise_count(shapes ^ given).mean(axis=1)
    return distances


def _height_errors(donors: _Donors, given: FontTable) -> Integers:
    """By how many rows each donor's glyph would be out of line with the given font."""
    has = donors.shapes != 0

    def off(letters: Sequence[str], own: Integers, theirs: Integers, weights: Floats) -> Integers:
        """From the font's own level for these letters, or else that of the like fonts."""
        among = np.isin(list(COLUMNS), list(letters))
        votes = Counter(own[among & (given.bits != 0)].tolist())
        if not votes:
            for level in np.unique(theirs[has & among]):
                votes[level] = weights @ (has & among & (theirs == level)).sum(axis=1)
        return np.where(among, np.abs(theirs - max(votes, key=votes.__getitem__)), 0)

    tops, bottoms = _heights(given.bits, given.drops)
    rows = off(UPRIGHT, tops, donors.tops, donors.weights)
    # The other characters must come from a font whose capitals have the right height.
    wrong = _medians(rows[:, : len(UPRIGHT)], has[:, : len(UPRIGHT)])
    rows[:, len(UPRIGHT) :] = wrong[:, None]
    weights = donors.weights * (wrong == wrong.min())
    rows += off("acegmnopqrsuvwxyz", tops, donors.tops, weights)
    rows += off("bdfhkl", tops, donors.tops, weights)
    rows += off("gpqy", bottoms, donors.bottoms, weights)
    return rows + np.where(STANDING, np.abs(donors.bottoms), 0)


def _ranked(donors: _Donors, given: Integers, column: int, height_errors: Integers) -> list[int]:
    """The donors of one character's different shapes, the best first."""
    rows = np.flatnonzero(donors.shapes[:, column])
    rows = rows[np.argsort(height_errors[rows], kind="stable")]
    shapes, voters = donors.shapes[rows, column], rows[:VOTERS]
    cells = unpacked(shapes)
    weights = donors.weights[voters] * 0.1 ** height_errors[voters]
    weights /= weights.sum()
    vote = weights @ cells[:VOTERS]

    # Where the voters draw this character as they draw a given one, so should the font.
    guides = np.setdiff1d(np.flatnonzero(given), column)
    theirs = unpacked(donors.shapes[voters][:, guides])  # (voters, guides, cells)
    differ = np.tensordot(weights, np.abs(theirs - cells[:VOTERS, None]), 1)
    trust = np.exp(-(differ @ _BLUR) / TRUST_FALLOFF)
    surprise = unpacked(given[guides]) - np.tensordot(weights, theirs, 1)
    vote += (trust * surprise).sum(axis=0) / (trust.sum(axis=0) + VOTE_TRUST)

    costs = np.abs(cells - vote.clip(0, 1)).sum(axis=1) + UNLIKE_COST * donors.distances[rows]
    costs += WEIGHT_COST * np.abs(_boldness(shapes) - _boldness(given[given != 0]).mean())
    order = np.lexsort((costs.round(6), height_errors[rows]))
    firsts = np.sort(np.unique(shapes[order], return_index=True)[1])
    return [int(row) for row in rows[order[firsts]]]


def _boldness(bits: Integers) -> Floats:
    """The share of a glyph's upright strokes that are two cells thick or more."""
    upright = bits & bits >> SIDE
    thick = upright & upright >> 1
    share: Floats = np.bitwise_count(thick | thick << 1) / np.bitwise_count(upright).clip(1)
    return share


def _draft(letter: str, donors: _Donors, row: int, baseline: int, margin: int | None) -> Draft:
    shape = Glyph(int(donors.shapes[row, COLUMNS[letter]]))
    lower = baseline - SIDE - int(donors.bottoms[row, COLUMNS[letter]])
    glyph = shape.shifted(_centred(shape) if margin is None else margin, lower)
    return Draft(letter, glyph, lower + SIDE - 1 - glyph.box()[3], *donors.names[row])


def _margin(font: Font) -> int | None:
    """The column where most of its glyphs start, or None if they are centred."""
    glyphs = [sample.glyph for sample in font.glyphs.values()]
    left, count = Counter(glyph.box()[0] for glyph in glyphs).most_common(1)[0]
    return None if sum(glyph.box()[0] == _centred(glyph) for glyph in glyphs) >= count else left


def _centred(glyph: Glyph) -> int:
    left, _, right, _ = glyph.box()
    return (SIDE - 1 - right + left) // 2


@cache
def _built_in() -> FontTable:
    return _table_of([*builtin_fonts().values(), *derived_fonts().values()])


def _table_of(fonts: Sequence[Font]) -> FontTable:
    return FontTable.of(
        (font.name, letter, sample.glyph.bits, sample.drop, False)
        for font in fonts
        for letter, sample in font.glyphs.items()
    )


def _shapes(bits: Integers) -> Integers:
    """Move each glyph's ink to the bottom left."""
    return flush_left(bits >> _blank_below(bits) * SIDE)


def _heights(bits: Integers, drops: NDArray[np.int8]) -> tuple[Integers, Integers]:
    """The top and the bottom of each glyph, above the line where most of its font's stand."""
    below = _blank_below(bits)
    bottoms = below - drops
    bottoms -= _medians(bottoms, (bits != 0) & STANDING)[:, None]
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
