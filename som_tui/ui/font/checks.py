"""Checks of a glyph against the rest of its font: look-alikes, and standing on the baseline."""

from functools import lru_cache
from typing import NamedTuple

from som_tui.characters import CAPITALS, DIGITS, ON_BASELINE
from som_tui.drawing import Drawing
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import counted

CLOSE = 4  # Two characters that differ in at most this many cells may be mistaken for each other.
Cells = frozenset[tuple[int, int]]


class Close(NamedTuple):
    """A character of the font that the drawing could be mistaken for."""

    letter: str
    # The cells that differ. Columns are the drawing's, and rows count from the top of the text
    # line.
    cells: Cells

    def on_grid(self, drop: int) -> Glyph:
        """Return the differing cells as marks for the grid, whose drawing hangs `drop` rows low."""
        marks = Glyph()
        for x, y in self.cells:
            if 0 <= x < SIDE and 0 <= y - drop < SIDE:
                marks = marks.painted(x, y - drop, True)
        return marks


def close_to(font: Font, letter: str, drawing: Drawing) -> list[Close]:
    """Return the font's other characters that a drawing could be mistaken for, nearest first.

    At most a third of the ink may differ, or every small punctuation mark would match every other.
    """
    if drawing.glyph.blank:
        return []
    drawn, left = _cells(drawing.glyph, drawing.drop, 0), drawing.glyph.box()[0]
    matches = []
    for other, sample in font.glyphs.items():
        ink = sample.glyph.bits.bit_count()
        if other != letter and abs(ink - len(drawn)) <= CLOSE:
            alignment = left - sample.glyph.box()[0]
            tries = (drawn ^ _cells(sample.glyph, sample.drop, alignment + dx) for dx in (0, -1, 1))
            cells = min(tries, key=len)
            if len(cells) <= min(CLOSE, max(ink, len(drawn)) // 3):
                matches.append(Close(other, cells))
    return sorted(matches, key=lambda close: len(close.cells))


def most_alike(font: Font, text: str) -> tuple[str, str] | None:
    """Return the two characters of `text` that are easiest to confuse, or None if none are close.

    If `text` is empty, the font's capitals and digits are compared.
    """
    compared = {
        letter: font.glyphs[letter] for letter in text or CAPITALS + DIGITS if letter in font.glyphs
    }
    pairs = [
        (len(close.cells), letter, close.letter)
        for letter, sample in compared.items()
        for close in close_to(
            font._replace(glyphs=compared), letter, Drawing(sample.glyph, drop=sample.drop)
        )
    ]
    return min(pairs)[1:] if pairs else None


def baseline_for(font: Font, letter: str) -> int | None:
    """Return the baseline of the font's other characters, or None if none stands on one."""
    others = {
        other: font.glyphs[other]
        for other in ON_BASELINE
        if other != letter and other in font.glyphs
    }
    return font._replace(glyphs=others).baseline if others else None


def off_baseline(baseline: int | None, letter: str, drawing: Drawing) -> str:
    """Return a warning if the drawing doesn't stand on the baseline, and otherwise "".

    Signs are not checked, and letters with a descender may reach below it.
    """
    tailed = letter in "Qgjpqy"
    if baseline is None or drawing.glyph.blank or not (tailed or letter in ON_BASELINE):
        return ""
    *_, bottom_row = drawing.glyph.box()
    below = bottom_row + 1 + drawing.drop - baseline
    if below == 0 or (tailed and below > 0):
        return ""
    return f"{counted(abs(below), 'row')} {'below' if below > 0 else 'above'} baseline"


@lru_cache(maxsize=2048)
def _cells(glyph: Glyph, drop: int, dx: int) -> Cells:
    """Return a glyph's inked cells, moved `dx` columns right and `drop` rows down."""
    return frozenset(
        (x + dx, y + drop) for x in range(SIDE) for y in range(SIDE) if glyph.ink(x, y)
    )
