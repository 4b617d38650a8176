"""Progress reports and cancellation for long work."""

from collections.abc import Callable

BAR = 24  # the width of a progress bar, in characters

Progress = Callable[[str, int, int], None]
"""A callback that takes a stage's name, the work done and the total. It may raise `Cancelled`."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work, with nothing stored."""


class Job:
    """A `Progress` for work in another thread. It keeps a line to show, and can be cancelled."""

    status = "Reading"
    cancelled = False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.status = progress_line(stage, done, total)


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore a progress report. This is the default `Progress` callback."""


def progress_line(stage: str, done: int, total: int) -> str:
    share = done / max(total, 1)
    return f"{stage} [{'#' * int(share * BAR):.<{BAR}}] {share:.0%}"
