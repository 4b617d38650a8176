"""Put rows of # and . on the grid: as one picture, or cut into pictures of a given size."""

from collections.abc import Iterator
from itertools import chain

from som_tui.characters import CAPITALS
from som_tui.formats.read.cells import BadPicture
from som_tui.formats.read.labels import Undecided
from som_tui.formats.read.source import MAX_PIXELS, Source
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import Sample

NO_INK = "the picture has no ink; draw in it with #, or remove it"
ASCII_CELLS = [chr(code) for code in range(32, 127)]


def samples_in(rows: list[str], base: Sample, source: Source) -> Iterator[Sample]:
    """A sample like the given one for the picture, or for each picture that `--size` cuts."""
    size = source.options.size
    if not size or (len(rows) <= size[1] and max(map(len, rows), default=0) <= size[0]):
        yield sample_of(rows, base, None if size else source)
        return
    if "#" not in "".join(rows):
        raise BadPicture(NO_INK)
    cells = _cut(rows, *size)
    if base.letter is None and source.options.characters == "ascii":
        if not any("#" in row[: size[0]] for row in rows[: size[1]]):
            yield from _ascii_sheet(cells, base, source)
            return
        source.note("A sheet whose first cell isn't the blank space was given no labels.")
    yield from (sample_of(cell, base) for cell in cells if "#" in "".join(cell))


def sample_of(rows: list[str], base: Sample, unsized: Source | None = None) -> Sample:
    """A 7x7 picture stays where it is, other ink that fits is centred, and the rest is fitted.

    Pass the file as `unsized` to refuse a picture that seems to hold several letters.
    """
    inked = [number for number, row in enumerate(rows) if "#" in row]
    if not inked:
        raise BadPicture(NO_INK)
    if len(rows) == SIDE == max(map(len, rows)):
        return base._replace(glyph=Glyph.from_rows(row.ljust(SIDE, ".") for row in rows))
    left = min(rows[number].find("#") for number in inked)
    ink = [row[left:].rstrip(".") for row in rows[inked[0] : inked[-1] + 1]]
    width, height = max(map(len, ink)), len(ink)
    if max(width, height) > SIDE:
        return base._replace(glyph=_shrunk(ink, width, bool(base.letter), unsized))
    corner = Glyph.from_rows(row.ljust(SIDE, ".") for row in ink + [""] * (SIDE - height))
    top = (SIDE - height) // 2
    may_be_capital = base.letter in (None, *CAPITALS) or type(base.letter) is Undecided
    if len(rows) <= SIDE and not may_be_capital:
        top = (SIDE - len(rows)) // 2 + inked[0]  # A . and a ' differ only in height.
    return base._replace(glyph=corner.shifted((SIDE - width) // 2, top))


def _shrunk(rows: list[str], width: int, labelled: bool, unsized: Source | None) -> Glyph:
    if width * len(rows) > MAX_PIXELS:
        raise BadPicture(f"the picture has more than {MAX_PIXELS:,} cells; make it smaller")

    from som_tui.formats.fit import fit, ink_of  # Only a large picture waits for numpy to load.
    from som_tui.formats.read.several import check_one_letter

    ink = ink_of(rows)
    if unsized:
        check_one_letter(ink, labelled, unsized)
    return fit(ink)


def _cut(rows: list[str], width: int, height: int) -> Iterator[list[str]]:
    """Left to right, then down. A sheet may lack the blank gap after its last row or column."""
    across = max(map(len, rows))
    ragged = min(map(len, rows)) < across
    gap_right = (row[x::width] for x in range(across % width or width, width) for row in rows)
    gap_below = (row for y, row in enumerate(rows) if y % height >= (len(rows) % height or height))
    if any("#" in cells for cells in chain(() if ragged else gap_right, gap_below)):
        raise BadPicture(
            f"{across}x{len(rows)} cells can't be cut into pictures of {width}x{height}; "
            "give --size the width and height of one picture, with any gap after it"
        )
    for top in range(0, len(rows), height):
        band = (rows[top : top + height] + [""] * height)[:height]
        for left in range(0, across, width):
            yield [row[left : left + width].ljust(width, ".") for row in band]


def _ascii_sheet(cells: Iterator[list[str]], base: Sample, source: Source) -> Iterator[Sample]:
    """Label the cells in order from the space, and keep them on the line of the capitals."""
    from som_tui.formats.fit import ink_of
    from som_tui.formats.read.placing import Placer, Raster

    named = zip(ASCII_CELLS, cells, strict=False)
    drawn = {c: Raster.cropped(ink_of(cell), 0, 0, 0) for c, cell in named if "#" in "".join(cell)}
    source.left_out += sum("#" in "".join(cell) for cell in cells)  # those after the last of ASCII
    placer = Placer.measure(drawn, has_baseline=False)
    for letter, each in drawn.items():
        yield placer.sample(each, base.font, letter)._replace(bearing=None, advance=None)
