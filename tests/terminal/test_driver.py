import base64
import re
import signal

import pytest

from tests.pty import wait_until


def test_moves_and_flips_cost_few_bytes(start):
    terminal = start()
    terminal.settle()
    for key in " j kh ljk":
        terminal.send(key)
        assert terminal.settle(0.05, expect_output=True).size <= 55


def test_idling_and_pointing_cost_nothing(start):
    terminal = start()
    terminal.settle(0.5)
    for x in range(0, 80, 4):
        terminal.mouse("move", x, 17)
    assert terminal.settle(0.7).size == 0
    assert b"\x1b[?1003h" not in terminal.raw


def test_it_can_be_resized_to_any_size_and_back(start):
    terminal = start()
    terminal.send(" \r日本x\u0301\r")
    terminal.wait_for("1: 日本")
    terminal.settle()
    before = terminal.screen()
    for pause in (0.1, 0):
        for size in [(160, 50), (1, 1), (5, 30), (200, 2), (80, 24)]:
            terminal.resize(*size)
            terminal.settle(pause)
        wait_until(lambda: terminal.screen() == before, explain=terminal.text)
    terminal.resize(120, 40)
    terminal.wait_for("▔" * 118)


def test_the_size_comes_from_the_terminal_not_from_stale_variables(start):
    start(env={"COLUMNS": "40", "LINES": "10"}).wait_for("▔" * 78)


@pytest.mark.parametrize("ask", [lambda t: t.send("\x0c"), lambda t: t.signal(signal.SIGCONT)])
def test_a_spoilt_screen_can_be_repainted(start, ask):
    terminal = start()
    terminal.settle()
    before = terminal.screen()
    terminal.emulator.cursor_position(1, 1)
    terminal.emulator.draw("Broadcast message from root" * 3)
    ask(terminal)
    wait_until(lambda: terminal.screen() == before, explain=terminal.text)


def test_copying_reaches_the_terminal(start):
    terminal = start()
    terminal.send("Cx")
    terminal.wait_for("1: x")
    assert b"\x1b]52;c;" + base64.b64encode(b"copied") + b"\a" in terminal.raw


@pytest.mark.parametrize(
    ("flags", "env", "is_ascii"),
    [
        ("--ascii", {}, True),
        ("", {"LANG": "C"}, True),
        ("", {"LC_ALL": "POSIX"}, True),
        ("", {"LANG": "de_DE.ISO-8859-1"}, True),
        ("", {"PYTHONIOENCODING": "latin-1"}, True),
        ("", {"LANG": "nl_NL.UTF-8"}, False),
        ("", {"LANG": None}, False),
    ],
)
def test_only_ascii_is_sent_where_blocks_would_be_garbage(start, flags, env, is_ascii):
    terminal = start(f'exec "$@" {flags}', env=env)
    terminal.send(" \r日\r")
    terminal.wait_for("1: ?? [(0, 0)]" if is_ascii else "1: 日 [(0, 0)]")
    assert terminal.raw.isascii() == is_ascii
    assert ("[##]" if is_ascii else "[██]") in terminal.text()


def test_a_key_that_changes_two_widgets_is_sent_in_one_piece(start):
    terminal = start()
    terminal.settle()
    terminal.send(" ")
    terminal.wait_for("[██]")
    assert "1 inked" in "".join(terminal.rows_so_far())


def test_only_the_sixteen_colours_of_the_palette_are_used_on_a_plain_terminal(start):
    terminal = start(env={"TERM": "xterm"})
    terminal.send("\rname\rx")
    terminal.wait_for("2: x")
    assert not re.search(rb"[\[;][34]8;[25];", terminal.raw)
