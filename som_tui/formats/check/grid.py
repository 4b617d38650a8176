"""Convert a bitmap of any size to a glyph on the 7x7 grid."""

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.formats.fit import Ink, crop, fit, ink_of, padded, place
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.read.source import Picture
from som_tui.glyph import SIDE, Glyph

DUST = 0.01  # An isolated speck that has under this share of a picture's ink is removed.
# The sizes, in unmagnified pixels, that are tried for a bitmap's long side to see if it is an
# enlarged glyph.
MAGNIFIED = range(5, SIDE + 1)


def glyph_of(picture: Picture) -> Glyph:
    """Keep a 7x7 picture as it is. Centre any other on the grid, shrinking it if necessary."""
    rows = picture.rows
    if not rows:
        return picture.sample.glyph
    if picture.form in ("image", "photo"):
        return _from_image(ink_of(rows))
    if len(rows) == SIDE == max(map(len, rows)):
        return Glyph.from_rows(padded(rows))
    inked = [number for number, row in enumerate(rows) if "#" in row]
    if not inked:
        return Glyph()
    left = min(rows[number].find("#") for number in inked)
    ink = [row[left:].rstrip(".") for row in rows[inked[0] : inked[-1] + 1]]
    width, height = max(map(len, ink)), len(ink)
    if max(width, height) > SIDE:
        return fit(ink_of(ink))
    in_corner = Glyph.from_rows(row.ljust(SIDE, ".") for row in ink + [""] * (SIDE - height))
    top = (SIDE - height) // 2
    if len(rows) <= SIDE and _keeps_its_height(picture):
        top = (SIDE - len(rows)) // 2 + inked[0]
    return in_corner.shifted((SIDE - width) // 2, top)


def cleaned(ink: Ink) -> Ink:
    """Remove specks of dust, and crop what is left."""
    return crop(_without_dusty_rows(_without_dusty_rows(ink).T).T)


def _keeps_its_height(picture: Picture) -> bool:
    """Return whether the label is a character whose height on the line matters, such as . or '."""
    letter = picture.sample.letter
    if not letter or letter in CAPITALS or picture.origin == "class":
        return False
    may_be_relabelled = picture.origin != "exact" and (letter.isalpha() or letter == "?")
    return not may_be_relabelled


def _from_image(ink: Ink) -> Glyph:
    """Undo the magnification of an image of pixel art, and shrink any other image to a glyph."""
    if ink.shape == (SIDE, SIDE):
        return place(ink)
    ink = cleaned(ink)
    size = cell_height([ink, ink.T], (max(ink.shape) / cells for cells in MAGNIFIED))
    return fit(cells_of(ink, size, size) if size else ink)


def _without_dusty_rows(ink: Ink) -> Ink:
    """Clear each band of rows that lies between blank rows and holds almost no ink."""
    amounts = ink.sum(axis=1)
    bands = np.cumsum(amounts == 0)
    totals = np.bincount(bands, amounts)
    kept: Ink = totals[bands] >= min(DUST * amounts.sum(), totals.max())
    return ink & kept[:, None]
