"""A sheet of small glyphs, with a cursor to move among them."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from textual import events

from som_tui.glyph import SIDE, Glyph
from som_tui.sample import Sample
from som_tui.ui import pictures
from som_tui.ui.keys import key, steering
from som_tui.ui.text import PLAIN, REVERSE, Line, Span, button, fitted, wrapped
from som_tui.ui.widgets.lines import Pane, Titles, scrolled

TILE_HEIGHT = 5  # a glyph and its label
ROOMY = 70  # columns from which tiles are wider, for longer labels
FOUR_ROWS = 4 * TILE_HEIGHT  # hold an alphabet at 80x24, so the note must leave room for them


class Tile(NamedTuple):
    glyph: Glyph
    label: str
    style: Style = PLAIN
    samples: Sequence[Sample] = ()
    about: str = ""  # shown while the cursor is on it


class Contents(NamedTuple):
    title: str = ""
    note: str = ""
    groups: Sequence[Sequence[Tile]] = ()  # each starts a new row, unless it fits in the last
    below: str = ""
    subject: object = None  # While this stays the same, so does the cursor.


class Sheet(Pane, can_focus=True):
    BINDINGS = [
        *steering("move among the glyphs", ""),
        key("pageup", "move(0, -4)", ""),
        key("pagedown", "move(0, 4)", ""),
        key("enter", "screen.go_to_tile", "go to the glyph in the tree", "Go to"),
    ]

    def __init__(self, back: bool = False) -> None:
        super().__init__()
        self.contents = Contents()
        self._back = [button("Back", "app.back"), Span(" ")] if back else []
        self._cursor = self._top = 0
        self._more = False  # Rows lie below the last that shows.

    def show(self, contents: Contents) -> None:
        if (contents.subject or contents.title) != (self.contents.subject or self.contents.title):
            self._cursor = self._top = 0
        self.contents = contents
        self._cursor = max(0, min(self._cursor, len(self.tiles) - 1))
        self.redraw()

    @property
    def tiles(self) -> list[Tile]:
        return [tile for group in self.contents.groups for tile in group]

    @property
    def tile(self) -> Tile | None:
        return next(iter(self.tiles[self._cursor :]), None)

    def titles(self) -> Titles:
        about = self.tile.about if self.tile and self.screen.focused is self else ""
        return Titles(
            self.contents.title, "more ▼" if self._more else "", about or self.contents.below
        )

    @property
    def _label_width(self) -> int:
        return SIDE if self.inner.width < ROOMY else 2 * SIDE - 1

    def _rows(self) -> list[range]:
        """The tiles of each row, by number."""
        across, first = max((self.inner.width + 1) // (self._label_width + 1), 1), 0
        rows: list[range] = []
        for group in self.contents.groups:
            end = first + len(group)
            if rows and end - rows[-1].start <= across:
                first = rows.pop().start
            rows += [range(start, min(start + across, end)) for start in range(first, end, across)]
            first = end
        return rows

    def _row_of_cursor(self, rows: list[range]) -> int:
        return next((number for number, row in enumerate(rows) if self._cursor in row), 0)

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._heading(width, height)
        rows, tiles = self._rows(), self.tiles
        fit = max((height - len(lines)) // TILE_HEIGHT, 1)
        self._top = scrolled(self._top, self._row_of_cursor(rows), fit, len(rows))
        self._more = self._top + fit < len(rows)
        for row in rows[self._top : self._top + fit]:
            drawn = (self._tile_lines(number, tiles[number]) for number in row)
            lines += map(list, zip(*drawn, strict=True))
        return lines

    def _heading(self, width: int, height: int) -> list[Line]:
        if not self.contents.note:
            return [self._back] if self._back else []
        room = width - 7 * bool(self._back)
        note = wrapped(self.contents.note, room)
        most = max(height - FOUR_ROWS, 1) if self.contents.groups else height
        if len(note) > most:
            note[most - 1 :] = [f"{note[most - 1][: room - 1]}…"]
        indent = [Span(" " * (width - room))]
        return [
            [*(indent if number else self._back), Span(text)] for number, text in enumerate(note)
        ]

    def _tile_lines(self, number: int, tile: Tile) -> list[Span]:
        action, width = f"click({number})", self._label_width
        text = fitted(tile.label.center(width), width)
        label = Span(f"{text} ", tile.style, action)
        if number == self._cursor and self.screen.focused is self:
            label = Span(f">{text.removeprefix(' ')}".ljust(len(text) + 1), REVERSE, action)
        rows = (f"{row.center(width)} " for row in pictures.small(tile.glyph))
        return [*(Span(row, tile.style, action) for row in rows), label]

    def action_move(self, dx: int, dy: int) -> None:
        if rows := self._rows():
            here = self._row_of_cursor(rows)
            row = rows[max(0, min(here + dy, len(rows) - 1))]
            number = min(row.start + self._cursor - rows[here].start, row[-1]) + dx
            self._cursor = max(0, min(number, rows[-1][-1]))
            self.redraw()

    async def action_click(self, number: int) -> None:
        """A second click goes to the sample."""
        again, self._cursor = number == self._cursor, number
        self.redraw()
        if again:
            await self.run_action("screen.go_to_tile")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_move(0, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_move(0, 1)
