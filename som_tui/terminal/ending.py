"""However the app ends: save, restore the terminal, and be gone within two seconds."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable

from som_tui.errors import UserError

# Seconds for each step. Together they leave a busy machine some room under two.
STOP_WAIT = 0.8  # For keys typed earlier to act, and the app to stop by itself.
SAVE_WAIT = 0.7
RESTORE_WAIT = 0.2  # For a slow line to take the last bytes.
COMPLAINT_WAIT = 0.1
EXIT_BY = STOP_WAIT + SAVE_WAIT + RESTORE_WAIT


class Ending:
    """Sees the end through on a thread that depends on neither the app nor its workers."""

    def __init__(self, save: Callable[[], None], app_code: Callable[[], int | None]) -> None:
        self.restore: Callable[[float], None] = lambda timeout: None
        self._save = save
        self._app_code = app_code
        self._code = 0
        self._saved = False
        self._failure = "Saving took too long.\n"
        self._begun = threading.Lock()
        self._stopped = threading.Event()
        self._done = threading.Event()

    @property
    def code(self) -> int:
        """The exit code: that of the first cause, and never 0 after a crash or a failed save."""
        return self._code or self._app_code() or int(not self._saved)

    def begin(self, code: int = 0) -> None:
        """Start the clock. Any thread may, any number of times."""
        self._code = self._code or code
        if self._begun.acquire(blocking=False):
            threading.Thread(target=self._see_through, daemon=True).start()

    def finish(self) -> int:
        """Say that the app has stopped, wait for the save, and give the exit code."""
        self.begin()
        self._stopped.set()
        self._done.wait()
        return self.code

    def _see_through(self) -> None:
        deadline = time.monotonic() + EXIT_BY
        self._stopped.wait(STOP_WAIT)
        _run_until(deadline - RESTORE_WAIT, self._try_to_save)
        self.restore(RESTORE_WAIT)
        if not self._saved:
            _run_until(deadline + COMPLAINT_WAIT, self._complain)
        self._done.set()
        if self._stopped.is_set():  # Python exits by itself, unless it is waiting for a worker.
            time.sleep(max(0, min(STOP_WAIT, deadline - time.monotonic())))
        os._exit(self.code)

    def _try_to_save(self) -> None:
        try:
            self._save()
            self._saved = True
        except UserError as error:
            self._failure = f"som-tui: {error}\n"
        except Exception:
            self._failure = traceback.format_exc()

    def _complain(self) -> None:
        print(f"{self._failure}The last changes may not have been saved.", file=sys.__stderr__)


def _run_until(deadline: float, step: Callable[[], None]) -> None:
    thread = threading.Thread(target=step, daemon=True)
    thread.start()
    thread.join(deadline - time.monotonic())
