import re

import numpy as np
import pytest

from som_tui.formats.fit import fit
from som_tui.glyph import Glyph


def strokes(height, width, thickness, across=(), down=()):
    """Straight strokes at the given shares of the height and the width."""
    ink = np.zeros((height, width), bool)
    for lines, shares in ((ink, across), (ink.T, down)):
        for share in shares:
            start = round(share * (len(lines) - thickness))
            lines[start : start + thickness] = True
    return ink


def test_no_ink_is_a_blank_glyph():
    assert fit(np.zeros((20, 20), bool)) == Glyph()


@pytest.mark.parametrize("size", [20, 100, 3000])
@pytest.mark.parametrize("share", np.linspace(0.3, 0.7, 9))
def test_a_hairline_survives_wherever_it_falls(size, share):
    rows = fit(strokes(size, size, 1, across=[share], down=[0, 1])).rows
    assert sorted(rows) == ["#######"] + ["#.....#"] * 6


def test_a_narrow_letter_keeps_a_gap_between_its_stems():
    assert fit(strokes(200, 40, 6, across=[1], down=[0, 0.5, 1])).rows == [".#.#.#."] * 6 + [
        ".#####."
    ]


def test_a_bold_letter_keeps_both_counters():
    rows = fit(strokes(100, 80, 22, across=[0, 0.5, 1], down=[0, 1])).rows
    assert "".join(row[3] for row in rows).replace("..", ".").count(".") == 2


def test_a_symmetric_letter_gets_a_middle_column():
    assert fit(strokes(100, 66, 8, across=[0], down=[0.5])).rows == ["#######"] + ["...#..."] * 6


def test_a_dash_and_a_bar_stay_thin():
    assert fit(np.ones((4, 100), bool)).box() == (0, 3, 6, 3)
    assert fit(np.ones((100, 10), bool)).box() == (3, 0, 3, 6)


def test_a_size_can_be_asked_for():
    ring = strokes(100, 100, 10, across=[0, 1], down=[0, 1])
    assert fit(ring, height=5, width=3).box() == (2, 1, 4, 5)


@pytest.mark.parametrize("height", range(8, 16))
@pytest.mark.parametrize("width", [3, 5, 7])
def test_a_tall_bitmap_keeps_its_crossbar_on_any_row(height, width):
    for row in range(2, height - 1):
        ink = strokes(height, width, 1, across=[0, row / (height - 1)], down=[0, 1])
        middle = "".join(cells[3] for cells in fit(ink).rows)
        assert re.fullmatch(r"#+\.+#+\.*", middle), row
