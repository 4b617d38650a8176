"""What the commands share: opening the library, asking, and printing."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest
from typing import TYPE_CHECKING, TextIO

from som_tui.errors import UserError
from som_tui.library import Library
from som_tui.progress import Progress, no_progress, progress_line
from som_tui.sample import Sample, printable

if TYPE_CHECKING:
    from som_tui.network.base import Network

QUIET = 0.2  # seconds before a progress bar appears, and between its updates
WIDTH = 79  # the most characters in a line of output


def open_library(options: Namespace) -> Library:
    return Library(options.data_dir, options.network)


def network(library: Library) -> "Network":
    """Return the library's network, with a progress bar while it relearns any changed samples."""
    with progress_bar() as progress:
        return library.network(progress=progress)


def discard(stream: TextIO) -> None:
    """Send a broken stream to the null device, or Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def to_stderr(text: str) -> None:
    """Write text to stderr. If that fails, drop the text, so that the command still finishes."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def tell(message: str) -> None:
    to_stderr(f"{printable(message)}\n")


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{printable(line)}\n" for line in lines)


def print_json(records: Iterable[object]) -> None:
    sys.stdout.writelines(f"{json.dumps(record)}\n" for record in records)


def side_by_side(columns: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    for row in zip_longest(*columns, fillvalue=""):
        yield "".join(cell.ljust(width) for cell in row).rstrip()


def described(sample: Sample) -> dict[str, object]:
    """Return the fields that every command's JSON gives for a sample."""
    return {"font": sample.font, "letter": sample.letter, "rows": sample.glyph.rows}


def require_yes(question: str, otherwise: str) -> None:
    """Ask a question, and raise `UserError` with the text `otherwise` unless the answer is yes."""
    to_stderr(f"{printable(question)} [y/N] ")
    answer = b""
    with suppress(OSError):
        answer = sys.stdin.buffer.readline(WIDTH)
    if not (answer and sys.stdin.isatty()):
        to_stderr("\n")
    if answer.strip().lower() not in (b"y", b"yes"):
        raise UserError(f"{otherwise}; answer y, or use --force")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a function that reports progress. It draws a bar only on a terminal, after a delay."""
    due, drawn = time.monotonic() + QUIET, False

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + QUIET, True
            to_stderr("\r" + f"{progress_line(stage, done, total)}  Ctrl+C cancels".ljust(WIDTH))

    try:
        yield draw if sys.stderr.isatty() else no_progress
    finally:
        if drawn:
            to_stderr(f"\r{'':{WIDTH}}\r")
