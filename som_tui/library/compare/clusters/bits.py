"""Many glyphs at once, as an array of their bits."""

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import CELLS, SIDE

Bits = NDArray[np.int64]  # glyphs, each as in `Glyph`

ROW = (1 << SIDE) - 1
_MARGINS = np.array([SIDE - row.bit_length() for row in range(ROW + 1)])  # paper left of the ink


def flush_left(bits: Bits) -> Bits:
    """`Glyph.flush_left`, for many at once."""
    columns = bits.copy()
    for shift in range(SIDE, CELLS, SIDE):
        columns |= bits >> shift
    flush: Bits = bits << _MARGINS[columns & ROW]
    return flush
