"""Find how an array's bytes make glyphs: how many to each, by rows or columns, in what order."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from som_tui.formats.check import codes
from som_tui.formats.check.codes import PLACES, Order
from som_tui.formats.check.judging import FEWEST, File, Judge, some_of
from som_tui.formats.fit import Ink, fit
from som_tui.formats.read.face import Face, Raster
from som_tui.formats.read.fonts.code import Array
from som_tui.formats.read.source import OtherKind

STRIDES = range(3, 129)  # bytes that a glyph may have
DEPTHS = {1: (1, 2, 3, 4), 2: (2, 4), 4: (4, 1), 8: (1,)}  # bytes in a line, by those in a number
INVERTED = 0.7  # of its cell: no font is this heavy
LOOKED_AT = 2**16  # bytes
LIKELIEST = 3  # of the strides, and then of the layouts of each, are read in full
PROBED = 24  # glyphs show which layouts those are
SEVERAL = 7  # different characters must agree, unless the size is given


class Layout(NamedTuple):
    """A glyph is some lines, which are its rows or its columns, of one or more bytes each."""

    lines: int
    depth: int  # bytes in a line
    columns: bool
    bits: str = "big"  # or "little"; or "mirrored", if a line is one number with its low bit first
    paged: bool = False  # the first bytes of all the lines come first, as on an OLED display
    backwards: bool = False  # the last line comes first
    header: int = 0  # bytes before the first glyph
    prefix: int = 0  # bytes before each glyph, which give its width

    @property
    def stride(self) -> int:
        return self.prefix + self.lines * self.depth

    def cells(self, data: bytes) -> Ink:
        """(glyphs, rows, columns). Where nearly all bits are set, as for e-paper, 0 is ink."""
        stride = self.stride
        count = (len(data) - self.header) // stride
        glyphs = np.frombuffer(data, np.uint8, count * stride, self.header).reshape(count, stride)
        shape = (self.depth, self.lines) if self.paged else (self.lines, self.depth)
        lines = glyphs[:, self.prefix :].reshape(count, *shape).swapaxes(1, 2 if self.paged else 1)
        ink = np.unpackbits(lines, axis=2, bitorder="little" if self.bits == "little" else "big")
        ink = ink[:, :: -1 if self.backwards else 1, :: -1 if self.bits == "mirrored" else 1]
        cells: Ink = (ink.swapaxes(1, 2) if self.columns else ink).astype(bool)
        return ~cells if np.median(cells[:96].mean(axis=(1, 2))) > INVERTED else cells

    def __str__(self) -> str:
        lines = f"{self.lines} {'columns' if self.columns else 'rows'} of {8 * self.depth} bits"
        return f"{lines}, the {'high' if self.bits == 'big' else 'low'} bit first"


def face_of(array: Array, name: str, file: File) -> Face:
    """Read it in the layout that agrees best with the judge. If none does, it is no font."""
    layout, order = _found(array, file)
    cells = layout.cells(array.data)
    inks = {character: cells[place] for place, character in order.characters.items()}
    if array.has_keys:  # The judge can vouch for no other places.
        inks = {character: ink for character, ink in inks.items() if character.isalnum()}
    file.notes.append(f"Read {name} as glyphs of {layout}, from {codes.code_name(order.first)}.")
    unnamed = int(cells.any(axis=(1, 2)).sum()) - sum(ink.any() for ink in inks.values())
    drawn = _spaced(inks, cells.shape[2])
    face = Face(name, drawn, drawn.__getitem__, cells.shape[1], array.notice, has_baseline=False)
    return face._replace(inferred=False, unnamed=int(unnamed))


def _found(array: Array, file: File) -> tuple[Layout, Order]:
    """With --force, an array that is legible in no layout has the commonest."""
    groups = [group for group in _layouts(array, file.source.options.size) if group]
    for group in groups:
        if found := _best(array, group, file):
            return found
    if file.doubter or file.source.folder or not groups:
        cause = "its bytes look like no font, by rows or by columns"
        advice = "if it is one, give --size WxH, and --force if it has no letters"
        raise OtherKind(file.source.error(f"{cause}; {advice}"))
    cells = groups[0][0].cells(array.data)
    unread = codes.read_places(dict(enumerate(cells[:PLACES])), None)
    return groups[0][0], codes.starting_at(codes.usual_first(len(cells)), unread)


def _spaced(inks: dict[str, Ink], width: int) -> dict[str, Raster]:
    """Each advances by its cell, which needs a gap after the letters but not half a byte of it."""
    used = np.flatnonzero(sum(ink.any(axis=0) for c, ink in inks.items() if c.isalnum()))
    left, right = (int(used[0]), int(used[-1]) + 1) if used.size else (0, width)
    left, advance = (0, width) if 0 < width - (right - left) < 3 else (left, right - left + 1)
    drawn = {c: Raster.cropped(ink, -left, 0, advance) for c, ink in inks.items()}
    return drawn | {" ": Raster.cropped(np.zeros((1, 1), bool), advance=advance)}


def _best(array: Array, layouts: Sequence[Layout], file: File) -> tuple[Layout, Order] | None:
    if not (judge := file.judge):
        return None
    tables = {layout: layout.cells(array.data[:LOOKED_AT]) for layout in layouts}
    several = FEWEST if file.source.options.size else SEVERAL
    found = []
    for layout in sorted(layouts, key=lambda each: -_promise(tables[each], judge))[:LIKELIEST]:
        file.source.progress(0, 1)
        read = codes.read_places(dict(enumerate(tables[layout][:PLACES])), judge)
        order = codes.best_order(read, codes.usual_first(len(tables[layout])), several)
        found += [(layout, order)] if order else []
    return max(found, key=lambda each: each[1].agreement.strength, default=None)


def _promise(cells: Ink, judge: Judge) -> float:
    """The more different characters some of its glyphs look like, the higher."""
    inked = [cell for cell in cells[:PLACES] if cell.any()][:128]
    glyphs = [fit(cell) for cell in some_of(inked, PROBED)]
    best = dict(sorted(judge(glyphs, "all"))) if glyphs else {}
    return sum(score**2 for score in best.values())


def _layouts(array: Array, size: tuple[int, int] | None) -> Iterator[list[Layout]]:
    """A group for each stride, with the commonest layout first."""
    if size:
        width, height = size
        columns, rows = Layout(width, -(-height // 8), True), Layout(height, -(-width // 8), False)
        ways = [columns, rows] if width < 7 else [rows, columns]
        ways.sort(key=lambda way: way.stride != array.stride)
        ways = [way for way in ways if way.stride <= len(array.data)]
        yield [each for way in ways for each in _orders(way, array.data)]
        return
    strides = [stride for stride in STRIDES if stride == array.stride and stride <= len(array.data)]
    for stride in dict.fromkeys(strides + _likely_strides(array.data)):
        prefix = int(_has_widths(stride, array.data))
        ways = [
            Layout((stride - prefix) // depth, depth, is_columns, prefix=prefix)
            for depth, is_columns in product(DEPTHS[array.word], (stride < 7, stride >= 7))
        ]
        ways = [way for way in ways if way.stride == stride and 3 <= way.lines / way.depth <= 20]
        yield [each for way in ways for each in _orders(way, array.data)]


def _orders(way: Layout, data: bytes) -> Iterator[Layout]:
    """Bytes that are left over are a header, or else stand at the end. No header is all zeros."""
    spare = len(data) % way.stride
    bits = ("little", "big") if way.columns else ("big", "little")
    for header in (spare, 0) if any(data[:spare]) else (0,):
        for other, order in product((False, True), bits):
            backwards, paged = other and way.depth == 1, other and way.depth > 1
            yield way._replace(bits=order, paged=paged, backwards=backwards, header=header)
        if way.depth > 1:
            yield way._replace(bits="mirrored", header=header)


def _likely_strides(data: bytes) -> list[int]:
    """Those at which the bytes repeat their pattern most, as blank rows and gaps make them do."""
    bits = np.unpackbits(np.frombuffer(data[: 2**14], np.uint8)).astype(np.float32)

    def repetition(stride: int) -> float:
        glyphs = bits[: len(bits) // (8 * stride) * 8 * stride].reshape(-1, 8 * stride)
        by_chance = 2 * bits.var() / len(glyphs)
        return float(glyphs.mean(axis=0).var() - by_chance)

    strides = [stride for stride in STRIDES if len(data) >= SEVERAL * stride]
    return sorted(strides, key=repetition, reverse=True)[:LIKELIEST]


def _has_widths(stride: int, data: bytes) -> bool:
    """Whether each glyph starts with the number of its columns."""
    starts = range(len(data) % stride, len(data), stride)[:PLACES]
    glyphs = [data[at : at + stride].rstrip(b"\0") for at in starts]
    return any(
        sum(abs((len(each) - 1) / depth - each[0]) <= 2 for each in glyphs if any(each[:1]))
        > 0.8 * len(glyphs)
        for depth in (1, 2, 3)
    )
