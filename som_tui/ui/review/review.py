"""The keys that change what is selected in the tree or on its sheet."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from som_tui.editor import Editor, Outcome, reviewing
from som_tui.library import Query
from som_tui.sample import counted
from som_tui.ui.keys import BACK, key
from som_tui.ui.messages import Ask
from som_tui.ui.questions import Question, yes_or_no
from som_tui.ui.review.browser import Browser, left_to_look_at
from som_tui.ui.session import Session
from som_tui.ui.teaching import teach_question

TEACH = "then a character: teach the sample, as on the grid"


class Review(Container):
    BINDINGS = [
        key("space", "confirm", "confirm the sample, or all of a font's", "Confirm"),
        key("t", "teach", TEACH, "Teach"),
        key("T", "teach(True)", TEACH),
        key("]", "screen.review(1)", "", "Next"),
        key("a", "accept_sure", "file all the Unsure glyphs that now read as sure"),
        key("r", "rename", "rename the sample's font, or the whole font"),
        key("D delete", "delete", "delete the sample, or all in the branch"),
        BACK,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(id="review")
        self._session, self.browser = session, Browser(session)

    def compose(self) -> ComposeResult:
        yield self.browser

    async def action_confirm(self) -> None:
        if self.browser.focused_pane is self.browser.letters and not self.browser.font:
            self.browser.letters.action_enter()  # Nobody means to vouch for a whole letter at once.
        else:
            await self.action_teach_as(None)

    def action_teach(self, exact: bool = False) -> None:
        if not (samples := self.browser.samples):
            self.post_message(Ask(Question("Teach", "", error="Select a sample.")))
            return
        first, teach = samples[0], self.action_teach_as
        text = f"Which character {f'are these {len(samples)}' if samples[1:] else 'is this'}?"
        self.post_message(Ask(teach_question(self._session, text, first, first.font, exact, teach)))

    async def action_teach_as(self, letter: str | None) -> None:
        """With no letter, confirm. In a review, go on to the next sample that needs a look."""
        browser, samples = self.browser, self.browser.samples
        selection = await browser.selection()
        in_review = browser.focused_pane is browser.letters and any(s.needs_look for s in samples)
        following = await browser.next_to_look_at(1) if in_review else None

        def give(editor: Editor) -> Outcome:
            message, select = reviewing.confirm(editor, selection, letter)
            if in_review:
                left = editor.library.count(browser.narrowed_to._replace(needs_look=True))
                message += f" {left_to_look_at(left, browser.narrowed_to)}"
            if following and following not in samples:
                select = following
            return Outcome(message, select if samples else None)

        await self._session.change(give)

    async def action_accept_sure(self) -> None:
        await self._session.change(reviewing.accept_sure, self.browser.narrowed_to)

    async def action_rename(self) -> None:
        if not (font := self.browser.font):
            error = "Select a sample or a font to rename. Styles and families name themselves."
            self.post_message(Ask(Question("Rename", "", field="", error=error)))
            return
        whole = not self.browser.samples  # Even if the tree shows only part of the font.
        selection = Query(font=font) if whole else await self.browser.selection()
        rename = partial(self._session.change, reviewing.rename, selection)
        text = "Give the font a new name:" if whole else "Name the font of just this glyph:"
        self.post_message(Ask(Question("Rename", text, rename, font)))

    async def action_delete(self) -> None:
        selection = await self.browser.selection()
        number = await asyncio.to_thread(self._session.library.count, selection)
        delete = partial(self._session.change, reviewing.delete, selection)
        if number <= 1:
            await delete()
            return
        where = f"of '{selection.font}'" if selection.font else "that are selected"
        if selection.fonts:
            where = f"of {counted(len(selection.fonts), 'font')}"
        text = f"Delete the {counted(number, 'sample')} {where}?"
        self.post_message(Ask(yes_or_no("Delete", text, "keep them", "delete them", delete)))
