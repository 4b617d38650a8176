import gzip
import io
import logging
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from som_tui.errors import UserError
from som_tui.formats import load, render
from som_tui.formats.loading import EXTRA
from som_tui.formats.read.source import MAX_BYTES
from som_tui.options import Options
from som_tui.progress import Cancelled
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, outlines, saved, taught

DOT = {"txt": "I:\n#\n\n", "jsonl": '{"rows": ["#"]}\n'}


def fonts(samples):
    return list(dict.fromkeys(sample.font for sample in samples))


def test_a_folder_gives_its_glyphs_in_order_names_failures_and_counts_the_rest(put, tmp_path):
    put("b.txt", DOT["txt"])
    put("a.jsonl.gz", gzip.compress(DOT["jsonl"].encode()))
    put("deeper/c.ttf", saved(outlines(TINY)))
    failing = [
        put("broken.ttf", "?"),
        put("circles.txt", "O:\nooo\no.o\nooo\n"),
        put("slip.txt", "###\n#.#\n#o#\n"),
        put("wide.txt", "###\r\n#.#\r\n###\r\n".encode("utf-16")),
    ]
    put("LICENSE.txt", "Licence\n-------\n\n***\n\nQ: May I?\nA: Yes, you may.\n")
    put("VERSION.txt", "1.0.1\n")
    put("targets.txt", "1\n0\n0\n1\n")
    put("package.json", '{"name": "x", "files": ["a.js"], "scripts": {"test": "jest"}}')
    put("results.csv", "epoch,loss\n1,0.9\n2,0.5\n3,0.4\n4,0.2\n")
    put("main.h", "int main(void);")
    put("notes.pdf", "")
    put("._c.ttf", "")
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "deeper" / "loop").symlink_to(tmp_path)
    loaded = load([str(tmp_path)])
    samples, problems = loaded.samples, loaded.problems
    assert fonts(samples) == ["a", "b", "Tiny Regular"]
    assert len(samples) == 2 + len(TINY)
    assert [problem.split(":")[0].split(" line")[0] for problem in problems] == failing
    assert loaded.passed_over == 9
    assert "Passed over 9 files" in loaded.notes[-1]
    assert loaded.files == {"Tiny Regular": "c.ttf"}


def test_a_folder_with_no_glyphs_says_why(put, tmp_path):
    put("notes.pdf", "")
    put("broken.ttf", "?")
    with pytest.raises(UserError, match=r"no glyphs in .*1 file of other.*broken.ttf"):
        load([str(tmp_path)])


def test_different_faces_with_one_name_stay_apart_and_copies_do_not(put, tmp_path):
    put("a.ttf", saved(outlines(TINY)))
    put("b.ttf", saved(outlines(TEMPLATES)))
    put("c.ttf", saved(outlines(TINY)))
    put("more/b.ttf", saved(outlines({"E": TEMPLATES["E"]})))
    names = ["Tiny Regular", "Tiny Regular (b.ttf)", "Tiny Regular (b.ttf, 2)"]
    assert fonts(load([str(tmp_path)]).samples) == names


@pytest.mark.parametrize("text", [DOT["txt"], "\ufeff\n " + DOT["jsonl"]])
def test_standard_input_is_text_or_json_lines(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert fonts(load(["-"]).samples) == ["stdin"]


def test_a_file_that_cannot_be_opened_is_named_safely(refusal):
    with pytest.raises(UserError, match=r"no\\x1bsuch.txt: No such file"):
        load(["no\x1bsuch.txt"])
    assert ".pdf files can't be read; use .jsonl" in refusal("a.pdf", "")
    assert "damaged gzip" in refusal("a.txt.gz", gzip.compress(b"#" * 99)[:-9])


@pytest.mark.parametrize("name", ["", "n" * 300, "a\0b.txt", "a.txt/b.txt", "loop"])
@pytest.mark.parametrize("pipes", [True, False])
def test_any_path_gets_a_clear_error(put, tmp_path, monkeypatch, name, pipes):
    put("a.txt", "")
    (tmp_path / "loop").symlink_to("loop")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="check the path"):
        load([name], Options(pipes=pipes))


def test_a_deleted_working_directory_gets_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    for name in ".", "A.txt":
        with pytest.raises(UserError):
            load([name])


def test_a_pipe_is_read_unless_the_caller_cannot_wait(tmp_path):
    out, into = os.pipe()
    os.write(into, DOT["txt"].encode())
    os.close(into)
    assert len(load([f"/dev/fd/{out}"]).samples) == 1
    os.close(out)
    os.mkfifo(pipe := tmp_path / "pipe.txt")
    for name in str(pipe), "-":
        with pytest.raises(UserError, match="a pipe or a device"):
            load([name], Options(pipes=False))


def test_a_large_csv_says_how_many_rows_would_fit(refusal):
    row = "7," + "0," * 783 + "255\n"
    assert f"first {MAX_BYTES // len(row) - 1:,} rows would fit" in refusal("a.csv", row * 60_000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("a.txt", "word\n"),
        ("a.txt", "0 "),
        ("a.csv", "1,,"),
        ("a.json", "[[],"),
        ("a.jsonl", "\n{"),
    ],
)
def test_a_large_file_of_another_kind_takes_little_memory(put, tmp_path, name, part):
    put(name, part * (60 * 2**20 // len(part)))
    put("b.txt", DOT["txt"])
    code = "import sys, som_tui.formats as f; print(f.load(sys.argv[1:]))"
    capped = ["sh", "-c", f'ulimit -v {(200 + 4 * 60) * 1024}; exec "$@"', "sh", sys.executable]
    said = subprocess.check_output([*capped, "-c", code, str(tmp_path)], text=True)
    assert "letter='I'" in said
    assert "not enough memory" not in said


def test_loading_leaves_logging_alone(read):
    before = logging.root.handlers[:], logging.root.manager.disable
    read("a.ttf", saved(outlines(TINY)))
    assert (logging.root.handlers, logging.root.manager.disable) == before


def test_a_file_past_the_limit_is_refused_zipped_or_not(put, refusal):
    os.truncate(path := put("big.txt", ""), MAX_BYTES + 1)
    with pytest.raises(UserError, match="64 MB"):
        load([path])
    assert "64 MB" in refusal("bomb.bdf.gz", gzip.compress(bytes(2**20)) * 1000)


@pytest.mark.parametrize("suffix", DOT)
def test_too_many_glyphs_are_refused(refusal, monkeypatch, suffix):
    monkeypatch.setattr("som_tui.formats.read.source.MAX_GLYPHS", 2000)
    assert "2,000 glyphs" in refusal(f"many.{suffix}", DOT[suffix] * 2001)


def test_the_limit_on_glyphs_is_for_all_the_files_together(put, monkeypatch):
    monkeypatch.setattr("som_tui.formats.read.source.MAX_GLYPHS", 3)
    paths = [put(name, DOT["txt"] * 2) for name in ("a.txt", "b.txt")]
    with pytest.raises(UserError, match="more than 3 glyphs"):
        load(paths)


@pytest.mark.parametrize("suffix", DOT)
def test_a_long_file_shows_progress_and_can_be_cancelled_part_way(put, tmp_path, suffix):
    path = put(f"long.{suffix}", DOT[suffix] * 9000)
    shares = []
    load([path], progress=lambda stage, done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert len(set(shares)) > 5
    assert shares[-1] == 1

    def cancel(stage, done, total):
        if 0 < done < total:
            raise Cancelled

    with pytest.raises(Cancelled):
        load([str(tmp_path)], progress=cancel)


def test_without_the_extra_the_message_gives_the_command(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "som_tui.formats.read.images.image", raising=False)
    said = refusal("A.png", "")
    assert 'pip install ".[fonts]"' in said
    assert '-m pip install "pillow' in said


def test_that_command_installs_what_the_extra_does():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert list(EXTRA) == project["optional-dependencies"]["fonts"]


def test_text_and_json_lines_load_no_decoder(put):
    paths = [put("a.txt", DOT["txt"]), put("a.jsonl", render(taught(TINY), "jsonl").text)]
    code = "import sys, som_tui.formats as f; f.load(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, *paths], text=True).split()
    assert {"PIL", "freetype"}.isdisjoint(loaded)
