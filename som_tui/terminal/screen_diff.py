"""A copy of what the terminal shows, so that only the cells that change are sent."""

import re
from functools import lru_cache
from itertools import takewhile

from rich.cells import cell_len

from som_tui.terminal.cells import BLANK, ONE_CELL_EACH, PLAIN, CellStyle, ScreenCell, to_cells

Point = tuple[int, int]  # A cell's column and row on the screen.

# With at most this many changed cells, the cells are reordered to shorten the cursor's moves.
FEW_CELLS = 200
# Redrawing up to this many unchanged cells may take fewer bytes than moving the cursor past them.
SHORT_GAP = 3
# With at least this many blanks in a row, an erase sequence is shorter than spaces.
MANY_BLANKS = 7
# The usual length in bytes of the sequence that moves the cursor to a row and column.
JUMP_BYTES = 7
_FOREGROUND = re.compile(r"[39][0-7]")
_CLEAR = "\x1b[m\x1b[2J"

# This pattern splits up a frame of Textual's output. Textual moves the cursor to the start of each
# line that it paints, and resets the style after each run of text.
_FRAME_PART = re.compile(
    r"\x1b\[(\d+);(\d+)H"  # A cursor move, with its row and column.
    r"|(?:\x1b\[([\d;]*)m)?([^\x1b\n]+)"  # A run of text, with its style.
    r"|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # Other sequences are dropped.
)


class ScreenDiff:
    """A model of the screen, which turns Textual's frames into short updates for the terminal."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._rows = [[BLANK] * width for _ in range(height)]
        self._painted: dict[int, list[ScreenCell]] = {}
        self._cursor: Point | None = None
        self._style = PLAIN
        self._start = _CLEAR  # The first update clears the screen, whose contents are unknown.

    def paint(self, frame: str) -> None:
        """Apply a frame of Textual's output to the model. `changes` returns what to send for it."""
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
        """Return the text that updates the terminal to the frames painted since the last call."""
        if not self._painted:
            return ""
        erase, self._start, points = self._start, "", []
        for y, row in sorted(self._painted.items()):
            old, self._rows[y] = self._rows[y], row
            changed = [x for x, cell in enumerate(row) if cell != old[x]] if row != old else []
            if not all(_is_one_cell(row[x][0]) and _is_one_cell(old[x][0]) for x in changed):
                # Terminals disagree on the width of a rare symbol, such as an emoji, so its whole
                # row is erased and drawn again.
                erase += f"\x1b[m\x1b[{y + 1}H\x1b[K"
                self._cursor, self._style = (0, y), PLAIN
                changed = [x for x, cell in enumerate(row) if cell != BLANK and cell[0]]
            points += [(x, y) for x in changed]
        self._painted = {}
        if not erase and len(points) <= FEW_CELLS:
            points = self._cheapest_order(points)
        return erase + self._draw(points)

    def _cheapest_order(self, points: list[Point]) -> list[Point]:
        """Reorder cells to save bytes: one style at a time, and within it the nearest run first.

        A run is a stretch of neighbouring cells in one row that can be drawn in one style.
        """
        runs_by_style: dict[CellStyle, list[list[Point]]] = {self._style: []}
        run: list[Point] = []
        run_style = PLAIN
        for x, y in points:
            cell = self._rows[y][x]
            is_near = run and run[-1][1] == y and x - run[-1][0] <= SHORT_GAP + 1
            if not (is_near and _suits(run_style, cell)):
                run, run_style = [], cell[1]
                runs_by_style.setdefault(run_style, []).append(run)
            run.append((x, y))
        ordered: list[Point] = []
        cursor = self._cursor or (0, 0)
        for runs in runs_by_style.values():
            while runs:
                costs = [_move_bytes(x - cursor[0], y - cursor[1]) for (x, y), *_ in runs]
                ordered += runs.pop(costs.index(min(costs)))
                cursor = ordered[-1][0] + 1, ordered[-1][1]
        return ordered

    def _draw(self, points: list[Point]) -> str:
        """Return the text that draws these cells in this order."""
        parts = []
        # Terminals disagree on the width of a rare symbol, such as an emoji, so no cursor move is
        # sent between two of them. This is the point just after the last one drawn.
        after_rare = None
        to_draw = set(points)
        for x, y in points:
            if (x, y) not in to_draw:  # An earlier erase sequence has covered this cell.
                continue
            symbol, style = cell = self._rows[y][x]
            rare = not _is_one_cell(symbol)
            if (x, y) != self._cursor and not (rare and (x, y) == after_rare):
                parts.append(_move(self._cursor, (x, y), self._rows[y], self._style))
            if not _suits(self._style, cell):
                parts.append(_change_style(self._style, style))
                self._style = style
            blanks = self._blanks_from(x, y, to_draw) if cell == BLANK else []
            if len(blanks) >= MANY_BLANKS:
                parts.append(f"\x1b[{blanks[-1][0] - x + 1}X")  # Erasing doesn't move the cursor.
                to_draw.difference_update(blanks)
                self._cursor, after_rare = (x, y), None
                continue
            parts.append(symbol)
            # Terminals differ on where the cursor is after the last column or a rare symbol.
            self._cursor = (x + 1, y) if x + 1 < self._width and not rare else None
            after_rare = (x + cell_len(symbol), y) if rare else None
        return "".join(parts)

    def _blanks_from(self, x: int, y: int, to_draw: set[Point]) -> list[Point]:
        """Return the points to be drawn within the run of blank cells that starts at (x, y)."""
        row = self._rows[y]
        columns = takewhile(lambda column: row[column] == BLANK, range(x, self._width))
        return [(column, y) for column in columns if (column, y) in to_draw]


def _suits(style: CellStyle, cell: ScreenCell) -> bool:
    """Return whether `cell` can be drawn without changing from the terminal's current `style`."""
    return cell[1] == style or (cell == BLANK and not style.marks_spaces)


def _move(cursor: Point | None, to: Point, row: list[ScreenCell], style: CellStyle) -> str:
    """Return the shortest text that moves the cursor to the point `to`, which is in `row`."""
    x, y = to
    ways = [f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"]
    if cursor:
        down, between = _step(y - cursor[1], "B", "A"), row[cursor[0] : x]
        ways.append(down + (_step(x - cursor[0], "C", "D") if x else "\r"))
        can_redraw_gap = 0 < len(between) <= SHORT_GAP and all(
            _suits(style, cell) and _is_one_cell(cell[0]) for cell in between
        )
        if can_redraw_gap:
            ways.append(down + "".join(symbol for symbol, _ in between))
    return min(ways, key=lambda way: len(way.encode()))


@lru_cache(maxsize=4096)
def _move_bytes(right: int, down: int) -> int:
    """Estimate how many bytes it takes to move the cursor so many columns and rows."""
    return min(len(_step(down, "B", "A") + _step(right, "C", "D")), JUMP_BYTES)


def _overwrite(row: list[ScreenCell], x: int, cells: tuple[ScreenCell, ...]) -> None:
    """Write `cells` into `row` from column `x`. A wide symbol that is cut in half is blanked."""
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
    """Return the shortest text that moves the cursor by `distance` along one axis.

    `forward` and `back` are the final letters of the escape sequences for the two directions. A
    short move down or left takes fewer bytes as line feeds or backspaces.
    """
    direction, count = forward if distance > 0 else back, abs(distance)
    repeated = {"B": "\n", "D": "\b"}.get(direction, f"\x1b[{direction}") * count
    return min(repeated, f"\x1b[{count}{direction}", key=len)


@lru_cache(maxsize=1024)
def _change_style(old: CellStyle, new: CellStyle) -> str:
    """Return the escape sequence from style `old` to `new`, with a reset only if one is needed."""
    kept = set(old.codes)
    if any(map(_FOREGROUND.fullmatch, new.codes)):  # A new text colour needs no reset.
        kept = {code for code in kept if not _FOREGROUND.fullmatch(code)}
    if kept <= set(new.codes):
        codes = [code for code in new.codes if code not in old.codes]
    else:
        codes = ["0", *new.codes] if new.codes else []
    return f"\x1b[{';'.join(codes)}m"
