"""A table of one-character cells with a cursor: the map's nodes, and the confusion matrix."""

from collections.abc import Sequence

from textual import events
from textual.message import Message

from som_tui.ui.keys import steering
from som_tui.ui.text import REVERSE, Line, Span
from som_tui.ui.widgets.lines import Pane, scrolled

Cell = tuple[int, int]  # row, column


class Board(Pane, can_focus=True):
    """A cell is two columns wide. Brackets in the gaps beside it mark it, so need no colour."""

    BINDINGS = list(steering("move the cursor", "Move"))

    class Moved(Message):
        """The cursor is on another cell."""

    def __init__(self) -> None:
        super().__init__()
        self.cursor: Cell = (0, 0)
        self._top = 0
        self.more_below = False
        self._origin = (0, 0)  # where the first row that shows begins, in lines and columns

    @property
    def shape(self) -> Cell:
        """How many rows and columns it has."""
        raise NotImplementedError

    def rows(
        self,
        cells: Sequence[Sequence[Span]],
        height: int,
        origin: Cell = (0, 0),
        marked: Cell | None = None,
    ) -> dict[int, Line]:
        """The rows that fit, by number. Each cell's text is its character and the gap after it."""
        self._origin = origin
        self.cursor = self._inside(*self.cursor)
        self._top = scrolled(self._top, self.cursor[0], height, len(cells))
        self.more_below, lines = self._top + height < len(cells), {}
        for row in range(self._top, min(self._top + height, len(cells))):
            line = [Span(" "), *(Span(c, cell.style) for cell in cells[row] for c in cell.text)]
            for cell, brackets in ((marked, "()"), (self.cursor, "[]")):
                if cell and cell[0] == row:
                    left, right = list("{}" if marked == self.cursor else brackets)
                    at = 2 * cell[1]
                    line[at : at + 3] = (Span(c, REVERSE) for c in (left, line[at + 1].text, right))
            lines[row] = line
        return lines

    def _inside(self, row: int, column: int) -> Cell:
        rows, columns = self.shape
        return max(0, min(row, rows - 1)), max(0, min(column, columns - 1))

    def move_to(self, row: int, column: int) -> None:
        self.cursor = self._inside(row, column)
        self.post_message(self.Moved())

    def action_move(self, dx: int, dy: int) -> None:
        self.move_to(self.cursor[0] + dy, self.cursor[1] + dx)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        top, left = self._origin
        self.move_to(event.y - 1 - top + self._top, (event.x - 2 - left) // 2)


def digit(count: int) -> str:
    """A count in one character."""
    return "·" if not count else str(count) if count < 10 else "+"
