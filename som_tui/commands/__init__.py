"""The `som-tui` command. Each command is a module with a `run`, imported only when it is used."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from som_tui.commands.usage import parse
from som_tui.errors import UserError
from som_tui.sample import printable


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small: a pool of threads would cost more to start than it could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Samples come by the hundred thousand and hold no cycles, so look for garbage less often.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parse(argv)
    try:
        code: int | None = import_module(f"{__name__}.{options.module}").run(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"som-tui: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("som-tui: cancelled", file=sys.stderr)
        return 130
    except OSError as error:  # All other files explain their own errors.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit fails again.
        if isinstance(error, BrokenPipeError):  # As in `som-tui list | head`.
            return 0
        print(f"som-tui: can't write the output: {error.strerror}", file=sys.stderr)
        return 1
    finally:
        gc.freeze()  # Spares Python a last search for garbage, most of the time it takes to exit.
    return code or 0
