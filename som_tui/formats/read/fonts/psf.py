"""Read PC Screen Fonts, versions 1 and 2, which the Linux console uses."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts import parsing
from som_tui.formats.read.fonts.encodings import ASCII_CODES
from som_tui.formats.read.fonts.metadata import Metadata, make_face
from som_tui.formats.read.source import Source

MAX_PSF = 2**20  # The most bytes in a console font. Most have under 32 KB.
MAGIC_1, MAGIC_2 = b"\x36\x04", b"\x72\xb5\x4a\x86"
HAS_512_GLYPHS, HAS_TABLE_1 = 0b001, 0b110  # flags of version 1
HAS_TABLE_2 = 0b1  # the flag of version 2


class Header(NamedTuple):
    length: int  # the bytes in the header
    glyphs: int
    glyph_length: int  # the bytes in each glyph
    width: int
    height: int
    has_table: bool  # After the glyphs, a table lists the characters that each one stands for.


def read(source: Source) -> Iterator[Face]:
    """Yield the face in a PSF file. Without a table of characters, only ASCII is taken."""
    data = source.data
    if len(data) > MAX_PSF:
        limit = f"{MAX_PSF >> 20} MB, the limit for a console font"
        raise source.error(f"it is larger than {limit}; use its .bdf or .hex form")
    header = _header(source)
    starts = range(header.length, len(data), header.glyph_length)[: header.glyphs]
    bitmaps = [data[start : start + header.glyph_length] for start in starts]
    table, unnamed = [], 0
    if header.has_table:
        table = _table(source, data[starts[-1] + header.glyph_length :])
        if len(table) < header.glyphs:
            raise parsing.damaged(source, "its table of characters was cut short")
    if not any(table):
        table = [chr(code) for code in range(ASCII_CODES)]
        unnamed = sum(any(bitmap) for bitmap in bitmaps[ASCII_CODES:])
    glyphs: dict[str, bytes] = {}
    for characters, bitmap in zip(table, bitmaps, strict=False):
        for character in characters:
            glyphs.setdefault(character, bitmap)

    def decode(bitmap: bytes) -> Raster:
        ink = parsing.unpack_rows(bitmap, header.width, header.height)
        return Raster.cropped(ink, 0, -header.height, header.width)

    yield make_face(Metadata(line=header.height, ascent=header.height), glyphs, decode, unnamed)


def _header(source: Source) -> Header:
    """Parse the header, and check that the file holds all the glyphs that it promises."""
    data = source.data
    if data.startswith(MAGIC_1) and len(data) >= 4:
        flags, height = data[2:4]
        glyphs = 512 if flags & HAS_512_GLYPHS else 256
        header = Header(4, glyphs, height, 8, height, bool(flags & HAS_TABLE_1))
    elif data.startswith(MAGIC_2) and len(data) >= 32:
        length, flags, glyphs, _, height, width = struct.unpack_from("<6I", data, 8)
        glyph_length = height * -(-width // 8)
        header = Header(length, glyphs, glyph_length, width, height, bool(flags & HAS_TABLE_2))
    else:
        raise parsing.damaged(source, "it doesn't start with a PSF header")
    if not 0 < header.glyphs * header.glyph_length <= len(data) - header.length:
        raise parsing.damaged(source, "its glyphs are not all there")
    parsing.check_size(source, header.width, header.height)
    source.check_glyphs(header.glyphs)
    return header


def _table(source: Source, table: bytes) -> list[str]:
    """Return the characters that each glyph stands for.

    One marker ends each glyph's entry. Another starts its sequences, such as a letter followed
    by a combining accent, which are left out.
    """
    if source.data.startswith(MAGIC_1):
        entries = table.decode("utf-16-le", "ignore").split("\uffff")[:-1]
        return [entry.partition("\ufffe")[0] for entry in entries]
    encoded = table.split(b"\xff")[:-1]
    return [entry.partition(b"\xfe")[0].decode("utf-8", "ignore") for entry in encoded]
