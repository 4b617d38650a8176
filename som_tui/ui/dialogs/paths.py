"""Paths that a person types into a prompt."""

import asyncio
import os
import shlex
from contextlib import suppress
from pathlib import Path

from textual.suggester import Suggester

from som_tui.errors import UserError
from som_tui.sample import printable


class Paths(Suggester):
    """Completes a path as far as the first name that fits."""

    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(completed, value)


def completed(value: str) -> str | None:
    start = os.path.basename(value)  # noqa: PTH119 (Path would drop a separator at the end)
    folder = value.removesuffix(start)
    try:
        fitting = min(
            path
            for path in Path(folder).expanduser().iterdir()
            if path.name.startswith(start) and (start or not path.name.startswith("."))
        )
        return printable(folder + fitting.name + os.sep * fitting.is_dir())
    except (OSError, ValueError, RuntimeError):  # No such folder or user, or nothing fits.
        return None


def unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] in "'\""
    return text[1:-1] if is_quoted else text


def typed_path(text: str) -> str:
    """A path as typed, or as a terminal quotes a file that is dropped on it."""
    text = text.strip()
    if os.name != "posix":  # A backslash is no escape there.
        text = unquoted(text)
    elif (unquoted(text) != text or "\\" in text) and not os.path.lexists(text):
        with suppress(ValueError):
            text = " ".join(shlex.split(text))
    if not text:
        raise UserError("type a path")
    return os.path.expanduser("./-" if text == "-" else text)  # noqa: PTH111 (Path's can raise)
