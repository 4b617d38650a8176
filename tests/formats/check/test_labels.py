"""Labels that are only inferred are checked against their pictures."""

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats import load
from som_tui.network import recognise
from som_tui.options import Options
from tests.formats.letters import CLASSES, GLYPHS, LABELLED, PICTURES, large, pairs
from tests.formats.pixel_text import cells_of, codes, png, shapes, shapes_of


def sheet(characters):
    return np.block([list(row) for row in cells_of(characters).reshape(-1, 16, 9, 8)])


@pytest.fixture
def named(put, tmp_path):
    """Six letters in a folder, under these names."""

    def named(names, written=lambda rows: "\n".join(rows), **options):
        for name, rows in zip(names, PICTURES.values(), strict=False):
            put(f"set/{name}.txt", written(rows))
        return load([str(tmp_path / "set")], Options(**options), recognise=recognise)

    return named


NUMBERED = [f"p{number}" for number in range(1, 7)]


def test_numbered_files_are_not_taught_as_the_letter_in_their_names(named):
    with pytest.raises(UserError, match=r"p1.txt and 5 more.* labels P, .*--unlabelled.*--force"):
        named(NUMBERED)
    assert pairs(named(NUMBERED, unlabelled=True).samples) == [(None, each) for each in GLYPHS]
    assert pairs(named(NUMBERED, force=True).samples) == [("P", each) for each in GLYPHS]


def test_the_rest_of_a_folder_is_taken_without_them(named, put):
    put("set/more/both.txt", "I:\n#\n#\n\n'.':\n#\n")
    loaded = named(NUMBERED)
    assert [sample.letter for sample in loaded.samples] == ["I", "."]
    assert "--unlabelled" in loaded.problems[0]


def test_a_few_pictures_are_never_refused_but_each_that_reads_otherwise_is_named(named):
    loaded = named(NUMBERED[:3])
    assert [sample.letter for sample in loaded.samples] == ["P"] * 3
    assert loaded.notes[-3:] == [
        f"{name}.txt is taught as P for its name, but reads as {c}; --unlabelled ignores names."
        for name, c in zip(NUMBERED[:3], PICTURES, strict=False)
    ]


def test_a_few_pictures_that_match_their_names_get_no_warning(named):
    assert "reads as" not in " ".join(named(list(PICTURES)[:3]).notes)


def test_a_written_letter_is_never_questioned(read):
    text = "\n".join("P:\n" + "\n".join(rows) for rows in PICTURES.values())
    assert pairs(read("set.txt", text)) == [("P", each) for each in GLYPHS]


def test_named_files_show_together_that_0_is_their_ink(named):
    loaded = named(PICTURES, lambda rows: "\n".join(rows).replace("#", "0").replace(".", "1"))
    assert pairs(loaded.samples) == LABELLED
    assert "Low numbers were taken as ink" in loaded.notes[0]


def classes(numbers, order="C"):
    cells = (large(rows, 5, 7).ravel(order).astype(int) for rows in PICTURES.values())
    return "\n".join(",".join(map(str, [n, *each])) for n, each in zip(numbers, cells, strict=True))


@pytest.mark.parametrize("first", [0, 1, 10, 65])
@pytest.mark.parametrize("order", ["C", "F"])
def test_classes_may_count_from_elsewhere_and_cells_run_down(load_with, first, order):
    text = classes([first + number for number in CLASSES], order)
    loaded = load_with("set.csv", text, characters="capitals")
    assert pairs(loaded.samples) == LABELLED
    assert f"{first} is A" in loaded.notes[-1]
    assert ("down the columns" in loaded.notes[0]) == (order == "F")


def test_classes_that_count_something_else_are_refused(load_with):
    with pytest.raises(UserError, match=r"look like their class numbers.*--unlabelled.*--force"):
        load_with("set.csv", classes(range(6)), characters="capitals")


@pytest.mark.parametrize(
    ("first", "count", "light"),
    [(0, 256, False), (0, 128, True), (32, 96, False), (33, 96, True), (32, 256, True)],
)
def test_a_sheet_s_first_code_is_found(load_with, first, count, light):
    data = png(sheet(codes(first, count)), light=light)
    samples = load_with("set.png", data, size=(8, 9), characters="ascii").samples
    assert shapes(samples) == shapes_of(codes(32, 95))


@pytest.mark.parametrize("characters", ["latin", "all"])
def test_a_wider_set_labels_a_sheet_too_as_far_as_ascii_goes(load_with, characters):
    data = png(sheet(codes(32, 96) + "AB" * 8))
    loaded = load_with("set.png", data, size=(8, 9), characters=characters)
    assert shapes(loaded.samples) == shapes_of(codes(32, 95))
    assert "Left out 16 glyphs" in loaded.notes[-1]


def test_a_magnified_sheet_arrives_cell_for_cell(load_with):
    data = png(sheet(codes(32, 96)), zoom=3)
    samples = load_with("set.png", data, size=(24, 27), characters="ascii").samples
    assert shapes(samples) == shapes_of(codes(32, 95))


@pytest.mark.parametrize(("first", "count"), [(0, 128), (32, 96)])
def test_a_sheet_of_capitals_alone_is_not_taken_for_small_letters(load_with, first, count):
    characters = [c if c.isupper() else " " for c in codes(first, count)]
    samples = load_with("a.png", png(sheet(characters)), size=(8, 9), characters="ascii").samples
    assert shapes(samples) == shapes_of(characters)


def test_a_sheet_with_some_illegible_letters_still_shows_its_first_code(load_with):
    characters = ["#" if c in "EFGHKLefghkl12" else c for c in codes(32, 128)]
    samples = load_with("a.png", png(sheet(characters)), size=(8, 9), characters="ascii").samples
    assert shapes(samples).items() >= shapes_of("AZaz9").items()


def test_a_sheet_in_no_known_order_is_refused(load_with):
    data = png(sheet((" " + "QWERTY" * 16)[:96]))
    with pytest.raises(UserError, match=r"ASCII in order.*--unlabelled"):
        load_with("set.png", data, size=(8, 9), characters="ascii")
    loaded = load_with("set.png", data, size=(8, 9), characters="ascii", unlabelled=True)
    assert {sample.letter for sample in loaded.samples} == {None}
