"""A copy of what the terminal shows, so that only the cells that change are sent."""

import re
from functools import lru_cache
from itertools import takewhile

from rich.cells import cell_len

from som_tui.terminal.cells import BLANK, ONE_CELL_EACH, PLAIN, CellStyle, ScreenCell, to_cells

Place = tuple[int, int]  # A column and a row.

FEW_CELLS = 200  # Up to this many, a better order than row by row is worth looking for.
SHORT_GAP = 3  # Up to this many cells, drawing them again may be shorter than moving past them.
MANY_BLANKS = 7  # From this many, one sequence that erases them is shorter than spaces.
JUMP_BYTES = 7  # The usual length of a move to a given row and column.
_FOREGROUND = re.compile(r"[39][0-7]")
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
        self._painted: dict[int, list[ScreenCell]] = {}
        self._cursor: Place | None = None
        self._style = PLAIN
        self._start = _CLEAR  # Nothing is known of the screen until it has been cleared.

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
        """Return the text that updates the terminal to the frames painted since the last call."""
        if not self._painted:
            return ""
        erase, self._start, places = self._start, "", []
        for y, row in sorted(self._painted.items()):
            old, self._rows[y] = self._rows[y], row
            changed = [x for x, cell in enumerate(row) if cell != old[x]] if row != old else []
            if not all(_is_one_cell(row[x][0]) and _is_one_cell(old[x][0]) for x in changed):
                # Terminals disagree on the width of a rare symbol, such as an emoji, so its whole
                # row is erased and drawn again.
                erase += f"\x1b[m\x1b[{y + 1}H\x1b[K"
                self._cursor, self._style = (0, y), PLAIN
                changed = [x for x, cell in enumerate(row) if cell != BLANK and cell[0]]
            places += [(x, y) for x in changed]
        self._painted = {}
        if not erase and len(places) <= FEW_CELLS:
            places = self._cheapest_order(places)
        return erase + self._draw(places)

    def _cheapest_order(self, places: list[Place]) -> list[Place]:
        """Reorder cells to save bytes: one style at a time, and within it the nearest run first.

        A run is a stretch of neighbouring cells in one row that can be drawn in one style.
        """
        runs_by_style: dict[CellStyle, list[list[Place]]] = {self._style: []}
        run: list[Place] = []
        run_style = PLAIN
        for x, y in places:
            cell = self._rows[y][x]
            is_near = run and run[-1][1] == y and x - run[-1][0] <= SHORT_GAP + 1
            if not (is_near and _suits(run_style, cell)):
                run, run_style = [], cell[1]
                runs_by_style.setdefault(run_style, []).append(run)
            run.append((x, y))
        ordered: list[Place] = []
        cursor = self._cursor or (0, 0)
        for runs in runs_by_style.values():
            while runs:
                costs = [_move_bytes(x - cursor[0], y - cursor[1]) for (x, y), *_ in runs]
                ordered += runs.pop(costs.index(min(costs)))
                cursor = ordered[-1][0] + 1, ordered[-1][1]
        return ordered

    def _draw(self, places: list[Place]) -> str:
        """Return the text that draws these cells in this order."""
        parts = []
        after_rare = None  # No move is sent between rare symbols: the terminal spaces them.
        to_draw = set(places)
        for x, y in places:
            if (x, y) not in to_draw:  # It was erased along with its neighbours.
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
                parts.append(f"\x1b[{blanks[-1][0] - x + 1}X")  # This leaves the cursor in place.
                to_draw.difference_update(blanks)
                self._cursor, after_rare = (x, y), None
                continue
            parts.append(symbol)
            # Terminals differ on where the cursor is after the last column or a rare symbol.
            self._cursor = (x + 1, y) if x + 1 < self._width and not rare else None
            after_rare = (x + cell_len(symbol), y) if rare else None
        return "".join(parts)

    def _blanks_from(self, x: int, y: int, to_draw: set[Place]) -> list[Place]:
        """Return the places in `to_draw` of the unbroken stretch of blanks that starts at x, y."""
        row = self._rows[y]
        columns = takewhile(lambda column: row[column] == BLANK, range(x, self._width))
        return [(column, y) for column in columns if (column, y) in to_draw]


def _suits(style: CellStyle, cell: ScreenCell) -> bool:
    """Whether a cell looks right if it is drawn while `style` is set."""
    return cell[1] == style or (cell == BLANK and not style.marks_spaces)


def _move(cursor: Place | None, to: Place, row: list[ScreenCell], style: CellStyle) -> str:
    """Return the shortest text that takes the cursor to a place in `row`."""
    x, y = to
    ways = [f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"]
    if cursor:
        down, between = _step(y - cursor[1], "B", "A"), row[cursor[0] : x]
        ways.append(down + (_step(x - cursor[0], "C", "D") if x else "\r"))
        if 0 < len(between) <= SHORT_GAP and all(
            _suits(style, c) and _is_one_cell(c[0]) for c in between
        ):
            ways.append(down + "".join(symbol for symbol, _ in between))
    return min(ways, key=lambda way: len(way.encode()))


@lru_cache(maxsize=4096)
def _move_bytes(right: int, down: int) -> int:
    """Estimate how many bytes it takes to move the cursor so many columns and rows."""
    return min(len(_step(down, "B", "A") + _step(right, "C", "D")), JUMP_BYTES)


def _overwrite(row: list[ScreenCell], x: int, cells: tuple[ScreenCell, ...]) -> None:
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
    """Return the shortest relative move along one axis, given the final letters of its sequences.

    A short move down or left takes fewer bytes as line feeds or backspaces.
    """
    direction, count = forward if distance > 0 else back, abs(distance)
    repeated = {"B": "\n", "D": "\b"}.get(direction, f"\x1b[{direction}") * count
    return min(repeated, f"\x1b[{count}{direction}", key=len)


@lru_cache(maxsize=1024)
def _change_style(old: CellStyle, new: CellStyle) -> str:
    """Return the sequence that changes the style. It resets first only if a code must go."""
    kept = set(old.codes)
    if any(map(_FOREGROUND.fullmatch, new.codes)):  # One colour replaces another by itself.
        kept = {code for code in kept if not _FOREGROUND.fullmatch(code)}
    if kept <= set(new.codes):
        codes = [code for code in new.codes if code not in old.codes]
    else:
        codes = ["0", *new.codes] if new.codes else []
    return f"\x1b[{';'.join(codes)}m"
