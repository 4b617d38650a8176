"""Vectors: pictures that are written one to a line, with or without a label at one end."""

from collections.abc import Iterator, Sequence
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
from som_tui.formats.read.labels import NUMBER, bare_label, labelled
from som_tui.formats.read.pictures import sample_of, samples_in
from som_tui.formats.read.source import Source
from som_tui.glyph import Glyph
from som_tui.sample import Sample, counted

WIDTHS = {5 * 7: 5, 7 * 7: 7, 7 * 9: 7, 8 * 8: 8, 28 * 28: 28}  # of the sizes that courses use
LOOKED_AT = 50  # lines that show how the rest are laid out
LONGEST = 100_000  # characters of each that are looked at
FEWEST_RUNS = 5  # of ink in a whole letter, row after row; one row of a large letter has fewer


def widths(source: Source) -> dict[int, int]:
    """For each number of cells that a line may have, the width of its picture."""
    size = source.options.size
    return {size[0] * size[1]: size[0]} if size else WIDTHS


def samples_from(lines: Sequence[str], like: Sample, source: Source) -> Iterator[Sample]:
    """Read a run of lines: a picture on each, or else the rows of one picture or sheet."""
    if not are_vectors(lines, source):
        yield from samples_in(plain(lines), like, source)
        return
    column = label_column_of(lines, source)
    for number, line in enumerate(lines):
        try:
            yield sample_in(fields(line), column, like, source)
        except UserError as error:
            raise BadPicture(str(error), number) from None


def to_glyph(rows: object) -> Glyph:
    """Take rows of any size from Python: strings, or lists or an array of numbers or booleans."""
    if isinstance(rows, Glyph):
        return rows
    source = Source(Path("rows"), "the picture")
    samples = list(samples_from(rows_as_text(rows), source.unlabelled(), source))
    if len(samples) != 1:
        raise UserError(f"these rows are {counted(len(samples), 'picture')}; give one at a time")
    return samples[0].glyph


def are_vectors(lines: Sequence[str], source: Source) -> bool:
    """Whether each line is a picture, rather than a row of one wide picture."""
    sizes = widths(source)
    if not lines or len(lines[0]) < min(sizes):
        return False
    records = _first(lines)
    cells = _count(records[0])
    if len(records[0]) == 2:  # The cells are packed, beside a label.
        return max(map(len, records[0])) in sizes and min(map(len, records[0])) < 5
    if cells not in sizes:
        return cells - 1 in sizes and len(records[0]) > 1 and _label_column(records) is not None
    try:
        runs = sorted(f".{plain([line])[0]}".count(".#") for line in lines[:LOOKED_AT])
    except BadPicture:
        return True  # It is reported when its turn comes.
    fewest = min(FEWEST_RUNS, cells // sizes[cells] // 2 + 2)  # A low picture may have fewer.
    return len(lines) == 1 or runs[len(runs) // 2] >= fewest


def label_column_of(lines: Sequence[str], source: Source) -> int | None:
    records = _first(lines)
    return None if _count(records[0]) in widths(source) else _label_column(records)


def _label_column(records: Sequence[Sequence[str]]) -> int | None:
    """The first column or the last, whichever has more values that are unusual for a cell."""
    if len(records[0]) == 2:
        return int(len(records[0][1]) < len(records[0][0]))

    def unlike_cells(column: int) -> tuple[int, int]:
        values = [record[column] for record in records if record]
        numbers = [float(v.replace(",", ".")) for v in values if NUMBER.fullmatch(v)]
        letters = sum(value_of(value) is None for value in values if not NUMBER.fullmatch(value))
        marked = sum(value in "Xx" for value in values)
        return letters, marked + sum(number not in (-1, 0, 1, 255) for number in numbers)

    first, last = unlike_cells(0), unlike_cells(-1)
    return None if first == last else 0 if first > last else len(records[0]) - 1


def sample_in(record: list[str], column: int | None, like: Sample, source: Source) -> Sample:
    """Take the fields of one line."""
    if column is not None and column < len(record):
        like = labelled(like, bare_label(record[column], source))
        record = record[:column] + record[column + 1 :]
    if len(record) == 1:
        record = split if len(split := fields(record[0])) > 1 else list(record[0])
    width = widths(source).get(len(record))
    if not width:
        raise BadPicture(
            f"this line has {len(record):,} cells, which is no picture of a known size; "
            "mend it, or give the width and height, as in --size 5x7"
        )
    rows = from_fields([record[at : at + width] for at in range(0, len(record), width)])
    return sample_of(rows, like)


def _first(lines: Sequence[str]) -> list[list[str]]:
    return [fields(line[:LONGEST]) for line in lines[:LOOKED_AT]]


def _count(record: Sequence[str]) -> int:
    return len(record) if len(record) > 1 else len(record[0])
