"""A drawing on the grid: its ink, cursor and tool. It is immutable, so each change copies it."""

from typing import Literal, NamedTuple

from som_tui.glyph import SIDE, Glyph

Tool = Literal["pen", "eraser"]
DROPS = 3  # the number of drops to choose from: a drawing hangs 0, 1 or 2 rows lower


class Drawing(NamedTuple):
    glyph: Glyph = Glyph()
    drop: int = 0  # how many rows lower than drawn it belongs on a line of text
    x: int = 0  # the cursor's column
    y: int = 0  # the cursor's row
    tool: Tool = "pen"
    down: bool = False  # whether the tool marks the cells that the cursor moves over

    def flipped(self) -> "Drawing":
        """Wipe the cell under the cursor, or ink it if it is blank and the tool is the pen."""
        ink = self.tool == "pen" and not self.glyph.ink(self.x, self.y)
        return self._replace(glyph=self.glyph.painted(self.x, self.y, ink))

    def holding(self, tool: Tool) -> "Drawing":
        """Select a tool and lower it, or lift it if it is down already."""
        return self._replace(tool=tool, down=not (self.down and self.tool == tool))

    def moved(self, dx: int, dy: int, marking: bool = False) -> "Drawing":
        """Move the cursor by a step. The tool marks the way if it is down, or with `marking`."""
        tool = self.tool if marking or self.down else None
        return self.moved_to(self.x + dx, self.y + dy, tool)

    def moved_to(self, x: int, y: int, tool: Tool | None = None) -> "Drawing":
        """Move the cursor to a cell, or as near as the edge allows. `tool` marks the way there."""
        x, y = (max(0, min(SIDE - 1, value)) for value in (x, y))
        glyph, dx, dy = self.glyph, x - self.x, y - self.y
        steps = max(abs(dx), abs(dy), 1)
        for step in range(steps + 1) if tool else ():
            cell = self.x + round(dx * step / steps), self.y + round(dy * step / steps)
            glyph = glyph.painted(*cell, ink=tool == "pen")
        return self._replace(glyph=glyph, x=x, y=y)

    def shifted(self, dx: int, dy: int) -> "Drawing":
        return self._replace(glyph=self.glyph.shifted(dx, dy))

    def showing(self, glyph: Glyph, drop: int = 0) -> "Drawing":
        """Replace the picture, and leave the cursor and the tool as they are."""
        return self._replace(glyph=glyph, drop=drop)

    def lowered(self) -> "Drawing":
        """Add a row to the drop, or go back to no drop after the largest."""
        return self._replace(drop=self.drop + 1 if self.drop + 1 < DROPS else 0)

    @property
    def tool_state(self) -> tuple[Tool, bool]:
        """The tool, and whether it is down."""
        return self.tool, self.down

    @property
    def picture(self) -> tuple[Glyph, int]:
        """The parts of the drawing that are filed: its glyph and its drop."""
        return self.glyph, self.drop
