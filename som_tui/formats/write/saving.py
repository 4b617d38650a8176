"""Save an export completely or not at all, and never over the library's database file."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from som_tui.errors import UserError
from som_tui.sample import printable

SQLITE_FILES = ("", "-journal", "-wal", "-shm")  # suffixes of the files that SQLite uses


class Exists(UserError):
    """The file already exists, and the user has not asked to replace it."""


def is_standard_output(path: str | Path) -> bool:
    """Return whether a path is `-`, `/dev/stdout` or any other name for standard output."""
    with suppress(OSError, ValueError):
        return str(path) == "-" or os.path.samestat(Path(path).stat(), os.fstat(1))
    return False


def save(path: Path, data: bytes, force: bool, library: Path, pipes: bool = True) -> None:
    """Write data to a path. Without `force`, an existing file raises `Exists`.

    Without `pipes`, pipes and devices are refused, since opening a pipe can wait for ever.
    """
    try:
        if _is_library(path, library):
            raise UserError(printable(f"{path} is the library itself; give another name"))
        mode = None
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
        if mode is not None and pipes and is_standard_output(path):
            sys.stdout.flush()
            # Write to the open descriptor. Opening the path again would empty a `>>` file.
            with open(1, "wb", closefd=False) as file:
                file.write(data)
        elif mode is None or (force and stat.S_ISREG(mode)):
            _replace(Path(os.path.realpath(path)), data, mode)
        elif stat.S_ISREG(mode):
            raise Exists(printable(f"{path} exists; use --force to replace it, or another name"))
        elif stat.S_ISDIR(mode):
            raise UserError(printable(f"{path} is a folder; give a file's name"))
        elif pipes:
            path.write_bytes(data)  # A pipe or a device is written to, never replaced.
        else:
            raise UserError(printable(f"{path} is a pipe or a device; give a file's name"))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise UserError(printable(f"can't write {path}: {cause}; try another place")) from None


def _is_library(path: Path, library: Path) -> bool:
    """Return whether a path is the library, a link to it, or a name that SQLite uses beside it."""
    for reserved in (os.path.realpath(library) + ending for ending in SQLITE_FILES):
        with suppress(OSError):
            if os.path.realpath(path) == reserved or path.samefile(reserved):
                return True
    return False


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    """Replace a file atomically, by writing a temporary file beside it and renaming that."""
    temporary = path.with_name(f".som-tui-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
