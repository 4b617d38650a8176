"""The Font screen: one character on the grid, among its font, its drafts and a line of text."""

import asyncio
import unicodedata
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from som_tui.characters import ASCII, character_order, is_character
from som_tui.drawing import Drawing, Tool
from som_tui.errors import UserError
from som_tui.font import SPACINGS, Font
from som_tui.glyph import SIDE, Glyph
from som_tui.library import Edit, Query
from som_tui.sample import counted
from som_tui.ui.font import checks, choosing
from som_tui.ui.font.panes import CHOICES, DraftsPane, TextPane, chart
from som_tui.ui.font.verdicts import verdicts
from som_tui.ui.grid import Grid
from som_tui.ui.keys import key
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.page import Page
from som_tui.ui.prompts import CharacterPrompt, TextPrompt
from som_tui.ui.session import Editing, Outcome, Session

CHART_WIDTH, DRAFTS_WIDTH, TEXT_HEIGHT = 23, 26, 6  # the least that each needs, with its frame
MAX_TEXT = 200  # characters, since all of them are set again at each stroke
NEIGHBOURS = "go to the next or the previous character; an edit is kept"


class FontGrid(Grid, inherit_bindings=False):
    """It leaves the footer to the screen's keys."""

    BINDINGS = [replace(b, show=False) for b in Grid.BINDINGS if isinstance(b, Binding)]


class FontPage(Page):
    TAB = "font"
    BINDINGS = [
        key("enter", "keep", "keep it, and go to the next character that is lacking", "Keep"),
        key("]", "step(1)", NEIGHBOURS, "Next"),
        key("[", "step(-1)", NEIGHBOURS),
        key("g", "ask_character", "then a character: go to exactly that one", "Go to"),
        key("d", "draft", "put the next draft on the grid", "Draft"),
        key("a", "accept", "accept the first draft of every character that is lacking"),
        key("m", "most_alike", "go to the character that is easiest to take for another"),
        key("D delete", "delete", "delete this character from the font"),
        key("s", "text", "set the line of text", "Text"),
        key("S", "spacing", "change the spacing: proportional, fixed, or as imported"),
        key("F", "fonts", "open a font, or start one: empty, built-in or a copy", "Fonts"),
        key("f", "app.name_font", "go to a font by its name, or start one"),
        key("x", "app.export", "", "Export"),
    ]
    DEFAULT_CSS = """
    FontPage { layout: horizontal; }
    FontPage > DraftsPane { width: 1fr; }
    FontPage > TextPane { dock: bottom; width: 100%; margin-bottom: 1; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.chart, self.grid = Lines(classes="pane"), FontGrid(plain)
        self.drafts, self.line = DraftsPane(classes="pane"), TextPane(classes="pane")
        self.font, self.text = Font(self.font_name, {}), ""  # as last read from the library
        self._letters: list[str] = []  # of the chart
        self._reading = asyncio.Lock()  # so that an older reading never replaces a newer one

    def panes(self) -> ComposeResult:
        yield from (self.chart, self.grid, self.drafts, self.line)

    def key_groups(self) -> dict[str, list[BindingType]]:
        return super().key_groups() | {"Grid": Grid.BINDINGS}

    def on_mount(self) -> None:
        self.set_focus(self.grid, scroll_visible=False)

    def fit(self, width: int, height: int) -> None:
        """The grid comes first. The chart, the drafts and the text give way in that order."""
        self.tabs.display = height > 10
        height -= 1 + self.tabs.display
        self.line.display = height >= SIDE + 2 + TEXT_HEIGHT
        room = height - TEXT_HEIGHT * self.line.display
        grid = self.grid.fit(max(width - CHART_WIDTH - DRAFTS_WIDTH, min(width, 31)), room)
        top, beside = max(grid[1], min(room, 16)), width - grid[0]
        self.chart.display = beside >= CHART_WIDTH + DRAFTS_WIDTH
        self.chart.styles.width = max(CHART_WIDTH, min(beside - 2 * DRAFTS_WIDTH, beside * 2 // 5))
        self.drafts.display = beside >= DRAFTS_WIDTH
        self.drafts.styles.padding = (0, int(beside > CHART_WIDTH + DRAFTS_WIDTH + 1))
        self.chart.styles.height = self.drafts.styles.height = top
        self.line.styles.height = height - top
        # Letters with descenders are five lines high, so a low pane does without its foot.
        self.line.styles.border_bottom = ("none", "gray") if height - top <= TEXT_HEIGHT else None

    # What is shown

    @property
    def editing(self) -> Editing:
        return self.session.editing or self._fresh("A")

    def _fresh(self, letter: str) -> Editing:
        """A character as the font has it, with the cursor top left and the pen up."""
        drawing = Drawing(font=self.font.name)
        if sample := self.font.glyphs.get(letter):
            drawing = drawing._replace(glyph=sample.glyph, drop=sample.drop)
        return Editing(letter, drawing)

    async def _read_font(self) -> None:
        def read() -> tuple[Font, str, tuple[str, str] | None]:
            font = library.font(self.font_name, missing_ok=True)
            text = library.setting("text") or ""
            return font, text, checks.most_alike(font, text)

        library = self.session.library
        async with self._reading:
            self.font, self.text, self.drafts.alike = await self.session.wait_for(read)

    async def library_changed(self, outcome: Outcome | None = None) -> None:
        if self.editing.touched and self.editing.drawing.font != self.font_name:
            if outcome:  # Undo has brought back an edit of another font.
                self.session.choose_font(self.editing.drawing.font)
            else:
                await self.leaving()
        await self._read_font()
        letter, drawing, touched, draft, _ = editing = self.editing
        fresh = self._fresh(letter)
        if drawing.font != self.font.name and not touched:
            editing = fresh
        elif not (touched or draft):
            stored = drawing._replace(glyph=fresh.drawing.glyph, drop=fresh.drawing.drop)
            editing = editing._replace(drawing=stored)
        if outcome:
            editing = editing._replace(drawing=editing.drawing._replace(down=False))
        self.session.record("", editing=editing)
        self._show()

    def network_changed(self) -> None:
        self._show_drawing()

    def _show(self) -> None:
        letter, pane = self.editing.letter, self.drafts
        wanted = {*ASCII, "°", letter, *self.font.glyphs, *filter(is_character, self.text)}
        self._letters = sorted(wanted, key=character_order)
        set_titles(self.chart, "Characters", f"{len(self.font.glyphs)} of {len(wanted)}")
        self.chart.show(partial(chart, self._letters, self.font.glyphs, letter, self.plain))
        pane.has_text = bool(self.text)
        pane.font, pane.lacking = self.font, len(self.font.lacking(self._letters))
        if pane.offers and pane.offers[0].letter != letter:
            pane.offers = None
        self.in_background(self._find_drafts, "drafts")
        self._show_drawing()

    async def _find_drafts(self) -> None:
        font, letter = self.font, self.editing.letter
        found = await asyncio.to_thread(self.session.library.drafts, font, [letter], CHOICES)
        self.drafts.offers = found.get(letter, [])
        self.drafts.redraw()

    def _show_drawing(self) -> None:
        """All that a stroke changes."""
        (letter, drawing, *_), font, pane = self.editing, self.font, self.drafts
        baseline, close = checks.baseline_for(font, letter), checks.close_to(font, letter, drawing)
        close.sort(key=lambda each: (letter, each.letter) != pane.alike)  # m leads to that pair.
        marked = close[0].on_grid(drawing.drop) if close else Glyph()
        self.grid.set_drawing(drawing, letter, (baseline or SIDE) - drawing.drop, marked)
        pane.drawing, pane.close = drawing, [each.letter for each in close]
        network = self.session.library.latest_network()
        width = max(pane.size.width, DRAFTS_WIDTH - 2)
        pane.verdicts = verdicts(self.editing, font, network, baseline, close, width)
        pane.redraw()
        self.line.set_text(checks.with_drawing(font, letter, drawing), self.text, letter)

    # Drawing

    def on_grid_drawn(self, message: Grid.Drawn) -> None:
        editing, drawing = self.editing, message.drawing
        edited = editing._replace(drawing=drawing)
        if message.what:
            edited = edited._replace(touched=True, taken_back=False)
        self.session.record(message.what, editing=edited, continues=message.continues)
        if message.what:
            self.notice.clear_unless_lasting()
        if message.what or drawing.held != editing.drawing.held:
            self._show_drawing()
        else:  # Only the cursor has moved.
            self.grid.drawing = drawing
            self.grid.redraw()

    def action_pick(self, tool: Tool) -> None:
        self.grid.draw("", self.editing.drawing._replace(tool=tool, down=False))

    async def action_draft(self, number: int | None = None) -> None:
        if number is None:
            await self._find_drafts()
        letter, drawing, *_ = self.editing
        if not (offers := self.drafts.offers):
            raise UserError(f"no other font has a {letter} to draft from")
        if number is None:
            glyphs = [draft.glyph for draft in offers]
            number = glyphs.index(drawing.glyph) + 1 if drawing.glyph in glyphs else 0
        draft = offers[number % len(offers)]
        drawing = drawing._replace(glyph=draft.glyph, drop=draft.drop, down=False)
        self.session.record("the draft", editing=Editing(letter, drawing, False, draft))
        self._show_drawing()

    # Keeping, and going from character to character

    async def _store(self, asked: bool) -> Edit:
        """Put the grid's glyph in its font if it was edited, or if the person `asked` for that."""
        editing = self.editing
        if not (editing.is_edit or (asked and (editing.unchanged_draft or editing.taken_back))):
            return Edit()
        edit = await self.session.wait_for(partial(editing.keep_in, self.session.library))
        await self._read_font()
        if edit and not asked:
            self.say(f"Kept your {editing.letter} in '{editing.drawing.font}'; z takes it back.")
        return edit

    def _go(self, letter: str, kept: Edit) -> None:
        what = f"keeping {self.editing.letter}" if kept else ""
        if kept:  # An undo will put this back on the grid.
            self.session.record("", editing=self.editing._replace(taken_back=True))
        self.session.record(what, kept, editing=self._fresh(letter))
        self._show()

    async def leaving(self) -> None:
        self._go(self.editing.letter, await self._store(asked=False))

    async def action_go(self, letter: str) -> None:
        self._go(letter, await self._store(asked=False))

    async def action_step(self, step: int) -> None:
        place = self._letters.index(self.editing.letter) + step
        await self.action_go(self._letters[place % len(self._letters)])

    def action_ask_character(self) -> None:
        self.ask(CharacterPrompt("Go to", "Which character?", self.action_go))

    async def action_keep(self) -> None:
        letter, kept = self.editing.letter, await self._store(asked=True)
        after = self._letters.index(letter) + 1
        lacking = self.font.lacking(self._letters[after:] + self._letters[:after])
        self._go(lacking[0] if lacking else letter, kept)
        if not lacking:
            done = "Nothing is lacking; x exports the font."
            self.say(f"Kept {letter}. {done}" if kept else done)

    # The whole font

    async def action_accept(self) -> None:
        def accept() -> Edit:
            found = library.drafts(self.font, self.font.lacking(self._letters), 1)
            firsts = [offers[0] for offers in found.values()]
            return library.accept(self.font.name, [shown, *firsts] if shown else firsts)

        library, shown = self.session.library, self.editing.unchanged_draft
        await self.leaving()
        edit = await self.session.change("accepting the drafts", accept)
        done = f"Accepted {counted(len(edit.after), 'draft')}; z takes them back."
        await self.library_changed()
        self.say(done if edit else "There is no draft to accept.")

    async def action_most_alike(self) -> None:
        await self.leaving()
        if not self.drafts.alike:
            among = "characters of your text" if self.text else "capitals or digits"
            raise UserError(f"no two {among} are within a few cells of each other")
        await self.action_go(self.drafts.alike[0])

    async def action_delete(self) -> None:
        await self.leaving()
        library, query = self.session.library, Query(self.editing.letter, self.font.name)
        edit = await self.session.change(f"deleting {query.letter}", lambda: library.delete(query))
        await self.library_changed()
        self.say(
            f"Deleted {query.letter}; z brings it back." if edit else "There is none to delete."
        )

    def action_text(self) -> None:
        async def typed(text: str) -> None:
            if len(text) > MAX_TEXT:
                raise UserError(f"the text has {len(text)} characters; the limit is {MAX_TEXT}")
            text = unicodedata.normalize("NFC", text)
            await self.session.wait_for(lambda: self.session.library.remember("text", text))
            await self.library_changed()

        self.ask(TextPrompt("Text", "What should the font say?", typed, self.text))

    async def action_spacing(self) -> None:
        font, library = self.font, self.session.library
        spacing = SPACINGS[(SPACINGS.index(font.info.spacing) + 1) % len(SPACINGS)]
        if spacing == "imported" and all(s.advance is None for s in font.glyphs.values()):
            spacing = "proportional"
        await self.session.change("the spacing", lambda: library.set_spacing(font.name, spacing))
        await self.library_changed()

    async def action_fonts(self) -> None:
        await self.leaving()
        await choosing.ask_fonts(self, self.font, self._open_font)

    async def _open_font(self, name: str, original: Font | None) -> None:
        await self.leaving()
        session, edit = self.session, Edit()
        if original:
            edit = await session.wait_for(lambda: session.library.copy_font(original, name))
        drawing = session.drawing.in_font(name)
        session.record("the new font" if original else "the change of font", edit, drawing)
        await self.library_changed()
        self.tabs.redraw()
