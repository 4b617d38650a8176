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
from tests.pty import (
    CTRL_C,
    CTRL_P,
    DOWN,
    END,
    KEYPAD_1,
    KEYPAD_CENTRE,
    RIGHT,
    ROOT,
    Terminal,
    alt,
    click,
    wait_until,
)
from tests.ui.keys import (
    APPLY,
    BACKSPACE,
    ENTER,
    ESCAPE,
    FONT_SCREEN,
    GROUP_BY_FONT,
    HELP,
    INK,
    LEARN_SCREEN,
    MAP_SCREEN,
    NEXT_PART,
    PALETTE,
    PEN,
    PICK_NETWORK,
    QUIT,
    SCORE_SCREEN,
    STEP,
    TEACH,
    TO_TREE,
    UNDO,
    answer,
    apply_and_name,
    command,
    move,
    open_font,
    search,
    stroke,
    teach,
)
from tests.ui.stored import filed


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
    first, *others = (strokes(TEMPLATES[letter]) + APPLY for letter in letters)
    return first + answer(font + "x" + BACKSPACE) + "".join(others)


def test_a_whole_alphabet_in_one_write_files_26_samples(start, library):
    with start() as terminal:
        terminal.send(typed("quiz 1?", CAPITALS) + QUIT)
        assert terminal.wait_for_exit(120) == 0
        assert terminal.modes() == terminal.modes_at_start
    assert [(s.font, s.letter) for s in library.samples()] == [("quiz 1?", c) for c in CAPITALS]


@pytest.mark.parametrize("ending", ["hang up", "ctrl+c", signal.SIGTERM, QUIT])
def test_the_drawing_is_saved_however_the_app_ends(start, library, ending):
    with start() as terminal:
        terminal.send(strokes(SLAB_L) + PEN)
        terminal.wait_for("pen down")
        if ending == "hang up":
            terminal.hang_up()
        elif ending == signal.SIGTERM:
            terminal.signal(ending)
        else:
            terminal.send(CTRL_C if ending == "ctrl+c" else QUIT)
        terminal.wait_for_exit()
    assert Editor(library).drawing.glyph == SLAB_L


DRAW_L = stroke(down=6, right=4)


@pytest.mark.parametrize("ending", ["hang up", "ctrl+c", signal.SIGTERM])
def test_every_letter_that_has_arrived_is_filed_however_the_app_ends(start, library, ending):
    with start() as terminal:
        terminal.send(typed("Last"))
        terminal.wait_for("Last")
        if ending == "hang up":
            terminal.hang_up()
        elif ending == "ctrl+c":
            terminal.send(CTRL_C)
        else:
            terminal.signal(ending)
        terminal.wait_for_exit(120)
    assert filed(library) == [("Last", letter) for letter in SOME]


def test_a_name_typed_ahead_on_a_blank_grid_is_no_command(start, library):
    with start() as terminal:
        terminal.send(DRAW_L + teach("L") + apply_and_name("Jazz square") + PEN)
        terminal.wait_for("pen down")
    assert filed(library) == [("My font", "L")]


@pytest.mark.parametrize(
    "sequence", [alt(BACKSPACE), alt("b"), alt("u"), alt("é"), KEYPAD_1, KEYPAD_CENTRE]
)
def test_an_editing_key_never_turns_the_rest_of_a_name_into_commands(start, library, sequence):
    with start() as terminal:
        draw_twice = DRAW_L + teach("L") + DRAW_L + stroke(left=1)
        terminal.send(draw_twice + apply_and_name(f"My {sequence}Jazz quiz") + PEN)
        terminal.wait_for("pen down")
    assert len(filed(library)) == 2 and "Jazz quiz" in filed(library)[1][0]


def test_escape_and_a_key_typed_ahead_are_two_keys_where_there_is_no_field(start):
    with start() as terminal:
        terminal.send(DRAW_L + TEACH + ESCAPE + PICK_NETWORK + ESCAPE + open_font("Mine"))
        terminal.wait_for("Font: Mine")


@pytest.mark.parametrize("ending", [QUIT, CTRL_C])
def test_the_end_waits_for_a_locked_library_and_loses_no_edit(start, library, ending):
    library.teach(SLAB_L, "Other", "L")
    with start() as terminal:
        terminal.send(FONT_SCREEN)
        terminal.wait_for("Drafts")
        with library.store.writing():
            terminal.send(stroke(down=3) + PEN)
            terminal.wait_for("pen down")
            terminal.send(ending)
            time.sleep(4.5)
        terminal.wait_for_exit()
        assert (b"Kept your A in 'My font'" in terminal.raw) == (ending == QUIT)
    assert len(library.font("My font", True).glyphs) == (ending == QUIT)
    assert len(Editor(library).unfinished()) == (ending != QUIT)


def test_a_click_on_apply_and_a_name_in_one_packet_act_in_order(start, library):
    with start() as terminal:
        terminal.send(DRAW_L + click(59, 15) + answer("Jazz") + PEN)
        terminal.wait_for("pen down")
    assert filed(library) == [("Jazz", "L")]


@pytest.mark.parametrize("key", [PALETTE, CTRL_P], ids=["colon", "ctrl+p"])
def test_commands_in_the_palette_act_in_order_with_the_keys_round_them(start, library, key):
    with start() as terminal:
        terminal.send(
            DRAW_L
            + teach("L")
            + command("undo", key)
            + teach("J")
            + command("sample fonts", key)
            + UNDO
            + command("quit", key)
        )
        assert terminal.wait_for_exit() == 0
    assert filed(library) == [("My font", "J")]


def test_escape_and_tab_typed_ahead_are_two_keys(start, library):
    with start() as terminal:
        terminal.send(DRAW_L + apply_and_name() + MAP_SCREEN + ESCAPE + TO_TREE)
        terminal.wait_for("Display selected font")


@pytest.mark.parametrize("env", [{"TERM": "xterm"}, {"COLORTERM": "truecolor"}, {"NO_COLOR": 1}])
def test_ink_differs_from_paper_and_the_field_has_a_cursor_on_any_terminal(start, env):
    with start(env=env) as terminal:
        terminal.send(INK + move(down=2) + APPLY + "name")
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
        terminal.send(stroke(right=6, down=5))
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
            (strokes(THIN_T), "winner T"),
            (TO_TREE + GROUP_BY_FONT + END, "1 sample"),
            (MAP_SCREEN, "Quantisation"),
            (LEARN_SCREEN + STEP, "winner"),
            (NEXT_PART * 2 + STEP, "step 1"),
            (SCORE_SCREEN, "Score"),
            (FONT_SCREEN, "Drafts"),
            (HELP, "Help"),
        ]:
            terminal.send(keys)
            terminal.wait_for(awaited)
        assert terminal.raw.isascii()


def test_stray_bytes_lose_no_key(start):
    with start(env={"NO_COLOR": 1}) as terminal:
        old_style_click = b"\x1b[M \xe0q\x1b[M#\xe0q"  # Its coordinates are not UTF-8.
        down = stroke(down=1).encode()
        terminal.send(b"\xff" + RIGHT.encode() + old_style_click + down + b"\xfe" + down * 3)
        terminal.wait_for("winner I")


def test_without_a_terminal_it_suggests_ssh_t():
    done = subprocess.run(APP, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 1 and "ssh -t" in done.stderr


def test_two_apps_and_an_import_share_a_store(start, library, data_dir, tmp_path):
    file = write_samples(tmp_path / "many.jsonl", smudged(2000))
    with start() as one, start() as two:
        importing = subprocess.Popen([*APP, "--data-dir", data_dir, "import", file])
        one.send(typed("One") + search("Two") + ENTER)
        two.send(typed("Two") + search("One") + ENTER)
        assert importing.wait() == 0
        for terminal, other in ((one, "Two"), (two, "One")):
            terminal.wait_for(f" /{other} ", 120)
            terminal.wait_for(f"└ {other}  ")
        # A drawing that one app displaced stays under Unsure until the other app's next save.
        wait_until(lambda: all(sample.letter for sample in library.samples()))
    assert sum(bool(sample.letter) for sample in library.samples()) == 2000 + 2 * len(SOME)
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
    over_ssh = [*ssh, f"cd {shlex.quote(str(ROOT))} && exec {app}"]
    with Terminal(over_ssh) as terminal:
        terminal.wait_for("Reads as")
        terminal.send(strokes(SLAB_L) + apply_and_name("Remote") + strokes(THIN_T) + PEN)
        terminal.wait_for("pen down")
        terminal.signal(signal.SIGKILL)
    wait_until(lambda: Editor(Library(data_dir)).drawing.glyph == THIN_T)
    with Terminal(over_ssh) as terminal:
        terminal.wait_for("└ Remote")
        terminal.wait_for("winner T")
