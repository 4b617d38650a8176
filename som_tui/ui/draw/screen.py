"""The Draw screen: the layout of its panes, and the actions that file a drawing."""

import asyncio
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal
from textual.geometry import Size

from som_tui.editor import filing
from som_tui.errors import BLANK_GRID, UserError
from som_tui.library import Query
from som_tui.network.heights import EXPECTED_KINDS
from som_tui.ui.draw.log_pane import LogPane
from som_tui.ui.draw.map_pane import MapPane
from som_tui.ui.draw.reading_pane import ReadingPane
from som_tui.ui.editor_page import EditorPage
from som_tui.ui.keys import key
from som_tui.ui.messages import reporting
from som_tui.ui.questions import Choice, Question, one_of
from som_tui.ui.review.browser import Browser
from som_tui.ui.review.review import Review
from som_tui.ui.review.tree import LetterTree
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.text import sentence
from som_tui.ui.widgets.grid import Grid
from som_tui.ui.widgets.sheet import Sheet

READING_WIDTH = 28  # The columns needed by the reading pane, which is beside the grid.
READING_HEIGHT = 16  # The rows that the reading pane needs to show everything.
TILED_GRID_HEIGHT = 16  # The rows taken by the smallest grid that has gaps between its cells.
MAP_WINDOW = Size(120, 36)  # The map is shown only in a window of at least this size.
# The most seconds to wait for the tree to reload after a change, so that all panes update in one
# frame.
TREE_WAIT = 0.04
LOG_HEIGHT = 3  # The log is hidden if fewer rows than this are left for it.
IF_WRONG = "Not that character? Press esc, then t."
TEACH = "then a character: teach it as exactly that; on a blank grid, teach the selected sample"


class DrawingArea(Container):
    """The container of the grid, the reading, the log and the map, with their shared keys."""

    BINDINGS = [
        key("enter", "screen.apply", "apply: file it as the character that is read", "Apply"),
        key("t", "screen.teach", TEACH, "Teach"),
        key("z", "app.undo", "", "Undo"),
        key("tab", "screen.next_pane", "", "Tree"),
        key("i", "app.import", "", "Import"),
        key("a", "screen.next_kind", "expect capitals, small letters or digits, in turn"),
        key("m", "screen.closest", "show the fonts whose letter is most like the drawing"),
    ]


class DrawPage(EditorPage):
    """The Draw screen, with the tree of samples on the left and the drawing area on the right."""

    TAB = "draw"
    BINDINGS = [
        key("tab", "next_pane", "go to the next pane: grid, tree, sheet, log"),
        key("/", "search", "search the fonts' names; escape shows all again"),
        key("]", "review(1)", "go to the next sample that needs a look"),
        key("[", "review(-1)", "go to the previous sample that needs a look"),
    ]
    DEFAULT_CSS = """
    DrawPage { layout: horizontal; }
    DrawingArea ReadingPane { width: 1fr; height: 100%; padding: 0 1; }
    DrawingArea { layers: default map; }
    DrawingArea > LogPane { height: 1fr; }
    DrawingArea > MapPane { layer: map; display: none; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.reading, self.log_pane = ReadingPane(session), LogPane()
        self.top = Horizontal(self.grid, self.reading)
        self.map = MapPane(session.library)
        self.area = DrawingArea(self.top, self.log_pane, self.map)
        self.review = Review(session)
        self.browser = self.review.browser
        # The letter whose glyphs the tree was last asked to cluster in advance.
        self._prepared_letter = ""

    def panes(self) -> ComposeResult:
        yield from (self.review, self.area)
        self._arrange()

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {
            "Grid": [*Grid.BINDINGS, *DrawingArea.BINDINGS],
            "Tree": [*LetterTree.BINDINGS, *Browser.BINDINGS, *Review.BINDINGS],
            "Sheet of glyphs, where the tree's other keys work too": Sheet.BINDINGS,
            **super().key_groups(),
        }

    @property
    def font_name(self) -> str:
        return (self.browser.focused_pane and self.browser.font) or super().font_name

    # Layout

    def _arrange(self) -> None:
        """Size the panes for the window and the focus.

        As the window shrinks, the other panes are hidden to leave room for the grid.
        """
        width, height = self.app.size.width, self.rows
        tree_width = min(max(width // 4, 21), 40) if width >= 80 else 0
        grid = self.grid.fit(width - tree_width - READING_WIDTH, height * 3 // 4 + 1)
        if grid.height < TILED_GRID_HEIGHT:
            grid = self.grid.fit(width - tree_width, height)
        log_fits = height - grid.height >= LOG_HEIGHT
        self.reading.display = width - tree_width - grid.width >= READING_WIDTH
        self.top.styles.height = grid.height
        self.top.display = log_fits or self.focused is not self.log_pane
        self.log_pane.display = log_fits or not self.top.display
        self.area.display = not self.browser.place_panes(tree_width)
        self.review.styles.width = tree_width if self.area.display else "1fr"
        self._place_map(Size(width - tree_width, height), grid.width)

    def _place_map(self, area: Size, grid_width: int) -> None:
        """Show the map under the reading pane if the window is large, and narrow the log to suit.

        The map has a layer to itself, since it lies across both rows of the other panes.
        """
        window = self.app.size
        has_room = window.width >= MAP_WINDOW.width and window.height >= MAP_WINDOW.height
        reading_height = max(READING_HEIGHT, min(area.height * 2 // 5, 24))
        self.map.display = has_room
        self.reading.styles.height = reading_height if has_room else "100%"
        self.log_pane.styles.width = grid_width if has_room else "1fr"
        self.map.styles.offset = grid_width, reading_height
        self.map.styles.width = area.width - grid_width
        self.map.styles.height = area.height - reading_height

    def on_mount(self) -> None:
        self.show_drawing()
        if not self.editor.drawing.glyph.blank:
            self.status.say(f"Your unfinished drawing is back. {self.status.unfinished()}")

    def on_descendant_focus(self) -> None:
        self._arrange()

    @on(events.ScreenSuspend)
    @on(events.ScreenResume)
    def _redraw_hints(self) -> None:
        """Redraw the reading, whose hints about keys are hidden while a prompt is open."""
        self.reading.redraw()

    def on_browser_rearranged(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()
        self.show_drawing()

    def focus_on_grid(self) -> None:
        self.area.display = self.top.display = True
        super().focus_on_grid()

    def back_to_grid(self) -> None:
        self.focus_on_grid()
        self.browser.leave()

    async def on_browser_left(self) -> None:
        self.focus_on_grid()
        # The grid may now show a sample of another font, so refresh the editor before reading it.
        with reporting(self):
            await self.session.follow_samples()
        self.show_drawing()

    # Updating the panes

    def show_drawing(self) -> None:
        reading = self.reading.read()
        if reading and reading.sure and reading.letter != self._prepared_letter:
            self._prepared_letter = reading.letter
            # Cluster this letter's glyphs now, so that filing the drawing needn't wait for that.
            self.browser.find_styles_soon(reading.letter)
        if reading and not self.reading.display:  # In a narrow window, use the grid's title.
            self.grid.annotate(f"Reads as {reading.letter}")
        else:
            self.grid.annotate("Grid")
        if self.map.display:
            self.map.mark(self.editor.drawing)

    def on_status_logged(self) -> None:
        self.log_pane.show(self.editor.log)

    async def leaving(self) -> None:
        self.map.stop()

    async def show_change(self, change: LibraryChanged) -> None:
        if self.map.display:
            self.map.update_soon()
        if change.only_relearnt:
            self.show_drawing()
            self.browser.show_detail()
            return
        # The change has replaced the drawing, as an undo may, so move the focus to the grid.
        if self.editor.drawing.picture != self.reading.picture:
            self.focus_on_grid()
        self.show_drawing()
        self.log_pane.show(self.editor.log)
        if self.browser.focused_pane:
            await self.browser.load(change.select)
        else:
            loading = asyncio.ensure_future(self.browser.load_soon(change.select).wait())
            await asyncio.wait([loading], timeout=TREE_WAIT)

    # Actions

    async def action_next_pane(self) -> None:
        if self.focused is self.log_pane:
            self.focus_on_grid()
        elif not await self.browser.next_pane():
            self.area.display = self.log_pane.display = True
            self.set_focus(self.log_pane, scroll_visible=False)

    async def action_search(self) -> None:
        await self.browser.search()

    async def action_review(self, step: int) -> None:
        await self.browser.go_to_next(step)

    async def action_closest(self) -> None:
        """Narrow the tree to the fonts whose glyph is most like the drawing."""
        reading, fonts = self.reading.reading, self.reading.closest
        if not (reading and fonts):
            raise UserError("draw a character that one of the library's fonts has")
        query = Query(reading.letter, fonts=tuple(fonts))
        await self.browser.show_only(query, f"Closest to your {reading.letter}", on_branch=True)

    async def action_expect(self, kind: str) -> None:
        if not self.reading.uses_kinds:
            raise UserError("this network reads only capitals; w chooses another")
        await self.session.change(filing.expect, kind)

    async def action_next_kind(self) -> None:
        following = EXPECTED_KINDS.index(self.editor.context.expected) + 1
        await self.action_expect(EXPECTED_KINDS[following % len(EXPECTED_KINDS)])

    async def action_apply(self) -> None:
        """File the drawing in the current font. Until the person has named a font, ask for one."""
        if not self.editor.state.has_named_font:
            await self._ask_for_font()
        elif self.editor.drawing.glyph.blank:
            raise UserError(BLANK_GRID)
        else:
            await self.session.change(filing.apply, self.editor.state.font)

    async def _ask_for_font(self) -> None:
        try:
            forecast = await asyncio.to_thread(filing.forecast, self.editor)
        except UserError as error:
            # Show it in a dialog, so that a name that was typed ahead doesn't run as commands.
            text = "Press enter to go back to the grid."
            self.ask(Question("Apply", text, field="", error=sentence(error)))
            return
        apply, font = partial(self.session.change, filing.apply), self.editor.target_font
        self.ask(Question("Apply", f"{forecast} Name its font:", apply, font, hint=IF_WRONG))

    async def action_teach(self) -> None:
        """Ask which character the drawing is, or on a blank grid, the tree's selected sample."""
        if not self.editor.drawing.glyph.blank:
            text = "Which character is this drawing?"
            if not filing.borrowed_from(self.editor):
                text += f" It goes in '{self.editor.target_font}'."
            self.ask(Question("Teach", text, self.action_teach_as))
            return
        await self.browser.load()
        if self.browser.samples:
            self.review.action_teach()
        else:
            self.ask(Question("Teach", "", error=sentence(UserError(BLANK_GRID))))

    async def action_teach_as(self, letter: str) -> None:
        """Teach the drawing. If it came from another font, first ask which font it is for."""
        font, source_font = self.editor.target_font, filing.borrowed_from(self.editor)
        teach_in = partial(self.session.change, filing.teach, letter)
        if not source_font:
            await teach_in(font)
            return
        here = f"Put it in '{font}', which you are working in"
        back = f"Put it in '{source_font}', and replace any {letter} there"
        choices = [
            Choice(here, partial(teach_in, font), "w"),
            Choice(back, partial(teach_in, source_font), "r"),
        ]
        text = f"This drawing came from '{source_font}'. Which font's {letter} is it?"
        self.ask(one_of("Teach", text, choices))
