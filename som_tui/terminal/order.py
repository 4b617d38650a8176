"""Input in turn, so that keys in one packet act as they do one by one.

Each of Textual's widgets has its own queue. Left alone, a key would go to the widget that has
the focus now, although the key before it is about to move the focus.
"""

import asyncio
import itertools
import time
from typing import Any

from textual.app import App
from textual.events import Event

from som_tui.ui.terminal.busy import awaiting_frame, handling_messages

EAGER_LOOKS = 50  # Turns of the event loop: more than a key takes unless its handler waits.
LOOK_INTERVAL = 0.001  # Seconds between looks after that.
FRAME_WAIT = 0.25  # Seconds. Frames can be put off for any time, and keys must not be.


class Turns:
    """Holds each event until everything that the one before set off has been handled."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: asyncio.Queue[Event] = asyncio.Queue()
        self._delivery: asyncio.Task[None] | None = None
        self.current: Event | None = None

    def add(self, event: Event) -> None:
        self._waiting.put_nowait(event)

    def start(self) -> None:
        """Begin to deliver. Call it from one of the app's handlers."""
        app_task = asyncio.current_task()
        assert app_task is not None
        self._app_task = app_task
        self._delivery = asyncio.create_task(self._deliver())

    def stop(self) -> None:
        if self._delivery:
            self._delivery.cancel()

    async def settled(self) -> None:
        """Wait until all input so far has had its effect. In a handler, that would be never."""
        await self._quiet()
        await self._waiting.join()
        await self._quiet()

    async def _deliver(self) -> None:
        while True:
            event = await self._waiting.get()
            await self._quiet()
            self.current = event
            self._app.post_message(event.set_sender(self._app))
            self._waiting.task_done()

    async def _quiet(self) -> None:
        frame_due = time.monotonic() + FRAME_WAIT
        for look in itertools.count():
            if handling_messages(self._app, self._app_task):
                frame_due = time.monotonic() + FRAME_WAIT
                await asyncio.sleep(0 if look < EAGER_LOOKS else LOOK_INTERVAL)
            elif awaiting_frame(self._app) and time.monotonic() < frame_due:
                await asyncio.sleep(LOOK_INTERVAL)
            else:
                return
