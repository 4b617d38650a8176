"""However the app ends: let typed keys act, save, restore the terminal and exit."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable

from som_tui.errors import UserError

ENDING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGHUP", "SIGINT", "SIGTERM")]
STUCK_AFTER = 1.2  # Seconds without progress, after which the app is not waited for.
COMPUTING_FOR = 10.0  # The same limit for an app that is using the processor, as in relearning.
COMPUTING_SHARE = 0.05  # Of a core. An app that uses more is working, not stuck.
STEP_WAIT = 0.2  # Seconds for each short step, such as a slow line taking the last bytes.


class Ending:
    """Saves, restores the terminal and exits, on a thread that works even if the app is stuck."""

    def __init__(
        self,
        save: Callable[[], None],
        save_wait: float,
        app_code: Callable[[], int | None],
        progress: Callable[[], int],
    ) -> None:
        self.restore: Callable[[], None] = lambda: None
        self._save, self._save_wait = save, save_wait
        self._app_code, self._progress = app_code, progress
        self._code = 0
        self._failure = "Saving took too long.\n"
        self._begun = threading.Lock()
        self._stopped, self._done = threading.Event(), threading.Event()

    @property
    def code(self) -> int:
        """The exit code: that of the first cause, and never 0 after a crash or a failed save."""
        return self._code or self._app_code() or int(bool(self._failure))

    def begin(self, code: int = 0) -> None:
        """Start shutting down. Any thread may call this, any number of times."""
        self._code = self._code or code
        if self._begun.acquire(blocking=False):
            threading.Thread(target=self._end, daemon=True).start()

    def finish(self) -> int:
        """Call this when the app has stopped. It waits for the save, and returns the exit code."""
        self.begin()
        self._stopped.set()
        self._done.wait()
        return self.code

    def _wait_for_app(self) -> None:
        progress = None
        while not self._stopped.wait(STEP_WAIT / 4):
            if self._progress() != progress:
                progress, since, used = self._progress(), time.monotonic(), time.process_time()
            waited = time.monotonic() - since
            computing = time.process_time() - used > COMPUTING_SHARE * waited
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
        if self._stopped.is_set():  # Python exits by itself, unless it is waiting for a worker.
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
    thread = threading.Thread(target=step, daemon=True)
    thread.start()
    thread.join(seconds)
