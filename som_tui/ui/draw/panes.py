"""What stands around the grid: its reading, the buttons and the log."""

from functools import lru_cache
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from som_tui.library import LogEntry
from som_tui.library.log import LOG_LIMIT
from som_tui.network.reading import Reading
from som_tui.ui.grid import on_grid, tool_buttons
from som_tui.ui.keys import BACK, SCROLLING
from som_tui.ui.lines import Lines, to_strip
from som_tui.ui.reading import bars, beside_winner, either
from som_tui.ui.session import Session
from som_tui.ui.text import (
    Line,
    button,
    clickable,
    fitted,
    paragraph,
    short_name,
    shortened,
    spaced,
    wrapped,
)
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, MARK, PRIMARY

if TYPE_CHECKING:
    from som_tui.network.base import Network

CLOSEST = "screen.closest"
WELCOME = (
    "Arrows move, space inks, and p lowers the pen. Or drag the mouse.",
    "Enter files it as it is read. Press : for a list of commands.",
)
EMPTY_LOG = (
    "Each drawing that you file is logged here: the three best units, their characters' scores "
    "(1.00 is perfect), and what the network learnt."
)


def _teach_as(letter: str) -> str:
    return f"screen.teach_as({letter!r})"


class ReadingPane(Lines):
    """What the drawing reads as, above the buttons."""

    BORDER_TITLE = "Reads as"

    def __init__(self, session: Session) -> None:
        super().__init__(classes="pane")
        self._session = session
        self.picture = session.drawing.picture  # the one that was read
        self.reading: Reading | None = None
        self.closest: list[str] = []  # the fonts whose letter is most like it
        self._network: Network | None = None  # that read it

    def read(self) -> Reading | None:
        """Read the drawing and show that. It never waits for the disk."""
        glyph, drop = self.picture = self._session.drawing.picture
        self._network, table = self._session.library.latest_network(), self._session.table
        self.reading, self.closest = None, []
        if self._network and not glyph.blank:
            self.reading = self._network.read(glyph, None, drop, self._session.editor.capitals)
        if self.reading and table and table.names:
            from som_tui.library.clusters import closest_font

            closest = closest_font(table, self.reading.letter, glyph)
            self.closest = closest.fonts if closest else []
        self.redraw()
        return self.reading

    def lines(self, width: int, height: int) -> list[Line]:
        buttons = self._buttons(width, roomy=height >= 14)
        room, (glyph, _) = height - len(buttons), self.picture
        if glyph.blank:
            top = paragraph("Draw a letter or digit.", width, BOLD)
            top += [line for text in WELCOME for line in [[], *paragraph(text, width)]]
        elif self._network and self.reading:
            top = bars(self.reading, width, _teach_as) + ([[]] if room > 13 else [])
            free = room - len(top) - 3
            top += beside_winner(glyph, "yours", self.reading, self._network, width, free)
            if not self.reading.sure:
                top.append([Segment("Unsure: t teaches it", MARK)])
            elif self.reading.other:
                top.append([*either(self.reading, _teach_as), Segment(": t says which", FAINT)])
            top += self._closest(width, room - len(top))
        else:
            top = paragraph("The network is getting ready. Draw on.", width)
        return (top + [[]] * room)[: max(room, 3)] + buttons

    def _closest(self, width: int, height: int) -> list[Line]:
        """A long name takes a line of its own."""
        if not self.closest:
            return []
        first, *ties = self.closest
        name = short_name(first) + (f" +{len(ties)}" if ties else "")
        label, style = Segment("Closest font: ", clickable(CLOSEST, FAINT)), clickable(CLOSEST)
        beside = shortened(name, width - len(label.text))
        if beside != name and height > 1:
            return [[label], [Segment(shortened(name, width), style)]]
        return [[label, Segment(beside, style)]]

    def _buttons(self, width: int, roomy: bool) -> list[Line]:
        row = [button("Clear", on_grid("clear")), button("Undo", "app.undo")]
        if width >= 29:
            row.append(button("Redo", "app.redo"))
        row.append(button("Teach", "screen.teach"))
        has_named_font = self._session.editor.state.has_named_font
        label = ("Apply" if has_named_font else "Apply and name this font").center(min(width, 29))
        apply = [Segment(label, clickable("screen.apply", PRIMARY))]
        lines = [spaced(tool_buttons(self._session.drawing)), spaced(row)]
        return [*lines, [], apply] if roomy else [*lines, apply]


class LogPane(ScrollView, can_focus=True, inherit_bindings=False):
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
    """The font, then the text, with the winner picked out."""
    column = min(max(width // 6, 8), 24)
    texts = [line for part in entry.text.split("\n") for line in wrapped(part, width - column - 1)]
    lines = [[Segment(" " * (column + 1)), Segment(text)] for text in texts]
    lines[0][0] = Segment(f"{fitted(short_name(entry.font), column)} ", INK)
    if "\n" in entry.text:
        winner, gap, others = texts[0].partition("  ")
        lines[0][1:] = Segment(winner, GOOD), Segment(gap + others)
    return lines
