"""CSV: a picture on each row, or pictures drawn across the cells of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from som_tui.errors import UserError
from som_tui.formats.read import text, vectors
from som_tui.formats.read.cells import FIELD_END, is_cell
from som_tui.formats.read.labels import LABEL_KEYS, NUMBER, keyed, unlabelled
from som_tui.formats.read.source import Source
from som_tui.sample import Sample, font_name

LONGEST = 1_000_000  # characters in a row
NOT_CELLS = {"", "id", "index", "no", "name", "file", "filename", "font", *LABEL_KEYS}


def read(source: Source) -> Iterator[Sample]:
    records = _records(source)
    first = []
    for number, record in records:
        first.append((number, record))
        if number >= vectors.LOOKED_AT or sum(len(each) for _, each in first) > LONGEST:
            break
    rows = [(number, record) for number, record in first if _is_long(record, source)]
    names = [name.lower() for name in rows.pop(0)[1]] if rows and _is_header(rows[0][1]) else []
    if rows and not names:  # Packed cells have a short header.
        above = [each for number, each in first if number < rows[0][0] and each]
        if above and len(above[-1]) == len(rows[0][1]) and _is_header(above[-1]):
            names = [name.lower() for name in above[-1]]
    kept = [
        column
        for column, field in enumerate(rows[0][1] if rows else [])
        if (names[column] not in NOT_CELLS if column < len(names) else field)
    ]
    lines = [FIELD_END.join(record[c] for c in kept if c < len(record)) for _, record in rows]
    if not (rows and NOT_CELLS & set(names) - {""}) and not vectors.are_vectors(lines, source):
        all_lines = (FIELD_END.join(record) for _, record in chain(first, records))
        yield from text.read_lines(all_lines, source)
        return
    column = vectors.label_column_of(lines, source) if len(kept) > 1 else None
    nameless = unlabelled(source)
    for number, record in chain(first, records):
        if number < rows[0][0] or not record:
            continue
        try:
            if len(record) != len(rows[0][1]):
                raise UserError(f"this row has {len(record)} fields, not {len(rows[0][1])}")
            named = dict(zip(names, record, strict=False))
            like = nameless._replace(font=font_name(named.get("font") or nameless.font))
            like = keyed(like, named, source)
            yield vectors.sample_in([record[c] for c in kept], column, like, source)
        except UserError as error:
            raise source.error(error, number) from None


def _records(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and fields. Excel writes ; where the comma is the decimal point."""
    some = [line[:LONGEST] for line in islice(source.lines(), vectors.LOOKED_AT)]
    declared = re.fullmatch(r'"?sep=(.)"?', some[0]) if some else None
    counts = {mark: sum(line.count(mark) for line in some) for mark in ";\t,|"}
    counts[","] //= 2
    delimiter = declared[1] if declared else max(counts, key=counts.__getitem__)
    lines = (_checked(line, source) for line in source.lines())
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            record = list(map(str.strip, record))
            while record and not record[-1]:
                record.pop()
            yield reader.line_num, record
    except csv.Error as error:
        raise source.error(f"this is not CSV ({error})", reader.line_num) from None


def _checked(line: str, source: Source) -> str:
    if len(line) > LONGEST:
        raise source.error(f"a row is longer than {LONGEST:,} characters, the limit")
    return line


def _is_long(record: list[str], source: Source) -> bool:
    """Whether it has enough cells for a whole picture, in its fields or packed in one."""
    fewest = min(vectors.widths(source))
    return len(record) >= fewest or any(
        len(field) >= fewest and vectors.are_vectors([field], source) for field in record
    )


def _is_header(record: list[str]) -> bool:
    """It has names where the rows have cells, or the numbers of the columns, as pandas writes."""
    numbers = [field for field in record if NUMBER.fullmatch(field)]
    counts_up = len(numbers) > 8 and len(set(numbers)) == len(numbers) > len(record) - 3
    counts_up = counts_up and numbers == sorted(numbers, key=lambda n: (len(n), n))
    words = sum(len(field) > 1 and field[0].isalpha() and not is_cell(field) for field in record)
    return counts_up or words > len(record) / 2
