"""The store's tables, as seen from inside one transaction."""

import json
import os
import sqlite3
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from som_tui.glyph import Glyph
from som_tui.library.query import UNSURE, Branch, Grouping, Query
from som_tui.sample import Sample

LOG_LIMIT = 1000  # entries
_COLUMNS = ", ".join(Sample._fields)
_BLANKS = ", ".join("?" * len(Sample._fields))
_ORDER_WITHIN = {"letter": "font COLLATE NOCASE, id", "font": "letter, glyph"}  # as indexed
_PAGE = 2048  # samples fetched at once, which bounds memory
_PARAMETERS = 900  # that every SQLite takes in one statement


class LogEntry(NamedTuple):
    font: str
    text: str


class Conflict(Exception):
    """The samples are no longer as they were when a change was planned."""


class Records:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany

    def _all(self, columns: str, select: str, parameters: Sequence[object] = ()) -> Any:
        """Fetch in one step. Row by row, each would wait for any thread that is busy learning."""
        sql = f"SELECT json_group_array({columns}) FROM ({select})"
        return json.loads(self._execute(sql, parameters).fetchone()[0])

    def sound(self) -> bool:
        return bool(self._execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")

    def samples(self, query: Query, newest: int | None = None) -> list[Sample]:
        """In the order of learning; only the `newest` so many, if that is given."""
        where, parameters = query.sql()
        limit = f" ORDER BY sequence DESC LIMIT {newest:d}" if newest else ""
        return sorted(self._samples(where + limit, parameters), key=learning_order)

    def samples_of(self, fonts: Collection[str]) -> list[Sample]:
        names = list(fonts)
        parts = (names[first : first + _PARAMETERS] for first in range(0, len(names), _PARAMETERS))
        return [
            sample
            for part in parts
            for sample in self._samples(f"font IN ({', '.join('?' * len(part))})", part)
        ]

    def _samples(self, where: str, parameters: Sequence[object]) -> list[Sample]:
        ids = self._all("id", f"SELECT id FROM samples WHERE {where}", parameters)
        samples: list[Sample] = []
        for first in range(0, len(ids), _PAGE):
            page, values = Query(ids=ids[first : first + _PAGE]).sql()
            rows = self._all(
                f"json_array({_COLUMNS})", f"SELECT * FROM samples WHERE {page}", values
            )
            samples += map(_sample, rows)
        return samples

    def ids(self, query: Query, grouping: Grouping) -> list[int]:
        """In the order in which a branch lists them."""
        where, parameters = query.sql()
        select = f"SELECT id FROM samples WHERE {where} ORDER BY {_ORDER_WITHIN[grouping]}"
        return list(self._all("id", select, parameters))

    def counts(self, query: Query, *columns: str) -> list[Any]:
        """Each distinct value of the columns, then how many samples have it."""
        where, parameters = query.sql()
        by = ", ".join(columns)
        select = f"SELECT {by}, count(*) AS n FROM samples WHERE {where} GROUP BY {by}"
        return list(self._all(f"json_array({by}, n)", select, parameters))

    def branches(self, query: Query, grouping: Grouping) -> list[Branch]:
        looks = dict(self.counts(query._replace(needs_look=True), grouping))
        return [Branch(name, n, looks.get(name, 0)) for name, n in self.counts(query, grouping)]

    def replace(self, before: Sequence[Sample], after: Sequence[Sample]) -> tuple[Sample, ...]:
        """Swap exactly these samples for those. Return the new ones with their ids."""
        delete = f"DELETE FROM samples WHERE ({_COLUMNS}) = ({_BLANKS})"
        if before and self._execute_many(delete, map(_row, before)).rowcount != len(before):
            raise Conflict
        (last,) = self._execute("SELECT ifnull(max(seq), 0) FROM sqlite_sequence").fetchone()
        stored = tuple(
            sample if sample.id else Sample(*sample[:-1], number)
            for number, sample in enumerate(after, last + 1)
        )
        try:
            self._execute_many(f"INSERT INTO samples VALUES ({_BLANKS})", map(_row, stored))
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        self.set("sequence", max([self.last_sequence(), *(sample.sequence for sample in after)]))
        self.set("edition", _token())
        return stored

    def last_sequence(self) -> int:
        return int(self.get("sequence") or 0)

    def revisions(self) -> dict[str, int]:
        """A letter that has never had a sample has none."""
        return dict(self._all("json_array(letter, revision)", "SELECT * FROM revisions"))

    def revise(self, letter: str) -> int:
        revision = _token()
        self._execute("REPLACE INTO revisions VALUES (?, ?)", (letter, revision))
        return revision

    def weights(self, network: str, fingerprint: int, letter: str) -> bytes | None:
        """The saved cluster, unless it is stale."""
        row = self._execute(
            "SELECT cluster FROM weights JOIN revisions USING (letter, revision) "
            "WHERE network = ? AND fingerprint = ? AND letter = ?",
            (network, fingerprint, letter),
        ).fetchone()
        return row[0] if row else None

    def save_weights(
        self, network: str, fingerprint: int, letter: str, revision: int, cluster: bytes
    ) -> None:
        row = (network, letter, fingerprint, revision, cluster)
        self._execute("REPLACE INTO weights VALUES (?, ?, ?, ?, ?)", row)

    def log(self) -> list[LogEntry]:
        rows = self._all("json_array(font, text)", "SELECT * FROM log ORDER BY id")
        return [LogEntry(*row) for row in rows]

    def write_log(self, entries: Iterable[LogEntry]) -> None:
        self._execute_many("INSERT INTO log (font, text) VALUES (?, ?)", entries)
        self._execute("DELETE FROM log WHERE id <= (SELECT max(id) FROM log) - ?", (LOG_LIMIT,))

    def get(self, name: str) -> Any:
        row = self._execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, name: str, value: object) -> None:
        self._execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def learning_order(sample: Sample) -> tuple[int, Glyph, bool, bool]:
    """Programs that write at the same moment may share a sequence number; the rest decides."""
    return sample.sequence, sample.glyph, sample.taught, sample.corrected


def _sample(row: list[Any]) -> Sample:
    bits, font, letter, taught, confirmed, corrected, read_as, read_by, *place = row
    letter = None if letter == UNSURE else letter
    flags = bool(taught), bool(confirmed), bool(corrected)
    # Thousands of samples share each name, so they share its string too.
    return Sample(
        Glyph(bits), sys.intern(font), letter, *flags, read_as, sys.intern(read_by), *place
    )


def _row(sample: Sample) -> tuple[object, ...]:
    return sample.glyph.bits, sample.font, sample.letter or UNSURE, *sample[3:]


def _token() -> int:
    """Random, not counted, so that a store put back from a copy can't pass for a later one."""
    return int.from_bytes(os.urandom(7))
