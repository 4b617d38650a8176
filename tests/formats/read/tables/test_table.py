"""The layouts that courses hand out are read rightly, or refused with what to pass."""

import pytest

from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.options import Options
from tests.formats.letters import CLASSES, GLYPHS, LABELLED, PICTURES, large, pairs

A = "\n".join(PICTURES["A"])


def table(line, size=(7, 9), tones=("1", "0"), classes=6):
    """A line for each letter, from its `cells`, `letter`, `number` and `hot` class columns."""
    return "\n".join(
        line.format(
            cells=",".join(tones[not cell] for cell in large(rows, *size).flat),
            letter=letter,
            number=CLASSES[number],
            hot=",".join("01"[each == number] for each in range(classes)),
        )
        for number, (letter, rows) in enumerate(PICTURES.items())
    )


def glyphs(size=(7, 9)):
    return [to_glyph(large(rows, *size)) for rows in PICTURES.values()]


@pytest.mark.parametrize("name", ["set.csv", "set.txt"])
@pytest.mark.parametrize("tones", [("1", "0"), ("1", "-1"), ("255", "0"), ("0", "255")])
@pytest.mark.parametrize("line", ["{letter},{cells}", "{cells},{letter}", "{letter}1,{cells}"])
def test_7x9_and_a_label_is_not_8x8(read, name, tones, line):
    assert pairs(read(name, table(line, tones=tones))) == list(zip(PICTURES, glyphs(), strict=True))


@pytest.mark.parametrize("size", [(7, 9), (28, 28)])
@pytest.mark.parametrize("tones", [("1", "0"), ("255", "0")])
@pytest.mark.parametrize("line", ["{number},{cells}", "{cells},{number}"])
def test_class_numbers_are_capitals_only_if_that_is_asked_for(load_with, size, tones, line):
    loaded = load_with("set.csv", table(line, size, tones))
    assert pairs(loaded.samples) == [(None, glyph) for glyph in glyphs(size)]
    assert "--characters capitals" in loaded.notes[0]
    loaded = load_with("set.csv", table(line, size, tones), characters="capitals")
    assert pairs(loaded.samples) == list(zip(PICTURES, glyphs(size), strict=True))
    assert "0 is A" in loaded.notes[0]


def test_class_numbers_may_be_in_numpys_notation(load_with):
    text = "\n".join(table(f"{number:.18e},{{cells}}") for number in (0, 9, 10, 25))
    samples = load_with("set.csv", text, characters="capitals", force=True).samples
    assert [sample.letter for sample in samples[::6]] == list("AJKZ")


@pytest.mark.parametrize("line", ["1,{cells}", "{cells},0"])
def test_a_label_of_two_classes_is_asked_about(refusal, line):
    assert "at which end is unclear" in refusal("set.csv", table(line, (7, 7)))


@pytest.mark.parametrize("counter", ["Unnamed: 0", "level_0", "row1"])
def test_a_counter_never_overrides_the_column_that_is_called_the_label(load_with, counter):
    header = ",".join([counter, "label", *(f"p{n}" for n in range(35))])
    text = f"{header}\n{table('{number},{letter},{cells}', (5, 7))}"
    assert pairs(load_with("set.csv", text, characters="capitals").samples) == LABELLED


@pytest.mark.parametrize("side", [6, 10, 16])
@pytest.mark.parametrize("line", ["{cells}", "{letter},{cells}", "{cells},{letter}"])
def test_a_square_number_of_cells_is_a_square(read, side, line):
    assert [s.glyph for s in read("set.txt", table(line, (side, side)))] == glyphs((side, side))


def test_ten_columns_of_classes_may_follow_a_square(read):
    text = table("{cells},{hot}", (16, 16), classes=10).replace(",", " ")
    assert [sample.glyph for sample in read("set.txt", text)] == glyphs((16, 16))


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("count", [5, 6])
def test_each_column_may_be_a_picture(load_with, order, count):
    columns = [large(rows, 5, 7).ravel(order) for rows in PICTURES.values()][:count]
    text = "\n".join(",".join(str(int(c)) for c in row) for row in zip(*columns, strict=True))
    assert [s.glyph for s in load_with("set.csv", text, size=(5, 7)).samples] == GLYPHS[:count]


def test_a_class_past_z_is_refused(load_with):
    text = table("{number},{cells}") + "\n" + table("26,{cells}").split()[0]
    with pytest.raises(UserError, match="line 7: the class 26 is not one of the capitals"):
        load_with("set.csv", text, characters="capitals")


@pytest.mark.parametrize("name", ["set.csv", "set.txt"])
def test_a_file_may_be_sorted_by_class(load_with, name):
    lines = [line for line in table("{number},{cells}", (5, 7)).split() for _ in range(60)]
    samples = load_with(name, "\r\n".join(lines), characters="capitals").samples
    assert pairs(samples[::60]) == list(zip(PICTURES, GLYPHS, strict=True))


def test_a_label_that_looks_like_a_cell_is_left_out(read):
    assert [sample.glyph for sample in read("set.csv", table("{cells},1"))] == glyphs()
    assert [sample.glyph for sample in read("set.csv", table("{cells}", (8, 8)))] == glyphs((8, 8))


@pytest.mark.parametrize("size", [(6, 8), (10, 12), (9, 7), (8, 16)])
@pytest.mark.parametrize("line", ["{letter},{cells}", "{cells}"])
def test_the_size_of_the_pictures_is_found_and_said(load_with, size, line):
    loaded = load_with("set.csv", table(line, size))
    assert [sample.glyph for sample in loaded.samples] == glyphs(size)
    assert f"{size[0]} cells wide and {size[1]} high" in loaded.notes[-1]
    assert load_with("set.csv", table(line, size), size=size).samples == loaded.samples


@pytest.mark.parametrize("size", [None, (7, 9)])
@pytest.mark.parametrize("title", ["{}", "class_{}"])
def test_columns_of_classes_are_no_part_of_the_picture(load_with, size, title):
    text = table("{cells},{hot}", tones=("1", "-1"))
    assert pairs(load_with("set.csv", text, size=size).samples) == [(None, g) for g in glyphs()]
    header = ",".join([*(f"p{n}" for n in range(63)), *map(title.format, PICTURES)])
    samples = load_with("set.csv", f"{header}\n{text}", size=size).samples
    assert pairs(samples) == list(zip(PICTURES, glyphs(), strict=True))


def test_columns_of_classes_are_not_cut_into_pictures(load_with):
    with pytest.raises(UserError, match="W times H is 63"):
        load_with("set.csv", table("{cells},{hot}", classes=7), size=(5, 7))


def test_a_slip_among_ones_is_named(refusal):
    assert "line 1: '11' stands" in refusal(
        "set.csv", table("{letter},{cells}").replace("1", "11", 1)
    )
    assert "line 2: '10' stands" in refusal("one.txt", "1 1 1\n1 10 1\n1 0 1")


def test_weights_in_a_folder_are_passed_over(put, tmp_path):
    put("a1.txt", A.replace("#", "1 ").replace(".", "-1 "))
    put("wide.csv", table("{cells},", tones=("0.8", "-0.7")).replace("0.8,0.8", "0.6,-0.9"))
    weights = put("weights.txt", "-0.8 0.7 0.9\n0.6 -0.7 -0.9\n0.8 0.9 -0.6\n\n" * 2)
    loaded = load([str(tmp_path)])
    assert (pairs(loaded.samples), loaded.passed_over, loaded.problems) == (LABELLED[:1], 2, [])
    with pytest.raises(UserError, match="look like weights; --force"):
        load([weights])
    assert len(load([weights], Options(force=True)).samples) == 2


def test_a_label_above_a_picture_may_have_a_counter(read):
    text = "\n".join(f"{k}1\n" + "\n".join(rows) for k, rows in PICTURES.items())
    assert pairs(read("set.txt", text)) == LABELLED


def test_an_o_is_lost_ink_only_beside_added_ink(read, refusal):
    noisy = A.replace("#####", "##o##").replace(".###.", "@###.")
    assert read("a.txt", noisy)[0].glyph == to_glyph(noisy.replace("o", ".").replace("@", "#"))
    assert "'o' is neither" in refusal("a.txt", noisy.replace("@", "."))


def test_a_sheet_may_lack_a_wide_gap_after_its_last_picture(load_with):
    across = "\n".join("   ".join(rows) for rows in zip(*PICTURES.values(), strict=True))
    down = "\n.....\n.....\n".join("\n".join(rows) for rows in PICTURES.values())
    for text, size in (across, (8, 7)), (down, (5, 9)):
        assert [s.glyph for s in load_with("set.txt", text, size=size).samples] == GLYPHS


@pytest.mark.parametrize("suffix", ["dat", "data"])
def test_a_dat_file_is_text_when_it_is_named(read, tmp_path, suffix):
    assert pairs(read(f"A1.{suffix}", A)) == LABELLED[:1]
    with pytest.raises(UserError, match="Passed over 1 file"):
        load([str(tmp_path)])
