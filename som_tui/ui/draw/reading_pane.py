"""The pane beside the grid, which shows how the network reads the drawing, and the buttons."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment

from som_tui.glyph import Glyph
from som_tui.library.changes.filing import reading_to_apply
from som_tui.network.reading import Reading
from som_tui.sample import Sample
from som_tui.ui.session import Session
from som_tui.ui.text import (
    Line,
    beside,
    button,
    clickable,
    paragraph,
    plain,
    short_name,
    shortened,
    spaced,
)
from som_tui.ui.theme import BOLD, CHOSEN, FAINT, GOOD, MARK, PLAIN, PRIMARY
from som_tui.ui.widgets.grid import on_grid, tool_buttons
from som_tui.ui.widgets.lines import Lines
from som_tui.ui.widgets.pictures import drawn
from som_tui.ui.widgets.reading import PLACES, bars, either, picture_scale

if TYPE_CHECKING:
    from som_tui.network.base import Network

ALL_BUTTONS_WIDTH = 29  # The columns that the row of buttons needs if it includes Redo.
CAPTION_WIDTH = 15  # The columns kept beside the winning unit's picture for its caption.
KIND_LABELS = {"capitals": "ABC", "small": "abc", "digits": "123"}
CLOSEST = "screen.closest"
WELCOME = (
    "Arrows move, space inks, and p lowers the pen. Or drag the mouse.",
    "Enter files it as it is read. Press : for a list of commands.",
)


def _teach_as(letter: str) -> str:
    return f"screen.teach_as({letter!r})"


class ReadingPane(Lines):
    """A pane with the network's reading of the drawing, and the buttons that act on it."""

    BORDER_TITLE = "Reads as"

    def __init__(self, session: Session) -> None:
        super().__init__(classes="pane")
        self._session = session
        self.picture = session.drawing.picture  # The glyph and drop that were last read.
        self.reading: Reading | None = None
        self.closest: list[str] = []  # The names of the fonts whose glyph is most like the drawing.
        self._network: Network | None = None  # The network that made `reading`.

    @property
    def uses_kinds(self) -> bool:
        """Return whether the chosen network reads small letters and digits as well as capitals."""
        return self._session.library.network_name == "shape"

    def read(self) -> Reading | None:
        """Show and return the network's reading of the drawing, without using the disk."""
        editor, table = self._session.editor, self._session.table
        glyph, drop = self.picture = editor.drawing.picture
        self._network = self._session.library.backend.latest_network()
        self.reading, self.closest = None, []
        if self._network and not glyph.blank:
            sample = Sample(glyph, editor.target_font, drop=drop)
            self.reading = reading_to_apply(self._network, sample, editor.source, editor.context)
        if self.reading and table and table.names:
            from som_tui.library.compare.clusters import closest_font

            closest = closest_font(table, self.reading.letter, glyph)
            self.closest = closest.fonts if closest else []
        self.redraw()
        return self.reading

    def lines(self, width: int, height: int) -> list[Line]:
        controls = self._controls(width, roomy=height > 14)
        room, (glyph, _) = height - len(controls), self.picture
        if glyph.blank:
            top = paragraph("Draw a letter or digit.", width, BOLD)
            top += [line for text in WELCOME for line in [[], *paragraph(text, width)]]
        elif self._network and self.reading:
            top = self._reading_lines(self.reading, self._network, width, room)
        else:
            top = paragraph("The network is loading. You can keep drawing.", width)
        return (top + [[]] * room)[: max(room, PLACES)] + controls

    def _reading_lines(
        self, reading: Reading, network: "Network", width: int, height: int
    ) -> list[Line]:
        """Lay out the score bars, the winning unit, any alternative, and the closest font.

        Each part keeps to fixed lines, so that a stroke moves no text and sends few bytes.
        """
        lines = bars(reading, width, _teach_as) + ([[]] if height > 13 else [])
        caption = f"winner {reading.winner.unit}" if reading.sure else "no winner yet"
        scale = picture_scale(width - CAPTION_WIDTH, height - len(lines) - 3)
        # Hide the winner while the reading is unsure, since it would flicker with each stroke.
        unit = network.picture(reading.winner) if reading.sure else Glyph()
        picture = plain(drawn(unit.rows, scale), GOOD)
        lines += beside([picture, plain(["", caption], GOOD)], gap=2)
        t_teaches = self.screen.is_active  # While a prompt is open, t is typed into the prompt.
        if not reading.sure:  # Leave out the closest font while the character is only a guess.
            return [*lines, [Segment("Unsure: t teaches it" if t_teaches else "Unsure", MARK)]]
        doubt = either(reading, _teach_as)
        lines.append([*doubt, Segment(": t says which")] if doubt and t_teaches else doubt)
        if name := self._closest_name():
            label = Segment("Closest font: ", clickable(CLOSEST, FAINT))
            shown = Segment(shortened(name, width), clickable(CLOSEST))
            lines += (
                [[label, shown]] if cell_len(label.text + name) <= width else [[label], [shown]]
            )
        return lines

    def _closest_name(self) -> str:
        """Name the closest font, and count those that tie with it, as in "Slab +2"."""
        if not self.closest:
            return ""
        first, *ties = self.closest
        return short_name(first) + (f" +{len(ties)}" if ties else "")

    def _controls(self, width: int, roomy: bool) -> list[Line]:
        """Lay out the selector of the expected kind, the tools and the buttons.

        With `roomy`, a blank line goes above the Apply button.
        """
        editor = self._session.editor
        buttons = [button("Clear", on_grid("clear")), button("Undo", "app.undo")]
        if width >= ALL_BUTTONS_WIDTH:
            buttons.append(button("Redo", "app.redo"))
        buttons.append(button("Teach", "screen.teach"))
        label = "Apply" if editor.state.has_named_font else "Apply and name this font"
        label = label.center(min(width, ALL_BUTTONS_WIDTH))
        return [
            _kinds_line(editor.context.expected) if self.uses_kinds else [],
            spaced(tool_buttons(editor.drawing)),
            spaced(buttons),
            *([[]] if roomy else []),
            [Segment(label, clickable("screen.apply", PRIMARY))],
        ]


def _kinds_line(expected: str) -> Line:
    """Draw the selector of capitals, small letters or digits, with `expected` in brackets."""
    line = [Segment("a", BOLD), Segment(" Expect ", clickable("screen.next_kind"))]
    for kind, label in KIND_LABELS.items():
        text, style = (f"[{label}]", CHOSEN) if kind == expected else (f" {label} ", PLAIN)
        line.append(Segment(text, clickable(f"screen.expect({kind!r})", style)))
    return line
