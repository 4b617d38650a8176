"""Pictures in # and ., set apart by blank lines, each under an optional heading like `L: Slab`."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.formats.cells import INK, PAPER, STRAY, BadPicture, to_glyph
from som_tui.formats.source import MAX_GLYPHS, REPORT_EVERY, OtherKind, Source, split_lines
from som_tui.glyph import Glyph
from som_tui.sample import Sample, counted, font_name, printable

FEWEST_ROWS = 3  # that can show a letter; fewer, among prose, are a rule or an ornament

_HEADING = re.compile(r"\s*(?P<mark>[A-Za-z] ?\??|\? ?[A-Za-z]?)\s*:(?P<font>.*)")
# Two rows of ink and paper, or a heading over two rows in other characters.
_ROW = f"[\t{re.escape(PAPER)}]*+[{re.escape(INK)}][\t{re.escape(INK + PAPER)}]*+\n"
_SOME_PICTURE = re.compile(rf"(?m)^(?:{_ROW}{_ROW}|[A-Z?]\??:.*\n(?: *\S+ *\n){{2}})")


class Block(NamedTuple):
    """A heading, a run of rows, or both."""

    heading: re.Match[str] | None
    line: int  # where it starts, from 1
    row_lines: range  # where its rows are, from 0


def read(source: Source) -> list[Sample]:
    try:
        return list(_samples(source))
    except UserError as error:
        # A README among fonts is no fault, but pictures are, even when saved as UTF-16.
        text = source.data.replace(b"\0", b"").decode(errors="replace")
        if _SOME_PICTURE.search("\n".join(split_lines(text)) + "\n"):
            raise
        raise OtherKind(error) from None


def write(samples: Sequence[Sample]) -> str:
    return "\n".join(
        f"{sample.letter or ''}{'' if sample.taught else '?'}: {_quoted(sample.font)}\n"
        f"{picture(sample.glyph)}\n"
        for sample in samples
    )


def picture(glyph: Glyph) -> str:
    return "\n".join(glyph.rows)


def parse_picture(text: str) -> Glyph:
    """Read one pasted picture. A heading above it is ignored."""
    name = "the pasted text"
    source = Source(Path(name), name, text.encode(errors="replace"), lambda done, total: None, [])
    samples = list(_samples(source))
    if len(samples) != 1:
        raise source.error(f"it holds {counted(len(samples), 'picture')}; paste one, in # and .")
    return samples[0].glyph


def _samples(source: Source) -> Iterator[Sample]:
    lines = [line.rstrip() for line in source.lines()]
    blocks = _blocks(lines, source)
    first_heading = next((block.line for block in blocks if block.heading), 0)
    default_font = source.font
    for count, (heading, line, row_lines) in enumerate(blocks, 1):
        if count % (REPORT_EVERY // 8) == 0:
            source.progress(len(lines) + line, 2 * len(lines))
        rows = _dedented(lines[row_lines.start : row_lines.stop])
        if line < first_heading and _is_title(rows):
            continue
        try:
            if not rows:
                raise UserError("this heading has no picture; draw one under it, or remove it")
            glyph = to_glyph(rows)
            if heading:
                letter = heading["mark"].strip("? ").upper() or None
                font = font_name(_unquoted(heading["font"].strip()) or default_font)
                yield Sample(glyph, font, letter, taught="?" not in heading["mark"])
            elif len(rows) == 1 and len(blocks) > 1:
                raise UserError("this row stands alone; remove any empty line inside a picture")
            else:
                yield Sample(glyph, default_font)
        except BadPicture as error:
            hint = " (a heading looks like `A: Slab`)" if _is_prose(rows[error.row]) else ""
            raise source.error(f"{error}{hint}", row_lines[error.row] + 1) from None
        except UserError as error:
            raise source.error(error, line) from None


def _blocks(lines: list[str], source: Source) -> list[Block]:
    blocks: list[Block] = []
    heading, line, first = None, 0, None
    for index, text in enumerate([*lines, "", "?:"]):  # The extra lines end the last block.
        if index % (REPORT_EVERY * 8) == 0:
            source.progress(index, 2 * len(lines))
        found = _HEADING.match(text) if ":" in text else None
        if text and not found:
            first = index if first is None else first
            continue
        if first is not None or (found and heading):
            row_lines = range(index if first is None else first, index)
            blocks.append(Block(heading, line if heading else row_lines.start + 1, row_lines))
            heading = first = None
            if len(blocks) > MAX_GLYPHS + REPORT_EVERY:  # with room for a title
                source.check_glyphs(len(blocks))
        if found:
            heading, line = found, index + 1
    return blocks


def _dedented(rows: list[str]) -> list[str]:
    if not rows or not rows[0][0].isspace():
        return rows
    return textwrap.dedent("\n".join(rows)).split("\n")


def _is_title(rows: list[str]) -> bool:
    """A picture with a slip of the finger in it is not a title: it must be reported."""
    text = "".join(rows)
    return len(rows) < FEWEST_ROWS or _is_prose(text) or set(text).isdisjoint(INK)


def _is_prose(text: str) -> bool:
    return len(set(STRAY.findall(text))) > 1


def _quoted(name: str) -> str:
    """A name that a line can't carry is written as a JSON string."""
    return name if printable(name) == name == _unquoted(name) else json.dumps(name)


def _unquoted(name: str) -> str:
    if name.startswith('"') and "\\" in name:
        with suppress(ValueError):
            return str(json.loads(name))
    return name
