"""Turn rows of marks or numbers, from any format, into rows of # and . alone."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from som_tui.errors import UserError
from som_tui.formats.read.source import MAX_PIXELS, Form, Picture, Tone

INK = "#Xx*@1█"
PAPER = ".0-_· "
STRAY = re.compile(f"[^{re.escape(INK + PAPER)}]")
NO_INK = "the picture has no ink; draw in it with #, or remove it"
FIELD_END = "\0"  # joins fields that a parser has already split, since no text holds it
# The most characters of text in one bitmap that has commas or spaces between its pixels.
MAX_SEPARATED = 2_000_000

_PLAIN = str.maketrans(INK + PAPER, "#" * len(INK) + "." * len(PAPER))
# The value of each common way to write a pixel, such as 255, # or True, to save parsing it.
_KNOWN = {str(n): n for n in range(256)} | dict.fromkeys(INK, 1) | dict.fromkeys([*PAPER, ""], 0)
_KNOWN |= {"True": 1, "TRUE": 1, "true": 1, "False": 0, "FALSE": 0, "false": 0}
# Matches one pixel written as a number, such as 255, -1 or 0.5. It doesn't match 0110 or 1001,
# which are rows of four pixels.
_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9]\d{0,2})(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?")
_SPACES = re.compile(r"\s+|(?<=1)(?=-1)")
_SEPARATOR = re.compile(r"[\0,;\t]")


class BadPicture(UserError):
    """A fault in one row of a picture. The reader that catches it adds the file and the line."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.row = row  # Rows count from 0.


def fields(row: str) -> list[str]:
    """Split a row at its separators. Between semicolons or tabs, a comma is a decimal point."""
    if FIELD_END in row:
        return row.rstrip(FIELD_END).split(FIELD_END)
    if "\t" in row and set(row) <= set(INK + "\t"):  # A spreadsheet left its blanks empty.
        return row.rstrip().split("\t")
    row = row.strip().lstrip("[").rstrip("],; \t")
    for separator in ";,":
        if separator in row and (separator == ";" or not re.search(r"\d\t", row)):
            return list(map(str.strip, row.split(separator)))
    return _SPACES.split(row.strip())


def value_of(field: str) -> float | None:
    """Return the number that a field stands for, or None if the field is not a pixel."""
    if field in _KNOWN:
        return _KNOWN[field]
    return float(field.replace(",", ".")) if _NUMBER.fullmatch(field) else None


def rows_as_text(picture: Any) -> list[str]:
    """Take a picture from JSON or Python: text, a list of rows, or one flat list of numbers."""
    picture = picture.tolist() if hasattr(picture, "tolist") else picture
    if isinstance(picture, str):
        return picture.strip("\r\n").splitlines()
    if not isinstance(picture, list | tuple) or not picture:
        raise BadPicture('a picture is a list of rows, such as ["#..", "#..", "###"]')
    if all(isinstance(row, str) for row in picture):
        return list(picture)
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in picture]
    rows = rows if all(isinstance(row, list | tuple) for row in rows) else [rows]
    return [FIELD_END.join(map(_as_text, row)) + FIELD_END for row in rows]


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:.3g}" if isinstance(cell, int | float) and abs(cell) < 1e99 else f"{cell!s:.20}"


def picture_of(
    base: Picture, rows: Sequence[str], tone: Tone, form: Form, line: int | None
) -> Picture:
    """Return a copy of `base` with these rows. Equal rows share their memory."""
    if "#" not in "".join(rows):
        raise BadPicture(NO_INK)
    if len(rows) * max(map(len, rows)) > MAX_PIXELS:
        raise BadPicture(f"the picture has more than {MAX_PIXELS:,} cells; make it smaller")
    return Picture(base.sample, base.origin, tuple(map(sys.intern, rows)), tone, form, line)


def plain(rows: Sequence[str]) -> tuple[list[str], Tone]:
    """Convert rows to # and ., and say what # stands for. Their cells may have separators."""
    text = "".join(rows)
    if not text.strip("#."):  # Most pictures are in # and . already.
        return list(rows), ""
    if _has_separators(rows):
        return from_fields([fields(row) for row in rows])
    if "#" in text and "@" in text:  # In Fausett's textbook, @ is added ink and o is lost ink.
        rows = [row.replace("o", ".") for row in rows]
    for number, row in enumerate(rows):
        if stray := STRAY.search(row):
            raise _neither(stray[0], number)
    return [row.translate(_PLAIN) for row in rows], "ones" if "0" in text else ""


def from_fields(rows: Sequence[Sequence[str]]) -> tuple[list[str], Tone]:
    """Convert rows of fields to # and ., and say what # stands for. Higher numbers become #."""
    if len(rows) == 1 and set(rows[0]) == {"0", "1"}:  # Most large data sets need no parsing.
        return ["".join(rows[0]).translate(_PLAIN)], "ones"
    distinct = Counter(chain.from_iterable(rows))
    values = {field: value for field in distinct if (value := value_of(field)) is not None}
    if len(values) < len(distinct):
        raise next(_neither(f, n) for n, row in enumerate(rows) for f in row if f not in values)
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    large = {field for field, value in values.items() if abs(value) > 1}
    has_typing_slip = low < 1 and 0 < 4 * sum(distinct[field] for field in large) < distinct["1"]
    if has_typing_slip:
        field, number = next((f, n) for n, row in enumerate(rows) for f in row if f in large)
        raise BadPicture(f"{field!r} stands among cells whose ink is 1; correct it", number)
    middle = (low + high) / 2 if low < high else 0
    if any(field and value <= middle for field, value in values.items()):
        _check_lengths(rows)  # Only where blanks are left empty may a row end early.
    marks = {field: ".#"[value > middle] for field, value in values.items()}
    picture = ["".join(map(marks.__getitem__, row)) for row in rows]
    if low == high or not any(field[-1:].isdigit() for field in values if marks[field] == "."):
        return picture, ""  # Blank pixels are a mark, or are left empty.
    return picture, "ones" if set(values.values()) <= {-1, 0, 1} else "high"


def _has_separators(rows: Sequence[str]) -> bool:
    """Return whether the pixels in a row of text have separators between them.

    Spaces are separators only if another mark stands for a blank pixel.
    """
    text = "".join(row.strip() for row in rows)
    separated = bool(_SEPARATOR.search(text))
    if not separated and (" " not in text or set(text) <= set(INK + " ")):
        return False
    if len(text) > MAX_SEPARATED:
        raise BadPicture(f"the picture has more than {MAX_SEPARATED:,} characters; make it smaller")
    if separated:
        return True
    split = [fields(row) for row in rows]
    cells = [value_of(field) is not None for row in split for field in row]
    if STRAY.search(text):  # It is wrong either way. Fields give the clearer error.
        return sum(cells) > len(cells) / 2
    return all(cells) and min(map(len, split)) > 1


def _check_lengths(rows: Sequence[Sequence[str]]) -> None:
    """Refuse the first row whose length differs from the usual one."""
    usual = sorted(map(len, rows))[len(rows) // 2]
    for number, row in enumerate(rows):
        if len(row) != usual:
            cause = f"this row has {len(row)} cells and others have {usual}; make them equal"
            raise BadPicture(cause, number)


def _neither(field: str, row: int) -> BadPicture:
    return BadPicture(f"{field!r:.20} is neither ink nor paper; use # and .", row)
