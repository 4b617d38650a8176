"""Detecting a terminal that lacks UTF-8, and drawing blocks and boxes on it in ASCII."""

import os
import sys
import unicodedata

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from som_tui.terminal.cells import symbols

_LOOKALIKES = (  # Each word is an ASCII character, then the symbols that it replaces.
    '#█▉▊▋▌▐■▇▆┃║ "▀▔“” _▄▁▂▃▅ .░· :▒ %▓ -─╌┄╴╶–—− |│╎┆╵╷▏▎▍▕ =━═╍┅╸╺ '
    ">▶►▸→›»≥ <◀◄◂←‹«≤ ^▲▴↑ v▼▾↓ ~…≈ +✓✔ x✗✘× *•●◆★ o○◇□° '‘’"
)
_STAND_INS = {"\xa0": " "} | {symbol: word[0] for word in _LOOKALIKES.split() for symbol in word}


class AsciiFilter(LineFilter):
    """A filter that replaces each cell's symbol with an ASCII one, keeping columns aligned."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment("".join(map(_to_ascii, symbols(s.text))), s.style) for s in segments]


def _to_ascii(symbol: str) -> str:
    if symbol and symbol.isascii():
        return symbol
    name = unicodedata.name(symbol[0], "") if symbol else ""
    if name.startswith("BOX DRAWINGS"):  # Heavy corners mark the focused pane, so they get "#".
        return _STAND_INS.get(symbol, "#" if "HEAVY" in name or "DOUBLE" in name else "+")
    return _STAND_INS.get(symbol, "?")


def speaks_utf8() -> bool:
    """Return False if the locale or the output's encoding is not UTF-8.

    An unset locale counts as UTF-8, because SSH often passes none.
    """
    ctype = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and ctype == "C.UTF-8":
        # Python itself sets this value when the locale is C or is not installed, so ignore it.
        ctype = None
    locale = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or ""
    if locale in ("C", "POSIX"):
        return False
    encodings = [locale.partition(".")[2], sys.__stdout__.encoding if sys.__stdout__ else ""]
    return all(name.lower().replace("-", "").startswith("utf8") for name in encodings if name)
