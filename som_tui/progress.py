"""How long work tells how far it has got, and how it is stopped."""

from collections.abc import Callable

BAR = 24  # characters

Progress = Callable[[str, int, int], None]
"""Told the stage, the work done and the work in all, often enough to cancel promptly."""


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
    """The `Progress` of work that nobody watches."""


def progress_line(stage: str, done: int, total: int) -> str:
    share = done / max(total, 1)
    return f"{stage} [{'#' * int(share * BAR):.<{BAR}}] {share:.0%}"
