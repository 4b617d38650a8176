"""The 7x7 grid, with its keys and its mouse. The Draw and Font screens each have one."""

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message

from som_tui.drawing import Drawing, Tool
from som_tui.editor import Editor
from som_tui.glyph import SIDE, Glyph
from som_tui.ui.keys import ARROWS, LETTERS, key, steering
from som_tui.ui.messages import Say, reporting
from som_tui.ui.text import Line, clickable, paragraph
from som_tui.ui.theme import BOLD, CHOSEN, FAINT, INK, MARK, PLAIN
from som_tui.ui.widgets.lines import Lines, set_titles

DIAGONALS = {"y": (-1, -1), "u": (1, -1), "b": (-1, 1), "n": (1, 1)}
SHIFTS = dict(zip(">v^<", ARROWS.values(), strict=True))
# The columns and rows of the smallest grid, including its frame.
SMALLEST = (2 * SIDE + 2, SIDE + 2)
RIGHT_BUTTON = 3


def on_grid(action: str) -> str:
    """Return an action by which a button in another pane runs one of the grid's actions."""
    return f"screen.run_on('grid', {action!r})"


def tool_buttons(drawing: Drawing) -> list[Segment]:
    """Draw the Pen and Eraser buttons. A dot marks the selected tool, reversed while it is down."""
    buttons = []
    for tool in ("pen", "eraser"):
        label = f"({'•' if drawing.tool == tool else ' '}) {tool.title()} "
        style = CHOSEN if drawing.tool_state == (tool, True) else PLAIN
        buttons.append(Segment(label, clickable(on_grid(f"pick({tool!r})"), style)))
    return buttons


class Grid(Lines, can_focus=True):
    """The drawing grid, on which the user paints a glyph with keys or the mouse."""

    BINDINGS = [
        *steering("move the cursor"),
        *(key(k, f"move{step}", "move diagonally") for k, step in DIAGONALS.items()),
        key("space", "flip", "ink the cell, or wipe it; the eraser only wipes", "Ink"),
        key("p", "hold('pen')", "lower the pen, so that moves draw; again, lift it"),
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

    class Drawn(Message):
        """A message that the picture or the tool has changed."""

    def __init__(self, editor: Editor, plain: bool) -> None:
        """With `plain`, for a terminal with no colour or no blocks, a blank cell is a dot."""
        super().__init__("grid", "pane")
        self._editor, self._plain = editor, plain
        self._baseline, self._marked = 0, Glyph()
        self._mouse_tool: Tool | None = None  # The tool of the current drag, or None between drags.

    @property
    def drawing(self) -> Drawing:
        return self._editor.drawing

    def annotate(self, title: str, baseline: int = 0, marked: Glyph | None = None) -> None:
        """Set the frame's titles and redraw.

        A line is ruled under the first `baseline` rows, and each `marked` cell gets a cross.
        """
        drawing = self.drawing
        self._baseline, self._marked = baseline, marked or Glyph()
        drop = f"drop {drawing.drop}, " if drawing.drop else ""
        set_titles(self, title, f"{drop}{drawing.tool} {'down' if drawing.down else 'up'}")
        self.redraw()

    def fit(self, width: int, height: int) -> Size:
        """Resize the grid to the largest size that fits so many columns and rows, and return it."""
        cell_height = min((height - 2) // SIDE, (width - 3) // (2 * SIDE), 4)
        if cell_height >= 2:
            size = Size(2 * cell_height * SIDE + 3, cell_height * SIDE + 2)
        else:
            cell_width = 3 if width >= 3 * SIDE + 2 else 2
            size = Size(min(cell_width * SIDE + 2, width), min(SIDE + 2, height))
        self.styles.width, self.styles.height = size
        return size

    def lines(self, width: int, height: int) -> list[Line]:
        drawing, rows = self.drawing, height // SIDE
        if width < 2 * SIDE or height < SIDE:
            return paragraph(f"Needs {SMALLEST[0]}x{SMALLEST[1] + 1}", width)
        if rows < 2:
            return [_small_row(drawing, y, width // SIDE) for y in range(SIDE)]
        return [self._tile_line(drawing, y, n, rows) for y in range(SIDE) for n in range(rows)]

    def _tile_line(self, drawing: Drawing, y: int, part: int, rows: int) -> Line:
        """Draw line number `part` of the grid's row `y`, where each row is `rows` lines high.

        Each cell is a tile. The cursor's brackets and the baseline are in the gaps between tiles.
        """
        size, middle = 2 * rows - 1, part == rows // 2
        on_baseline = part == rows - 1 and y == self._baseline - 1
        gaps = [Segment("_", FAINT) if on_baseline else Segment(" ")] * (SIDE + 1)
        if y == drawing.y and middle:
            gaps[drawing.x : drawing.x + 2] = Segment("[", BOLD), Segment("]", BOLD)
        line = gaps[:1]
        for x in range(SIDE):
            ink, marked = drawing.glyph.ink(x, y), middle and self._marked.ink(x, y)
            if ink:  # A tile's first line is a half block, which leaves a gap above the tile.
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

    def _draw(self, undo_name: str, drawing: Drawing, dragging: bool = False) -> None:
        """Give the editor the new drawing, and post `Drawn` unless only the cursor has moved.

        `undo_name` is what an undo will call the change, such as "the stroke".
        """
        before = self.drawing
        self._editor.draw(undo_name, drawing, dragging)
        if (drawing.picture, drawing.tool_state) == (before.picture, before.tool_state):
            self.redraw()
        else:
            self.post_message(self.Drawn())

    def _start_afresh(self, undo_name: str, glyph: Glyph) -> None:
        self._editor.start_afresh(undo_name, glyph)
        self.post_message(self.Drawn())

    def action_move(self, dx: int, dy: int, marking: bool = False) -> None:
        self._draw("the stroke", self.drawing.moved(dx, dy, marking), marking or self.drawing.down)

    def action_flip(self) -> None:
        flipped = self.drawing.flipped()
        if flipped == self.drawing:
            self.post_message(Say("The eraser only wipes cells. Press p to take the pen."))
        self._draw("the stroke", flipped)

    def action_hold(self, tool: Tool) -> None:
        self._draw("", self.drawing.holding(tool))

    def action_pick(self, tool: Tool) -> None:
        self._draw("", self.drawing._replace(tool=tool, down=False))

    def action_shift(self, dx: int, dy: int) -> None:
        before = self.drawing
        shifted = before.shifted(dx, dy)
        self._draw("the shift", shifted)
        if shifted == before and not shifted.glyph.blank:
            hint = " V hangs it lower on the line." if dy > 0 else ""
            self.post_message(Say(f"The drawing is at the edge of the grid.{hint}"))

    def action_lower(self) -> None:
        self._draw("the drop", self.drawing.lowered())

    def action_clear(self) -> None:
        self._start_afresh("the clear", Glyph())

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self.drawing.glyph.rows))
        self.post_message(Say("Sent the drawing to your terminal's clipboard, as text."))

    def on_paste(self, event: events.Paste) -> None:
        from som_tui.formats import parse_picture

        with reporting(self):
            self._start_afresh("the paste", parse_picture(event.text))

    def _cell(self, event: events.MouseEvent) -> tuple[int, int]:
        """Return the column and row under the pointer, which may lie outside the grid."""
        width, height = (max(length // SIDE, 1) for length in self.size)
        return (event.x - 1) // width, (event.y - 1) // height

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = self._cell(event)
        if 0 <= x < SIDE and 0 <= y < SIDE:
            self._mouse_tool = "eraser" if event.button == RIGHT_BUTTON else self.drawing.tool
            self._draw("", self.drawing.moved_to(x, y))
            self.capture_mouse()
            self._paint(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._paint(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._paint(event)
        self._mouse_tool = None
        self._draw("", self.drawing)  # End the stroke, so that the next drag is undone separately.
        self.release_mouse()

    def _paint(self, event: events.MouseEvent) -> None:
        if self._mouse_tool:
            self._draw(
                "the stroke", self.drawing.moved_to(*self._cell(event), self._mouse_tool), True
            )


def _small_row(drawing: Drawing, y: int, width: int) -> Line:
    """Draw the grid's row `y` in one line for a small window, `width` columns to a cell."""
    line = []
    for x in range(SIDE):
        ink = drawing.glyph.ink(x, y)
        face = "█" * width if ink else "·".center(width)
        if (x, y) == (drawing.x, drawing.y):
            face = "▓▓" if ink and width == 2 else f"[{('█' if ink else ' ') * (width - 2)}]"
        line.append(Segment(face, INK if ink else BOLD))
    return line
