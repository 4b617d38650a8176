"""What `classic` does, and with it `growing` wherever the two agree."""

import random
from itertools import pairwise

import numpy as np
import pytest

from som_tui.characters import CAPITALS
from som_tui.errors import UserError
from som_tui.glyph import CELLS, Glyph
from som_tui.network import untrained
from som_tui.network.base import BATCH, cells
from som_tui.network.classic import Classic
from som_tui.network.growing import Growing
from som_tui.network.reading import Change
from som_tui.network.rule import random_weights, training
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.network import literal

both = pytest.mark.parametrize("name", ["classic", "growing"])


def damaged_samples(letters, count, seed):
    """Templates with up to 12 cells flipped, variously applied, taught and corrected."""
    generator = random.Random(seed)
    samples = []
    for sequence in range(1, count + 1):
        letter = generator.choice(letters)
        flips = sum(1 << cell for cell in generator.sample(range(CELLS), generator.randrange(13)))
        taught, corrected = generator.choice([(False, False), (True, False), (True, True)])
        glyph = Glyph(TEMPLATES[letter].bits ^ flips)
        samples.append(
            Sample(glyph, "Damaged", letter, taught, corrected=corrected, sequence=sequence)
        )
    return samples


@pytest.mark.parametrize("kind", [Classic, Growing])
def test_all_26_templates_are_read_for_each_of_100_seeds(kind):
    for seed in range(100):
        readings = kind(seed).read_all(list(TEMPLATES.values()))
        assert [reading.winner.unit for reading in readings] == [f"{x}1" for x in CAPITALS], seed


def test_a_template_takes_about_seven_updates():
    steps = list(training(random_weights(26, CELLS, 0), cells(list(TEMPLATES.values()))))
    assert 6 <= len(steps) / 26 <= 8


def test_the_a_is_pointed():
    assert all(literal.cells(TEMPLATES["A"])[cell - 1] for cell in (4, 10, 11, 12, 43, 49))


@pytest.mark.parametrize(("kind", "slow"), [(Classic, literal.Classic), (Growing, literal.Growing)])
@pytest.mark.parametrize(("seed", "letters"), [(0, CAPITALS), (1, "BOQ"), (2, "E")])
def test_reading_and_learning_follow_the_pseudo_code(kind, slow, seed, letters):
    network, reference = kind(seed), slow(TEMPLATES, seed)
    for sample in damaged_samples(letters, 80, seed):
        cosine, letter, number = reference.read(sample.glyph)
        close = pytest.approx(cosine, 1e-5)
        assert network.read(sample.glyph).winner == (letter, number, close, close)
        reference.file(sample)
        units, _ = network.learn(network.units[sample.letter], [sample])
        network = network.with_units({sample.letter: units})
    for letter in CAPITALS:
        expected = np.array(reference.units[letter])
        assert network.units[letter].weights == pytest.approx(expected, abs=1e-5)


@both
@pytest.mark.parametrize("cuts", [range(61), (0, 1, 60), (0, 17, 18, 45, 60), (0, 59, 60)])
def test_learning_is_the_same_however_samples_are_split(name, cuts):
    network, samples = untrained(name), damaged_samples("R", 60, seed=3)
    whole, last_change = network.learn(network.start("R"), samples)
    units = network.start("R")
    for first, end in pairwise(cuts):
        units, change = network.learn(units, samples[first:end])
    assert (units.to_bytes(), change) == (whole.to_bytes(), last_change)


@both
def test_learning_leaves_the_network_that_it_started_from_alone(name):
    network = untrained(name)
    before = network.units["R"].to_bytes()
    units, _ = network.learn(network.units["R"], damaged_samples("R", 5, seed=0))
    assert network.with_units({"R": units}).units["R"].to_bytes() != before
    assert network.units["R"].to_bytes() == before


def test_classic_never_grows_even_when_corrected():
    network = untrained("classic")
    sample = Sample(TEMPLATES["X"], "Odd", "B", taught=True, corrected=True)
    units, change = network.learn(network.units["B"], [sample])
    assert (len(units.weights), change) == (1, Change(moved=(1,), added=None))


@both
def test_a_reading_is_three_letters_best_first_and_always_sure(name):
    for glyph in (TEMPLATES["E"], Glyph(1), Glyph(2**CELLS - 1)):
        reading = untrained(name).read(glyph)
        first, second, third = (match.activation for match in reading.best)
        assert 1 >= first >= second >= third >= 0
        assert len({match.letter for match in reading.best}) == 3
        assert reading.sure


def test_more_glyphs_than_a_batch_are_read_in_order():
    times = BATCH // 26 + 1
    readings = untrained("classic").read_all(list(TEMPLATES.values()) * times)
    assert tuple(reading.letter for reading in readings) == CAPITALS * times


@both
def test_a_blank_grid_is_refused(name):
    with pytest.raises(UserError, match="blank"):
        untrained(name).read_all([TEMPLATES["A"], Glyph()])


@both
def test_only_capitals_are_learnt_or_read(name):
    network = untrained(name)
    assert [network.learns(letter) for letter in "Aa7°"] == [True, False, False, False]
    assert network.read(TEMPLATES["Z"], "ascii") == network.read(TEMPLATES["Z"])
    with pytest.raises(UserError, match="use the network shape"):
        network.read(TEMPLATES["Z"], "digits")


def test_a_starting_unit_looks_like_its_template():
    network = untrained("classic")
    for template in TEMPLATES.values():
        assert network.picture(network.read(template).winner) == template
