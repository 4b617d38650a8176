import json

import pytest

from som_tui.errors import UserError
from som_tui.formats import load
from som_tui.options import Options
from tests.formats.letters import GLYPHS, PICTURES

A = "\n".join(PICTURES["A"]) + "\n"


def letters(loaded):
    return [sample.letter for sample in loaded.samples]


def headed(*headings):
    return "".join(f"{heading}\n{A}\n" for heading in headings)


def lines(*labels, **more):
    return "\n".join(json.dumps({"letter": each, "rows": ["#"], **more}) for each in labels)


@pytest.mark.parametrize(
    ("name", "letter", "font"),
    [
        ("Slab/a1.txt", "A", "Slab"),
        ("Slab/K (2).txt", "K", "Slab"),
        ("Slab/É.txt", "É", "Slab"),
        ("Slab/B/1.txt", "B", "Slab"),
        ("Slab/B/s12.txt", "B", "Slab"),
        ("F/A.txt", "A", "F"),
        ("Slab/letter_K.txt", "K", "Slab"),
        ("set/Font1_K.txt", "K", "Font1"),
        ("set/plan_b.txt", None, "plan_b"),
        ("B/notes.txt", None, "notes"),
        ("Slab/P1010001.txt", None, "P1010001"),
        ("Slab/7.txt", None, "7"),
        ("7/001.txt", None, "001"),
    ],
)
def test_a_name_may_give_the_label(read, name, letter, font):
    assert [sample[1:4] for sample in read(name, A)] == [(font, letter, bool(letter))]


def test_a_name_gives_no_label_to_several_pictures_or_against_a_heading(load_with):
    assert letters(load_with("b.txt", f"{A}\n{A}")) == [None, None]
    assert letters(load_with("b.txt", headed("?:"))) == [None]
    assert letters(load_with("b.txt", headed("E"))) == ["E"]


@pytest.mark.parametrize("number", ["1", "0", "-1", "26"])
def test_a_number_above_a_picture_is_a_counter(load_with, number):
    assert load_with("set.txt", headed(number)).samples[0][:3] == (GLYPHS[0], "set", None)
    assert load_with("b2.txt", headed(number)).samples[0][:3:2] == (GLYPHS[0], "B")


def test_numbers_are_labels_when_digits_are_asked_for(load_with):
    assert letters(load_with("set.txt", headed(1, 0, 7), characters="digits")) == ["1", "0", "7"]
    assert letters(load_with("7/3.txt", A, characters="digits")) == ["7"]
    assert letters(load_with("set/3_01.txt", A, characters="digits")) == ["3"]
    with pytest.raises(UserError, match="line 1: the label '26' is not one character"):
        load_with("set.txt", headed(26), characters="digits")


def test_small_labels_mean_capitals_only_where_there_is_no_capital(load_with):
    loaded = load_with("set.txt", headed("a:", "b", "7: Slab", "'c':"))
    assert letters(loaded) == ["A", "B", "7", "c"]
    assert "small labels were taken as capitals" in loaded.notes[0]
    mixed = load_with("set.txt", headed("a:", "B:", "c:"))
    assert (letters(mixed), mixed.notes) == (["a", "B", "c"], [])
    assert {type(letter) for letter in letters(mixed) + letters(loaded)} == {str}
    assert letters(load_with("set.jsonl", lines("a"))) == ["A"]
    assert letters(load_with("set.jsonl", lines("a", format=2))) == ["a"]
    for characters in "small", "ascii", "all":
        assert letters(load_with("set.txt", headed("a:"), characters=characters)) == ["a"]


def test_a_folder_decides_the_case_as_one(put, tmp_path):
    paths = [put("B1.txt", A), put("a1.txt", A)]
    assert letters(load([str(tmp_path)])) == letters(load(paths)) == ["B", "a"]


def test_a_question_mark_is_a_character_only_among_punctuation_or_when_exact(load_with):
    assert letters(load_with("set.jsonl", lines("?", "A", "7"))) == [None, "A", "7"]
    assert letters(load_with("set.jsonl", lines("?", "!", None))) == ["?", "!", None]
    assert letters(load_with("set.jsonl", lines("?", format=2))) == ["?"]
    assert letters(load_with("set.txt", headed("?:", "!:", "'?':"))) == [None, "!", "?"]


def test_a_label_is_put_in_nfc(load_with):
    assert letters(load_with("set.txt", headed("E\u0301: Slab"))) == ["É"]
    assert letters(load_with("set.jsonl", lines("E\u0301"))) == ["É"]


def test_punctuation_keeps_its_height_in_a_small_picture(read):
    dot, quote = read("set.txt", "'.':\n" + "...\n" * 6 + ".#.\n\n''':\n.#.\n" + "...\n" * 6)
    assert (dot.glyph.box()[1], quote.glyph.box()[1]) == (6, 0)


def test_only_the_characters_asked_for_are_taken_and_the_rest_counted(put):
    path = put("set.txt", headed("A:", "b:", "'7':", "?:"))
    loaded = load([path], Options("digits"))
    assert letters(loaded) == ["7", None]
    assert "Left out 2 characters" in loaded.notes[0]
    with pytest.raises(UserError, match="Left out 1 character"):
        load([put("one.txt", headed("A:"))], Options("digits"))
    with pytest.raises(UserError, match="no set of characters"):
        load([path], Options("greek"))
