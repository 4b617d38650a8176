"""Keep other people's decoders from reaching a user with their logs, warnings and tracebacks."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from som_tui.errors import UserError
from som_tui.formats.source import Source


@contextmanager
def decoding(source: Source, kind: str) -> Iterator[None]:
    """A decoder may raise anything at all on a damaged file. Report no progress in here."""
    silencer = logging.NullHandler()  # With no handler, the root logger writes to the terminal.
    logging.root.addHandler(silencer)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UserError:
        raise
    except Exception as error:
        raise source.error(f"it is damaged, or is not {kind}; get a fresh copy") from error
    finally:
        logging.root.removeHandler(silencer)
