"""A library in format 1 opens whole, and becomes format 2 in one step."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from som_tui.library import UNSURE, Library, Query, StoreError
from som_tui.library.store import schema
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, assert_equal_to_a_replay
from tests.library.store.test_store import run_sql, unprivileged

# Killed at the given step of the migration, with the steps before it already written to the file.
KILLED = """
import os, sys
from som_tui.library import Library
from som_tui.library.store import schema
from som_tui.library.store import store

def run(connection, statements):
    for step, statement in enumerate(statements):
        if statements is schema.MIGRATIONS[1]:
            connection.execute("PRAGMA cache_size = 1")
            connection.execute("PRAGMA cache_spill = 1")
        connection.execute(statement)
        if statements is schema.MIGRATIONS[1] and step == int(sys.argv[2]):
            os.kill(os.getpid(), 9)

store._run = run
Library(sys.argv[1]).backend.remember("network", "shape")
"""


def old_library(directory):
    script = Path(__file__).with_name("format_1.sql").read_text("utf-8")
    run_sql(directory / "library.sqlite3", script)
    return Library(directory)


def dump(library):
    with closing(sqlite3.connect(library.store.path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def assert_whole(library):
    assert [sample[:8] for sample in library.samples()] == [
        (SLAB_L, "Slab", "L", False, False, False, "L", "shape"),
        (SCRAWL, "Slab", None, False, False, False, "B", "shape"),
        (ROUND_O, "日本語", "D", True, True, True, "O", "shape"),
    ]
    assert [sample.pinned for sample in library.samples()] == [False, False, True]
    assert library.backend.branches(Query(search="sl"), "letter") == [(UNSURE, 1, 1), ("L", 1, 0)]
    assert library.backend.font_table().names == ["Slab", "日本語"]
    assert library.network_name == "classic"
    assert [entry.font for entry in library.log()] == ["Slab", "Slab", "日本語"]
    drawing = library.backend.setting("drawing")
    assert (drawing["glyph"], drawing["font"]) == (THIN_T.bits, "Unfinished")


def test_it_reads_the_same_before_and_after_its_first_change(data_dir):
    library = old_library(data_dir)
    assert_whole(library)
    assert dump(library)[0] == 1
    library.backend.remember("anything", 1)
    assert dump(library)[0] == 2
    assert_whole(Library(data_dir))
    assert library.network("shape").read(ROUND_O).letter == "D"
    assert_equal_to_a_replay(library)


def test_a_deleted_samples_id_is_not_used_again(data_dir):
    library = old_library(data_dir)
    run_sql(library.store.path, "DELETE FROM samples WHERE id = 3")
    assert library.teach(THIN_T, "New", "?").after[0][-2:] == (4, 4)
    assert [sample.letter for sample in library.samples()] == ["L", None, "?"]


@pytest.mark.parametrize("step", [0, 6, 8, len(schema.MIGRATIONS[1]) - 1])
def test_a_migration_that_is_killed_leaves_format_1_as_it_was(data_dir, step):
    library = old_library(data_dir)
    before = dump(library)
    assert subprocess.run([sys.executable, "-c", KILLED, data_dir, str(step)]).returncode == -9
    assert_whole(Library(data_dir))
    assert dump(library) == before
    assert library.apply(THIN_T, "New") and dump(library)[0] == 2


def test_one_that_is_read_only_still_reads():
    with tempfile.TemporaryDirectory() as directory:
        library = old_library(Path(directory))
        (
            Library().read(SLAB_L),
            Library().backend.font_table(),
        )  # Import these while they can be read.
        library.store.path.chmod(0o444)
        Path(directory).chmod(0o555)
        with unprivileged():
            assert_whole(library)
            assert library.network("shape").read(ROUND_O).letter == "D"
            with pytest.raises(StoreError, match="read-only"):
                library.delete(Query())
        assert dump(library)[0] == 1
        Path(directory).chmod(0o700)
