"""The real app on a real pseudo-terminal. `terminal/` tests the handling itself, case by case."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from som_tui.characters import CAPITALS
from som_tui.editor import Editor
from som_tui.library import Library
from som_tui.templates import TEMPLATES
from tests.benchmarks.kills import kill_at_random
from tests.driving import (
    APP,
    SLAB_L,
    THIN_T,
    assert_equal_to_a_replay,
    smudged,
    strokes,
    write_samples,
)
from tests.pty import DOWN, RIGHT, ROOT, Terminal, wait_until


@pytest.fixture
def start(data_dir):
    def started(*options, **more):
        terminal = Terminal([*APP, "--data-dir", data_dir, *options], **more)
        terminal.wait_for("Reads as")
        return terminal

    return started


SOME = "ABCDEF"  # enough to keep the app busy for longer than it waits for one that is stuck


def typed(font, letters=SOME):
    """The keys that draw and file the letters. The font is named once, with a typo put right."""
    first, *others = (f"{strokes(TEMPLATES[letter])}\r" for letter in letters)
    return f"{first}{font}x\x7f\r{''.join(others)}"


def test_a_whole_alphabet_in_one_write_files_26_samples(start, library):
    with start() as terminal:
        terminal.send(typed("quiz 1?", CAPITALS) + "q")
        assert terminal.wait_for_exit(120) == 0
        assert terminal.modes() == terminal.modes_at_start
    assert [(s.font, s.letter) for s in library.samples()] == [("quiz 1?", c) for c in CAPITALS]


@pytest.mark.parametrize("ending", ["hang up", "ctrl+c", signal.SIGTERM, "q"])
def test_the_drawing_is_saved_however_the_app_ends(start, library, ending):
    with start() as terminal:
        terminal.send(strokes(SLAB_L) + "p")
        terminal.wait_for("pen down")
        if ending == "hang up":
            terminal.hang_up()
        elif ending == signal.SIGTERM:
            terminal.signal(ending)
        else:
            terminal.send("\x03" if ending == "ctrl+c" else "q")
        terminal.wait_for_exit()
    assert Editor(library).drawing.glyph == SLAB_L


L = "JJJJJJLLLL"


def filed(library):
    return [(sample.font, sample.letter) for sample in library.samples()]


@pytest.mark.parametrize("ending", ["hang up", "ctrl+c", signal.SIGTERM])
def test_every_letter_that_has_arrived_is_filed_however_the_app_ends(start, library, ending):
    with start() as terminal:
        terminal.send(typed("Last"))
        terminal.wait_for("Last")
        if ending == "hang up":
            terminal.hang_up()
        elif ending == "ctrl+c":
            terminal.send("\x03")
        else:
            terminal.signal(ending)
        terminal.wait_for_exit(120)
    assert filed(library) == [("Last", letter) for letter in SOME]


def test_a_name_typed_ahead_on_a_blank_grid_is_no_command(start, library):
    with start() as terminal:
        terminal.send(f"{L}tL\rJazz square\rp")
        terminal.wait_for("pen down")
    assert filed(library) == [("My font", "L")]


@pytest.mark.parametrize("sequence", ["\x1b\x7f", "\x1bb", "\x1bu", "\x1bé", "\x1bOq", "\x1b[G"])
def test_an_editing_key_never_turns_the_rest_of_a_name_into_commands(start, library, sequence):
    with start() as terminal:
        terminal.send(f"{L}tL{L}H\rMy {sequence}Jazz quiz\rp")
        terminal.wait_for("pen down")
    assert len(filed(library)) == 2 and "Jazz quiz" in filed(library)[1][0]


def test_escape_and_a_key_typed_ahead_are_two_keys_where_there_is_no_field(start):
    with start() as terminal:
        terminal.send(f"{L}t\x1bw\x1bfMine\r")
        terminal.wait_for("Font: Mine")


@pytest.mark.parametrize("ending", ["q", "\x03"])
def test_the_end_waits_for_a_locked_library_and_loses_no_edit(start, library, ending):
    library.teach(SLAB_L, "Other", "L")
    with start() as terminal:
        terminal.send("5")
        terminal.wait_for("Drafts")
        with library.store.writing():
            terminal.send("JJJp")
            terminal.wait_for("pen down")
            terminal.send(ending)
            time.sleep(4.5)
        terminal.wait_for_exit()
        assert (b"Kept your A in 'My font'" in terminal.raw) == (ending == "q")
    assert len(library.font("My font", True).glyphs) == (ending == "q")
    assert len(Editor(library).unfinished()) == (ending != "q")


def test_a_click_on_apply_and_a_name_in_one_packet_act_in_order(start, library):
    with start() as terminal:
        terminal.send(f"{L}\x1b[<0;60;16M\x1b[<0;60;16mJazz\rp")
        terminal.wait_for("pen down")
    assert filed(library) == [("Jazz", "L")]


@pytest.mark.parametrize("key", [":", "\x10"], ids=["colon", "ctrl+p"])
def test_commands_in_the_palette_act_in_order_with_the_keys_round_them(start, library, key):
    with start() as terminal:
        terminal.send(f"{L}tL{key}undo\rtJ{key}sample fonts\rz{key}quit\r")
        assert terminal.wait_for_exit() == 0
    assert filed(library) == [("My font", "J")]


def test_escape_and_tab_typed_ahead_are_two_keys(start, library):
    with start() as terminal:
        terminal.send(f"{L}\r\r2\x1b\t")
        terminal.wait_for("Display selected font")


@pytest.mark.parametrize("env", [{"TERM": "xterm"}, {"COLORTERM": "truecolor"}, {"NO_COLOR": 1}])
def test_ink_differs_from_paper_and_the_field_has_a_cursor_on_any_terminal(start, env):
    with start(env=env) as terminal:
        terminal.send(" jj\rname")
        terminal.wait_for("┃ name ")
        terminal.settle()
        rows, cells = terminal.screen(), terminal.emulator.buffer
        ink, paper = cells[3][24], cells[3][28]
        assert ink.data == "█" and (ink.data, ink.fg) != (paper.data, paper.fg)
        assert paper.fg != "black" and (paper.data == "·") == ("NO_COLOR" in env)
        assert cells[next(y for y, row in enumerate(rows) if "┃ name " in row)][6].reverse
        assert b"38;2;" not in terminal.raw and (b"38;5;" in terminal.raw) == ("COLORTERM" in env)


def test_a_move_costs_few_bytes_and_idling_none(start):
    with start() as terminal:
        terminal.send("L" * 6 + "J" * 5)
        terminal.wait_for("winner")
        terminal.settle(0.5)
        terminal.send(DOWN)
        assert terminal.settle(expect_output=True).size <= 45
        terminal.mouse("move", 30, 5)
        assert terminal.settle(1).size == 0


def test_ascii_sends_only_ascii_on_every_screen(start, library):
    library.apply(SLAB_L, "日本語")
    with start("--ascii") as terminal:
        for keys, awaited in [
            (strokes(THIN_T), "winner T"), ("\tg\x1b[F", "1 sample"), ("2", "Quantisation"),
            ("3 ", "winner"), ("\t\t ", "step 1"), ("4", "Score"), ("5", "Drafts"), ("?", "Help"),
        ]:  # fmt: skip
            terminal.send(keys)
            terminal.wait_for(awaited)
        assert terminal.raw.isascii()


def test_stray_bytes_lose_no_key(start):
    with start(env={"NO_COLOR": 1}) as terminal:
        terminal.send(b"\xff" + RIGHT.encode() + b"\x1b[M \xe0q\x1b[M#\xe0qJ\xfeJJJ")
        terminal.wait_for("winner I")


def test_without_a_terminal_it_suggests_ssh_t():
    done = subprocess.run(APP, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 1 and "ssh -t" in done.stderr


def test_two_apps_and_an_import_share_a_store(start, library, data_dir, tmp_path):
    file = write_samples(tmp_path / "many.jsonl", smudged(2000))
    with start() as one, start() as two:
        importing = subprocess.Popen([*APP, "--data-dir", data_dir, "import", file])
        one.send(typed("One") + "/Two\r")
        two.send(typed("Two") + "/One\r")
        assert importing.wait() == 0
        for terminal, other in ((one, "Two"), (two, "One")):
            terminal.wait_for(f" /{other} ", 120)
            terminal.wait_for(f"└ {other}  ")
    assert len(library.samples()) == 2000 + 2 * len(SOME)
    assert_equal_to_a_replay(library, ["shape"])


@pytest.mark.parametrize("seed", range(2))
def test_a_killed_app_keeps_what_it_showed_as_filed(tmp_path, seed):
    assert kill_at_random(tmp_path, seed) == []


@pytest.fixture
def ssh(tmp_path):
    """The start of a command that runs over a throwaway server on loopback."""
    sshd = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
    if not os.environ.get("CI") and not (sshd and (os.geteuid() or Path("/run/sshd").is_dir())):
        pytest.skip("needs openssh-server")
    for name in ("host", "user"):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "server").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {tmp_path}/user.pub\nAuthenticationMethods publickey\n"
    )
    (tmp_path / "client").write_text(
        f"Port {port}\nIdentityFile {tmp_path}/user\nIdentitiesOnly yes\nIdentityAgent none\n"
        f"UserKnownHostsFile {tmp_path}/known\nBatchMode yes\nRequestTTY force\n"
    )
    with subprocess.Popen(
        [sshd, "-De", "-f", tmp_path / "server"], stderr=subprocess.PIPE
    ) as server:
        try:
            assert b"listening" in server.stderr.readline()
            yield ["ssh", "-F", tmp_path / "client", "127.0.0.1"]
        finally:
            server.terminate()


def test_work_done_over_ssh_is_there_after_the_line_drops(ssh, data_dir):
    app = shlex.join([*APP, "--data-dir", str(data_dir)])
    command = [*ssh, f"cd {shlex.quote(str(ROOT))} && exec {app}"]
    with Terminal(command) as terminal:
        terminal.wait_for("Reads as")
        terminal.send(strokes(SLAB_L) + "\rRemote\r" + strokes(THIN_T) + "p")
        terminal.wait_for("pen down")
        terminal.signal(signal.SIGKILL)
    wait_until(lambda: Editor(Library(data_dir)).drawing.glyph == THIN_T)
    with Terminal(command) as terminal:
        terminal.wait_for("└ Remote")
        terminal.wait_for("winner T")
