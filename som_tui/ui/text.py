"""Styled lines of text, cut and wrapped by terminal cells. Nothing here is parsed as markup."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style

from som_tui.sample import printable

# Colour only adds to what a shape already says. These four show on both dark and light.
PLAIN = Style()
BOLD = Style(bold=True)
REVERSE = Style(reverse=True)
GOOD = Style(color="green")
BAD = Style(color="red", bold=True)
MARK = Style(color="magenta", bold=True)
ACCENT = Style(color="cyan")


class Span(NamedTuple):
    text: str
    style: Style = PLAIN
    action: str = ""  # what a click on it does


Line = list[Span]


def button(label: str, action: str) -> Span:
    return Span(f"[{label}]", BOLD, action)


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def shortened(text: str, width: int) -> str:
    """Cut in the middle, since names of one family differ at their ends."""
    text = printable(text)
    if cell_len(text) <= width:
        return text
    if width < 2:
        return "…"[:width]
    tail = set_cell_size(text[::-1], width // 2)[::-1]
    return f"{set_cell_size(text, (width - 1) // 2)}…{tail}"


def fitted(text: str, width: int) -> str:
    """Exactly `width` cells."""
    return set_cell_size(shortened(text, width), max(width, 0))


def padded(line: Line, width: int) -> Line:
    """Cut or pad to exactly `width` cells."""
    result = []
    for text, style, action in line:
        if width <= 0:
            break
        if (size := cell_len(text)) > width:
            text = set_cell_size(text, width)
        result.append(Span(text, style, action))
        width -= size
    return [*result, Span(" " * width)] if width > 0 else result


def wrapped(text: str, width: int) -> list[str]:
    """Break at spaces, and inside a word only if it is longer than a line."""
    width, lines = max(width, 2), [""]
    for word in re.findall(" *[^ ]+", printable(text)):
        if cell_len(lines[-1] + word) <= width:
            lines[-1] += word
        else:
            lines[len(lines) - (not lines[-1]) :] = chop_cells(word.lstrip(), width)
    return lines


def paragraph(text: str, width: int, style: Style = PLAIN) -> list[Line]:
    return [[Span(line, style)] for line in wrapped(text, width)]


def plain(lines: Sequence[str], style: Style = PLAIN) -> list[Line]:
    return [[Span(line, style)] for line in lines]


def beside(
    blocks: Sequence[Sequence[Line]], gap: int = 0, widths: Sequence[int] = ()
) -> list[Line]:
    """Set blocks of lines side by side, each as wide as it needs unless `widths` are given."""
    widths = widths or [max(map(width_of, block), default=0) + gap for block in blocks]
    return [
        [span for line, width in zip(row, widths, strict=True) for span in padded(line, width)]
        for row in zip_longest(*blocks, fillvalue=[])
    ]


def bar(share: float, width: int) -> str:
    return ("■" * round(share * width)).ljust(width)
