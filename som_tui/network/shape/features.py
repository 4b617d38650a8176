"""What the `shape` network sees: which way the edges of the ink face, and where.

The ink is cropped, stretched over a square and blurred, so its position and size are lost. The
slope at each point is shared among eight directions, and each direction is pooled into zones.
"""

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import SIDE
from som_tui.network.rule import Floats, normalise

POINTS = 16  # across the square, where the slope is measured
ZONES = 7  # across the square
DIRECTIONS = 8
FEATURES = (DIRECTIONS + 1) * ZONES * ZONES  # the ninth plane is the ink itself
# Lengths are shares of the stretched ink's longer side.
MARGIN = 0.07  # beyond the ink, since an edge is blurred outward too
BLUR = 0.069  # enough to make a staircase of cells into a diagonal
POOLING = 0.09  # a zone's radius: neighbours overlap, so a stroke slides between them
INK_WEIGHT = 0.1  # of the ink's plane beside an edge's
FAINT = 1e-4  # added before the square root, which would otherwise magnify rounding errors
CHUNK = 32  # glyphs at once, so that their planes stay in the processor's cache

TURNS = (0.3, 0.6, 0.4, 0.4)  # radians a cell: height on the line (coarse, fine), height, width
PLACEMENT = 2 * len(TURNS)
FLAT = 1.5  # the length of the placement of ink one row high, beside a shape's length of 1
TALL = 5  # rows of ink from which placement counts for nothing

_PLACES = np.linspace(-0.5 - MARGIN, 0.5 + MARGIN, POINTS)


def _stretches() -> Floats:
    """How much each row (or column) of cells adds to each point's ink, and to its slope.

    Indexed by the first inked row, the number of inked rows less one, and the ink's longer side
    less one. Each entry is (2, POINTS, SIDE).
    """
    first, count, longest = np.ogrid[:SIDE, 1 : SIDE + 1, 1 : SIDE + 1]
    # The shorter side is stretched only part of the way, so that an I stays thin.
    length = np.sqrt(np.sin(np.pi / 2 * np.minimum(count / longest, 1)))
    borders = np.arange(SIDE + 1) - (first + count / 2)[..., None]
    borders = borders * (length / count)[..., None]
    edge = np.tanh((borders[..., None, :] - _PLACES[:, None]) / BLUR)
    # A blurred edge is a tanh, and a cell is the difference of two. tanh's slope is 1 - tanh².
    return np.diff(np.stack([edge, edge * edge], axis=-3)) / 2


def _zones() -> Floats:
    """(POINTS², ZONES²): each point's share in each zone."""
    nearness = np.exp(-0.5 * ((_PLACES[:, None] - np.linspace(-0.5, 0.5, ZONES)) / POOLING) ** 2)
    nearness /= nearness.sum(axis=0)
    zones: Floats = np.kron(nearness, nearness).astype(np.float64)
    return zones


_STRETCHES, _ZONES = _stretches(), _zones()


def extent(grids: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first inked row of each of (glyphs, SIDE, SIDE), and the ink's height."""
    inked = grids @ np.ones(SIDE, grids.dtype) > 0
    first = inked.argmax(axis=1)
    return first, SIDE - first - inked[:, ::-1].argmax(axis=1)


def features(cells: Floats) -> Floats:
    """(glyphs, 49) cells to (glyphs, FEATURES) of length 1, in the same precision."""
    grids = cells.reshape(-1, SIDE, SIDE)
    (top, height), (left, width) = extent(grids), extent(grids.swapaxes(1, 2))
    longest = np.maximum(height, width)
    down = _STRETCHES[top, height - 1, longest - 1].astype(grids.dtype)
    across = _STRETCHES[left, width - 1, longest - 1].astype(grids.dtype)
    zones = _ZONES.astype(grids.dtype)
    chunks = (slice(first, first + CHUNK) for first in range(0, len(grids), CHUNK))
    pooled = np.vstack([_planes(grids[some], down[some], across[some]) @ zones for some in chunks])
    return normalise(np.sqrt(pooled.reshape(-1, FEATURES) + FAINT))


def _planes(grids: Floats, down: Floats, across: Floats) -> Floats:
    """A row of POINTS² for each direction of each glyph, and one for its ink."""
    rows = grids[:, None] @ across.swapaxes(2, 3)
    ink, dx, dy = down[:, 0] @ rows[:, 0], down[:, 0] @ rows[:, 1], down[:, 1] @ rows[:, 0]

    # A slope is the sum of two parts: one along the nearest axis, one along the nearest diagonal.
    x, y = np.abs(dx), np.abs(dy)
    axes = [dx - y, -dx - y, dy - x, -dy - x]
    diagonals = [np.minimum(east, south) for east in (dx, -dx) for south in (dy, -dy)]
    planes: Floats = np.stack([*axes, *diagonals, ink * INK_WEIGHT], axis=1)
    np.maximum(planes, 0, out=planes)
    return planes.reshape(-1, POINTS * POINTS)


def placement(cells: Floats, drops: NDArray[np.int64]) -> Floats:
    """(glyphs, PLACEMENT): the ink's height on the line, and its size, which `features` loses.

    Each measure is an angle, given by its cosine and sine, so that like measures have a high
    activation. The vector is longest for a dot or a dash, whose shape says little, and is zero for
    ink as tall as a letter.
    """
    grids = cells.reshape(-1, SIDE, SIDE)
    (top, height), (_, width) = extent(grids), extent(grids.swapaxes(1, 2))
    middle = (top + height / 2 + drops).clip(-1, SIDE + 2)
    angles = np.column_stack([middle, middle, height, width]) * TURNS
    length = FLAT * (1 - (height[:, None] - 1) / (TALL - 1)).clip(0)
    placed: Floats = length * normalise(np.hstack([np.cos(angles), np.sin(angles)]))
    return placed.astype(cells.dtype)
