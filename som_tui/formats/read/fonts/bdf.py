"""Read Adobe's Glyph Bitmap Distribution Format, the text form of X11's fonts.

FreeType can read it too, but it drops the comments, where many fonts have their licence, and it
refuses files that were edited by hand, such as one with no CHARS line.
"""

import re
from collections.abc import Iterator

from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts import parsing, x11
from som_tui.formats.read.fonts.encodings import by_character
from som_tui.formats.read.fonts.metadata import make_face
from som_tui.formats.read.source import REPORT_EVERY, Source
from som_tui.formats.write.bdf import FOUNDRY, exact

_STARTCHAR = re.compile(r"\n[ \t]*+STARTCHAR\b")
_ENDFONT = re.compile(r"\n[ \t]*+ENDFONT\b")
_ENCODING = re.compile(r"\n[ \t]*+ENCODING[ \t]++(-?\d{1,10})\b")
_BITMAP = re.compile(r"\n[ \t]*+BITMAP\b")
_ENDCHAR = re.compile(r"\n[ \t]*+ENDCHAR\b")
_COMMENT = re.compile(r"(?m)^[ \t]*+COMMENT\b ?(.*)")


def read(source: Source) -> Iterator[Face]:
    """Yield the face in a BDF file. A glyph's pixels are parsed only when it is drawn."""
    text = parsing.text_of(source)
    starts = _glyph_starts(source, text)
    header = text[: starts[0]]
    parsing.check_length(source, len(header))
    properties = _properties(header)
    try:
        ascent, descent = _extent(properties)
        # A fourth number after SIZE gives the bits in each pixel of a font in shades of grey.
        depth = int([*properties.get("SIZE", "").split()[3:], "1"][0])
    except ValueError:
        raise parsing.damaged(source, "a size in its header is not a whole number") from None

    def decode(span: slice) -> Raster:
        try:
            return _raster(source, text[span], properties, depth)
        except (KeyError, ValueError):
            cause = "this glyph's BITMAP doesn't fit its BBX, or its BBX or DWIDTH is wrong"
            raise parsing.damaged(source, cause, _first_line(text, span)) from None

    comment = "\n".join(line.rstrip() for line in _COMMENT.findall(header))
    metadata, encoding = x11.describe(properties, ascent, descent, comment)
    glyphs, unnamed = by_character(source, _encoded_glyphs(source, text, starts), encoding)
    face = make_face(metadata, glyphs, decode, unnamed)
    name, notice = exact(header.encode()) or (face.name, face.notice)
    yield face._replace(name=name, notice=notice, is_exported=metadata.foundry == FOUNDRY)


def _glyph_starts(source: Source, text: str) -> list[int]:
    """Return where each glyph starts in the text, and last where the glyphs end."""
    starts = []
    for found in _STARTCHAR.finditer(text):
        starts.append(found.start())
        source.check_glyphs(len(starts))
    if not starts:
        raise parsing.damaged(source, "it has no STARTCHAR line")
    if not (end := _ENDFONT.search(text, starts[-1])):
        raise parsing.damaged(source, "it was cut short before ENDFONT")
    return [*starts, end.start()]


def _encoded_glyphs(source: Source, text: str, starts: list[int]) -> Iterator[tuple[int, slice]]:
    """Yield the code of each glyph that has one, and the glyph's place in the text."""
    for number, span in enumerate(map(slice, starts, starts[1:])):
        if number % REPORT_EVERY == 0:
            source.progress(span.start, len(text))
        parsing.check_length(source, span.stop - span.start)
        if not (found := _ENCODING.search(text, span.start, span.stop)):
            raise parsing.damaged(source, "this glyph has no ENCODING", _first_line(text, span))
        if (code := int(found[1])) >= 0:
            yield code, span


def _first_line(text: str, span: slice) -> int:
    """Return the line number of a glyph, whose span begins with the previous line's end."""
    return parsing.line_number(text, span.start + 1)


def _properties(text: str) -> dict[str, str]:
    """Map the first word of each line to the rest of the line, without its quotes."""
    properties = {}
    for line in text.split("\n"):
        match line.strip().split(maxsplit=1):
            case [key, value] if value.startswith('"'):
                properties[key] = value[1:].removesuffix('"').replace('""', '"')
            case [key, value]:
                properties[key] = value
    return properties


def _extent(properties: dict[str, str]) -> tuple[int, int]:
    """Return the font's ascent and descent, or else those of its bounding box."""
    if "FONT_ASCENT" in properties and "FONT_DESCENT" in properties:
        return int(properties["FONT_ASCENT"]), int(properties["FONT_DESCENT"])
    _, height, _, bottom = map(int, properties.get("FONTBOUNDINGBOX", "0 0 0 0").split()[:4])
    return height + bottom, -bottom


def _raster(source: Source, glyph: str, font: dict[str, str], depth: int) -> Raster:
    """Parse the text of one glyph. Raises KeyError or ValueError if it is malformed."""
    heading, *bitmap = _BITMAP.split(_ENDCHAR.split(glyph)[0], maxsplit=1)
    properties = _properties(heading)
    width, height, left, bottom = map(int, properties["BBX"].split()[:4])
    parsing.check_size(source, width, height)
    advance, *_ = (properties.get("DWIDTH") or font.get("DWIDTH") or str(left + width)).split()
    rows = _COMMENT.sub("", "".join(bitmap)).split()
    if min(width, height) < 0 or depth < 1 or (width and len(rows) < height):
        raise ValueError("the size is wrong")
    digits = 2 * -(-width * depth // 8)  # Two hex digits make a byte, and rows are whole bytes.
    data = bytes.fromhex("".join(row[:digits].ljust(digits, "0") for row in rows[:height]))
    ink = parsing.unpack_rows(data, width, height, depth)
    return Raster.cropped(ink, left, -bottom - height, int(advance))
