"""A program on a real pseudo-terminal, with an emulated screen and a stopwatch (Linux only)."""

import os
import select
import subprocess
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyte

PATIENCE = 30  # Seconds. Only a failing test waits this long, so a loaded machine can have it.
POLL = 0.01  # Seconds between looks.
ROOT = Path(__file__).parent.parent
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
END, KEYPAD_1, KEYPAD_CENTRE = "\x1b[F", "\x1bOq", "\x1b[G"
CTRL_C, CTRL_P = "\x03", "\x10"

# What the person who runs the tests has set must not reach the program.
_NOT_INHERITED = (
    "COLUMNS",
    "LINES",
    "NO_COLOR",
    "COLORTERM",
    "LC_",
    "TEXTUAL",
    "TMUX",
    "PYTHONIOENCODING",
)


class Output(NamedTuple):
    """What followed an action: its bytes, and the seconds to the first and the last of them."""

    size: int
    first: float | None
    last: float | None


def alt(key):
    """What a terminal sends for a key that is pressed with Alt."""
    return "\x1b" + key


def mouse_report(action, x, y, button=0):
    """What a terminal sends for a press, drag, release or move, at a cell counted from 0."""
    code = {"press": button, "release": button, "drag": 32 + button, "move": 35}[action]
    return f"\x1b[<{code};{x + 1};{y + 1}{'m' if action == 'release' else 'M'}"


def click(x, y):
    """What a terminal sends for a left click, to put in one write with keys."""
    return mouse_report("press", x, y) + mouse_report("release", x, y)


def wait_until(condition, timeout=PATIENCE, explain=lambda: "the condition never held"):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(explain())
        time.sleep(POLL)
    return result


class Terminal:
    """Runs `command` on a terminal of its own. In `env`, None unsets a variable."""

    def __init__(self, command, env=None, size=(80, 24), cwd=ROOT):
        self.emulator = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.emulator)
        self._packets = []  # (time of arrival, bytes)
        self._shown = 0
        self._reading = threading.Event()
        self._reading.set()
        self._connected = True
        self._master, slave = os.openpty()
        self.modes_at_start = self.modes()
        self.resize(*size)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        variables = inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {})
        self._started = time.perf_counter()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env={name: str(value) for name, value in variables.items() if value is not None},
        )
        os.close(slave)
        self._reader = threading.Thread(target=self._record, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    def send(self, keys):
        """Type `keys`, text or bytes, in one write."""
        data = keys.encode() if isinstance(keys, str) else keys
        self._start_stopwatch()
        while data:
            data = data[os.write(self._master, data) :]

    def mouse(self, action, x, y, button=0):
        """Press, drag, release or move, at a cell counted from 0. Button 2 is the right one."""
        self.send(mouse_report(action, x, y, button))

    def click(self, x, y, button=0):
        self.mouse("press", x, y, button)
        self.mouse("release", x, y, button)

    def resize(self, columns, rows):
        self.screen()
        self.emulator.resize(rows, columns)
        self._start_stopwatch()
        termios.tcsetwinsize(self._master, (rows, columns))

    def signal(self, number):
        self.process.send_signal(number)

    def stall(self):
        """Stop taking output, as a congested line does."""
        self._reading.clear()

    def hang_up(self):
        """Drop the line."""
        if self._connected:
            self._connected = False
            self._reader.join()
            os.close(self._master)

    @property
    def raw(self):
        """Every byte so far."""
        return b"".join(data for _, data in self._packets.copy())

    def screen(self):
        """The rows now shown."""
        while self._show_next():
            pass
        return self.rows_so_far()

    def text(self):
        return "\n".join(self.screen())

    def wait_for(self, text, timeout=PATIENCE):
        """Wait until `text` is shown; give the seconds from the start to the bytes that did it."""
        while self._shown < self._mark:  # What came and went before the last action doesn't count.
            self._show_next()

        def arrived():
            listening = self._reader.is_alive()
            while not any(text in row for row in self.rows_so_far()):
                if not self._show_next():
                    assert listening, f"it ended with no {text!r} in:\n{self.text()}"
                    return False
            return True

        wait_until(arrived, timeout, lambda: f"no {text!r} in:\n{self.text()}")
        return self._packets[self._shown - 1][0] - self._started

    def wait_until_gone(self, text, timeout=PATIENCE):
        wait_until(lambda: text not in self.text(), timeout, lambda: f"{text!r} in:\n{self.text()}")

    def settle(self, quiet=0.2, expect_output=False):
        """Wait for `quiet` seconds of silence, and describe the output since the last action."""

        def silent():
            packets = self._packets[self._mark :]
            if not packets:
                return not expect_output and time.perf_counter() - self._acted > quiet
            return time.perf_counter() - packets[-1][0] > quiet

        wait_until(silent, explain=lambda: f"the output never came, or never ended:\n{self.text()}")
        packets = self._packets[self._mark :]
        times = [arrival - self._acted for arrival, _ in packets] or [None]
        return Output(sum(len(data) for _, data in packets), times[0], times[-1])

    def wait_for_exit(self, timeout=PATIENCE):
        """The exit code, negative for a signal, once the last output has been read."""
        code = self.process.wait(timeout)
        if self._reading.is_set():
            self._reader.join(1)  # A child of the program may still hold the terminal.
        return code

    def modes(self):
        """The terminal's settings, to compare with `modes_at_start`."""
        return termios.tcgetattr(self._master)

    def is_stopped(self):
        return self._status()[0] == "T"

    def rss_mib(self):
        return int(self._status()[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def cpu_seconds(self):
        return sum(map(int, self._status()[11:13])) / os.sysconf("SC_CLK_TCK")

    def _status(self):
        """The fields of proc_pid_stat(5) that follow the program's name."""
        return Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()

    def _start_stopwatch(self):
        self._mark, self._acted = len(self._packets), time.perf_counter()

    def _record(self):
        """Only note the time here: emulating is slow enough to spoil it."""
        with suppress(OSError):  # The program has closed its end.
            while self._connected:
                if self._reading.wait(POLL) and select.select([self._master], [], [], POLL)[0]:
                    data = os.read(self._master, 1 << 16)
                    self._packets.append((time.perf_counter(), data))

    def _show_next(self):
        if self._shown == len(self._packets):
            return False
        self._stream.feed(self._packets[self._shown][1])
        self._shown += 1
        return True

    def rows_so_far(self):
        """The rows as of the last packet looked at. pyte's own `display` is slow and fragile."""
        screen = self.emulator
        return [
            "".join(screen.buffer[y][x].data for x in range(screen.columns))
            for y in range(screen.lines)
        ]
