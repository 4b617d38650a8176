"""Turn the codes of a bitmap font into characters, by the encoding that the font names."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from som_tui.formats.read.source import Source

Stored = TypeVar("Stored")  # whatever a reader needs to draw a glyph later

ASCII_CODES = 128
BYTE_CODES = 256

_UNICODE = re.compile(r"iso-?10646|unicode|ucs|utf")
# Font files' names for encodings, and Python's names for the same.
_ALIASES = {
    r"(?:microsoft|windows|ibm|dos|oem)?-?(?:cp)?-?(\d{3,4})": r"cp\1",
    r"(?:microsoft|windows)-ansi.*": "cp1252",
    r"apple-(\w+)": r"mac-\1",
    r"jisx0201.*": "shift_jisx0213",
    r"tis620.*": "tis-620",
    r"big5.*": "big5",
    r"paratype-pt154": "ptcp154",
}
# Matches the names of the DOS code pages, in which control codes stand for symbols.
_DOS = re.compile(r"cp(?:437|7[37]\d|8[56]\d)")
_DOS_SYMBOLS = dict(enumerate("☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼", 1)) | {127: "⌂"}
# These sets have two bytes to a code. EUC encodes them with the high bit of both bytes set.
_EUC = {"jisx0208": "euc_jp", "gb2312": "gb2312", "ksc5601": "euc_kr"}


def decoder(encoding: str) -> Callable[[int], str | None]:
    """Return a function that gives the character for a code.

    It gives "" for a code that the encoding leaves unused, and None if the character is unknown.
    If Python doesn't have the encoding, only ASCII is known. If none is named, codes too large for
    a byte are also taken as Unicode, but those from 128 to 255 could be of any code page.
    """
    encoding = encoding.lower().replace("_", "-")
    if _UNICODE.match(encoding):
        return _unicode
    if not encoding:
        return lambda code: None if ASCII_CODES <= code < BYTE_CODES else _unicode(code)
    if euc := _EUC.get(re.split(r"[.-]", encoding)[0]):
        return lambda code: _decode(code | 0x8080, euc)
    if codec := _codec(encoding):
        symbols = _DOS_SYMBOLS if _DOS.fullmatch(codec) else {}
        return lambda code: symbols.get(code) or _decode(code, codec)
    return lambda code: chr(code) if code < ASCII_CODES else None


def by_character(
    source: Source, glyphs: Iterable[tuple[int, Stored]], encoding: str
) -> tuple[dict[str, Stored], int]:
    """Return the glyph for each character, and the number of glyphs whose characters are unknown.

    `glyphs` gives (code, glyph) pairs. Of several glyphs for one character, the first counts.
    """
    decode = decoder(encoding)
    found: dict[str, Stored] = {}
    unknown = 0
    for code, glyph in glyphs:
        if character := decode(code):
            found.setdefault(character, glyph)
        unknown += character is None
    if unknown and not found:
        raise source.error(f"its encoding, {encoding!r:.40}, is unknown; use its Unicode version")
    return found, unknown


def _codec(encoding: str) -> str | None:
    """Return Python's name for an encoding, or None if it has no such text encoding."""
    for pattern, replacement in _ALIASES.items():
        if alias := re.fullmatch(pattern, encoding):
            encoding = alias.expand(replacement)
            break
    try:
        b"A".decode(encoding, "ignore")
    except (LookupError, ValueError):
        return None
    return encoding


def _unicode(code: int) -> str:
    return chr(code) if code <= sys.maxunicode else ""


def _decode(code: int, codec: str) -> str:
    """Return the one character that the bytes of `code` stand for, or ""."""
    try:
        text = code.to_bytes(max(1, (code.bit_length() + 7) // 8)).decode(codec)
    except ValueError:
        return ""
    return text if len(text) == 1 else ""
