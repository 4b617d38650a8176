"""Reading and writing the store's tables, inside one transaction."""

import json
import os
import sqlite3
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from som_tui.font import FontInfo
from som_tui.glyph import Glyph
from som_tui.library.store.log import LOG_LIMIT, LogEntry
from som_tui.library.store.query import NAMES, UNSURE, Branch, Grouping, Query, listed
from som_tui.network.heights import FIRST_KIND
from som_tui.sample import FLAGS, MAX_OFFSET, Sample

_FIELDS = [f'"{field}"' for field in Sample._fields]
_PLACEHOLDERS = ", ".join("?" * len(Sample._fields))
_OFFSETS = ("bearing", "advance")
# A font's ascent is a setting named with this prefix. Releases 2.0 and 3.0 open the same store, and
# fail on a font's info that has a field they don't know.
_ASCENT = "ascent:"
_SAMPLES_REVISION = "edition"  # the stored name of the setting that `samples_revision` returns
_PAGE = 4096  # samples fetched at once, which bounds memory
_DUPLICATE_KEY_CODES = (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)


class Conflict(Exception):
    """The error raised when samples have changed since an edit of them was worked out."""


class Records:
    """The methods that read and write the tables, over a connection with an open transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany

    def _columns(self, select: str, parameters: Sequence[object], *columns: str) -> list[Any]:
        """Run a SELECT, and return a list of values for each of `columns`.

        The values are fetched as one row of JSON arrays. Fetching many rows is slow, since after
        each one sqlite3 must wait for Python's global lock, which a busy thread may hold.
        """
        arrays = ", ".join(f"json_group_array({column})" for column in columns)
        row = self._execute(f"SELECT {arrays} FROM ({select})", parameters).fetchone()
        return list(map(json.loads, row))

    def _rows(self, select: str, parameters: Sequence[object], *columns: str) -> list[Any]:
        return list(zip(*self._columns(select, parameters, *columns), strict=True))

    def is_intact(self) -> bool:
        return bool(self._execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")

    def invalid_rows(self) -> list[Any]:
        """Return the id, flags and offsets of each sample in which one of those is invalid.

        Release 2.0 stored whatever a Python program gave it, and numpy's numbers as their bytes.
        """
        faults = [f"{flag} > 1" for flag in FLAGS]  # To SQLite, bytes and text exceed any number.
        for offset in _OFFSETS:
            is_too_far = f"{offset} NOT BETWEEN -{MAX_OFFSET} AND {MAX_OFFSET}"
            faults.append(
                f"{offset} NOTNULL AND ({is_too_far} OR {offset} != CAST({offset} AS INTEGER))"
            )
        columns = ", ".join((*FLAGS, *_OFFSETS))
        select = f"SELECT id, {columns} FROM samples WHERE {' OR '.join(faults)}"
        return self._execute(select).fetchall()

    def repair_rows(self) -> None:
        """Replace each invalid flag or offset with the number that was meant, or with None."""
        columns = ", ".join(f"{column} = ?" for column in (*FLAGS, *_OFFSETS))
        for sample_id, *values in self.invalid_rows():
            meant = [_from_bytes(value) if isinstance(value, bytes) else value for value in values]
            flags, offsets = map(bool, meant[: len(FLAGS)]), map(_offset, meant[len(FLAGS) :])
            self._execute(
                f"UPDATE samples SET {columns} WHERE id = ?", (*flags, *offsets, sample_id)
            )

    def samples(self, query: Query, newest: int | None = None) -> list[Sample]:
        """Return the query's samples in the order of learning, or only the last `newest`."""
        where, parameters = query.sql()
        limit = "" if newest is None else f" ORDER BY sequence DESC LIMIT {newest:d}"
        (ids,) = self._columns(f"SELECT id FROM samples WHERE {where}{limit}", parameters, "id")
        samples: list[Sample] = []
        for first in range(0, len(ids), _PAGE):
            samples += _samples(self.columns(Query(ids=ids[first : first + _PAGE]), *_FIELDS))
        return sorted(samples, key=learning_order)

    def columns(self, query: Query, *columns: str) -> list[Any]:
        """Return for each column or SQL expression a list of its values in the query's samples."""
        where, parameters = query.sql()
        return self._columns(f"SELECT * FROM samples WHERE {where}", parameters, *columns)

    def counts(self, query: Query, *columns: str) -> list[Any]:
        """Group the query's samples by `columns`, and return each group's values and its size."""
        where, parameters = query.sql()
        by = ", ".join(columns)
        # A + stops SQLite from using the index by font, so it uses the much smaller `looks`.
        groups = "+font" if query.needs_look and by == "font" else by
        select = f"SELECT {by}, count(*) AS n FROM samples WHERE {where} GROUP BY {groups}"
        return self._rows(select, parameters, *columns, "n")

    def count(self, query: Query) -> int:
        where, parameters = query.sql()
        select = f"SELECT count(*) FROM samples WHERE {where}"
        return int(self._execute(select, parameters).fetchone()[0])

    def branches(self, query: Query, grouping: Grouping) -> list[Branch]:
        """Return each letter or font that has some of the query's samples, with their counts."""
        looks = dict(self.counts(query._replace(needs_look=True), grouping))
        return [Branch(name, n, looks.get(name, 0)) for name, n in self.counts(query, grouping)]

    def replace(self, before: Sequence[Sample], after: list[Sample]) -> None:
        """Delete the samples `before`, and insert those `after`, giving new ones ids in place.

        Raise `Conflict` if one of `before` is no longer stored, or one of `after` is stored
        already.
        """
        delete = f"DELETE FROM samples WHERE ({', '.join(_FIELDS)}) IS ({_PLACEHOLDERS})"
        if before and self._execute_many(delete, map(_row, before)).rowcount != len(before):
            raise Conflict
        (last_id,) = self._execute("SELECT ifnull(max(seq), 0) FROM sqlite_sequence").fetchone()
        # The id is the last field. `_make` sets it faster than `_replace`, which counts in bulk.
        for index, sample in enumerate(after):
            after[index] = Sample._make((*sample[:-1], sample.id or last_id + 1 + index))
        try:
            self._execute_many(f"INSERT INTO samples VALUES ({_PLACEHOLDERS})", map(_row, after))
        except sqlite3.IntegrityError as error:
            raise Conflict if error.sqlite_errorcode in _DUPLICATE_KEY_CODES else error from None
        fonts = {sample.font for sample in (*before, *after)}
        self._set_font_column("revision", dict.fromkeys(fonts, _new_revision()))
        self.set("sequence", max([self.last_sequence(), *(sample.sequence for sample in after)]))
        self.set(_SAMPLES_REVISION, _new_revision())

    def infos(self, fonts: Iterable[str]) -> dict[str, FontInfo]:
        """Return the settings of these fonts by name, leaving out any that have the defaults."""
        ascent = f"SELECT value FROM settings WHERE settings.name = '{_ASCENT}' || fonts.name"
        select = f"SELECT *, ({ascent}) AS ascent FROM fonts WHERE info NOTNULL AND name IN {NAMES}"
        rows = self._rows(select, [listed(fonts)], "name", "json(info)", "json(ascent)")
        return {name: FontInfo(**fields, ascent=ascent) for name, fields, ascent in rows}

    def set_infos(self, infos: Mapping[str, FontInfo]) -> None:
        texts: dict[str, str | None] = {}
        for font, info in infos.items():
            fields = info._asdict()
            if (ascent := fields.pop("ascent")) is None:
                self._execute("DELETE FROM settings WHERE name = ?", (_ASCENT + font,))
            else:
                self.set(_ASCENT + font, ascent)
            texts[font] = None if info == FontInfo() else json.dumps(fields)
        self._set_font_column("info", texts)

    def expected_kinds(self) -> dict[str, str]:
        """Return the kind of character that each font expects next, where that isn't capitals."""
        return dict(self.get("expected") or {})

    def set_expected_kinds(self, kinds: Mapping[str, str]) -> dict[str, str]:
        """Store the kind that each of some fonts expects. Return the old kinds of those changed."""
        stored = self.expected_kinds()
        old_kinds = {font: stored.get(font, FIRST_KIND) for font in kinds}
        changed = {font: old for font, old in old_kinds.items() if old != kinds[font]}
        if changed:
            merged = stored | dict(kinds)
            self.set(
                "expected", {font: kind for font, kind in merged.items() if kind != FIRST_KIND}
            )
            self.set(_SAMPLES_REVISION, _new_revision())
        return changed

    def fonts_by_source(self) -> dict[str, str]:
        """Return the name of each imported font, by the digest of the file that it came from."""
        select = "SELECT name, json_extract(info, '$.source') AS source FROM fonts"
        return dict(self._rows(f"{select} WHERE source != ''", (), "source", "name"))

    def _set_font_column(self, column: str, values: Mapping[str, object]) -> None:
        """Set one column for some fonts, and delete the row of any with no samples and no info."""
        upsert = f"INSERT INTO fonts (name, {column}) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE"
        self._execute_many(f"{upsert} SET {column} = ?2", values.items())
        empty = "info ISNULL AND NOT EXISTS (SELECT 1 FROM samples WHERE font = name)"
        self._execute_many(
            f"DELETE FROM fonts WHERE name = ? AND {empty}", [(font,) for font in values]
        )

    def font_revisions(self) -> dict[str, int]:
        """Return for each font a number that changes whenever its samples do."""
        return dict(self._rows("SELECT * FROM fonts", (), "name", "revision"))

    def samples_revision(self) -> int | None:
        """Return a number that changes whenever the samples or the expected kinds do."""
        revision: int | None = self.get(_SAMPLES_REVISION)
        return revision

    def last_sequence(self) -> int:
        return int(self.get("sequence") or 0)

    def revisions(self) -> dict[str, int]:
        """Return for each letter a number that changes whenever its training samples do.

        A letter that has never had a sample is left out.
        """
        return dict(self._rows("SELECT * FROM revisions", (), "letter", "revision"))

    def revise(self, letter: str) -> int:
        """Give a letter a new revision, which outdates its saved weights, and return it."""
        revision = _new_revision()
        self._execute("REPLACE INTO revisions VALUES (?, ?)", (letter, revision))
        return revision

    def weights(self, network: str, fingerprint: int, letter: str) -> bytes | None:
        """Return a letter's saved units, or None if its samples have changed since the save."""
        select = "SELECT cluster FROM weights JOIN revisions USING (letter, revision)"
        where = "WHERE (network, fingerprint, letter) = (?, ?, ?)"
        row = self._execute(f"{select} {where}", (network, fingerprint, letter)).fetchone()
        return row[0] if row else None

    def save_weights(
        self, network: str, fingerprint: int, letter: str, revision: int, units: bytes
    ) -> None:
        row = (network, letter, fingerprint, revision, units)
        self._execute("REPLACE INTO weights VALUES (?, ?, ?, ?, ?)", row)

    def log(self) -> list[LogEntry]:
        select = f"SELECT * FROM log ORDER BY id DESC LIMIT {LOG_LIMIT}"
        return [LogEntry(*row) for row in reversed(self._rows(select, (), "font", "text"))]

    def write_log(self, entries: Iterable[LogEntry]) -> None:
        self._execute_many("INSERT INTO log (font, text) VALUES (?, ?)", entries)
        self._execute("DELETE FROM log WHERE id <= (SELECT max(id) FROM log) - ?", (LOG_LIMIT,))

    def get(self, name: str) -> Any:
        """Return the value of a setting, or None if it was never set."""
        row = self._execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, name: str, value: object) -> None:
        self._execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def changed_fonts(now: Mapping[str, int], then: Mapping[str, int]) -> set[str]:
    """Return the fonts that differ between two results of `Records.font_revisions`."""
    return {font for font, _ in now.items() ^ then.items()}


def learning_order(sample: Sample) -> tuple[int, Glyph, bool, bool]:
    """Return the key that sorts samples into the order in which they are learnt.

    Two programs may give out the same sequence number, so other fields break ties.
    """
    return sample.sequence, sample.glyph, sample.taught, sample.corrected


def _samples(columns: list[Any]) -> Iterable[Sample]:
    """Build samples from a list for each field. Converting whole columns is much faster."""
    fields = dict(zip(Sample._fields, columns, strict=True))
    fields["glyph"] = map(Glyph, fields["glyph"])
    fields["font"] = map(sys.intern, fields["font"])  # Many samples share a name: keep one string.
    fields["letter"] = [letter or None for letter in fields["letter"]]
    fields["read_by"] = [network and sys.intern(network) for network in fields["read_by"]]
    for flag in FLAGS:
        fields[flag] = map(bool, fields[flag])
    return map(Sample._make, zip(*fields.values(), strict=True))


def _from_bytes(number: bytes) -> int:
    return int.from_bytes(number, sys.byteorder, signed=True)


def _offset(cells: object) -> int | None:
    return round(cells) if isinstance(cells, int | float) and abs(cells) <= MAX_OFFSET else None


def _row(sample: Sample) -> tuple[object, ...]:
    return sample.glyph.bits, sample.font, sample.letter or UNSURE, *sample[3:]


def _new_revision() -> int:
    """Return a random revision number. A counter could repeat once a backup is restored."""
    return int.from_bytes(os.urandom(7))
