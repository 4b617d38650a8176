"""List the ways in which an array's bytes could make glyphs."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from som_tui.formats.fit import Ink

# The numbers of bytes that one glyph may take up in an array of a font's bytes.
STRIDES = range(3, 129)
# For each size of an array's numbers, the sizes that one row or column of a glyph may have. Both
# are in bytes.
DEPTHS = {1: (1, 2, 3, 4), 2: (2, 4), 4: (4, 1), 8: (1,)}
# If over this share of an array's bits are set, the set bits are taken as background, not ink.
HEAVIEST = 0.7
# The number of guesses at the bytes per glyph that are tried, besides any that brackets suggest.
TRIED = 3
# The number of bytes per glyph is guessed from how an array's bytes repeat. A guess is tried only
# if it cuts the array into at least this many glyphs.
FEWEST_GLYPHS = 7
# Only this many bytes at the start of an array are used to guess the number of bytes per glyph.
FIRST_BYTES = 2**14


class Array(NamedTuple):
    """The numbers of one array in a font's file, as bytes. How they pack pixels is unknown."""

    name: str
    data: bytes
    stride: int | None = None  # the bytes in each glyph, if the file shows that
    word: int = 1  # the bytes in each of its numbers, the high byte first
    notice: str = ""
    keys: tuple[str, ...] = ()  # each glyph's character, or "" for another key, if all have keys
    keys_are_numbers: bool = False  # Keys such as `65:` may be mere indexes, and not codes.


class Layout(NamedTuple):
    """How a glyph's pixels are packed in bytes, as lines that are its rows or its columns."""

    lines: int
    depth: int  # bytes in a line
    columns: bool
    bits: str = "big"  # or "little"; or "mirrored", if a line is one number with its low bit first
    paged: bool = False  # The first bytes of all the lines come first, as on an OLED display.
    backwards: bool = False  # The last line comes first.
    header: int = 0  # bytes before the first glyph
    prefix: int = 0  # bytes before each glyph, which give its width

    @property
    def stride(self) -> int:
        """The number of bytes from one glyph to the next."""
        return self.prefix + self.lines * self.depth

    def bits_of(self, data: bytes) -> Ink:
        """Unpack the bytes into an array of the shape (glyphs, rows, columns)."""
        stride = self.stride
        count = (len(data) - self.header) // stride
        glyphs = np.frombuffer(data, np.uint8, count * stride, self.header).reshape(count, stride)
        shape = (self.depth, self.lines) if self.paged else (self.lines, self.depth)
        lines = glyphs[:, self.prefix :].reshape(count, *shape).swapaxes(1, 2 if self.paged else 1)
        ink = np.unpackbits(lines, axis=2, bitorder="little" if self.bits == "little" else "big")
        ink = ink[:, :: -1 if self.backwards else 1, :: -1 if self.bits == "mirrored" else 1]
        cells: Ink = (ink.swapaxes(1, 2) if self.columns else ink).astype(bool)
        return cells

    def cells(self, data: bytes) -> Ink:
        """Unpack the bytes as `bits_of` does, and invert them if nearly all bits are set."""
        cells = self.bits_of(data)
        return ~cells if np.median(cells[:96].mean(axis=(1, 2))) > HEAVIEST else cells

    def __str__(self) -> str:
        lines = f"{self.lines} {'columns' if self.columns else 'rows'} of {8 * self.depth} bits"
        return f"{lines}, the {'high' if self.bits == 'big' else 'low'} bit first"


def layouts_of(array: Array, size: tuple[int, int] | None, force: bool) -> Iterator[list[Layout]]:
    """For each likely number of bytes per glyph, yield ways to decode them, the usual first."""
    if size:
        groups = [_of_size(*size, array)]
    else:
        groups = [_of_stride(stride, array) for stride in _likely_strides(array, force)]
    for group in filter(None, groups):
        yield [each for layout in group for each in _variants(layout, array.data)]


def _of_size(width: int, height: int, array: Array) -> list[Layout]:
    """List the ways to pack a glyph of this size into bytes, by rows and by columns."""
    by_columns, by_rows = (
        Layout(width, -(-height // 8), True),
        Layout(height, -(-width // 8), False),
    )
    layouts = [by_columns, by_rows] if width < 7 else [by_rows, by_columns]
    layouts.sort(key=lambda layout: layout.stride != array.stride)
    fitting = [layout for layout in layouts if layout.stride <= len(array.data)]
    return [layout for layout in fitting if layout.stride == array.stride or not array.keys]


def _of_stride(stride: int, array: Array) -> list[Layout]:
    """List the ways to pack a glyph into `stride` bytes, by rows and by columns."""
    prefix = int(_has_widths(stride, array.data))
    layouts = [
        Layout((stride - prefix) // depth, depth, is_columns, prefix=prefix)
        for depth, is_columns in product(DEPTHS[array.word], (stride < 7, stride >= 7))
    ]
    return [
        each for each in layouts if each.stride == stride and 3 <= each.lines / each.depth <= 20
    ]


def _variants(layout: Layout, data: bytes) -> Iterator[Layout]:
    """Yield variants of a packing of pixels that differ in the order of bits and bytes.

    Bytes that are left over are a header, or else stand at the end. No header is all zeros.
    """
    spare = len(data) % layout.stride
    bit_orders = ("little", "big") if layout.columns else ("big", "little")
    for header in (spare, 0) if any(data[:spare]) else (0, spare) if spare else (0,):
        for is_reordered, bits in product((False, True), bit_orders):
            backwards, paged = is_reordered and layout.depth == 1, is_reordered and layout.depth > 1
            yield layout._replace(bits=bits, paged=paged, backwards=backwards, header=header)
        if layout.depth > 1:
            yield layout._replace(bits="mirrored", header=header)


def _likely_strides(array: Array, force: bool) -> list[int]:
    """Return the likeliest numbers of bytes per glyph: those at which the bytes repeat a pattern.

    Random or compressed bytes have no such pattern, so they are refused with no search.
    """
    data = array.data
    if len(data) < STRIDES.start:
        return []
    bits = np.unpackbits(np.frombuffer(data[:FIRST_BYTES], np.uint8)).astype(np.float32)
    variance = float(bits.var())

    def repetition(stride: int) -> float:
        glyphs = bits[: len(bits) // (8 * stride) * 8 * stride].reshape(-1, 8 * stride)
        twice_chance = 2 * variance / len(glyphs)
        return float(glyphs.mean(axis=0).var()) - twice_chance

    suggested = [stride for stride in STRIDES if stride == array.stride and stride <= len(data)]
    if array.keys:
        return suggested
    possible = [stride for stride in STRIDES if len(data) >= FEWEST_GLYPHS * stride]
    likeliest = sorted(possible, key=repetition, reverse=True)[:TRIED]
    strides = dict.fromkeys(suggested + likeliest)
    return [stride for stride in strides if force or repetition(stride) > 0]


def _has_widths(stride: int, data: bytes) -> bool:
    """Return whether nearly every glyph starts with the number of its columns."""
    starts = range(len(data) % stride, min(len(data), FIRST_BYTES), stride)
    glyphs = [data[at : at + stride].rstrip(b"\0") for at in starts]
    for depth in 1, 2, 3:
        errors = [abs((len(each) - 1) / depth - each[0]) for each in glyphs if any(each[:1])]
        if sum(error <= 2 for error in errors) > 0.8 * len(glyphs):
            return True
    return False
