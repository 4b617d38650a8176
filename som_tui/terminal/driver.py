"""Textual's way in and out of the terminal."""

import asyncio
import os
import select
import signal
import threading
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from som_tui.ui.terminal.ending import RESTORE_WAIT
from som_tui.ui.terminal.keyboard import Keyboard
from som_tui.ui.terminal.line import INPUT, Line
from som_tui.ui.terminal.shadow import Shadow

if TYPE_CHECKING:
    from som_tui.ui.terminal.app import TerminalApp

_NOT_FRAMES = ("\x1b]52;", "\a")  # Copying to the clipboard, and the bell.
_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class TerminalDriver(Driver):
    """Listens on a thread of its own, so that the end is noticed however busy the app is."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        self.app = cast("TerminalApp", app)
        self.loop = asyncio.get_running_loop()
        # From Python 3.12 Textual starts tasks eagerly, except in tests. A field would then mount
        # before its mode has a screen, and crash.
        self.loop.set_task_factory(None)
        self.line = Line()
        self.shadow = Shadow(*self.line.size(), self.app.ascii_only)
        super().__init__(app, size=self.line.size())
        self.app.ending.restore = self.line.close
        self.app.terminal_driver = self

    def start_application_mode(self) -> None:
        signals, wake_up = os.pipe()
        os.set_blocking(wake_up, False)
        signal.set_wakeup_fd(wake_up)  # A handler would have to wait for the main thread.
        for number in (*_ENDING_SIGNALS, signal.SIGWINCH, signal.SIGCONT):
            signal.signal(number, lambda *_: None)
        threading.Thread(target=self._listen, args=[signals], daemon=True).start()
        self._measure()

    def disable_input(self) -> None:
        """The listener carries on: what it reads now would otherwise go to the shell."""

    def stop_application_mode(self) -> None:
        self.app.ending.begin()
        self.line.close(RESTORE_WAIT)

    def write(self, data: str) -> None:
        self.line.write(data if data.startswith(_NOT_FRAMES) else self.shadow.changes(data))

    def repaint(self) -> None:
        """Assume nothing about the screen's size or what is on it."""
        self._measure()
        self.app.refresh()

    def _measure(self) -> None:
        size = Size(*self.line.size())
        self.shadow = Shadow(*size, self.app.ascii_only)
        self.app.post_message(events.Resize(size, size))

    def _listen(self, signals: int) -> None:
        keyboard = Keyboard()
        try:
            while True:
                ready = select.select([INPUT, signals], [], [], keyboard.patience)[0]
                if INPUT in ready:
                    if not (data := self.line.read()):
                        self.app.leave(signal.SIGHUP)
                        return
                    self._pass_on(keyboard.feed(data))
                elif ready:
                    self._obey(os.read(signals, 1)[0])
                else:
                    self._pass_on(keyboard.feed(b""))
        except Exception:
            self.app.ending.begin(1)  # An app that can't hear could never be left.
            raise

    def _pass_on(self, typed: list[events.Event]) -> None:
        for event in typed:
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self.app.leave(signal.SIGINT)
            else:
                self.loop.call_soon_threadsafe(self.app.turns.add, event)

    def _obey(self, number: int) -> None:
        if number in _ENDING_SIGNALS:
            self.app.leave(number)
            return
        if number == signal.SIGCONT:  # The shell has had the terminal meanwhile.
            self.line.take_over()
        self.app.call_later(self.repaint)
