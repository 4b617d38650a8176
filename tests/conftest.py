import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from som_tui.library import Library


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reaches the real user's library."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def library(data_dir):
    return Library(data_dir)
