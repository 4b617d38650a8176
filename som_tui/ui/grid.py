"""The 7x7 grid, with its keys and its mouse. The Draw and Font screens each have one."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message

from som_tui.drawing import Drawing, Tool
from som_tui.glyph import SIDE, Glyph
from som_tui.ui.keys import ARROWS, LETTERS, key, steering
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.messages import Say, reporting
from som_tui.ui.text import Line, clickable, paragraph
from som_tui.ui.theme import BOLD, CHOSEN, FAINT, INK, MARK, PLAIN

DIAGONALS = {"y": (-1, -1), "u": (1, -1), "b": (-1, 1), "n": (1, 1)}
SHIFTS = dict(zip(">v^<", ARROWS.values(), strict=True))
SMALLEST = (2 * SIDE + 2, SIDE + 2)  # columns and rows, with the frame
RIGHT_BUTTON = 3


def tool_buttons(drawing: Drawing) -> list[Segment]:
    """Pen and Eraser, for a screen that has `action_pick`. One that is down stands out."""
    return [
        Segment(
            f"({'•' if drawing.tool == tool else ' '}) {tool.title()} ",
            clickable(f"screen.pick({tool!r})", CHOSEN if drawing.held == (tool, True) else PLAIN),
        )
        for tool in ("pen", "eraser")
    ]


class Grid(Lines, can_focus=True):
    BINDINGS = [
        *steering("move the cursor", "Move"),
        *(key(k, f"move{step}", "move diagonally") for k, step in DIAGONALS.items()),
        key("space", "flip", "ink the cell, or wipe it", "Ink"),
        key("p", "hold('pen')", "lower the pen, so that moves draw; again, lift it", "Pen"),
        key("e", "hold('eraser')", "lower the eraser; again, lift it"),
        *(
            key(k.upper(), f"move{(*step, True)}", "move with the tool down")
            for k, step in (dict(sorted(LETTERS.items())) | DIAGONALS).items()
        ),
        *(key(k, f"shift{step}", "shift the drawing") for k, step in SHIFTS.items()),
        key("V", "lower", "hang it 1 or 2 rows lower on the line, as a g hangs"),
        key("c", "clear", "clear the grid"),
        key("C", "copy", "copy the drawing as text; pasting such text draws it"),
    ]

    @dataclass
    class Drawn(Message):
        """The screen is to `Session.record` this, and give the grid its new drawing.

        `what` is empty if only the cursor or the tool changed.
        """

        what: str
        drawing: Drawing
        continues: bool

    def __init__(self, plain: bool) -> None:
        """A `plain` grid has no colour to tell ink from paper, so its paper is a dot."""
        super().__init__(classes="pane")
        self.drawing, self._plain = Drawing(), plain
        self._baseline, self._marked = 0, Glyph()
        self._run_end: Drawing | None = None  # as a run of moves with the tool down has left it
        self._dragging: Tool | None = None

    def set_drawing(
        self, drawing: Drawing, title: str = "Grid", baseline: int = 0, marked: Glyph | None = None
    ) -> None:
        """`baseline` rows stand above a rule, and the `marked` cells are pointed out."""
        self.drawing = drawing
        self._baseline, self._marked = baseline, marked or Glyph()
        drop = f"drop {drawing.drop}, " if drawing.drop else ""
        set_titles(self, title, f"{drop}{drawing.tool} {'down' if drawing.down else 'up'}")
        self.redraw()

    def fit(self, width: int, height: int) -> tuple[int, int]:
        """Take the largest size that fits, and return it."""
        rows = min((height - 2) // SIDE, (width - 3) // (2 * SIDE), 4)
        if rows >= 2:
            size = 2 * rows * SIDE + 3, rows * SIDE + 2
        else:
            size = min((3 if width >= 3 * SIDE + 2 else 2) * SIDE + 2, width), min(SIDE + 2, height)
        self.styles.width, self.styles.height = size
        return size

    def lines(self, width: int, height: int) -> list[Line]:
        if width < 2 * SIDE or height < SIDE:
            return paragraph(f"Needs {SMALLEST[0]}x{SMALLEST[1] + 1}", width)
        if height < 2 * SIDE:
            return [self._small_row(y, width // SIDE) for y in range(SIDE)]
        rows = height // SIDE
        return [self._tile_line(y, part, rows) for y in range(SIDE) for part in range(rows)]

    def _tile_line(self, y: int, part: int, rows: int) -> Line:
        """One of the `rows` lines of a row of tiles. The cursor and the rule are in the gaps."""
        drawing, size, middle = self.drawing, 2 * rows - 1, part == rows // 2
        ruled = part == rows - 1 and y == self._baseline - 1
        gaps = [Segment("_", FAINT) if ruled else Segment(" ")] * (SIDE + 1)
        if y == drawing.y and middle:
            gaps[drawing.x : drawing.x + 2] = Segment("[", BOLD), Segment("]", BOLD)
        line = gaps[:1]
        for x in range(SIDE):
            ink, marked = drawing.glyph.ink(x, y), middle and self._marked.ink(x, y)
            if ink:  # The top half of a tile's first line is the gap above it.
                face, style = ("█" if part else "▄") * size, INK
            elif self._plain:
                face, style = ("·" if middle else " ").center(size), FAINT
            else:  # A light shade is faint on both dark and light backgrounds.
                face, style = ("░" if part else " ") * size, FAINT
            if marked:
                side = Segment(face[: size // 2], style)
                line += [side, Segment("×", CHOSEN if ink else MARK), side, gaps[x + 1]]
            else:
                line += [Segment(face, style), gaps[x + 1]]
        return line

    def _small_row(self, y: int, width: int) -> Line:
        """In a small window there is no room for gaps."""
        line = []
        for x in range(SIDE):
            ink = self.drawing.glyph.ink(x, y)
            face = "█" * width if ink else "·".center(width)
            if (x, y) == (self.drawing.x, self.drawing.y):
                face = "▓▓" if ink and width == 2 else f"[{('█' if ink else ' ') * (width - 2)}]"
            line.append(Segment(face, INK if ink else BOLD))
        return line

    def draw(self, what: str, drawing: Drawing, in_run: bool = False) -> None:
        changed = not drawing.same_work(self.drawing)
        continues = in_run and self._run_end == self.drawing
        self._run_end = drawing if in_run and (changed or continues) else None
        self.post_message(self.Drawn(what if changed else "", drawing, continues))

    def action_move(self, dx: int, dy: int, marking: bool = False) -> None:
        self.draw("the stroke", self.drawing.moved(dx, dy, marking), marking or self.drawing.down)

    def action_flip(self) -> None:
        self.draw("the stroke", self.drawing.flipped())

    def action_hold(self, tool: Tool) -> None:
        self.draw("", self.drawing.holding(tool))

    def action_shift(self, dx: int, dy: int) -> None:
        shifted = self.drawing.shifted(dx, dy)
        self.draw("the shift", shifted)
        if shifted == self.drawing and not shifted.glyph.blank:
            hint = " V hangs it lower on the line." if dy > 0 else ""
            self.post_message(Say(f"The drawing is at the edge of the grid.{hint}"))

    def action_lower(self) -> None:
        self.draw("the drop", self.drawing.lowered())

    def action_clear(self) -> None:
        self.draw("the clear", self.drawing.showing(Glyph()))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self.drawing.glyph.rows))
        self.post_message(Say("Sent the drawing to your terminal's clipboard, as text."))

    def on_paste(self, event: events.Paste) -> None:
        from som_tui.formats import parse_picture

        with reporting(self):
            self.draw("the paste", self.drawing.showing(parse_picture(event.text)))

    def _cell(self, event: events.MouseEvent) -> tuple[int, int]:
        width, height = (max(length // SIDE, 1) for length in self.size)
        return (event.x - 1) // width, (event.y - 1) // height

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = self._cell(event)
        if 0 <= x < SIDE and 0 <= y < SIDE:
            self._dragging = "eraser" if event.button == RIGHT_BUTTON else self.drawing.tool
            self.drawing, self._run_end = self.drawing.moved_to(x, y), None
            self.capture_mouse()
            self._paint(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._paint(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._paint(event)
        self._dragging = self._run_end = None
        self.release_mouse()

    def _paint(self, event: events.MouseEvent) -> None:
        if self._dragging:
            self.draw("the stroke", self.drawing.moved_to(*self._cell(event), self._dragging), True)
