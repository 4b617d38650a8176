import pytest

from som_tui.font import Font, FontInfo, current_glyphs
from som_tui.glyph import Glyph
from som_tui.sample import Sample


def sample(letter, picture, top=0, **fields):
    rows = [""] * top + picture.split()
    glyph = Glyph.from_rows(row.ljust(7, ".") for row in rows + [""] * (7 - len(rows)))
    return Sample(glyph, "Test", letter, **fields)


def font(*samples, **info):
    return Font("Test", current_glyphs(samples), FontInfo(**info))


L = sample("L", "#.. #.. ###", top=4)
ONE = sample("1", "# # #", top=4)
ZERO = sample("0", "### #.# ###", top=4)
STOP = sample(".", "#", top=6)
G = sample("g", "## ## .#", top=4, drop=1)


def test_the_current_glyph_is_the_newest_taught_or_edited_or_else_the_newest():
    taught, edited = L._replace(taught=True, id=1), L._replace(edited=True, id=2)
    applied = L._replace(id=3)
    assert current_glyphs([taught, applied, L._replace(letter=None)]) == {"L": taught}
    assert current_glyphs([taught, edited, applied]) == {"L": edited}
    assert current_glyphs([L, applied]) == {"L": applied}


def test_a_drop_hangs_a_glyph_below_the_baseline():
    assert font(L, G, STOP).set_text("Lg.") == ["#.......", "#...##..", "###.##.#", ".....#.."]


def test_a_proportional_font_has_digits_of_one_width():
    assert font(ONE, ZERO, STOP).set_text("1.0") == [".#....###", ".#....#.#", ".#..#.###"]


@pytest.mark.parametrize("colon", ["# . #", "## .. ##", "#### .... ####"])
@pytest.mark.parametrize("spacing", ["proportional", "fixed"])
def test_a_clock_is_as_wide_with_its_colon_as_with_a_space(colon, spacing):
    clock = font(ONE, ZERO, sample(":", colon, top=4), spacing=spacing)
    assert clock.set_text("10:01")[1] == clock.set_text("10 01")[1]


def test_an_imported_font_keeps_its_own_colon_and_an_added_one_is_as_wide_as_its_space():
    letters = L._replace(bearing=0, advance=4), ONE._replace(bearing=0, advance=2)
    colon, info = sample(":", "# . #"), {"spacing": "imported", "spaces": {" ": 5}}
    assert font(*letters, colon._replace(advance=2), **info).placed()[":"].advance == 2
    assert font(*letters, colon, **info).placed()[":"].advance == 5


def test_a_glyph_that_is_added_to_an_imported_font_of_one_width_takes_that_width():
    added = font(L._replace(bearing=0, advance=3), ZERO, STOP, spacing="imported")
    assert {each.advance for each in added.placed().values()} == {3}


def test_a_fixed_font_gives_every_character_one_width():
    assert {each.advance for each in font(L, STOP, spacing="fixed").placed().values()} == {4}


def test_an_imported_font_keeps_its_own_spacing_until_another_is_chosen():
    own = font(L._replace(bearing=1, advance=4), spacing="imported", spaces={" ": 1})
    assert own.set_text("LL L")[-1] == ".###.###..###"
    assert own.spaced("proportional").set_text("LL L")[-1] == "###.###...###"


def test_a_lacking_character_is_a_space_and_is_named_once():
    assert font(L).set_text("LxL") == font(L).set_text("L L")
    assert font(L).lacking("x L e\u0301x") == ["x", "é"]


def test_the_baseline_is_where_most_capitals_and_digits_end():
    assert font(L, ZERO, sample("T", "### .#."), G).baseline == 7
    assert font(L, baseline=5).baseline == 5


def test_a_file_that_sets_its_letters_above_the_pen_has_its_baseline_under_them():
    raised = font(L, baseline=8, source="a file")
    assert (raised.baseline, raised.placed()["L"].ascent) == (7, 4)


def test_a_line_is_the_file_s_own_or_else_a_row_more_than_the_ink():
    assert (font(L, G).line, font(L, G, line=9).line) == (5, 9)


def test_fixed_spacing_keeps_a_glyph_where_it_is_drawn_but_inside_its_cell():
    fixed = font(L, ZERO, spacing="fixed")
    placed = [fixed.with_drawing("1", ONE.glyph.shifted(dx, 0)).placed()["1"] for dx in range(6)]
    assert [(each.bearing, each.advance) for each in placed] == [
        (bearing, 4) for bearing in (0, 1, 2, 3, 3, 3)
    ]


def test_an_edit_of_an_imported_glyph_leaves_its_other_ink_where_it_was():
    stem = ONE._replace(glyph=ONE.glyph.shifted(3, 0), bearing=1, advance=6)
    imported = font(L._replace(bearing=0, advance=6), stem, spacing="imported")
    before = imported.placed()["1"].ink(0, 7)
    for x in (2, 4):
        wider = imported.with_drawing("1", stem.glyph.painted(x, 6, True)).placed()["1"]
        assert wider.ink(0, 7) == before | {(x - 2, 6)} and wider.advance == 6


def test_a_new_shape_stays_in_its_imported_cell_wherever_it_is_drawn():
    old = L._replace(glyph=L.glyph.shifted(2, 0), bearing=0, advance=4)
    imported = font(old, spacing="imported")
    assert imported.with_drawing("L", ZERO.glyph).placed()["L"].bearing == 0
    assert imported.with_drawing("L", ZERO.glyph.shifted(4, 0)).placed()["L"].bearing == 1
