import math
import random

import numpy as np
import pytest

from som_tui.characters import CAPITALS, kind_of
from som_tui.errors import UserError
from som_tui.glyph import CELLS, Glyph
from som_tui.network import heights, untrained
from som_tui.network.shape import network as shape
from som_tui.network.shape import scoring, shipped
from som_tui.network.units import Units
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.network.alphabets import ALPHABETS, everywhere, glyph
from tests.network.characters import DIGITS, SMALL

START = untrained("shape")
SHIPPED = START.start("A").count
RUNE = glyph("#...# ##.## #.#.# ##.## #...# #...# #...#")  # reads as M until it is taught


def flipped(of, rng, cells):
    for cell in rng.sample(range(CELLS), cells):
        of = Glyph(of.bits ^ 1 << cell)
    return of


def teachings(count, seed, letters=CAPITALS, taught=0.5):
    """Damaged letters in sequence. Some are taught, and a few of those as the wrong letter."""
    rng, samples = random.Random(seed), []
    for sequence in range(1, count + 1):
        letter, is_taught = rng.choice(letters), rng.random() < taught
        like = rng.choice(CAPITALS) if is_taught and rng.random() < 0.2 else letter
        drawn = flipped(rng.choice(list(ALPHABETS.values()))[like], rng, rng.randrange(4))
        corrected = is_taught and rng.random() < 0.1
        samples.append(Sample(drawn, "F", letter, is_taught, False, corrected, sequence=sequence))
    return samples


def learnt(samples, network=START):
    units = {}
    for letter in {sample.letter for sample in samples}:
        own = [sample for sample in samples if sample.letter == letter]
        units[letter] = network.learn(network.units.get(letter, network.start(letter)), own)[0]
    return network.with_units(units)


def taught(drawn, letter, sequence=1, network=START, pinned=True, drop=0):
    sample = Sample(drawn, "F", letter, taught=True, pinned=pinned, drop=drop, sequence=sequence)
    return learnt([sample], network)


def misread(network, alphabet):
    readings = network.read_all(list(alphabet.values()))
    return [letter for letter, r in zip(alphabet, readings, strict=True) if r.letter != letter]


@pytest.mark.parametrize("name", ALPHABETS)
def test_a_plain_capital_reads_rightly_at_every_size_and_position(name):
    for letter, drawn in ALPHABETS[name].items():
        assert {reading.letter for reading in START.read_all(everywhere(drawn))} == {letter}


@pytest.mark.parametrize("kind", ["digits", "small"])
def test_plain_digits_and_small_letters_read_rightly_among_their_kind(kind):
    for alphabet in (DIGITS if kind == "digits" else SMALL).values():
        readings = START.read_all(list(alphabet.values()), kind)
        assert [reading.letter for reading in readings] == list(alphabet)


@pytest.mark.parametrize("letter", "23479aeg")
def test_a_plain_character_that_is_unlike_any_capital_reads_as_itself_by_default(letter):
    styles = [*DIGITS.values(), SMALL["5 wide"], SMALL["4 wide"], SMALL["tall"]]
    forms = [style[letter] for style in styles if letter in style]
    assert [reading.letter for reading in START.read_all(forms)] == [letter] * len(forms)


def test_a_digit_that_wins_is_as_sure_as_its_lead_and_shows_its_activation():
    reading = START.read(glyph("##### ....# ...#. ..#.. ..#.. ..#.. ..#.."))
    assert (reading.letter, reading.sure) == ("7", True)
    assert reading.winner.score == pytest.approx(reading.winner.activation)


def test_a_bold_small_letter_reads_as_itself_or_is_unsure():
    """Bold type often has a capital in the shape of a small letter."""
    for letter, drawn in SMALL["bold"].items():
        reading = START.read(drawn)
        assert letter in [match.letter for match in reading.best[: 1 if reading.sure else 2]]


def test_a_ring_is_an_o_unless_only_digits_compete():
    ring = DIGITS["round"]["0"]
    assert [START.read(ring, among).letter for among in (None, "ascii", "digits")] == list("OO0")
    winner = START.read(ring, "digits").winner
    assert (winner.score, winner.unit) == (winner.activation, f"0#{winner.number}")


def test_another_character_competes_once_it_is_taught_and_until_it_is_forgotten():
    heart = glyph(".##.##. #..#..# #.....# #.....# .#...#. ..#.#.. ...#...")
    shorter = glyph(".##.##. #..#..# #.....# .#...#. ..#.#.. ...#...")
    network = taught(heart, "♥")
    assert (START.knows("♥"), network.knows("♥")) == (False, True)
    assert network.read(shorter).letter == "♥"
    assert [match.unit for match in network.read(RUNE, "others").best] == ["♥#1"]
    with pytest.raises(UserError, match="teach it one first"):
        network.with_units({"♥": START.start("♥")}).read(heart, "others")


def test_size_and_height_tell_marks_apart_that_were_not_taught_in_just_that_form():
    marks = {".": ". . . . . . #", "'": "# #", "-": ". . . ####", "_": ". . . . . . #####"}
    network = learnt([Sample(glyph(marks[k]), "F", k, True, sequence=1) for k in marks])
    others = {".": ". . . . . ## ##", "'": "## ##", "-": ". . . #####", "_": ". . . . . . ####"}
    readings = network.read_all([glyph(picture) for picture in others.values()], "others")
    assert [reading.letter for reading in readings] == list(others)
    assert network.read(glyph(". . . . ######"), drop=2).letter == "_"


def test_the_shipped_units_are_sure_of_every_template_with_no_exact_match_to_help_them():
    bare = START.with_units({k: u._replace(taught=u.taught[:0]) for k, u in START.units.items()})
    readings = bare.read_all(list(TEMPLATES.values()))
    assert [(r.letter, r.sure) for r in readings] == [(letter, True) for letter in CAPITALS]


def test_an_activation_is_always_the_named_units_cosine_and_scores_fall():
    samples = teachings(300, seed=2)
    network = taught(DIGITS["round"]["0"], "0", 301, learnt(samples))
    glyphs = [DIGITS["round"]["0"], *DIGITS["bold"].values(), *(s.glyph for s in samples)]
    for a, reading in zip(network.inputs(glyphs), network.read_all(glyphs), strict=True):
        for match in reading.best:
            cosines = network.units[match.letter].weights @ a
            assert match.activation == pytest.approx(cosines[match.number - 1], abs=1e-5)
            assert match.activation == pytest.approx(cosines.max(), abs=1e-5)
        assert 1 >= reading.best[0].score >= reading.best[1].score >= reading.best[2].score >= 0


def test_a_glyphs_input_vector_reads_as_the_glyph_does():
    glyphs = [*ALPHABETS["bold"].values(), *DIGITS["5x7"].values()]
    assert START.letters_of(START.inputs(glyphs)) == [r.letter for r in START.read_all(glyphs)]


def test_every_shipped_units_picture_reads_as_its_character_among_its_kind():
    for letter, units in START.units.items():
        pictures = [Glyph(bits) for bits in units.pictures.tolist()]
        assert {r.letter for r in START.read_all(pictures, kind_of(letter))} == {letter}


def test_the_shipped_data_is_small():
    assert shipped.PATH.stat().st_size < 600_000


@pytest.mark.parametrize(
    "picture", ["#", "## ##", "# #", "###", "#######", "###### " * 2, "#### " * 5, "####### " * 7]
)
def test_a_dot_a_dash_or_a_block_is_unsure_until_it_is_taught(picture):
    blob = glyph(picture)
    assert not any(reading.sure for reading in START.read_all(everywhere(blob)))
    reading = taught(blob, "■").read(blob)
    assert (reading.letter, reading.sure) == ("■", True)


@pytest.mark.parametrize(
    "picture", ["# " * 4, "# " * 5, "# " * 7, "## " * 5, "## " * 7, "### " * 7]
)
def test_an_upright_bar_is_an_i(picture):
    reading = START.read(glyph(picture))
    assert (reading.letter, reading.sure) == ("I", True)


def test_scribbles_are_seldom_sure():
    rng = random.Random(0)
    scribbles = [flipped(Glyph(), rng, rng.randint(10, 34)) for _ in range(1000)]
    assert sum(reading.sure for reading in START.read_all(scribbles)) <= 50
    trained = learnt(teachings(1000, seed=0, taught=0))
    assert sum(reading.sure for reading in trained.read_all(scribbles)) <= 100


def test_a_new_picture_grows_a_unit_that_is_a_perfect_match_and_looks_like_the_drawing():
    sample = Sample(RUNE, "F", "D", taught=True, corrected=True, sequence=1)
    units, change = START.learn(START.start("D"), [sample])
    assert change == ((), SHIPPED + 1, False)
    network = START.with_units({"D": units})
    for reading in network.read_all(everywhere(RUNE)):
        assert (reading.winner.unit, reading.sure) == (f"D{SHIPPED + 1}", True)
        assert reading.winner.activation == pytest.approx(1, abs=1e-3)
        assert network.picture(reading.winner) == RUNE


def test_drawings_like_a_corrected_one_follow_it_and_plain_letters_do_not():
    network = taught(RUNE, "D")
    shorter = glyph("#...# ##.## #.#.# ##.## #...# #...#")
    wider = glyph("#....# ##..## #.##.# ##..## #....# #....# #....#")
    assert [(r.letter, r.sure) for r in START.read_all([shorter, wider])] == [("M", True)] * 2
    assert network.read(wider).letter == "D"
    further_off = network.read(shorter)
    assert ({m.letter for m in further_off.best[:2]}, further_off.sure) == ({"M", "D"}, False)
    assert [misread(network, alphabet) for alphabet in ALPHABETS.values()] == [[]] * len(ALPHABETS)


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


def test_a_full_letter_replaces_its_oldest_unit(monkeypatch):
    monkeypatch.setattr(shape, "MAX_GROWN", 10)
    units = learnt(teachings(300, seed=1, letters="D", taught=0)).units["D"]
    assert units.count == SHIPPED + 10
    assert units.born[SHIPPED:].min() > 250


@pytest.mark.parametrize("seed", range(3))
def test_learning_is_the_same_to_the_bit_however_the_samples_are_split(seed, monkeypatch):
    monkeypatch.setattr(shape, "MAX_GROWN", 50)
    samples, rng = teachings(300, seed, letters="G"), random.Random(seed)
    whole, last = START.learn(START.start("G"), samples)
    units = START.start("G")
    while samples:
        size = rng.choice([1, 1, 1, 2, 7, 40])
        units, change = START.learn(Units.from_bytes(units.to_bytes()), samples[:size])
        samples = samples[size:]
    assert (units.to_bytes(), change) == (whole.to_bytes(), last)


def test_learning_leaves_the_network_that_it_started_from_alone():
    before = [units.to_bytes() for units in START.units.values()]
    learnt(teachings(100, seed=0))
    assert [units.to_bytes() for units in START.units.values()] == before


# The pseudo-code, a number at a time.


def dot(u, v):
    return sum(x * y for x, y in zip(u, v, strict=True))


def toward(w, a, rate):
    moved = [x + rate * (y - x) for x, y in zip(w, a, strict=True)]
    length = math.sqrt(dot(moved, moved))
    return [x / length for x in moved]


def learn_literally(letter, samples):
    """Return the grown units."""
    grown = []
    for sample in (sample for sample in samples if sample.letter == letter):
        a = START.inputs([sample.glyph])[0].tolist()
        cosines = [dot(w, a) for w in grown]
        if max(cosines, default=0) >= shape.CLOSE:
            best = cosines.index(max(cosines))
            grown[best] = toward(grown[best], a, 0.1)
        else:
            grown.append(a)
    return grown


def score_literally(letter, grown, a):
    s = max([0, *(dot(w, a) for w in START.start(letter).weights.tolist())])
    g = max([0, *(dot(w, a) for w in grown)])
    return max(s, (s + g) / 2 - shape.DISCOUNT, g**shape.POWER)


def handicapped(matches):
    for small in heights.CASE_PAIRS:
        matches[small] = matches[small.upper()] = max(matches[small], matches[small.upper()])
    lowered = {
        c: m * (1 if c in CAPITALS else scoring.OTHER_KIND_ALONE) for c, m in matches.items()
    }
    return lowered if max(lowered, key=lowered.get) in CAPITALS else matches


def test_learning_and_reading_follow_their_docstring():
    samples = teachings(120, seed=4, letters=CAPITALS[:20] + ("B",) * 8, taught=0)
    samples = [s._replace(letter={"C": "c", "D": "%"}.get(s.letter, s.letter)) for s in samples]
    network = learnt(samples)
    grown = {letter: learn_literally(letter, samples) for letter in network.units}
    assert sum(map(len, grown.values())) < len(samples)
    for letter, units in network.units.items():
        expected = np.array(START.start(letter).weights.tolist() + grown[letter])
        assert np.abs(units.weights - expected).max() < 1e-4
    glyphs = [sample.glyph for sample in teachings(15, seed=5, letters="BCD")] + [
        DIGITS["5x7"]["7"]
    ]
    for a, reading in zip(network.inputs(glyphs).tolist(), network.read_all(glyphs), strict=True):
        scores = handicapped({c: score_literally(c, own, a) for c, own in grown.items()})
        best = sorted(scores, key=scores.get, reverse=True)[:3]
        assert [match.letter for match in reading.best] == best
        assert [m.score for m in reading.best] == pytest.approx([scores[k] for k in best], abs=1e-3)
