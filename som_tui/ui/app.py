"""The app's shell: its screens, the keys that work anywhere, and keeping up with the store."""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, cast

from textual import events

from som_tui.errors import UserError
from som_tui.library import Library, Query, StoreError
from som_tui.network import NETWORKS
from som_tui.ui.keys import key
from som_tui.ui.screens.draw import DrawPage
from som_tui.ui.screens.page import Page
from som_tui.ui.session import Outcome, Session
from som_tui.ui.terminal.app import TerminalApp
from som_tui.ui.widgets.prompt import Choice, Question

BEAT = 0.3  # seconds between looks at the store, and between saves of a changing drawing
SWITCH = 0.001  # seconds that a thread at work may keep a key waiting; Python's own is 0.005


class SomApp(TerminalApp):
    CSS_PATH = "som.tcss"
    PAGES = ("draw", "map", "learn", "score")  # modules in `screens`, imported when first opened
    BINDINGS = [
        *(
            key(
                f"{n}",
                f"open({name!r})",
                "the Draw, Map, Learn and Score screens",
                "Screens",
                "1-4",
            )
            for n, name in enumerate(PAGES, 1)
        ),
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
        self._pages: dict[str, Page] = {}
        self._seen: dict[str, object] = {}  # what each watcher last found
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
        for watcher in (self._follow_network, self._follow_samples, self._keep_drawing):
            self.run_worker(self._repeat(watcher))

    async def _repeat(self, watcher: Callable[[], Awaitable[None]]) -> None:
        """Run a watcher for good. A fault is told once, not at every beat."""
        fault = ""
        while True:
            try:
                await watcher()
                fault = ""
            except StoreError as error:
                if str(error) != fault:
                    self.page.say(error)
                fault = str(error)
            await asyncio.sleep(BEAT)

    def _is_news(self, topic: str, value: object) -> bool:
        known, self._seen[topic] = topic in self._seen and self._seen[topic] == value, value
        return not known

    async def _keep_drawing(self) -> None:
        if self.session.unsaved:
            await asyncio.to_thread(self.session.save)

    async def _follow_network(self) -> None:
        library = self.session.library
        if self._is_news("network", await asyncio.to_thread(library.network)):
            self.page.redraw()
        await asyncio.to_thread(library.store.check)

    async def _follow_samples(self) -> None:
        library, first = self.session.library, "edition" not in self._seen
        edition = await asyncio.to_thread(library.setting, "edition")
        if self._is_news("edition", edition):
            if edition != self.draw.letters.outline.edition:
                await self.draw.reload()
            if first and not self.draw.reviewing and self.session.last_filed:
                query = Query(ids=(self.session.last_filed,))
                for sample in await asyncio.to_thread(library.samples, query):
                    await self.draw.letters.select(sample)
            if self.page is not self.draw:
                await self.page.library_changed()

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
            if name not in self._pages:
                module = import_module(f"som_tui.ui.screens.{name}")
                self._pages[name] = getattr(module, f"{name.title()}Page")()
                self.install_screen(self._pages[name], name)
            await self.push_screen(name)
            await self.page.library_changed()
        self.page.redraw()

    async def action_back(self) -> None:
        self.page.say("")
        if self.cancel_job:
            return self.cancel_job()
        await self.action_open("draw")
        if self.draw.letters.outline.view.query != Query():
            await self.draw.letters.narrow(Query())
        return self.draw.focus_on(self.draw.grid)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a prompt is open, the app's own keys are off, and out of the footer."""
        return action in ("press", "repaint") or not self.page.prompt.question

    def action_press(self, name: str) -> None:
        """A click on the footer."""
        self.simulate_key(name)

    async def action_undo(self) -> None:
        await self.show(await asyncio.to_thread(self.session.undo))

    async def action_redo(self) -> None:
        await self.show(await asyncio.to_thread(self.session.redo))

    def action_import(self) -> None:
        import_module("som_tui.ui.importer").ask(self)

    async def action_export(self) -> None:
        await import_module("som_tui.ui.exporter").ask(self)

    def action_network(self) -> None:
        library = self.session.library
        names = {name[0]: name for name in NETWORKS}

        async def switch(initial: str) -> None:
            library.network_name = names[initial]
            self.page.say(f"The {library.network_name} network reads and learns now.")
            self.run_worker(self._follow_network(), exit_on_error=False)
            await self.page.library_changed()
            await asyncio.to_thread(library.remember, "network", library.network_name)

        choices = [Choice(k, f"{name:8} {NETWORKS[name]}") for k, name in names.items()]
        chosen = list(NETWORKS).index(library.network_name)
        self.page.ask(Question("Network", "", switch, choices=choices, chosen=chosen))

    async def action_help(self) -> None:
        from som_tui.ui.screens.help import TextPage, key_sections

        failed = [("Files that could not be read", [("", text) for text in self.failures])]
        sections = [*failed * bool(self.failures), *key_sections(self.page)]
        await self.push_screen(TextPage("Help", sections))

    async def action_close_text(self) -> None:
        await self.pop_screen()
        self.page.redraw()
