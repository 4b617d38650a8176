import json

import pytest

from som_tui.formats import render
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
    ]
    stored = [sample._replace(sequence=9, id=4) for sample in samples]
    assert read("backup.jsonl", render(stored, "jsonl").text) == samples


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
        (line(rows=[[0, 1]]), '"rows" must be a list of strings'),
        (line(rows=["......."] * 7), "no ink"),
        (line(rows=["#######\n#######", *["#######"] * 5]), "neither ink nor paper"),
        (line(rows=["+######"] * 7), "'+' is neither ink nor paper"),
        (line(letter="AB"), '"letter" is "AB"; it must be one letter'),
        (line(letter=["A"]), "it must be one letter"),
        (line(letter="ı"), "it must be one letter"),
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
