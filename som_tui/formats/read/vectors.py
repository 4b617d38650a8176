"""Vectors: pictures that are written one to a line, with or without a label at one end."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import ne
from pathlib import Path

from som_tui.errors import UserError
from som_tui.formats.read.cells import (
    BadPicture,
    fields,
    from_fields,
    plain,
    rows_as_text,
    value_of,
)
from som_tui.formats.read.labels import NUMBER, in_column, labelled, whole_number
from som_tui.formats.read.pictures import sample_of, samples_in
from som_tui.formats.read.source import Recogniser, Source
from som_tui.glyph import Glyph
from som_tui.sample import Sample, counted

WIDTHS = {5 * 7: 5, 7 * 7: 7, 7 * 9: 7, 8 * 8: 8, 28 * 28: 28}  # of the sizes that courses use
LOOKED_AT = 50  # lines that show how the rest are laid out
LONGEST = 100_000  # characters of each that are looked at
FEWEST_CELLS = 15  # in a line that is a picture of some other size, such as 3x5
FEWEST_RUNS = 5  # of ink in a whole letter, row after row; one row of a large letter has fewer


def widths(source: Source) -> dict[int, int]:
    """For each number of cells that a line may have, the width of its picture."""
    size = source.options.size
    return {size[0] * size[1]: size[0]} if size else WIDTHS


def samples_from(lines: Sequence[str], base: Sample, source: Source) -> Iterator[Sample]:
    """Read a run of lines: a picture on each, or else the rows of one picture or sheet."""
    if not are_vectors(lines, source):
        yield from samples_in(plain(lines, source), base, source)
        return
    column = find_label_column(lines, source)
    for number, line in enumerate(lines):
        try:
            yield sample_in(fields(line), column, base, source)
        except UserError as error:
            raise BadPicture(str(error), number) from None


def find_paper(read: Callable[[Source], Iterable[Sample]], source: Source) -> None:
    """Read the first pictures on trial, to see whether their grey levels are on white paper."""
    trial = replace(source, notes=[], grey_pictures=[])
    with suppress(UserError):  # It is reported when the file is read in earnest.
        list(islice(read(trial), LOOKED_AT))
    if trial.grey_pictures:
        from som_tui.formats.fit import ink_of  # Only grey levels wait for numpy to load.
        from som_tui.formats.read.paper import are_negatives, cut_up

        size = source.options.size
        inks = [ink for rows in trial.grey_pictures for ink in cut_up(ink_of(rows), size)]
        source.white_paper = are_negatives(inks, source.recognise)


def to_glyph(rows: object, recognise: Recogniser | None = None) -> Glyph:
    """Take rows of any size from Python: strings, or lists or an array of numbers or booleans."""
    if isinstance(rows, Glyph):
        return rows
    source, lines = Source(Path("rows"), "the picture", recognise=recognise), rows_as_text(rows)
    read = partial(samples_from, lines, source.unlabelled())
    find_paper(read, source)
    samples = list(read(source))
    if len(samples) != 1:
        raise UserError(f"these rows are {counted(len(samples), 'picture')}; give one at a time")
    return samples[0].glyph


def are_vectors(lines: Sequence[str], source: Source) -> bool:
    """Whether each line is a picture, rather than a row of one wide picture."""
    sizes = widths(source)
    if not lines or len(lines[0]) < min(*sizes, 2 * FEWEST_CELLS):
        return False
    records = _first(lines)
    cells = _count(records[0])
    if len(records[0]) == 2:  # The cells are packed, beside a label.
        return max(map(len, records[0])) in sizes and min(map(len, records[0])) < 5
    if cells not in sizes:
        is_cells = cells > FEWEST_CELLS and None not in map(value_of, records[0][1:-1])
        column = _label_column(records)
        if column is not None and len(records[0]) > 1:
            return cells - 1 in sizes or (is_cells and _holds_labels(records, column))
        if _first_class_column(records, source):
            return True
        if cells - 1 not in sizes or len(records[0]) == 1 or len(lines) == 1:
            return False
        cells -= 1  # One end may be a label of two classes, which looks like a cell.
    try:
        runs = sorted(f".{plain([line])[0]}".count(".#") for line in lines[:LOOKED_AT])
    except BadPicture:
        return True  # It is reported when its turn comes.
    fewest = min(FEWEST_RUNS, cells // sizes[cells] // 2 + 2)  # A low picture may have fewer.
    return len(lines) == 1 or runs[len(runs) // 2] >= fewest


def find_label_column(lines: Sequence[str], source: Source) -> int | None:
    """Where the label, or the first column of classes, is among the fields of each line."""
    records, sizes = _first(lines), widths(source)
    cells, column = _count(records[0]), _label_column(records)
    if cells not in sizes:
        column = _first_class_column(records, source) or column
        if column is None and cells - 1 in sizes:
            cause = "its lines seem to have a label, but at which end is unclear"
            raise source.error(f"{cause}; head that column `label` in a CSV")
    elif column is None or not _holds_labels(records, column):
        column = None
        # Strokes run down, so a cell is most like the one that is a picture's width further on.
        seven, eight = (sum(sum(map(ne, each, each[n:])) for each in records) for n in (7, 8))
        if cells - 1 in sizes and len(records) > 2 and seven < 0.75 * eight:
            cause = "its lines may be 7x9 with a label, or 8x8"
            raise source.error(f"{cause}; head that column `label` in a CSV, or give --size 8x8")
    return column


def one_hot(records: Sequence[Sequence[str]]) -> list[int]:
    """Where the 1 is in each record, if each has just one among 0s or -1s."""
    values = [list(map(value_of, record)) for record in records]
    is_one_hot = all(each.count(1) == 1 and set(each) <= {-1, 0, 1} for each in values)
    return [each.index(1) for each in values] if is_one_hot else []


def _first_class_column(records: Sequence[Sequence[str]], source: Source) -> int | None:
    """Where the picture ends, if a column for each class follows it."""
    ends = sorted({*WIDTHS, *widths(source)}, reverse=True)
    return next((n for n in ends if len(set(one_hot([each[n:] for each in records]))) > 1), None)


def _holds_labels(records: Sequence[Sequence[str]], column: int) -> bool:
    """Whether most of a column's values are no cells, or are neither of the pictures' two tones."""
    tones = {field for record in records for field in record[1:-1]}
    values = [each[column] for each in records if column < len(each) and each[column] not in tones]
    return 2 * sum(len(tones) == 2 or value_of(value) is None for value in values) > len(records)


def _label_column(records: Sequence[Sequence[str]]) -> int | None:
    """The first column or the last, whichever has more values that are unusual for a cell."""
    if len(records[0]) == 2:
        return int(len(records[0][1]) < len(records[0][0]))

    def unlike_cells(column: int) -> tuple[int, int]:
        values = [record[column] for record in records if record]
        numbers = [whole_number(v) for v in values if NUMBER.fullmatch(v)]
        letters = sum(value_of(value) is None for value in values if not NUMBER.fullmatch(value))
        marked = sum(value in "Xx" for value in values)
        return letters, marked + sum(number not in (-1, 0, 1, 255) for number in numbers)

    first, last = unlike_cells(0), unlike_cells(-1)
    return None if first == last else 0 if first > last else len(records[0]) - 1


def sample_in(
    record: list[str], column: int | None, base: Sample, source: Source, names: Sequence[str] = ()
) -> Sample:
    """Take the fields of one line. `names` are those that a header gives its columns."""
    if column and len(record) > column + 1:
        label = _class_label(record[column:], names[column:], source)
    else:
        label = record[column] if column is not None and column < len(record) else ""
    if not (names and base.letter):  # A column that the header calls the label comes first.
        base = labelled(base, in_column(label, source))
    return sample_of(from_fields(_rows(record, column, source), source), base)


def _class_label(classes: list[str], names: Sequence[str], source: Source) -> str:
    """The name of the class whose column has the 1, or its number among 10 or 26."""
    if not (hot := one_hot([classes])):
        raise BadPicture("this line has no single label or class after its cells; mend it")
    if hot[0] < len(names) and len(name := names[hot[0]].rpartition("_")[2]) == 1:  # A, or class_A
        return name
    if len(classes) in (10, 26):
        return str(hot[0])
    source.note("Columns of classes gave no labels; head each with its letter in a CSV.")
    return ""


def _rows(record: list[str], column: int | None, source: Source) -> list[list[str]]:
    record = record[1:] if column == 0 else record[:column]
    if len(record) == 1:
        record = split if len(split := fields(record[0])) > 1 else list(record[0])
    width = widths(source).get(len(record))
    if not width:
        raise BadPicture(
            f"this line has {len(record):,} cells, unlike the size that is expected; "
            f"mend it, or give --size WxH, where W times H is {len(record):,}"
        )
    return [record[at : at + width] for at in range(0, len(record), width)]


def _first(lines: Sequence[str]) -> list[list[str]]:
    """The first lines and the last, which has another label if they are sorted by class."""
    return [fields(line[:LONGEST]) for line in (*lines[:LOOKED_AT], *lines[LOOKED_AT:][-1:])]


def _count(record: Sequence[str]) -> int:
    return len(record) if len(record) > 1 else len(record[0])
