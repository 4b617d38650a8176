import gzip
import json

import pytest

from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats import load, render
from som_tui.formats.read.tables import jsonl
from som_tui.network import NETWORKS
from som_tui.sample import Sample
from tests.formats.conftest import TINY

E = TINY["E"]


def line(**fields):
    return json.dumps({"rows": E.rows, **fields}, ensure_ascii=False) + "\n"


def test_a_backup_restores_all_but_the_numbers_that_the_library_gives(read):
    samples = [
        Sample(E, "Slab", "E", True, True, True, "F", "growing"),
        Sample(E, "Slab", "F", False, False, False, "F", "shape"),
        Sample(E, "日本語", None, False, False, False, "B", "shape"),
        Sample(
            E, "Slab", "?", True, True, False, None, "shape", 2, -1, 6, True, True, True, "Sans"
        ),
        Sample(E, "Slab", "e", False, False, False, "?", "shape"),
    ]
    stored = [sample._replace(sequence=9, id=4) for sample in samples]
    assert read("backup.jsonl", render(stored, "jsonl").text) == samples


def test_a_backup_restores_what_a_font_has_besides_its_glyphs(load_with):
    infos = {"Slab": FontInfo("imported", {" ": 4}, 6, 9, "© Somebody", "abc")}
    text = render([Sample(E, "Slab", "E"), Sample(E, "Sans", "E")], "jsonl", infos).text
    assert load_with("backup.jsonl", text).fonts == infos


@pytest.mark.parametrize("history", [{"read_by": None}, {"format": 2}])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_only_a_backup_may_pass_the_limits(put, monkeypatch, history, pack):
    monkeypatch.setattr("som_tui.formats.read.files.MAX_BYTES", 9000)
    monkeypatch.setattr("som_tui.formats.read.source.MAX_GLYPHS", 10)
    assert len(load([put("a.jsonl", pack(line(**history).encode() * 600))]).samples) == 600
    for count in 11, 600:
        with pytest.raises(UserError, match="the limit"):
            load([put("a.jsonl", pack(line().encode() * count))])


def test_a_backup_may_name_every_network():
    assert set(jsonl.NETWORKS) == set(NETWORKS)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, Sample(E, "mine")),
        ({"letter": "e", "font": " a\u2028b "}, Sample(E, "a\u2028b", "E", taught=True)),
        ({"letter": None, "font": None, "taught": True}, Sample(E, "mine")),
        ({"letter": "E", "read_as": "F", "taught": False}, Sample(E, "mine", "E")),
        ({"letter": None, "read_as": "E", "sure": True, "unit": "E2"}, Sample(E, "mine")),
        ({"rows": ["1111", "1000", "1110", "1", "1111"]}, Sample(E.shifted(0, 1), "mine")),
    ],
)
def test_fields_may_be_missing_or_extra(read, fields, expected):
    assert read("mine.jsonl", line(**fields)) == [expected]


def test_a_file_saved_on_windows_reads_the_same(read):
    assert (
        read("mine.JSONL", f"\ufeff{line()}\n  {line()} \n".replace("\n", " \r\n"))
        == [Sample(E, "mine")] * 2
    )


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"rows": [', "not JSON at column 11"),
        pytest.param("[" * 100_000, "not JSON", id="nested"),
        ("[1]", "not a JSON object"),
        ("{}", '"rows" must be a list of strings'),
        (line(rows=[[0, None]]), "'None' is neither ink nor paper"),
        (line(drop=101), "from -100 to 100"),
        (line(bearing=1.5), "a whole number"),
        (line(advance=True), "a whole number"),
        (line(donor=7), "text in quotes"),
        (line(format=3), "from a newer som-tui"),
        (line(format=2, letter="AB"), "not one printable character"),
        (line(font_info={"spacing": []}), "one of proportional"),
        (line(font_info={"spaces": {" ": 999}}), "from -100 to 100"),
        (line(font_info={"spaces": {"ab": 1}}), "for each character"),
        (line(font_info={"notice": 1}), "in quotes"),
        (line(rows=["......."] * 7), "no ink"),
        (line(rows=["#######\n#######", *["#######"] * 5]), "neither ink nor paper"),
        (line(rows=["+######"] * 7), "'+' is neither ink nor paper"),
        (line(letter="AB"), "the label 'AB' is not one character"),
        (line(letter=["A"]), "not one character"),
        (line(letter="\x1b"), "not one character"),
        (line(font=3), '"font" is 3'),
        (line(font="n" * 201), "the limit is 200"),
        (line(letter="E", taught="no"), "true or false"),
        (line(read_as="E", read_by="other"), "one of shape, growing, classic"),
    ],
)
def test_a_bad_line_gets_its_number_and_cause(refusal, bad, message):
    said = refusal("bad.jsonl", line() + "\n" + bad)
    assert "bad.jsonl line 3: " in said
    assert message in said
