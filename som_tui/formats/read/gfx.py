"""C headers in Adafruit GFX's font layout, ours and anyone's."""

import ast
import re
from contextlib import suppress

import numpy as np

from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import Face, read_faces
from som_tui.formats.read.placing import Raster
from som_tui.formats.read.source import OtherKind, Source
from som_tui.sample import Sample

MAX_HEADER = 2**22  # bytes; the layout's offsets reach only 64 KB of bitmaps, or 400 KB of text
KIND = "a whole Adafruit GFX font"
NO_FONT = "it has no GFXfont; only Adafruit GFX's headers can be read"
HAS_BRANCHES = "an #if chooses parts of its font; delete the directives and the unused branches"

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_FONT = re.compile(r"\bGFXfont\s+(?:(?:PROGMEM|const)\s+)*(\w+)[\w\s]{0,80}=\s*\{([^{}]*)\}")
_NUMBER = re.compile(r"'.'|-?\s?\w+")
# TomThumb.h ends its tables with optional entries. Keeping them changes no other glyph.
_OPTIONAL_END = re.compile(r"#\s*if[^#\n]*+([^#]*+)#\s*endif\s*\}")
# What our own headers say in their comments.
_TITLE = re.compile(r"(?m)^// The font (['\"].*['\"]), from som-tui")
_RECODED = re.compile(r'(?m)^//   "\\x(\w\w)" is U\+([0-9A-F]{4,5})\b')


def read(source: Source) -> list[Sample]:
    if b"GFXfont" not in source.data:
        next(source.lines(), None)  # This raises a better error if it is not UTF-8.
        raise OtherKind(source.error(NO_FONT))
    if len(source.data) > MAX_HEADER:
        raise source.error(f"it is larger than {MAX_HEADER // 2**20} MB, the limit for a header")
    text = "\n".join(source.data.decode("utf-8-sig", "replace").splitlines())
    code = _COMMENT.sub(" ", text)
    fonts = _FONT.findall(code)
    if not fonts:
        raise OtherKind(source.error(NO_FONT))
    if len(dict(fonts)) < len(fonts) or any("#" in fields for _, fields in fonts):
        raise source.error(HAS_BRANCHES)
    return read_faces(source, len(fonts), lambda number: _face(source, text, code, *fonts[number]))


def _face(source: Source, text: str, code: str, name: str, fields: str) -> Face:
    with decoding(source, KIND):
        bitmaps, glyphs, numbers = re.sub(r"\([^()]*\*\s*\)|&", "", fields).split(",", 2)
        first, last, line = _numbers(numbers)
        bits = np.unpackbits(np.array(_array(source, code, bitmaps), np.uint8)).astype(bool)
        table = np.reshape(_array(source, code, glyphs), (-1, 6)).tolist()
        recoded = {int(at, 16): int(meant, 16) for at, meant in _RECODED.findall(text)}
        codes = zip(range(first, last + 1), table, strict=False)  # The table may have more.
        entries = {chr(recoded.get(at, at)): entry for at, entry in codes}

    def draw(character: str) -> Raster:
        offset, width, height, advance, left, top = entries[character]
        with decoding(source, KIND):
            ink = bits[8 * offset :][: width * height].reshape(height, width)
        return Raster.cropped(ink, left, top - 1, advance)  # Row 0 is the last above the baseline.

    title = _TITLE.search(text)
    with suppress(ValueError, SyntaxError):
        name = str(ast.literal_eval(title[1])) if title else name
    opening = text[: title.start()] if title else re.split(r"(?m)^\w.*\[", text, maxsplit=1)[0]
    comments = "\n".join(found.removesuffix("*/") for found in _COMMENT.findall(opening))
    return Face(name, entries, draw, line, re.sub(r"(?m)^ *(/[/*]+|\*+) ?", "", comments))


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
