"""A pane of lines to scroll through."""

from textual import events

from som_tui.ui.keys import key
from som_tui.ui.text import Line
from som_tui.ui.widgets.lines import Pane, Titles

WHEEL = 3  # lines a notch


class Reader(Pane, can_focus=True):
    """A subclass gives all its lines as `text`, and calls `rewrite` when they change."""

    BINDINGS = [
        key("up k", "scroll_by(-1)", "scroll by a line", "Scroll", "arrows"),
        key("down j", "scroll_by(1)", "scroll by a line"),
        key("pageup", "page_by(-1)", "scroll by a page"),
        key("pagedown space", "page_by(1)", "scroll by a page"),
        key("home", "page_by(-1e9)", "go to the start or the end"),
        key("end", "page_by(1e9)", "go to the start or the end"),
    ]

    def __init__(self, title: str, from_end: bool = False) -> None:
        super().__init__()
        self._title, self._from_end = title, from_end
        self._skipped = 0  # lines out of view, counted from the end where reading starts
        self._below = 0  # lines out of view below
        self._text: list[Line] = []
        self._width = 0  # that `_text` was wrapped to

    def text(self, width: int) -> list[Line]:
        raise NotImplementedError

    def rewrite(self) -> None:
        self._width = 0
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        if width != self._width:
            self._text, self._width = self.text(width), width
        spare = max(len(self._text) - height, 0)
        self._skipped = max(0, min(self._skipped, spare))
        top = spare - self._skipped if self._from_end else self._skipped
        self._below = spare - top
        return self._text[top : top + height]

    def titles(self) -> Titles:
        return Titles(self._title, below=f"{self._below} more ▼" if self._below else "")

    def action_scroll_by(self, lines: int) -> None:
        self._skipped += -lines if self._from_end else lines
        self.redraw()

    def action_page_by(self, pages: float) -> None:
        self.action_scroll_by(int(pages * self.inner.height))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll_by(-WHEEL)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll_by(WHEEL)
