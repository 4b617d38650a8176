"""Computes the `shape` network's inputs: which way the edges of the ink face, and where.

The ink is cropped, stretched over a square and blurred, so its position and size are lost. The
slope at each point is shared among eight directions, and each direction is pooled into zones.
"""

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import SIDE
from som_tui.network.rule import Floats, normalise

POINTS = 16  # The slope is measured at POINTS x POINTS points of the square.
ZONES = 7  # The slopes are pooled into ZONES x ZONES zones.
DIRECTIONS = 8
FEATURES = (DIRECTIONS + 1) * ZONES * ZONES  # a plane of zones for each direction, and one for ink
# The next three lengths are shares of the stretched ink's longer side.
MARGIN = 0.07  # how far the points reach beyond the ink, since edges are blurred outward too
BLUR = 0.069  # the blur's width, which is enough to smooth a staircase of cells into a diagonal
POOLING = 0.09  # a zone's radius; zones overlap, so a small shift changes the features little
INK_WEIGHT = 0.1  # the weight of the ink's plane, relative to each direction's plane
FAINT = 1e-4  # This is added before a square root, which would otherwise magnify rounding errors.
# Glyphs are processed this many at a time, so that their planes stay in the CPU's cache.
CHUNK = 32

# `placement` turns four measures of the ink into angles, at these rates in radians for each cell:
# its vertical position (coarsely, and then finely), its height and its width.
TURNS = (0.3, 0.6, 0.4, 0.4)
PLACEMENT = 2 * len(TURNS)  # the number of inputs that `placement` adds
# The length of the placement vector for ink one row high. The shape's vector has length 1.
FLAT = 1.5
TALL = 5  # Ink with this many rows or more has a placement vector of zero.

_POSITIONS = np.linspace(-0.5 - MARGIN, 0.5 + MARGIN, POINTS)


def _stretches() -> Floats:
    """Precompute how much each row (or column) of cells adds to each point's ink and slope.

    The table is indexed by the first inked row, the number of inked rows less one, and the ink's
    longer side less one. Each entry has the shape (2, POINTS, SIDE): ink first, and then slope.
    """
    first, count, longest = np.ogrid[:SIDE, 1 : SIDE + 1, 1 : SIDE + 1]
    # The shorter side is stretched only part of the way, so that an I stays thin.
    length = np.sqrt(np.sin(np.pi / 2 * np.minimum(count / longest, 1)))
    borders = np.arange(SIDE + 1) - (first + count / 2)[..., None]
    borders = borders * (length / count)[..., None]
    edge = np.tanh((borders[..., None, :] - _POSITIONS[:, None]) / BLUR)
    # A blurred edge is a tanh, and a cell is the difference of two. tanh's slope is 1 - tanh².
    return np.diff(np.stack([edge, edge * edge], axis=-3)) / 2


def _zones() -> Floats:
    """Return each point's weight in each zone, with the shape (POINTS², ZONES²)."""
    nearness = np.exp(-0.5 * ((_POSITIONS[:, None] - np.linspace(-0.5, 0.5, ZONES)) / POOLING) ** 2)
    nearness /= nearness.sum(axis=0)
    zones: Floats = np.kron(nearness, nearness).astype(np.float64)
    return zones


_STRETCHES, _ZONES = _stretches(), _zones()


def extent(grids: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the first inked row and the ink's height for each of an array of 7x7 grids."""
    inked = grids @ np.ones(SIDE, grids.dtype) > 0
    first = inked.argmax(axis=1)
    return first, SIDE - first - inked[:, ::-1].argmax(axis=1)


def features(cells: Floats) -> Floats:
    """Turn each row of 49 cells into a row of FEATURES numbers, of length 1 and the same dtype."""
    grids = cells.reshape(-1, SIDE, SIDE)
    (top, height), (left, width) = extent(grids), extent(grids.swapaxes(1, 2))
    longest = np.maximum(height, width)
    down = _STRETCHES[top, height - 1, longest - 1].astype(grids.dtype)
    across = _STRETCHES[left, width - 1, longest - 1].astype(grids.dtype)
    zones = _ZONES.astype(grids.dtype)
    chunks = (slice(first, first + CHUNK) for first in range(0, len(grids), CHUNK))
    pooled = np.vstack(
        [_planes(grids[chunk], down[chunk], across[chunk]) @ zones for chunk in chunks]
    )
    return normalise(np.sqrt(pooled.reshape(-1, FEATURES) + FAINT))


def _planes(grids: Floats, down: Floats, across: Floats) -> Floats:
    """Measure each glyph's slope in each of eight directions, and its ink, at every point.

    Return nine rows of POINTS² values for each glyph. `down` and `across` are the glyphs' entries
    in `_STRETCHES`.
    """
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
    """Return PLACEMENT inputs for each glyph that encode its size and its height on the line.

    `features` discards both. Each measure becomes an angle, given by its cosine and sine, so that
    similar measures give a high activation. The vector is longest for a dot or a dash, whose shape
    says little, and is zero for ink as tall as a letter.
    """
    grids = cells.reshape(-1, SIDE, SIDE)
    (top, height), (_, width) = extent(grids), extent(grids.swapaxes(1, 2))
    middle = (top + height / 2 + drops).clip(-1, SIDE + 2)
    angles = np.column_stack([middle, middle, height, width]) * TURNS
    length = FLAT * (1 - (height[:, None] - 1) / (TALL - 1)).clip(0)
    placed: Floats = length * normalise(np.hstack([np.cos(angles), np.sin(angles)]))
    return placed.astype(cells.dtype)
