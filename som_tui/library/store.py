"""The SQLite file: where it is, its format, its transactions and the ways it can fail."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from som_tui.errors import UserError
from som_tui.library.query import NEEDS_LOOK
from som_tui.library.records import Records
from som_tui.sample import printable

FILE_NAME = "library.sqlite3"
FORMAT = 1
PATIENCE = 15  # seconds to wait for a lock; the largest import holds one for about 3

SCHEMA = (
    """CREATE TABLE samples (
        glyph INTEGER NOT NULL,  -- 49 bits by rows, the top left cell highest
        font TEXT NOT NULL,
        letter TEXT NOT NULL,  -- '?' while unsure
        taught INTEGER NOT NULL,
        confirmed INTEGER NOT NULL,
        corrected INTEGER NOT NULL,
        read_as TEXT NOT NULL,
        read_by TEXT NOT NULL,
        sequence INTEGER NOT NULL,
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        UNIQUE (font, letter, glyph))""",
    "CREATE INDEX by_letter ON samples (letter, font COLLATE NOCASE)",
    f"""CREATE INDEX looks_by_letter ON samples (letter, font COLLATE NOCASE, read_as, confirmed)
        WHERE {NEEDS_LOOK}""",
    f"""CREATE INDEX looks_by_font ON samples (font, letter, glyph, read_as, confirmed)
        WHERE {NEEDS_LOOK}""",
    # A letter gets a new revision whenever what it learns from changes.
    "CREATE TABLE revisions (letter TEXT PRIMARY KEY, revision INTEGER NOT NULL)",
    # Only a cache: a replay of the samples gives the same.
    """CREATE TABLE weights (
        network TEXT, letter TEXT, fingerprint INTEGER, revision INTEGER, cluster BLOB,
        PRIMARY KEY (network, letter))""",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, font TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked; try again",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened; check its permissions, or use --data-dir",
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk refused (I/O error); it may be full or over quota",
    sqlite3.SQLITE_READONLY: "it or its directory is read-only; mend that, or use --data-dir",
}


class StoreError(UserError):
    """The store can't be read or written. Nothing in it has changed."""


def default_directory() -> Path:
    from platformdirs import user_data_path  # Not imported when --data-dir is given.

    return user_data_path("som-tui")


class Store:
    """Each transaction has a connection of its own, so any thread may begin one."""

    def __init__(self, directory: Path) -> None:
        self.path = Path(os.path.expanduser(directory), FILE_NAME).absolute()  # noqa: PTH111
        self._where = printable(str(self.path))
        self._checked = False
        with self._explained("use"):
            if self.path.parent.is_file():
                raise StoreError(f"can't use {self._where}: its directory is a file")

    @contextmanager
    def reading(self) -> Iterator[Records]:
        """One consistent view. A store that doesn't exist reads as empty, and isn't made."""
        with self._explained("read"):
            if self.path.exists():
                with closing(self._connect()) as connection:
                    connection.execute("BEGIN")
                    if self._is_set_up(connection):
                        yield Records(connection)
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _set_up(connection)
                yield Records(connection)

    @contextmanager
    def writing(self) -> Iterator[Records]:
        """All of it is on the disk when the block ends, or none of it."""
        self.check()
        with self._explained("save to"):
            if not self.path.exists():
                self._create_private()
            with closing(self._connect()) as connection:
                connection.execute("PRAGMA cache_spill = OFF")  # Readers go on until the commit.
                connection.execute("PRAGMA cache_size = -65536")  # KiB
                connection.execute("BEGIN IMMEDIATE")
                if not self._is_set_up(connection):
                    _set_up(connection)
                yield Records(connection)
                connection.execute("COMMIT")

    def check(self) -> None:
        """Look through the whole file once, so that a damaged one is never written to."""
        if not self._checked:
            with self.reading() as records:
                if not records.sound():
                    raise self._damaged("its pages are out of order")
            self._checked = True

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)

    def _create_private(self) -> None:
        directory = self.path.parent
        directory.mkdir(0o700, parents=True, exist_ok=True)
        # A directory that holds other things is not ours to close.
        was_empty = not any(directory.iterdir())
        self.path.touch(0o600)
        if was_empty and directory.stat().st_uid == self.path.stat().st_uid:
            directory.chmod(0o700)

    def _is_set_up(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StoreError(
                f"{self._where} is from a newer release of som-tui (format {version}; this one "
                f"reads {FORMAT}). It is untouched. Upgrade som-tui, or use another --data-dir."
            )
        if version < FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self._damaged("it is some other program's database")
        return bool(version == FORMAT)

    def _damaged(self, cause: object) -> StoreError:
        return StoreError(
            f"{self._where} is damaged ({cause}). It is untouched. Put a copy back in its place, "
            "or move it away to start afresh and import your last export."
        )

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"can't {verb} {self._where}: {error.strerror}") from error
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The rest is detail.
            if code not in _CAUSES:
                self._checked = False
                raise self._damaged(printable(str(error))) from error
            raise StoreError(f"can't {verb} {self._where}: {_CAUSES[code]}") from error


def _set_up(connection: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        connection.execute(statement)
