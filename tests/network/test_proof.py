import pytest

from som_tui.characters import CAPITALS
from som_tui.network import untrained
from som_tui.network.proof import prove
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

every_letter = pytest.mark.parametrize("letter", CAPITALS)


def imported(name, glyphs):
    """The network after an unlabelled import, and its reading of each glyph on the way."""
    network, readings = untrained(name), []
    for sequence, glyph in enumerate(glyphs, 1):
        readings.append(network.read(glyph))
        letter = readings[-1].letter
        sample = Sample(glyph, "Run", letter, sequence=sequence)
        units, _ = network.learn(network.units[letter], [sample])
        network = network.with_units({letter: units})
    return network, readings


@every_letter
def test_a_misread_form_is_read_after_a_run_with_no_labels(letter):
    proof = prove(letter)
    assert proof.before == untrained("growing").read(proof.glyph)
    assert proof.before.letter != letter
    assert {step.reading.letter for step in proof.steps} == {letter}
    assert proof.after.letter == letter


@every_letter
def test_the_form_is_one_that_the_best_reader_knows(letter):
    assert untrained("shape").read(prove(letter).glyph).letter == letter


@every_letter
def test_a_run_is_short_and_never_shows_the_form(letter):
    proof = prove(letter)
    glyphs = [step.glyph for step in proof.steps]
    assert 2 <= len(set(glyphs)) == len(glyphs) <= 4
    assert not any(glyph.blank for glyph in glyphs)
    assert not {proof.glyph, TEMPLATES[letter]} & set(glyphs)


@every_letter
def test_importing_the_steps_reproduces_the_proof(letter):
    proof = prove(letter)
    glyphs = [step.glyph for step in proof.steps]
    growing, readings = imported("growing", glyphs)
    assert readings == [step.reading for step in proof.steps]
    assert growing.read(proof.glyph) == proof.after
    classic, readings = imported("classic", glyphs)
    assert readings == proof.classic_steps
    assert classic.read_all([proof.glyph, TEMPLATES[letter]]) == [
        proof.classic_after,
        proof.classic_template,
    ]


def test_all_26_runs_hold_in_one_library():
    proofs = [prove(letter) for letter in CAPITALS]
    network, readings = imported("growing", [s.glyph for proof in proofs for s in proof.steps])
    assert [reading.letter for reading in readings] == [
        proof.letter for proof in proofs for _ in proof.steps
    ]
    assert tuple(network.read(proof.glyph).letter for proof in proofs) == CAPITALS
    assert tuple(network.read(glyph).letter for glyph in TEMPLATES.values()) == CAPITALS
