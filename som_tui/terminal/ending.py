"""Shutting the app down: let typed keys act, save, restore the terminal and exit."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable

from som_tui.errors import UserError

ENDING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGHUP", "SIGINT", "SIGTERM")]
# The seconds without progress after which shutdown stops waiting for an idle app.
STUCK_AFTER = 1.2
# The seconds without progress after which shutdown stops waiting for an app that is computing.
COMPUTING_FOR = 10.0
COMPUTING_SHARE = 0.05  # An app that uses more than this share of a CPU core counts as computing.
STEP_WAIT = 0.2  # The seconds allowed for each short step of shutdown, such as the last write.


class Ending:
    """The shutdown sequence. It runs in a separate thread, so it works even if the app is stuck."""

    def __init__(
        self,
        save: Callable[[], None],
        save_wait: float,
        app_code: Callable[[], int | None],
        progress: Callable[[], int],
    ) -> None:
        """Take the function that saves, and the seconds that it may run for.

        `app_code` returns the app's exit code. `progress` returns a number that keeps rising while
        the app is handling input.
        """
        self.restore: Callable[[], None] = lambda: None
        self._save, self._save_wait = save, save_wait
        self._app_code, self._progress = app_code, progress
        self._code = 0
        self._failure = "Saving took too long.\n"
        self._begun = threading.Lock()
        self._stopped, self._done = threading.Event(), threading.Event()

    @property
    def code(self) -> int:
        """Return the exit code of whatever first ended the app, but never 0 if saving failed."""
        return self._code or self._app_code() or int(bool(self._failure))

    def begin(self, code: int = 0) -> None:
        """Start shutting down. Any thread may call this, any number of times."""
        self._code = self._code or code
        if self._begun.acquire(blocking=False):
            threading.Thread(target=self._end, daemon=True).start()

    def finish(self) -> int:
        """Wait for the save, and return the exit code. Call this once the app has stopped."""
        self.begin()
        self._stopped.set()
        self._done.wait()
        return self.code

    def _wait_for_app(self) -> None:
        """Wait until the app has stopped, or has made no progress for too long."""
        progress = None
        while not self._stopped.wait(STEP_WAIT / 4):
            if self._progress() != progress:
                progress, since, cpu_time = self._progress(), time.monotonic(), time.process_time()
            waited = time.monotonic() - since
            computing = time.process_time() - cpu_time > COMPUTING_SHARE * waited
            if waited > (COMPUTING_FOR if computing else STUCK_AFTER):
                return

    def _end(self) -> None:
        self._wait_for_app()
        _run_for(self._save_wait, self._try_to_save)
        self.restore()
        if self._failure:
            complaint = f"{self._failure}The last changes may not have been saved."
            _run_for(STEP_WAIT, lambda: print(complaint, file=sys.__stderr__))
        self._done.set()
        if self._stopped.is_set():  # Give Python time to exit normally, before forcing it to.
            time.sleep(STUCK_AFTER / 2)
        os._exit(self.code)

    def _try_to_save(self) -> None:
        try:
            self._save()
            self._failure = ""
        except UserError as error:
            self._failure = f"som-tui: {error}\n"
        except Exception:
            self._failure = traceback.format_exc()


def _run_for(seconds: float, step: Callable[[], None]) -> None:
    """Run `step` in a thread, and wait at most `seconds` for it."""
    thread = threading.Thread(target=step, daemon=True)
    thread.start()
    thread.join(seconds)
