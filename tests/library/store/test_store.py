import os
import signal
import sqlite3
import subprocess
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest

from som_tui.library import Edit, Library, Query, StoreError
from tests.driving import (
    APP,
    ROUND_O,
    SLAB_L,
    assert_equal_to_a_replay,
    smudged,
    write_samples,
)

NOBODY = 65534


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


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
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "newer release.*Upgrade"),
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


def test_a_library_that_cant_be_reached_is_not_taken_for_an_empty_one():
    with tempfile.TemporaryDirectory() as directory:
        library = Library(Path(directory, "inner"))
        library.apply(SLAB_L, "Slab")
        Path(directory).chmod(0)
        with unprivileged():
            for use in (library.samples, lambda: Library(library.store.path.parent)):
                with pytest.raises(StoreError, match="Permission denied"):
                    use()
        Path(directory).chmod(0o700)


@pytest.mark.parametrize("name", ["loop", "x" * 300])
def test_a_path_that_leads_nowhere_is_an_error(som, tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    assert "can't use" in som("list", "--data-dir", tmp_path / name, code=1)


def test_a_commit_waits_for_the_disk_itself(library, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    library.apply(SLAB_L, "Slab")
    before = statements[: statements.index("COMMIT")]
    assert {"PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON"} <= set(before)


def test_no_other_error_calls_a_healthy_library_damaged_or_changed(library):
    (sample,) = library.apply(SLAB_L, "Slab").after
    assert library.samples(Query(search="ab" * 13_000)) == []
    with pytest.raises(StoreError, match=r"NOT NULL.*nothing was changed"):
        library.repeat(Edit(after=(sample._replace(id=9, font="New", doubted=None),)), "")
    assert library.samples() == [sample]


@contextmanager
def locked(library, begin):
    """Another program's open transaction."""
    with closing(sqlite3.connect(library.store.path, isolation_level=None)) as connection:
        connection.execute(begin)
        connection.execute("SELECT * FROM samples").fetchall()
        yield


def test_a_change_that_waits_for_a_reader_shuts_nobody_else_out(library, data_dir):
    def save():
        with library.store.writing(wait=60) as records:
            records.set("drawing", "kept")

    library.apply(SLAB_L, "Slab")
    saving = threading.Thread(target=save)
    with locked(library, "BEGIN"):
        saving.start()
        command = [*APP, "--data-dir", data_dir, "--network", "growing", "read", "-"]
        for arguments in (command, [*command[:-2], "list"]):
            done = subprocess.run(arguments, input=b"#..\n#..\n###", capture_output=True)
            assert done.returncode == 0 and done.stdout
        assert saving.is_alive()
    saving.join()
    assert library.backend.setting("drawing") == "kept"


def test_a_lock_that_stays_is_named(library):
    library.apply(SLAB_L, "Slab")
    named = pytest.raises(StoreError, match="keeps it locked")
    with locked(library, "BEGIN"), named, library.store.writing(wait=0.1) as records:
        records.set("drawing", "lost")


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="it looks in /proc")
@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_ctrl_c_ends_a_command_that_waits_for_a_lock(library, data_dir, begin):
    def has_it_open(process):
        files = Path(f"/proc/{process.pid}/fd").iterdir()
        return str(library.store.path.resolve()) in map(os.path.realpath, files)

    library.apply(SLAB_L, "Slab")
    command = [*APP, "--data-dir", data_dir, "remove", "Slab", "--force"]
    # A test run in a shell's background ignores the signal, and so would the command.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    start = partial(subprocess.Popen, command, stderr=subprocess.PIPE, preexec_fn=heed)
    with locked(library, begin), start() as process:
        times_seen = 0
        while times_seen < 5:
            time.sleep(0.1)
            with suppress(FileNotFoundError):
                times_seen = times_seen + 1 if has_it_open(process) else 0
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.wait(10), process.stderr.read()) == (130, b"som-tui: cancelled\n")
    assert library.count() == 1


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
