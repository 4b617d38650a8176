"""The Font screen, which edits one character beside the font's chart, drafts and sample text."""

import asyncio
import unicodedata
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from som_tui.characters import ASCII, character_order, is_character
from som_tui.editor import Editor, Outcome, Work, making
from som_tui.errors import UserError
from som_tui.glyph import SIDE, Glyph
from som_tui.ui.background import background
from som_tui.ui.editor_page import EditorPage
from som_tui.ui.font import checks
from som_tui.ui.font.chart import chart
from som_tui.ui.font.overview import Overview
from som_tui.ui.font.panes import CHOICES, DraftsPane, TextPane
from som_tui.ui.font.verdicts import verdicts
from som_tui.ui.keys import key
from som_tui.ui.questions import Question
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.widgets.grid import Grid
from som_tui.ui.widgets.lines import Lines, set_titles

BESIDE_GRID = 49  # The columns that the chart and the drafts pane need together.
TEXT_HEIGHT = 5  # The rows that the sample text needs to show letters with descenders.
MAX_TEXT = 200  # The most characters in the sample text, which is typeset again at each stroke.


class FontGrid(Grid, inherit_bindings=False):
    """The grid with its keys hidden from the footer, which shows the Font screen's keys."""

    BINDINGS = [
        replace(binding, show=False) for binding in Grid.BINDINGS if isinstance(binding, Binding)
    ]


class FontPage(EditorPage):
    TAB, GRID = "font", FontGrid
    BINDINGS = [
        key("enter", "keep", "keep it, and go to the next character that is lacking", "Keep"),
        key("]", "step(1)", "go to the next character; an edit is kept"),
        key("[", "step(-1)", "go to the previous character; an edit is kept"),
        key("g", "ask_character", "then a character: go to exactly that one", "Go to"),
        key("d", "draft", "put the next draft on the grid", "Draft"),
        key("a", "accept", "accept the first draft of every character that is lacking"),
        key("m", "most_alike", "go to the character that is easiest to take for another"),
        key("o", "overview", "show the whole font at once", "All"),
        key("D delete", "delete", "delete this character from the font"),
        key("s", "text", "set the line of text", "Text"),
        key("S", "spacing", "change the spacing: proportional, fixed, or as imported"),
        key("f", "app.pick_font", "", "Fonts"),
        key("x", "app.export", "", "Export"),
    ]
    # As the window shrinks, the chart, then the drafts, then the text are hidden to fit the grid.
    HORIZONTAL_BREAKPOINTS = [(0, "grid-only"), (57, "no-chart"), (80, "wide"), (84, "wider")]
    VERTICAL_BREAKPOINTS = [(0, "tiny"), (12, "no-text"), (17, "usual"), (26, "high")]
    DEFAULT_CSS = """
    FontPage #chart { width: 2fr; min-width: 23; height: 100%; }
    FontPage DraftsPane { width: 3fr; min-width: 26; height: 100%; }
    FontPage.wider DraftsPane { padding: 0 1; }
    FontPage TextPane { height: 1fr; }
    FontPage.high TextPane { border: round $faint; }
    FontPage.grid-only #chart, FontPage.no-chart #chart, FontPage.grid-only DraftsPane,
    FontPage.tiny TextPane, FontPage.no-text TextPane { display: none; }
    FontPage.usual Status.long { margin: 0; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.chart, self.drafts = Lines("chart", "pane"), DraftsPane(self.editor)
        self.top, self.line = Horizontal(self.chart, self.grid, self.drafts), TextPane()
        self.text: str = session.library.backend.setting("text") or ""
        self._letters: list[str] = []  # The characters that the chart lists.
        self._studied: object = None  # The font, text and characters that `_study` last ran on.
        self._shown = "", Glyph()  # The character and the glyph that were last on the grid.

    def panes(self) -> ComposeResult:
        yield from (self.top, self.line)
        self.on_resize()

    def key_groups(self) -> dict[str, list[BindingType]]:
        return super().key_groups() | {"Grid": Grid.BINDINGS}

    def on_resize(self) -> None:
        width, height = self.app.size
        room = self.rows - (TEXT_HEIGHT if height >= 17 else 0)
        grid = self.grid.fit(max(width - BESIDE_GRID, min(width, 31)), room)
        self.top.styles.height = max(grid.height, min(room, 16))

    # What is shown

    async def show_change(self, change: LibraryChanged) -> None:
        if change.only_relearnt:
            self.show_drawing()
            return
        font, letter, pane = self.editor.font, self.editor.state.letter, self.drafts
        unfinished = {place.letter for place in self.editor.unfinished() if place.font == font.name}
        wanted = {*ASCII, "°", letter, *font.glyphs, *unfinished, *filter(is_character, self.text)}
        self._letters = sorted(wanted, key=character_order)
        set_titles(self.chart, "Characters", f"{len(font.glyphs)} of {len(wanted)}")
        if self.editor.is_drawn_on:
            unfinished.discard(letter)
        self.chart.show(partial(chart, self._letters, font.glyphs, unfinished, letter, self.plain))
        if self._studied != (font, self.text, wanted):
            pane.alike, pane.draftable = await asyncio.to_thread(self._study)
            pane.has_text, self._studied = bool(self.text), (font, self.text, wanted)
        if pane.offers and pane.offers[0].letter != letter:
            pane.offers = None
        self._find_drafts_soon()
        self.show_drawing()

    def _study(self) -> tuple[tuple[str, str] | None, int]:
        """Return the font's two most alike characters, and how many missing ones have a draft."""
        font = self.editor.font
        draftable = self.session.library.backend.draftable(font, font.lacking(self._letters))
        return checks.most_alike(font, self.text), len(draftable)

    @background("drafts")
    async def _find_drafts_soon(self) -> None:
        await self._find_drafts()

    async def _find_drafts(self) -> None:
        font, letter = self.editor.font, self.editor.state.letter
        backend = self.session.library.backend
        drafts_by_letter = await asyncio.to_thread(backend.drafts, font, [letter], CHOICES)
        self.drafts.offers = drafts_by_letter.get(letter, [])
        self.drafts.redraw()

    def show_drawing(self) -> None:
        editor, pane = self.editor, self.drafts
        font, letter, drawing = editor.font, editor.state.letter, editor.drawing
        baseline = checks.baseline_for(font, letter)
        close = checks.close_to(font, letter, drawing)
        # Mark first the pair of characters that the `m` key goes to.
        close.sort(key=lambda match: (letter, match.letter) != pane.alike)
        marked = close[0].on_grid(drawing.drop) if close else Glyph()
        self.grid.annotate(letter, (baseline or SIDE) - drawing.drop, marked)
        pane.close = [match.letter for match in close]
        pane.verdicts = partial(verdicts, editor, baseline, close)
        pane.redraw()
        caption = self.line.set_text(font.with_drawing(letter, *drawing.picture), self.text, letter)
        set_titles(pane, "Drafts", caption)
        letter_before, glyph_before = self._shown
        self._shown = letter, drawing.glyph
        if letter == letter_before:
            note = making.ignored_move_note(font, letter, glyph_before, drawing.glyph)
            if note:
                self.status.say(note)

    # Actions

    async def action_draft(self, number: int | None = None) -> None:
        """Put the draft with this index on the grid, or with None, the next draft in turn."""
        if number is None:
            await self._find_drafts()
        in_hand = self.editor.work
        if not (offers := self.drafts.offers):
            raise UserError(f"no other font has a {self.editor.state.letter} to draft from")
        if number is None:
            glyphs, glyph = [draft.glyph for draft in offers], in_hand.drawing.glyph
            number = glyphs.index(glyph) + 1 if glyph in glyphs else 0
        draft = offers[number % len(offers)]
        drawing = in_hand.drawing.showing(draft.glyph, draft.drop)._replace(down=False)
        covering = self.editor.display("the draft", Work(drawing, in_hand.source_sample, draft))
        self.status.say(f"{draft.note} {covering}")
        self.show_drawing()

    async def action_go(self, letter: str) -> None:
        await self.session.change(Editor.go, "font", letter)

    async def action_step(self, step: int) -> None:
        index = self._letters.index(self.editor.state.letter) + step
        await self.action_go(self._letters[index % len(self._letters)])

    def action_ask_character(self) -> None:
        self.ask(Question("Go to", "Which character?", self.action_go))

    async def action_keep(self) -> None:
        await self.session.change(making.keep_and_go_on, self._letters)

    async def action_accept(self) -> None:
        await self.session.change(making.accept_drafts, self._letters)

    async def action_delete(self) -> None:
        await self.session.change(making.delete_character)

    async def action_spacing(self) -> None:
        await self.session.change(making.next_spacing)

    async def action_most_alike(self) -> None:
        await self.session.change(Editor.leave)
        if not self.drafts.alike:
            among = "characters of your text" if self.text else "capitals or digits"
            raise UserError(f"no two {among} are within a few cells of each other")
        await self.action_go(self.drafts.alike[0])

    async def action_overview(self) -> None:
        editor = self.editor
        font = editor.font.with_drawing(editor.state.letter, *editor.drawing.picture)
        if not font.glyphs:
            raise UserError("the font has no glyph yet; draw one, or press a to accept the drafts")
        await self.app.push_screen(Overview(font))

    def action_text(self) -> None:
        def remember(editor: Editor, text: str) -> Outcome:
            if len(text) > MAX_TEXT:
                raise UserError(f"the text has {len(text)} characters; the limit is {MAX_TEXT}")
            self.text = unicodedata.normalize("NFC", text)
            editor.library.backend.remember("text", self.text)
            return Outcome()

        typed = partial(self.session.change, remember)
        self.ask(Question("Text", "What should the font say?", typed, self.text))
