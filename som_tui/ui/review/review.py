"""The actions that confirm, teach, rename and delete the samples selected in the tree."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from som_tui.editor import Editor, Outcome, reviewing
from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.sample import Sample, counted
from som_tui.ui.keys import BACK, key
from som_tui.ui.messages import Ask
from som_tui.ui.questions import Question, yes_or_no
from som_tui.ui.review.browser import Browser, left_to_look_at
from som_tui.ui.session import Session


class Review(Container):
    """The container of the tree's browser, with the keys that change the selected samples."""

    BINDINGS = [
        key("space", "confirm", "confirm the sample, or all of a font's", "Confirm"),
        key("space", "open_branch", ""),
        key("t", "teach", "then a character: teach the sample as exactly that", "Teach"),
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turn Confirm off on a letter or a cluster of the tree, where space opens the branch."""
        is_on_branch = self.browser.focused_pane is self.browser.letters and not self.browser.font
        return not (action == "confirm" and is_on_branch)

    def on_browser_rearranged(self) -> None:
        self.refresh_bindings()

    def action_open_branch(self) -> None:
        self.browser.letters.action_enter()

    async def action_confirm(self) -> None:
        """Confirm that the selected sample, or all of the selected font, is labelled correctly."""
        selection = await self.browser.selection()
        await self._judge(lambda editor, stays_selected: reviewing.confirm(editor, selection))

    def action_teach(self) -> None:
        number = len(self._selected_samples())
        text = "Which character is this?" if number == 1 else f"Which character are these {number}?"
        self.post_message(Ask(Question("Teach", text, self.action_teach_as)))

    async def action_teach_as(self, letter: str) -> None:
        await self._judge(partial(reviewing.teach, samples=self._selected_samples(), letter=letter))

    def _selected_samples(self) -> list[Sample]:
        if not self.browser.samples:
            raise UserError("select a sample to teach; the right arrow opens a branch")
        return self.browser.samples

    async def _judge(self, verdict: Callable[..., Outcome]) -> None:
        """Apply `verdict`, which confirms or teaches the selection, as a change to the library.

        If the selection was marked for review, the cursor then moves to the next marked sample or
        font. `verdict` is called with the editor and with the keyword `stays_selected`.
        """
        browser, samples = self.browser, self.browser.samples
        is_marked = bool(browser.item and browser.item.looks)
        in_review = is_marked and browser.focused_pane is browser.letters
        following = await browser.next_after_verdict() if in_review else None
        moves_on = following is not None and following not in samples
        stays_selected = not moves_on and browser.focused_pane is not browser.sheet

        def give_verdict(editor: Editor) -> Outcome:
            message, select = verdict(editor, stays_selected=stays_selected)
            if in_review:
                left = editor.library.count(browser.narrowed_to._replace(needs_look=True))
                message += f" {left_to_look_at(left, browser.narrowed_to)}"
            if moves_on:
                return Outcome(message, following)
            return Outcome(message, select if samples else None)

        await self._session.change(give_verdict)

    async def action_accept_sure(self) -> None:
        await self._session.change(reviewing.accept_sure, self.browser.narrowed_to)

    async def action_rename(self) -> None:
        if not (font := self.browser.font):
            raise UserError("select a sample or a font to rename; g groups the tree by font")
        # With a font's row selected, rename all its samples, even those that a search hides.
        whole = not self.browser.samples
        selection = Query(font=font) if whole else await self.browser.selection()
        rename = partial(self._session.change, reviewing.rename, selection)
        text = "Give the font a new name:" if whole else "Name the font of just this glyph:"
        self.post_message(Ask(Question("Rename", text, rename, font)))

    async def action_delete(self) -> None:
        """Delete one selected sample at once. For a branch or several samples, ask first."""
        selection = await self.browser.selection()
        number = await asyncio.to_thread(self._session.library.count, selection)
        delete = partial(self._session.change, reviewing.delete, selection)
        if number == 1 and self.browser.samples:
            await delete()
            return
        where = f"of '{selection.font}'" if selection.font else "that are selected"
        if selection.fonts:
            where = f"of {counted(len(selection.fonts), 'font')}"
        text = f"Delete the {counted(number, 'sample')} {where}?"
        self.post_message(Ask(yes_or_no("Delete", text, "keep them", "delete them", delete)))
