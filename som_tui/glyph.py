"""`Glyph`, the 7x7 bitmap of one character."""

from collections.abc import Iterable
from typing import NamedTuple

SIDE = 7
CELLS = SIDE * SIDE

_TO_PICTURE = str.maketrans("10", "#.")
_TO_DIGITS = str.maketrans("#.", "10")
_ROW = (1 << SIDE) - 1


class Glyph(NamedTuple):
    """An immutable 7x7 picture. Its cells are stored row by row, from the highest bit down."""

    bits: int = 0

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> "Glyph":
        """Make a glyph from seven rows of seven `#` (ink) and `.` (paper)."""
        digits = "".join(rows).translate(_TO_DIGITS)
        if len(digits) != CELLS:
            raise ValueError(f"a glyph has {CELLS} cells, not {len(digits)}")
        return cls(int(digits, 2))

    @property
    def rows(self) -> list[str]:
        cells = f"{self.bits:0{CELLS}b}".translate(_TO_PICTURE)
        return [cells[start : start + SIDE] for start in range(0, CELLS, SIDE)]

    @property
    def cells(self) -> list[list[int]]:
        """Return the rows as lists of 1 for ink and 0 for paper, ready for `numpy.array`."""
        return [[int(cell == "#") for cell in row] for row in self.rows]

    @property
    def blank(self) -> bool:
        return not self.bits

    @property
    def width(self) -> int:
        """Return the number of columns that the ink spans. The glyph must not be blank."""
        left, _, right, _ = self.box()
        return right - left + 1

    def ink(self, x: int, y: int) -> bool:
        return bool(self.bits & _bit(x, y))

    def painted(self, x: int, y: int, ink: bool) -> "Glyph":
        return Glyph(self.bits | _bit(x, y) if ink else self.bits & ~_bit(x, y))

    def box(self) -> tuple[int, int, int, int]:
        """Return the ink's left, top, right and bottom, inclusive. The glyph must not be blank."""
        bits = self.bits
        # Fold the rows onto each other three times, so that the last row shows every inked column.
        folded = bits | bits >> 4 * SIDE
        folded |= folded >> 2 * SIDE
        columns = (folded | folded >> SIDE) & _ROW
        left, right = SIDE - columns.bit_length(), SIDE - (columns & -columns).bit_length()
        top = (CELLS - bits.bit_length()) // SIDE
        bottom = (CELLS - (bits & -bits).bit_length()) // SIDE
        return left, top, right, bottom

    def shifted(self, dx: int, dy: int) -> "Glyph":
        """Move the ink, but no further than the edge, so that none is lost."""
        if self.blank:
            return self
        left, top, right, bottom = self.box()
        dx = max(-left, min(dx, SIDE - 1 - right))
        dy = max(-top, min(dy, SIDE - 1 - bottom))
        bit_shift = dy * SIDE + dx
        return Glyph(self.bits >> bit_shift if bit_shift > 0 else self.bits << -bit_shift)

    def flush_left(self) -> "Glyph":
        """Return the glyph with its ink moved to the left edge, as is done to compare fonts."""
        return self.shifted(-SIDE, 0)

    def apart(self, other: "Glyph") -> int:
        """Return the number of cells in which this glyph and another differ."""
        return (self.bits ^ other.bits).bit_count()

    def cornered(self) -> "Glyph":
        """Return the glyph with its ink moved to the top left, for comparing shapes alone."""
        return self.shifted(-SIDE, -SIDE)


def _bit(x: int, y: int) -> int:
    return 1 << (CELLS - 1 - y * SIDE - x)
