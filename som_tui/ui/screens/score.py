"""The Score screen: how well the library's samples, or a file's glyphs, are read."""

import asyncio
from typing import NamedTuple

from textual.binding import BindingType
from textual.geometry import Region

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.evaluation import Score, evaluate
from som_tui.network import NETWORKS
from som_tui.progress import Progress
from som_tui.sample import Sample, counted
from som_tui.ui import importer
from som_tui.ui.keys import BACK, key
from som_tui.ui.paths import Paths, typed_path
from som_tui.ui.screens.page import Page, Places
from som_tui.ui.sheets import MOST
from som_tui.ui.widgets.lines import Caption
from som_tui.ui.widgets.prompt import Question
from som_tui.ui.widgets.scores import Matrix, Table
from som_tui.ui.widgets.sheet import Contents, Sheet, Tile

MATRIX_WIDTH = 56  # columns


class ScoredFile(NamedTuple):
    name: str
    results: dict[str, tuple[Score, list[Sample]]]  # by network


class CellSheet(Sheet):
    BINDINGS = [key("tab", "screen.leave_cell", "", "Matrix")]


class ScorePage(Page):
    BINDINGS = [
        key("v", "view", "show the table or the confusion matrix", "Table/confusions"),
        key("f", "file", "score a file or a folder with all three networks", "File"),
        key("b", "library", "score the library again", "Library"),
        BACK,
    ]

    def __init__(self) -> None:
        self.table, self.matrix, self.sheet, self.caption = (
            Table(),
            Matrix(),
            CellSheet(),
            Caption(),
        )
        super().__init__(self.table, self.matrix, self.sheet, self.caption)
        self._file: ScoredFile | None = None

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {"Score screen": self.BINDINGS, "Confusion matrix": Matrix.BINDINGS}

    def places(self, width: int, height: int) -> Places:
        if self.pane is self.table or width < MATRIX_WIDTH + 10:
            return self.captioned(
                self.caption, self._explanation(), {self.pane: Region(0, 0, width, height)}
            )
        sheet = Region(MATRIX_WIDTH, 0, width - MATRIX_WIDTH, height)
        return self.captioned(
            self.caption,
            self._explanation(),
            {self.matrix: Region(0, 0, MATRIX_WIDTH, height), self.sheet: sheet},
        )

    def _explanation(self) -> str:
        if self.pane is not self.table:
            return (
                "Each row is a letter, and each column what it was read as. Anything off the "
                "diagonal is a mistake; its glyphs are shown beside it."
            )
        if self._file:
            return (
                "For each letter: the fonts given, and how many each network recognised, as the "
                "library had trained it. Nothing in the file was learnt or stored."
            )
        return (
            "Only taught and confirmed samples count, each by its first reading, before it was "
            "learnt. The rest are unchecked: a network must not mark its own work."
        )

    async def library_changed(self) -> None:
        library = self.session.library
        if file := self._file:
            self.table.scores = {name: score for name, (score, _) in file.results.items()}
            self.table.subject, self.matrix.reader = file.name, library.network_name
            self.matrix.score = self.table.scores[library.network_name]
        else:
            self.matrix.score = await asyncio.to_thread(library.score)
            self.table.scores = {"Overall": self.matrix.score}
            self.table.subject, self.matrix.reader = "the library", "first readings"
        await self.on_board_moved()

    def _cell_query(self) -> Query:
        letter, read = self.matrix.pair
        return Query(letter=letter, read_as=read, taught=True)

    async def on_board_moved(self) -> None:
        library, pair = self.session.library, self.matrix.pair
        if self._file:
            read = self._file.results[library.network_name][1]
            samples = [sample for sample in read if (sample.letter, sample.read_as) == pair][:MOST]
        else:
            samples = []
            with self.shell.reporting():
                samples = await asyncio.to_thread(library.samples, self._cell_query(), MOST)
        tiles = [Tile(s.glyph, s.font, samples=[s], about=s.font) for s in samples]
        below = counted(self.matrix.score.pairs[pair], "glyph")
        self.sheet.show(Contents("{} read as {}".format(*pair), "", [tiles], below))
        self.redraw()

    def action_view(self) -> None:
        self.focus_on(self.matrix if self.pane is self.table else self.table)
        self.matrix.action_confusion(0)

    def action_leave_cell(self) -> None:
        self.focus_on(self.matrix)

    async def action_open_cell(self) -> None:
        if not self.sheet.tiles:
            raise UserError("no {} was read as {}".format(*self.matrix.pair))
        if self._file:
            self.focus_on(self.sheet)
        else:
            await self.action_go_to_tile()

    async def action_go_to_tile(self) -> None:
        query = self._cell_query()
        if self._file:  # The library may hold the same glyphs, perhaps under other letters.
            glyphs = [sample for tile in self.sheet.tiles for sample in tile.samples]
            query = Query(ids=await self.patiently(self.session.library.ids_of, glyphs))
            if not query.ids:
                raise UserError("these glyphs are not in the library; i imports the file")
        await self.shell.show_in_tree(query, self.sheet.contents.title)

    async def action_library(self) -> None:
        self._file = None
        await self.library_changed()

    def action_file(self) -> None:
        async def start(text: str) -> None:
            path, network = typed_path(text), self.session.library.network

            def work(samples: list[Sample], progress: Progress) -> ScoredFile:
                results = {
                    name: evaluate(network(name, progress), samples, progress) for name in NETWORKS
                }
                return ScoredFile(path.name, results)

            await importer.load(self.shell, path, work, finish)

        async def finish(file: ScoredFile, notes: list[str]) -> None:
            self._file = file
            self.focus_on(self.table)
            await self.library_changed()
            self.say(" ".join(notes))

        self.ask(Question("Score a file", importer.WHICH, start, "", suggester=Paths()))
