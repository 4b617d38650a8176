"""What the commands share: opening the library, reading files, asking, and showing progress."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from som_tui import formats
from som_tui.errors import UserError
from som_tui.formats.reports import load_notes
from som_tui.library import Library
from som_tui.progress import Progress, no_progress, progress_line
from som_tui.sample import Sample, printable

if TYPE_CHECKING:
    from som_tui.network.base import Network

QUIET = 0.2  # seconds before a progress bar appears, and between its updates


def open_library(options: Namespace) -> Library:
    return Library(options.data_dir, options.network)


def network(library: Library) -> "Network":
    """The trained network. Whatever had to be relearnt for it is saved for the next start."""
    with progress_bar() as progress:
        return library.network(progress=progress)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{line}\n" for line in lines))


def print_json(records: Iterable[object]) -> None:
    print_lines(map(json.dumps, records))


def described(sample: Sample) -> dict[str, object]:
    return {"font": sample.font, "letter": sample.letter, "rows": sample.glyph.rows}


def require_yes(question: str, otherwise: str) -> None:
    print(printable(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline() if sys.stdin else b""
    if not (answer and sys.stdin.isatty()):
        print(file=sys.stderr)
    if answer.strip().lower() not in (b"y", b"yes"):
        raise UserError(f"{otherwise}; answer y, or use --force")


def load(files: list[str]) -> formats.Loaded:
    with progress_bar() as progress:
        loaded = formats.load(files, progress)
    for note in load_notes(loaded):
        tell(note)
    return loaded


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn only on a terminal, and only for work that takes a while."""
    due, drawn = time.monotonic() + QUIET, False

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + QUIET, True
            line = f"{progress_line(stage, done, total)}  Ctrl+C cancels"
            print(f"\r{line:79}", end="", file=sys.stderr, flush=True)

    try:
        yield draw if sys.stderr.isatty() else no_progress
    finally:
        if drawn:
            print(f"\r{'':79}\r", end="", file=sys.stderr, flush=True)
