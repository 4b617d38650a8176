"""The chart of a font's characters."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from rich.segment import Segment

from som_tui.characters import kind_of
from som_tui.sample import Sample
from som_tui.ui.text import Line, clickable
from som_tui.ui.theme import BOLD, FAINT, INK, MARK, PLAIN

ACROSS = 10  # The number of characters in each row of the chart.


def chart(
    letters: Sequence[str],
    glyphs: Mapping[str, Sample],
    unfinished: Collection[str],
    selected: str,
    dots: bool,
    width: int,
    height: int,
) -> list[Line]:
    """Draw the page of the chart that holds the selected character.

    A * follows each unfinished character. With `dots`, a dot follows each that the font lacks.
    """
    pitch = max((width - 1) // ACROSS, 2)
    rows = _rows(letters, double_spaced=height >= 2 * (len(letters) // ACROSS + 1))
    page = next(y for y, row in enumerate(rows) if selected in row) // height
    lines = []
    for row in rows[page * height :][:height]:
        line = [Segment(" " * ((width - 1 - pitch * (ACROSS - 1)) // 2))]
        for letter in row:
            if letter in unfinished:
                style, after = MARK, "*"
            elif letter in glyphs:
                style, after = PLAIN if glyphs[letter].donor else INK + BOLD, ""
            else:
                style, after = FAINT, "·" * dots
            style = clickable(f"screen.go({letter!r})", style)
            if letter == selected:  # Put brackets in the gaps on either side of the character.
                before = line.pop()
                if before.text[-1] == "*":  # Keep the previous character's *, and leave out "[".
                    line.append(before)
                else:
                    line += [Segment(before.text[:-1], before.style), Segment("[", BOLD)]
                line += [Segment(letter, style), Segment("]".ljust(pitch - 1), BOLD)]
            else:
                line.append(Segment((letter + after).ljust(pitch), style))
        lines.append(line)
    return lines


def _rows(letters: Sequence[str], double_spaced: bool) -> list[list[str]]:
    """Split the characters into rows, with an empty row between two kinds of character."""
    rows: list[list[str]] = []
    for _, group in groupby(letters, kind_of):
        kind = list(group)
        for start in range(0, len(kind), ACROSS):
            if rows and (double_spaced or start == 0):
                rows.append([])
            rows.append(kind[start : start + ACROSS])
    return rows
