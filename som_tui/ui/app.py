"""The app's shell: it switches screens, handles the global keys, and polls the database."""

import asyncio
import gc
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from rich.text import Text
from textual.theme import Theme

from som_tui.editor import Editor, Outcome
from som_tui.errors import UserError
from som_tui.library import Library, StoreError
from som_tui.library.store.store import LOCK_WAIT
from som_tui.network import NETWORKS
from som_tui.terminal.app import TerminalApp
from som_tui.ui.background import background
from som_tui.ui.draw.screen import DrawPage
from som_tui.ui.keys import explained, key
from som_tui.ui.messages import Ask, GoToInTree, Say, ShowInTree, reporting
from som_tui.ui.page import Page
from som_tui.ui.questions import Choice, one_of, yes_or_no
from som_tui.ui.screens import SCREENS
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.text import sentence
from som_tui.ui.theme import THEME

if TYPE_CHECKING:
    from som_tui.ui.dialogs.prompt import Answer, Prompt

# The seconds between checks of the database for changes, and between saves of the drawing.
POLL_INTERVAL = 0.3
FRAME_HOLD = 0.1  # The most seconds for which repainting is held back while a key's action runs.
# Python's thread switch interval in seconds. It is short so that background threads don't delay
# keys.
SWITCH_INTERVAL = 0.0002
GIVE_WAY = 0.1  # The most seconds for which background training pauses while a key is handled.
SLOW_KEY = 0.5  # If a key's action takes this many seconds, the status line shows `WAITING`.
WAITING = "Waiting: the library is busy, or another program has it."


def _new_prompt() -> "Prompt":
    from som_tui.ui.dialogs.prompt import Prompt

    return Prompt()


class SomApp(TerminalApp):
    """The som-tui app, which shows one library on several screens with a tab for each."""

    CSS_PATH = "som.tcss"
    DEFAULT_MODE = "draw"  # Each tab is one of Textual's modes.
    # The final save may have to wait for the database lock twice: for an earlier save, and for
    # itself.
    SAVE_WAIT = 2 * LOCK_WAIT + 1
    BINDINGS = [
        *(
            key(str(number), f"open({tab!r})", f"{tab.title()} screen")
            for number, tab in enumerate(SCREENS, 1)
        ),
        key("escape", "back", "cancel a prompt or an import; otherwise, back to the grid"),
        key("z", "undo", "undo, and forget what was learnt from it"),
        key("Z", "redo", "redo"),
        key("f F", "pick_font", "go to a font, or start one: empty, built-in or a copy"),
        key("i", "import", "import a font, an image, a file of letters or a folder"),
        key("I", "identify", "read the text in a screenshot, and name its font"),
        key("x", "export", "export a font or the library, or copy it"),
        key("w", "network", "choose the network"),
        key("+", "add_sample_fonts", "add sample fonts to explore"),
        key(": ctrl+p", "palette", "find a command, or go to a character or a font in the tree"),
        key("?", "help", "show the keys", "Help"),
        key("q", "quit", "quit; there is nothing to save", "Quit"),
    ]

    def __init__(self, library: Library, ascii_only: bool = False) -> None:
        super().__init__(ascii_only)
        self.session = Session(library, list(SCREENS), self._show_change)
        self.loaded = False  # This becomes True once the library's samples have first been shown.
        self._plain = self.ascii_only or self.no_color
        self.draw = DrawPage(self.session, self._plain)
        self.page: Page = self.draw  # The current screen, which a dialog may be covering.
        sys.setswitchinterval(SWITCH_INTERVAL)

    def get_default_screen(self) -> Page:
        return self.draw

    def on_mount(self) -> None:
        """Register each screen as a Textual mode.

        Declaring them in `MODES` instead would make Textual parse all the CSS twice at start-up.
        """
        for tab in SCREENS:
            self.add_mode(tab, partial(self._new_page, tab))

    def _new_page(self, tab: str) -> Page:
        page_class = SCREENS[tab]()
        return page_class(self.session, self._plain)

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def save(self) -> None:
        self.session.editor.save()

    # Showing changes, messages and questions

    async def _show_change(self, change: LibraryChanged) -> None:
        """Switch to the screen that the editor's state names, and update it after a change."""
        if (tab := self.session.editor.state.tab) != self.page.TAB:
            await self.page.leaving()
            self.page.status.say("")
            await self.switch_mode(tab)
            self.page = cast(Page, self.screen_stack[0])
        await self.page.show_change(change)
        self.page.tabs.redraw()
        if change.message:
            self.page.status.say(change.message)
        self.page.status.redraw()

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        """Run a key's action, and then clear the status line unless the action wrote to it."""
        status, handled = self.page.status, True
        messages_before = status.shown
        with reporting(self), self._one_frame(), self._explaining_delay():
            handled = await super().run_action(*args, **kwargs)
        if status.shown == messages_before and status.message:
            status.clear_unless_lasting()
        return handled

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """Hold back repainting until the `with` block ends, or for at most `FRAME_HOLD` seconds."""
        with ExitStack() as batch:
            batch.enter_context(self.batch_update())
            timer = asyncio.get_running_loop().call_later(FRAME_HOLD, batch.close)
            batch.callback(timer.cancel)
            yield

    @contextmanager
    def _explaining_delay(self) -> Iterator[None]:
        """Show a waiting message on the status line if the `with` block takes long."""
        old_message = self.page.status.message

        def explain() -> None:
            if self.page.status.message in ("", old_message):
                self.page.status.say(WAITING, lasting=True)

        timer = asyncio.get_running_loop().call_later(SLOW_KEY, explain)
        try:
            yield
        finally:
            timer.cancel()
            if self.page.status.message == WAITING:
                self.page.status.say("")

    def on_say(self, message: Say) -> None:
        self.page.status.say(message.text, message.lasting, message.logged)

    async def on_ask(self, message: Ask) -> None:
        if not self.is_screen_installed("prompt"):
            self.install_screen(_new_prompt(), "prompt")
        prompt = cast("Prompt", self.get_screen("prompt"))
        with self._one_frame():
            if prompt is not self.screen:
                await self.push_screen(prompt, self._answered)
            prompt.pose(message.question)

    async def _answered(self, answer: "Answer | None") -> None:
        """Act on the prompt's answer, which is None if the prompt was cancelled."""
        if answer is None:
            return
        try:
            with self._one_frame(), self._explaining_delay():
                await answer.act()
        except StoreError as error:
            self.page.say(error)
        except UserError as error:  # Ask again, so that keys typed ahead don't run as commands.
            self.page.ask(answer.again._replace(error=sentence(error)))

    async def on_show_in_tree(self, message: ShowInTree) -> None:
        with reporting(self):
            await self.action_open("draw")
            await self.draw.browser.show_only(message.query, message.title)

    async def on_go_to_in_tree(self, message: GoToInTree) -> None:
        with reporting(self), self._one_frame():
            if self.page is not self.draw:
                await self.session.change(Editor.go, "draw")
            await self.draw.browser.go_to(message.branch)

    # The keys that work anywhere

    async def action_palette(self) -> None:
        from som_tui.ui.dialogs.palette import ask_command

        await ask_command(self.page, self.draw.review)

    async def action_add_sample_fonts(self) -> None:
        from som_tui.editor.sample_fonts import add_sample_fonts

        await self.session.change(add_sample_fonts)

    async def action_open(self, tab: str) -> None:
        selected_font = self.page.font_name  # This may be a font that is selected in the tree.
        if tab == "font" and selected_font != self.session.editor.state.font:
            await self.session.change(Editor.visit_font, selected_font)
        if tab != self.page.TAB:
            await self.session.change(Editor.go, tab)
        elif tab == "draw":
            self.draw.back_to_grid()

    async def action_back(self) -> None:
        self.page.status.say("")
        if self.session.job:
            self.session.job.cancelled = True
            return
        if self.page is not self.draw:
            await self.session.change(Editor.go, "draw")
        self.draw.back_to_grid()

    async def action_quit(self) -> None:
        if self.session.job:
            text = "A file is still being read. Quit, and store none of it?"
            self.page.ask(yes_or_no("Quit", text, "wait", "quit", self._quit))
        else:
            await self._quit()

    async def _quit(self) -> None:
        try:
            outcome = await asyncio.to_thread(self.session.editor.quit)
        except StoreError as error:
            text = f"{sentence(error)} Quit, although your drawing may be lost?"
            self.page.ask(yes_or_no("Quit", text, "stay", "quit", super().action_quit))
        else:
            self.exit(message=Text(outcome.message) if outcome.message else None)

    async def action_undo(self) -> None:
        if self.session.job:  # An import in progress is the latest step, so undo cancels it.
            self.session.job.cancelled = True
        else:
            await self.session.change(Editor.undo)

    async def action_redo(self) -> None:
        await self.session.change(Editor.redo)

    async def action_pick_font(self) -> None:
        from som_tui.ui.dialogs.font_picker import ask_font

        await ask_font(self.page)

    def action_import(self) -> None:
        from som_tui.ui.dialogs.importer import ask_import

        ask_import(self.page)

    def action_identify(self) -> None:
        from som_tui.ui.dialogs.importer import ask_identify

        ask_identify(self.page)

    async def action_export(self) -> None:
        from som_tui.ui.dialogs.exporter import ask_export

        await self.session.change(Editor.leave)
        await ask_export(self.page)

    def action_network(self) -> None:
        library = self.session.library

        def switch(editor: Editor, name: str) -> Outcome:
            library.network_name = name
            library.backend.remember("network", name)
            return Outcome(f"The {name} network reads and learns now.")

        choices = [
            Choice(
                f"{name:8} {entry.description}", partial(self.session.change, switch, name), name[0]
            )
            for name, entry in NETWORKS.items()
        ]
        self.page.ask(one_of("Network", "", choices, list(NETWORKS).index(library.network_name)))

    async def action_help(self) -> None:
        from som_tui.ui.dialogs.help import Help

        groups = self.page.key_groups() | {"Anywhere": self.BINDINGS}
        sections = [(name, explained(bindings)) for name, bindings in groups.items()]
        if notes := self.session.notes:
            sections.insert(0, ("The files that were read last", [("", note) for note in notes]))
        await self.push_screen(Help(sections))

    # Polling the database

    def on_ready(self) -> None:
        """Start polling after the first frame, so that neither numpy nor the disk delays it."""
        # Exempt the objects made at start-up from garbage collection, which would pause to scan
        # them all.
        gc.freeze()
        gc.enable()
        self._repeat(self._follow_library)
        # Save in a separate loop, since retraining on a large library can hold up the other for
        # seconds.
        self._repeat(partial(asyncio.to_thread, self.save))

    @background("default", exclusive=False)
    async def _repeat(self, step: Callable[[], Awaitable[None]]) -> None:
        """Run `step` repeatedly while the app runs. An error that keeps recurring is shown once."""
        last_error = ""
        while True:
            try:
                await step()
                last_error = ""
            except StoreError as error:
                if str(error) != last_error:
                    self.page.say(error)
                last_error = str(error)
            await asyncio.sleep(POLL_INTERVAL)

    async def _follow_library(self) -> None:
        """Show any change to the stored samples, and then bring the network up to date."""
        editor, store = self.session.editor, self.session.library.store
        had_samples = editor.revision
        await self.session.follow_samples()
        self.loaded = True
        if had_samples and editor.revision is None:
            self.page.say(f"{store.path} has gone. This is a new library.", logged=True)
        await self.session.follow_network(self._give_way)
        await asyncio.to_thread(store.check)

    def _give_way(self, stage: str, done: int, total: int) -> None:
        """Pause the training thread, which calls this to report progress, while a key is handled.

        The pause is short, because the key's action may itself be waiting for the training.
        """
        order = self.input_order
        while order.busy and time.monotonic() < order.busy_since + GIVE_WAY:
            time.sleep(GIVE_WAY / 20)
