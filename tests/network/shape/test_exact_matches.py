import pytest

from som_tui.network.heights import FontContext
from som_tui.network.shape import network as shape
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.network.alphabets import ALPHABETS, everywhere, glyph
from tests.network.shape.test_network import RUNE, START, learnt, misread, taught, teachings

RING = ALPHABETS["5x5"]["O"].cornered()
DOT = glyph("#")


def test_the_later_teaching_of_one_shape_stands_wherever_it_is_drawn():
    network, ring = START, ALPHABETS["5x5"]["O"]
    for sequence, letter in enumerate("DOQDDO", 1):
        network = taught(everywhere(ring)[sequence], letter, sequence, network)
        assert {(r.letter, r.sure) for r in network.read_all(everywhere(ring))} == {(letter, True)}


def test_a_template_may_be_taught_as_another_letter():
    assert misread(taught(TEMPLATES["O"], "D"), TEMPLATES) == ["O"]


@pytest.mark.parametrize("seed", range(3))
def test_templates_and_everything_taught_hold_whatever_is_learnt_later(seed, monkeypatch):
    monkeypatch.setattr(shape, "MAX_GROWN", 20)  # so that units are replaced too
    samples = [sample._replace(pinned=sample.taught) for sample in teachings(1500, seed)]
    kept = {drawn.cornered(): letter for letter, drawn in TEMPLATES.items()}
    kept |= {sample.glyph.cornered(): sample.letter for sample in samples if sample.taught}
    rivals = [  # each kept shape, applied as another letter
        Sample(drawn, "F", "X" if letter == "O" else "O", sequence=sequence)
        for sequence, (drawn, letter) in enumerate(kept.items(), len(samples) + 1)
    ]
    network = learnt(samples + rivals)
    readings = network.read_all(list(kept))
    assert [(r.letter, r.sure) for r in readings] == [(k, True) for k in kept.values()]
    for match in (match for reading in readings for match in reading.best):
        assert 0 <= match.score <= 1
        assert not network.picture(match).blank


def test_a_pinned_drawing_outlasts_any_import_and_yields_to_a_newer_pin():
    network = taught(RING, "O", 2, taught(RING, "0", 1), pinned=False)
    winner = network.read(RING).winner
    assert {r.letter for r in network.read_all(everywhere(RING))} == {"0"}
    assert winner.score == 1
    assert taught(RING, "o", 3, network).read(RING).letter == "o"


@pytest.mark.parametrize("order", ["0Oo", "O0o", "o0O"])
def test_a_picture_that_fonts_hold_as_several_characters_reads_as_the_capital(order):
    network = learnt([Sample(RING, "F", k, True, sequence=n) for n, k in enumerate(order, 1)])
    readings = [network.read(RING, among) for among in (None, "digits", "small")]
    assert [(r.letter, r.sure) for r in readings] == [("O", True), ("0", True), ("o", True)]


@pytest.mark.parametrize("order", ["EF", "FE", "SF"])
def test_of_two_labels_that_files_give_one_picture_the_better_match_wins(order):
    true_f = ALPHABETS["5x5"]["F"]
    network = learnt([Sample(true_f, "F", x, True, sequence=n) for n, x in enumerate(order, 1)])
    readings = [network.read(true_f, context=x) for x in (None, FontContext())]
    assert [(r.verdict, r.sure, r.best[1].score < 0.9) for r in readings] == [("F", True, True)] * 2


def test_a_file_that_mislabels_a_template_does_not_take_it():
    assert taught(TEMPLATES["F"], "E", pinned=False).read(TEMPLATES["F"]).letter == "F"


def test_a_fonts_small_letter_holds_only_at_its_own_height():
    low = RING.shifted(0, 2)
    network = learnt([Sample(RING, "F", "O", sequence=2)], taught(low, "o", pinned=False))
    assert [network.read(each).letter for each in (low, RING)] == ["o", "O"]


def test_no_font_takes_a_bare_bar_from_the_i():
    bar = glyph("# " * 7)
    assert taught(bar, "|", pinned=False).read(bar).letter == "I"
    assert taught(bar, "1").read(bar).letter == "1"


@pytest.mark.parametrize("pinned", [True, False])
def test_one_shape_at_two_heights_is_two_characters(pinned):
    network = taught(DOT, "'", 2, taught(DOT.shifted(0, 6), ".", 1), pinned)
    assert [network.read(DOT.shifted(3, row)).letter for row in (0, 6)] == ["'", "."]


def test_a_drop_tells_pinned_characters_apart():
    network = taught(RUNE, "p", 2, taught(RUNE, "P", 1), drop=2)
    assert [network.read(RUNE, drop=drop).letter for drop in (0, 2)] == ["P", "p"]


def test_teaching_one_picture_again_and_again_takes_no_more_room():
    network = learnt([Sample(RUNE, "F", "%", True, sequence=n) for n in range(1, 50)])
    assert (network.units["%"].count, len(network.units["%"].taught)) == (1, 1)
