"""The base class of an app that works on any terminal, local or over SSH."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from som_tui.terminal.charset import AsciiFilter, speaks_utf8
from som_tui.terminal.ending import ENDING_SIGNALS, Ending
from som_tui.terminal.keyboard import AltOrEscape
from som_tui.terminal.order import InputOrder


class Interrupted(events.Event):
    """An event that ends the app on a hang-up, a signal or Ctrl+C, after earlier keys act."""

    def __init__(self, code: int) -> None:
        super().__init__()
        self.code = code


class TerminalApp(App[None], inherit_bindings=False):
    """An app that handles input in order, sends only changed cells, and saves however it ends.

    While an action or a handler awaits, later keys wait for it. Work that keys must not wait for,
    or that a key can cancel, belongs in a worker.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    SAVE_WAIT = 3.0  # Seconds that `save` may take as the app ends.
    BINDINGS = [Binding("ctrl+l", "repaint", "Repaint", show=False, priority=True)]

    def __init__(self, ascii_only: bool = False) -> None:
        self.ascii_only = ascii_only or not speaks_utf8()
        self._ascii_filters = [AsciiFilter()] if self.ascii_only else []
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.input_order = InputOrder(self, self._take)
        self.ending = Ending(
            self.save, self.SAVE_WAIT, lambda: self.return_code, lambda: self.input_order.rounds
        )
        # `TerminalDriver` replaces this function with one that sends the whole screen again.
        self.repaint_terminal: Callable[[], object] = self.refresh

    def save(self) -> None:
        """Store unsaved work. It may be called from any thread, and more than once."""

    def run_to_end(self) -> int:
        """Run the app and return its exit code. If the process then fails to exit, it is killed."""

        def on_signal(number: int, frame: object) -> None:
            # Call `leave` from another thread, since only that wakes a sleeping event loop.
            threading.Thread(target=self.leave, args=[number]).start()

        for number in ENDING_SIGNALS:
            signal.signal(number, on_signal)
        try:
            # Use a new event loop, because Textual's default one waits for workers before it
            # closes.
            self.run(loop=asyncio.new_event_loop())
        except BaseException:
            self.ending.begin(1)
            raise
        finally:
            code = self.ending.finish()
        return code

    async def settled(self) -> None:
        """Wait until all input so far has had its effect. Tests call this; a handler must not."""
        await self.input_order.settled()

    def leave(self, signal_number: int) -> None:
        """Exit as if by a signal, once the keys typed so far have acted. Any thread may call it."""
        self.input_order.drawing = False
        if not self.is_headless:
            self.ending.begin(128 + signal_number)
        self.post_message(Interrupted(128 + signal_number))

    def exit(
        self, result: None = None, return_code: int = 0, message: RenderableType | None = None
    ) -> None:
        if not self.is_headless:
            self.ending.begin(return_code)
        super().exit(result, return_code, message)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or "TEXTUAL_DRIVER" in os.environ:
            return super().get_driver_class()
        # The driver is imported here because it needs termios, which Windows lacks.
        from som_tui.terminal.driver import TerminalDriver

        return TerminalDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def delay_update(self, delay: float = 0.05) -> None:
        """Skip Textual's delay in laying out a new screen, since a click may need the layout."""

    def simulate_key(self, key: str) -> None:
        """Queue the key that was clicked in the footer, ahead of input that followed the click."""
        self.input_order.add(events.Key(key, None), first=True)

    def action_repaint(self) -> None:
        self.repaint_terminal()

    def on_load(self) -> None:
        # Turn off the eager start of tasks, which Textual turns on from Python 3.12. With it, a
        # text field would be mounted before its screen exists, and crash.
        asyncio.get_running_loop().set_task_factory(None)

    def on_unmount(self) -> None:
        if self.is_headless:
            self.save()

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste | AltOrEscape | Interrupted)
        if not is_input or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key == "ctrl+c":
            self.input_order.add(Interrupted(128 + signal.SIGINT))
            self.leave(signal.SIGINT)
        elif not isinstance(event, events.MouseMove) or event.button:
            self.input_order.add(event)

    async def _take(self, event: events.Event) -> None:
        """Handle one input event when its turn comes.

        An escape byte followed by a key means Alt with that key if a text field has the focus.
        Anywhere else it means two separate keys.
        """
        if isinstance(event, Interrupted):
            self.exit(return_code=event.code)
        elif not isinstance(event, AltOrEscape):
            await super().on_event(event)
        # No text field has the focus.
        elif not (self.focused and self.focused.check_consume_key("a", "a")):
            self.input_order.add(event.second_key, first=True)
            await super().on_event(events.Key("escape", "\x1b"))
        elif event.editing_key:
            await super().on_event(events.Key(event.editing_key, None))
