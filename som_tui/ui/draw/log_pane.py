"""The Draw screen's log of what was filed, and what the network learnt from it."""

from functools import lru_cache

from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from som_tui.library import LogEntry
from som_tui.library.store.log import LOG_LIMIT
from som_tui.ui.keys import BACK, SCROLLING
from som_tui.ui.text import Line, fitted, paragraph, short_name, wrapped
from som_tui.ui.theme import FAINT, GOOD, INK
from som_tui.ui.widgets.lines import to_strip

EMPTY_LOG = (
    "Each drawing that you file is logged here: the three best units, their characters' scores "
    "(1.00 is perfect), and what the network learnt."
)


class LogPane(ScrollView, can_focus=True, inherit_bindings=False):
    """A pane of the log's entries, oldest first, which scrolls to the end when they change."""

    BORDER_TITLE = "Winner activations"
    BINDINGS = [*SCROLLING, BACK]
    DEFAULT_CSS = "LogPane { overflow: hidden scroll; scrollbar-size: 0 0; padding-left: 1; }"

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._entries: list[LogEntry] = []
        self._lines: list[Line] = []

    def show(self, entries: list[LogEntry]) -> None:
        if entries != self._entries:
            self._entries = entries
            self.on_resize()

    def on_resize(self) -> None:
        width = self.size.width
        lines = [line for entry in self._entries for line in _entry_lines(entry, width)]
        self._lines = lines or paragraph(EMPTY_LOG, width, FAINT)
        self.virtual_size = Size(width, len(self._lines))
        self.scroll_to(y=len(lines), animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        lines = self._lines or paragraph(EMPTY_LOG, self.size.width, FAINT)
        return to_strip(lines[y] if y < len(lines) else [], self.size.width)


@lru_cache(LOG_LIMIT * 2)
def _entry_lines(entry: LogEntry, width: int) -> list[Line]:
    """Lay out an entry in two columns: its font's name, and its text with the winner in colour.

    A message from the status line has no font, and takes the whole width.
    """
    if not entry.font:
        return paragraph(entry.text, width)
    name_width = min(max(width // 6, 8), 24)
    text_width = width - name_width - 1
    texts = [line for part in entry.text.split("\n") for line in wrapped(part, text_width)]
    lines = [[Segment(" " * (name_width + 1)), Segment(text)] for text in texts]
    lines[0][0] = Segment(f"{fitted(short_name(entry.font), name_width)} ", INK)
    starts_with_scores = "\n" in entry.text
    if starts_with_scores:
        winner, gap, others = texts[0].partition("  ")
        lines[0][1:] = Segment(winner, GOOD), Segment(gap + others)
    return lines
