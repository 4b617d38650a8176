"""Whether the terminal can show blocks and boxes, and what stands for them if it can't."""

import os
import sys
import unicodedata

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from som_tui.terminal.cells import symbols

_LOOKALIKES = (  # Each word is an ASCII character, followed by those that it stands for.
    '#█▉▊▋▌▐■▇▆┃║ "▀▔“” _▄▁▂▃▅ .░· :▒ %▓ -─╌┄╴╶–—− |│╎┆╵╷▏▎▍▕ =━═╍┅╸╺ '
    ">▶►▸→›»≥ <◀◄◂←‹«≤ ^▲▴↑ v▼▾↓ ~…≈ +✓✔ x✗✘× *•●◆★ o○◇□° '‘’"
)
_STAND_INS = {"\xa0": " "} | {symbol: word[0] for word in _LOOKALIKES.split() for symbol in word}


class AsciiFilter(LineFilter):
    """Draws everything in ASCII, with each column in its place."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment("".join(map(_to_ascii, symbols(s.text))), s.style) for s in segments]


def _to_ascii(symbol: str) -> str:
    if symbol and symbol.isascii():
        return symbol
    name = unicodedata.name(symbol[0], "") if symbol else ""
    if name.startswith("BOX DRAWINGS"):  # Heavy corners and junctions show the focus.
        return _STAND_INS.get(symbol, "#" if "HEAVY" in name or "DOUBLE" in name else "+")
    return _STAND_INS.get(symbol, "?")


def speaks_utf8() -> bool:
    """False if the output's encoding or the locale says otherwise. SSH often passes no locale."""
    ctype = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and ctype == "C.UTF-8":
        ctype = None  # Python put it there, in place of a C locale or one that isn't installed.
    locale = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or ""
    if locale in ("C", "POSIX"):
        return False
    encodings = [locale.partition(".")[2], sys.__stdout__.encoding if sys.__stdout__ else ""]
    return all(name.lower().replace("-", "").startswith("utf8") for name in encodings if name)
