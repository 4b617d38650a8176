"""The SQLite file: where it is, its transactions and the ways it can fail."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from som_tui.errors import UserError
from som_tui.library.store import schema
from som_tui.library.store.records import Records
from som_tui.sample import printable

FILE_NAME = "library.sqlite3"
LOCK_WAIT = 15.0  # seconds to wait for a lock; an import of 200,000 glyphs holds one for about 3
LOCK_TRY = 0.02  # seconds that each try for a lock lasts; the pause between tries is twice that

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked; try again",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened; check its permissions, or use --data-dir",
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk refused (I/O error); it may be full or over quota",
    sqlite3.SQLITE_READONLY: "it or its directory is read-only; fix that, or use --data-dir",
}


class StoreError(UserError):
    """The store can't be read or written. Nothing in it has changed."""


def default_directory() -> Path:
    # This import is late so that a run with --data-dir doesn't wait for it.
    from platformdirs import user_data_path

    return user_data_path("som-tui")


class Store:
    """The library's database file. Any thread may use it, as each transaction has a connection."""

    def __init__(self, directory: Path) -> None:
        self._where = printable(str(Path(directory, FILE_NAME)))
        self._checked = False
        with self._as_store_errors("use"):
            self.path = Path(os.path.expanduser(directory), FILE_NAME).absolute()  # noqa: PTH111
            self._where = printable(str(self.path))
            self._exists()

    @contextmanager
    def reading(self) -> Iterator[Records]:
        """Open a transaction to read in. A missing store reads as empty, and isn't created."""
        with self._as_store_errors("read"):
            if self._exists():
                with closing(self._connect()) as connection:
                    connection.execute("BEGIN")
                    _run_when_unlocked(connection, "PRAGMA user_version", LOCK_WAIT)
                    if version := self._format(connection):
                        _run(connection, schema.VIEWS[version])
                        yield Records(connection)
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _run(connection, schema.NEW)
                yield Records(connection)

    @contextmanager
    def writing(self, wait: float = LOCK_WAIT) -> Iterator[Records]:
        """Open a transaction to write in. When the block ends, all of it is on the disk or none is.

        `wait` is how many seconds to wait for another program's lock.
        """
        self.check()
        with self._as_store_errors("save to"):
            if not self._exists():
                self._create_private()
            with closing(self._connect()) as connection:
                for statement in (
                    # The weaker FULL can lose the last commit if the power fails.
                    "PRAGMA synchronous = EXTRA",
                    "PRAGMA fullfsync = ON",  # On macOS, a plain fsync stops at the drive's cache.
                    # Keep changes in memory until the commit, so that others can go on reading.
                    "PRAGMA cache_spill = OFF",
                    "PRAGMA cache_size = -65536",  # A negative size is in KiB, so this is 64 MiB.
                    # Wait for long readers now: a commit that waited would block all new ones.
                    "BEGIN EXCLUSIVE",
                    "ROLLBACK",
                    "BEGIN IMMEDIATE",
                ):
                    _run_when_unlocked(connection, statement, wait)
                _run(connection, schema.MIGRATIONS[self._format(connection)])
                yield Records(connection)
                _run_when_unlocked(connection, "COMMIT", wait)

    def check(self) -> None:
        """Raise `StoreError` if the file is damaged, so that it is never written to.

        The whole file is examined only once.
        """
        if not self._checked:
            with self.reading() as records:
                if not records.is_intact():
                    raise self._damaged("its pages are out of order")
            self._checked = True

    def repair_rows(self) -> None:
        """Correct any invalid numbers in the samples, which would break reading or export."""
        with self.reading() as records:
            invalid_rows = records.invalid_rows()
        if invalid_rows:
            # A read-only store is left as it is.
            with suppress(StoreError), self.writing() as records:
                records.repair_rows()

    def _exists(self) -> bool:
        """Return whether the file exists. Unlike `Path.exists`, raise if it can't be reached."""
        try:
            self.path.stat()
        except FileNotFoundError:
            return False
        except NotADirectoryError:
            raise StoreError(f"can't use {self._where}: its directory is a file") from None
        return True

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=LOCK_TRY, isolation_level=None)

    def _create_private(self) -> None:
        """Create an empty file, and its directory, that only this user can read."""
        directory = self.path.parent
        directory.mkdir(0o700, parents=True, exist_ok=True)
        # Leave the permissions of a directory that already holds other files.
        was_empty = not any(directory.iterdir())
        self.path.touch(0o600)
        if was_empty and directory.stat().st_uid == self.path.stat().st_uid:
            directory.chmod(0o700)

    def _format(self, connection: sqlite3.Connection) -> int:
        """Return the store's format number, or 0 if it is empty. Refuse a newer or foreign file."""
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.FORMAT:
            raise StoreError(
                f"{self._where} is from a newer release of som-tui (format {version}; this one "
                f"reads {schema.FORMAT}). It is untouched. Upgrade som-tui, or use another "
                "--data-dir."
            )
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if tables and not (version > 0 and {"samples", "revisions", "settings"} <= tables):
            raise self._damaged("it is some other program's database")
        return version if tables else 0

    def _damaged(self, cause: object) -> StoreError:
        self._checked = False
        return StoreError(
            f"{self._where} is damaged ({printable(str(cause))}). It is untouched. Put a copy back "
            "in its place, or move it away to start afresh and import your last export."
        )

    @contextmanager
    def _as_store_errors(self, verb: str) -> Iterator[None]:
        """Turn file and SQLite errors in the block into a `StoreError` that says "can't `verb`"."""
        try:
            yield
        except OSError as error:
            raise StoreError(f"can't {verb} {self._where}: {error.strerror}") from error
        except json.JSONDecodeError as error:
            raise self._damaged(error) from error
        except sqlite3.Error as error:
            if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(error) from error
            cause = _CAUSES.get(_code(error), f"SQLite says '{error}'; nothing was changed")
            raise StoreError(f"can't {verb} {self._where}: {printable(cause)}") from error


def _code(error: sqlite3.Error) -> int:
    """Return an SQLite error's primary code, which is the low byte of its extended code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _run(connection: sqlite3.Connection, statements: Iterable[str]) -> None:
    for statement in statements:
        connection.execute(statement)


def _run_when_unlocked(connection: sqlite3.Connection, statement: str, wait: float) -> None:
    """Run a statement, trying again for up to `wait` seconds while the database is locked.

    The tries are short, so that other programs and Ctrl+C get their turn in between.
    """
    deadline = time.monotonic() + wait
    while True:
        try:
            connection.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(2 * LOCK_TRY)
