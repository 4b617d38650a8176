"""The app's shell: its screens, and the keys that work anywhere."""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, cast

from textual import events

from som_tui.errors import UserError
from som_tui.library import Library, Query
from som_tui.network import NETWORKS
from som_tui.ui.keys import key
from som_tui.ui.screens.draw import DrawPage
from som_tui.ui.screens.page import Page
from som_tui.ui.session import Outcome, Session
from som_tui.ui.terminal.app import TerminalApp
from som_tui.ui.watchers import Watchers
from som_tui.ui.widgets.prompt import Choice, Question, yes_or_no

PAGES = ("draw", "map", "learn", "score")  # modules in `screens`, imported when first opened
_SCREEN_KEYS = f"the screens: {', '.join(PAGES).title()}", "Screens", f"1-{len(PAGES)}"
SWITCH = 0.0002  # seconds that a thread at work may keep a key waiting; Python's own is 0.005


class SomApp(TerminalApp):
    CSS_PATH = "som.tcss"
    BINDINGS = [
        *(key(f"{n}", f"open({name!r})", *_SCREEN_KEYS) for n, name in enumerate(PAGES, 1)),
        key("escape", "back", "cancel a prompt or an import; otherwise, back to the grid"),
        key("z", "undo", "undo, and forget what was learnt from it", "Undo"),
        key("Z", "redo", "redo"),
        key("i", "import", "import a font, an image, a text file or a folder", "Import"),
        key("x", "export", "export a font or the library, or copy it", "Export"),
        key("w", "network", "choose the network", "Network"),
        key("?", "help", "show the keys", "Help"),
        key("q", "quit", "quit; everything is saved already", "Quit"),
    ]

    def __init__(self, library: Library, ascii_only: bool = False) -> None:
        super().__init__(ascii_only)
        self.session = Session(library)
        self.cancel_job: Callable[[], None] | None = None  # set while long work runs
        self.failures: list[str] = []  # the files of the last folder that could not be read
        self.watchers = Watchers(self)
        sys.setswitchinterval(SWITCH)

    def get_default_screen(self) -> DrawPage:
        self.draw = DrawPage()
        return self.draw

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.page.say(error)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.reporting():
            return await super().run_action(*args, **kwargs)
        return True

    async def on_event(self, event: events.Event) -> None:
        is_turn = event is self.turns.current and isinstance(event, events.Key | events.MouseDown)
        if is_turn and self.page.notice.message and not self.page.notice.lasting:
            self.page.notice.seen = True
            self.run_worker(self._retire_notice(self.page))
        await super().on_event(event)

    async def _retire_notice(self, page: Page) -> None:
        """A message goes with the next key; but after it, lest another only flicker in."""
        await self.turns.settled()
        if page.notice.seen:
            page.say("")

    def save(self) -> None:
        self.session.save()

    def on_ready(self) -> None:
        """After the first frame, so that neither numpy nor the disk delays it."""
        gc.freeze()  # Or each full collection would stop the keys to look through all of Textual.
        self.watchers.start()

    async def show(self, outcome: Outcome) -> None:
        """Show a change that may have been made from any screen."""
        await self.draw.reload(outcome)
        if self.page is not self.draw:
            self.draw.say("")
            self.page.say(outcome.message)

    async def show_in_tree(self, query: Query, name: str) -> None:
        await self.action_open("draw")
        await self.draw.letters.narrow(query, name)
        self.draw.focus_on(self.draw.letters)
        self.draw.say("The tree shows only these samples, until you press escape.")

    async def action_open(self, name: str) -> None:
        while self.screen is not self.draw:
            await self.pop_screen()
        if name != "draw":
            if not self.is_screen_installed(name):
                module = import_module(f"som_tui.ui.screens.{name}")
                self.install_screen(getattr(module, f"{name.title()}Page")(), name)
            await self.push_screen(name)
            await self.page.library_changed()
        self.page.redraw()

    async def action_back(self) -> None:
        self.page.say("")
        if self.cancel_job:
            self.cancel_job()
        else:
            await self.action_open("draw")
            await self.draw.back_to_grid()

    async def action_quit(self) -> None:
        if self.cancel_job:
            text = "A file is still being read. Quit, and store none of it?"
            self.page.ask(yes_or_no("Quit", text, "wait", "quit", super().action_quit))
        else:
            await super().action_quit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a prompt is open, the app's own keys are off, and out of the footer."""
        return action in ("press", "repaint") or not self.page.prompt.question

    def action_press(self, name: str) -> None:
        """A click on the footer."""
        self.simulate_key(name)

    async def action_undo(self) -> None:
        if self.cancel_job:  # It is the latest step, although it has not ended.
            self.cancel_job()
        else:
            await self.show(await self.page.patiently(self.session.undo))

    async def action_redo(self) -> None:
        await self.show(await self.page.patiently(self.session.redo))

    def action_import(self) -> None:
        import_module("som_tui.ui.importer").ask(self)

    async def action_export(self) -> None:
        await import_module("som_tui.ui.exporter").ask(self)

    def action_network(self) -> None:
        library = self.session.library
        names = {name[0]: name for name in NETWORKS}

        async def ready() -> None:
            await asyncio.to_thread(library.network)
            self.page.redraw()

        async def switch(initial: str) -> None:
            library.network_name = names[initial]
            self.page.say(f"The {library.network_name} network reads and learns now.")
            self.page.in_background(ready, "network")
            await self.page.library_changed()
            await asyncio.to_thread(library.remember, "network", library.network_name)

        choices = [Choice(k, f"{name:8} {NETWORKS[name]}") for k, name in names.items()]
        chosen = list(NETWORKS).index(library.network_name)
        self.page.ask(Question("Network", "", switch, choices=choices, chosen=chosen))

    async def action_help(self) -> None:
        from som_tui.ui.screens.help import TextPage, key_sections

        sections = key_sections(self.page)
        if self.failures:
            sections.insert(0, ("Files that could not be read", [("", f) for f in self.failures]))
        await self.push_screen(TextPage("Help", sections))

    async def action_close_text(self) -> None:
        await self.pop_screen()
        self.page.redraw()
