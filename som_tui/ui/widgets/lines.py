"""Widgets that are a list of lines, and repaint only the lines that changed."""

from typing import TYPE_CHECKING, NamedTuple, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from som_tui.ui.session import Session
from som_tui.ui.text import ACCENT, BOLD, PLAIN, Line, Span, padded, paragraph, shortened

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp
    from som_tui.ui.screens.page import Page


class Lines(Widget):
    """A subclass gives `lines`, and calls `redraw` when they may have changed."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.room = Size(0, 0)  # Its page sets this; it is nothing while the widget is hidden.
        self._shown: list[Line] = []

    @property
    def page(self) -> "Page":
        return cast("Page", self.screen)

    @property
    def session(self) -> Session:
        return cast("SomApp", self.app).session

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def framed(self, width: int, height: int) -> list[Line]:
        return self.lines(width, height)

    def redraw(self) -> None:
        width, height = self.room
        old, self._shown = self._shown, self.framed(width, height)[:height] if self.room else []
        for y in range(max(len(old), len(self._shown))):
            if old[y : y + 1] != self._shown[y : y + 1]:
                self.refresh(Region(0, y, width, 1))

    def render_line(self, y: int) -> Strip:
        line = padded(self._shown[y] if y < len(self._shown) else [], self.size.width)
        return Strip([Segment(span.text, span.style) for span in line], self.size.width)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        x = event.x
        for span in self._shown[event.y] if 0 <= event.y < len(self._shown) else []:
            if (x := x - cell_len(span.text)) < 0:
                if span.action and event.button == 1:
                    # Any other button would change what an open prompt is asking about.
                    if self in self.page.panes and span.action != "screen.apply":
                        await self.page.prompt.cancel()
                    await self.app.run_action(span.action, self)
                return


class Titles(NamedTuple):
    left: str
    right: str = ""
    below: str = ""


class Pane(Lines):
    """Lines in a titled frame. The frame is doubled while the pane has focus."""

    def titles(self) -> Titles:
        raise NotImplementedError

    @property
    def inner(self) -> Size:
        return Size(max(self.room.width - 2, 1), max(self.room.height - 2, 1))

    def framed(self, width: int, height: int) -> list[Line]:
        focused = self.screen.focused is self
        rule, side, *corners = list("═║╔╗╚╝" if focused else "─│┌┐└┘")
        style = ACCENT if focused else PLAIN
        width, height = self.inner

        def edge(first: str, left: str, right: str, last: str) -> Line:
            right = right and f" {shortened(right, width - 2)} "
            room = width - cell_len(right) - 2
            left = f" {shortened(left, room)} " if left and room > 2 else ""
            between = rule * (width - cell_len(left + right))
            return [
                Span(first, style),
                Span(left, BOLD),
                Span(between, style),
                Span(right),
                Span(last, style),
            ]

        body = (self.lines(width, height) + [[]] * height)[:height]
        titles, wall = self.titles(), Span(side, style)
        return [
            edge(corners[0], titles.left, titles.right, corners[1]),
            *([wall, *padded(line, width), wall] for line in body),
            edge(corners[2], "", titles.below, corners[3]),
        ]


def scrolled(top: int, cursor: int, rows: int, total: int) -> int:
    """The first row to show, moved no more than it takes to keep the cursor in view."""
    return max(0, min(max(min(top, cursor), cursor - rows + 1), total - rows))


class Caption(Lines):
    """The lines with which a screen explains itself."""

    HEIGHT = 2
    text = ""

    def lines(self, width: int, height: int) -> list[Line]:
        return [[Span(" "), *line] for line in paragraph(self.text, width - 2)]
