"""The Textual driver that reads input from a Unix terminal and writes frames to it."""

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

# The seconds for which output is held back while an input event is still being handled.
FRAME_HOLD = 0.1
# The most bytes in one passthrough sequence. GNU screen prints longer ones as text.
GNU_SCREEN_STRING = 200


class _Host(Protocol):
    """The attributes that the driver needs from its app, beyond those of Textual's `App`."""

    input_order: InputOrder
    ending: Ending
    repaint_terminal: Callable[[], object]

    def leave(self, signal_number: int) -> None: ...


class TerminalDriver(Driver):
    """A driver that reads input in a separate thread, so that even a busy app notices a hang-up."""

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
        # Send signals down a pipe to the listener, since a handler would wait for the main thread.
        signal.set_wakeup_fd(wake_up)
        for number in (*ENDING_SIGNALS, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT):
            signal.signal(number, lambda *_: None)
        threading.Thread(target=self._listen, args=[signals], daemon=True).start()
        self._repaint()

    def disable_input(self) -> None:
        """Do nothing. The listener keeps reading, so that late keys don't reach the shell."""

    def stop_application_mode(self) -> None:
        self.host.ending.begin()
        self.device.close()

    def write(self, data: str) -> None:
        """Send Textual's output: a clipboard request whole, and a frame as its changed cells."""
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
            # Over SSH this may be GNU screen, which prints the request as text, so repaint over it.
            if term.startswith("screen"):
                self._repaint()

    def _repaint(self) -> None:
        """Measure the terminal again, and redraw every cell."""
        size = Size(*self.device.size())
        self.diff = ScreenDiff(*size)
        self.app.post_message(events.Resize(size, size))
        self.app.refresh()

    def _listen(self, signals: int) -> None:
        """Post input events and handle signals, read from the pipe `signals`, until a hang-up."""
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
            self.host.ending.begin(1)  # Exit, since without this thread no key could quit the app.
            raise

    def _on_signal(self, number: int) -> None:
        if number in ENDING_SIGNALS:
            self.host.leave(number)
        elif number == signal.SIGTSTP:
            self.device.suspend()
        else:
            # The app was suspended, and the shell has reset the modes.
            if number == signal.SIGCONT:
                self.device.take_over()
            self.app.call_later(self._repaint)
