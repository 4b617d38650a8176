import numpy as np
import pytest

from som_tui.network import untrained
from som_tui.network.reading import Change
from som_tui.network.units import Units
from som_tui.sample import Sample
from som_tui.templates import from_sheet

CLOSE_B, DISTANT_B, SMALL_B = from_sheet("""
######.  .####..  .......
#.....#  .#...#.  .......
#.....#  .#...#.  ###....
#####..  .####..  #..#...
#.....#  .#...#.  ###....
#.....#  .#...#.  #..#...
######.  .####..  ###....
""")


def filed(*samples):
    """`growing` after these samples, and what the last of them changed."""
    network = untrained("growing")
    for sequence, sample in enumerate(samples, 1):
        numbered = sample._replace(sequence=sequence)
        units, change = network.learn(network.units[sample.letter], [numbered])
        network = network.with_units({sample.letter: units})
    return network, change


def applied(glyph):
    return Sample(glyph, "Test", "B")


def corrected(glyph, letter):
    return Sample(glyph, "Test", letter, taught=True, corrected=True)


def test_a_distant_b_makes_a_b2_that_reads_it_and_looks_like_it():
    network, change = filed(applied(DISTANT_B))
    assert change == Change(moved=(1,), added=2)
    winner = network.read(DISTANT_B).winner
    assert (winner.unit, network.picture(winner)) == ("B2", DISTANT_B)
    assert network.units["B"].born.tolist() == [0, 1]


@pytest.mark.parametrize("taught", [False, True])
def test_a_close_b_only_moves_b1(taught):
    network, change = filed(applied(CLOSE_B)._replace(taught=taught))
    assert change == Change(moved=(1,), added=None)
    before = untrained("growing").read(CLOSE_B).winner.activation
    assert network.read(CLOSE_B).winner.activation > before


def test_a_style_that_has_a_unit_makes_no_other_and_moves_that_one_most():
    _, change = filed(applied(DISTANT_B), applied(DISTANT_B))
    assert change == Change(moved=(2, 1), added=None)


def test_a_correction_always_adds_a_unit():
    assert filed(corrected(CLOSE_B, "B"))[1].added == 2


def test_teaching_what_the_starting_units_misread_is_a_correction():
    assert untrained("growing").read(DISTANT_B).letter != "B"
    assert filed(applied(DISTANT_B), applied(DISTANT_B)._replace(taught=True))[1].added == 3


def test_a_grown_unit_starts_the_same_whatever_came_before_it():
    alone, _ = filed(applied(SMALL_B))
    later, _ = filed(applied(DISTANT_B), applied(SMALL_B))
    assert (alone.units["B"].weights[1] == later.units["B"].weights[2]).all()


@pytest.mark.parametrize(("first", "second"), ["BR", "RB"])
def test_a_tie_between_letters_goes_to_the_newest_unit(first, second):
    network, _ = filed(corrected(SMALL_B, first), corrected(SMALL_B, second))
    winner, runner_up, _ = network.read(SMALL_B).best
    assert (winner.unit, runner_up.unit) == (f"{second}2", f"{first}2")
    assert winner.activation == pytest.approx(runner_up.activation)


def test_a_tie_within_a_letter_goes_to_the_newest_unit():
    network = untrained("growing")
    triplets = Units(network.units["B"].weights.repeat(3, axis=0), np.arange(3))
    assert network.with_units({"B": triplets}).read(CLOSE_B).winner.unit == "B3"
