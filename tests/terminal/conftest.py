import json
import sys
from contextlib import ExitStack

import pytest

from tests.pty import Terminal


@pytest.fixture
def toy_command(tmp_path):
    return [sys.executable, "-m", "tests.terminal.toy", str(tmp_path / "saved.json")]


@pytest.fixture
def saved(tmp_path):
    """Reads the notes that the toy app has saved."""
    return lambda: json.loads((tmp_path / "saved.json").read_text())


@pytest.fixture
def start(toy_command):
    """Starts the toy app on a terminal, as "$@" in a line of shell, and waits for its frame."""
    with ExitStack() as stack:

        def start(shell='exec "$@"', **options):
            command = ["sh", "-c", shell, "sh", *toy_command]
            terminal = stack.enter_context(Terminal(command, **options))
            terminal.wait_for("ready")
            return terminal

        yield start
