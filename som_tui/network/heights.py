"""What a font says about the next glyph that is drawn in it: the likely kind, and the heights.

This module needs no numpy, so the app can hold a `FontContext` before any network has loaded.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from som_tui.characters import CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph

EXPECTED_KINDS = ("capitals", "small", "digits")
FIRST_KIND = "capitals"  # expected in a new font
CASE_PAIRS = "copsuvwxz"  # small letters that differ from their capitals only in size
HANGING = "gpqy"  # small letters that hang below the line, although tiny fonts often raise them
LOW = "acegmnopqrsuvwxyz"  # small letters that start below the top of the capitals
TALL = "".join((*CAPITALS, *DIGITS, *"bdfhkl"))  # characters as tall as a capital
# Tall characters that a low letter is seldom misread as, so their heights can be trusted.
SURELY_TALL = frozenset("ABDEFGHKLRT2345678bdhk")


class Heights(NamedTuple):
    """The first and the last row of the line of text that a glyph has ink on."""

    top: int
    bottom: int

    @classmethod
    def of_glyph(cls, glyph: Glyph, drop: int) -> "Heights":
        _, top, _, bottom = glyph.box()
        return cls(top + drop, bottom + drop)

    @property
    def rows(self) -> int:
        return self.bottom - self.top + 1


class FontContext(NamedTuple):
    """The kind of character that is expected next in a font, and how tall its letters are."""

    expected: str = FIRST_KIND
    capitals: Heights | None = None  # of a typical capital, if the font has a tall character
    low_rows: int | None = None  # the height of a typical low letter, such as a or o, if it has one

    @classmethod
    def of(cls, font: Font, expected: str = FIRST_KIND) -> "FontContext":
        """The context that a font's current glyphs give."""
        heights = [(x, Heights.of_glyph(s.glyph, s.drop)) for x, s in font.glyphs.items()]
        return cls.measured(heights, expected)

    @classmethod
    def measured(
        cls, characters: Sequence[tuple[str, Heights]], expected: str = FIRST_KIND
    ) -> "FontContext":
        """The context that some of a font's characters give, each with its heights."""
        tall = [heights for letter, heights in characters if letter in SURELY_TALL]
        tall = tall or [heights for letter, heights in characters if letter in TALL]
        low = [heights for letter, heights in characters if letter in LOW and letter not in HANGING]
        typical_low = _median(low)
        return cls(expected, _median(tall), typical_low.rows if typical_low else None)

    def tallness(self, heights: Heights) -> float:
        """1 for a glyph as tall as the capitals, -1 for one as short as a low letter.

        It is 0 when height says nothing: the glyph is halfway, the font has no tall character
        yet, or its low letters are as tall as its capitals.
        """
        if self.capitals is None:
            return 0
        tall_rows = self.capitals.rows
        low_rows = self.low_rows or tall_rows - (2 if tall_rows == SIDE else 1)
        if low_rows >= tall_rows:
            return 0
        rows, below_line = heights.rows, heights.bottom - self.capitals.bottom
        if heights.bottom >= SIDE:  # It has a drop, and what hangs below the line adds no height.
            rows -= below_line
        elif below_line > 0 and rows > low_rows:  # It may be a p, or a P that was drawn lower.
            return 0
        share = min(max((rows - low_rows) / (tall_rows - low_rows), 0), 1)
        tallness = 2 * share - 1
        # Until the font has a low letter, it may be one whose small letters fill the grid.
        return tallness / 2 if tallness > 0 and self.low_rows is None else tallness


def _median(heights: Iterable[Heights]) -> Heights | None:
    """The middle one by height, or None if there are none."""
    ordered = sorted(heights, key=lambda each: (each.rows, -each.top))
    return ordered[len(ordered) // 2] if ordered else None


def shape_and_top(glyph: Glyph, drop: int) -> tuple[int, int]:
    """What makes two pictures the same: the ink moved to the top left, and its row on the line."""
    left, top, _, _ = glyph.box()
    return glyph.bits << top * SIDE + left, top + drop
