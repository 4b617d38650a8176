"""Keeping up with the store in the background, so that no stroke waits for the disk."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from som_tui.library import Query, StoreError

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

BEAT = 0.3  # seconds between looks at the store, and between saves of a changing drawing


class Watchers:
    def __init__(self, app: "SomApp") -> None:
        self._app, self._library = app, app.session.library
        self._network: object = None  # as last shown
        self._edition: object = None  # of the samples, as last shown
        self.loaded = False  # The tree and the log have been filled.

    def start(self) -> None:
        """Each has a loop of its own, since relearning a large library can take seconds."""
        for watcher in (self._follow_network, self._follow_samples, self._keep_drawing):
            self._app.run_worker(self._repeat(watcher))

    async def _repeat(self, watcher: Callable[[], Awaitable[None]]) -> None:
        """A fault is told once, not at every beat."""
        fault = ""
        while True:
            try:
                await watcher()
                fault = ""
            except StoreError as error:
                if str(error) != fault:
                    self._app.page.say(error)
                fault = str(error)
            await asyncio.sleep(BEAT)

    async def _keep_drawing(self) -> None:
        await asyncio.to_thread(self._app.session.save)

    async def _follow_network(self) -> None:
        network = await asyncio.to_thread(self._library.network)
        if network is not self._network:
            self._network = network
            self._app.page.redraw()
        await asyncio.to_thread(self._library.store.check)

    async def _follow_samples(self) -> None:
        app, edition = self._app, await asyncio.to_thread(self._library.setting, "edition")
        if self.loaded and edition == self._edition:
            return
        if edition != app.draw.letters.outline.edition:
            await app.draw.reload()
        if not (self.loaded or app.draw.reviewing):
            query = Query(ids=(app.session.last_filed,))
            for sample in await asyncio.to_thread(self._library.samples, query):
                await app.draw.letters.select(sample)
        if app.page is not app.draw:
            await app.page.library_changed()
        if self._edition and not edition:
            app.page.say(f"{self._library.store.path} has gone. This is a new library.", True)
        self._edition, self.loaded = edition, True
