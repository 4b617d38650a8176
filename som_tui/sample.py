"""A glyph with its font and its letter, in a file or in the library."""

import re
from collections.abc import Callable
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.glyph import Glyph

MAX_NAME = 200  # the most characters in a font's name
MAX_OFFSET = 100  # the most cells in a drop, a bearing or an advance; each must fit a signed byte

# Matches control codes, line separators, direction overrides and stand-ins for undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Sample(NamedTuple):
    """A glyph with its font, its letter, its position on a line of text, and how it was filed.

    glyph      The picture, on the 7x7 grid.
    font       The name of its font.
    letter     The character that it stands for, or None while that is unsure.
    taught     Whether a person or a font file gave the letter.
    confirmed  Whether a person has looked at it and agreed with the letter.
    corrected  Whether the network read it as another letter when it was taught.
    read_as    Its first reading, or None if the network didn't know its character yet.
    read_by    The name of the network that made the first reading.
    drop       How many rows lower than drawn it belongs on a line of text.
    bearing    From a font file: the cells from the pen to its first inked column.
    advance    From a font file: the cells that the pen then moves.
    pinned     Whether a person taught this picture, so that it always reads as this letter.
    edited     Whether a network chose its letter, and a person then confirmed it or made its
               font use it.
    doubted    Whether its letter is less certain than most: it is its font's second B, say, or a
               K labelled 3, or a person taught it together with many others.
    donor      The font that an unchanged draft came from, or None. A draft isn't learnt.
    sequence   Its position in the order in which samples are learnt.
    id         Its number in the library, or 0 if it isn't stored.
    """

    glyph: Glyph
    font: str
    letter: str | None = None
    taught: bool = False
    confirmed: bool = False
    corrected: bool = False
    read_as: str | None = None
    read_by: str | None = None
    drop: int = 0
    bearing: int | None = None
    advance: int | None = None
    pinned: bool = False
    edited: bool = False
    doubted: bool = False
    donor: str | None = None
    sequence: int = 0
    id: int = 0

    @property
    def marked(self) -> bool:
        """Whether the sample is unsure, or was first read as a letter other than the one it has."""
        return self.read_as not in (None, self.letter)

    @property
    def is_correction(self) -> bool:
        """Whether a person taught this sample alone, as a letter other than its first reading."""
        return self.pinned and not self.doubted and self.read_as != self.letter

    @property
    def needs_look(self) -> bool:
        """Whether the sample's letter may be wrong, and no person has confirmed it."""
        return (self.marked or self.doubted) and not self.confirmed


FLAGS = tuple(field for field, kind in Sample.__annotations__.items() if kind is bool)


def font_name(text: str) -> str:
    """Return a font's name without spaces around it. Refuse one that is empty or too long."""
    name = text.strip()
    if not name:
        raise UserError("the font's name is empty; give it one")
    if len(name) > MAX_NAME:
        raise UserError(f"the font's name has {len(name)} characters; the limit is {MAX_NAME}")
    return name.encode(errors="replace").decode()


def free_name(font: str, file: str, is_free: Callable[[str], bool]) -> str:
    """Return the first name that passes `is_free`: `Name`, `Name (a.bdf)`, `Name (a.bdf, 2)`..."""
    name, number = font, 0
    while not is_free(name):
        number += 1
        tag = f" ({file[-MAX_NAME // 2 :]}{f', {number}' if number > 1 else ''})"
        name = font_name(font[: MAX_NAME - len(tag)] + tag)
    return name


def printable(text: str) -> str:
    r"""Return text that is safe for a terminal, with control codes written out, as in `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun in the singular or plural: `1 sample`, `2,000 samples`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
