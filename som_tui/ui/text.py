"""Styled lines of text, cut and wrapped by terminal cells. Nothing here is parsed as markup."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from som_tui.errors import UserError
from som_tui.sample import printable
from som_tui.ui.theme import PLAIN, REVERSE

Line = list[Segment]


@lru_cache(maxsize=1024)
def clickable(action: str, style: Style = PLAIN) -> Style:
    """Return `style` with an action, which Textual runs when text in that style is clicked."""
    return style + Style(meta={"@click": action})


def button(label: str, action: str, style: Style = REVERSE) -> Segment:
    return Segment(f" {label} ", clickable(action, style))


def spaced(segments: Sequence[Segment]) -> Line:
    """Join segments into a line, with a space between each two."""
    return [part for segment in segments for part in (Segment(" "), segment)][1:]


def shortened(text: str, width: int) -> str:
    """Cut a text to at most `width` cells, with an ellipsis.

    A number at its end is kept, since that is often all that tells two fonts' names apart.
    """
    text = printable(text)
    if cell_len(text) <= width:
        return text
    number = re.search(r"(#\d+ )?[#+]?[0-9x]*[0-9]$", text[-8:])
    tail = number[0] if number and 2 * len(number[0]) < width else ""
    return f"{set_cell_size(text, width - 1 - len(tail)).rstrip()}…{tail}" if width > 0 else ""


def fitted(text: str, width: int) -> str:
    """Shorten or pad a text to exactly `width` cells."""
    return set_cell_size(shortened(text, width), max(width, 0))


def centred(text: str, width: int) -> str:
    text = shortened(text, width)
    return fitted(" " * ((width - cell_len(text)) // 2) + text, width)


def short_name(font: str) -> str:
    """Return a font's name without the word "Regular", to save room."""
    return font.replace(" Regular", "") or font


def sentence(error: UserError) -> str:
    """Give an error's text a full stop, and a capital unless it starts with a file's name."""
    text = str(error)
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.replace("'", "").isalpha() else text
    return text if text.endswith((".", "?")) else f"{text}."


def listed(items: Sequence[str], most: int, between: str = ", ") -> str:
    """Join the first `most` items and count the rest, as in "A, B and 3 more"."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return between.join(items[:most]) + more


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> Sequence[str]:
    """Break a text into lines at its spaces, and inside a word only if that is too long."""
    width, lines = max(width, 2), [""]
    for word in re.findall(" *[^ ]+", printable(text)):
        if cell_len(lines[-1] + word) <= width:
            lines[-1] += word
        else:
            lines += chop_cells(word.lstrip(), width)
    return [line for line in lines if line] or [""]


def paragraph(text: str, width: int, style: Style = PLAIN) -> list[Line]:
    return plain(wrapped(text, width), style)


def plain(lines: Sequence[str], style: Style = PLAIN) -> list[Line]:
    return [[Segment(line, style)] for line in lines]


def beside(
    blocks: Sequence[Sequence[Line]], gap: int = 0, widths: Sequence[int] = ()
) -> list[Line]:
    """Set blocks of lines side by side, each as wide as it needs unless `widths` are given."""
    widths = widths or [
        max(map(Segment.get_line_length, block), default=0) + gap for block in blocks
    ]
    return [
        [
            segment
            for line, width in zip(row, widths, strict=True)
            for segment in Segment.adjust_line_length(line, width)
        ]
        for row in zip_longest(*blocks, fillvalue=[])
    ]


def bar(share: float, width: int) -> str:
    """Draw a bar that fills `share`, from 0 to 1, of `width` cells."""
    return ("■" * round(share * width)).ljust(width)
