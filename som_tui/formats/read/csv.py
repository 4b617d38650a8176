"""CSV: a picture on each row, or pictures drawn across the cells of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from string import digits

from som_tui.errors import UserError
from som_tui.formats.read import text, vectors
from som_tui.formats.read.cells import FIELD_END
from som_tui.formats.read.labels import LABEL_KEYS, label_under_key, labelled
from som_tui.formats.read.source import Source
from som_tui.sample import Sample, counted, font_name

NOT_CELLS = {"", "id", "index", "no", "name", "file", "filename", "font", *LABEL_KEYS}


def read(source: Source) -> Iterator[Sample]:
    delimiter = _delimiter(source)
    first = list(islice(_lines(source, delimiter), vectors.LOOKED_AT))
    text.check_not_table(first, source)
    titles, start = _header(first, source)
    names = [title.lower() for title in titles]
    rows = [line[: vectors.LONGEST].split(FIELD_END) for line in first[start:] if line]
    last = source.data[-vectors.LONGEST :].decode(errors="replace").rstrip().rpartition("\n")[2]
    if len(first) == vectors.LOOKED_AT and rows and last.count(delimiter) + 1 == len(rows[0]):
        rows.append([field.strip('" ') for field in last.split(delimiter)])  # It may be sorted.
    kept = _columns_of_cells(names, rows)
    lines = [FIELD_END.join(row[c] for c in kept if c < len(row)) for row in rows]
    if not vectors.are_vectors(lines, source) and NOT_CELLS.isdisjoint(filter(None, names)):
        yield from text.read_lines(_lines(source, delimiter), source)
        return
    column = vectors.look_ahead(lines, source) if lines else None
    titles = [titles[c] for c in kept if titles]
    described = {name: c for c, name in enumerate(names) if name in NOT_CELLS}
    nameless, fewest = source.unlabelled(), max(kept, default=0) + 1
    for number, line in enumerate(_lines(source, delimiter), 1):
        if number <= start or not line:
            continue
        row = line.split(FIELD_END)
        named = {name: row[c] for name, c in described.items() if c < len(row)}
        try:
            if not fewest <= len(row) <= max(len(names), len(rows[0])):
                raise UserError(f"this row has {counted(len(row), 'field')}, unlike the first")
            like = nameless._replace(font=font_name(named.get("font") or nameless.font))
            like = labelled(like, label_under_key(named, source))
            yield vectors.sample_in([row[c] for c in kept], column, like, source, titles)
        except UserError as error:
            raise source.error(error, number) from None


def _delimiter(source: Source) -> str:
    """Excel writes ; where the comma is the decimal point, so a comma counts for less."""
    some = "".join(islice(source.lines(), vectors.LOOKED_AT))
    return max(",;\t|", key=lambda mark: some.count(mark) / (2 if mark == "," else 1))


def _lines(source: Source, delimiter: str) -> Iterator[str]:
    """Each row, with its fields joined by `FIELD_END`."""
    reader = csv.reader(source.lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield FIELD_END.join(map(str.strip, row)).rstrip(FIELD_END)
    except csv.Error as error:
        raise source.error(f"this is not CSV ({error})", reader.line_num) from None


def _header(lines: list[str], source: Source) -> tuple[list[str], int]:
    """The columns' names, if any, and how many lines stand above the first whole picture."""
    names: list[str] = []
    for number, line in enumerate(lines):
        row = line[: vectors.LONGEST].split(FIELD_END)
        numbers = [int(field) for field in row if field.isdecimal() and len(field) < 5]
        counts_up = len(numbers) > 8 and all(b == a + 1 for a, b in pairwise(numbers))
        # pandas names its columns 0, 1, 2 and so on.
        if counts_up or sum(field[:1].isalpha() and len(field) > 1 for field in row) > len(row) / 2:
            names = row
        elif len(row) >= min(vectors.widths(source)) or any(
            vectors.are_vectors([f], source) for f in row
        ):
            return names if len(names) >= max(2, len(row)) else [], number
    return [], 0


def _columns_of_cells(names: list[str], rows: list[list[str]]) -> list[int]:
    """They include the label's column, unless the header names it as a label."""
    if not names:
        return sorted({column for row in rows for column, field in enumerate(row) if field})
    columns = [column for column, name in enumerate(names) if name not in NOT_CELLS]
    numbered = [column for column in columns if re.search(r"\d", names[column])]
    if numbered and set(names) & set(LABEL_KEYS):
        columns = numbered
    if len({names[column].rstrip(digits) for column in columns}) == 1:  # p10 comes after p9
        columns.sort(key=lambda column: (len(names[column]), names[column]))
    return columns
