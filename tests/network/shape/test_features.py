import numpy as np
import pytest

from som_tui.network.base import cells
from som_tui.network.shape.features import CHUNK, DIRECTIONS, FEATURES, ZONES, features, placement
from tests.network.alphabets import ALPHABETS, everywhere, glyph


def of(*glyphs):
    return features(cells(glyphs))


def test_every_glyph_has_features_of_length_one():
    found = of(glyph("#"), glyph("#######"), glyph("####### " * 7), *ALPHABETS["bold"].values())
    assert found.shape == (29, FEATURES)
    assert np.linalg.norm(found, axis=1) == pytest.approx(1, abs=1e-5)


def test_position_makes_no_difference():
    found = of(*everywhere(ALPHABETS["3x5"]["R"]))
    assert len(found) == 15
    assert np.abs(found - found[0]).max() < 1e-4


def test_size_makes_no_difference():
    small, large = of(glyph("#.. #.. ###"), glyph("##.... " * 4 + "###### " * 2))
    assert small == pytest.approx(large, abs=1e-4)


def test_a_thin_letter_is_not_stretched_into_a_block():
    stem, block = of(glyph("# " * 7), glyph("####### " * 7))
    assert stem @ block < 0.8


@pytest.mark.parametrize(
    ("picture", "facing"),
    [
        ("# # # # # # #", {0, 1}),
        ("#######", {2, 3}),
        ("....# ...#. ..#.. .#... #....", {4, 7}),
        ("#.... .#... ..#.. ...#. ....#", {5, 6}),
    ],
)
def test_a_stroke_excites_the_two_directions_that_its_edges_face(picture, facing):
    planes = of(glyph(picture)).reshape(-1, ZONES * ZONES)[:DIRECTIONS]
    assert set((planes**2).sum(axis=1).argsort()[-2:].tolist()) == facing


def test_a_glyph_has_the_same_features_alone_and_in_a_crowd():
    letters = [each for alphabet in ALPHABETS.values() for each in alphabet.values()]
    assert len(letters) > CHUNK
    assert np.abs(of(*letters) - np.vstack([of(each) for each in letters])).max() < 1e-5


def test_placement_counts_for_a_dot_and_not_for_a_letter():
    dot, letter = placement(cells([glyph("#"), ALPHABETS["3x5"]["R"]]), np.zeros(2, np.int64))
    assert np.linalg.norm(dot) > 1
    assert not letter.any()


def test_a_drop_is_the_same_as_drawing_lower():
    high, low = placement(cells([glyph("###"), glyph(". . ###")]), np.array([2, 0]))
    assert high == pytest.approx(low)
