"""Cut text into blocks of pixel rows, at empty lines, dividers and lines that name a character."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from som_tui.formats.read.source import MAX_GLYPHS, Source
from som_tui.formats.read.tables.cells import FIELD_END, INK, PAPER, fields

# The fewest rows that can show a letter. A shorter run of rows in a title is only decoration.
FEWEST_ROWS = 3
# In a picture drawn on spaces, a line of spaces is a blank row if fewer rows than this precede it.
SHORT = 5

# Matches the heading above a picture, which gives its label, a colon and perhaps its font. Examples
# are `A: Slab`, `12:`, `A?:` (not taught), `?:` (no label) and `'g' drop 2: Slab`.
HEADING = re.compile(
    r"\s*(?P<before>\? ?)?(?:'(?P<quoted>.)'|(?P<bare>\d+|[^\s?\0][\u0300-\u036f]*))?"
    r"(?P<after> ?\?)?(?: +drop +(?P<drop>-?\d{1,9}))?(?P<last> ?\?)?(?<=\S)\s*:(?P<font>.*)",
    re.IGNORECASE,
)
# Matches a line that holds only a picture's label, such as `A`, `A1`, `12`, `Letter A` or `# A`.
_LABEL = re.compile(
    r"(?:(?:#|//) (?=[^\W\dXx]))?(?:(?:letter|digit|label|class):? +)?"
    rf"([+-]?[1-9]\d?\d?|0|[^\s{re.escape('#*@█._·-')}])(?:(?<=[a-z])[_-]?[1-9]\d?)?:?",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*([-_=~+─])\1{2,}")


class Block(NamedTuple):
    """A heading such as `A: Slab`, a lone label such as `A`, or consecutive rows of pixels."""

    line: int  # where it starts, from 1
    rows: list[str]
    heading: re.Match[str] | None = None
    label: str = ""


def blocks_in(lines: Iterable[str], source: Source) -> Iterator[Block]:
    """Yield the text's headings (`A: Slab`), lone labels (`A`) and runs of pixel rows, in order."""
    rows: list[str] = []
    start, width, is_headed = 0, 0, False
    for number, line in enumerate(lines, 1):
        text = line.rstrip() if line.strip(",; \t") else ""
        heading = HEADING.match(text) if ":" in text else None
        if not heading and (text or (len(line) == width and _has_spaces_as_paper(rows))):
            start, width = start if rows else number, len(line)
            rows.append(text)
            if len(rows) > MAX_GLYPHS:
                limit = f"{MAX_GLYPHS:,} lines with no empty one, the limit"
                raise source.error(f"more than {limit}; take them in parts")
            continue
        if rows:
            yield from _split(start, rows, is_headed)
            rows, is_headed = [], False
        if heading:
            yield Block(number, [], heading)
            is_headed = True
    yield from _split(start, rows, is_headed)


def label_in(line: str) -> str:
    """Return the letter or number that stands alone on a line, if one does."""
    found = _LABEL.fullmatch(line.strip(" \t,;" + FIELD_END))
    return found[1] if found else ""


def _has_spaces_as_paper(rows: list[str]) -> bool:
    """Return whether these are the first few rows of a bitmap whose blank pixels are spaces."""
    return 0 < len(rows) < SHORT and set("".join(rows)) <= set(INK + " \t")


def _split(start: int, rows: list[str], is_headed: bool) -> Iterator[Block]:
    """Split lines of ASCII art at dividers, and at lines that only name a character.

    Under a heading such as `A: Slab`, which already names it, only dividers split the lines.
    """
    if rows and not "".join(rows).strip("#."):  # Most runs are in # and . alone, so have neither.
        yield Block(start, rows)
        return
    labels = {} if is_headed else _labels(rows)
    for first, end in pairwise([-1, *labels, len(rows)]):
        if first in labels:
            yield Block(start + first, [], label=labels[first])
        yield from _between_rules(start + first + 1, rows[first + 1 : end])


def _labels(rows: list[str]) -> dict[int, str]:
    """Find the lines of ASCII art that only name a character. X, 1 and 0 could also be pixels.

    They are labels if no other row has that mark, or if the others are all wider and show paper.
    """
    found = {n: label for n, row in enumerate(rows) if (label := label_in(row))}
    if not found:
        return {}
    others = [row for n, row in enumerate(rows) if n not in found and not _RULE.fullmatch(row)]
    marks = set().union(*others)
    shows_paper = not marks.isdisjoint(PAPER.strip()) and (
        len(set(map(len, others))) == 1 or {len(fields(row)) > 1 for row in others} == {True}
    )
    narrowest = min(map(len, others), default=0)
    inks = {field for row in others if FIELD_END in row for field in fields(row) if field}
    if len(inks) == 1:  # If a spreadsheet leaves blank pixels empty, a row may be a lone 255.
        found = {n: label for n, label in found.items() if label not in inks or label in INK}

    def is_label(row: str, label: str) -> bool:
        could_be_cells = set(row) <= set(f"{INK}{PAPER}{FIELD_END}\t")
        is_only_use = bool(others) and marks.isdisjoint(label)
        is_too_short = shows_paper and 2 * len(label) < narrowest and len(row) < narrowest
        stands_alone = len(rows) == 1 and label.isalnum()
        return not could_be_cells or is_only_use or is_too_short or stands_alone

    return {number: label for number, label in found.items() if is_label(rows[number], label)}


def _between_rules(start: int, rows: list[str]) -> list[Block]:
    """Cut a run of rows at its ruled lines.

    A row of dashes may be blank pixels. It is a ruled line only if it separates bitmaps of equal
    height that use some other mark for a blank.
    """
    rules = {n: rule[1] for n, row in enumerate(rows) if (rule := _RULE.fullmatch(row))}
    if not rules:
        return [Block(start, rows)] if rows else []
    lines = {n: mark for n, mark in rules.items() if mark not in PAPER}
    ends = pairwise([-1, *(lines or rules), len(rows)])
    parts = [Block(start + a + 1, rows[a + 1 : b]) for a, b in ends if b > a + 1]
    if lines:
        return [block for part in parts for block in _between_rules(part.line, part.rows)]
    if not parts:
        return parts
    rest = [row for part in parts for row in part.rows]
    cells = set().union(*(fields(row) if re.search(r"\d[\s,;]", row) else row for row in rest))
    heights = {len(part.rows) for part in parts}
    other_paper = cells - set(INK + "\t") and cells.isdisjoint(rules.values())
    is_ruled = other_paper and len(heights) == 1 and min(heights) >= FEWEST_ROWS
    return parts if is_ruled else [Block(start, rows)]
