"""The log of winner activations."""

from functools import lru_cache

from som_tui.library import LogEntry
from som_tui.library.records import LOG_LIMIT
from som_tui.ui.keys import BACK
from som_tui.ui.text import ACCENT, Line, Span, fitted, paragraph, wrapped
from som_tui.ui.widgets.reader import Reader

EMPTY = (
    "Each letter that you apply is logged here: the three best units, how well each matched "
    "(1.00 is perfect), and which units learnt from it."
)


class LogPane(Reader):
    BINDINGS = [BACK]

    def __init__(self) -> None:
        super().__init__("Winner activations", from_end=True)
        self._entries: list[LogEntry] = []

    def show(self, entries: list[LogEntry]) -> None:
        if entries != self._entries:
            self._entries, self._skipped = entries, 0
            self.rewrite()

    def text(self, width: int) -> list[Line]:
        if not self._entries:
            return [[Span(" "), *line] for line in paragraph(EMPTY, width - 2)]
        return [line for entry in self._entries for line in _lines(entry, width)]


@lru_cache(LOG_LIMIT * 2)
def _lines(entry: LogEntry, width: int) -> list[Line]:
    """The font, then the text. What was learnt goes on a line of its own if it must."""
    column = min(max(width // 6, 8), 24)
    room = width - column - 2
    parts = [entry.text] if len(entry.text) <= room else entry.text.rsplit("  ", 1)
    lines = [line for part in parts for line in wrapped(part, room)]
    return [
        [Span(f" {fitted('' if number else entry.font, column)} ", ACCENT), Span(line)]
        for number, line in enumerate(lines)
    ]
