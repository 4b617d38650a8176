"""The one reader of tables, which turns lines of cells from any format into pictures.

The lines are either the rows of one picture, or records. A record is a whole picture on one line,
called a vector, perhaps with a label at one end or a column for each class after it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from som_tui.characters import is_character
from som_tui.errors import UserError
from som_tui.formats.read.labels import NUMBER, Label, in_column, labelled, whole_number
from som_tui.formats.read.source import OtherKind, Picture, Source
from som_tui.formats.read.tables.cells import (
    FIELD_END,
    INK,
    PAPER,
    BadPicture,
    fields,
    from_fields,
    picture_of,
    plain,
    value_of,
)

Record = Sequence[str]  # the fields of one line

# The picture sizes that courses on neural networks use, as the width for each number of pixels.
COURSE_WIDTHS = {5 * 7: 5, 7 * 7: 7, 7 * 9: 7, 8 * 8: 8, 28 * 28: 28}
USUAL_LENGTHS = frozenset({*COURSE_WIDTHS, *(side * side for side in range(5, 129))})
NARROWEST, LOWEST = 3, 5  # the least width and height of a legible bitmap, in pixels
LARGEST = 256  # the most pixels to a side of a bitmap whose size is not given
FEWEST_CELLS = NARROWEST * LOWEST
# The least and the most that a picture's height divided by its width may be.
FLATTEST, TALLEST = 0.6, 2.4
USUAL_SHAPE = 7 / 5
# A line of pixels is taken as a whole letter, not as one row of a large letter, if it has at least
# this many separate runs of ink.
FEWEST_RUNS = 5
# In a folder, a table is skipped as not being pictures if over this share of its numbers are
# mid-grey: nearer the middle of their range than either end.
MOST_GREY = 0.4
FIRST_LINES = 50  # Which columns hold labels is worked out from this many lines of a table.
# Only this many characters of a line are used to work out how a table is arranged.
LONGEST = 100_000

# Matches a column's name that gives a label, and captures the label: A, "A", A1, A.1 or letter_A.
_COLUMN_NAME = re.compile(r"""["']?(?:[A-Za-z]{2,}_)?([^\s"'])(?:(?<=[^\W\d])[._-]?\d+)?["']?""")


class Columns(NamedTuple):
    """Which fields of a line hold its label. The others are the pixels of a flattened bitmap."""

    label: int | None = None  # 0 for the first field, or else the field after the last cell
    names: Sequence[str] = ()  # the header's name for each column, if there is a header

    def picture(self, record: Record, base: Picture, source: Source, line: int | None) -> Picture:
        """Read one line as a whole picture.

        `base` gives the font, and any label from a named column.
        """
        label = self._label(record, source)
        if label != Label() and not (self.names and base.sample.letter):
            base = labelled(base, label)
        cells = record[1:] if self.label == 0 else record[: self.label]
        if len(cells) == 1:  # They are packed into one field.
            cells = spaced if len(spaced := fields(cells[0])) > 1 else list(cells[0])
        size = source.options.size
        if not (len(cells) == size[0] * size[1] if size else sizes_of(len(cells))):
            raise _wrong_length(len(cells))
        return picture_of(base, *from_fields([cells]), "vector", line)

    def _label(self, record: Record, source: Source) -> Label:
        """Return the label in a record's label column, or the class whose column holds its 1."""
        if self.label is None or self.label >= len(record):
            return Label()
        if self.label == 0 or self.label == len(record) - 1:
            return in_column(record[self.label], source)
        classes, names = record[self.label :], self.names[self.label :]
        if not (marked := _marked_classes([classes])):
            raise BadPicture("this line has no single label or class after its cells; correct it")
        number = marked[0]
        name = names[number].rpartition("_")[2] if number < len(names) else ""  # A, or class_A
        if len(name) == 1:
            return in_column(name, source)
        return Label(str(number), "class") if len(classes) in (10, 26) else Label(None, "columns")


def pictures_in(
    lines: Sequence[str], base: Picture, source: Source, start: int | None = None
) -> Iterator[Picture]:
    """Read lines as one bitmap, or as a bitmap each. `start` is the first line's number."""
    if not (are_records(lines, source) or (len(lines) == 1 and _is_whole(lines[0], base))):
        yield picture_of(base, *plain(lines), "drawn", start)
        return
    columns, length = columns_of(lines, source), 0
    for number, line in enumerate(lines):
        try:
            picture = columns.picture(fields(line), base, source, start and start + number)
            length = length or len(picture.rows[0])
            if len(picture.rows[0]) not in (length, *COURSE_WIDTHS):
                raise _wrong_length(len(picture.rows[0]))
        except UserError as error:
            raise BadPicture(str(error), number) from None
        yield picture


def labels_in_header(names: Record) -> list[str]:
    """Return the label that each column's name gives, or nothing if the names are not labels.

    The labels must include two different letters, which rules out names such as p1, p2 and p3.
    Fewer than half of them may be marks for pixels, such as X, which rules out a row of a bitmap.
    """
    labels = []
    for name in names:
        match = _COLUMN_NAME.fullmatch(unicodedata.normalize("NFC", name))
        if not (match and is_character(match[1])):
            return []
        labels.append(match[1])
    others = [label for label in labels if label not in INK + PAPER]
    letters = set(filter(str.isalpha, others))
    return labels if len(letters) > 1 and 2 * len(others) > len(labels) else []


def check_not_weights(lines: Sequence[str], source: Source) -> None:
    """Refuse numbers that are a network's weights, and in a folder any table of results too."""
    records = [fields(line[:LONGEST]) for line in lines[:FIRST_LINES] if line.strip()]
    parsed = (list(map(value_of, record)) for record in records if len(record) > 1)
    numeric = [values for values in parsed if None not in values]
    numbers = [value or 0 for values in numeric for value in values]
    if 2 * len(numeric) <= len(records) or len(set(numbers)) <= 3 or source.options.force:
        return
    low, high = min(numbers), max(numbers)
    grey = sum(abs(number - (low + high) / 2) < (high - low) / 4 for number in numbers)
    if -1 < low < 0 < high < 1 or (source.folder and grey > MOST_GREY * len(numbers)):
        raise OtherKind(source.error("these numbers look like weights; --force reads them as ink"))


@lru_cache(maxsize=256)
def sizes_of(cells: int) -> list[tuple[int, int]]:
    """Return each width and height that a letter of so many pixels may have, commonest first."""

    def rarity(size: tuple[int, int]) -> tuple[bool, bool, float]:
        width, height = size
        return width != COURSE_WIDTHS.get(cells), width != height, abs(height / width - USUAL_SHAPE)

    widths = range(NARROWEST, LARGEST + 1)
    sizes = [(width, cells // width) for width in widths if cells % width == 0]
    likely = [(w, h) for w, h in sizes if LOWEST <= h <= LARGEST and FLATTEST <= h / w <= TALLEST]
    return sorted(likely, key=rarity)


def expected_lengths(source: Source, squares: bool = True) -> frozenset[int]:
    """Return the numbers of pixels that make a line a whole bitmap, even if it has no label."""
    if size := source.options.size:
        return frozenset([size[0] * size[1]])
    return USUAL_LENGTHS if squares else frozenset(COURSE_WIDTHS)


def is_vector(text: str) -> bool:
    """Return whether a text holds only pixel values, and enough of them for a whole bitmap."""
    cells = spaced if len(spaced := fields(text[:LONGEST])) > 1 else list(text)
    return len(cells) >= FEWEST_CELLS and None not in map(value_of, cells)


def _is_whole(line: str, base: Picture) -> bool:
    """Return whether a lone line is a whole picture: it is a list in JSON, or it has a label."""
    is_stated = base.sample.letter or line.endswith(FIELD_END)
    return bool(is_stated and is_vector(line) and _runs(line) > 1)


def are_records(lines: Sequence[str], source: Source) -> bool:
    """Return whether each line is a whole picture, rather than a row of one wide picture."""
    if not lines or (len(lines[0]) < FEWEST_CELLS and not source.options.size):
        return False
    records, lengths = _first_records(lines), expected_lengths(source)
    first = records[0]
    if len(first) == 2:  # The pixels may be packed into one field, beside a label.
        label, cells = sorted(first, key=len)
        is_labelled = _holds_labels(records, first.index(label)) and is_vector(cells)
        return len(label) < 5 and (len(cells) in lengths or is_labelled)
    if len(first) == 1:  # In # and ., a line of any other length is more likely a row of text.
        length, is_digits = len(first[0]), set(first[0]) <= {"0", "1"}
        return length in expected_lengths(source, is_digits) and _has_letters(lines, length)
    if len(first) in lengths:
        return _has_letters(lines, len(first)) or _holds_labels(records, _label_end(records))
    # A line of N*N + 1 fields may be a flattened square and its label, but a short one is more
    # often one row of a large letter.
    fits_beside_label = len(first) - 1 in expected_lengths(source, squares=len(first) > 100)
    if (end := _label_end(records)) is not None:
        is_cells = len(first) > FEWEST_CELLS and None not in map(value_of, first[1:-1])
        return fits_beside_label or (is_cells and _holds_labels(records, end))
    if _first_class_column(records, source):
        return True
    return fits_beside_label and len(lines) > 1 and _has_letters(lines, len(first) - 1)


def columns_of(lines: Sequence[str], source: Source) -> Columns:
    """Find which columns hold labels, in lines that are each a whole flattened bitmap."""
    records, lengths = _first_records(lines), expected_lengths(source)
    length, end = len(records[0]), _label_end(records)
    if length == 1:
        return Columns()
    if length in lengths:
        # 6x6 and 8x8 are as long as 5x7 and 7x9 with a label, whose first values may be 0 and 1.
        share = 0 if length - 1 in expected_lengths(source, squares=False) else 0.5
        return Columns(end if _holds_labels(records, end, share) else None)
    label = _first_class_column(records, source) or end
    if label is None and length - 1 in lengths:
        cause = "its lines seem to have a label, but at which end is unclear"
        raise source.error(f"{cause}; head that column `label` in a CSV")
    return Columns(label)


def _wrong_length(cells: int) -> BadPicture:
    return BadPicture(
        f"this line has {cells:,} cells, unlike the size that is expected; "
        f"correct it, or give --size WxH, where W times H is {cells:,}"
    )


def _first_records(lines: Sequence[str]) -> list[Record]:
    """Split the first lines, and the last, which has another label if they are sorted by label."""
    return [fields(line[:LONGEST]) for line in (*lines[:FIRST_LINES], *lines[FIRST_LINES:][-1:])]


def _has_letters(lines: Sequence[str], length: int) -> bool:
    """Return whether a typical line has enough runs of ink to be a whole letter."""
    try:
        runs = sorted(map(_runs, lines[:FIRST_LINES]))
    except BadPicture:
        return True  # The fault is reported, with its line, when the records are read.
    fewest = min(FEWEST_RUNS, (isqrt(length - 1) + 1) // 2 + 2)  # A small picture may have fewer.
    return len(lines) == 1 or runs[len(runs) // 2] >= fewest


def _runs(line: str) -> int:
    """Count the runs of ink in a line of pixel values."""
    (row,), _ = plain([line])
    return f".{row}".count(".#")


def _label_end(records: Sequence[Record]) -> int | None:
    """Return the first or the last column, whichever has more values that are odd for a pixel."""
    if len(records[0]) == 2:
        return int(len(records[0][1]) < len(records[0][0]))

    def unusual_values(column: int) -> tuple[int, int]:
        values = [record[column] for record in records if record]
        numbers = [whole_number(value) for value in values if NUMBER.fullmatch(value)]
        letters = sum(value_of(value) is None for value in values if not NUMBER.fullmatch(value))
        crosses = sum(value in "Xx" for value in values)  # X may be ink or a label.
        return letters, crosses + sum(number not in (-1, 0, 1, 255) for number in numbers)

    first, last = unusual_values(0), unusual_values(-1)
    if first == last:
        return None
    return 0 if first > last else len(records[0]) - 1


def _holds_labels(records: Sequence[Record], column: int | None, share: float = 0.5) -> bool:
    """Return whether over `share` of a column's values are unlike the table's pixel values."""
    if column is None:
        return False
    tones = {field for record in records for field in record[1:-1]}
    values = [each[column] for each in records if column < len(each) and each[column] not in tones]
    labels = sum(len(tones) == 2 or value_of(value) is None for value in values)
    return labels > share * len(records)


def _first_class_column(records: Sequence[Record], source: Source) -> int | None:
    """Return where the picture ends, if a column for each class follows it."""
    before_classes = {len(records[0]) - classes for classes in (10, 26)} & expected_lengths(source)
    ends = {*COURSE_WIDTHS, *expected_lengths(source, squares=False), *before_classes}
    for end in sorted(ends, reverse=True):
        if len(set(_marked_classes([record[end:] for record in records]))) > 1:
            return end
    return None


def _marked_classes(records: Sequence[Record]) -> list[int]:
    """Return where the 1 is in each record, if each has a single 1 among 0s or -1s."""
    values = [list(map(value_of, record)) for record in records]
    is_one_hot = all(each.count(1) == 1 and set(each) <= {-1, 0, 1} for each in values)
    return [each.index(1) for each in values] if is_one_hot else []
