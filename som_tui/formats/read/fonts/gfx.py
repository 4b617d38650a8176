"""Read C headers in the font format of the Adafruit GFX library.

Such a header has an array of bitmaps, an array with six numbers for each glyph, and a GFXfont that
names the two arrays and gives the first code, the last code and the height of a line.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from som_tui.errors import UserError
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import (
    TITLE,
    Face,
    Raster,
    each_face,
    exported_characters,
    exported_name,
)
from som_tui.formats.read.fonts.parsing import check_size
from som_tui.formats.read.source import Source

KIND = "a whole Adafruit GFX font"
HAS_BRANCHES = "an #if chooses parts of its font; delete the directives and the unused branches"

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
# Matches the start of a C file, with its comments, up to the = of the first declaration.
_OPENING = re.compile(r"(?://.*|/\*(?s:.*?)(?:\*/|\Z)|#[^/\n]*+|[^=/#]++|/)*+")
_FONT = re.compile(r"\bGFXfont\s++(?:(?:PROGMEM|const)\s++)*+(\w++)[\w\s]{0,80}+=\s*+\{([^{}]*+)\}")
_ARRAY = re.compile(r"\b(\w++)\s*+\[[^\[\]]*+\][\w\s]*+=([^;]*+)")
_CAST = re.compile(r"\([^()]*+\)(?=\s*+[&\w])|&")
_NUMBER = re.compile(r"'.'|-?\s?\w+")
# Matches an #if block at the end of a C array, as in Adafruit's TomThumb.h, and captures its
# entries. They can always be kept, since they move no other glyph.
_OPTIONAL_END = re.compile(r"#\s*+if[^#\n]*+([^#]*+)#\s*+endif\s*+\}")
_ENCODING = re.compile(
    r"(?i)\b(?:latin-?\d|iso[-_ ]?8859[-_]\d+|(?:cp|windows)-?\d{3,4}|koi8-[ru])\b"
)


def read(source: Source, text: str) -> Iterator[Face | UserError]:
    """Yield a face for each GFXfont in the text, or the error that it gave."""
    code = _COMMENT.sub(" ", text)
    fonts = _FONT.findall(code)
    if len(dict(fonts)) < len(fonts) or any("#" in fields for _, fields in fonts):
        raise source.error(HAS_BRANCHES)
    source.check_faces(len(fonts))
    arrays = _arrays(code)
    title, notice, byte_characters = exported_name(text), opening_comment(text), characters(text)
    glyph_count = 0

    # Fonts may share an array, so parsing is cached. Errors aren't, so the source text is popped: a
    # malformed array then fails at once with KeyError the next time.
    @cache
    def array(name: str) -> NDArray[np.int64]:
        return _parse_array(source, arrays.pop(name))

    def face_at(number: int) -> Face:
        nonlocal glyph_count
        name, fields = fonts[number]
        with decoding(source, KIND):
            bitmaps, glyphs, numbers = _CAST.sub("", fields).split(",", 2)
            first, last, line = _numbers(numbers)
            table = array(glyphs.strip()).reshape(-1, 6)[: max(0, last + 1 - first)]
            glyph_count += len(table)
            source.check_glyphs(glyph_count)
            by_code = dict(enumerate(table.tolist(), first))
            face = _face(source, array(bitmaps.strip()), by_code, byte_characters)
        return face._replace(name=title or name, line=line, notice=notice, is_exported=bool(title))

    return each_face(source, len(fonts), face_at)


def opening_comment(text: str) -> str:
    """Return the comments before the first declaration, which are taken as the font's notice.

    In a header that som-tui exported, the notice ends at the title.
    """
    title = TITLE.search(text)
    opening = text[: title.start()] if title else next(_OPENING.finditer(text))[0]
    comments = "\n".join(found.removesuffix("*/") for found in _COMMENT.findall(opening))
    return re.sub(r"(?m)^ *+(/[/*]+|\*+) ?", "", comments)


def characters(text: str) -> dict[int, str]:
    """Return the character for each code up to 255 that has a known one.

    Codes past ASCII are known only if the header's opening comment names an encoding, or if
    som-tui exported the header.
    """
    if TITLE.search(text):
        return exported_characters(text)
    encoding = "ascii"
    with suppress(LookupError):
        if named := _ENCODING.search(opening_comment(text)):
            encoding = codecs.lookup(named[0].lower().replace("cp-", "cp")).name
    decoded = {code: bytes([code]).decode(encoding, "ignore") for code in range(256)}
    return {code: character for code, character in decoded.items() if character}


def _face(
    source: Source,
    bitmaps: NDArray[np.int64],
    by_code: dict[int, list[int]],
    byte_characters: dict[int, str],
) -> Face:
    """Return a face with no name. `by_code` has each glyph's six numbers."""
    if bitmaps.size and not 0 <= bitmaps.min() <= bitmaps.max() <= 255:
        raise ValueError("the bitmaps are not bytes")
    known = byte_characters | {code: chr(code) for code in by_code if code > 0xFF}
    entries = {known[code]: entry for code, entry in by_code.items() if code in known}

    def draw(character: str) -> Raster:
        offset, width, height, advance, left, top = entries[character]
        check_size(source, width, height)
        pixels = width * height  # The rows follow each other with no padding.
        with decoding(source, KIND):
            bits = np.unpackbits(bitmaps[offset:][: pixels // 8 + 1].astype(np.uint8))
            ink = bits[:pixels].reshape(height, width).astype(bool)
        return Raster.cropped(ink, left, top - 1, advance)  # Row 0 is the last above the baseline.

    unnamed = sum(code not in known and width > 0 for code, (_, width, *_) in by_code.items())
    return Face("", entries, draw, unnamed=unnamed)


def _arrays(code: str) -> dict[str, list[str]]:
    """Return the text of each array by its name. An #if may give one name several."""
    definitions = defaultdict(list)
    for name, definition in _ARRAY.findall(code):
        definitions[name].append(definition)
    return definitions


def _parse_array(source: Source, definitions: list[str]) -> NDArray[np.int64]:
    """Return the numbers in an array. Raises ValueError if it is malformed."""
    definition, *alternatives = definitions
    definition = _OPTIONAL_END.sub(r"\1", definition)
    if alternatives or "#" in definition:
        raise source.error(HAS_BRANCHES)
    return np.array(_numbers(definition), np.int64)


def _numbers(code: str) -> list[int]:
    """Return the numbers in C source: decimal, 0x1F, 0b101, Arduino's B101, or 'A'."""
    words = ("0" + word if word[0] == "B" else word for word in _NUMBER.findall(code))
    return [ord(word[1]) if word[0] == "'" else int(word.replace(" ", ""), 0) for word in words]
