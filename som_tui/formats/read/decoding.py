"""Keep the logs, warnings and tracebacks of font and image libraries away from the user."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from som_tui.errors import UserError
from som_tui.formats.read.source import Source
from som_tui.progress import Cancelled


@contextmanager
def quietly() -> Iterator[None]:
    """Silence warnings, and the logs that Python prints when a program has no log handler.

    A program that has set up logging keeps it as it is, and gets the decoders' lines there.
    """
    silencer = logging.NullHandler()
    logging.root.addHandler(silencer)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.root.removeHandler(silencer)


@contextmanager
def decoding(source: Source, kind: str) -> Iterator[None]:
    """Turn whatever a decoder raises into an error that says the file is damaged or not `kind`."""
    try:
        with quietly():
            yield
    except (UserError, Cancelled, MemoryError):
        raise
    except Exception as error:
        raise source.error(f"it is damaged, or is not {kind}; try another copy") from error
