"""Random styles, such as bold or serifs, that vary the training glyphs as pixel fonts do.

Each style takes ink and returns new ink.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from som_tui.formats.fit import Ink, crop
from som_tui.glyph import SIDE


def _moved(ink: Ink, dx: int, dy: int = 0) -> Ink:
    """Shift the ink. It wraps around at the edges, so give it a margin first."""
    return np.roll(ink, (dy, dx), (0, 1))


def _margin(ink: Ink) -> Ink:
    """Return the ink with two blank cells added on every side."""
    wider = np.zeros((ink.shape[0] + 4, ink.shape[1] + 4), bool)
    wider[2:-2, 2:-2] = ink
    return wider


def _swollen(ink: Ink, dx: int, dy: int = 0) -> Ink:
    """Thicken the strokes by one cell toward one side, except where that would close a gap."""
    return ink | _moved(ink, dx, dy) & ~_moved(ink, -dx, -dy)


def bold(ink: Ink, rng: Generator) -> Ink:
    """Thicken the strokes sideways by one cell."""
    ink = _margin(ink)
    return ink | _moved(ink, 1) if rng.random() < 0.5 else _swollen(ink, rng.choice([-1, 1]))


def bold_inward(ink: Ink, rng: Generator) -> Ink:
    """Thicken the stems toward the middle, so that the letter keeps its width."""
    ink = _margin(ink)
    left = np.arange(ink.shape[1]) < ink.shape[1] / 2
    ink = np.where(left, _swollen(ink, 1), ink)
    return np.where(left, ink, _swollen(ink, -1))


def heavy_bars(ink: Ink, rng: Generator) -> Ink:
    """Thicken the horizontal strokes."""
    return bold_inward(ink.T, rng).T if rng.random() < 0.6 else bold(ink.T, rng).T


def heavy_stem(ink: Ink, rng: Generator) -> Ink:
    """Thicken only the left side of the letter, as a broad nib does."""
    ink = _margin(ink)
    for reach in range(rng.integers(1, 3)):
        ink[:, : 4 + reach] = _swollen(ink, 1)[:, : 4 + reach]
    return ink


def cheque(ink: Ink, rng: Generator) -> Ink:
    """Thicken the stems over part of their height, like the lettering on a bank cheque."""
    style = bold if ink.shape[1] < 3 else bold_inward if rng.random() < 0.6 else heavy_stem
    thick = style(ink, rng)
    row = 2 + rng.integers(2, 5)
    parts = (_margin(ink), thick) if rng.random() < 0.8 else (thick, _margin(ink))
    return np.vstack([parts[0][:row], parts[1][row:]])


def stretched(ink: Ink, rng: Generator) -> Ink:
    """Widen or heighten the letter by repeating some of its columns or rows."""
    axis = int(rng.random() < 0.65)
    size = ink.shape[axis]
    extra = rng.integers(size, size=rng.integers(1, max(SIDE - size, 1) + 1))
    if rng.random() < 0.5:
        extra = np.append(extra[:1], size - 1 - extra[0])
    return ink.repeat(1 + np.bincount(extra, minlength=size), axis)


def serifs(ink: Ink, rng: Generator) -> Ink:
    """Add serifs to the tops and bottoms of the stems."""
    ink = _margin(ink)
    sides = [-1] if rng.random() < 0.5 else [-1, 1]
    for row, inward in [(2, 1), (-3, -1)]:
        if rng.random() < 0.85:
            stems = ink[row] & ink[row + inward] & ink[row + 2 * inward]
            for side in sides:
                ink[row] |= np.roll(stems, side) & ~np.roll(ink[row], -side)
    return ink


def squared(ink: Ink, rng: Generator) -> Ink:
    """Fill in diagonal steps, so that cells join by their sides."""
    ink = _margin(ink)
    dy = rng.choice([-1, 1])
    for dx in (-1, 1):
        ink = ink | _moved(ink, dx) & _moved(ink, 0, dy) & ~_moved(ink, dx, dy)
    return ink


def softened(ink: Ink, rng: Generator) -> Ink:
    """Remove some of the four outer corner cells."""
    ink = ink.copy()
    ink[[0, 0, -1, -1], [0, -1, 0, -1]] &= rng.random(4) < 0.4
    return ink


def stencilled(ink: Ink, rng: Generator) -> Ink:
    """Cut a gap down the letter or across it, as in a stencil."""
    ink = ink.copy()
    lines = ink.T if rng.random() < 0.5 else ink
    if len(lines) > 4:
        line = lines[rng.integers(1, len(lines) - 2)]
        if line.sum() <= 4:  # A line with more ink is a stem or a bar, and must be kept.
            line &= rng.random(len(line)) < 0.25
    return ink


def italic(ink: Ink, rng: Generator) -> Ink:
    ink = _margin(ink)
    for row in rng.choice(np.arange(3, len(ink) - 2), rng.integers(1, 3)):
        ink[:row] = _moved(ink[:row], 1)
    return ink


def flawed(ink: Ink, rng: Generator) -> Ink:
    """Flip one or two cells, on the ink or beside it."""
    wide = _margin(ink)
    near = (wide | _moved(wide, 1) | _moved(wide, -1) | _moved(wide, 0, 1))[2:-2, 2:-2]
    ink = ink.copy()
    ink.flat[rng.choice(np.flatnonzero(near), rng.integers(1, 3))] ^= True
    return ink


# The probability of each style, in the order in which they are applied.
STYLES: dict[Callable[[Ink, Generator], Ink], float] = {
    squared: 0.1,
    stretched: 0.3,
    bold: 0.25,
    bold_inward: 0.2,
    heavy_stem: 0.17,
    cheque: 0.1,
    heavy_bars: 0.13,
    serifs: 0.2,
    softened: 0.08,
    italic: 0.05,
    stencilled: 0.11,
    flawed: 0.15,
}


def restyled(ink: Ink, rng: Generator) -> Ink:
    """Apply random styles, skipping any that removes half of the ink or overflows the grid."""
    for style, chance in STYLES.items():
        if rng.random() < chance and len(ink) > 3:
            styled = style(ink, rng)
            if styled.sum() > ink.sum() / 2:
                styled = _narrowed(crop(styled))
                ink = styled if max(styled.shape) <= SIDE else ink
    return ink


def _narrowed(ink: Ink) -> Ink:
    """Narrow ink that is wider than the grid by removing repeated columns, emptiest first."""
    while ink.shape[1] > SIDE:
        repeats = np.flatnonzero((ink[:, 1:] == ink[:, :-1]).all(axis=0))
        if not len(repeats):
            break
        ink = np.delete(ink, repeats[ink[:, repeats].sum(axis=0).argmin()], axis=1)
    return ink
