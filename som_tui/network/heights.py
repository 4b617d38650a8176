"""Measures the heights of a font's letters, which help to tell look-alikes such as O and o apart.

This module needs no numpy, so the app can hold a `FontContext` before any network has loaded.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from som_tui.characters import CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph

EXPECTED_KINDS = ("capitals", "small", "digits")
FIRST_KIND = "capitals"  # the kind of character that is expected in a new font
CASE_PAIRS = "copsuvwxz"  # small letters that differ from their capitals only in size
HANGING = "gpqy"  # small letters that hang below the line, although tiny fonts often raise them
LOW = "acegmnopqrsuvwxyz"  # small letters that start below the top of the capitals
TALL = "".join((*CAPITALS, *DIGITS, *"bdfhkl"))  # characters as tall as a capital
# Tall characters that a low letter is seldom misread as, so their heights can be trusted.
SURELY_TALL = frozenset("ABDEFGHKLRT2345678bdhk")


class Heights(NamedTuple):
    """The first and last rows on which a glyph has ink, once it is placed on a line of text."""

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
    capitals: Heights | None = None  # the heights of a typical capital, or None if none is known
    low_rows: int | None = None  # the height of a typical low letter, such as a or o, if it has one

    @classmethod
    def of(cls, font: Font, expected: str = FIRST_KIND) -> "FontContext":
        """Return the context for reading a new glyph in a font, from the font's current glyphs."""
        heights = [(letter, Heights.of_glyph(s.glyph, s.drop)) for letter, s in font.glyphs.items()]
        return cls.measured(heights, expected)

    @classmethod
    def measured(
        cls, characters: Sequence[tuple[str, Heights]], expected: str = FIRST_KIND
    ) -> "FontContext":
        """Return the context for a font, from pairs of a character and its glyph's heights."""
        tall = [heights for letter, heights in characters if letter in SURELY_TALL]
        tall = tall or [heights for letter, heights in characters if letter in TALL]
        low = [heights for letter, heights in characters if letter in LOW and letter not in HANGING]
        typical_low = _median(low)
        return cls(expected, _median(tall), typical_low.rows if typical_low else None)

    def tallness(self, heights: Heights) -> float:
        """Rate a glyph's height, from 1 if it is as tall as the capitals to -1 if as short as "a".

        Return 0 if height is no evidence: the glyph is halfway, the font has no tall character yet,
        or its low letters are as tall as its capitals.
        """
        if self.capitals is None:
            return 0
        tall_rows = self.capitals.rows
        low_rows = self.low_rows or tall_rows - (2 if tall_rows == SIDE else 1)
        if low_rows >= tall_rows:
            return 0
        rows, below_line = heights.rows, heights.bottom - self.capitals.bottom
        # The glyph was lowered past the grid's last row. Don't count the part below the line.
        if heights.bottom >= SIDE:
            rows -= below_line
        elif below_line > 0 and rows > low_rows:
            return 0  # The glyph could be a p, or a P that was drawn too low.
        share = min(max((rows - low_rows) / (tall_rows - low_rows), 0), 1)
        tallness = 2 * share - 1
        # Until the font has a low letter, being tall is weak evidence: its small letters might fill
        # the grid too.
        return tallness / 2 if tallness > 0 and self.low_rows is None else tallness


def _median(heights: Iterable[Heights]) -> Heights | None:
    """Return the heights with the median number of rows, or None if there are none."""
    ordered = sorted(heights, key=lambda item: (item.rows, -item.top))
    return ordered[len(ordered) // 2] if ordered else None


def shape_and_top(glyph: Glyph, drop: int) -> tuple[int, int]:
    """Return a key that is equal for glyphs with the same shape at the same height in text.

    The key is the bits of the ink, moved to the top left, and the row on which the ink starts.
    """
    left, top, _, _ = glyph.box()
    return glyph.bits << top * SIDE + left, top + drop
