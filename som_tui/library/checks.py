"""What a Python program gives the library, checked and put in the library's own form."""

from typing import Any

from som_tui.characters import checked_character, checked_set
from som_tui.errors import BLANK_GRID, UserError
from som_tui.font import SPACINGS, Spacing
from som_tui.glyph import CELLS, Glyph
from som_tui.network import recognise
from som_tui.sample import MAX_OFFSET, Sample, font_name

Picture = Any  # a `Glyph`, or rows of any size: strings of # and ., lists of numbers or an array


def glyph(picture: Picture, drop: int = 0) -> Glyph:
    if not isinstance(drop, int) or abs(drop) > MAX_OFFSET:
        raise UserError(f"a drop is a whole number of rows up to {MAX_OFFSET}, not {drop!r:.40}")
    if not isinstance(picture, Glyph):
        from som_tui.formats import to_glyph

        return to_glyph(picture, recognise)
    if not 0 < picture.bits < 2**CELLS:
        raise UserError(f"a glyph has only {CELLS} bits" if picture.bits else BLANK_GRID)
    return picture


def name(font: object) -> str:
    if not isinstance(font, str):
        raise UserError(f"a font is given by its name, not {font!r:.40}")
    return font_name(font)


def drawing(picture: Picture, font: str, letter: str | None, drop: int) -> Sample:
    return Sample(glyph(picture, drop), name(font), letter, drop=drop)


def sample(given: object) -> Sample:
    """It loses any id, which would be another library's."""
    if not isinstance(given, Sample):
        raise UserError(f"{given!r:.40} is not a Sample; `Library.load` reads those from files")
    letter = checked_character(given.letter) if given.taught or given.letter else None
    picture = glyph(given.glyph, given.drop)
    return given._replace(glyph=picture, font=name(given.font), letter=letter, id=0)


def characters(given: str | None) -> str | None:
    return None if given is None else checked_set(given)


def spacing(given: Spacing | None) -> Spacing | None:
    if given not in (None, *SPACINGS):
        raise UserError(f"there is no spacing {given!r:.40}; use {', '.join(SPACINGS)}")
    return given
