import os

import pytest

from som_tui.errors import UserError
from som_tui.formats import Exists, format_for, render, save
from som_tui.sample import Sample
from tests.formats.conftest import TINY, taught


@pytest.mark.parametrize(
    ("path", "named", "format"),
    [
        ("a.JSONL", None, "jsonl"),
        ("a.b.txt", None, "text"),
        ("a.h", None, "c"),
        ("-", None, "jsonl"),
        ("-", "txt", "text"),
        ("a.txt", "BDF", "bdf"),
        ("a", ".h", "c"),
        ("a", "c", "c"),
    ],
)
def test_the_format_is_the_one_named_or_else_the_suffix_s(path, named, format):
    assert format_for(path, named) == format


@pytest.mark.parametrize(("path", "named"), [("a.png", None), ("a", None), ("a.txt", "png")])
def test_an_unknown_format_lists_the_known_ones(path, named):
    with pytest.raises(UserError, match="bdf"):
        format_for(path, named)


@pytest.mark.parametrize("format", ["bdf", "c"])
def test_a_font_takes_the_newest_taught_glyph_and_names_missing_letters(format):
    older, applied = Sample(TINY["O"], "Tiny", "D", taught=True), Sample(TINY["Q"], "Tiny", "D")
    rendered = render([older, *taught(TINY), applied, Sample(TINY["Q"], "Tiny")], format)
    assert rendered == (render(taught(TINY), format).text, 9, "ABCFGJKMNPSTUVXYZ")


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        ([], "nothing to export"),
        (taught(TINY) + taught(TINY, "Other"), "takes one font, not 2"),
        ([Sample(TINY["O"], "Tiny")], "unsure"),
        ([Sample(TINY[x], "Tiny", "O") for x in "OQ"], "needs a choice for O"),
    ],
)
def test_a_font_that_cannot_be_made_says_why(samples, message):
    with pytest.raises(UserError, match=message):
        render(samples, "bdf")


def test_a_file_is_replaced_only_by_force_and_keeps_its_mode_and_links(tmp_path):
    path, link = tmp_path / "a.txt", tmp_path / "link.txt"
    save(path, "old", force=False)
    path.chmod(0o640)
    link.symlink_to(path)
    with pytest.raises(Exists):
        save(link, "new", force=False)
    assert path.read_text() == "old"
    save(link, "日本語", force=True)
    assert path.read_bytes() == "日本語".encode()
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match=r"a\.txt: No space left"):
        save(path, "new", force=True)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_a_folder_or_a_missing_one_is_reported(tmp_path):
    with pytest.raises(UserError, match="is a folder"):
        save(tmp_path, "", force=True)
    with pytest.raises(UserError, match="No such file"):
        save(tmp_path / "no" / "a.txt", "", force=True)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        save(pipe, "text", force=False)
        assert reader.read() == "text"
