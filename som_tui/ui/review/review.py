"""The keys that change what is selected in the tree or on its sheet."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message

from som_tui.library import Query
from som_tui.library.tree import LibraryTree
from som_tui.sample import counted
from som_tui.ui.keys import BACK, key
from som_tui.ui.messages import Ask, Say
from som_tui.ui.prompts import CharacterPrompt, TextPrompt, ignored, yes_or_no
from som_tui.ui.review import edits
from som_tui.ui.review.browser import Browser
from som_tui.ui.review.rows import Finder
from som_tui.ui.session import Outcome, Session


class Review(Container):
    BINDINGS = [
        key("space", "confirm", "confirm the sample, or all of a font's", "Confirm"),
        key("t", "move_sample", "then a character: move the sample to that", "Move"),
        key("T", "move_sample(True)", "the same, but exactly that character"),
        key("]", "screen.review(1)", "", "Next"),
        key("a", "accept_sure", "file all the Unsure glyphs that now read as sure"),
        key("r", "rename", "rename the sample's font, or the whole font"),
        key("D delete", "delete", "delete the sample, or all in the branch"),
        BACK,
    ]

    class Edited(Message):
        """It has changed the library."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.browser = session, Browser(session)

    def compose(self) -> ComposeResult:
        yield self.browser

    async def _edited(self, outcome: Outcome, find: Finder | None = None) -> None:
        in_sheet = self.browser.focused_pane is self.browser.sheet
        await self.browser.load(None if in_sheet else outcome.sample, find)
        self.post_message(Say(outcome.message))
        self.post_message(self.Edited())

    async def action_confirm(self) -> None:
        if self.browser.focused_pane is self.browser.letters and not self.browser.font:
            self.browser.letters.action_enter()  # Nobody means to vouch for a whole letter at once.
        else:
            await self._give_letter(await self.browser.selection(), None)

    def action_move_sample(self, exact: bool = False) -> None:
        if not (samples := self.browser.samples):
            error = "Select a sample."
            self.post_message(Ask(CharacterPrompt("Correct", "", ignored, error=error)))
            return
        move = partial(self._give_letter, Query(ids=tuple(sample.id for sample in samples)))
        text = f"Which character {f'are these {len(samples)}' if samples[1:] else 'is this'}?"
        self.post_message(Ask(CharacterPrompt("Correct", text, move, exact)))

    async def _give_letter(self, selection: Query, letter: str | None) -> None:
        """In a review, go on to the next sample that needs a look."""
        samples = self.browser.samples
        in_review = (
            self.browser.focused_pane is self.browser.letters and samples and samples[0].needs_look
        )
        following = await self.browser.next_to_look_at(1) if in_review else None
        outcome = await edits.confirm(self._session, selection, letter)
        if in_review and following not in samples:
            outcome = outcome._replace(sample=following)
        await self._edited(outcome if samples else outcome._replace(sample=None))
        if in_review:
            self.post_message(Say(f"{outcome.message} {self.browser.left_to_look_at()}"))

    async def action_accept_sure(self) -> None:
        await self._edited(await edits.accept_sure(self._session, self.browser.narrowed_to))

    async def action_rename(self) -> None:
        if not (font := self.browser.font):
            error = "Select a sample or a font to rename. Styles and families name themselves."
            self.post_message(Ask(TextPrompt("Rename", "", ignored, error=error)))
            return
        whole = not self.browser.samples  # Even if the tree shows only part of the font.
        selection = Query(font=font) if whole else await self.browser.selection()

        async def rename(name: str) -> None:
            outcome = await edits.rename(self._session, selection, name)
            if whole:
                renamed_font = partial(LibraryTree.find, key=("font", name.strip()))
                await self._edited(Outcome(outcome.message), renamed_font)
            else:
                await self._edited(outcome)

        text = "Give the font a new name:" if whole else "Name the font of just this glyph:"
        self.post_message(Ask(TextPrompt("Rename", text, rename, font)))

    async def action_delete(self) -> None:
        selection = await self.browser.selection()
        number = await self._session.wait_for(partial(self._session.library.count, selection))

        async def delete() -> None:
            await self._edited(await edits.delete(self._session, selection))

        if number <= 1:
            await delete()
        else:
            fonts = selection.fonts and counted(len(selection.fonts), "font")
            whose = fonts or (selection.font and f"'{selection.font}'")
            where = f"of {whose}" if whose else "that are selected"
            text = f"Delete the {counted(number, 'sample')} {where}?"
            self.post_message(Ask(yes_or_no("Delete", text, "keep them", "delete them", delete)))
