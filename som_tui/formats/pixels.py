"""Find the cells of pixel art that has been magnified or packed as outlines."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.formats.fit import Ink

SLACK = 0.12  # of a cell: how far rounding and hinting may move an edge


def cell_size(inks: Sequence[Ink], sizes: Iterable[float]) -> float | None:
    """The first of `sizes`, in pixels, of whose squares all the cropped `inks` are made."""
    edges = np.unique(np.concatenate([_edges(side) for ink in inks for side in (ink, ink.T)]))
    for size in sizes:
        cells = edges / size
        if size >= 2 and np.abs(cells - cells.round()).max() <= SLACK:
            return size
    return None


def cells_of(ink: Ink, size: float) -> Ink:
    """The pixel in the middle of each cell."""
    rows, columns = (np.arange(size / 2, length, size).astype(int) for length in ink.shape)
    return ink[np.ix_(rows, columns)]


def _edges(ink: Ink) -> NDArray[np.intp]:
    """Where a row differs from the one above it, and where the last one ends."""
    return np.append(np.flatnonzero((ink[1:] != ink[:-1]).any(axis=1)) + 1, len(ink))
