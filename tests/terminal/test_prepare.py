import subprocess
import sys

import pytest

from tests.pty import ROOT, Terminal


def test_without_a_terminal_it_suggests_ssh_t(toy_command):
    result = subprocess.run(toy_command, input="", capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 1
    assert "ssh -t" in result.stderr


@pytest.mark.parametrize("shell", ['TERM=dumb "$@"', '"$@" >/dev/null', '"$@" </dev/null'])
def test_a_dumb_or_redirected_terminal_is_refused_untouched(toy_command, shell):
    with Terminal(["sh", "-c", shell, "sh", *toy_command]) as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"ssh -t" in terminal.raw
        assert b"\x1b[?" not in terminal.raw


def test_errors_can_be_sent_to_a_file(start, tmp_path):
    log = tmp_path / "log"
    terminal = start('exec "$@" 2>"$LOG"', env={"LOG": log})
    terminal.send("X")
    assert terminal.wait_for_exit() == 1
    assert "broken on purpose" in log.read_text()
    assert "ready" not in log.read_text().split("Traceback")[0]


def test_the_check_does_not_wait_for_textual_to_load():
    code = "import sys, som_tui.terminal; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
