import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from som_tui.library import Library, StoreError
from som_tui.ui.session import Session
from tests.driving import (
    APP,
    ROUND_O,
    SCRAWL,
    SLAB_L,
    THIN_T,
    assert_equal_to_a_replay,
    smudged,
    write_samples,
)

NOBODY = 65534


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_a_store_in_format_1_opens_whole(data_dir):
    run_sql(
        data_dir / "library.sqlite3", Path(__file__).with_name("format_1.sql").read_text("utf-8")
    )
    library = Library(data_dir)
    assert [sample[:8] for sample in library.samples()] == [
        (SLAB_L, "Slab", "L", False, False, False, "L", "shape"),
        (SCRAWL, "Slab", None, False, False, False, "B", "shape"),
        (ROUND_O, "日本語", "D", True, True, True, "O", "shape"),
    ]
    assert library.network_name == "classic"
    assert [entry.font for entry in library.log()] == ["Slab", "Slab", "日本語"]
    assert Session(library).drawing[:2] == (THIN_T, "Unfinished")
    assert library.apply(THIN_T, "New").after[0][-2:] == (4, 4)
    assert_equal_to_a_replay(library)


def test_the_default_place_is_the_users_data_directory_and_is_private(tmp_path):
    library = Library()
    library.apply(SLAB_L, "Slab")
    assert library.store.path.parent == tmp_path / "share" / "som-tui"
    assert library.store.path.parent.stat().st_mode & 0o777 == 0o700
    assert library.store.path.stat().st_mode & 0o777 == 0o600


def test_a_directory_that_holds_other_things_keeps_its_permissions(tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "notes").touch()
    Library(tmp_path).apply(SLAB_L, "Slab")
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_reading_makes_no_store(library, data_dir):
    assert library.network().read(SLAB_L).letter == "L"
    assert not data_dir.exists()


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xa5" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged.*move it away"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged.*move it away"),
        (lambda path: run_sql(path, "UPDATE settings SET value = '{'"), "damaged.*move it away"),
        (scribble, "damaged.*move it away"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "other program"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer release.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_store_is_reported_and_left_untouched(library, data_dir, spoil, advice):
    library.import_samples(smudged(200))
    spoil(library.store.path)
    before = library.store.path.read_bytes()
    with pytest.raises(StoreError, match=f"{data_dir}.*{advice}"):
        Library(data_dir).apply(SLAB_L, "Slab")
    assert library.store.path.read_bytes() == before


def test_spoilt_weights_are_rebuilt_from_the_samples(library, data_dir):
    library.import_samples(smudged(50))
    run_sql(library.store.path, "UPDATE weights SET cluster = substr(cluster, 1, 200)")
    assert_equal_to_a_replay(Library(data_dir))


@contextmanager
def unprivileged():
    """Permissions don't bind root."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


def test_a_read_only_directory_is_named_and_reading_goes_on():
    with tempfile.TemporaryDirectory() as directory:
        library = Library(Path(directory))
        library.teach(ROUND_O, "Round", "D")
        Library(network="growing").network()  # Import it while its files can still be read.
        library.store.path.chmod(0o444)
        Path(directory).chmod(0o555)
        with unprivileged():
            with pytest.raises(StoreError, match=f"{directory}.*read-only"):
                library.apply(SLAB_L, "Slab")
            assert library.network("growing").read(ROUND_O).letter == "D"
            assert len(library.samples()) == 1
        assert_equal_to_a_replay(library)


def test_a_full_disk_is_named_and_an_import_stores_nothing(library, data_dir, tmp_path):
    library.apply(SLAB_L, "Slab")
    file = write_samples(tmp_path / "many.jsonl", smudged(3000))
    limit = f"--fsize={library.store.path.stat().st_size}"
    done = subprocess.run(
        ["prlimit", limit, *APP, "--data-dir", data_dir, "import", file],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert str(data_dir) in done.stderr and "full" in done.stderr
    assert len(library.samples()) == 1
