"""The Score screen: how well the library's samples, or a file's glyphs, are read."""

import asyncio
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import ContentSwitcher, Static

from som_tui.errors import UserError
from som_tui.formats import Loaded
from som_tui.library import Query
from som_tui.library.views.evaluation import Score
from som_tui.network import NETWORKS
from som_tui.progress import Progress
from som_tui.sample import Sample, counted, font_name
from som_tui.ui.dialogs import importer
from som_tui.ui.dialogs.paths import Paths
from som_tui.ui.keys import BACK, key
from som_tui.ui.messages import ShowInTree, reporting
from som_tui.ui.page import Page
from som_tui.ui.questions import Question
from som_tui.ui.score.panes import NO_SCORE, Matrix, Table, summary
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.text import short_name
from som_tui.ui.widgets.lines import set_titles
from som_tui.ui.widgets.sheet import MOST, Contents, Sheet, Tile

PICTURED = 20  # The number of the commonest confusions that get a picture.
LIBRARY = "recognised"  # The key and the column heading of the library's score.
CAPTIONS = {
    "library": "A rate counts only glyphs that came with their letters, as imports do. People "
    "mostly teach a drawing because it was misread, so drawings are counted apart.",
    "file": "How much of the file each network recognised, as the library had trained it. "
    "Nothing in the file was learnt or stored. w chooses whose errors show.",
    "matrix": "Each row is a letter, and each column what it was read as. Anything off the "
    "diagonal is a mistake; its glyphs are shown beside it.",
}
NOTHING_YET = """[b]Nothing to score yet.[/b]

Here you will see how often the network reads a glyph wrongly.
Sample fonts and drafts are not scored.

[@click=app.open('draw')] 1 Draw   [/]  File some drawings, and correct any that are misread.

[@click=app.import] i Import [/]  Teach the network a font, or a file of labelled letters.

[@click=screen.file] f File   [/]  Try all three networks on a file, and store nothing.
"""


class ScorePage(Page):
    TAB = "score"
    BINDINGS = [
        key("v", "view", "show the table or the confusion matrix", "View"),
        key("f", "file", "score a file or a folder with all three networks", "File"),
        key("b", "library", "score the library again", "Library"),
        key("tab", "app.focus_next", "go to the next pane"),
        BACK,
    ]
    VERTICAL_BREAKPOINTS = [(0, "tiny"), (12, "low"), (24, "usual")]
    DEFAULT_CSS = """
    ScorePage.tiny .caption, ScorePage.low .caption { display: none; }
    ScorePage > ContentSwitcher, ScorePage Sheet { width: 1fr; height: 1fr; }
    ScorePage #summary { height: auto; padding: 0 1; }
    ScorePage #empty { height: 1fr; padding: 1 3; link-style: reverse; link-style-hover: reverse;
        link-color: $foreground; link-color-hover: $foreground; link-background-hover: $surface; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.summary, self.caption = Static(id="summary", classes="pane"), Static(classes="caption")
        self.commonest, self.sheet, self.matrix = Sheet(), Sheet(), Matrix()
        self.table = Table(cursor_type="none", classes="pane")
        self.empty = Static(NOTHING_YET, id="empty", classes="pane")
        errors = Horizontal(Vertical(self.summary, self.commonest), self.table, id="errors")
        self.views = ContentSwitcher(
            self.empty, errors, Horizontal(self.matrix, self.sheet, id="matrix")
        )
        self.file = ""  # The name of the file being scored, or "" for the library.
        self.scores = {LIBRARY: NO_SCORE}

    def panes(self) -> ComposeResult:
        yield from (self.views, self.caption)

    def key_groups(self) -> dict[str, list[BindingType]]:
        return super().key_groups() | {"Confusion matrix": Matrix.BINDINGS}

    @property
    def _reader(self) -> str:
        """Return the key in `scores` of the score whose errors are shown."""
        return self.session.library.network_name if self.file else LIBRARY

    def on_resize(self) -> None:
        """Refill the table and the summary with as much detail as fits the window."""
        width = self.app.size.width
        has_rates = any(score.labelled_first().tally().given for score in self.scores.values())
        columns = width * (53 if self.file else 40) // 100 if has_rates else 0
        self.table.display, self.table.styles.width = has_rates, columns
        self.table.show(self.scores, columns)
        self.summary.update(summary(self.scores, self._reader, width - columns - 4))
        self.matrix.styles.width = min(2 * len(self.matrix.letters) + 5, max(width * 6 // 10, 57))

    async def show_change(self, change: LibraryChanged) -> None:
        if not change.only_relearnt:
            await self._show_score()

    async def _show_score(self) -> None:
        """Fill the panes with the file's score, or if there is no file, rescore the library."""
        if not self.file:
            of_library = await asyncio.to_thread(self.session.library.score)
            if not self.file:  # A file may have been scored during that wait.
                self.scores = {LIBRARY: of_library}
        score, subject = self.scores[self._reader], self.file or "the library"
        self.matrix.show_score(score)
        whose = self._reader if self.file else "first readings"
        set_titles(self.summary, f"Score: {subject}", whose)
        set_titles(self.empty, f"Score: {subject}")
        set_titles(self.table, "Recognised" if self.file else "By letter")
        set_titles(self.matrix, f"Confusions: {whose}", "· none  1-9  + more  \\ read rightly")
        self.on_resize()
        tiles = []
        for letter, read, times in score.confusions()[:PICTURED]:
            for sample in await self._samples(letter, read, 1):
                label, about = f"{letter} as {read} ×{times:,} ", short_name(sample.font)
                tiles.append(Tile(sample.glyph.rows, label, about=about, target=(letter, read)))
        if score is not self.matrix.score:  # A newer score has been shown meanwhile.
            return
        self.commonest.show(Contents("Commonest confusions", [] if tiles else ["None."], tiles))
        self._switch(self.views.current == "matrix")

    def _switch(self, to_matrix: bool) -> None:
        """Show the matrix or the list of errors, or a hint if nothing has been scored."""
        scored = self.file or self.matrix.score.pairs or self.matrix.score.filed
        view = "empty" if not scored else "matrix" if to_matrix else "errors"
        if view != self.views.current:
            self.views.current = view
            first: dict[str, Widget] = {"matrix": self.matrix, "errors": self.commonest}
            self.set_focus(first.get(view), scroll_visible=False)
        subject = "file" if self.file else "library"
        self.caption.update(Content(CAPTIONS.get(view, CAPTIONS[subject])))

    async def _samples(self, letter: str, read: str, most: int) -> list[Sample]:
        """Return up to `most` of the scored samples of `letter` that were read as `read`."""
        if self.file:
            samples = self.matrix.score.samples
            return [
                sample for sample in samples if sample.letter == letter and sample.read_as == read
            ][:most]
        query = Query(letter, read_as=read, taught=True)
        return await asyncio.to_thread(self.session.library.samples, query, most)

    async def on_cell_table_moved(self) -> None:
        letter, read = pair = self.matrix.pair
        with reporting(self):
            samples = await self._samples(letter, read, MOST)
            tiles = [
                Tile(
                    sample.glyph.rows, short_name(sample.font), samples=[sample], about=sample.font
                )
                for sample in samples
            ]
            below = counted(self.matrix.score.pairs[pair], "glyph")
            self.sheet.show(Contents(f"{letter} read as {read}", [], tiles, below, label_width=9))

    async def on_sheet_chosen(self) -> None:
        with reporting(self):
            if self.views.current == "matrix":
                await self._show_in_tree()
            elif tile := self.commonest.tile:
                self.matrix.go_to(*tile.target)
                self._switch(to_matrix=True)

    def action_view(self) -> None:
        self._switch(to_matrix=self.views.current != "matrix")
        self.matrix.action_confusion(0)

    async def action_open_cell(self) -> None:
        if not self.matrix.score.pairs[self.matrix.pair]:
            raise UserError("no {} was read as {}".format(*self.matrix.pair))
        if self.file:
            self.set_focus(self.sheet, scroll_visible=False)
        else:
            await self._show_in_tree()

    async def _show_in_tree(self) -> None:
        """Show in the Draw screen's tree the samples of the matrix cell under the cursor."""
        letter, read = self.matrix.pair
        query = Query(letter, read_as=read, taught=True)
        # Look for the file's glyphs in the library, where they may be under other letters.
        if self.file:
            wanted = {
                (sample.font, sample.glyph) for sample in await self._samples(letter, read, MOST)
            }
            fonts = Query(fonts=tuple({font for font, _ in wanted}))
            stored = await asyncio.to_thread(self.session.library.samples, fonts)
            query = Query(
                ids=tuple(sample.id for sample in stored if (sample.font, sample.glyph) in wanted)
            )
            if not query.ids:
                raise UserError("these glyphs are not in the library; i imports the file")
        self.post_message(ShowInTree(query, f"{letter} read as {read}"))

    async def action_library(self) -> None:
        self.file, self.scores = "", {LIBRARY: NO_SCORE}
        await self._show_score()

    def action_file(self) -> None:
        async def start(text: str) -> None:
            options, evaluate = importer.parsed(text), self.session.library.evaluate
            if options.unlabelled:
                raise UserError("a score needs each glyph's letter; leave out --unlabelled")
            font = options.font and font_name(options.font)

            def work(loaded: Loaded, progress: Progress) -> dict[str, Score]:
                samples = [sample._replace(font=font or sample.font) for sample in loaded.samples]
                named = loaded._replace(samples=samples)
                return {name: evaluate(named, name, progress) for name in NETWORKS}

            async def finish(scores: dict[str, Score]) -> str:
                self.file, self.scores = Path(options.path).absolute().name or options.path, scores
                self._switch(to_matrix=False)
                await self._show_score()
                return ""

            await importer.load(self, options, work, finish)

        text = f"{importer.WHICH} After it you can add {importer.OPTIONS}."
        self.ask(Question("Score a file", text, start, "", suggester=Paths()))
