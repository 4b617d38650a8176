"""What the parsers of bitmap fonts share: text, errors, limits and rows of bits."""

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.fit import Ink
from som_tui.formats.read.source import NOT_UTF8, Source
from som_tui.options import MAX_SIDE

# The most characters that the header, or one glyph, may take up in a font file that is text.
MAX_PART = 2**20


def text_of(source: Source) -> str:
    r"""Return the file as text in which every line ends in \n.

    Bytes that are not UTF-8 are left out, so an old font's comments don't keep it from being read.
    """
    if b"\0" in source.data:
        raise source.error(NOT_UTF8)
    text = source.data.decode("utf-8-sig", "ignore")
    return text.replace("\r\n", "\n").replace("\r", "\n") + "\n"


def damaged(source: Source, cause: str, line: int | None = None) -> UserError:
    """Return the error for a file that breaks the rules of its format."""
    kind = f"a {source.path.suffix.lower()} font"
    return source.error(f"it is damaged, or is not {kind}: {cause}; try another copy", line)


def line_number(text: str, position: int) -> int:
    """Return the number of the line that has the character at `position`, counting from 1."""
    return text.count("\n", 0, position) + 1


def check_length(source: Source, length: int) -> None:
    """Refuse a font whose header, or one of whose glyphs, has too many characters of text."""
    if length > MAX_PART:
        raise source.error(f"its header or a glyph is larger than {MAX_PART >> 20} MB, the limit")


def check_size(source: Source, width: int, height: int) -> None:
    """Refuse a glyph that is too many pixels wide or high."""
    if max(width, height) > MAX_SIDE:
        raise source.error(f"a glyph has more than {MAX_SIDE:,} pixels to a side, the limit")


def unpack_rows(data: bytes, width: int, height: int, depth: int = 1) -> Ink:
    """Return the (height, width) pixels of rows that each fill a whole number of bytes.

    A pixel has `depth` bits, and is ink if the highest is set. The first pixel is in the high
    bits of its byte. Raises ValueError if the bytes don't make such rows.
    """
    if not (width and height):
        return np.zeros((0, 0), bool)
    rows = np.frombuffer(data, np.uint8).reshape(height, -1)
    if 8 * rows.shape[1] < width * depth:
        raise ValueError("the rows are too short")
    return np.unpackbits(rows, axis=1)[:, : width * depth : depth].astype(bool)
