"""The toy app inside tmux and GNU screen."""

import base64
import re
import shutil
import subprocess
import tempfile

import pytest

from tests.pty import Terminal, wait_until


@pytest.fixture
def in_tmux(toy_command, tmp_path_factory):
    """A terminal on which tmux runs the app, and a function that gives the rows that tmux holds."""
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    tmux = ["tmux", "-f", "/dev/null", "-S", tmp_path_factory.mktemp("tmux") / "socket"]
    capture = [*tmux, "capture-pane", "-p"]
    try:
        with Terminal([*tmux, "new-session", *toy_command], size=(80, 25)) as terminal:
            terminal.wait_for("ready")
            yield terminal, lambda: subprocess.check_output(capture).decode().splitlines()
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)


@pytest.fixture(params=["", "unset STY; TERM=screen;"], ids=["local", "as over ssh"])
def in_screen(request, toy_command):
    if not shutil.which("screen"):
        pytest.skip("needs GNU screen")
    script = f'{request.param} "$@"; echo finished; read line'
    with tempfile.TemporaryDirectory() as sockets:  # A socket's path must be short.
        screen, env = ["screen", "-U", "-c", "/dev/null"], {"SCREENDIR": sockets, "STY": None}
        with Terminal(
            [*screen, "-S", "toy", "sh", "-c", script, "sh", *toy_command], env
        ) as inside:
            try:
                inside.wait_for("ready")
                yield inside, not request.param
            finally:
                subprocess.run(["env", f"SCREENDIR={sockets}", *screen, "-S", "toy", "-X", "quit"])


def test_it_looks_the_same_in_tmux(start, in_tmux):
    inside, rows = in_tmux
    outside = start()
    for terminal in (inside, outside):
        for number, keys in enumerate([" jx", " lx", "kx", "\r日本\r"], 1):
            terminal.send(keys)
            terminal.wait_for(f"{number}: ")
    outside.settle()
    wait_until(lambda: rows() == [row.rstrip() for row in outside.screen()])


@pytest.mark.parametrize("name", ["देवनागरी", "❤️❤️", "👩\u200d🎨 🇫🇷", "ภาษาไทย", "กำ", "한글"])
def test_a_name_that_tmux_measures_differently_leaves_nothing_behind(in_tmux, name):
    terminal, rows = in_tmux
    terminal.send("aWWWWWWWWWWWW\r")
    wait_until(lambda: rows()[19] == "1: WWWWWWWWWWWW")
    terminal.send(f"a{name}\r")
    wait_until(lambda: rows()[19].startswith("2: "))
    assert re.sub("[ \u200d]", "", rows()[19]) == re.sub("[ \u200d]", "", f"2:{name}")
    terminal.send("x")
    wait_until(lambda: rows()[19].startswith("3: "))
    assert rows()[19] == "3: x"


def test_gnu_screen_is_left_without_the_picture(in_screen):
    terminal, _ = in_screen
    terminal.send("q")
    terminal.wait_for("finished")
    assert terminal.text().split() == ["finished"]


def test_a_long_copy_leaves_no_text_on_gnu_screen(in_screen):
    terminal, is_local = in_screen
    terminal.send("Lx")
    terminal.wait_for("1: x")
    encoded = base64.b64encode(b"long " * 1000)
    terminal.wait_until_gone(encoded[:20].decode())
    if is_local:
        assert b"\x1b]52;c;" + encoded + b"\a" in terminal.raw
