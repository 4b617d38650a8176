"""Whether the terminal can show blocks and boxes, and what stands for them if it can't."""

import os
import sys
import unicodedata

_LOOKALIKES = {
    "#": "█▉▊▋▌▐■▇▆",
    '"': "▀▔“”",
    "_": "▄▁▂▃▅",
    ".": "░·",
    ":": "▒",
    "%": "▓",
    "-": "─╌┄╴╶–—−",
    "|": "│╎┆╵╷▏▎▍▕",
    "=": "━═╍┅╸╺",
    "H": "┃║╏┇╹╻",
    ">": "▶►▸→›»≥",
    "<": "◀◄◂←‹«≤",
    "^": "▲▴↑",
    "v": "▼▾↓",
    "~": "…≈",
    "+": "✓✔",
    "x": "✗✘×",
    "*": "•●◆★",
    "o": "○◇□",
    "'": "‘’",
    " ": "\xa0",
}
_STAND_INS = {symbol: plain for plain, symbols in _LOOKALIKES.items() for symbol in symbols}


def to_ascii(symbol: str) -> str:
    """The one ASCII character that stands for `symbol`."""
    if symbol.isascii():
        return symbol
    if symbol in _STAND_INS:
        return _STAND_INS[symbol]
    name = unicodedata.name(symbol[0], "")
    if name.startswith("BOX DRAWINGS"):  # A corner or a junction. Heavy ones show the focus.
        return "#" if "HEAVY" in name or "DOUBLE" in name else "+"
    return "?"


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
