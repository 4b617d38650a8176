"""Cut up pictures that hold many characters: sheets, whole tables and pixel text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from som_tui.formats.check import positions, screenshots, several
from som_tui.formats.check.choosing import FEWEST, Judge, Trial, choose, some_of
from som_tui.formats.check.file import File
from som_tui.formats.check.grid import glyph_of
from som_tui.formats.check.pictures import resolve, trials_of
from som_tui.formats.fit import Ink, crop, ink_of, strokes
from som_tui.formats.pixels import unzoomed
from som_tui.formats.read import sheets
from som_tui.formats.read.sheets import Cut
from som_tui.formats.read.source import REPORT_EVERY, Picture
from som_tui.formats.read.tables.cells import NO_INK
from som_tui.formats.read.tables.table import expected_lengths, sizes_of
from som_tui.glyph import SIDE
from som_tui.options import Options

# With one of these values of --characters, the tiles of a sheet of glyphs are given characters in
# ASCII order.
IN_ORDER = ("ascii", "latin", "all")
MOST_STROKES = 3  # A typical row or column of one large letter crosses at most this many strokes.
MOST_LINES = 32 * 32  # A table with more lines than this is never read as a picture in each column.


def cut_sheets(file: File, judge: Judge | None) -> None:
    """Cut each bitmap in the file that is larger than --size into bitmaps of that size."""
    if not (size := file.source.options.size):
        return
    pictures, file.pictures = file.pictures, []
    for picture in pictures:
        width, height = max(map(len, picture.rows), default=0), len(picture.rows)
        if picture.form == "vector" or (width <= size[0] and height <= size[1]):
            file.pictures.append(picture)
        else:
            file.pictures += _parts_of_sheet(_without_file_label(picture, file), size, file, judge)
        file.source.check_glyphs(len(file.pictures))


def turn_table(file: File, judge: Judge | None) -> None:
    """Take each column of a table as a flattened bitmap, if that is clearly more legible.

    This is for a table whose lines were read as pictures: with 36 columns, they look like 6x6.
    """
    lines, options = file.pictures, file.source.options
    if options.force or len(lines) > MOST_LINES or len(lines) not in expected_lengths(file.source):
        return
    if any(line.form != "vector" or line.sample.letter for line in lines):
        return
    by_columns = sheets.into_columns(lines[0]._replace(rows=[line.rows[0] for line in lines]))
    if len({len(line.rows[0]) for line in lines}) == 1:
        cut = choose(_trials_of_cuts([Cut(lines), by_columns], options), judge).taken.way
        if cut is by_columns:
            file.pictures = _inked(_read_cut(cut, file, judge))


def put_on_grid(file: File, judge: Judge | None) -> None:
    """Convert the file's bitmaps to 7x7 glyphs, and drop the original pixels to save memory."""
    pictures, file.pictures = file.pictures, []
    for number, picture in enumerate(pictures):
        if number % REPORT_EVERY == 0:
            file.source.progress(0, 1)
        for part in _parts(picture, file, judge) if picture.rows else [picture]:
            sample = part.sample._replace(glyph=glyph_of(part)) if part.rows else part.sample
            if sample.glyph.blank:
                raise file.source.error(NO_INK, part.line)
            file.pictures.append(Picture(sample, part.origin, line=part.line))
        file.source.check_glyphs(len(file.pictures))


def _parts_of_sheet(
    sheet: Picture, size: tuple[int, int], file: File, judge: Judge | None
) -> list[Picture]:
    """Cut a sheet into tiles of `size`, and assign characters in order if the options ask."""
    cuts = sheets.cuts_by_size(sheet, *size, file.source)
    best = cuts[0]
    if len(cuts) > 1:
        best = choose(_trials_of_cuts(cuts, file.source.options), judge).taken.way
    parts = _read_cut(best, file, judge)
    if not sheet.sample.letter and file.source.options.characters in IN_ORDER:
        parts = positions.label_sheet(parts, file, judge) or parts
    return _inked(parts)


def _trials_of_cuts(cuts: Iterable[Cut], options: Options) -> Iterator[Trial[Cut]]:
    """Yield glyphs to score, for each way to cut up a sheet and each way to read its parts."""
    for cut in cuts:
        for trial in trials_of(cut.pictures, options):
            yield Trial(cut, trial.glyphs, trial.labels)


def _read_cut(cut: Cut, file: File, judge: Judge | None) -> list[Picture]:
    """Decode the bitmaps that a sheet was cut into, and note if they were its lines or columns."""
    if cut.part:
        file.notes.append(f"Read each {cut.part} of {file.source.name} as a picture.")
    resolve(cut.pictures, file, judge, {})
    return cut.pictures


def _parts(picture: Picture, file: File, judge: Judge | None) -> Sequence[Picture]:
    """Return the picture itself if it is one character, or else the characters that it holds."""
    options, width = file.source.options, max(map(len, picture.rows))
    is_one = options.size or options.force or picture.form == "folded"
    if is_one or max(width, len(picture.rows)) <= SIDE or "#" not in "".join(picture.rows):
        return [picture]
    ink = crop(ink_of(picture.rows))
    if max(ink.shape) <= SIDE and picture.form == "drawn":
        return [picture]
    pixels, whole = unzoomed(ink), _without_file_label(picture, file)
    parts: list[Picture] = []
    if judge and picture.form != "photo" and not whole.sample.letter:
        parts = screenshots.pictures_in(pixels, picture, whole.sample, file, judge)
    is_labelled, fits_grid = bool(picture.sample.letter), max(pixels.shape) <= SIDE
    if not parts and (fits_grid or not several.is_several(ink, is_labelled, judge)):
        parts = [picture._replace(sample=picture.sample._replace(glyph=glyph_of(picture)), rows=())]
    if judge and picture.form == "drawn" and not is_labelled:
        parts = _as_table(whole, parts, file, judge)
    if not parts:
        raise file.source.error(
            f"this picture of {ink.shape[1]}x{len(ink)} seems to hold several letters that touch, "
            "or none; give the size of one with --size WxH, or --force if it is just one",
            picture.line,
        )
    return parts


def _as_table(table: Picture, parts: list[Picture], file: File, judge: Judge) -> list[Picture]:
    """Read each line or column as a flattened bitmap, if that is clearly more legible than `parts`.

    `parts` is the table read as one letter or as pixel text, or is empty if it is neither.
    """
    glyphs = [picture.sample.glyph for picture in some_of(parts)]
    ink = ink_of(table.rows)
    ways_to_cut = (sheets.into_rows, ink), (sheets.into_columns, ink.T)
    possible = [cut(table) for cut, lines in ways_to_cut if _may_be_vectors(lines)]
    if not possible:
        return parts
    plainest = Trial(Cut(parts), glyphs, [None] * len(glyphs))
    trials = chain([plainest], _trials_of_cuts(possible, file.source.options))
    choice = choose(trials, judge)
    if choice.lacks_pictures:
        return []  # The caller then asks for the size of one picture.
    taken = choice.taken
    if taken.way is plainest.way or taken.variety < FEWEST:
        return parts
    file.layout = ""
    return _inked(_read_cut(taken.way, file, judge))


def _may_be_vectors(lines: Ink) -> bool:
    """Return whether each row of `lines` could hold all the pixels of a letter."""
    return bool(sizes_of(lines.shape[1]) and np.median(strokes(lines)) > MOST_STROKES)


def _inked(pictures: Iterable[Picture]) -> list[Picture]:
    """Leave out the blank pictures."""
    return [picture for picture in pictures if not picture.rows or "#" in "".join(picture.rows)]


def _without_file_label(picture: Picture, file: File) -> Picture:
    """Drop a label that came from the file's name, which can only stand for a single picture."""
    base = file.source.unlabelled() if picture.origin == "name" else picture
    return picture._replace(sample=base.sample, origin=base.origin)
