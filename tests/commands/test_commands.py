import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from som_tui.characters import ASCII, CAPITALS, DIGITS
from som_tui.glyph import Glyph
from som_tui.sample import Sample
from tests.driving import APP, ROUND_O, SCRAWL, SLAB_L, alphabet, built_in, write_samples

PICTURE = "L: Slab\n##...\n.#...\n.#...\n.#..#\n#####\n"


@pytest.fixture
def file(tmp_path):
    return write_samples(
        tmp_path / "f.jsonl", [*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", True)]
    )


def test_read_gives_a_line_a_glyph_and_stores_nothing(som, data_dir):
    (line,) = som("read", "-", "--json", stdin=PICTURE)
    assert " ".join(line) == "font letter rows read_as sure unit activation score"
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
        {
            "given": 0,
            "recognised": 0,
            "letters": {},
            "filed": 27,
            "corrected": 0,
            "labelled_first": {"given": 0, "recognised": 0},
            "unchecked": 27,
        }
    ]


def test_import_list_and_remove(som, file):
    assert som("import", file, "--font", "Mine", "--json")[0]["imported"] == 27
    assert "X  2\n    Mine  (spare)\n    Mine  (read as O) !\n" in som("list")
    assert " ".join(som("list", "--json")[0]).startswith("font letter rows read_as taught drop")
    assert "--force" in som("remove", "Mine", code=1)
    assert "--force" in som("remove", "Mine", stdin="n\n", code=1)
    assert "27 samples" in som("remove", "Mine", stdin="y\n")
    assert som("list", "--json") == []


def test_a_bad_file_gets_its_name_line_and_cause_and_nothing_is_stored(som, file, tmp_path):
    (tmp_path / "bad.txt").write_text("A:\n.#.\n#o#\n")
    message = som("import", file, tmp_path / "bad.txt", code=1)
    assert "bad.txt line 3" in message and "'o'" in message
    assert som("list", "--json") == []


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
    assert set("".join(chart["letters"])) == set(CAPITALS)
    assert f"{chart['quantisation_error']:.3f}" in som("map")
    assert 0 <= chart["topographic_error"] < 0.2


def test_the_demos_steps_reproduce_it_through_import(som, tmp_path):
    def as_file(pictures):
        samples = [Sample(Glyph.from_rows(rows), "Demo") for rows in pictures]
        return write_samples(tmp_path / "demo.jsonl", samples)

    records = som("demo", "--json")
    assert [record["letter"] for record in records] == list(CAPITALS)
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

    assert not imports([*APP[1:], "import", str(file)]) & {"textual", "rich", "PIL", "freetype"}
    assert not imports([*APP[1:], "list"]) & {"numpy", "som_tui.formats"}
    first_frame = imports(["-c", "import som_tui.commands.app, som_tui.ui.app"])
    assert not first_frame & {"numpy", "som_tui.formats"}


def test_a_font_can_be_named_as_list_spells_it(som, file):
    som("import", file, "--font", "a\x1bb")
    assert "27 samples" in som("remove", "a\\x1bb", "--force")


def test_a_data_directory_that_is_a_file_is_refused(som, file):
    assert "is a file" in som("list", "--data-dir", file, code=1)


@pytest.mark.parametrize(
    "arguments",
    [
        "export out.txt --format zz",
        "export out.txt --spacing wide",
        "read x --size big",
        "import x --characters greek",
    ],
)
def test_an_unknown_value_is_bad_usage(som, arguments):
    with pytest.raises(SystemExit, match="2"):
        som(*arguments.split())


@pytest.fixture
def plain(tmp_path):
    return write_samples(tmp_path / "plain.jsonl", built_in("Plain", letters=ASCII))


def test_evaluate_leads_with_the_errors_and_says_what_was_learnt_or_has_no_units(som, file, plain):
    assert som("evaluate", file).startswith("1 of 27 glyphs misread (3.7%).\n\nCommonest")
    (score,) = som("evaluate", plain, "--json")
    assert (score["given"], score["learnt"], score["unread"]) == (62, 0, 32)
    assert "32 glyphs left out" in som("evaluate", plain)
    som("import", plain, "--characters", "digits")
    assert "already learnt 10 of" in som("evaluate", plain)


def test_a_set_of_characters_bounds_what_is_taken_read_as_scored_and_exported(som, plain):
    lines = som("read", plain, "--characters", "digits", "--json")
    assert [(line["letter"], line["read_as"]) for line in lines] == [(x, x) for x in DIGITS]
    som("import", plain)
    assert list(som("evaluate", "--characters", "digits", "--json")[0]["letters"]) == list(DIGITS)
    assert [x["letter"] for x in som("export", "-", "--characters", "digits", "--json")] == [
        *DIGITS
    ]


def test_size_cuts_stacked_pictures(som):
    stacked = "#..\n#..\n#..\n#..\n###\n###\n.#.\n.#.\n.#.\n.#.\n"
    lines = som("read", "-", "--size", "3x5", "--json", stdin=stacked)
    assert [line["read_as"] for line in lines] == ["L", "T"]


def test_list_has_the_kinds_in_order_and_tells_a_question_mark_from_unsure(som, library):
    library.apply(SCRAWL, "Odd")
    library.import_samples(built_in("Plain", letters="?g7B"))
    headings = [line for line in som("list").splitlines() if line[0] != " "]
    assert headings == ["B  1", "7  1", "g  1", "?  1", "Unsure  1"]
    assert [line["drop"] > 0 for line in som("list", "--json")] == [
        False,
        False,
        True,
        False,
        False,
    ]


def test_remove_takes_several_fonts_all_or_none(som, library):
    library.import_samples(alphabet("One") + alphabet("Two") + alphabet("Three"))
    assert "no font named 'Tow'" in som("remove", "One", "Tow", "--force", code=1)
    assert "2 fonts and their 52 samples" in som("remove", "One", "Two", code=1)
    assert library.count() == 78
    lines = som("remove", "One", "Two", "One", "--force", "--json")
    assert lines == [{"font": "One", "removed": 26}, {"font": "Two", "removed": 26}]
    assert library.fonts() == ["Three"]


def test_clusters_names_each_fonts_family_its_copies_and_its_nearest(som, library):
    assert som("clusters", "--json") == []
    assert "empty" in som.stderr
    library.import_samples(built_in("Plain") + built_in("Plain", "Copy") + built_in("Heavy"))
    library.teach(SLAB_L, "Greek", "Λ")
    lines = {line.pop("font"): line for line in som("clusters", "--json")}
    assert set(lines) == {"Plain", "Copy", "Heavy", "Greek"}
    assert lines["Copy"] == {**lines["Plain"], "nearest": "Plain", "same_as": ["Plain"]}
    assert lines["Heavy"]["family"] != lines["Copy"]["family"] and not lines["Heavy"]["same_as"]
    assert (lines["Copy"]["cells"], lines["Greek"]["cells"]) == (0, None)
    assert "    Copy  (the same on the 7x7 grid as Plain)\n" in som("clusters")
    assert som("clusters").endswith(
        "\n\nCopies  1 set of fonts that are the same on the 7x7 grid\n    Copy = Plain\n"
    )


@pytest.mark.parametrize("character", [(), ("A",)])
def test_a_cluster_named_after_a_font_spells_out_its_control_codes(som, library, character):
    for name in ("Plain", "Square"):  # Both are 5x7 light, so their clusters need a font's name.
        library.import_samples(built_in(name, f"\x1b[2J{name}"))
    shown = som("clusters", *character)
    assert "\x1b" not in shown and "light, \\x1b[2JPlain" in shown


def test_clusters_shows_how_near_a_near_copy_is(som, library):
    first, *rest = built_in("Plain", "Near")[:4]
    specked = first._replace(glyph=first.glyph.painted(3, 3, not first.glyph.ink(3, 3)))
    library.import_samples([*built_in("Plain"), specked, *rest])
    assert [line["cells"] for line in som("clusters", "--json")] == [0.25, 0.25]
    assert "    Near  (nearest: Plain, 0.25 cells)\n" in som("clusters")
    assert "Copies" not in som("clusters")


def test_clusters_of_a_character_gives_each_samples_style(som, library):
    library.import_samples(built_in("Plain") + built_in("Plain", "Copy") + built_in("Heavy"))
    lines = {line["font"]: line for line in som("clusters", "g", "--json")}
    assert lines["Plain"]["style"] == lines["Copy"]["style"] != lines["Heavy"]["style"]
    assert lines["Heavy"]["rows"] == library.font("Heavy").glyphs["g"].glyph.rows
    assert f"{lines['Plain']['style']}  2 samples" in som("clusters", "g")
    assert "one printable character" in som("clusters", "gg", code=1)
    assert som("clusters", "Ж") == "" and "has no Ж" in som.stderr


def test_show_sets_a_text_and_names_what_the_font_lacks(som, library):
    library.teach(["#..", "#..", "###"], "F", "L")
    library.teach(["#", "#", "#"], "F", "I")
    rows = ["#...#", "#...#", "###.#"]
    assert som("show", "F", "LI", "--json") == [{"rows": rows, "width": 5}]
    assert som("show", "F", "LI").split() == rows and not som.stderr
    assert som("show", "F", "IL", "--spacing", "fixed").split()[2] == ".#..###"
    assert set(som("show", "F", "L°x°")) == set("#.\n") and "lacks ° x;" in som.stderr
    assert "no font named 'G'" in som("show", "G", "LI", code=1)


def test_draft_offers_what_a_font_lacks_and_stores_it_only_when_accepted(som, library):
    library.import_samples(built_in("Slim", "Mine", "AEORS"))
    lines = som("draft", "Mine", "--json")
    assert [line["letter"] for line in lines] == [x for x in ASCII if x not in "AEORS"]
    assert list(lines[0]) == ["letter", "rows", "drop", "donor"] and library.count() == 5
    assert "Added 10 drafts" in som("draft", "Mine", "--accept", "--characters", "digits")
    assert "7  1\n    Mine  (draft from " in som("list")
    assert len(som("draft", "Mine", "--accept", "--json")) == len(lines) - 10
    assert "lacks nothing" in som("draft", "Mine")


def test_export_takes_a_spacing_and_the_format_max72xx(som, plain):
    def advances(*options):
        lines = som("export", "-", "--format", "bdf", *options).splitlines()
        return {line for line in lines if line.startswith("DWIDTH")}

    som("import", plain)
    assert len(advances("--spacing", "fixed")) == 1 < len(advances())
    assert "MD_MAX72XX" in som("export", "-", "--format", "max72xx")


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to", None])
def test_export_never_overwrites_the_library(som, library, tmp_path, link):
    library.apply(SLAB_L, "Slab")
    path, before = library.store.path, library.store.path.read_bytes()
    if link:
        getattr(path := tmp_path / "link.jsonl", link)(library.store.path)
    assert "library itself" in som("export", path, "--format", "jsonl", "--force", code=1)
    assert library.store.path.read_bytes() == before


def test_wrong_labels_stop_an_import_but_not_a_reading(som, tmp_path):
    for number, sample in enumerate(alphabet("Wide")[:5]):
        (tmp_path / f"z{number}.txt").write_text("\n".join(sample.glyph.rows))
    files = sorted(tmp_path.glob("*.txt"))
    assert "--unlabelled" in som("import", *files, code=1)
    assert [line["read_as"] for line in som("read", *files, "--json")] == list("ABCDE")
    assert som("import", *files, "--unlabelled", "--json")[0]["applied"] == 5


def test_ink_says_which_numbers_are_the_letter(som):
    assert (
        som("read", "-", "--ink", "dark", "--json", stdin="0 9 9\n0 9 9\n0 0 0\n")[0]["read_as"]
        == "L"
    )
