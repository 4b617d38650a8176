"""A table of one-character cells with a cursor: the map's nodes, and the confusion matrix."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from som_tui.ui.keys import steering
from som_tui.ui.text import Line
from som_tui.ui.theme import REVERSE
from som_tui.ui.widgets.lines import Lines

Position = tuple[int, int]  # row, column


class CellTable(Lines, can_focus=True):
    """A table whose cells are a character and a gap. Brackets in the gaps show the cursor."""

    BINDINGS = [*steering("move the cursor", "Move")]

    class Moved(Message):
        """The cursor is on another cell."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.cursor: Position = (0, 0)
        self.shape: Position = (1, 1)  # how many rows and columns it has
        self._top = 0
        self._origin: Position = (0, 0)  # where the first row that shows begins

    def rows(
        self,
        cells: Sequence[Sequence[Segment]],
        height: int,
        origin: Position = (0, 0),
        marked: Position | None = None,
    ) -> dict[int, Line]:
        """Draw the rows that fit `height`, scrolled to the cursor. Return them by number."""
        self._origin, lines = origin, {}
        self._top = clamp(self._top, self.cursor[0] - height + 1, self.cursor[0])
        self._top = clamp(self._top, 0, max(len(cells) - height, 0))
        marks = {marked: "()"}
        if self.can_focus:  # Otherwise no key can move the cursor, so it isn't shown.
            marks[self.cursor] = "{}" if marked == self.cursor else "[]"
        for row in range(self._top, min(self._top + height, len(cells))):
            line = [Segment(" "), *(Segment(c, s.style) for s in cells[row] for c in s.text)]
            for cell, brackets in marks.items():
                if cell and cell[0] == row:
                    at = 2 * cell[1]  # the gap before it
                    text = brackets[0] + line[at + 1].text + brackets[1]
                    line[at : at + 3] = (Segment(c, REVERSE) for c in text)
            lines[row] = line
        return lines

    def move_to(self, row: int, column: int) -> None:
        rows, columns = self.shape
        self.cursor = clamp(row, 0, rows - 1), clamp(column, 0, columns - 1)
        self.redraw()
        self.post_message(self.Moved())

    def action_move(self, dx: int, dy: int) -> None:
        self.move_to(self.cursor[0] + dy, self.cursor[1] + dx)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        top, left = self._origin
        self.move_to(event.y - 1 - top + self._top, (event.x - 2 - left) // 2)


def digit(count: int) -> str:
    """Write a count as one character: · for none, and + for ten or more."""
    return "·" if not count else str(count) if count < 10 else "+"
