from itertools import product

import numpy as np
import pytest

from som_tui.characters import CAPITALS, kind_of
from som_tui.library.views.letter_map import EPOCHS, LetterMap
from som_tui.network import NETWORKS, untrained
from som_tui.network.proof import FORMS
from som_tui.progress import Cancelled
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

SAMPLES = [
    Sample(glyphs[letter], font, letter)
    for font, glyphs in (("Wide", TEMPLATES), ("Narrow", FORMS))
    for letter in CAPITALS
]
every_network = pytest.mark.parametrize("name", NETWORKS)


def nodes(state):
    return product(*map(range, np.shape(state.letters)))


def likeness(state):
    """The share of nodes that have the letter of the node on their left."""
    letters = np.array(state.letters)
    return (letters[:, 1:] == letters[:, :-1]).mean()


@every_network
@pytest.mark.parametrize("size", [(18, 18), (16, 40)])
def test_an_empty_library_still_maps_the_letters_in_regions(name, size):
    state = LetterMap(untrained(name), []).trained(*size)
    assert np.shape(state.letters) == np.shape(state.distances) == np.shape(state.hits) == size
    assert set(np.ravel(state.letters)) == set(CAPITALS)
    assert likeness(state) > 0.6
    assert not np.any(state.hits)
    assert 0 <= np.min(state.distances) < np.max(state.distances) == 1
    assert state.epoch == EPOCHS


@every_network
@pytest.mark.parametrize("samples", [[], SAMPLES[:1], SAMPLES])
def test_the_replay_sorts_noise_into_regions_and_both_errors_fall(name, samples):
    states = list(LetterMap(untrained(name), samples).replay(18, 18))
    first, last = states[0], states[-1]
    assert [state.epoch for state in states] == list(range(EPOCHS + 1))
    assert likeness(first) < 0.2 < 0.55 < likeness(last)
    assert last.errors.quantisation < 0.7 * first.errors.quantisation
    assert last.errors.topographic < 0.15 < 0.8 < first.errors.topographic


@every_network
@pytest.mark.parametrize("size", [(6, 13), (13, 6), (1, 1)])
def test_each_sample_is_found_on_the_node_that_wins_it(name, size):
    state = LetterMap(untrained(name), SAMPLES).trained(*size)
    for sample in SAMPLES:
        assert sample in state.samples_at(*state.node_of(sample.glyph))
    assert [len(state.samples_at(*node)) for node in nodes(state)] == np.ravel(state.hits).tolist()
    assert np.sum(state.hits) == len(SAMPLES)


def test_each_unit_is_on_one_node_grown_ones_too():
    network = untrained("growing")
    units, _ = network.learn(network.units["B"], [Sample(FORMS["B"], "Narrow", "B")])
    state = LetterMap(network.with_units({"B": units}), []).trained(18, 18)
    found = [(match, node) for node in nodes(state) for match in state.units_at(*node)]
    assert sorted(match.unit for match, _ in found) == sorted(["B2", *(f"{x}1" for x in CAPITALS)])
    for match, (row, column) in found:
        assert match.letter == state.letters[row][column]
        assert 0.95 < match.activation <= 1


def test_labels_play_no_part_in_training():
    unlabelled = [sample._replace(letter=None) for sample in SAMPLES]
    one, other = (LetterMap(untrained("shape"), s).trained(9, 9) for s in (SAMPLES, unlabelled))
    assert (one.distances, one.hits) == (other.distances, other.hits)


def test_a_node_shows_the_letter_that_most_of_its_samples_are_filed_under():
    ring = [Sample(FORMS["O"], font, letter) for font, letter in zip("abc", "O00", strict=True)]
    state = LetterMap(untrained("shape"), ring).trained(12, 12)
    row, column = state.node_of(FORMS["O"])
    assert (state.letters[row][column], state.hits[row][column]) == ("0", 3)


@every_network
@pytest.mark.parametrize("samples", [[], SAMPLES])
def test_a_replay_ends_on_the_trained_map(name, samples):
    *_, last = LetterMap(untrained(name), samples).replay(12, 14)
    state = LetterMap(untrained(name), samples).trained(12, 14)
    assert (last.letters, last.distances, last.hits) == (state.letters, state.distances, state.hits)


def test_other_kinds_join_the_map_only_where_the_library_has_samples_of_them():
    network = untrained("shape")
    seven, plus = Sample(FORMS["Z"], "Odd", "7", True), Sample(FORMS["X"], "Odd", "+", True)
    units = {s.letter: network.learn(network.start(s.letter), [s])[0] for s in (seven, plus)}
    for samples, kinds in (([], {"capitals"}), ([seven], {"capitals", "digits"})):
        state = LetterMap(network.with_units(units), samples).trained(20, 20)
        assert {kind_of(letter) for letter, _ in state.source.units} == kinds
        assert set(map(kind_of, np.ravel(state.letters))) <= kinds


@pytest.mark.parametrize("stage", ["Reading", "Training", "Placing"])
def test_every_stage_can_be_cancelled(stage):
    def progress(now, done, total):
        if now == stage and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        LetterMap(untrained("classic"), SAMPLES * 50, progress).trained(4, 4, progress)


def test_samples_beyond_those_trained_on_are_placed_too():
    state = LetterMap(untrained("classic"), SAMPLES * 500).trained(6, 6)
    assert np.sum(state.hits) == len(SAMPLES) * 500
