"""The whole font at once, as large as the window allows."""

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
        """Draw the font with the largest pixels that let it all fit. ASCII has only one size."""
        placed = self._font.placed()
        ascii_only = cast(TerminalApp, self.app).ascii_only
        for blocks in (HALVES,) if ascii_only else (HALVES, QUARTERS, BRAILLE):
            lines = packed(_set(placed, width * blocks.columns), blocks)
            if len(lines) <= self.app.size.height - 2:
                break
        return plain(lines, INK)


def _set(placed: dict[str, Placed], width: int) -> list[str]:
    """Set every character, in lines of at most `width` cells with an empty row between them."""
    texts, used = [""], 0
    for letter, ink in placed.items():
        if ink.rows:
            if texts[-1] and used + ink.advance > width:
                texts, used = [*texts, ""], 0
            texts[-1] += letter
            used += ink.advance
    rows = []
    for text in texts:
        own_line = {x: placed[x] for x in (" ", *text)}
        rows += [*(row.ljust(width, ".")[:width] for row in set_text(own_line, text)), "." * width]
    return rows[:-1]
