"""Write a PNG sheet for game engines: white on transparent, in rows of 16 cells from the space."""

import struct
import zlib
from math import ceil

from som_tui.font import Font
from som_tui.formats.write.cells import Cells
from som_tui.formats.write.header import Sheet, Written

# The number of characters in each row of an exported PNG sheet.
ACROSS = 16
INK = b"\xff\xff\xff\xff"  # an opaque white pixel, as red, green, blue and alpha
DEPTH, RGBA = 8, 6  # bits in each colour channel, and PNG's code for RGBA pixels


def write(font: Font) -> Written:
    """Write the sheet. Each tile includes the gaps to the next character and the next line."""
    cells = Cells.of(font)
    ascent, descent = font.cell_rows
    width, height = cells.advance, ascent + descent
    sheet = Sheet(ACROSS, ceil(len(cells.codes) / ACROSS), cells.codes)
    size = sheet.columns * width, sheet.rows * height
    pixels = [[bytes(len(INK))] * size[0] for _ in range(size[1])]
    for number, character in enumerate(cells.codes.values()):
        row, column = divmod(number, ACROSS)
        for x, y in cells.placed[character].ink(column * width, row * height + ascent):
            pixels[y][x] = INK
    # Each scanline starts with a 0, which is PNG's code for "not filtered".
    scanlines = b"".join(b"\0" + b"".join(line) for line in pixels)
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBB3x", *size, DEPTH, RGBA)),
        _text("Comment", "\n".join(cells.title(width, height, ascent))),
        _text("Copyright", font.info.notice) if font.info.notice else b"",
        _chunk(b"IDAT", zlib.compress(scanlines)),
        _chunk(b"IEND", b""),
    ]
    return Written(b"\x89PNG\r\n\x1a\n" + b"".join(chunks), cell=(width, height), sheet=sheet)


def _text(keyword: str, text: str) -> bytes:
    """Make a PNG text chunk. Its five zero bytes mean uncompressed, and in no stated language."""
    return _chunk(b"iTXt", keyword.encode() + bytes(5) + text.replace("\0", "").encode())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
