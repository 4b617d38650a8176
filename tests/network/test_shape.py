import math
import random

import numpy as np
import pytest

from som_tui.glyph import CELLS, LETTERS, Glyph
from som_tui.network import backing, shape, shipped, untrained
from som_tui.network.cluster import Cluster
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.network.alphabets import ALPHABETS, everywhere, glyph

START = untrained("shape")
SHIPPED = len(START.start["A"].born)
RUNE = glyph("#...# ##.## #.#.# ##.## #...# #...# #...#")  # reads as M until it is taught


def flipped(of, rng, cells):
    for cell in rng.sample(range(CELLS), cells):
        of = Glyph(of.bits ^ 1 << cell)
    return of


def lessons(count, seed, letters=LETTERS, taught=0.5):
    """Damaged letters in sequence. Some are taught, and a few of those as the wrong letter."""
    rng, samples = random.Random(seed), []
    for sequence in range(1, count + 1):
        letter, is_taught = rng.choice(letters), rng.random() < taught
        like = rng.choice(LETTERS) if is_taught and rng.random() < 0.2 else letter
        drawn = flipped(rng.choice(list(ALPHABETS.values()))[like], rng, rng.randrange(4))
        corrected = is_taught and rng.random() < 0.1
        samples.append(Sample(drawn, "F", letter, is_taught, False, corrected, sequence=sequence))
    return samples


def learnt(samples, network=START):
    clusters = {}
    for letter in {sample.letter for sample in samples}:
        own = [sample for sample in samples if sample.letter == letter]
        clusters[letter] = network.learn(network.clusters[letter], own)[0]
    return network.with_clusters(clusters)


def taught(drawn, letter, sequence=1, network=START):
    corrected = network.read(drawn).letter != letter
    sample = Sample(drawn, "F", letter, taught=True, corrected=corrected, sequence=sequence)
    return learnt([sample], network)


def misread(network, alphabet):
    readings = network.read_all(list(alphabet.values()))
    return [letter for letter, r in zip(alphabet, readings, strict=True) if r.letter != letter]


@pytest.mark.parametrize("name", ALPHABETS)
def test_a_plain_capital_reads_rightly_at_every_size_and_position(name):
    for letter, drawn in ALPHABETS[name].items():
        assert {reading.letter for reading in START.read_all(everywhere(drawn))} == {letter}


def test_the_shipped_units_are_sure_of_every_template_with_no_promise_to_help_them():
    unpromised = START.with_clusters(
        {k: c._replace(taught=np.zeros((1, 2), np.int64)) for k, c in START.start.items()}
    )
    readings = unpromised.read_all(list(TEMPLATES.values()))
    assert [(r.letter, r.sure) for r in readings] == [(letter, True) for letter in LETTERS]


def test_an_untrained_activation_is_the_named_units_cosine():
    drawn = ALPHABETS["bold"]["R"]
    for match in START.read(drawn).best:
        unit = START.clusters[match.letter].weights[match.number - 1]
        assert match.activation == pytest.approx(unit @ START.inputs([drawn])[0], abs=1e-5)


def test_every_shipped_units_picture_reads_as_its_letter():
    pictures = {k: [Glyph(bits) for bits in c.pictures.tolist()] for k, c in START.start.items()}
    right = [r.letter == k for k, own in pictures.items() for r in START.read_all(own)]
    assert all(right)


def test_the_shipped_data_is_small():
    assert shipped.PATH.stat().st_size < 500_000


@pytest.mark.parametrize(
    "picture", ["#", "## ##", "# #", "###", "#######", "###### " * 2, "#### " * 5, "####### " * 7]
)
def test_a_dot_a_dash_or_a_block_is_never_sure_even_if_taught(picture):
    blob = glyph(picture)
    assert not any(reading.sure for reading in START.read_all(everywhere(blob)))
    reading = taught(blob, "O").read(blob)
    assert (reading.letter, reading.sure) == ("O", False)


@pytest.mark.parametrize(
    "picture", ["# " * 3, "# " * 5, "# " * 7, "## " * 5, "## " * 7, "### " * 7]
)
def test_an_upright_bar_is_an_i(picture):
    reading = START.read(glyph(picture))
    assert (reading.letter, reading.sure) == ("I", True)


def test_scribbles_are_seldom_sure():
    rng = random.Random(0)
    scribbles = [flipped(Glyph(), rng, rng.randint(10, 34)) for _ in range(1000)]
    assert sum(reading.sure for reading in START.read_all(scribbles)) <= 50
    trained = learnt(lessons(1000, seed=0, taught=0))
    assert sum(reading.sure for reading in trained.read_all(scribbles)) <= 100


def test_a_correction_grows_a_unit_that_is_a_perfect_match_and_looks_like_the_drawing():
    sample = Sample(RUNE, "F", "D", taught=True, corrected=True, sequence=1)
    cluster, change = START.learn(START.start["D"], [sample])
    assert change == ((), SHIPPED + 1)
    network = START.with_clusters({"D": cluster})
    for reading in network.read_all(everywhere(RUNE)):
        assert (reading.winner.unit, reading.sure) == (f"D{SHIPPED + 1}", True)
        assert reading.winner.activation == pytest.approx(1, abs=1e-3)
        assert network.picture(reading.winner) == RUNE


def test_drawings_like_a_corrected_one_follow_it_and_plain_letters_do_not():
    network = taught(RUNE, "D")
    shorter = glyph("#...# ##.## #.#.# ##.## #...# #...#")
    wider = glyph("#....# ##..## #.##.# ##..## #....# #....# #....#")
    for similar in (shorter, wider):
        assert (START.read(similar).letter, network.read(similar).letter) == ("M", "D")
    assert [misread(network, alphabet) for alphabet in ALPHABETS.values()] == [[]] * len(ALPHABETS)


def test_the_later_teaching_of_one_shape_stands_wherever_it_is_drawn():
    network, ring = START, ALPHABETS["5x5"]["O"]
    for sequence, letter in enumerate("DOQDDO", 1):
        network = taught(everywhere(ring)[sequence], letter, sequence, network)
        assert {(r.letter, r.sure) for r in network.read_all(everywhere(ring))} == {(letter, True)}


def test_a_template_may_be_taught_as_another_letter():
    assert misread(taught(TEMPLATES["O"], "D"), TEMPLATES) == ["O"]


@pytest.mark.parametrize("seed", range(3))
def test_templates_and_everything_taught_hold_whatever_is_learnt_later(seed, monkeypatch):
    monkeypatch.setattr(shape, "ROOM", 20)  # so that units are replaced too
    monkeypatch.setattr(shape, "CORRECTION_ROOM", 5)
    samples = lessons(1500, seed)
    promised = {drawn.cornered(): letter for letter, drawn in TEMPLATES.items()}
    promised |= {sample.glyph.cornered(): sample.letter for sample in samples if sample.taught}
    rivals = [  # each promised shape, applied as another letter
        Sample(drawn, "F", "X" if letter == "O" else "O", sequence=sequence)
        for sequence, (drawn, letter) in enumerate(promised.items(), len(samples) + 1)
    ]
    network = learnt(samples + rivals)
    readings = network.read_all(list(promised))
    assert [(r.letter, r.sure) for r in readings] == [(k, True) for k in promised.values()]
    for match in (match for reading in readings for match in reading.best):
        assert 0 <= match.activation <= 1
        assert not network.picture(match).blank


@pytest.mark.parametrize("letter", "BDMO")
def test_hundreds_of_one_letter_leave_the_others_readable(letter):
    rng = random.Random(0)
    forms = [alphabet[letter] for alphabet in ALPHABETS.values()] * 80
    network = learnt(
        [
            Sample(flipped(form, rng, 3), "F", letter, True, sequence=n)
            for n, form in enumerate(forms, 1)
        ]
    )
    assert [misread(network, alphabet) for alphabet in ALPHABETS.values()] == [[]] * len(ALPHABETS)


def test_a_full_letter_replaces_its_oldest_unit_but_keeps_its_corrections(monkeypatch):
    monkeypatch.setattr(shape, "ROOM", 10)
    applied = lessons(300, seed=1, letters="D", taught=0)[1:]
    cluster = learnt(applied, taught(RUNE, "D")).clusters["D"]
    assert len(cluster.born) == SHIPPED + 1 + 10
    assert cluster.pictures[SHIPPED] == RUNE.bits
    assert cluster.born[SHIPPED + 1 :].min() > 250


@pytest.mark.parametrize("seed", range(3))
def test_learning_is_the_same_to_the_bit_however_the_samples_are_split(seed, monkeypatch):
    monkeypatch.setattr(shape, "ROOM", 50)
    samples, rng = lessons(300, seed, letters="G"), random.Random(seed)
    whole, last = START.learn(START.start["G"], samples)
    cluster = START.start["G"]
    while samples:
        size = rng.choice([1, 1, 1, 2, 7, 40])
        cluster, change = START.learn(Cluster.from_bytes(cluster.to_bytes()), samples[:size])
        samples = samples[size:]
    assert (cluster.to_bytes(), change) == (whole.to_bytes(), last)


def test_learning_leaves_the_network_that_it_started_from_alone():
    before = [cluster.to_bytes() for cluster in START.clusters.values()]
    learnt(lessons(100, seed=0))
    assert [cluster.to_bytes() for cluster in START.clusters.values()] == before


# The pseudo-code, a number at a time.


def dot(u, v):
    return sum(x * y for x, y in zip(u, v, strict=True))


def toward(w, a, rate):
    moved = [x + rate * (y - x) for x, y in zip(w, a, strict=True)]
    length = math.sqrt(dot(moved, moved))
    return [x / length for x in moved]


def learn_literally(letter, samples):
    """Return the shipped units, and the grown ones as (weights, k)."""
    home = START.start[letter].weights.tolist()
    free, grown, corrections = list(home), [], 0
    for sample in (sample for sample in samples if sample.letter == letter):
        a = START.inputs([sample.glyph])[0].tolist()
        first_reading = max(LETTERS, key=lambda k: max(START.start[k].weights @ a))
        correction = sample.taught and (sample.corrected or first_reading != letter)
        if first_reading == letter and not correction:
            rate = 0.1
            for unit in sorted(range(len(free)), key=lambda unit: -dot(free[unit], a)):
                free[unit] = toward(free[unit], a, rate)
                rate /= 2
        if correction:
            corrections += 1
            grown.append((a, shape.CORRECTION_FALLOFF * math.sqrt(corrections)))
        elif first_reading == letter and all(
            dot(w, a) < shape.FAR_OFF for w in home + [w for w, _ in grown]
        ):
            grown.append((a, shape.FALLOFF))
    return [toward(w, copy, shape.LEASH) for w, copy in zip(home, free, strict=True)], grown


def read_literally(units, a):
    """Each letter's activation."""
    counts = sorted(len(grown) for _, grown in units.values())
    median = max(counts[13], 1)
    strength = backing.STRENGTH * math.sqrt((sum(count > 0 for count in counts) - 1) / 25)
    chance = backing.CHANCE + backing.CROWDING * math.log(median)
    activations = {}
    for letter, (leashed, grown) in units.items():
        base = max(dot(w, a) for w in leashed)
        backers = [dot(w, a) for w, _ in grown[: backing.QUOTA * median]] or [0, 0]
        first, second, *_ = sorted([*backers, -1], reverse=True)
        cosine = max((first + max(second, first - backing.GAP)) / 2, backing.BENEFIT * base)
        lift = strength * (cosine - chance) / (1 - chance)
        nearest, k = max([(dot(w, a), k) for w, k in grown], default=(-1, 0))
        if nearest > base:
            lift = max(lift, 1 - k * (1 - nearest))
        activations[letter] = base + max(lift, 0) * (1 - base)
    return activations


def test_learning_and_reading_follow_their_pseudo_code():
    samples = lessons(120, seed=4, letters=LETTERS[:20] + ("B",) * 8)
    network = learnt(samples)
    units = {letter: learn_literally(letter, samples) for letter in LETTERS}
    for letter, (leashed, grown) in units.items():
        expected = np.array(leashed + [w for w, _ in grown])
        assert np.abs(network.clusters[letter].weights - expected).max() < 1e-4
    inputs = network.inputs([sample.glyph for sample in lessons(15, seed=5)])
    for a, found in zip(inputs, network.compete(inputs, network.clusters).activations, strict=True):
        assert found == pytest.approx(list(read_literally(units, a.tolist()).values()), abs=1e-3)
