"""Finds the fonts that are most like a given font, and ranks their glyphs as drafts for it.

Those fonts are called donors. They vote on each cell of a character. The voted picture often has
broken strokes, so it is not offered itself. Instead, the donors' whole glyphs are ranked by how
well their height suits the font, and then by how near they are to the voted picture.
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
from som_tui.library.compare.clusters.bits import flush_left
from som_tui.library.compare.font_table import COLUMNS, FontTable
from som_tui.library.drafts.reshaping import pieces
from som_tui.network.base import unpacked
from som_tui.network.heights import HANGING, LOW
from som_tui.network.rule import Floats
from som_tui.network.units import Integers
from som_tui.sample import Sample

# At most this many of the font's glyphs are compared with every library font, to save time.
GUIDES = 12
NEAREST = 100  # For each character, this many of the nearest library fonts may lend it.
VOTERS = 16  # For each character, this many of the most similar fonts vote on its pixels.
# A glyph that the font has, such as E, adjusts the prediction of a missing one, such as F. Its
# weight falls to 1/e where similar fonts' E and F differ in this share of the nearby pixels.
TRUST_FALLOFF = 0.12
VOTE_TRUST = 0.05  # the weight of similar fonts' vote on a pixel, beside those adjustments
# A glyph borrowed from another font ranks worse by this much for each pixel by which that font
# differs from the one being completed.
UNLIKE_COST = 0.2
# the ranking penalty, in pixels, for borrowing a bold glyph for a light font, or the reverse
WEIGHT_COST = 6.0
# Two fonts are unlike if they differ in over this share of the ink of the one being completed.
FAR = 0.45

FULL_HEIGHT = CAPITALS + DIGITS  # These characters are the first columns of a `FontTable`.

_Y, _X = np.divmod(np.arange(CELLS), SIDE)
# Multiplying a glyph's cells by this matrix blurs them. Its shape is (cells, cells).
_BLUR = np.exp(-((_Y[:, None] - _Y) ** 2 + (_X[:, None] - _X) ** 2) / 2.9)
_BLUR /= _BLUR.sum(axis=0)


class Offer(NamedTuple):
    """A glyph that a similar font could lend for a missing character."""

    ink: Placed
    donor: str
    built_in: bool
    height_error: int  # rows by which the glyph would be out of line with the font's glyphs


class Donors:
    """The fonts that could lend glyphs to `guide`, the font that needs drafts, most alike first.

    Its arrays have a row for each font and a column for each character, unless a comment gives
    another shape.
    """

    def __init__(self, guide: Font, table: FontTable, wanted: Iterable[str]) -> None:
        others = [c for c in dict.fromkeys((*guide.glyphs, *wanted)) if c not in COLUMNS]
        self.columns = {c: column for column, c in enumerate((*LATIN, *others))}
        guide_table = FontTable.of_fonts([guide]).widened(others)
        self.guide_shapes = _shapes(guide_table.bits)[0]  # each character's bitmap, or 0
        built_in, table = built_in_table().widened(others), table.widened(others)
        rows, bits = _nearest(self.guide_shapes, table, guide.name)
        names = [*built_in.names, *(table.names[row] for row in rows)]
        bits = np.vstack([built_in.bits, bits])
        drops = np.vstack([built_in.drops, table.drops[rows]])
        shapes, guide_has = _shapes(bits), self.guide_shapes != 0
        distances = _distances(self.guide_shapes[guide_has], shapes[:, guide_has])
        order = np.argsort(distances, kind="stable")

        self.names = [names[n] for n in order]
        self.built_in = order < len(built_in.names)  # for each font, whether it is built in
        self.distances = distances[order]  # for each font, mean cells of difference a glyph
        self.weights = (self.distances + 0.1) ** -2  # for each font, the weight of its vote
        # Each glyph's bits, with the ink moved to the bottom left, or 0 if the font lacks it.
        self.shapes = shapes[order]
        self.tops, self.bottoms = _heights(bits[order], drops[order])
        self.height_errors = self._height_errors(guide_table)

    def offers(self, letter: str) -> Iterator[Offer]:
        """Yield the distinct glyphs that similar fonts have for a character, the best first."""
        column = self.columns[letter]
        for row in self._ranked(column) if self.shapes[:, column].any() else ():
            shape = Glyph(int(self.shapes[row, column]))
            ink = Placed.of(Sample(shape, ""), SIDE + int(self.bottoms[row, column]))
            error = int(self.height_errors[row, column])
            yield Offer(ink, self.names[row], bool(self.built_in[row]), error)

    def is_near(self, letter: str) -> bool:
        """Return whether the best font to borrow a character from looks like the one that lacks it.

        A stencil font differs from a solid one in few cells. So a font also counts as unlike if
        half of the target font's glyphs are in more pieces than its glyphs are.
        """
        nearest = self.shapes[np.argmax(self.shapes[:, self.columns[letter]] != 0)]
        shared = np.flatnonzero((nearest != 0) & (self.guide_shapes != 0))[:GUIDES]
        ours, theirs = self.guide_shapes[shared], nearest[shared]
        broken = sum(_pieces(a) > _pieces(b) for a, b in zip(ours, theirs, strict=True))
        is_close = np.bitwise_count(ours ^ theirs).sum() < FAR * np.bitwise_count(ours).sum()
        return bool(is_close and broken < len(shared) / 2)

    def _height_errors(self, guide_table: FontTable) -> Integers:
        """Return by how many rows other fonts' glyphs would be out of line in the target font."""
        has = self.shapes != 0

        def misalignment(
            letters: Sequence[str], guide_levels: Integers, donor_levels: Integers, weights: Floats
        ) -> Integers:
            """Return how far each lending font's top or bottom of these letters is from the usual.

            A level is the height of a glyph's top or bottom. If the target font has none of the
            letters, similar fonts vote on what its level would be.
            """
            is_listed = _column_mask(letters, len(self.columns))
            votes = Counter(guide_levels[is_listed & (guide_table.bits != 0)].tolist())
            if not votes:
                for level in sorted(set(donor_levels[has & is_listed].tolist())):
                    votes[level] = weights @ (has & is_listed & (donor_levels == level)).sum(axis=1)
            return np.where(is_listed, np.abs(donor_levels - max(votes, key=votes.__getitem__)), 0)

        tops, bottoms = _heights(guide_table.bits, guide_table.drops)
        rows = misalignment(FULL_HEIGHT, tops, self.tops, self.weights)
        # Charge each lending font's small letters and punctuation with its capitals' usual height
        # error, so that they come from a font of the right size.
        capital_errors = _medians(rows[:, : len(FULL_HEIGHT)], has[:, : len(FULL_HEIGHT)])
        rows[:, len(FULL_HEIGHT) :] = capital_errors[:, None]
        weights = self.weights * (capital_errors == capital_errors.min())
        rows += misalignment(LOW, tops, self.tops, weights)
        rows += misalignment("bdfhkl", tops, self.tops, weights)
        rows += misalignment(HANGING, bottoms, self.bottoms, weights)
        rows += np.where(_column_mask(ON_BASELINE, len(self.columns)), np.abs(self.bottoms), 0)
        if self.built_in[0] and not has[0, COLUMNS["A"]]:
            # The nearest font is a seven-segment font, whose 1 is short by design. Excuse that.
            rows[0, _column_mask(DIGITS, len(self.columns))] = capital_errors[0]
        return rows

    def _ranked(self, column: int) -> list[int]:
        """Return one lending font's index for each distinct glyph of a character, best first."""
        height_errors, guide_shapes = self.height_errors[:, column], self.guide_shapes
        rows = np.flatnonzero(self.shapes[:, column])
        rows = rows[np.argsort(height_errors[rows], kind="stable")]
        shapes, voters = self.shapes[rows, column], rows[:VOTERS]
        cells = unpacked(shapes)
        weights = self.weights[voters] * 0.1 ** height_errors[voters]
        weights /= weights.sum()
        vote = weights @ cells[:VOTERS]

        # Where similar fonts draw this character like another, as an F is like an E, move the
        # predicted pixels toward the way that the font being completed draws that other character.
        guides = [guide for guide in np.flatnonzero(guide_shapes).tolist() if guide != column]
        voter_cells = unpacked(self.shapes[voters][:, guides])  # (voters, guides, cells)
        difference = np.tensordot(weights, np.abs(voter_cells - cells[:VOTERS, None]), 1)
        trust = np.exp(-(difference @ _BLUR) / TRUST_FALLOFF)
        surprise = unpacked(guide_shapes[guides]) - np.tensordot(weights, voter_cells, 1)
        vote += (trust * surprise).sum(axis=0) / (trust.sum(axis=0) + VOTE_TRUST)

        costs = np.abs(cells - vote.clip(0, 1)).sum(axis=1) + UNLIKE_COST * self.distances[rows]
        costs += WEIGHT_COST * np.abs(
            boldness(shapes) - boldness(guide_shapes[guide_shapes != 0]).mean()
        )
        order = np.lexsort((costs.round(6), height_errors[rows]))
        first_row_by_shape: dict[int, int] = {}
        for shape, row in zip(shapes[order].tolist(), rows[order].tolist(), strict=True):
            first_row_by_shape.setdefault(shape, row)
        return list(first_row_by_shape.values())


@cache
def built_in_table() -> FontTable:
    """Return a table of all the built-in fonts, which can always lend glyphs."""
    fonts = [*builtin_fonts().values(), *derived_fonts().values(), *segment_fonts()]
    return FontTable.of_fonts(fonts)


def nearest_distances(guides: Mapping[str, Sequence[int]], table: FontTable, name: str) -> Floats:
    """Return how far each of several variants of a font is from the most similar other font.

    `guides` gives each letter's bits in every variant. The font called `name` is left out.
    """
    columns = [COLUMNS[letter] for letter in guides]
    donor_shapes = _shapes(_lendable(table, name)[:, columns])
    versions = _shapes(np.array(list(guides.values())).T)
    return np.array([_distances(version, donor_shapes).min(initial=CELLS) for version in versions])


def lendable_characters(table: FontTable, name: str) -> set[str]:
    """Return every character that some font other than the one called `name` could lend."""
    has = _lendable(table, name).any(axis=0) | built_in_table().bits.any(axis=0)
    others = (glyphs for font, glyphs in table.others.items() if font != name)
    return {LATIN[column] for column in np.flatnonzero(has)}.union(*others)


def _lendable(table: FontTable, name: str) -> Integers:
    """Return the bitmaps that may be lent: 0 for the font `name` and for borrowed glyphs."""
    bits = np.where(table.drafts, 0, table.bits)
    if name in table.names:
        bits[table.names.index(name)] = 0
    return bits


def _nearest(guide_shapes: Integers, table: FontTable, name: str) -> tuple[Integers, Integers]:
    """Select, for each character, the `NEAREST` fonts that have it and are most like `name`.

    Return their row numbers in `table`, and their glyphs' bits.
    """
    bits = _lendable(table, name)
    guides = np.flatnonzero(guide_shapes)[:GUIDES]
    order = np.argsort(_distances(guide_shapes[guides], _shapes(bits[:, guides])), kind="stable")
    has = (bits != 0)[order]
    is_needed = has & (has.cumsum(axis=0, dtype=np.int32) <= NEAREST)
    rows = order[is_needed.any(axis=1)]
    return rows, bits[rows]


def _distances(guide_shapes: Integers, shapes: Integers) -> Floats:
    """Return the mean number of pixels by which each font's glyphs differ from `guide_shapes`.

    `shapes` has a row for each font. A glyph that a font lacks counts as a blank one.
    """
    distances: Floats = np.bitwise_count(shapes ^ guide_shapes).mean(axis=1)
    return distances


def _column_mask(letters: Sequence[str], columns: int) -> NDArray[np.bool_]:
    mask = np.zeros(columns, bool)
    mask[[COLUMNS[letter] for letter in letters]] = True
    return mask


@lru_cache(maxsize=1024)
def _pieces(bits: int) -> int:
    return pieces(Glyph(bits).rows)


def boldness(bits: Integers) -> Floats:
    """Return the share of each glyph's vertical strokes that are at least two cells thick."""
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
    bottoms -= _medians(bottoms, (bits != 0) & _column_mask(ON_BASELINE, bits.shape[1]))[:, None]
    rows_to_top = (np.frexp(bits)[1] + SIDE - 1) // SIDE  # `frexp` gives the bit length.
    return bottoms + rows_to_top - below, bottoms


def _medians(values: Integers, counted: NDArray[np.bool_]) -> Integers:
    """Return each row's median of the values where `counted` is true, or 0 if there are none."""
    ordered = np.sort(np.where(counted, values, np.iinfo(np.int64).max), axis=1)
    middle = ordered[np.arange(len(values)), counted.sum(axis=1) // 2]
    return np.where(counted.any(axis=1), middle, 0)


def _blank_below(bits: Integers) -> Integers:
    """Return the number of blank rows under each glyph's ink."""
    return np.bitwise_count((bits & -bits) - 1).astype(np.int64) // SIDE
