"""Operations on many glyphs at once, held as an array of their bits."""

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import CELLS, SIDE

Bits = NDArray[np.int64]  # an array of glyphs, each as in `Glyph.bits`

ROW = (1 << SIDE) - 1
# For each possible row of a glyph, the number of blank cells to the left of its ink.
_MARGINS = np.array([SIDE - row.bit_length() for row in range(ROW + 1)])


def flush_left(bits: Bits) -> Bits:
    """Move each glyph in an array to the grid's left edge, as `Glyph.flush_left` does."""
    columns = bits.copy()
    for shift in range(SIDE, CELLS, SIDE):
        columns |= bits >> shift
    flush: Bits = bits << _MARGINS[columns & ROW]
    return flush
