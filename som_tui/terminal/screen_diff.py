"""A copy of what the terminal shows, so that only the cells that change are sent."""

import re
from functools import lru_cache

from som_tui.terminal.cells import BLANK, ONE_CELL_EACH, PLAIN, Cell, Pen, to_cells

_CLEAR = "\x1b[m\x1b[2J"

# Textual moves to the start of each line that it paints, and resets the style after each run.
_FRAME_PART = re.compile(
    r"\x1b\[(\d+);(\d+)H"  # A move.
    r"|(?:\x1b\[([\d;]*)m)?([^\x1b\n]+)"  # A run of text, with its style.
    r"|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # Anything else is dropped.
)


class ScreenDiff:
    """Turns Textual's frames into a short text that has the same effect."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._rows = [[BLANK] * width for _ in range(height)]
        self._painted: dict[int, list[Cell]] = {}
        self._cursor: tuple[int, int] | None = None
        self._pen = PLAIN
        self._unsent = [_CLEAR]  # Nothing is known of the screen until it has been cleared.

    def paint(self, frame: str) -> None:
        x = y = 0
        for line, column, sgr, text in _FRAME_PART.findall(frame):
            if line:
                x, y = int(column) - 1, int(line) - 1
            elif text and 0 <= y < len(self._rows) and 0 <= x < self._width:
                if y not in self._painted:
                    self._painted[y] = self._rows[y].copy()
                cells = to_cells(text, sgr)
                _overwrite(self._painted[y], x, cells)
                x += len(cells)

    def changes(self) -> str:
        """What to send for the frames painted since the last call: nothing, if nothing changed."""
        if not self._painted:
            return ""
        for y, row in sorted(self._painted.items()):
            if row != self._rows[y]:
                self._send_row(y, row)
                self._rows[y] = row
        text = "".join(self._unsent)
        self._painted, self._unsent = {}, []
        return text

    def _send_row(self, y: int, row: list[Cell]) -> None:
        old = self._rows[y]
        changed = [x for x, cell in enumerate(row) if cell != old[x]]
        if not all(_is_one_cell(row[x][0]) and _is_one_cell(old[x][0]) for x in changed):
            # The terminal may draw a rare symbol wider or narrower, so erase and redraw its row.
            self._unsent.append(f"\x1b[m\x1b[{y + 1}H\x1b[K")
            self._cursor, self._pen = (0, y), PLAIN
            changed = [x for x, cell in enumerate(row) if cell != BLANK and cell[0]]
        for x in changed:
            symbol, pen = cell = row[x]
            if self._cursor != (x, y):
                self._unsent.append(self._move(x, y, row))
            if not self._suits_pen(cell):
                self._unsent.append(_change_pen(self._pen, pen))
                self._pen = pen
            self._unsent.append(symbol)
            # Terminals differ on where the cursor is after the last column or a rare symbol.
            known = x + 1 < self._width and _is_one_cell(symbol)
            self._cursor = (x + 1, y) if known else None

    def _suits_pen(self, cell: Cell) -> bool:
        return cell[1] == self._pen or (cell == BLANK and not self._pen.marks_spaces)

    def _move(self, x: int, y: int, row: list[Cell]) -> str:
        """The shortest way to take the cursor to column `x` of `row`, which is row `y`."""
        ways = [f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"]
        if self._cursor:
            from_x, from_y = self._cursor
            down = _step(y - from_y, "B", "A")
            ways.append(down + (_step(x - from_x, "C", "D") if x else "\r"))
            between = row[from_x:x]
            if 0 < len(between) <= 3 and all(
                self._suits_pen(cell) and _is_one_cell(cell[0]) for cell in between
            ):
                ways.append(down + "".join(symbol for symbol, _ in between))
        return min(ways, key=lambda way: len(way.encode()))


def _overwrite(row: list[Cell], x: int, cells: tuple[Cell, ...]) -> None:
    """Put `cells` at `x`, as far as they fit. Half of a wide symbol becomes a blank."""
    if not cells:
        return
    width, end = len(row), x + len(cells)
    if not row[x][0]:
        row[x - 1] = BLANK
    if end < width and not row[end][0]:
        row[end] = BLANK
    row[x:end] = cells
    if end > width:
        if not row[width][0]:
            row[width - 1] = BLANK
        del row[width:]


@lru_cache(maxsize=1024)
def _is_one_cell(symbol: str) -> bool:
    return len(symbol) == 1 and bool(ONE_CELL_EACH.fullmatch(symbol))


@lru_cache(maxsize=1024)
def _step(distance: int, forward: str, back: str) -> str:
    """A relative move. A short one down or left is cheaper in line feeds or backspaces."""
    direction, count = forward if distance > 0 else back, abs(distance)
    repeated = {"B": "\n", "D": "\b"}.get(direction, f"\x1b[{direction}") * count
    return min(repeated, f"\x1b[{count}{direction}", key=len)


@lru_cache(maxsize=1024)
def _change_pen(old: Pen, new: Pen) -> str:
    """Add what `new` has more than `old`; if it lacks anything, start from a reset."""
    if set(old.codes) <= set(new.codes):
        codes = [code for code in new.codes if code not in old.codes]
    else:
        codes = ["0", *new.codes] if new.codes else []
    return f"\x1b[{';'.join(codes)}m"
