"""CSV: a picture on each row, or pictures drawn across the cells of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from string import digits
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.formats.read.labels import LABEL_KEYS, in_column, label_under_key, labelled
from som_tui.formats.read.source import Picture, Source
from som_tui.formats.read.tables import table, text
from som_tui.formats.read.tables.cells import FIELD_END, picture_of, plain, value_of
from som_tui.sample import counted, font_name

Row = list[str]

# A CSV column with one of these names holds no pixels. The empty name is that of pandas' index.
NOT_CELLS = {"", "id", "index", "no", "name", "file", "filename", "font", *LABEL_KEYS}

_QUOTED = re.compile(r'"[^"]*"')
_MARKS = r"[-#.01Xx*@_ ]{3,}"
_ROW_END = r"(?:\r?\n|[|/])"
# Matches a CSV field that holds a whole picture, with a line end, | or / between its rows.
_DRAWN = re.compile(rf"{_MARKS}(?:{_ROW_END}{_MARKS}){{2,}}")


class Records(NamedTuple):
    """How the rows of a CSV file that has a picture on each row are laid out."""

    named: dict[str, int]  # the column of each of `NOT_CELLS` that the header has
    kept: list[int]  # the columns of pixels, in order, and of a label that the header doesn't name
    columns: table.Columns  # where such a label is among those
    drawn: int | None  # the column that holds a whole picture in rows, if there is one
    empty: str  # what an empty field is read as: a blank pixel, or "" if it is a mistake
    fields: range  # how many a row may have

    def picture(self, row: Row, base: Picture, source: Source, line: int) -> Picture:
        """Read one row as a picture, with its label and its font."""
        if len(row) < self.fields.start or any(row[self.fields[-1] :]):
            raise UserError(f"this row has {counted(len(row), 'field')}, unlike the first")
        if named := {name: row[at] for name, at in self.named.items() if at < len(row)}:
            font = font_name(" ".join(named.get("font", "").splitlines()) or base.sample.font)
            base = labelled(
                Picture(base.sample._replace(font=font)), label_under_key(named, source)
            )
        if self.drawn is not None:
            if len(self.kept) == 2 and not base.sample.letter:
                (label,) = (row[at] for at in self.kept if at != self.drawn)
                base = labelled(base, in_column(label, source))
            return picture_of(base, *plain(re.split(_ROW_END, row[self.drawn])), "drawn", line)
        record = [row[at] or self.empty for at in self.kept]
        if not all(record[1:-1]):
            raise UserError("a cell of this row is empty; fill it in")
        return self.columns.picture(record, base, source, line)


def read(source: Source) -> Iterator[Picture]:
    """Yield a picture for each row, or else the pictures that are drawn across the rows."""
    lines = source.lines(ends=True)
    head = list(islice(lines, table.FIRST_LINES))
    delimiter = _delimiter("".join(head))
    if delimiter.encode() not in source.data:  # numpy separates its numbers with spaces.
        yield from text.read(source)
        return
    rest = _rows(chain(head, lines), delimiter, source)
    numbered = list(islice(rest, table.FIRST_LINES))
    first, every = [row for _, row in numbered], chain(numbered, rest)
    table.check_not_weights(list(map(_joined, first)), source)
    header, start = _header(first, source)
    examples = [row for row in first[start:] if any(row)]
    if len(first) == table.FIRST_LINES and examples:  # If it is sorted, the last label differs.
        last = _last_row(source, delimiter)
        examples += [last] if len(last) == len(examples[0]) else []
    records = _records(header, examples, source)
    if not records:
        yield from text.read_lines(
            map(_joined, _without_numbering(row for _, row in every)), source
        )
        return
    unlabelled = source.unlabelled()
    labels = table.labels_in_header(records.columns.names)
    for line, row in islice(every, start, None):
        try:
            if any(row):
                picture = records.picture(row, unlabelled, source, line)
                yield picture._replace(column_labels=labels) if labels else picture
        except UserError as error:
            raise source.error(error, line) from None


def _delimiter(head: str) -> str:
    """Return the commonest separator. A comma counts for less, as it may be a decimal point.

    A | may separate the rows of a picture, so it counts only where there is little else.
    """
    bare = _QUOTED.sub("", head)
    best = max(",;\t", key=lambda mark: bare.count(mark) / (2 if mark == "," else 1))
    return "|" if "|" in bare and bare.count(best) < len(bare.splitlines()) / 2 else best


def _rows(lines: Iterator[str], delimiter: str, source: Source) -> Iterator[tuple[int, Row]]:
    """Yield each row, after the number of its last line."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, list(map(str.strip, row))
    except csv.Error as error:
        raise source.error(f"this is not CSV ({error})", reader.line_num) from None


def _last_row(source: Source, delimiter: str) -> Row:
    line = source.data[-table.LONGEST :].decode(errors="replace").rstrip().rpartition("\n")[2]
    return [field.strip('" ') for field in line.split(delimiter)]


def _joined(row: Row) -> str:
    """Return a row as a line of cells, in the form that the readers of tables and text take."""
    return FIELD_END.join(row).rstrip(FIELD_END)


def _without_numbering(rows: Iterator[Row]) -> Iterator[Row]:
    """Remove the numbers that pandas writes above and beside a table. Labels above it are kept."""
    first = next(rows, [])
    skipped = int(first[:1] == [""])
    is_numbered = len(first) > 3 and first[skipped:] == list(map(str, range(len(first) - skipped)))
    if not (is_numbered or table.labels_in_header(first[skipped:])):
        skipped = 0
    yield [] if is_numbered else first[skipped:]
    yield from (row[skipped:] for row in rows)


def _header(rows: list[Row], source: Source) -> tuple[Row, int]:
    """Return the columns' names, if any, and how many rows stand above the first record."""
    names: Row = []
    shortest = min(table.expected_lengths(source) if source.options.size else [table.FEWEST_CELLS])
    for number, whole in enumerate(rows):
        row = _joined(whole)[: table.LONGEST].split(FIELD_END)
        numbers = [int(field) for field in row[1:-1] if field.isdecimal() and len(field) < 5]
        counts_up = len(numbers) > 6 and all(b == a + 1 for a, b in pairwise(numbers[1:]))
        words = sum(each[:1].isalpha() and len(each) > 1 and value_of(each) is None for each in row)
        has_labels = table.labels_in_header(row if row[0] else row[1:])
        # pandas names its columns 0, 1, 2 and so on.
        if counts_up or words > len(row) / 2 or has_labels:
            names = row
        elif (any(row[2:]) and len(whole) >= shortest) or any(map(_holds_picture, row)):
            return names if len(names) >= max(2, len(row)) else [], number
    return [], 0


def _holds_picture(field: str) -> bool:
    return table.is_vector(field) or bool(_DRAWN.fullmatch(field))


def _records(header: Row, rows: list[Row], source: Source) -> Records | None:
    """Find which columns hold pixels and labels, or return None if a row is no whole bitmap."""
    names = [name.lower() for name in header]
    if names[:1] == [""] and rows and rows[0][0].isalpha() and set(names).isdisjoint(LABEL_KEYS):
        names[0] = "label"  # pandas leaves its index unnamed, even when that holds the labels.
    values = {value_of(field) for row in rows for field in row[2:-1] if field}
    empty = "0" if all(value and value > 0 for value in values) else ""  # if only ink is written
    kept = _columns_by_name(names) if names else _columns_in_use(rows, empty, source)
    lines = [_joined([row[at] or empty for at in kept if at < len(row)]) for row in rows]
    first = dict(enumerate(rows[0])) if rows else {}
    drawn = next((at for at in kept if _DRAWN.fullmatch(first.get(at, ""))), None)
    named = {name: at for at, name in enumerate(names) if name in NOT_CELLS}
    if drawn is None and not any(named) and not table.are_records(lines, source):
        return None
    columns = table.columns_of(lines, source) if lines and drawn is None else table.Columns()
    columns = columns._replace(names=[header[at] for at in kept if header])
    fewest = max(kept, default=0) + 1
    return Records(named, kept, columns, drawn, empty, range(fewest, max(len(names), fewest) + 1))


def _columns_by_name(names: Row) -> list[int]:
    """Return the columns that a header doesn't rule out as pixels, sorted by their numbers."""
    columns = [at for at, name in enumerate(names) if name not in NOT_CELLS]
    numbered = [at for at in columns if re.search(r"\d", names[at])]
    if numbered and set(names) & set(LABEL_KEYS):
        columns = numbered
    distinct = {names[at] for at in columns}
    if len(distinct) == len(columns) and len({name.rstrip(digits) for name in distinct}) == 1:
        columns.sort(key=lambda at: (len(names[at]), names[at]))  # p10 comes after p9.
    return columns


def _columns_in_use(rows: list[Row], empty: str, source: Source) -> list[int]:
    """Return the columns that hold anything, except a first one that only counts the rows."""
    used = sorted({at for row in rows for at, field in enumerate(row) if field or empty})
    lengths = table.expected_lengths(source, squares=False)
    extra = min((len(used) - length for length in lengths if length <= len(used)), default=0)
    counters = {row[0] for row in rows if row[0].isdecimal()}
    has_counter_and_label = extra == 2 and len(counters) == len(rows)
    return used[1:] if has_counter_and_label else used
