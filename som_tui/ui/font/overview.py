"""The overview dialog, which shows every character of a font as large as the window allows."""

from typing import cast

from textual.app import ComposeResult
from textual.screen import ModalScreen

from som_tui.font import Font, Placed, set_text
from som_tui.sample import counted
from som_tui.terminal.app import TerminalApp
from som_tui.ui.keys import key
from som_tui.ui.text import Line, plain
from som_tui.ui.theme import INK
from som_tui.ui.widgets.lines import GrowingLines, set_titles
from som_tui.ui.widgets.pictures import BRAILLE, HALVES, QUARTERS, packed
from som_tui.ui.widgets.scroller import Scroller


class Overview(ModalScreen[None], inherit_bindings=False):
    BINDINGS = [key("escape enter o q", "dismiss", "")]
    DEFAULT_CSS = "Overview, Overview:ansi { background: $surface; }"

    def __init__(self, font: Font) -> None:
        super().__init__()
        self._font = font

    def compose(self) -> ComposeResult:
        with Scroller(classes="pane") as pane:
            title = f"{self._font.name}: {counted(len(self._font.glyphs), 'character')}"
            set_titles(pane, title, "esc goes back")
            yield (picture := GrowingLines())
        picture.show(self._lines)

    def _lines(self, width: int, height: int) -> list[Line]:
        """Draw the font with the largest block characters at which all of it fits the window."""
        placed = self._font.placed()
        ascii_only = cast(TerminalApp, self.app).ascii_only
        for blocks in (HALVES,) if ascii_only else (HALVES, QUARTERS, BRAILLE):
            lines = packed(_typeset(placed, width * blocks.columns), blocks)
            if len(lines) <= self.app.size.height - 2:
                break
        return plain(lines, INK)


def _typeset(placed: dict[str, Placed], width: int) -> list[str]:
    """Typeset all the characters in lines at most `width` cells wide, and return the pixel rows."""
    texts, used = [""], 0
    for letter, ink in placed.items():
        if ink.rows:
            if texts[-1] and used + ink.advance > width:
                texts, used = [*texts, ""], 0
            texts[-1] += letter
            used += ink.advance
    rows = []
    for text in texts:
        line_glyphs = {letter: placed[letter] for letter in (" ", *text)}
        rows += [
            *(row.ljust(width, ".")[:width] for row in set_text(line_glyphs, text)),
            "." * width,
        ]
    return rows[:-1]
