"""Bring ink of any size onto the grid. The importer and the training share this, in numpy alone."""

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import SIDE, Glyph

Ink = NDArray[np.bool_]  # (rows, columns)

LEVEL = 0.5  # the share of a cell that ink must cover
RIDGE = 0.6  # the share of `LEVEL` that is enough for a cell darker than those on both sides
FINE = 10  # pixels to a cell's side while strokes are thickened
STROKE = 7  # of those pixels: thinner strokes could fall between cells


def fit(
    ink: Ink, height: int | None = None, width: int | None = None, level: float = LEVEL
) -> Glyph:
    """Crop (rows, columns) of ink, shrink it if it is too large or a size is given, and centre it.

    `height` and `width` are in cells; one that is left out follows the ink's own proportions.
    """
    if not ink.any():
        return Glyph()
    ink = crop(ink)
    if height or width or max(ink.shape) > SIDE:
        height = height or SIDE
        width = width or int(np.clip(round(height * ink.shape[1] / ink.shape[0]), 1, SIDE))
        ink = crop(_shrink(ink, height, width, level))
    return place(ink)


def crop(ink: Ink) -> Ink:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def place(ink: Ink) -> Glyph:
    """Centre ink that fits the grid."""
    grid = np.zeros((SIDE, SIDE), bool)
    top, left = (SIDE - ink.shape[0]) // 2, (SIDE - ink.shape[1]) // 2
    grid[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return Glyph(int.from_bytes(np.packbits(grid).tobytes()) >> -grid.size % 8)


def _shares(pixels: int, cells: int) -> NDArray[np.floating]:
    """(cells, pixels): how much of each cell each pixel is."""
    edges = np.linspace(0, pixels, cells + 1, dtype=np.float32)[:, None]
    covered = np.clip(edges - np.arange(pixels, dtype=np.float32), 0, 1)
    return np.diff(covered, axis=0) * (cells / pixels)


def _shrink(ink: Ink, height: int, width: int, level: float) -> Ink:
    fine = _shares(ink.shape[0], height * FINE) @ ink @ _shares(ink.shape[1], width * FINE).T
    solid = fine >= fine.max() / 2
    edges = (solid[1:] != solid[:-1]).sum() + (solid[:, 1:] != solid[:, :-1]).sum()
    for _ in range(round((STROKE - 2 * solid.sum() / edges) / 2) if edges else 0):
        p = np.pad(solid, 1)
        p = p[:-2] | p[1:-1] | p[2:]
        solid = p[:, :-2] | p[:, 1:-1] | p[:, 2:]
    cover = solid.reshape(height, FINE, width, FINE).mean(axis=(1, 3))
    q = np.pad(cover, 1)
    ridge = ((cover > q[:-2, 1:-1]) & (cover >= q[2:, 1:-1])) | (
        (cover > q[1:-1, :-2]) & (cover >= q[1:-1, 2:])
    )
    cells: Ink = (cover > level) | (ridge & (cover > level * RIDGE)) | (cover == cover.max())
    return cells
