"""Cut a bitmap font down to little more than its capitals before it is decoded.

monobit takes a tenth of a millisecond over each glyph and can't be cancelled, and Unifont has
57,000. Each function raises, with no message for a user, if the file is not of its format.
"""

import re
import struct
from codecs import BOM_UTF8

from som_tui.formats.source import Source

_PCF_METRICS, _PCF_ENCODINGS = 4, 32
_PCF_UNNEEDED = (16, 64, 128)  # the tables of ink metrics, scalable widths and glyph names
_PCF_BIG_ENDIAN, _PCF_SHORT_METRICS = 4, 256  # flags in a table's format
_PCF_NO_GLYPH = 0xFFFF


def _bdf(source: Source) -> bytes:
    data = source.data.removeprefix(BOM_UTF8)
    header, *glyphs = data[: data.rindex(b"ENDFONT")].split(b"\nSTARTCHAR")
    kept = list(filter(re.compile(rb"\nENCODING +(6[5-9]|[78]\d|90)\s").search, glyphs))
    for glyph in kept:
        for width, height in re.findall(rb"\nBBX +(\d+) +(\d+)", glyph):
            source.check_pixels(int(width) or 1, int(height))
    return b"\nSTARTCHAR".join([header, *kept]) + b"\nENDFONT\n"


def _hex(source: Source) -> bytes:
    data = source.data.removeprefix(BOM_UTF8)
    first = re.search(rb"(?m)^[0-9A-Fa-f]{2,6}:[0-9A-Fa-f]{2,}", data)
    if first is None:
        raise ValueError("no line is a glyph")
    return b"\n".join(re.findall(rb"(?m)^0{0,4}[45][0-9A-Fa-f]:.*", data) or [first[0]]) + b"\n"


def _yaff(source: Source) -> bytes:
    """Drop each paragraph that has only high codes for labels."""
    label = rb"(?:u\+|0x)0*+[0-9a-f]{3,}:\r?\n"
    return re.sub(rb"(?i)\n\r?\n(?:%s)++(?:[ \t].*\n)*[ \t].*" % label, b"", source.data)


def _psf(source: Source) -> bytes:
    """A console font is small already, but its header may promise more than the file holds."""
    if source.data.startswith(b"\x72\xb5\x4a\x86"):  # version 2
        glyphs, _, height, width = struct.unpack_from("<4I", source.data, 16)
        if not 0 < glyphs * height * -(-width // 8) <= len(source.data):
            raise ValueError("the glyphs are not all there")
        source.check_glyphs(glyphs)
    return source.data


def _pcf(source: Source) -> bytes:
    """Lower the counts in the tables, and leave their contents where they are."""
    data = bytearray(source.data)
    tables = {}
    for number in range(struct.unpack_from("<I", data, 4)[0]):
        kind, format, _, offset = struct.unpack_from("<4I", data, 8 + 16 * number)
        tables[kind] = (format, ">" if format & _PCF_BIG_ENDIAN else "<", offset + 4)
        if kind in _PCF_UNNEEDED:
            struct.pack_into("<I", data, 8 + 16 * number, 0)
    _, order, start = tables[_PCF_ENCODINGS]
    first, last, first_page = struct.unpack_from(f"{order}3H", data, start)
    last = max(first, min(last, ord("Z")))
    struct.pack_into(f"{order}4H", data, start, first, last, first_page, first_page)
    indices = struct.unpack_from(f"{order}{last - first + 1}H", data, start + 10)
    needed = 1 + max(set(indices) - {_PCF_NO_GLYPH}, default=0)
    format, order, start = tables[_PCF_METRICS]
    struct.pack_into(order + ("H" if format & _PCF_SHORT_METRICS else "I"), data, start, needed)
    return bytes(data)


SUBSETS = {"bdf": _bdf, "unifont": _hex, "yaff": _yaff, "psf": _psf, "pcf": _pcf}
