from itertools import product

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.glyph import LETTERS, Glyph
from som_tui.network import NETWORKS, untrained
from som_tui.network.atlas import Atlas
from som_tui.network.proof import FORMS
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

SAMPLES = [
    Sample(glyphs[letter], font, letter)
    for font, glyphs in (("Wide", TEMPLATES), ("Narrow", FORMS))
    for letter in LETTERS
]
every_network = pytest.mark.parametrize("name", NETWORKS)


def nodes(chart):
    return product(*map(range, np.shape(chart.letters)))


def likeness(chart):
    """The share of nodes that have the letter of the node on their left."""
    letters = np.array(chart.letters)
    return (letters[:, 1:] == letters[:, :-1]).mean()


@every_network
@pytest.mark.parametrize("size", [(18, 18), (16, 40)])
def test_an_empty_library_still_maps_the_letters_in_regions(name, size):
    chart = Atlas(untrained(name), [], *size).trained()
    assert np.shape(chart.letters) == np.shape(chart.distances) == np.shape(chart.hits) == size
    assert set(np.ravel(chart.letters)) == set(LETTERS)
    assert likeness(chart) > 0.6
    assert not np.any(chart.hits)
    assert 0 <= np.min(chart.distances) < np.max(chart.distances) == 1
    assert chart.epoch == chart.epochs


@every_network
@pytest.mark.parametrize("samples", [[], SAMPLES[:1], SAMPLES])
def test_the_replay_sorts_noise_into_regions_and_both_errors_fall(name, samples):
    charts = list(Atlas(untrained(name), samples, 18, 18).replay())
    first, last = charts[0], charts[-1]
    assert [chart.epoch for chart in charts] == list(range(last.epochs + 1))
    assert likeness(first) < 0.2 < 0.55 < likeness(last)
    assert last.quantisation_error < 0.7 * first.quantisation_error
    assert last.topographic_error < 0.15 < 0.8 < first.topographic_error


@every_network
@pytest.mark.parametrize("size", [(6, 13), (13, 6), (1, 1)])
def test_each_sample_is_found_on_the_node_that_wins_it(name, size):
    chart = Atlas(untrained(name), SAMPLES, *size).trained()
    for sample in SAMPLES:
        assert sample in chart.samples_at(*chart.node_of(sample.glyph))
    assert [len(chart.samples_at(*node)) for node in nodes(chart)] == np.ravel(chart.hits).tolist()
    assert np.sum(chart.hits) == len(SAMPLES)


def test_each_unit_is_on_one_node_grown_ones_too():
    network = untrained("growing")
    cluster, _ = network.learn(network.clusters["B"], [Sample(FORMS["B"], "Narrow", "B")])
    chart = Atlas(network.with_clusters({"B": cluster}), [], 18, 18).trained()
    found = [(match, node) for node in nodes(chart) for match in chart.units_at(*node)]
    assert sorted(match.unit for match, _ in found) == sorted(["B2", *(f"{x}1" for x in LETTERS)])
    for match, (row, column) in found:
        assert match.letter == chart.letters[row][column]
        assert 0.95 < match.activation <= 1


def test_labels_play_no_part():
    unlabelled = [sample._replace(letter=None) for sample in SAMPLES]
    one, other = (Atlas(untrained("shape"), s, 9, 9).trained() for s in (SAMPLES, unlabelled))
    assert (one.letters, one.distances, one.hits) == (other.letters, other.distances, other.hits)


def test_the_seed_decides_the_replay():
    first, again, other = (
        [chart.letters for chart in Atlas(untrained("classic"), [], 9, 9, seed).replay()]
        for seed in (0, 0, 1)
    )
    assert first == again != other


def test_a_blank_grid_has_no_node():
    with pytest.raises(UserError, match="blank"):
        Atlas(untrained("shape"), [], 4, 4).trained().node_of(Glyph())
