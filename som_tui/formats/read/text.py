"""Pictures in text, each under an optional heading like `L: Slab`, or a bare label like `L`."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from som_tui.characters import CAPITALS, checked_character
from som_tui.errors import UserError
from som_tui.formats.read.blocks import FEWEST_ROWS, Block, blocks_in
from som_tui.formats.read.cells import INK, PAPER, STRAY, BadPicture, fields, is_cell
from som_tui.formats.read.labels import NUMBER, character, from_name, labelled, unlabelled
from som_tui.formats.read.source import OtherKind, Source
from som_tui.formats.read.vectors import are_vectors, samples_from
from som_tui.sample import MAX_OFFSET, Sample, font_name

TITLE_LINES = 1000  # that may stand above the first picture

# Three rows of ink and paper, or a heading over two rows in any characters.
_ROW = f"[\0\t,;{re.escape(PAPER)}]*+[{re.escape(INK)}][\0\t,;{re.escape(INK + PAPER)}]*+\n"
_SOME_PICTURE = re.compile(rf"(?m)^(?:(?:{_ROW}){{2}}|[A-Z?]\??:.*\n(?: *\S+ *\n){{2}})")


def read(source: Source) -> Iterator[Sample]:
    return read_lines(source.lines(), source)


def read_lines(lines: Iterator[str], source: Source) -> Iterator[Sample]:
    """A README among fonts is no fault, but a faulty picture is."""
    first = list(islice(lines, TITLE_LINES))
    count = 0
    try:
        for count, sample in enumerate(_named(chain(first, lines), source), 1):  # noqa: B007
            yield sample
    except UserError as error:
        if count or _SOME_PICTURE.search("".join(f"{line[:1000]}\n" for line in first)):
            raise
        raise OtherKind(error) from None


def _named(lines: Iterable[str], source: Source) -> Iterator[Sample]:
    """A file of one picture, with no letter above it, may have one in its name."""
    blocks = _after_title(blocks_in(lines, source), source)
    first = list(islice(blocks, 3))
    samples = samples_in_blocks(chain(first, blocks), source)
    some = list(islice(samples, 2))
    if len(some) == 1 and not some[0].letter and not any(block.heading for block in first):
        if _is_stray(first[-1].rows, source):
            raise OtherKind(source.error("it holds no glyphs; check that it is the right file"))
        some = [from_name(source)._replace(glyph=some[0].glyph)]
    yield from chain(some, samples)


def samples_in_blocks(blocks: Iterable[Block], source: Source) -> Iterator[Sample]:
    nameless = unlabelled(source)
    above: Block | None = None  # a heading or a label that is waiting for its picture
    last = None  # the picture before
    for block in chain(blocks, [Block(0, [])]):
        if block.rows:
            yield from _samples(block, above, nameless, source)
            _check_whole(None if above else last, block, source)
            above, last = None, block
            continue
        if above and above.heading and are_vectors([above.heading["font"].strip()], source):
            picture = Block(above.line, [above.heading["font"].strip()])  # `A:0111010001...`
            yield from _samples(picture, above, nameless, source)
        elif above and not NUMBER.fullmatch(above.label):
            raise source.error(
                "this heading has no picture; draw one under it, or remove it", above.line
            )
        above = block


def _samples(block: Block, above: Block | None, like: Sample, source: Source) -> Iterator[Sample]:
    rows = block.rows
    if rows[0][:1].isspace():
        rows = textwrap.dedent("\n".join(rows)).split("\n")
    try:
        if above and above.heading:
            font = "" if above.line == block.line else above.heading["font"].strip()
            like = _headed(like, above.heading, font, source)
        elif above:
            like = labelled(like, above.label, source)
    except UserError as error:
        raise source.error(error, above and above.line) from None
    try:
        yield from samples_from(rows, like, source)
    except BadPicture as error:
        hint = " (a heading looks like `A: Slab`)" if _is_prose(rows[error.row]) else ""
        raise source.error(f"{error}{hint}", block.line + error.row) from None


def _headed(like: Sample, heading: re.Match[str], font: str, source: Source) -> Sample:
    quoted, bare, drop = heading["quoted"], heading["bare"], int(heading["drop"] or 0)
    if abs(drop) > MAX_OFFSET:
        raise UserError(f"a drop of {drop} rows is too large; the limit is {MAX_OFFSET}")
    if bare and not font and NUMBER.fullmatch(bare):
        return labelled(like._replace(drop=drop), bare, source)
    if font.startswith('"') and "\\" in font:  # A name that a line can't carry is a JSON string.
        with suppress(ValueError):
            font = json.loads(font)
    letter = checked_character(quoted) if quoted else character(bare, source) if bare else None
    source.has_capitals |= letter in CAPITALS
    taught = bool(letter) and not any(heading.group("before", "after", "last"))
    return Sample(like.glyph, font_name(font or like.font), letter, taught, drop=drop)


def _check_whole(last: Block | None, block: Block, source: Source) -> None:
    """Two runs of rows with nothing but a gap between them may be one picture with a hole."""
    for part in (last, block) if last else ():
        if len(part.rows) < FEWEST_ROWS and not are_vectors(part.rows, source):
            some = "this row stands" if len(part.rows) == 1 else "these two rows stand"
            raise source.error(f"{some} alone; remove any empty line inside a picture", part.line)


def _after_title(blocks: Iterator[Block], source: Source) -> Iterator[Block]:
    """Drop the prose above the first picture, and above the first heading any ornaments too."""
    first: list[Block] = []
    for block in blocks:
        first.append(block)
        if block.heading or block.line + len(block.rows) > TITLE_LINES:
            break
    headed = bool(first and first[-1].heading)
    begun = False
    for block in first:
        if block.rows and (headed or not begun) and not are_vectors(block.rows, source):
            prose = [n + 1 for n, row in enumerate(block.rows[:TITLE_LINES]) if _is_words(row)]
            if headed and not begun and _is_title(block.rows):
                continue
            if prose and not begun:
                block = Block(block.line + prose[-1], block.rows[prose[-1] :])
                if len(block.rows) < FEWEST_ROWS and not are_vectors(block.rows, source):
                    continue
            elif headed and _is_title(block.rows):
                continue
        begun = True
        yield block
    yield from blocks


def _is_title(rows: list[str]) -> bool:
    """A picture with a slip of the finger in it is not a title: it must be reported."""
    text = "".join(rows[:TITLE_LINES])
    return len(rows) < FEWEST_ROWS or _is_prose(text) or set(text).isdisjoint(INK)


def _is_prose(text: str) -> bool:
    return len({mark for mark in STRAY.findall(text[:1000]) if mark.isalpha()}) > 1


def _is_words(row: str) -> bool:
    return _is_prose(row) and not all(map(is_cell, fields(row[:1000])[:-1] or [row]))


def _is_stray(rows: list[str], source: Source) -> bool:
    """A version number or a list of targets is made of cells too."""
    marks = set("".join(rows))
    if are_vectors(rows, source) or not (source.in_folder or "1" in marks):
        return False
    return len(rows) < FEWEST_ROWS or marks == set("01.") or max(map(len, rows)) < FEWEST_ROWS
