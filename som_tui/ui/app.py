"""The app's shell: its screens, the keys that work anywhere, and keeping up with the store."""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, cast

from textual.theme import Theme

from som_tui.errors import UserError
from som_tui.library import Library, StoreError
from som_tui.network import NETWORKS
from som_tui.sample import font_name
from som_tui.terminal.app import TerminalApp
from som_tui.ui.draw.screen import DrawPage
from som_tui.ui.keys import explained, key
from som_tui.ui.messages import Ask, Say, ShowInTree, reporting
from som_tui.ui.page import TABS, Page
from som_tui.ui.prompts import ChoicePrompt, Prompt, TextPrompt, yes_or_no
from som_tui.ui.session import Outcome, Session
from som_tui.ui.text import sentence
from som_tui.ui.theme import THEME

POLL_INTERVAL = 0.3  # seconds between looks at the store, and between saves of a changing drawing
FRAME_HOLD = 0.1  # seconds for which a key's work may put off the next frame
SWITCH_INTERVAL = 0.0002  # seconds that a thread at work may keep a key waiting
WAITING = "Waiting: the network is relearning, or another program has the library."
_SCREENS = f"the screens: {', '.join(TABS).title()}"


def _new_page(tab: str, session: Session, plain: bool) -> Page:
    """Only the Draw screen is imported before the first frame."""
    from som_tui.ui.font.screen import FontPage
    from som_tui.ui.learn.screen import LearnPage
    from som_tui.ui.map.screen import MapPage
    from som_tui.ui.score.screen import ScorePage

    pages = {page.TAB: page for page in (MapPage, LearnPage, ScorePage, FontPage)}
    return pages[tab](session, plain)


class SomApp(TerminalApp):
    CSS_PATH = "som.tcss"
    DEFAULT_MODE = "draw"  # Each tab is one of Textual's modes.
    BINDINGS = [
        *(key(f"{number}", f"open({tab!r})", _SCREENS) for number, tab in enumerate(TABS, 1)),
        key("escape", "back", "cancel a prompt or an import; otherwise, back to the grid"),
        key("z", "undo", "undo, and forget what was learnt from it"),
        key("Z", "redo", "redo"),
        key("i", "import", "import a font, an image, a file of letters or a folder"),
        key("x", "export", "export a font or the library, or copy it"),
        key("w", "network", "choose the network"),
        key("?", "help", "show the keys", "Help"),
        key("q", "quit", "quit; everything is saved already", "Quit"),
    ]

    def __init__(self, library: Library, ascii_only: bool = False) -> None:
        super().__init__(ascii_only)
        self.session = Session(library, self._tell_of_wait)
        self.loaded = False  # The tree and the log have been filled.
        self._plain = self.ascii_only or self.no_color
        self._network: object = None  # as last shown
        self._edition: object = None  # of the samples, as last shown
        self.draw = DrawPage(self.session, self._plain)
        self.page: Page = self.draw  # the one that shows, perhaps under a dialog
        self.add_mode("draw", lambda: self.draw)
        for tab in TABS[1:]:
            self.add_mode(tab, partial(_new_page, tab, self.session, self._plain))
        sys.setswitchinterval(SWITCH_INTERVAL)

    def _tell_of_wait(self, waiting: bool) -> None:
        self.page.notice.show(WAITING if waiting else "", lasting=waiting)

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def save(self) -> None:
        """Keep any edit on the Font screen. Undo ends here, so the old glyph stays as a spare."""
        self.session.save()
        if (editing := self.session.editing) and editing.is_edit:
            editing.keep_in(self.session.library, spare=True)
            self.session.editing = None
            self.session.save()

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        """A key clears the notice only after its action, so that a new notice doesn't flicker."""
        notice, handled = self.page.notice, True
        before = notice.shown
        with reporting(self), self._one_frame():
            handled = await super().run_action(*args, **kwargs)
        if notice.shown == before:
            notice.clear_unless_lasting()
        return handled

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """Draw no frame halfway through a key's work, unless that work is slow."""
        with ExitStack() as batch:
            batch.enter_context(self.batch_update())
            batch.callback(asyncio.get_running_loop().call_later(FRAME_HOLD, batch.close).cancel)
            yield

    def on_say(self, message: Say) -> None:
        self.page.notice.show(message.text, message.lasting)

    async def on_ask(self, message: Ask) -> None:
        await self.push_screen(message.prompt, partial(self._answered, message.prompt))

    async def _answered(self, prompt: Prompt, answer: str | None) -> None:
        if answer is None:
            return
        try:
            with self._one_frame():
                await prompt.answered(answer)
        except StoreError as error:
            self.page.say(error)
        except UserError as error:  # Ask again, so that the next keys are still no commands.
            self.page.ask(prompt.again(answer, sentence(error)))

    async def on_show_in_tree(self, message: ShowInTree) -> None:
        with reporting(self):
            await self.action_open("draw")
            await self.draw.browser.show_only(message.query, message.title)

    async def action_open(self, tab: str) -> None:
        if tab == self.page.TAB == "draw":
            await self.draw.back_to_grid()
        elif tab != self.page.TAB:
            with reporting(self):
                await self.page.leaving()
            if tab == "font":  # It opens on the font that is selected in the tree.
                self.session.choose_font(self.page.font_name)
            self.page.notice.show("")
            await self.switch_mode(tab)
            self.page = cast(Page, self.screen_stack[0])
            await self._show_changes()

    async def _show_changes(self, outcome: Outcome | None = None) -> None:
        await self.page.library_changed(outcome)
        self.page.tabs.redraw()
        if outcome:
            self.page.say(outcome.message)

    async def action_back(self) -> None:
        self.page.notice.show("")
        if self.session.job:
            self.session.job.cancelled = True
        else:
            await self.action_open("draw")
            await self.draw.back_to_grid()

    async def action_quit(self) -> None:
        if self.session.job:
            text = "A file is still being read. Quit, and store none of it?"
            self.page.ask(yes_or_no("Quit", text, "wait", "quit", super().action_quit))
        else:
            await super().action_quit()

    async def action_undo(self) -> None:
        if self.session.job:  # It is the latest step, although it has not ended.
            self.session.job.cancelled = True
        else:
            await self._show_changes(await self.session.undo())

    async def action_redo(self) -> None:
        await self._show_changes(await self.session.redo())

    def action_import(self) -> None:
        from som_tui.ui.importer import ask_import

        ask_import(self.page, self._show_changes)

    async def action_export(self) -> None:
        from som_tui.ui.exporter import ask_export

        await self.page.leaving()
        await ask_export(self.page)

    def action_name_font(self) -> None:
        async def named(name: str) -> None:
            name = font_name(name)
            await self.page.leaving()
            drawing = self.session.drawing.in_font(name)
            self.session.record("the change of font", drawing=drawing)
            await self._show_changes()

        text = "Name the font that the next letters belong to."
        self.page.ask(TextPrompt("Font", text, named, self.session.drawing.font))

    def action_network(self) -> None:
        library, names = self.session.library, {name[0]: name for name in NETWORKS}

        async def switch(initial: str) -> None:
            library.network_name = names[initial]
            self.page.in_background(self._follow_network, "network")
            await self._show_changes(Outcome(f"The {names[initial]} network reads and learns now."))
            await self.session.wait_for(lambda: library.remember("network", names[initial]))

        choices = {initial: f"{name:8} {NETWORKS[name]}" for initial, name in names.items()}
        chosen = list(NETWORKS).index(library.network_name)
        self.page.ask(ChoicePrompt("Network", "", switch, choices, chosen))

    async def action_help(self) -> None:
        from som_tui.ui.help import Help

        groups = self.page.key_groups() | {"Anywhere": self.BINDINGS}
        sections = [(name, explained(bindings)) for name, bindings in groups.items()]
        if failures := self.session.failures:
            sections.insert(0, ("Files that could not be read", [("", f) for f in failures]))
        await self.push_screen(Help(sections))

    def on_ready(self) -> None:
        """After the first frame, so that neither numpy nor the disk delays it."""
        gc.freeze()  # Or each full collection would stop the keys to look through all of Textual.
        # Each has a loop of its own, since relearning a large library can take seconds.
        keep_drawing = partial(asyncio.to_thread, self.session.save)
        for watcher in (self._follow_network, self._follow_samples, keep_drawing):
            self.run_worker(self._repeat(watcher))

    async def _repeat(self, watcher: Callable[[], Awaitable[None]]) -> None:
        """A fault is told once, not at every poll."""
        fault = ""
        while True:
            try:
                await watcher()
                fault = ""
            except StoreError as error:
                if str(error) != fault:
                    self.page.say(error)
                fault = str(error)
            await asyncio.sleep(POLL_INTERVAL)

    async def _follow_network(self) -> None:
        library = self.session.library
        network = await asyncio.to_thread(library.network)
        if network is not self._network:
            self._network = network
            self.page.network_changed()
        await asyncio.to_thread(library.store.check)

    async def _follow_samples(self) -> None:
        library = self.session.library
        edition = await asyncio.to_thread(library.setting, "edition")
        if self.loaded and edition == self._edition:
            return
        await self._show_changes()
        if self._edition and not edition:
            self.page.say(f"{library.store.path} has gone. This is a new library.", lasting=True)
        if not self.loaded and (editing := self.session.editing) and editing.is_edit:
            self.page.say(f"Your unfinished {editing.letter} is on the Font screen; press 5.")
        self._edition, self.loaded = edition, True
        await asyncio.to_thread(library.network)  # The first reading must not wait for the table.
        self.session.table = await asyncio.to_thread(library.font_table)
        self.page.network_changed()
