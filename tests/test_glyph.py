import random
from itertools import product

import pytest

from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.templates import from_sheet

L, CORNERED_L, FAR_L = from_sheet("""
.......  #......  .......
..#....  #......  .......
..#....  #......  .......
..#....  ###....  ....#..
..###..  .......  ....#..
.......  .......  ....#..
.......  .......  ....###
""")
EVERY_CELL = list(product(range(SIDE), repeat=2))


def inked(glyph):
    return {(x, y) for x, y in EVERY_CELL if glyph.rows[y][x] == "#"}


def scribbles():
    generator = random.Random(0)
    for _ in range(300):
        cells = generator.sample(range(CELLS), generator.randint(1, 6))
        yield Glyph(sum(1 << cell for cell in cells))


def test_a_picture_comes_back_as_it_was_given():
    rows = ["#.....#", ".#.....", "..#....", ".......", "....##.", ".......", "......#"]
    assert Glyph.from_rows(rows).rows == rows


@pytest.mark.parametrize("rows", [[], ["#######"] * 6, ["########"] * 7, ["ooooooo"] * 7])
def test_what_is_not_a_7x7_picture_is_refused(rows):
    with pytest.raises(ValueError):
        Glyph.from_rows(rows)


def test_painting_changes_one_cell_of_a_copy():
    for x, y in EVERY_CELL:
        assert L.ink(x, y) == ((x, y) in inked(L))
        assert inked(L.painted(x, y, True)) == inked(L) | {(x, y)}
        assert inked(L.painted(x, y, False)) == inked(L) - {(x, y)}


def test_only_a_grid_with_no_ink_is_blank():
    assert Glyph().blank
    assert not any(Glyph().painted(x, y, True).blank for x, y in EVERY_CELL)


def test_the_box_is_the_smallest_that_holds_the_ink():
    for glyph in scribbles():
        xs, ys = zip(*inked(glyph), strict=True)
        assert glyph.box() == (min(xs), min(ys), max(xs), max(ys))


def test_a_shift_moves_every_cell_and_stops_at_the_edge():
    assert inked(L.shifted(1, -1)) == {(x + 1, y - 1) for x, y in inked(L)}
    assert L.shifted(9, 9) == FAR_L == FAR_L.shifted(1, 1)
    assert Glyph().shifted(1, 1) == Glyph()


def test_no_shift_loses_ink_or_changes_the_shape():
    for glyph, (dx, dy) in product(scribbles(), product((-9, -1, 0, 2), repeat=2)):
        shifted = glyph.shifted(dx, dy)
        assert len(inked(shifted)) == len(inked(glyph))
        assert shifted.cornered() == glyph.cornered()


def test_a_shape_is_cornered_alike_wherever_it_was_drawn():
    assert L.cornered() == FAR_L.cornered() == CORNERED_L
