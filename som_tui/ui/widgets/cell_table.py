"""The base widget of the Kohonen map and the confusion matrix: a table of cells with a cursor."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from som_tui.ui.keys import steering
from som_tui.ui.text import Line
from som_tui.ui.theme import REVERSE
from som_tui.ui.widgets.lines import Lines

Position = tuple[int, int]  # A cell's row and column.


class CellTable(Lines, can_focus=True):
    """A table whose cells are a character and a gap. Brackets in the gaps show the cursor."""

    BINDINGS = [*steering("move the cursor", "Move")]

    class Moved(Message):
        """A message that the cursor has moved."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.cursor: Position = (0, 0)
        self.shape: Position = (1, 1)  # The numbers of rows and columns.
        self._top = 0
        # The line and column in the widget at which the visible cells start.
        self._origin: Position = (0, 0)

    def rows(
        self,
        cells: Sequence[Sequence[Segment]],
        height: int,
        origin: Position = (0, 0),
        marked: Position | None = None,
    ) -> dict[int, Line]:
        """Draw the rows of `cells` that fit `height`, and return them keyed by row number.

        The table scrolls to keep the cursor in view. The cursor's cell gets [ ], the `marked` cell
        gets ( ), and a cell that is both gets { }. `origin` is the line and column in the widget at
        which the caller will put the rows, and is used to locate clicks.
        """
        self._origin, lines = origin, {}
        self._top = clamp(self._top, self.cursor[0] - height + 1, self.cursor[0])
        self._top = clamp(self._top, 0, max(len(cells) - height, 0))
        marks = {marked: "()"}
        if self.can_focus:  # Show the cursor only in a table that can take keys.
            marks[self.cursor] = "{}" if marked == self.cursor else "[]"
        for row in range(self._top, min(self._top + height, len(cells))):
            line = [
                Segment(" "),
                *(
                    Segment(character, cell_text.style)
                    for cell_text in cells[row]
                    for character in cell_text.text
                ),
            ]
            for cell, brackets in marks.items():
                if cell and cell[0] == row:
                    left_gap = 2 * cell[1]
                    text = brackets[0] + line[left_gap + 1].text + brackets[1]
                    line[left_gap : left_gap + 3] = (
                        Segment(character, REVERSE) for character in text
                    )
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
