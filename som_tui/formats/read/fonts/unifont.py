"""Read GNU Unifont's .hex format, in which each line is a code, a colon and a glyph's bytes."""

import re
from collections.abc import Iterator

from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts import parsing
from som_tui.formats.read.fonts.encodings import by_character
from som_tui.formats.read.fonts.metadata import Metadata, make_face
from som_tui.formats.read.source import REPORT_EVERY, Source

HEIGHT = 16  # rows in Unifont's glyphs. Some other fonts in this format have fewer.

_GLYPH = re.compile(r"(?m)^[ \t]*+([0-9A-Fa-f]{2,8}):(.*)")
_COMMENT = re.compile(r"(?m)^[#%;] ?(.*)")


def read(source: Source) -> Iterator[Face]:
    """Yield the face in a .hex file. A line that doesn't start with a code is a comment."""
    text = parsing.text_of(source)
    bitmaps: list[tuple[int, bytes]] = []
    comment = ""
    for found in _GLYPH.finditer(text):
        if not bitmaps:
            parsing.check_length(source, found.start())
            comment = "\n".join(_COMMENT.findall(text, 0, found.start()))
        if len(bitmaps) % REPORT_EVERY == 0:
            source.progress(found.start(), len(text))
        try:
            bitmap = bytes.fromhex(found[2].partition("#")[0])
            parsing.check_size(source, *_size(bitmap))
        except ValueError:
            line = parsing.line_number(text, found.start())
            raise parsing.damaged(source, "this glyph is not whole rows in hex", line) from None
        bitmaps.append((int(found[1], 16), bitmap))
        source.check_glyphs(len(bitmaps))
    if not bitmaps:
        raise parsing.damaged(source, "no line has a code, a colon and a glyph in hex")
    glyphs, unnamed = by_character(source, bitmaps, "unicode")
    height = max(_size(bitmap)[1] for _, bitmap in bitmaps)
    yield make_face(Metadata(line=height, ascent=height, comment=comment), glyphs, _raster, unnamed)


def _size(bitmap: bytes) -> tuple[int, int]:
    """Return a glyph's width and height, which only its length shows, or raise ValueError."""
    row_length = 1 if len(bitmap) < 2 * HEIGHT else 2
    if not bitmap or len(bitmap) % row_length:
        raise ValueError("the bytes are not whole rows")
    return 8 * row_length, len(bitmap) // row_length


def _raster(bitmap: bytes) -> Raster:
    width, height = _size(bitmap)
    return Raster.cropped(parsing.unpack_rows(bitmap, width, height), 0, -height, width)
