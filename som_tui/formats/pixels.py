"""Recover the original pixels, or cells, of pixel art that was magnified or made into outlines."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.formats.fit import Ink, crop

# In an enlarged pixel font, an edge of ink may miss a cell's boundary by this share of a cell.
SLACK = 0.12


def unzoomed(ink: Ink) -> Ink:
    """Crop the ink, and undo any magnification by a whole number."""
    ink = crop(ink)
    zoom = zoom_of(ink)
    return ink[::zoom, ::zoom]


def zoom_of(ink: Ink) -> int:
    """Return the largest whole number by which the ink could have been magnified."""
    return int(np.gcd.reduce(np.concatenate([_edges(ink), _edges(ink.T)])))


def cell_height(inks: Sequence[Ink], heights: Iterable[float]) -> float | None:
    """Return the first of `heights` that could be the height of one magnified pixel in `inks`.

    Transpose the inks to find a cell's width.
    """
    edges = np.concatenate([_edges(ink) for ink in inks])
    for height in heights:
        cells = edges / height
        if height >= 2 and np.abs(cells - cells.round()).max() <= SLACK:
            return height
    return None


def cells_of(ink: Ink, height: float, width: float) -> Ink:
    """Undo magnification, by keeping the middle pixel of each block of the given size."""
    rows = np.arange(height / 2, ink.shape[0], height).astype(int)
    columns = np.arange(width / 2, ink.shape[1], width).astype(int)
    cells: Ink = ink[np.ix_(rows, columns)]
    return cells


def _edges(ink: Ink) -> NDArray[np.intp]:
    """Return where a row differs from the one above it, and where the last one ends."""
    return np.append(np.flatnonzero((ink[1:] != ink[:-1]).any(axis=1)) + 1, len(ink))
