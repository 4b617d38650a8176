"""The half of the Draw screen that reviews: the tree, its previews, and changes to samples."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec

from textual.geometry import Region

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.sample import Sample, counted
from som_tui.ui.keys import BACK
from som_tui.ui.outline import BUILT_IN
from som_tui.ui.screens.page import Page, Places
from som_tui.ui.session import Outcome
from som_tui.ui.sheets import branch_sheet, standing
from som_tui.ui.widgets.lines import Lines
from som_tui.ui.widgets.preview import Preview
from som_tui.ui.widgets.prompt import Question, letter_question, yes_or_no
from som_tui.ui.widgets.sheet import Contents, Sheet
from som_tui.ui.widgets.tree import SAMPLE_KEYS, LetterTree

P = ParamSpec("P")
PAUSE = 0.03  # seconds on a branch before its sheet is made, so that a held key makes none
FIXED = "the templates are built in and can't be changed; display one to start from it"


class SampleSheet(Sheet):
    BINDINGS = [*SAMPLE_KEYS, BACK]


class ReviewPage(Page):
    def __init__(self, *panes: Lines) -> None:
        self.letters, self.preview, self.sheet = LetterTree(), Preview(), SampleSheet(back=True)
        super().__init__(*panes, self.letters, self.preview, self.sheet)
        self._doubtful_first = False
        self._sheet_of: object = None  # what the sheet was made from

    @property
    def reviewing(self) -> bool:
        return self.pane in (self.letters, self.sheet)

    def review_places(self, side: int, width: int, height: int) -> Places:
        if not side:
            return {self.pane: Region(0, 0, width, height)}
        detail = self.preview if self.letters.sample else self.sheet
        return {
            self.letters: Region(0, 0, side, height),
            detail: Region(side, 0, width - side, height),
        }

    def before_redraw(self) -> None:
        self.preview.sample = self.letters.sample
        if self.pane is self.sheet and self.letters.sample:
            self.focus_on(self.letters)
        if self.reviewing and self._sheet_source() != self._sheet_of:
            self.in_background(self._make_sheet_soon)

    def _sheet_source(self) -> object:
        outline, row = self.letters.outline, self.letters.row
        if row and not row.id:
            query, network = outline.query(row.branch.name), self.session.library.latest_network()
            return outline.edition, query, network, self._doubtful_first
        return None

    async def _make_sheet_soon(self) -> None:
        await asyncio.sleep(PAUSE)
        await self.sheet_is_ready()

    async def sheet_is_ready(self) -> bool:
        """Bring the sheet up to date, and say whether it has glyphs to move among."""
        row, library, source = self.letters.row, self.session.library, self._sheet_source()
        if source != self._sheet_of:
            contents = Contents()
            if row and not row.id:
                network = library.latest_network() or await asyncio.to_thread(library.network)
                query = self.letters.outline.query(row.branch.name)
                contents = await asyncio.to_thread(
                    branch_sheet, library, network, query, row.branch.samples, self._doubtful_first
                )
            self._sheet_of = source
            self.sheet.show(contents)
        return bool(self.sheet.tiles)

    async def reload(self, outcome: Outcome | None = None) -> None:
        if outcome and outcome.sample and self.pane is not self.sheet:
            await self.letters.select(outcome.sample)
        else:
            await self.letters.load()
        if self.pane is self.sheet:  # The next key must not act on the tiles as they were.
            await self.sheet_is_ready()
        if outcome:
            self.notice.show(outcome.message)
        self.redraw()

    async def change(self, how: Callable[P, Outcome], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a change off the UI thread, and only then show it."""
        await self.reload(await self.patiently(how, *args, **kwargs))

    @property
    def sample(self) -> Sample | None:
        """The one that keys act on."""
        if self.pane is self.sheet:
            return next(iter(self.sheet.tile.samples), None) if self.sheet.tile else None
        return self.letters.sample

    @property
    def font(self) -> str | None:
        """The one that is selected, by its row or by one of its samples."""
        if self.sample:
            return self.sample.font if self.sample.id > 0 else None
        row = self.letters.row
        return self.letters.outline.query(row.branch.name).font or None if row else None

    def _selection(self) -> Query:
        """The selected sample, or all in the selected branch."""
        sample, row = self.sample, self.letters.row
        if sample and sample.id > 0:
            tile = self.sheet.tile if self.pane is self.sheet else None
            return Query(ids=tuple(twin.id for twin in (tile.samples if tile else [sample])))
        if sample or (row and row.branch.name == BUILT_IN):
            raise UserError(FIXED)
        if self.pane is self.sheet or not row or row.id or not row.branch.samples:
            raise UserError("no sample is selected")
        return self.letters.outline.query(row.branch.name)

    async def action_go_to_tile(self) -> None:
        if sample := self.sample:
            await self.letters.select(sample)
            self.focus_on(self.letters)

    async def action_reorder(self) -> None:
        self._doubtful_first = not self._doubtful_first
        await self.sheet_is_ready()

    async def action_confirm(self) -> None:
        if self.pane is self.letters and not (self.sample or self.font):
            await self.letters.toggle()  # Nobody means to vouch for a whole letter at once.
        else:
            await self._give_letter(self._selection(), None)

    def action_move_sample(self) -> None:
        with self.prompt.refusing("Correct"):
            if not (sample := self.sample):
                raise UserError("select one sample to move")
            selection = self._selection()

            async def move(letter: str) -> None:
                await self._give_letter(selection, letter)

            number = len(selection.ids or ())
            which = (
                f"are these {number} samples" if number > 1 else f"is this '{sample.font}' sample"
            )
            text = f"Which letter {which} ({standing(sample)})?"
            self.ask(letter_question("Correct", text, move))

    async def _give_letter(self, selection: Query, letter: str | None) -> None:
        """In a review, go on to the next sample that needs a look."""
        tree, sample, following = self.letters, self.sample, None
        in_review = self.pane is tree and sample and sample.needs_look
        if in_review and tree.row:
            following = await asyncio.to_thread(tree.outline.next_to_look_at, tree.row, 1)
        outcome = await self.patiently(self.session.confirm, selection, letter)
        if sample and following and following[1] != sample.id:
            await tree.reveal(following)
        if in_review or not sample:
            outcome = outcome._replace(sample=None)
        await self.reload(outcome)
        if in_review:
            self.say(f"{outcome.message} {self._left()}")

    def _left(self) -> str:
        left = self.letters.outline.to_look_at
        return f"{left:,} left to look at." if left else "Nothing is left to look at."

    async def action_review(self, step: int) -> None:
        tree = self.letters
        await tree.load()
        if tree.row and (
            place := await asyncio.to_thread(tree.outline.next_to_look_at, tree.row, step)
        ):
            await tree.reveal(place)
            self.focus_on(tree)
        self.say(self._left())

    def action_rename(self) -> None:
        with self.prompt.refusing("Rename", value=""):
            selection, sample = self._selection(), self.sample
            if not (font := self.font):
                raise UserError("select a sample or a font to rename; g groups the tree by font")

            async def rename(name: str) -> None:
                whole = selection if sample else Query(font=font)  # Even if the tree shows part.
                outcome = await self.patiently(self.session.rename, whole, name)
                if not sample:
                    await self.letters.load(select=(name.strip(), 0))
                await self.reload(outcome if sample else outcome._replace(sample=None))

            text = "Name the font of just this glyph:" if sample else "Give the font a new name:"
            self.ask(Question("Rename", text, rename, font))

    async def action_delete(self) -> None:
        selection = self._selection()
        ids = await self.patiently(self.session.library.ids, selection, "font")

        async def delete() -> None:
            await self.change(self.session.delete, Query(ids=tuple(ids)))

        if len(ids) <= 1:
            await delete()
        else:
            where = f"of '{selection.font}'" if selection.font else "that are selected"
            text = f"Delete the {counted(len(ids), 'sample')} {where}?"
            self.ask(yes_or_no("Delete", text, "keep them", "delete and forget them", delete))

    def action_search(self) -> None:
        async def search(text: str) -> None:
            await self.letters.narrow(Query(search=text.strip()), f"/{text.strip()}")

        async def typed(text: str) -> None:
            self.in_background(lambda: search(text), "search")

        async def answered(text: str) -> None:
            self.workers.cancel_group(self, "search")
            await search(text)

        self.focus_on(self.letters)
        start = self.letters.outline.view.query.search
        self.ask(Question("Search the fonts' names", "", answered, start, typed=typed))
