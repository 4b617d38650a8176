"""What can go wrong that is a person's to mend, and how long work is stopped."""

from collections.abc import Callable


class UserError(Exception):
    """Its message says what is wrong, where, and what to do. It is shown with no traceback."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work, with nothing stored."""


Progress = Callable[[str, int, int], None]
"""Told the stage, the work done and the work in all, often enough to cancel promptly."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""
