"""Slants, shortens and narrows a glyph without breaking its strokes."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from som_tui.font import Placed
from som_tui.glyph import SIDE

Cell = tuple[int, int]  # a cell's x and y, where y counts downwards from the baseline
_AROUND = list(product((-1, 0, 1), repeat=2))


class Slant(NamedTuple):
    """A slant on a pixel grid: at each of some heights, all the rows above move one cell aside."""

    steps: tuple[int, ...] = ()  # heights above the baseline at which the rows move over by a cell
    lean: int = 0  # 1 for a slant to the right, -1 for one to the left, 0 for none

    def shift(self, y: int) -> int:
        """Return how many cells to the right the slant moves the row at `y`."""
        return self.lean * sum(-y > step for step in self.steps)

    def undone(self, ink: Placed) -> Placed:
        """Return slanted ink with this slant removed."""
        return of_cells((x - self.shift(y), y) for x, y in ink.ink(0, 0))

    def applied(self, ink: Placed) -> Placed:
        """Slant the ink, adding a cell wherever that would break a diagonal stroke."""
        if not self.lean:
            return ink
        cells, lean = ink.ink(0, 0), self.lean
        joints = {
            (x - lean, y)
            for x, y in cells
            if -y - 1 in self.steps and (x - lean, y + 1) in cells and (x, y + 1) not in cells
        }
        return of_cells((x + self.shift(y), y) for x, y in cells | joints)


UPRIGHT = Slant()
SLANTS = [
    Slant(steps, lean)
    for count, lean in product((1, 2, 3), (1, -1))
    for steps in combinations(range(1, SIDE), count)
    if all(upper - lower > 1 for lower, upper in pairwise(steps))
]


def of_cells(cells: Iterable[Cell]) -> Placed:
    """Make a `Placed` from inked cells, with no bearing or advance."""
    ink = set(cells)
    xs, ys = zip(*ink, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    picture = ["".join(".#"[(x, y) in ink] for x in columns) for y in rows]
    return Placed(picture, 0, -min(ys), 0)


def shortened(ink: Placed, height: int) -> Placed:
    """Remove rows until the ink is at most `height` high. Its bottom stays where it is."""
    rows = _with_fewer_rows(ink.rows, height)
    return of_cells(ink._replace(rows=rows, ascent=len(rows) - ink.descent).ink(0, 0))


def narrowed(ink: Placed, width: int) -> Placed:
    """Remove columns until the ink is at most `width` wide."""
    rows = _transposed(_with_fewer_rows(_transposed(ink.rows), width))
    return of_cells(ink._replace(rows=rows).ink(0, 0))


def pieces(rows: Sequence[str]) -> int:
    """Count the separate pieces of ink. Cells that touch at a corner are one piece."""
    unvisited = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
    count = 0
    while unvisited:
        count += 1
        edge = {unvisited.pop()}
        while edge:
            edge = unvisited & {(x + dx, y + dy) for x, y in edge for dx, dy in _AROUND}
            unvisited -= edge
    return count


def _with_fewer_rows(rows: list[str], most: int) -> list[str]:
    """Remove inner rows until `most` remain.

    The row to go is one whose removal breaks no stroke, and that is most like a neighbouring row.
    """
    if len(rows) <= most:
        return rows
    piece_count = pieces(rows)

    def loss(y: int) -> tuple[bool, int, int, int]:
        breaks = pieces(rows[:y] + rows[y + 1 :]) != piece_count
        near, far = sorted(sum(map(str.__ne__, rows[y], rows[y + step])) for step in (-1, 1))
        # Among rows that repeat no neighbour, remove the fullest, so that an S doesn't become an 8.
        fullness = rows[y].count("#") if near else 0
        in_turn = -y if len(rows) % 2 else y  # Ties alternate between the bottom and the top.
        return breaks, near + bool(far), -fullness, in_turn

    removed = min(range(1, len(rows) - 1), key=loss)
    return _with_fewer_rows(rows[:removed] + rows[removed + 1 :], most)


def _transposed(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]
