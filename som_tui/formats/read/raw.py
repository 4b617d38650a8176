"""Raw fonts, as in a ROM, which hold nothing but each glyph's bytes."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from som_tui.formats.fit import Ink
from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.layouts import Array, Layout
from som_tui.formats.read.source import Source

ASCII = {code: chr(code) for code in range(33, 127)}
SPECTRUM = {code - 32: character for code, character in (ASCII | {0x60: "£", 0x7F: "©"}).items()}


def read(source: Source) -> Iterator[Face | Array]:
    """Yield the font in a whole .ch8 or .Fnn file, or else its bytes, for the caller to decode.

    A ZX Spectrum's .ch8 has 96 glyphs of 8 rows, from the space. A PC's .F16 has 256 glyphs of 16
    rows, from code 0; past ASCII, they depend on a code page that the file doesn't name.
    """
    suffix = re.fullmatch(r"\.(ch|f)(\d+)", source.path.suffix.lower())
    if not suffix:
        yield Array("", source.data)
        return
    height = int(suffix[2])
    count, characters = (96, SPECTRUM) if suffix[1] == "ch" else (256, ASCII)
    if len(source.data) == count * height:
        cells = Layout(height, 1, columns=False).bits_of(source.data)
        yield face_of_cells(source.font_name(), cells, characters, is_stated=True)
    else:
        yield Array("", source.data, height)


def face_of_cells(
    name: str, cells: Ink, characters: Mapping[int, str], is_stated: bool = False
) -> Face:
    """Make a fixed-width font from `cells`, which has the shape (glyphs, rows, columns).

    `is_stated` says that the file gives the cells' width, which then includes any gap.
    """
    letters = cells[[at for at, character in characters.items() if character.isalnum()]]
    left, advance = (0, cells.shape[2]) if is_stated else _spacing(letters)
    rasters = {c: Raster.cropped(cells[at], -left, 0, advance) for at, c in characters.items()}
    rasters[" "] = Raster.cropped(np.zeros((1, 1), bool), advance=advance)
    unnamed = int(cells.any(axis=(1, 2)).sum()) - sum(each.inked for each in rasters.values())
    face = Face(name, rasters, rasters.__getitem__, cells.shape[1], has_baseline=False)
    return face._replace(unnamed=unnamed, ascent=0)


def _spacing(cells: Ink) -> tuple[int, int]:
    """Return the first column and the advance of a fixed-width font, from its letters and digits.

    Each character needs a gap after the letters, but a byte often leaves far more than that.
    """
    width = cells.shape[2]
    used = np.flatnonzero(cells.any(axis=(0, 1)))
    left, right = (int(used[0]), int(used[-1]) + 1) if used.size else (0, width)
    spare = width - (right - left)
    keeps_cell = spare in (1, 2) or (spare == 0 and width % 8 == 0)
    return (0, width) if keeps_cell else (left, right - left + 1)
