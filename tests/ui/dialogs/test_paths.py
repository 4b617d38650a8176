import os

import pytest
from textual import events

from tests.ui.keys import ENTER, ESCAPE, IMPORT, SCORE_FILE, SCORE_SCREEN, export_as, import_file


@pytest.mark.parametrize("keys", [IMPORT, export_as("backup"), SCORE_SCREEN + SCORE_FILE])
@pytest.mark.parametrize("name", ["x" * 300 + ".txt", "pipe.txt", "~nobody-here/a.txt", "a\0.txt"])
async def test_a_path_that_cannot_be_used_is_asked_for_again(
    open_app, stocked, tmp_path, monkeypatch, keys, name
):
    os.mkfifo(tmp_path / "pipe.txt")
    monkeypatch.chdir(tmp_path)
    async with open_app() as person:
        await person.type(keys)
        person.app.post_message(events.Paste(name))
        await person.type(ENTER)
        assert person.error


async def test_a_deleted_working_directory_is_only_an_error(
    open_app, stocked, tmp_path, monkeypatch
):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    async with open_app() as person:
        for keys in (import_file("a.txt"), ESCAPE + export_as("backup") + ENTER):
            await person.type(keys)
            assert person.error
