"""C headers in Adafruit GFX's font layout, ours and anyone's."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import TITLE, Face, Raster, each_face, own_characters, own_name
from som_tui.formats.read.source import Source

KIND = "a whole Adafruit GFX font"
HAS_BRANCHES = "an #if chooses parts of its font; delete the directives and the unused branches"

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_FONT = re.compile(r"\bGFXfont\s+(?:(?:PROGMEM|const)\s+)*(\w+)[\w\s]{0,80}=\s*\{([^{}]*)\}")
_NUMBER = re.compile(r"'.'|-?\s?\w+")
# TomThumb.h ends its tables with optional entries. Keeping them changes no other glyph.
_OPTIONAL_END = re.compile(r"#\s*if[^#\n]*+([^#]*+)#\s*endif\s*\}")
_ENCODING = re.compile(
    r"(?i)\b(?:latin-?\d|iso[-_ ]?8859[-_]\d+|(?:cp|windows)-?\d{3,4}|koi8-[ru])\b"
)


def read(source: Source, text: str) -> Iterator[Face | UserError]:
    code = _COMMENT.sub(" ", text)
    fonts = _FONT.findall(code)
    if len(dict(fonts)) < len(fonts) or any("#" in fields for _, fields in fonts):
        raise source.error(HAS_BRANCHES)
    return each_face(source, len(fonts), lambda number: _face(source, text, code, *fonts[number]))


def opening_comment(text: str) -> str:
    """What stands above our own title, or else above the first array: the font's notice."""
    title = TITLE.search(text)
    opening = text[: title.start()] if title else re.split(r"(?m)^\w.*\[", text, maxsplit=1)[0]
    comments = "\n".join(found.removesuffix("*/") for found in _COMMENT.findall(opening))
    return re.sub(r"(?m)^ *(/[/*]+|\*+) ?", "", comments)


def _face(source: Source, text: str, code: str, name: str, fields: str) -> Face:
    with decoding(source, KIND):
        bitmaps, glyphs, numbers = re.sub(r"\([^()]*\*\s*\)|&", "", fields).split(",", 2)
        first, last, line = _numbers(numbers)
        bits = np.unpackbits(np.array(_array(source, code, bitmaps), np.uint8)).astype(bool)
        table = np.reshape(_array(source, code, glyphs), (-1, 6)).tolist()
        codes = dict(zip(range(first, last + 1), table, strict=False))  # The table may have more.
        characters = _characters(text) | {at: chr(at) for at in codes if at > 0xFF}
        entries = {characters[at]: entry for at, entry in codes.items() if at in characters}

    def draw(character: str) -> Raster:
        offset, width, height, advance, left, top = entries[character]
        with decoding(source, KIND):
            ink = bits[8 * offset :][: width * height].reshape(height, width)
        return Raster.cropped(ink, left, top - 1, advance)  # Row 0 is the last above the baseline.

    unnamed = sum(at not in characters and width > 0 for at, (_, width, *_) in codes.items())
    face = Face(own_name(text) or name, entries, draw, line, opening_comment(text))
    return face._replace(unnamed=unnamed)


def _characters(text: str) -> dict[int, str]:
    """For each byte, its character. Past ASCII, only the header itself can say what that is."""
    if TITLE.search(text):
        return own_characters(text)
    encoding = "ascii"
    with suppress(LookupError):
        if named := _ENCODING.search(opening_comment(text)):
            encoding = codecs.lookup(named[0].lower().replace("cp-", "cp")).name
    return {at: c for at in range(256) if (c := bytes([at]).decode(encoding, "ignore"))}


def _array(source: Source, code: str, name: str) -> list[int]:
    declared = rf"\b{re.escape(name.strip())}\s*\[[^\[\]]*\][\w\s]*=([^;]*)"
    table, *alternatives = re.findall(declared, code)
    table = _OPTIONAL_END.sub(r"\1", table)
    if alternatives or "#" in table:
        raise source.error(HAS_BRANCHES)
    return _numbers(table)


def _numbers(code: str) -> list[int]:
    """Decimal, 0x1F, 0b101, Arduino's B101, or 'A'."""
    words = (re.sub("^B", "0b", word) for word in _NUMBER.findall(code))
    return [ord(word[1]) if word[0] == "'" else int(word.replace(" ", ""), 0) for word in words]
