"""Textual's way in and out of a Unix terminal."""

import asyncio
import os
import select
import signal
import threading
from collections.abc import Callable
from typing import Any, Protocol, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from som_tui.terminal.device import INPUT, Device
from som_tui.terminal.ending import ENDING_SIGNALS, Ending
from som_tui.terminal.keyboard import Keyboard
from som_tui.terminal.order import InputOrder
from som_tui.terminal.screen_diff import ScreenDiff

FRAME_HOLD = 0.1  # Seconds for which a frame may wait for the rest of an input's effects.
GNU_SCREEN_STRING = 200  # Bytes. GNU screen prints what overflows its short buffer for a string.


class _Host(Protocol):
    """What the driver needs of its app, beyond Textual's own."""

    input_order: InputOrder
    ending: Ending
    repaint_terminal: Callable[[], object]

    def leave(self, signal_number: int) -> None: ...


class TerminalDriver(Driver):
    """Listens on a thread of its own, so that the end is noticed however busy the app is."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        self.app, self.host = app, cast(_Host, app)
        self.device = Device()
        self.diff = ScreenDiff(*self.device.size())
        self._send_timer: asyncio.TimerHandle | None = None
        super().__init__(app, size=self.device.size())
        self.host.ending.restore = self.device.close
        self.host.repaint_terminal = self._repaint
        self.host.input_order.on_finished = self._send_changes

    def start_application_mode(self) -> None:
        signals, wake_up = os.pipe()
        os.set_blocking(wake_up, False)
        signal.set_wakeup_fd(wake_up)  # A handler would have to wait for the main thread.
        for number in (*ENDING_SIGNALS, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT):
            signal.signal(number, lambda *_: None)
        threading.Thread(target=self._listen, args=[signals], daemon=True).start()
        self._repaint()

    def disable_input(self) -> None:
        """The listener carries on: what it reads now would otherwise go to the shell."""

    def stop_application_mode(self) -> None:
        self.host.ending.begin()
        self.device.close()

    def write(self, data: str) -> None:
        if data.startswith("\x1b]52;"):
            self._copy(data)
        else:
            self.diff.paint(data)
            if not self.host.input_order.busy:
                self._send_changes()
            elif not self._send_timer:
                loop = asyncio.get_running_loop()
                self._send_timer = loop.call_later(FRAME_HOLD, self._send_changes)

    def _send_changes(self) -> None:
        if self._send_timer:
            self._send_timer.cancel()
            self._send_timer = None
        self.device.write(self.diff.changes())

    def _copy(self, request: str) -> None:
        """Send a request to set the clipboard. GNU screen passes it on only in wrapped pieces."""
        term = os.environ.get("TERM", "")
        if "TMUX" not in os.environ and ("STY" in os.environ or term.startswith("screen.")):
            for start in range(0, len(request), GNU_SCREEN_STRING):
                self.device.write(f"\x1bP{request[start : start + GNU_SCREEN_STRING]}\x1b\\")
        else:
            self.device.write(request)
            if term.startswith("screen"):  # Over SSH, GNU screen and tmux can't be told apart.
                self._repaint()

    def _repaint(self) -> None:
        """Assume nothing about the screen's size or what is on it."""
        size = Size(*self.device.size())
        self.diff = ScreenDiff(*size)
        self.app.post_message(events.Resize(size, size))
        self.app.refresh()

    def _listen(self, signals: int) -> None:
        keyboard = Keyboard()
        try:
            while True:
                ready = select.select([INPUT, signals], [], [], keyboard.timeout)[0]
                if ready == [signals]:
                    self._on_signal(os.read(signals, 1)[0])
                    continue
                data = self.device.read() if ready else b""
                for event in keyboard.feed(data):
                    if isinstance(event, events.Key) and event.key == "ctrl+c":
                        self.host.leave(signal.SIGINT)
                    else:
                        self.app.post_message(event)
                if ready and not data:
                    self.host.leave(signal.SIGHUP)
                    return
        except Exception:
            self.host.ending.begin(1)  # Without input, there would be no way to quit.
            raise

    def _on_signal(self, number: int) -> None:
        if number in ENDING_SIGNALS:
            self.host.leave(number)
        elif number == signal.SIGTSTP:
            self.device.suspend()
        else:
            if number == signal.SIGCONT:  # The shell has had the terminal meanwhile.
                self.device.take_over()
            self.app.call_later(self._repaint)
