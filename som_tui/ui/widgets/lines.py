"""The base of the widgets that draw themselves through Textual's Line API."""

from collections.abc import Callable

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from som_tui.sample import printable
from som_tui.ui.text import Line
from som_tui.ui.theme import PLAIN

# A function that takes a widget's width and height, and returns its lines.
Drawer = Callable[[int, int], list[Line]]


class Lines(Widget):
    """A widget that repaints only the lines that have changed, and never asks for a layout.

    Give it a function with `show`, or override `lines` and call `redraw`.
    """

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self._drawer: Drawer = lambda width, height: []
        self._shown: list[Line] = []
        self._shown_size = (0, 0)

    def lines(self, width: int, height: int) -> list[Line]:
        return self._drawer(width, height)

    def show(self, drawer: Drawer) -> None:
        self._drawer = drawer
        self.redraw()

    def redraw(self) -> None:
        old = self._shown
        self._make_lines()
        for y in range(max(len(old), len(self._shown))):
            if old[y : y + 1] != self._shown[y : y + 1]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        if self._shown_size != self.size:
            self._make_lines()
        return to_strip(self._shown[y] if y < len(self._shown) else [], self.size.width)

    def _make_lines(self) -> None:
        width, height = self._shown_size = self.size
        self._shown = self.lines(width, height)[:height] if width and height else []


class GrowingLines(Lines):
    """A `Lines` that is as high as its text. It asks for a layout only if that height changes."""

    DEFAULT_CSS = "GrowingLines { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width, viewport.height))

    def redraw(self) -> None:
        width, height = self.size
        if not width or len(self.lines(width, self.app.size.height)) != height:
            self.refresh(layout=True)
        super().redraw()


def to_strip(line: Line, width: int) -> Strip:
    """Pad or cut a line to `width` cells, in the form that Textual draws."""
    styled = [segment if segment.style else Segment(segment.text, PLAIN) for segment in line]
    return Strip(Segment.adjust_line_length(styled, width, PLAIN), width)


def set_titles(pane: Widget, title: str, subtitle: str = "") -> None:
    """Set the texts on the top and the bottom of a pane's frame. They are not parsed as markup."""
    for side, text in (("border_title", title), ("border_subtitle", subtitle)):
        content = Content(printable(text))
        if (getattr(pane, side) or "") != content.markup:
            setattr(pane, side, content if text else None)
