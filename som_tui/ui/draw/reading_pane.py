"""The pane beside the grid: what the drawing reads as, and the buttons."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment

from som_tui.network.reading import Reading
from som_tui.ui.grid import on_grid, tool_buttons
from som_tui.ui.lines import Lines
from som_tui.ui.reading import bars, beside_winner, either
from som_tui.ui.session import Session
from som_tui.ui.text import (
    Line,
    button,
    clickable,
    paragraph,
    short_name,
    shortened,
    spaced,
)
from som_tui.ui.theme import BOLD, FAINT, MARK, PRIMARY

if TYPE_CHECKING:
    from som_tui.network.base import Network

CLOSEST = "screen.closest"
WELCOME = (
    "Arrows move, space inks, and p lowers the pen. Or drag the mouse.",
    "Enter files it as it is read. Press : for a list of commands.",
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
            top = self._reading_lines(self.reading, self._network, width, room)
        else:
            top = paragraph("The network is getting ready. Draw on.", width)
        return (top + [[]] * room)[: max(room, 3)] + buttons

    def _reading_lines(
        self, reading: Reading, network: "Network", width: int, height: int
    ) -> list[Line]:
        """Lay out the bars, the two pictures, any doubt, and the closest font."""
        lines = bars(reading, width, _teach_as) + ([[]] if height > 13 else [])
        picture_height = height - len(lines) - 3
        lines += beside_winner(self.picture[0], "yours", reading, network, width, picture_height)
        if not reading.sure:  # The closest font for a character that is only a guess is no news.
            return [*lines, [Segment("Unsure: t teaches it", MARK)]]
        doubt = either(reading, _teach_as)
        if doubt:
            doubt.append(Segment(": t says which", FAINT))
        label, name = Segment("Closest font: ", clickable(CLOSEST, FAINT)), self._closest_name()
        if not name:
            return [*lines, doubt]
        if not doubt and cell_len(label.text + name) > width:  # The name needs a line to itself.
            return [*lines, [label], [Segment(shortened(name, width), clickable(CLOSEST))]]
        closest = [label, Segment(shortened(name, width - len(label.text)), clickable(CLOSEST))]
        return [*lines, doubt, closest] if doubt else [*lines, closest]

    def _closest_name(self) -> str:
        """Name the closest font, and count those that tie with it, as in "Slab +2"."""
        if not self.closest:
            return ""
        first, *ties = self.closest
        return short_name(first) + (f" +{len(ties)}" if ties else "")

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
