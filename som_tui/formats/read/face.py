"""A face of a font file, as its reader gives it."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.fit import Ink, crop
from som_tui.formats.read.source import Source

MAX_FACES = 1000  # in a collection; the largest in use have under a hundred

# What our own headers and sheets say in their comments.
TITLE = re.compile(r"(?m)^(?:// )?The font (['\"].*['\"]), from som-tui")
_RECODED = re.compile(r'(?m)^(?://)? +"\\x(\w\w)" is U\+([0-9A-F]{4,5})\b')
_GAP = re.compile(r"(?m)^#define \w+_GAP (\d)\b")  # A sheet's cells include theirs.
CELLS = re.compile(
    r", from som-tui, in cells of (?P<width>[1-9]\d?\d?)x(?P<height>[1-9]\d?\d?) from the space, "
    r"(?P<baseline>-?\d{1,3}) rows above the baseline, the grid from row (?P<top>-?\d{1,3})\."
)


class Raster(NamedTuple):
    """A character as its file has it, in pixels from a pen on the baseline."""

    ink: Ink  # cropped
    left: int
    top: int  # downwards, so usually negative
    advance: int

    @classmethod
    def cropped(cls, ink: Ink, left: int = 0, top: int = 0, advance: int = 0) -> "Raster":
        if not ink.any():
            return cls(np.zeros((0, 0), bool), 0, 0, advance)
        x, y = int(ink.any(axis=0).argmax()), int(ink.any(axis=1).argmax())
        return cls(crop(ink), left + x, top + y, advance)

    @property
    def inked(self) -> bool:
        return self.ink.size > 0

    @property
    def bottom(self) -> int:
        return self.top + len(self.ink)

    @property
    def picture(self) -> tuple[int, bytes]:
        """A hashable form of the ink."""
        return len(self.ink), self.ink.tobytes()


class Face(NamedTuple):
    name: str
    characters: Collection[str]  # all that it has, its spaces included
    draw: Callable[[str], Raster]
    line: int | None = None  # pixels from one baseline to the next
    notice: str = ""
    has_baseline: bool = True  # if not, its capitals show where that is
    declares_symbols: bool = False
    inferred: bool = True  # its characters come from an encoding, which may be wrong
    unnamed: int = 0  # glyphs besides, whose codes stand for no known character
    grid_top: int | None = None  # where the grid's first row was, if som-tui wrote it


def each_face(
    source: Source, count: int, face_at: Callable[[int], Face]
) -> Iterator[Face | UserError]:
    """One face that fails doesn't stop the others."""
    for number in range(count):
        source.progress(number, count)
        try:
            yield face_at(number)
        except UserError as error:
            yield error


def own_name(comments: str) -> str:
    """The font's name, if som-tui wrote the file."""
    with suppress(ValueError, SyntaxError):
        return str(ast.literal_eval(title[1])) if (title := TITLE.search(comments)) else ""
    return ""


def own_characters(comments: str) -> dict[int, str]:
    """For each byte, its character in a file that som-tui wrote."""
    recoded = {int(at, 16): chr(int(meant, 16)) for at, meant in _RECODED.findall(comments)}
    return {code: chr(code) for code in range(256)} | recoded


def exported_face(cells: Ink, comments: str, notice: str) -> Face:
    """From the (characters, rows, columns) of a file whose comments have `CELLS`."""
    stated = next(CELLS.finditer(comments))
    baseline, (_, height, width) = int(stated["baseline"]), cells.shape
    gap = int(found[1]) if (found := _GAP.search(comments)) else 0
    characters = list(own_characters(comments).values())[ord(" ") :]
    drawn = {
        character: Raster.cropped(cell, 0, -baseline, width + gap)
        for character, cell in zip(characters, cells, strict=False)
        if cell.any() or character == " "
    }
    face = Face(own_name(comments), drawn, drawn.__getitem__, height + gap, notice)
    return face._replace(inferred=False, grid_top=int(stated["top"]) - baseline)
