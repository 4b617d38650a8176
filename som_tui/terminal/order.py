"""Delivering input one event at a time, so that keys typed ahead act as if typed slowly.

Each Textual widget has a message queue. By default a key goes to the widget that has the focus when
the key arrives, even if the previous key is about to move the focus. So after each event this
module sends a probe, which is a callback message, through every queue that the event may have
reached. It repeats that until the probes find the queues empty.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.message import Message

# The most times that the queues are probed after one event, so that a widget that posts messages
# endlessly can't block input.
MAX_ROUNDS = 30
# The seconds between checks, during a wait, that the awaited widget or screen is still there.
CHECK = 0.005
# The most checks made while waiting for a frame, before input goes on without it.
FRAME_CHECKS = 100


class InputOrder:
    """A queue that passes each input event to `take` once the previous one is fully handled."""

    def __init__(self, app: App[None], take: Callable[[events.Event], Awaitable[None]]) -> None:
        self.drawing = True  # This is set to False during shutdown, to skip drawing frames.
        # This counts the rounds of probes. Shutdown reads it to see whether input is making
        # progress.
        self.rounds = 0
        self.busy_since = 0.0  # The monotonic time at which the queue last became busy.
        self.on_finished: Callable[[], None] = lambda: None
        self._app, self._take = app, take
        self._waiting: deque[events.Event | None] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def add(self, event: events.Event | None, first: bool = False) -> None:
        """Queue `event`, at the front if `first`. None queues a wait until all widgets are idle."""
        self._waiting.insert(0 if first else len(self._waiting), event)
        self._task = self._task or asyncio.create_task(self._take_all())

    async def settled(self) -> None:
        """Wait until all input has been handled. Awaiting this in a handler would deadlock."""
        arrived = asyncio.Event()
        self._app.call_later(arrived.set)
        await self._wait(arrived, self._app)
        self.add(None)
        await asyncio.shield(self._task or asyncio.sleep(0))

    @property
    def _running(self) -> bool:
        return self._app.is_running and self._app.return_code is None

    async def _take_all(self) -> None:
        self.busy_since = time.monotonic()
        if not self.rounds:  # The app and its screen may still be starting.
            await self._probe([self._app, *self._app.screen_stack])
        while self._waiting and self._running:
            event = self._waiting.popleft()
            # Before a click, wait for scrolling and layout to end, so that it hits the right
            # widget.
            if event is None or isinstance(event, events.MouseDown):
                await self._app.animator.wait_until_complete()
                await self._settle(set(), everything=True)
            if event is not None:
                drawn = self.drawing or isinstance(event, events.MouseEvent)
                with nullcontext() if drawn else self._app.batch_update():
                    self._app.call_later(self._take, event)
                    await self._settle(self._targets(event))
        self._task = None
        self.on_finished()

    def _targets(self, event: events.Event) -> set[DOMNode]:
        """Return the widgets that `event` may be sent to, and their ancestors."""
        widgets = [self._app.mouse_captured, self._app.focused if self._running else None]
        if isinstance(event, events.MouseEvent) and self._running:
            with suppress(NoWidget):
                widgets.append(self._app.get_widget_at(event.x, event.y)[0])
        return {node for widget in widgets if widget for node in widget.ancestors_with_self}

    async def _settle(self, nodes: set[DOMNode], everything: bool = False) -> None:
        """Wait until `nodes` have handled their messages and the result has been drawn.

        With `everything`, or if the screen or the focus changes meanwhile, wait for all widgets.
        """
        app = self._app
        before = [(screen, screen.focused) for screen in app.screen_stack]
        for round_number in range(MAX_ROUNDS):
            now = [(screen, screen.focused) for screen in app.screen_stack]
            nodes.update(app.screen_stack[-1:])
            if everything or now != before:
                for screen in app.screen_stack:
                    nodes.update(screen.walk_children(with_self=True))
            deepest_first = sorted({app, *nodes}, key=lambda node: -len(node.ancestors))
            found_work = await self._probe(deepest_first)
            if not self._running or (round_number and not found_work):
                return
            await self._next_frame()

    async def _next_frame(self) -> None:
        """Wait for the screen's next frame, unless a dialog covers the screen first."""
        drawn, screen = asyncio.Event(), self._app.screen
        screen.call_after_refresh(drawn.set)
        for _ in range(FRAME_CHECKS):
            if drawn.is_set() or not self._running or self._app.screen is not screen:
                return
            await _wait_briefly(drawn)

    async def _probe(self, nodes: list[DOMNode]) -> bool:
        """Wait until `nodes` have emptied their queues. Return whether they had any messages."""
        if not self._running:
            return False
        handled: list[Message] = []
        probes: list[tuple[DOMNode, asyncio.Event, Message]] = []
        for node in nodes:
            answered = asyncio.Event()
            if node.post_message(probe := events.Callback(answered.set)):
                node.message_signal.subscribe(self._app, handled.append, immediate=True)
                probes.append((node, answered, probe))
        for node, answered, _ in probes:
            await self._wait(answered, node)
        for node, _, _ in probes:
            node.message_signal.unsubscribe(self._app)
        self.rounds += 1
        return bool(set(map(id, handled)) - {id(probe) for _, _, probe in probes})

    async def _wait(self, answered: asyncio.Event, node: DOMNode) -> None:
        while not answered.is_set() and node.is_attached and self._running:
            await _wait_briefly(answered)


async def _wait_briefly(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(CHECK):
            await event.wait()
