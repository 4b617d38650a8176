"""Cut lines of text into blocks at empty lines, headings, bare labels and ruled lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from som_tui.formats.read.cells import FIELD_END, INK, PAPER, fields
from som_tui.formats.read.source import MAX_GLYPHS, Source

FEWEST_ROWS = 3  # that can show a letter; fewer, among prose, are a rule or an ornament
SHORT = 5  # rows: a picture with fewer may go on after a row of spaces

# `A: Slab`, `A?:`, `?:`, `'a': Slab`, `'g' drop 2: Slab`, `12:`
HEADING = re.compile(
    r"\s*(?P<before>\? ?)?(?:'(?P<quoted>.)'|(?P<bare>\d+|[^\s?\0][\u0300-\u036f]*))?"
    r"(?P<after> ?\?)?(?: +drop +(?P<drop>-?\d{1,9}))?(?P<last> ?\?)?(?<=\S)\s*:(?P<font>.*)",
    re.IGNORECASE,
)
# `A`, `12`, `Letter A`, `# A`
LABEL = re.compile(
    r"(?:(?:#|//) (?=[^\W\dXx]))?(?:(?:letter|digit|label|class):? +)?"
    rf"([+-]?[1-9]\d?\d?|0|[^\s{re.escape('#*@█._·-')}]):?",
    re.IGNORECASE,
)
_RULE = re.compile(r"([-_=~+─])\1{2,}")


class Block(NamedTuple):
    """A heading, a bare label, or a run of rows."""

    line: int  # where it starts, from 1
    rows: list[str]
    heading: re.Match[str] | None = None
    label: str = ""


def blocks_in(lines: Iterable[str], source: Source) -> Iterator[Block]:
    rows: list[str] = []
    start, width, headed = 0, 0, False
    for number, line in enumerate(lines, 1):
        text = line.rstrip()
        heading = HEADING.match(text) if ":" in text else None
        if not heading and (text or (len(line) == width and _may_go_on(rows))):
            start, width = start if rows else number, len(line)
            rows.append(text)
            if len(rows) > MAX_GLYPHS:
                limit = f"{MAX_GLYPHS:,} lines with no empty one, the limit"
                raise source.error(f"more than {limit}; take them in parts")
            continue
        if rows:
            yield from _split(start, rows, headed)
            rows, headed = [], False
        if heading:
            yield Block(number, [], heading)
            headed = True
    yield from _split(start, rows, headed)


def _may_go_on(rows: list[str]) -> bool:
    """Where spaces are the paper, a line of them that is as wide as the last row is a row."""
    return 0 < len(rows) < SHORT and set("".join(rows)) <= set(INK + " ")


def _split(start: int, rows: list[str], headed: bool) -> Iterator[Block]:
    """Under a heading, nothing is a label."""
    labels = {} if headed else _labels(rows)
    for first, end in pairwise([-1, *labels, len(rows)]):
        if first in labels:
            yield Block(start + first, [], label=labels[first])
        yield from _between_rules(start + first + 1, rows[first + 1 : end])


def _labels(rows: list[str]) -> dict[int, str]:
    """X, 1 and 0 could be rows too. They are labels where the picture has no row like them."""
    bare = [row.strip(" \t,;" + FIELD_END) for row in rows]
    found = {n: label[1] for n, row in enumerate(bare) if (label := LABEL.fullmatch(row))}
    if not found:
        return {}
    others = [row for n, row in enumerate(rows) if n not in found and not _RULE.fullmatch(bare[n])]
    marks = set().union(*others)
    shows_paper = not marks.isdisjoint(PAPER.strip()) and (
        len(set(map(len, others))) == 1 or {len(fields(row)) > 1 for row in others} == {True}
    )
    narrowest = min(map(len, others), default=0)
    return {
        n: label
        for n, label in found.items()
        if not set(bare[n]) <= set(INK + PAPER)
        or (others and marks.isdisjoint(label))
        or (shows_paper and len(rows[n].rstrip(FIELD_END)) < narrowest)
        or (len(rows) == 1 and label.isalnum())
    }


def _between_rules(start: int, rows: list[str]) -> Iterator[Block]:
    """Dashes could be a row of paper. They are a rule where paper is some other mark."""
    rules = [bool(_RULE.fullmatch(row.strip())) for row in rows]
    parts = [Block(start, rows)] if rows else []
    if any(rules):
        runs = [list(run) for rule, run in groupby(range(len(rows)), rules.__getitem__) if not rule]
        cut = [Block(start + run[0], rows[run[0] : run[-1] + 1]) for run in runs]
        ruled_in = {row.strip()[0] for row, rule in zip(rows, rules, strict=True) if rule}
        marks = set().union(*(row for part in cut for row in part.rows))
        heights = {len(part.rows) for part in cut}
        even = len(heights) == 1 and min(heights) >= FEWEST_ROWS
        paper = marks - set(INK)
        if not cut or ruled_in.isdisjoint(PAPER) or (even and paper and not _uses(cut, ruled_in)):
            parts = cut
    yield from parts


def _uses(parts: list[Block], marks: set[str]) -> bool:
    """Whether any of the marks is a cell, which the sign of a number is not."""
    rows = (row for part in parts for row in part.rows)
    return any(
        marks & set(fields(row) if len(fields(row)) > 1 and "1" in row else row) for row in rows
    )
