"""The Draw screen: where the panes go, and what is done with a drawing."""

import asyncio

from textual.binding import BindingType
from textual.geometry import Region

from som_tui.drawing import Drawing, Tool
from som_tui.errors import BLANK_GRID, UserError
from som_tui.glyph import SIDE
from som_tui.library import Query
from som_tui.sample import font_name
from som_tui.ui.keys import key
from som_tui.ui.screens.page import Places
from som_tui.ui.screens.review import ReviewPage
from som_tui.ui.session import Outcome
from som_tui.ui.widgets.grid import Grid
from som_tui.ui.widgets.log import LogPane
from som_tui.ui.widgets.prompt import Question, letter_question
from som_tui.ui.widgets.reading import ReadingPane, read
from som_tui.ui.widgets.sheet import Sheet
from som_tui.ui.widgets.tree import LetterTree

READING_WIDTH = 28  # columns that the pane beside the grid needs
LOG_HEIGHT = 3  # rows that the log needs


class DrawPage(ReviewPage):
    BINDINGS = [
        key("tab", "next_pane", "go to the next pane: grid, tree, sheet, log", "Pane"),
        key("/", "search", "search the fonts' names as you type; escape shows all again"),
        key("]", "review(1)", "go to the next or the previous sample that needs a look"),
        key("[", "review(-1)", "go to the next or the previous sample that needs a look"),
    ]

    def __init__(self) -> None:
        self.grid, self.reading, self.log_pane = (
            Grid(self._drawing_changed),
            ReadingPane(),
            LogPane(),
        )
        super().__init__(self.grid, self.reading, self.log_pane)

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {
            "Grid": Grid.BINDINGS,
            "Tree": LetterTree.BINDINGS,
            "Sheet of glyphs, where space, t, o, r and D work too": Sheet.BINDINGS,
            "Draw screen": self.BINDINGS,
        }

    def places(self, width: int, height: int) -> Places:
        """The grid comes first. The other panes give way as the window shrinks."""
        side = min(max(width // 4, 22), 44) if width >= 80 else 0
        if self.reviewing:
            return self.review_places(side, width, height)
        rows = min((height - 5) // 9, (width - side - READING_WIDTH - 2) // (2 * SIDE))
        if rows >= 2 or (width >= 4 * SIDE + 2 and height >= 2 * SIDE + 2):
            cell = 2 * max(rows, 2), max(rows, 2)
        else:
            cell = (3 if width >= 3 * SIDE + 2 else 2), 1
        grid = Region(side, 0, min(cell[0] * SIDE + 2, width), min(cell[1] * SIDE + 2, height))
        places: Places = {self.grid: grid}
        if side:
            places[self.letters] = Region(0, 0, side, height)
        if width - grid.right >= READING_WIDTH:
            places[self.reading] = Region(grid.right, 0, width - grid.right, grid.height)
        if height - grid.height >= LOG_HEIGHT:
            places[self.log_pane] = Region(side, grid.height, width - side, height - grid.height)
        elif self.pane is self.log_pane:
            return {self.log_pane: Region(0, 0, width, height)}
        return places

    def before_redraw(self) -> None:
        super().before_redraw()
        self._caption_grid()

    def _drawing_changed(self) -> None:
        self.reading.redraw()
        self._caption_grid()

    def _caption_grid(self) -> None:
        glyph, network = self.session.drawing.glyph, self.session.library.latest_network()
        caption = ""
        if network and not glyph.blank and self.reading not in self.places(*self.room):
            caption = f"reads as {read(network, glyph).letter}"
        if caption != self.grid.caption:
            self.grid.caption = caption
            self.grid.redraw()

    async def reload(self, outcome: Outcome | None = None) -> None:
        self.log_pane.show(await asyncio.to_thread(self.session.library.log))
        await super().reload(outcome)

    async def action_next_pane(self) -> None:
        if self.pane is self.letters and await self.sheet_is_ready():
            self.focus_on(self.sheet)
        elif self.reviewing:
            self.focus_on(self.log_pane)
        else:
            self.focus_on(self.letters if self.pane is self.grid else self.grid)

    async def back_to_grid(self) -> None:
        if self.letters.narrowed:
            await self.letters.narrow(Query())
        self.focus_on(self.grid)

    def action_pick(self, tool: Tool) -> None:
        self.grid.draw("", self.session.drawing._replace(tool=tool, down=False))

    def action_clear(self) -> None:
        self.grid.action_clear()

    def action_name_font(self) -> None:
        async def named(name: str) -> None:
            drawing = self.session.drawing._replace(font=font_name(name))
            self.session.record("the change of font", drawing=drawing)
            self.redraw()

        text = "Name the font that the next letters belong to."
        self.ask(Question("Font", text, named, self.session.drawing.font))

    async def action_display(self) -> None:
        if not (sample := self.sample):
            await self.letters.toggle()
            return
        font = sample.font if sample.id > 0 else self.session.drawing.font
        self.session.record("the display", drawing=Drawing(sample.glyph, font, max(sample.id, 0)))
        self.focus_on(self.grid)

    async def action_apply(self) -> None:
        async def named(name: str) -> None:
            await self.change(self.session.apply, name)
            self.focus_on(self.grid)

        if self.prompt.question and self.prompt.question.title == "Apply":
            await self.action_answer()  # A second click on the button.
        elif self.session.drawing.glyph.blank:
            await self.prompt.cancel()
            raise UserError(BLANK_GRID)
        else:
            with self.prompt.refusing("Apply", value=""):
                text = await self.patiently(self.session.forecast)
                self.ask(
                    Question("Apply", f"{text} Name its font:", named, self.session.drawing.font)
                )

    def action_teach(self) -> None:
        async def teach(letter: str) -> None:
            await self.change(self.session.teach, letter)
            self.focus_on(self.grid)

        with self.prompt.refusing("Teach"):
            if not self.session.drawing.glyph.blank:
                text = f"Which letter is this drawing? It goes in '{self.session.drawing.font}'."
                self.ask(letter_question("Teach", text, teach))
            elif self.font and self.sample:
                self.action_move_sample()
            else:
                raise UserError(BLANK_GRID)
