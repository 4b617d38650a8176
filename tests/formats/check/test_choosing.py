"""The chooser, and the guesses about tables that go through it."""

import json

import numpy as np
import pytest

from som_tui.characters import CAPITALS, DIGITS
from som_tui.errors import UserError
from som_tui.formats import to_glyph
from som_tui.formats.check.choosing import Judge, Trial, choose
from som_tui.network import recognise
from tests.formats.letters import GLYPHS, PICTURES, pairs
from tests.formats.pixel_text import cells_of

NOISE = [to_glyph(ink) for ink in np.random.default_rng(0).random((6, 7, 5)) > 0.5]


def taken(*ways, labels=None):
    trials = [Trial(name, glyphs, labels or [None] * len(glyphs)) for name, glyphs in ways]
    choice = choose(trials, Judge(recognise))
    return choice.taken.way, choice.rival and choice.rival.way


def test_the_plainest_way_is_taken_unless_another_is_clearly_better():
    assert taken(("plain", GLYPHS), ("other", GLYPHS[::-1])) == ("plain", None)
    assert taken(("plain", GLYPHS), ("other", NOISE)) == ("plain", None)
    assert taken(("plain", NOISE), ("other", GLYPHS)) == ("other", None)


@pytest.mark.parametrize(("count", "expected"), [(3, ("plain", "other")), (4, ("other", None))])
def test_it_takes_four_pictures_to_overturn_the_plainest_way(count, expected):
    assert taken(("plain", NOISE[:count]), ("other", GLYPHS[:count])) == expected


def test_labels_decide_between_equally_legible_ways():
    assert taken(("plain", GLYPHS[::-1]), ("other", GLYPHS), labels=list(PICTURES))[0] == "other"


def table(characters, size=(5, 7), order="C", tones="01", line="{label},{cells}", separator=","):
    return "\n".join(
        line.format(label=label, cells=separator.join(tones[int(c)] for c in ink.ravel(order)))
        for label, ink in zip(characters, cells_of(characters, *size), strict=True)
    )


def shapes(samples):
    return [sample.glyph.cornered() for sample in samples]


def expected(characters):
    return [to_glyph(ink).cornered() for ink in cells_of(characters, 5, 7)]


@pytest.mark.parametrize("size", [(5, 7), (9, 7), (8, 8), (7, 9)])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("tones", ["01", "10"])
@pytest.mark.parametrize("line", ["{label},{cells}", "{cells}"])
def test_the_size_order_and_ink_of_an_alphabet_are_found(load_with, size, order, tones, line):
    loaded = load_with("set.csv", table(CAPITALS, size, order, tones, line))
    assert shapes(loaded.samples) == expected(CAPITALS)
    notes = " ".join(loaded.notes)
    assert ("down the columns" in notes) == (order == "F")
    assert ("Low numbers were taken as ink" in notes) == (tones == "10")


@pytest.mark.parametrize("line", ["{label}={cells}", "{label} = [{cells}];", '{label}="{cells}"'])
@pytest.mark.parametrize("separator", [" ", ", "])
def test_a_label_may_be_assigned_its_cells(read, line, separator):
    samples = read("set.txt", table("FLJPR", order="F", line=line, separator=separator))
    assert [sample.letter for sample in samples] == list("FLJPR")
    assert shapes(samples) == expected("FLJPR")


@pytest.mark.parametrize("size", [(5, 7), (6, 8)])
def test_json_is_checked_as_a_table_is(read, size):
    flat = [ink.ravel("F").astype(int).tolist() for ink in cells_of("FLJPR", *size)]
    text = json.dumps(dict(zip("FLJPR", flat, strict=True)))
    assert shapes(read("set.json", text)) == expected("FLJPR")


def test_a_table_that_fits_its_labels_in_no_way_is_refused(load_with):
    text = table("FLJPRE", line="W,{cells}")
    with pytest.raises(UserError, match=r"only 0 of 6 .*--size.*--unlabelled.*--force"):
        load_with("set.csv", text)
    for options in {"force": True}, {"unlabelled": True}:
        assert shapes(load_with("set.csv", text, **options).samples) == expected("FLJPRE")


def test_too_few_scrambled_pictures_are_refused_rather_than_taught(load_with):
    with pytest.raises(UserError, match=r"down the columns, but 2 pictures.*--force"):
        load_with("set.csv", table("FR", order="F"))
    assert len(load_with("set.csv", table("FR", order="F"), force=True).samples) == 2


def test_signs_are_not_turned_into_negatives_that_look_more_like_letters(read):
    assert shapes(read("set.csv", table(".-+=!:"))) == expected(".-+=!:")


@pytest.mark.parametrize(
    ("characters", "size"),
    [(CAPITALS[:10], (7, 7)), *((each, (5, 7)) for each in (CAPITALS, CAPITALS + DIGITS))],
)
def test_a_table_may_have_a_picture_in_each_column(load_with, characters, size):
    columns = cells_of(characters, *size).reshape(len(characters), -1).T.astype(int)
    loaded = load_with("set.txt", "\n".join(" ".join(map(str, row)) for row in columns))
    assert shapes(loaded.samples) == expected(characters)
    assert loaded.notes[0].startswith("Read each column of")


def table_by_columns(characters, names, separator=",", has_index=False):
    """Write a 5x7 letter in each column, under a header row, and with pandas' index if asked."""
    columns = cells_of(characters, 5, 7).reshape(len(characters), -1).T.astype(int)
    rows = [list(names), *(list(map(str, row)) for row in columns)]
    if has_index:
        rows = [[str(number - 1) if number else "", *row] for number, row in enumerate(rows)]
    return "\n".join(map(separator.join, rows))


# With 25, 35 or 36 columns, each line is also as long as a picture.
@pytest.mark.parametrize("count", [5, 12, 25, 26, 35, 36])
@pytest.mark.parametrize(
    ("name", "separator", "has_index"),
    [
        ("set.txt", " ", False),
        ("set.txt", "", False),
        ("set.csv", ",", False),
        ("set.csv", ";", True),
    ],
)
def test_a_header_row_labels_the_picture_in_each_column(read, count, name, separator, has_index):
    characters = (CAPITALS + DIGITS)[:count]
    samples = read(name, table_by_columns(characters, characters, separator, has_index))
    assert shapes(samples) == expected(characters)
    assert [(sample.letter, sample.taught) for sample in samples] == [(c, True) for c in characters]


@pytest.mark.parametrize("pattern", ["{}1", "{}.1", '"{}"', "letter_{}"])
def test_a_column_may_be_named_with_more_than_its_label(read, pattern):
    samples = read("set.txt", table_by_columns("HELLO", map(pattern.format, "HELLO"), " "))
    assert [sample.letter for sample in samples] == list("HELLO")


def test_a_header_row_settles_how_even_a_few_columns_are_cut(load_with):
    samples = load_with("set.csv", table_by_columns("ABC", "ABC"), size=(5, 7)).samples
    assert shapes(samples) == expected("ABC")
    assert [sample.letter for sample in samples] == list("ABC")


def test_column_names_that_only_count_are_not_labels(read):
    samples = read("set.csv", table_by_columns("HELLO", ["V1", "V2", "V3", "V4", "V5"]))
    assert shapes(samples) == expected("HELLO")
    assert [sample.letter for sample in samples] == [None] * 5


def test_a_header_row_that_the_columns_do_not_look_like_is_refused(load_with):
    text = table_by_columns("KLMNPRST", "ABCDEFGH")
    with pytest.raises(UserError, match=r"look like their labels.*--unlabelled"):
        load_with("set.csv", text)
    assert shapes(load_with("set.csv", text, unlabelled=True).samples) == expected("KLMNPRST")


def test_a_drawn_picture_keeps_its_label_however_odd_it_is(read):
    text = "\n".join("W:\n" + "\n".join(rows) for rows in PICTURES.values())
    ones = text.replace("#", "1").replace(".", "0")
    assert pairs(read("set.txt", ones)) == [("W", glyph) for glyph in GLYPHS]


@pytest.mark.parametrize("seed", range(6))
def test_a_large_scribble_is_not_taken_for_a_table_of_pictures(read, seed):
    ink = np.kron(np.random.default_rng(seed).random((7, 7)) > 0.6, np.ones((4, 4), int))
    ink[:, 0] = ink[-1] = 1
    assert len(read("one.txt", "\n".join("".join(map(str, row)) for row in np.pad(ink, 2)))) == 1


def test_three_unlabelled_pictures_that_are_legible_only_by_columns_are_refused(refusal):
    assert "down the columns" in refusal("set.csv", table("FRK", order="F", line="{cells}"))


def test_class_numbers_that_skip_a_letter_are_refused(load_with):
    lines = table(CAPITALS[:19] + CAPITALS[20:], line="{cells}").splitlines()
    numbered = "\n".join(f"{number},{line}" for number, line in enumerate(lines))
    with pytest.raises(UserError, match="the place of T reads as U"):
        load_with("set.csv", numbered, characters="capitals")


@pytest.mark.parametrize("labelled", [True, False])
def test_a_flat_list_in_json_lines_may_have_an_unusual_size(read, labelled):
    records = [
        {"label": letter if labelled else None, "pixels": (255 * ink).ravel().tolist()}
        for letter, ink in zip("FRKPGS", cells_of("FRKPGS", 6, 8), strict=True)
    ]
    assert shapes(read("set.jsonl", "\n".join(map(json.dumps, records)))) == expected("FRKPGS")
