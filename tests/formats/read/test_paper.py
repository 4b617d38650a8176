"""Which tone is the ink."""

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.network import recognise
from som_tui.options import Options
from tests.formats.letters import GLYPHS, PICTURES, large
from tests.formats.pixel_text import cells_of, png


def table(ink, tones):
    return "\n".join(",".join(map(str, row)) for row in np.where(ink, *tones))


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("digit", "0123456789")
def test_blank_columns_at_both_sides_are_a_margin(read, digit, light):
    ink = np.pad(cells_of(digit, 5, 7)[0], ((0, 0), (1, 2)))
    assert read("one.png", png(ink, light=light))[0].glyph == to_glyph(ink)
    assert read("one.csv", table(ink, (255, 0) if light else (0, 255)))[0].glyph == to_glyph(ink)


@pytest.mark.parametrize(
    "rows",
    [["##..##"] * 6 + ["######"], ["#...#", "##..#", "#.#.#", "#..##", "#...#"], PICTURES["H"]],
)
def test_the_stems_of_a_tight_letter_are_no_margin(read, rows):
    ink = np.array([[cell == "#" for cell in row] for row in rows])
    assert read("one.png", png(ink))[0].glyph == to_glyph(rows)


@pytest.mark.parametrize("margins", [((0, 0), (0, 0)), ((0, 1), (0, 1)), ((0, 1), (1, 1))])
@pytest.mark.parametrize("light", [False, True])
def test_a_lone_letter_with_part_of_a_margin_is_never_inverted(read, margins, light):
    for cell in cells_of("ABEGKMNRSZ2357", 5, 7):
        ink = np.pad(cell, margins)
        try:
            assert read("one.png", png(ink, light=light))[0].glyph == to_glyph(ink)
        except UserError as error:
            assert light and "--ink" in str(error)


def test_a_magnified_square_o_is_no_frame(read):
    ink = np.pad(np.zeros((5, 3), bool), 1, constant_values=True)
    assert read("one.png", png(ink, zoom=4))[0].glyph == to_glyph(ink)


def test_the_images_of_a_folder_show_each_other_s_paper(put, tmp_path):
    for number, rows in enumerate(PICTURES.values()):
        put(f"scan{number}.png", png(large(rows, 5, 7), light=True))
    put("scan6.png", png(np.pad(large(PICTURES["A"], 5, 7), 2)))
    samples = load([str(tmp_path)], recognise=recognise).samples
    assert [sample.glyph for sample in samples] == [*GLYPHS, GLYPHS[0]]


@pytest.mark.parametrize(
    ("name", "content", "ink"),
    [
        ("one.png", png(~large(PICTURES["A"], 5, 7), light=True), "dark"),
        ("one.csv", table(large(PICTURES["A"], 5, 7), (0, 1)), "dark"),
        ("one.txt", table(large(PICTURES["A"], 5, 7), (0, 1)).replace(",", ""), "dark"),
        ("one.csv", table(large(PICTURES["A"], 5, 7), (9, 2)), "light"),
        ("one.txt", "\n".join(PICTURES["A"]), "dark"),
    ],
)
def test_the_ink_may_be_given_and_marks_are_ink_anyway(load_with, name, content, ink):
    assert load_with(name, content, ink=ink).samples[0].glyph == GLYPHS[0]


def test_an_unknown_ink_is_refused():
    with pytest.raises(UserError, match="dark or light"):
        load(["-"], Options(ink="red"))


@pytest.mark.parametrize("tones", [(0, 255), (255, 0)])
def test_several_pictures_show_their_paper_with_force_too(load_with, tones):
    cells = cells_of("AEHLTF", 5, 7)
    text = "\n".join(table(cell.reshape(1, -1), tones) for cell in cells)
    samples = load_with("six.csv", text, force=True).samples
    assert [sample.glyph for sample in samples] == list(map(to_glyph, cells))
