"""Completing and unquoting the paths that a person types into a prompt."""

import asyncio
import os
import shlex
from contextlib import suppress
from pathlib import Path

from textual.suggester import Suggester

from som_tui.errors import UserError
from som_tui.sample import printable


class Paths(Suggester):
    """A suggester that completes a typed path with the first file or folder that matches."""

    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(completed, value)


def completed(value: str) -> str | None:
    """Return `value` completed to the first matching file or folder, or None if there is none."""
    start = os.path.basename(value)  # noqa: PTH119 (Path would drop a separator at the end)
    folder = value.removesuffix(start)
    try:
        first_match = min(
            path
            for path in Path(folder).expanduser().iterdir()
            if path.name.startswith(start) and (start or not path.name.startswith("."))
        )
        return printable(folder + first_match.name + os.sep * first_match.is_dir())
    # The folder or the ~user doesn't exist, or no name matches.
    except (OSError, ValueError, RuntimeError):
        return None


def unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] in "'\""
    return text[1:-1] if is_quoted else text


def typed_path(text: str) -> str:
    """Return the path in `text`, without the quoting that terminals add to a dropped file."""
    text = text.strip()
    if os.name != "posix":  # On Windows a backslash separates folders, so it is kept.
        text = unquoted(text)
    elif (unquoted(text) != text or "\\" in text) and not os.path.lexists(text):
        with suppress(ValueError):
            text = " ".join(shlex.split(text))
    if not text:
        raise UserError("type a path")
    path = "./-" if text == "-" else text  # A bare "-" would mean the standard input.
    return os.path.expanduser(path)  # noqa: PTH111 (Path.expanduser can raise)
