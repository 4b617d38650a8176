from itertools import product

import pytest

from som_tui.characters import CAPITALS
from som_tui.library.views.letter_map import LetterMap
from som_tui.network import untrained
from som_tui.ui.widgets.map_view import node_cells


@pytest.mark.parametrize("name", ["shape", "classic"])
def test_no_two_neighbouring_regions_have_one_tint(name):
    cells = node_cells(LetterMap(untrained(name), []).trained(17, 20), "Letters")
    for y, x, (dy, dx) in product(range(16), range(19), [(0, 1), (1, 0), (1, 1)]):
        one, other = cells[y][x], cells[y + dy][x + dx]
        assert (one.text == other.text) == (one.style == other.style)


def test_the_u_matrix_names_each_letter_once():
    state = LetterMap(untrained("shape"), []).trained(18, 20)
    text = "".join(cell.text for row in node_cells(state, "U-matrix") for cell in row)
    assert sorted(filter(str.isalpha, text)) == list(CAPITALS)
