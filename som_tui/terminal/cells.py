"""Splitting styled text into the terminal cells that it covers."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

_SGR_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_DEFAULT_CODES = ("0", "39", "49")
# These SGR (terminal style) codes don't show on a space: bold, dim, italic and text colours.
_INK_CODE = re.compile(r"[123]|[39]\d(;.*)?")

ONE_CELL_EACH = re.compile(
    r"[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u21ff\u2500-\u25fc\u2800-\u28ff]*"
)
"""Matches text whose characters are one cell wide on every terminal, such as Latin and blocks."""


class CellStyle(NamedTuple):
    """A cell's style: its SGR escape codes, and whether they change how a space looks."""

    codes: tuple[str, ...] = ()
    marks_spaces: bool = False


ScreenCell = tuple[str, CellStyle]
"""A symbol and its style. The right half of a wide symbol has the symbol ""."""

PLAIN = CellStyle()
BLANK: ScreenCell = (" ", PLAIN)


# The cache holds several screenfuls, since most text repeats from frame to frame.
@lru_cache(maxsize=4096)
def to_cells(text: str, sgr: str) -> tuple[ScreenCell, ...]:
    """Return the cells that `text` covers. `sgr` is its style as escape codes, such as "1;36"."""
    style = _style(sgr)
    space = (" ", style) if style.marks_spaces else BLANK
    return tuple([space if symbol == " " else (symbol, style) for symbol in symbols(text)])


@lru_cache(maxsize=256)
def _style(sgr: str) -> CellStyle:
    codes = tuple(code for code in _SGR_CODE.findall(sgr) if code not in _DEFAULT_CODES)
    return CellStyle(codes, not all(map(_INK_CODE.fullmatch, codes)))


def symbols(text: str) -> list[str]:
    """Split a text into one string per terminal cell. Accents and joined emoji share a cell."""
    if ONE_CELL_EACH.fullmatch(text):
        return list(text)
    clusters = [""]
    for character in text:
        if unicodedata.category(character) == "Cc":
            continue
        last, width = clusters[-1], cell_len(character)
        if width and last and cell_len(last + character) > cell_len(last):
            clusters.append(character)
        elif width or last:
            clusters[-1] += character
    # A wide symbol is followed by "" for its right half.
    return [part for cluster in clusters for part in (cluster, "")[: cell_len(cluster)]]
