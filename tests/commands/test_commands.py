import io
import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from som_tui.commands import main
from som_tui.glyph import LETTERS, Glyph
from som_tui.library import Library
from som_tui.sample import Sample
from tests.driving import APP, ROUND_O, SCRAWL, SLAB_L, alphabet, smudged, write_samples

PICTURE = "L: Slab\n##...\n.#...\n.#...\n.#..#\n#####\n"


@pytest.fixture
def som(data_dir, capsys, monkeypatch):
    def run(*arguments, stdin="", code=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert main(["--data-dir", str(data_dir), *map(str, arguments)]) == code
        out, err = capsys.readouterr()
        if "--json" in arguments:
            return [json.loads(line) for line in out.splitlines()]
        return err if code else out

    return run


@pytest.fixture
def file(tmp_path):
    return write_samples(
        tmp_path / "f.jsonl", [*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", True)]
    )


def test_read_gives_a_line_a_glyph_and_stores_nothing(som, data_dir):
    (line,) = som("read", "-", "--json", stdin=PICTURE)
    assert list(line) == ["font", "letter", "rows", "read_as", "sure", "unit", "activation"]
    assert (line["font"], line["letter"], line["read_as"], line["sure"]) == ("Slab", "L", "L", True)
    assert line["unit"] in som("read", "-", stdin=PICTURE)
    assert not data_dir.exists()


def test_evaluate_prints_a_row_a_letter_the_overall_rate_and_the_confusions(som, file):
    rows = [line.split() for line in som("evaluate", file).splitlines()]
    assert ["X", "2", "1", "50.0%"] in rows
    assert ["Overall", "27", "26", "96.3%"] in rows
    assert ["X", "read", "as", "O", "1"] in rows
    (score,) = som("evaluate", file, "--json")
    assert (score["given"], score["recognised"]) == (27, 26)
    assert score["letters"]["X"] == {"given": 2, "recognised": 1}


def test_the_librarys_table_leaves_out_what_nobody_checked(som, file):
    som("import", file, "--unlabelled")
    assert som("evaluate", "--json") == [
        {"given": 0, "recognised": 0, "letters": {}, "unchecked": 27}
    ]


def test_import_list_and_remove(som, file):
    assert som("import", file, "--font", "Mine", "--json")[0]["imported"] == 27
    assert "X  2\n    Mine\n    Mine  (read as O)\n" in som("list")
    assert list(som("list", "--json")[0]) == ["font", "letter", "rows", "read_as", "taught"]
    assert "--force" in som("remove", "Mine", code=1)
    assert "--force" in som("remove", "Mine", stdin="n\n", code=1)
    assert "27 samples" in som("remove", "Mine", stdin="y\n")
    assert som("list", "--json") == []


def test_a_bad_file_gets_its_name_line_and_cause_and_nothing_is_stored(som, file, tmp_path):
    (tmp_path / "bad.txt").write_text("A:\n.#.\n#o#\n")
    message = som("import", file, tmp_path / "bad.txt", code=1)
    assert "bad.txt line 3" in message and "'o'" in message
    assert som("list", "--json") == []


def test_an_export_is_a_whole_backup(som, library, tmp_path):
    library.import_samples(smudged(40))
    library.apply(SCRAWL, "Odd")
    library.apply(SLAB_L, "Odd")
    library.teach(ROUND_O, "Odd", "D")
    som("export", tmp_path / "all.jsonl")
    assert main(["import", str(tmp_path / "all.jsonl"), "--data-dir", str(tmp_path / "new")]) == 0
    assert Library(tmp_path / "new").samples() == library.samples()


def test_export_replaces_a_file_only_on_a_yes_and_names_missing_letters(som, library, tmp_path):
    library.import_samples(alphabet("Wide")[:-2])
    target = tmp_path / "wide.bdf"
    target.write_text("precious")
    assert "--force" in som("export", target, code=1)
    assert target.read_text() == "precious"
    assert "Missing letters: Y Z" in som("export", target, "--font", "Wide", "--force")
    assert target.read_text() == som("export", "-", "--format", "bdf")


def test_the_network_option_works_anywhere_and_is_not_remembered(som, file, library):
    som("import", file, "--network", "classic")
    assert {sample.read_by for sample in library.samples()} == {"classic"}
    before = som("--network", "classic", "read", file, "--json")
    assert (
        before == som("read", file, "--json", "--network", "classic") != som("read", file, "--json")
    )


def test_names_stay_text_in_every_commands_output(som, file):
    name = "[/b]\x1b[2J'; --日本語"
    som("import", file, "--font", name)
    shown = som("list") + som("remove", name + "!", code=1) + som("remove", name, "--force")
    assert "\x1b" not in shown and shown.count("[/b]\\x1b[2J'; --日本語") == 30


def test_map_prints_every_letter_of_an_empty_library_and_both_errors(som):
    (chart,) = som("map", "--json")
    assert set("".join(chart["letters"])) == set(LETTERS)
    assert f"{chart['quantisation_error']:.3f}" in som("map")
    assert 0 <= chart["topographic_error"] < 0.2


def test_the_demos_steps_reproduce_it_through_import(som, tmp_path):
    def as_file(pictures):
        samples = [Sample(Glyph.from_rows(rows), "Demo") for rows in pictures]
        return write_samples(tmp_path / "demo.jsonl", samples)

    records = som("demo", "--json")
    assert [record["letter"] for record in records] == list(LETTERS)
    for record in records:
        options = ("--network", "growing", "--json", "--data-dir", tmp_path / record["letter"])
        (before,) = som("read", as_file([record["rows"]]), *options)
        som("import", "--unlabelled", as_file(record["steps"]), *options)
        (after,) = som("read", as_file([record["rows"]]), *options)
        assert before["read_as"] == record["before"] != record["letter"]
        assert after["read_as"] == record["after"] == record["letter"]
    assert "growing learnt 26 of 26" in som("demo")


def test_the_installed_command_runs_anywhere_and_exits_2_on_bad_usage(tmp_path):
    command = Path(sysconfig.get_path("scripts"), "som-tui")
    done = subprocess.run(
        [command, "read", "-"], input=PICTURE, text=True, capture_output=True, cwd=tmp_path
    )
    assert done.returncode == 0 and "Slab" in done.stdout
    assert subprocess.run([command, "read"], capture_output=True).returncode == 2


def test_commands_never_import_textual_and_the_first_frame_needs_no_numpy(file):
    def imports(code):
        done = subprocess.run([sys.executable, "-X", "importtime", *code], capture_output=True)
        assert done.returncode == 0
        return {line.split()[-1] for line in done.stderr.decode().splitlines()}

    assert not imports([*APP[1:], "import", str(file)]) & {"textual", "rich", "PIL", "monobit"}
    assert "numpy" not in imports(["-c", "import som_tui.commands.app, som_tui.ui.app"])


def test_a_closed_pipe_ends_a_command_quietly(library, data_dir):
    library.import_samples(smudged(3000))
    command = [*APP, "--data-dir", data_dir, "list", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_font_can_be_named_as_list_spells_it(som, file):
    som("import", file, "--font", "a\x1bb")
    assert "27 samples" in som("remove", "a\\x1bb", "--force")


def test_a_data_directory_that_is_a_file_is_refused(som, file):
    assert "is a file" in som("list", "--data-dir", file, code=1)


def test_an_unknown_format_is_bad_usage(som):
    with pytest.raises(SystemExit, match="2"):
        som("export", "out.txt", "--format", "zz")
