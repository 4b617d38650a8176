"""Textual's own driver, which is used where ours can't run."""

import signal
import string
import subprocess
import sys

import pytest

from tests.pty import ROOT

STOCK = {"TEXTUAL_DRIVER": "textual.drivers.linux_driver:LinuxDriver"}


def test_keys_and_clicks_in_one_packet_act_in_order(start, saved):
    terminal = start(env=STOCK)
    assert b"\x1b[?1003h" in terminal.raw  # Only Textual's driver asks for hover reports.
    letters = "".join(f"a{letter}q\x7f\r" for letter in string.ascii_uppercase)
    terminal.send(letters + "ov\x1b[<0;36;5M\x1b[<0;36;5mJazz\rq")
    assert terminal.wait_for_exit() == 0
    assert saved() == [*string.ascii_uppercase, "at root", "Jazz"]


def test_ctrl_c_saves_what_came_before_it(start, saved):
    terminal = start(env=STOCK)
    terminal.send("sx\x03x")
    assert terminal.wait_for_exit() == 130
    assert saved() == ["slow", "x"]
    assert terminal.modes() == terminal.modes_at_start


@pytest.mark.parametrize("keys", ["", "B"])
def test_a_signal_saves_even_if_the_app_is_stuck(start, saved, keys):
    terminal = start(env=STOCK)
    terminal.send("x")
    terminal.wait_for("1: x")
    terminal.send(keys)
    terminal.settle()
    terminal.signal(signal.SIGTERM)
    assert terminal.wait_for_exit() == 143
    assert saved() == ["x"]


def test_ascii_works_too(start):
    terminal = start('exec "$@" --ascii', env=STOCK)
    terminal.send(" ")
    terminal.wait_for("[##]")
    assert terminal.raw.isascii()


def test_on_windows_nothing_needs_termios():
    code = """
import asyncio, sys, types
sys.modules["termios"] = sys.modules["tty"] = None
import textual.app
from tests.terminal.toy import Toy
textual.app.WINDOWS, sys.platform = True, "win32"
sys.modules["textual.drivers.windows_driver"] = types.SimpleNamespace(WindowsDriver="Textual's")
print(Toy().driver_class)
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout == "Textual's\n", result.stderr
