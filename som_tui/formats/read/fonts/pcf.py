"""Look up glyphs in the tables of an X11 PCF font, for monobit to decode one at a time.

monobit's own loader swaps the two bytes of a character's code, which loses the letters of most
Unicode fonts, and it takes 250 MB for Unifont.
"""

import struct
from typing import Any

PROPERTIES, ACCELERATORS, METRICS, BITMAPS, ENCODINGS, BDF_ACCELERATORS = 1, 2, 4, 8, 32, 256
BIG_BYTES, BIG_BITS, SHORT_METRICS = 4, 8, 256  # flags in a table's format
NO_GLYPH = 0xFFFF


class Pcf:
    """Each method raises, with no message for a user, if the file is not whole."""

    def __init__(self, data: bytes) -> None:
        magic, count = struct.unpack_from("<4sI", data)
        if magic != b"\1fcp":
            raise ValueError("not a PCF font")
        entries = struct.iter_unpack("<4I", data[8 : 8 + 16 * min(count, 32)])
        self._data = data
        self._tables = {kind: (format, start + 4) for kind, format, _, start in entries}

    def properties(self) -> dict[str, str]:
        (count,) = self._unpack(PROPERTIES, "I")
        strings = self._tables[PROPERTIES][1] + 8 + 9 * count + -count % 4

        def string(offset: int) -> str:
            start = strings + offset
            return self._data[start : self._data.index(0, start, start + 2**16)].decode("latin-1")

        entries = (self._unpack(PROPERTIES, "I?i", 4 + 9 * n) for n in range(min(count, 256)))
        found = {string(key): string(value) if text else str(value) for key, text, value in entries}
        table = BDF_ACCELERATORS if BDF_ACCELERATORS in self._tables else ACCELERATORS
        ascent, descent = self._unpack(table, "2i", 8)
        return found | {"FONT_ASCENT": str(ascent), "FONT_DESCENT": str(descent)}

    def indices(self) -> dict[int, int]:
        """Each code's glyph."""
        first, last, first_page, last_page = (n & 255 for n in self._unpack(ENCODINGS, "4H"))
        pages = range(first_page, last_page + 1)
        codes = [256 * page + code for page in pages for code in range(first, last + 1)]
        indices = self._unpack(ENCODINGS, f"{len(codes)}H", 10)
        return {code: n for code, n in zip(codes, indices, strict=True) if n != NO_GLYPH}

    def glyph(self, index: int) -> tuple[bytes, dict[str, Any]]:
        """The arguments of monobit's `Glyph.from_bytes`."""
        if self._tables[METRICS][0] & SHORT_METRICS:
            metrics = [n - 128 for n in self._unpack(METRICS, "5B", 2 + 5 * index)]
        else:
            metrics = list(self._unpack(METRICS, "5h", 4 + 12 * index))
        left, right, advance, ascent, descent = metrics
        format, start = self._tables[BITMAPS]
        start += (
            20 + 4 * self._unpack(BITMAPS, "I")[0] + self._unpack(BITMAPS, "I", 4 + 4 * index)[0]
        )
        stride = right - left + (left - right) % (8 << (format & 3))  # bits in a padded row
        is_swapped = bool(format & BIG_BYTES) != bool(format & BIG_BITS)
        return self._data[start : start + stride // 8 * (ascent + descent)], {
            "width": right - left,
            "height": ascent + descent,
            "stride": stride,
            "bit_order": "big" if format & BIG_BITS else "little",
            "byte_swap": is_swapped << (format >> 4 & 3),
            "left_bearing": left,
            "right_bearing": advance - right,
            "shift_up": -descent,
        }

    def _unpack(self, table: int, fields: str, offset: int = 0) -> tuple[Any, ...]:
        format, start = self._tables[table]
        order = ">" if format & BIG_BYTES else "<"
        return struct.unpack_from(order + fields, self._data, start + offset)
