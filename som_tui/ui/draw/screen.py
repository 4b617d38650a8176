"""The Draw screen: where the panes go, and what is done with a drawing."""

import asyncio

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from som_tui.drawing import Tool
from som_tui.errors import BLANK_GRID, UserError
from som_tui.ui.draw import filing
from som_tui.ui.draw.panes import LogPane, ReadingPane
from som_tui.ui.grid import Grid
from som_tui.ui.keys import key
from som_tui.ui.page import Page
from som_tui.ui.prompts import CharacterPrompt, ChoicePrompt, TextPrompt, ignored
from som_tui.ui.review.browser import Browser
from som_tui.ui.review.review import Review
from som_tui.ui.review.tree import LetterTree
from som_tui.ui.session import Outcome, Session
from som_tui.ui.sheet import Sheet
from som_tui.ui.text import sentence

READING_WIDTH = 28  # columns that the pane beside the grid needs
SAME_FRAME = 0.04  # seconds within which the tree is drawn with the rest of a filing
LOG_HEIGHT = 3  # rows that the log needs
BLANK = sentence(UserError(BLANK_GRID))


class DrawingArea(Container):
    """The grid, its reading and the log. These keys work while one of them has the focus."""

    BINDINGS = [
        key("enter", "screen.apply", "apply: file it as the character that is read", "Apply"),
        key("tab", "screen.next_pane", "", "Tree"),
        key("i", "app.import", "", "Import"),
        key("f", "app.name_font", "name the font that the next letters belong to"),
        key(
            "t",
            "screen.teach",
            "then a character: teach the drawing as that, a letter as its capital; on a blank "
            "grid, correct the selected sample",
        ),
        key("T", "screen.teach(True)", "the same, but exactly that character: T a is the small a"),
    ]


class DrawPage(Page):
    TAB = "draw"
    BINDINGS = [
        key("tab", "next_pane", "go to the next pane: grid, tree, sheet, log"),
        key("/", "search", "search the fonts' names as you type; escape shows all again"),
        key("]", "review(1)", "go to the next or the previous sample that needs a look"),
        key("[", "review(-1)", "go to the next or the previous sample that needs a look"),
    ]
    DEFAULT_CSS = """
    DrawPage { layout: horizontal; }
    DrawingArea { layout: horizontal; }
    DrawingArea > ReadingPane { width: 1fr; padding: 0 1; }
    DrawingArea > LogPane { dock: bottom; width: 100%; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.grid, self.reading, self.log_pane = Grid(plain), ReadingPane(classes="pane"), LogPane()
        self.area = DrawingArea(self.grid, self.reading, self.log_pane)
        self.review = Review(session)
        self.browser = self.review.browser

    def panes(self) -> ComposeResult:
        yield from (self.review, self.area)

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {
            "Grid": [*Grid.BINDINGS, *DrawingArea.BINDINGS],
            "Tree": [*LetterTree.BINDINGS, *Browser.BINDINGS, *Review.BINDINGS],
            "Sheet of glyphs, where the tree's other keys work too": Sheet.BINDINGS,
            **super().key_groups(),
        }

    @property
    def font_name(self) -> str:
        return (self.browser.focused_pane and self.browser.font) or self.session.drawing.font

    def on_mount(self) -> None:
        self._show_drawing()
        self.set_focus(self.grid, scroll_visible=False)

    def fit(self, width: int, height: int) -> None:
        """The grid comes first. The other panes give way as the window shrinks."""
        self.tabs.display = height > 10
        height -= 1 + self.tabs.display
        side = min(max(width // 4, 21), 40) if width >= 80 else 0
        roomy = self.grid.fit(width - side - READING_WIDTH, height * 3 // 4 + 1)
        grid = roomy if roomy[1] >= 16 else self.grid.fit(width - side, height)
        in_log = self.focused is self.log_pane and height - grid[1] < LOG_HEIGHT
        self.reading.display = width - side - grid[0] >= READING_WIDTH
        self.reading.styles.height = grid[1]
        self.log_pane.display = in_log or height - grid[1] >= LOG_HEIGHT
        self.log_pane.styles.height = height if in_log else max(height - grid[1], 0)
        self.area.display = not self.browser.fit(side)
        self.review.styles.width = side if self.area.display else "1fr"

    def on_descendant_focus(self) -> None:
        self.fit(*self.app.size)

    def on_browser_rearranged(self) -> None:
        self.fit(*self.app.size)

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_drawing)

    def _focus_on_grid(self) -> None:
        self.area.display = True
        self.set_focus(self.grid, scroll_visible=False)

    async def back_to_grid(self) -> None:
        self._focus_on_grid()
        await self.browser.leave()

    async def on_browser_left(self, message: Browser.Left) -> None:
        if message.drawing:
            self.session.record("the display", drawing=message.drawing)
            self._show_drawing()
        self._focus_on_grid()

    def on_review_edited(self) -> None:
        self._show_drawing()
        self.in_background(self._show_log, "log")

    def on_grid_drawn(self, message: Grid.Drawn) -> None:
        self.session.record(message.what, drawing=message.drawing, continues=message.continues)
        if message.what:
            self.notice.clear_unless_lasting()
        if message.what or message.drawing.held != self.reading.drawing.held:
            self._show_drawing()
        else:
            self._show_grid()

    def network_changed(self) -> None:
        self._show_drawing()
        self.browser.show_detail()

    async def library_changed(self, outcome: Outcome | None = None) -> None:
        self._show_drawing()
        await self._show_log()
        if self.browser.focused_pane:
            await self.browser.load(outcome and outcome.sample)
        else:
            self.browser.load_soon(outcome and outcome.sample)

    async def _show_log(self) -> None:
        self.log_pane.show(await asyncio.to_thread(self.session.library.log))

    def _show_drawing(self) -> None:
        pane, drawing, table = self.reading, self.session.drawing, self.session.table
        network, reading, closest = self.session.library.latest_network(), None, None
        if network and not drawing.glyph.blank:
            reading = network.read(drawing.glyph, None, drawing.drop)
        if reading and table and table.names:
            from som_tui.library.clusters import closest_font

            closest = closest_font(table, reading.letter, drawing.glyph)
        if drawing.font != pane.drawing.font:
            self.tabs.redraw()
        pane.drawing, pane.network, pane.reading = drawing, network, reading
        pane.closest = closest.font if closest else ""
        if closest and closest.ties:
            pane.closest += f" +{closest.ties}"
        pane.redraw()
        self._show_grid()

    def _show_grid(self) -> None:
        reading = None if self.reading.display else self.reading.reading
        self.grid.set_drawing(
            self.session.drawing, f"Reads as {reading.letter}" if reading else "Grid"
        )

    async def action_next_pane(self) -> None:
        if self.focused is self.log_pane:
            self._focus_on_grid()
        elif not await self.browser.next_pane():
            self.area.display = self.log_pane.display = True
            self.set_focus(self.log_pane, scroll_visible=False)

    async def action_search(self) -> None:
        await self.browser.search()

    async def action_review(self, step: int) -> None:
        await self.browser.go_to_next(step)

    def action_pick(self, tool: Tool) -> None:
        self.grid.draw("", self.session.drawing._replace(tool=tool, down=False))
        self._focus_on_grid()

    def action_clear(self) -> None:
        self.grid.action_clear()
        self._focus_on_grid()

    async def _filed(self, outcome: Outcome) -> None:
        self._focus_on_grid()
        await self._show_log()
        self._show_drawing()
        self.say(outcome.message)
        loading = asyncio.ensure_future(self.browser.load_soon(outcome.sample).wait())
        await asyncio.wait([loading], timeout=SAME_FRAME)

    async def action_apply(self) -> None:
        async def named(name: str) -> None:
            await self._filed(await filing.apply(self.session, name))

        drawing, library = self.session.drawing, self.session.library
        try:
            if drawing.glyph.blank:
                raise UserError(BLANK_GRID)
            text = await self.session.wait_for(lambda: filing.forecast(library, drawing))
        except UserError as error:
            text = "Press enter to go back to the grid."
            self.ask(TextPrompt("Apply", text, ignored, error=sentence(error)))
            return
        if drawing.borrowed:
            text += f" You were working in '{drawing.own_font}'."
        self.ask(TextPrompt("Apply", f"{text} Name its font:", named, drawing.working_font))

    async def action_teach(self, exact: bool = False) -> None:
        drawing = self.session.drawing

        async def teach(letter: str) -> None:
            async def teach_in(choice: str) -> None:
                font = drawing.font if choice == "r" else drawing.working_font
                await self._filed(await filing.teach(self.session, letter, font))

            if not drawing.borrowed:
                return await teach_in("")
            text = f"This drawing came from '{drawing.font}'. Which font's {letter} is it?"
            choices = {
                "w": f"Put it in '{drawing.own_font}', the font that you were working in",
                "r": f"Put it in '{drawing.font}', and replace any {letter} there",
            }
            return self.ask(ChoicePrompt("Teach", text, teach_in, choices))

        if not drawing.glyph.blank:
            where = "" if drawing.borrowed else f" It goes in '{drawing.font}'."
            text = f"Which character is this drawing?{where}"
            self.ask(CharacterPrompt("Teach", text, teach, exact))
            return
        await self.browser.load()
        if self.browser.samples:
            self.review.action_move_sample(exact)
        else:
            self.ask(CharacterPrompt("Teach", "", ignored, error=BLANK))
