"""One face of a font file, as a reader returns it, and the faces in som-tui's exported files."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.fit import Ink
from som_tui.formats.read.source import Source

# Matches the comment that names the font in a C header or a PNG sheet that som-tui exported.
TITLE = re.compile(r"(?m)^(?:// )?The font (['\"].{0,2000}['\"]), from som-tui")
# Matches an exported comment that says which character a code stands for, if not the Latin-1 one.
_RECODED = re.compile(r'(?m)^(?://)? +"\\x([0-9A-F]{2})" is U\+([0-9A-F]{4,5})\b')
# Matches the line of an exported C header that gives the number of pixels between characters.
_GAP = re.compile(r"(?m)^#define \w+_GAP (\d)\b")
# Matches the exported comment that gives the size of the box that each character fills, and its
# baseline.
CELLS = re.compile(
    r", from som-tui, in cells of (?P<width>[1-9]\d?\d?)x(?P<height>[1-9]\d?\d?) from the space, "
    r"(?P<baseline>-?\d{1,3}) rows above the baseline, the grid from row (?P<top>-?\d{1,3})\."
)


class Raster(NamedTuple):
    """A character's pixels at the font's size, and where they lie from a pen on the baseline."""

    ink: Ink  # (rows, columns), with no blank margin
    left: int  # pixels from the pen to the first column
    top: int  # pixels down from the baseline to the first row, so usually negative
    advance: int  # pixels from this character's pen position to the next one's

    @classmethod
    def cropped(cls, ink: Ink, left: int = 0, top: int = 0, advance: int = 0) -> "Raster":
        """Cut the blank margins off `ink`, whose top left corner is at (`left`, `top`)."""
        rows, columns = np.nonzero(ink.any(axis=1))[0], np.nonzero(ink.any(axis=0))[0]
        if not rows.size:
            return cls(np.zeros((0, 0), bool), 0, 0, advance)
        x, y = int(columns[0]), int(rows[0])
        return cls(ink[y : rows[-1] + 1, x : columns[-1] + 1], left + x, top + y, advance)

    @property
    def inked(self) -> bool:
        """Whether the character has any ink. A space has none."""
        return self.ink.size > 0

    @property
    def bottom(self) -> int:
        """Pixels down from the baseline to the lower edge of the ink."""
        return self.top + len(self.ink)

    @property
    def picture(self) -> tuple[int, bytes]:
        """The ink in a form that can be hashed, to find characters that look the same."""
        return len(self.ink), self.ink.tobytes()


class Face(NamedTuple):
    """One style and size of a font, before its characters are fitted to the grid."""

    name: str
    characters: Collection[str]  # every character that the face has, spaces included
    draw: Callable[[str], Raster]  # gives the pixels of one of those characters
    line: int | None = None  # pixels from one baseline to the next
    notice: str = ""  # its copyright and licence
    has_baseline: bool = True  # If the file gives none, the feet of the capitals are used.
    declares_symbols: bool = False  # The file says that this is a font of symbols.
    is_exported: bool = False  # som-tui wrote the file, so all of its characters are trusted.
    unnamed: int = 0  # the number of other glyphs, whose codes stand for no known character
    grid_top: int | None = None  # the `top` of the 7x7 grid, if som-tui exported the file
    ascent: int | None = None  # pixels from the top of the font's line box down to where `top` is 0


def each_face(
    source: Source, count: int, face_at: Callable[[int], Face]
) -> Iterator[Face | UserError]:
    """Yield `face_at(0)`, `face_at(1)` and so on. A face that fails yields its error instead."""
    for number in range(count):
        source.progress(number, count)
        try:
            yield face_at(number)
        except UserError as error:
            yield error


def exported_name(comments: str) -> str:
    """Return the font's name from the comments of a file that som-tui exported, or else ""."""
    with suppress(ValueError, SyntaxError, RecursionError):
        return str(ast.literal_eval(title[1])) if (title := TITLE.search(comments)) else ""
    return ""


def exported_characters(comments: str) -> dict[int, str]:
    """Return the character for each code from 0 to 255, in a file that som-tui exported.

    The codes are those of Latin-1, except for any that the file's comments list.
    """
    listed = {int(code, 16): chr(int(meant, 16)) for code, meant in _RECODED.findall(comments)}
    return {code: chr(code) for code in range(256)} | listed


def exported_face(cells: Ink, comments: str, notice: str) -> Face:
    """Return the face in a PNG sheet or a byte array that som-tui exported.

    `cells` is (characters, rows, columns), starting at the space. `comments` must match `CELLS`.
    """
    stated = next(CELLS.finditer(comments))
    baseline = int(stated["baseline"])
    _, height, width = cells.shape
    gap = int(found[1]) if (found := _GAP.search(comments)) else 0
    characters = list(exported_characters(comments).values())[ord(" ") :]
    rasters = {
        character: Raster.cropped(cell, 0, -baseline, width + gap)
        for character, cell in zip(characters, cells, strict=False)
        if cell.any() or character == " "
    }
    face = Face(exported_name(comments), rasters, rasters.__getitem__, height + gap, notice)
    return face._replace(is_exported=True, grid_top=int(stated["top"]) - baseline, ascent=baseline)
