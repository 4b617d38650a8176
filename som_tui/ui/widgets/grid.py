"""The 7x7 grid, with its keys and its mouse."""

from collections.abc import Callable
from functools import cache

from textual import events

from som_tui.drawing import Drawing, Tool
from som_tui.glyph import SIDE, Glyph
from som_tui.ui.keys import ARROWS, key, steering
from som_tui.ui.text import Line, Span, paragraph
from som_tui.ui.widgets.lines import Pane, Titles

DIAGONALS = {"y": (-1, -1), "u": (1, -1), "b": (-1, 1), "n": (1, 1)}
DIRECTIONS = dict(zip("hjkl", ARROWS.values(), strict=True)) | DIAGONALS
SHIFTS = dict(zip("<v^>", ARROWS.values(), strict=True))
SMALLEST = (2 * SIDE + 2, SIDE + 2)  # columns and rows, with the frame
RIGHT_BUTTON = 3


class Grid(Pane, can_focus=True):
    BINDINGS = [
        *steering("move the cursor", "Move"),
        *(key(k, f"move{step}", "move diagonally") for k, step in DIAGONALS.items()),
        key("space", "flip", "ink the cell, or wipe it", "Ink"),
        key("p", "hold('pen')", "lower the pen, so that moves draw; again, lift it"),
        key("e", "hold('eraser')", "lower the eraser; again, lift it"),
        *(
            key(k.upper(), f"move{(*s, True)}", "move with the tool down")
            for k, s in DIRECTIONS.items()
        ),
        *(key(k, f"shift{step}", "shift the drawing") for k, step in SHIFTS.items()),
        key("c", "clear", "clear the grid"),
        key("C", "copy", "copy the drawing as text; pasting such text draws it"),
        key("f", "screen.name_font", "change the font's name"),
        key("enter", "screen.apply", "apply: file it as the letter that is read", "Apply"),
        key("tab", "screen.next_pane", "", "Fonts"),
        key(
            "t",
            "screen.teach",
            "then a letter: teach the drawing as that letter; on a blank "
            "grid, correct the selected sample",
        ),
    ]

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        # Called, not posted as a message, so that a stroke and its reading share one frame.
        self._changed = changed
        self.caption = ""  # the reading, when there is no room for its pane
        self._drag: tuple[Drawing, Tool] | None = None  # how things stood when the button went down

    @property
    def drawing(self) -> Drawing:
        return self.session.drawing

    def titles(self) -> Titles:
        return Titles(
            "Grid", f"{self.drawing.tool} {'down' if self.drawing.down else 'up'}", self.caption
        )

    def framed(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return paragraph(f"Needs {SMALLEST[0]}x{SMALLEST[1] + 1}; best at 80x24", width)
        return super().framed(width, height)

    def lines(self, width: int, height: int) -> list[Line]:
        glyph, _, _, cursor_x, cursor_y, *_ = self.drawing
        size = width // SIDE, height // SIDE
        lines = []
        for y, row in enumerate(glyph.rows):
            faces = (
                _face(cell == "#", (x, y) == (cursor_x, cursor_y), *size)
                for x, cell in enumerate(row)
            )
            lines += [[Span("".join(parts))] for parts in zip(*faces, strict=True)]
        return lines

    def draw(self, what: str, drawing: Drawing) -> None:
        before = self.drawing
        self.session.record(what, drawing=drawing)
        self._drawn(before)

    def _drawn(self, before: Drawing) -> None:
        self.redraw()
        if (before.glyph, before.tool) != (self.drawing.glyph, self.drawing.tool):
            self._changed()

    def action_move(self, dx: int, dy: int, marking: bool = False) -> None:
        self.draw("the stroke", self.drawing.moved(dx, dy, marking))

    def action_flip(self) -> None:
        self.draw("the stroke", self.drawing.flipped())

    def action_hold(self, tool: Tool) -> None:
        self.draw("", self.drawing.holding(tool))

    def action_shift(self, dx: int, dy: int) -> None:
        self.draw("the shift", self.drawing.shifted(dx, dy))

    def action_clear(self) -> None:
        self.draw("the clear", self.drawing.showing(Glyph()))

    def action_copy(self) -> None:
        from som_tui.formats import picture

        self.app.copy_to_clipboard(picture(self.drawing.glyph))
        self.page.say("Sent the drawing to your terminal's clipboard, as text.")

    def on_paste(self, event: events.Paste) -> None:
        from som_tui.formats import parse_picture

        with self.page.shell.reporting():
            self.draw("the paste", self.drawing.showing(parse_picture(event.text)))

    def _cell(self, event: events.MouseEvent) -> tuple[int, int]:
        width, height = self.inner
        return (event.x - 1) * SIDE // width, (event.y - 1) * SIDE // height

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = self._cell(event)
        if 0 <= x < SIDE and 0 <= y < SIDE:
            tool = "eraser" if event.button == RIGHT_BUTTON else self.drawing.tool
            self.draw("", self.drawing.moved_to(x, y))
            self._drag = self.drawing, tool
            self.capture_mouse()
            self._paint(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._paint(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._paint(event)
        self._drag = None
        self.release_mouse()

    def _paint(self, event: events.MouseEvent) -> None:
        if self._drag:
            (start, tool), before = self._drag, self.drawing
            self.session.continue_stroke(start, before.moved_to(*self._cell(event), tool))
            self._drawn(before)


@cache
def _face(ink: bool, cursor: bool, width: int, height: int) -> list[str]:
    """One cell's lines. Ink and cursor show by shape, so no colour is needed."""
    lines = [("█" if ink else " ") * width] * height
    if cursor and width == 2:
        return ["▓▓" if ink else "[]"]
    if cursor:
        return [f"[{line[2:]}]" for line in lines]
    if not ink:
        lines[(height - 1) // 2] = (" " * ((width - 1) // 2) + "·").ljust(width)
    return lines
