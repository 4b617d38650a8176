"""Pictures in text, each under an optional heading like `L: Slab`, or a bare label like `L`."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

from som_tui.characters import checked_character
from som_tui.errors import UserError
from som_tui.formats.read.labels import NUMBER, Label, bare_label, character, from_name, labelled
from som_tui.formats.read.source import OtherKind, Picture, Source
from som_tui.formats.read.tables.blocks import FEWEST_ROWS, HEADING, Block, blocks_in, label_in
from som_tui.formats.read.tables.cells import (
    FIELD_END,
    INK,
    PAPER,
    STRAY,
    BadPicture,
    fields,
    value_of,
)
from som_tui.formats.read.tables.table import (
    Columns,
    are_records,
    check_not_weights,
    is_vector,
    labels_in_header,
    pictures_in,
)
from som_tui.sample import MAX_OFFSET, Sample, font_name

TITLE_LINES = 1000  # A title above the first picture may have this many lines.

# The characters that a row of pixels may hold, escaped for use in a regular expression.
_CELLS = re.escape(f"{FIELD_END}\t,;{INK}{PAPER}")
_ROW = f"(?=.*[{re.escape(INK)}])[{_CELLS}]{{3,}}+\n"
# Matches any sign that a text was meant to hold a picture: two rows of pixels, a line such as `A:`
# over two rows in any characters, or a long line of ones and zeros.
_SOME_PICTURE = re.compile(
    rf"(?m)^(?:{_ROW}{_ROW}|[A-Z?]\??:.*\n(?: *\S+ *\n){{2}})|[{_CELLS}]{{35}}(?<=[01])"
)
# Matches a line such as `A = 0110...` or `A =`, and captures the label and what follows the =.
_ASSIGNMENT = re.compile(r"\s*([^\W_]|'.')\s*=(?!=)(.*)")


def read(source: Source) -> Iterator[Picture]:
    return read_lines(source.lines(), source)


def read_lines(lines: Iterator[str], source: Source) -> Iterator[Picture]:
    """Read lines of text. If they fail and show nothing like a picture, raise `OtherKind`."""
    lines = map(_assignment_as_heading, lines)
    first = list(islice(lines, TITLE_LINES))
    check_not_weights(first, source)
    try:
        title = first[: _title_length(first, source)]
        below_title = chain([""] * len(title), first[len(title) :], lines)
        pictures = _with_file_label(below_title, source)
        labels = _header_labels(title[-1]) if title else []
        yield from (picture._replace(column_labels=labels) for picture in islice(pictures, 1))
        yield from pictures
    except UserError as error:
        if _SOME_PICTURE.search("".join(f"{line[:1000]}\n" for line in first)):
            raise
        raise OtherKind(error) from None


def _assignment_as_heading(line: str) -> str:
    """Rewrite `A = ...` as `A: ...`, if only pixel values follow."""
    found = _ASSIGNMENT.match(line) if "=" in line else None
    if not found:
        return line
    cells = found[2].strip(" \t\"';")
    return f"{found[1]}:{cells}" if not cells or is_vector(cells) else line


def _with_file_label(lines: Iterable[str], source: Source) -> Iterator[Picture]:
    """Read the pictures. If there is only one and it has no label, the file's name may give one."""
    blocks = blocks_in(lines, source)
    first = list(islice(blocks, 3))
    pictures = _pictures_in(chain(first, blocks), source)
    some = list(islice(pictures, 2))
    if len(some) == 1 and not some[0].sample.letter and not any(block.heading for block in first):
        if some[0].form != "vector" and _is_no_picture(first[-1].rows, some[0].rows, source):
            return
        if (named := from_name(source)).origin != "exact":
            some = [some[0]._replace(sample=named.sample, origin=named.origin)]
    yield from chain(some, pictures)


def _pictures_in(blocks: Iterable[Block], source: Source) -> Iterator[Picture]:
    """Yield the text's bitmaps, each named by any line such as `A: Slab` or `A` above it."""
    unlabelled = source.unlabelled()
    above: Block | None = None  # a heading or a label that is waiting for its picture
    previous = None  # the last run of rows
    for block in chain(blocks, [Block(0, [])]):
        if block.rows:
            yield from _pictures_under(above, block, unlabelled, source)
            if previous and not above:
                _check_not_split(previous, block, source)
            above, previous = None, block
            continue
        if above and above.heading and is_vector(cells := above.heading["font"].strip()):
            try:  # The picture follows the colon, as in `A: 0111010001...`.
                base = _headed(unlabelled, above.heading, "", source)
                yield Columns().picture([cells], base, source, above.line)
            except UserError as error:
                raise source.error(error, above.line) from None
        elif above and not NUMBER.fullmatch(above.label):
            cause = "this heading has no picture; draw one under it, or remove it"
            raise source.error(cause, above.line)
        above = block


def _pictures_under(
    above: Block | None, block: Block, base: Picture, source: Source
) -> Iterator[Picture]:
    """Read one run of rows, with the label and the font that stand above it."""
    rows = block.rows
    if rows[0][:1].isspace():
        rows = textwrap.dedent("\n".join(rows)).split("\n")
    try:
        if above and above.heading:
            base = _headed(base, above.heading, above.heading["font"].strip(), source)
        elif above:
            base = labelled(base, bare_label(above.label, source))
    except UserError as error:
        raise source.error(error, above and above.line) from None
    try:
        yield from pictures_in(rows, base, source, block.line)
    except BadPicture as error:
        hint = " (a heading looks like `A: Slab`)" if _is_prose(rows[error.row]) else ""
        raise source.error(f"{error}{hint}", block.line + error.row) from None


def _headed(base: Picture, heading: re.Match[str], font: str, source: Source) -> Picture:
    """Copy `base` with the character, font and offset from a line such as `'g' drop 2: Slab`."""
    quoted, bare, drop = heading["quoted"], heading["bare"], int(heading["drop"] or 0)
    if abs(drop) > MAX_OFFSET:
        raise UserError(f"a drop of {drop} rows is too large; the limit is {MAX_OFFSET}")
    if bare and not font and NUMBER.fullmatch(bare):
        return labelled(Picture(base.sample._replace(drop=drop)), bare_label(bare, source))
    if font.startswith('"') and "\\" in font:  # An export writes an awkward name as a JSON string.
        with suppress(ValueError):
            font = json.loads(font)
    label = Label(checked_character(quoted)) if quoted else character(bare) if bare else Label()
    has_question_mark = any(heading.group("before", "after", "last"))
    taught = bool(label.text) and not has_question_mark
    name = font_name(font or base.sample.font)
    return Picture(Sample(base.sample.glyph, name, label.text, taught, drop=drop), label.origin)


def _check_not_split(first: Block, second: Block, source: Source) -> None:
    """Refuse two runs of rows that seem to be one picture with an empty line inside it."""
    for part in first, second:
        if len(part.rows) < FEWEST_ROWS and not are_records(part.rows, source):
            some = "this row stands" if len(part.rows) == 1 else "these two rows stand"
            raise source.error(f"{some} alone; remove any empty line inside a picture", part.line)


def _title_length(lines: list[str], source: Source) -> int:
    """Count the lines of prose before the first bitmap, and ornaments before a line like `A:`."""
    title_end = rows = 0
    for number, line in enumerate(lines):
        if HEADING.match(line):
            title_end = number
            break
        if are_records([line], source) and not _header_labels(line):
            break
        if _is_prose(line):
            title_end, rows = number + 1, 0
        elif not line.strip():
            rows = 0
        elif any(mark.isalnum() or mark in INK for mark in line):
            rows += 1
        if rows == FEWEST_ROWS:
            break
    return title_end


def _header_labels(line: str) -> list[str]:
    """Return the labels in a header row, such as `A B C`, `# A B C` or `ABC`, or else nothing."""
    names = fields(line.removeprefix("#"))
    return labels_in_header(list(names[0]) if len(names) == 1 else names)


def _is_prose(line: str) -> bool:
    """Return whether a line is words.

    A row with one wrong mark is not, so its mistake gets reported.
    """
    cells = [value_of(field) is not None for field in fields(line[:1000]) if field]
    is_row = all(cells) or sum(cells) > max(2, len(cells) - 2)
    strays = set(STRAY.findall(line[:1000])) - {FIELD_END}
    return len(strays) > 1 and not (is_row or label_in(line))


def _is_no_picture(lines: list[str], rows: Sequence[str], source: Source) -> bool:
    """Return whether a file's only picture is really a version number or a list of results.

    `lines` are as they were written, and `rows` are the same in # and . alone.
    """
    marks = set("".join(lines))
    if not (source.folder or "1" in marks):
        return False
    if source.folder and not marks.isdisjoint("23456789"):
        return sum("#" in column for column in zip_longest(*rows)) < FEWEST_ROWS
    return len(lines) < FEWEST_ROWS or marks == set("01.") or max(map(len, lines)) < FEWEST_ROWS
