"""The terminal as a Unix device: setting its modes, reading, and writing from a thread."""

import os
import select
import signal
import termios
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from som_tui.terminal.ending import STEP_WAIT

INPUT, OUTPUT = 0, 1  # File descriptors. Standard error stays free for `som-tui 2>log`.

# Turn on the alternate screen, reports of clicks and drags in SGR form, and bracketed paste. Hide
# the cursor, stop lines from wrapping, and put the keypad in numeric mode.
_ENTER = "\x1b[?1049h\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l\x1b>"
# This sequence undoes `_ENTER`. It erases the screen first, since GNU screen has no alternate
# screen by default.
_LEAVE = (
    "\x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?1049l"
)


class Device:
    """The terminal, held in raw mode until `close`. Any thread may write to it or close it."""

    def __init__(self) -> None:
        self._modes_before = termios.tcgetattr(INPUT)
        self._steps: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._run_steps, daemon=True)
        self._writer.start()
        self._closed = False
        self.take_over()

    def take_over(self) -> None:
        """Switch to raw mode and the alternate screen, keeping any keys that were already typed."""
        if not self._closed:
            with suppress(termios.error):
                tty.setraw(INPUT, termios.TCSANOW)
            self.write(_ENTER)

    def size(self) -> tuple[int, int]:
        """Return the columns and rows, or 80x24 if they are unknown, as on a serial line."""
        columns = rows = 0
        with suppress(termios.error):
            rows, columns = termios.tcgetwinsize(OUTPUT)
        return columns or 80, rows or 24

    def read(self) -> bytes:
        """Return the bytes that have arrived, or none if the terminal has gone."""
        with suppress(OSError):
            return os.read(INPUT, 1 << 16)
        return b""

    def write(self, text: str) -> None:
        if text:
            self._steps.put(lambda: _write_all(text))

    def suspend(self) -> None:
        """Give the terminal back to the shell, and stop the process."""
        self.write(_LEAVE)
        self._steps.put(self._restore_modes)
        self._steps.put(lambda: signal.raise_signal(signal.SIGSTOP))

    def close(self) -> None:
        """Put the terminal back as it was, without waiting long for a stalled one."""
        self._closed = True
        self._steps.put(None)
        self._writer.join(STEP_WAIT)
        self._restore_modes()

    def _restore_modes(self) -> None:
        with suppress(termios.error):
            # Discard unread input, or the shell would run it as commands.
            termios.tcflush(INPUT, termios.TCIFLUSH)
            termios.tcsetattr(INPUT, termios.TCSANOW, self._modes_before)

    def _run_steps(self) -> None:
        """Run the queued writes and other steps in order, and leave the app's screen at the end."""
        with suppress(OSError):  # The terminal has hung up. The reading thread handles that.
            while step := self._steps.get():
                step()
            _write_all(_LEAVE)


def _write_all(text: str) -> None:
    data = text.encode(errors="replace")
    while data:
        try:
            data = data[os.write(OUTPUT, data) :]
        except BlockingIOError:  # An earlier program left the terminal non-blocking.
            select.select([], [OUTPUT], [])
