"""Shrink ink of any size onto the 7x7 grid. Imports and the training set both use this.

A plain threshold drops a thin stem that falls between two cells. So strokes are first thickened to
about a cell, and a faint cell is kept when it is darker than the cells on both sides of it.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import groupby, pairwise
from operator import and_, or_

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import SIDE, Glyph

Ink = NDArray[np.bool_]  # A picture as an array of the shape (rows, columns), in which True is ink.

# When a picture is shrunk to the grid, a cell is inked if ink covers over this share of it.
LEVEL = 0.6
# A cell with more ink than the cells on both sides of it needs only this share of `LEVEL`.
RIDGE = 0.65
# For `RIDGE` to apply, a cell's share of ink must exceed its neighbours' mean by this much.
PROMINENCE = 0.15
FINE = 6  # While strokes are thickened, each cell is divided into this many points to a side.
FAINT = 0.2  # A point is ink if this share of it is covered. It is low so that hairlines survive.
LARGEST = 256  # A picture with more pixels than this to a side is first reduced to this many.
# A shrunk letter is made this many times wider, so that the holes in B or e stay open.
WIDENING = 1.25
FLATTEST = 2  # Ink whose width is over this many times its height, such as a dash, gets fewer rows.
SMALL = 16  # A bitmap under this many pixels high was drawn pixel by pixel, and keeps its columns.
# Ink that fills this share of its bounding box is one stroke, with no holes to keep open.
BAR = 0.8
SYMMETRIC = 0.6  # Ink that overlaps its mirror image by this share gets an odd number of columns.


def fit(
    ink: Ink, height: int | None = None, width: int | None = None, level: float = LEVEL
) -> Glyph:
    """Make a glyph: crop the ink, shrink it if it is too large or a size is given, and centre it.

    `height` and `width` are in cells; one that is left out follows the ink's own proportions.
    """
    if not ink.any():
        return Glyph()
    ink = crop(ink)
    rows, columns = ink.shape
    if not (height or width) and max(rows, columns) <= SIDE:
        return place(ink)
    height = height or max(1, min(SIDE, rows, round(FLATTEST * SIDE * rows / columns)))
    if width or columns > SIDE or rows >= SMALL:
        return place(crop(shrunk(ink, height, width or width_for(ink, height), level)))
    cells = shrunk(ink, height, columns, level)
    if _crossbars(cells) < _crossbars(ink):
        cells = max(cells, squeezed(ink, height)[0], key=_crossbars)
    return place(crop(cells))


def ink_of(rows: Sequence[str]) -> Ink:
    """Convert rows of # and . to an array. Short rows are padded with blanks."""
    cells: Ink = np.array(rows, np.bytes_).view(np.uint8).reshape(len(rows), -1) == ord("#")
    return cells


def rows_of(ink: Ink) -> list[str]:
    """Convert an array to rows of # and . alone."""
    return [row.tobytes().decode() for row in np.where(ink, b"#", b".")]


def padded(rows: Sequence[str]) -> list[str]:
    """Lengthen short rows with blank pixels, so that all are equally long."""
    width = max(map(len, rows))
    return [row.ljust(width, ".") for row in rows]


def crop(ink: Ink) -> Ink:
    """Remove the blank margins. There must be some ink."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def border_share(ink: Ink) -> float:
    """Return the share of the outermost pixels that are ink."""
    return float(np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean())


def place(ink: Ink) -> Glyph:
    """Centre ink that fits the grid."""
    grid = np.zeros((SIDE, SIDE), bool)
    top, left = (SIDE - ink.shape[0]) // 2, (SIDE - ink.shape[1]) // 2
    grid[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    padding = -grid.size % 8  # bits that fill the last byte
    return Glyph(int.from_bytes(np.packbits(grid).tobytes()) >> padding)


def squeezed(ink: Ink, height: int) -> tuple[Ink, list[int]]:
    """Merge the neighbouring rows that differ least, until at most `height` are left.

    Equal rows go first, from each run of them in proportion, so stems shorten and nothing is lost.
    Also returns the number of the first original row in each row of the result.
    """
    if len(ink) <= height:
        return ink, list(range(len(ink)))
    # Rows as whole numbers are several times quicker than numpy at this size.
    rows = [int.from_bytes(row) for row in np.packbits(ink, axis=1).tolist()]
    starts = list(range(len(ink) + 1))  # The last entry marks the end of the last row.
    while len(rows) > height:
        changes = [(upper ^ lower).bit_count() for upper, lower in pairwise(rows)]
        shares_left: list[float] = []  # for each row, how much of its run of equal rows remains
        for _, equal_rows in groupby(rows):
            first, count = len(shares_left), len(list(equal_rows))
            shares_left += [(count - 0.5) / (starts[first + count] - starts[first])] * count
        lower = min(range(1, len(rows)), key=lambda row: (changes[row - 1], -shares_left[row]))
        rows[lower - 1] |= rows[lower]
        del rows[lower], starts[lower]
    return np.logical_or.reduceat(ink, starts[:-1]), starts[:-1]


def _crossbars(ink: Ink) -> int:
    """Return how many strokes the middle column crosses: three for an E."""
    return int(strokes(ink.T)[ink.shape[1] // 2])


def strokes(ink: Ink) -> NDArray[np.intp]:
    """Return how many runs of ink each row has."""
    runs: NDArray[np.intp] = (ink[:, 1:] > ink[:, :-1]).sum(axis=1) + ink[:, 0]
    return runs


def width_for(ink: Ink, height: float) -> int:
    """Return a width in cells that suits the ink's shape and keeps its stems apart."""
    rows, columns = ink.shape
    is_bar = ink.mean() > BAR
    width = round(height * columns / rows * (1 if is_bar else WIDENING))
    if not is_bar and (ink & ink[:, ::-1]).sum() > SYMMETRIC * ink.sum():
        width |= 1
    # The most strokes that last for a cell's height, so that serifs don't count.
    stems = np.sort(strokes(ink))[rows * 6 // 7]
    return int(min(max(width, 2 * stems - 1, 1), SIDE, columns))


def shrunk(ink: Ink, height: int, width: int, level: float = LEVEL) -> Ink:
    """Shrink the whole picture, margins included, to `height` by `width` cells."""
    ink = merged(merged(ink).T).T
    points = _shares(len(ink), height * FINE) @ ink @ _shares(ink.shape[1], width * FINE).T
    solid = points >= FAINT * points.max()
    thick = _widened(solid) | _widened(solid.T).T
    cover = thick.reshape(height, FINE, width, FINE).sum(axis=1).sum(axis=2) / FINE**2
    ridge = _peaks(cover) | _peaks(cover.T).T
    cells: Ink = (cover > level) | (ridge & (cover > level * RIDGE)) | (cover == cover.max())
    return cells


def merged(ink: Ink) -> Ink:
    """Merge rows until at most `LARGEST` are left. Ink in any of the merged rows is kept."""
    if len(ink) <= LARGEST:
        return ink
    return np.logical_or.reduceat(ink, np.arange(LARGEST) * len(ink) // LARGEST)


@lru_cache(maxsize=512)
def _shares(pixels: int, points: int) -> NDArray[np.floating]:
    """Return a matrix of shape (points, pixels) that resamples a line of pixels."""
    edges = np.linspace(0, pixels, points + 1)[:, None]
    return np.diff(np.clip(edges - np.arange(pixels), 0, 1), axis=0) * (points / pixels)


def _widened(solid: Ink) -> Ink:
    """Lengthen each short run of ink along a row, at both ends, until it is one cell long."""
    rows, columns = solid.shape
    padded = np.zeros((rows, columns + FINE), bool)  # so that no row reaches the next
    padded[:, :columns] = solid
    packed = np.packbits(padded).tobytes()
    ink = wide = int.from_bytes(packed)  # All rows as one number are shifted at once.
    for reach in range(1, FINE // 2 + 1):
        too_long = FINE + 2 - 2 * reach  # points in a run that would then span more than a cell
        starts = reduce(and_, [ink >> n for n in range(too_long)])
        short = ink & ~reduce(or_, [starts << n for n in range(too_long)])
        wide |= short << reach | short >> reach
    bits = np.unpackbits(np.frombuffer(wide.to_bytes(len(packed) + 1), np.uint8)[1:])
    return bits[: padded.size].reshape(padded.shape)[:, :columns].view(bool)


def _peaks(cover: NDArray[np.floating]) -> Ink:
    """Mark the cells that are darker than those above and below.

    Of two equal ones, mark the upper.
    """
    framed = np.zeros((len(cover) + 2, cover.shape[1]))
    framed[1:-1] = cover
    above, below = framed[:-2], framed[2:]
    peaks: Ink = (cover > above) & (cover >= below) & (cover - (above + below) / 2 > PROMINENCE)
    return peaks
