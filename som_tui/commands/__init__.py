"""The `som-tui` command. `usage` lists the commands, and only the one that is run is imported."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from som_tui.commands import console
from som_tui.commands.usage import parse
from som_tui.errors import UserError


def main(argv: Sequence[str] | None = None) -> int:
    # Keep numpy to one thread: the matrices are so small that more would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collect garbage less often. A library makes very many objects, and they hold no cycles.
    gc.set_threshold(50_000)
    _prepare_streams()
    try:
        try:
            options = parse(argv)
            module, function = options.run.split(".")
            code: int | None = getattr(import_module(f"{__name__}.{module}"), function)(options)
            return code or 0
        finally:
            sys.stdout.flush()
    except UserError as error:
        console.tell(f"som-tui: {error}")
    except MemoryError:
        console.tell("som-tui: there is not enough memory for this")
    except KeyboardInterrupt:
        console.tell("som-tui: cancelled")
        return 130
    except OSError as error:  # This is about stdout, as errors on other files become `UserError`.
        console.discard(sys.stdout)
        # A reader that stops early, as in `som-tui list | head`, is not an error.
        if isinstance(error, BrokenPipeError):
            return 0
        console.tell(f"som-tui: can't write the output: {error.strerror}")
    finally:
        console.to_stderr("")  # Flush stderr, or discard it if it is broken.
        gc.freeze()  # Skip Python's last garbage collection, which is most of its time to exit.
    return 1


def _prepare_streams() -> None:
    """Open the null device for each standard stream that is closed, so no file takes its number.

    A closed stdout is opened read-only, so that writing to it is still an error.
    """
    streams = (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_RDWR),
    )
    for name, mode, flags in streams:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
