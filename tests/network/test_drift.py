import pytest

from som_tui.builtin import NAMES
from som_tui.network.drift import after, fed_glyphs, held_out


def test_no_test_glyph_is_fed_even_in_another_place():
    fed = {sample.glyph.cornered() for font in NAMES for sample in fed_glyphs(font)}
    tested = [sample.glyph.cornered() for sample in held_out()]
    assert len(tested) == len(set(tested)) > 300 and fed.isdisjoint(tested)


def test_growing_gets_much_worse_while_shape_holds():
    assert after("growing", len(NAMES)).right < after("growing", 0).right * 0.6
    assert after("shape", len(NAMES)).right > after("shape", 0).right - 0.02 > 0.9


@pytest.mark.parametrize("name", ["growing", "shape"])
def test_it_turns_out_as_applying_the_same_glyphs_to_a_library_would(library, name):
    library.network_name = name
    for font in NAMES[:2]:
        for sample in fed_glyphs(font):
            library.import_samples([sample], unlabelled=True, characters="capitals")
    answers = [library.read(sample.glyph, "capitals").letter for sample in held_out()]
    right = sum(answer == s.letter for answer, s in zip(answers, held_out(), strict=True))
    assert after(name, 2).right == right / len(answers)
    truth = {sample.glyph: sample.letter for sample in fed_glyphs(NAMES[1])}
    filed = [s for s in library.samples() if s.font == NAMES[1] and s.letter]
    wrong = [(truth[s.glyph], s.letter) for s in filed if truth[s.glyph] != s.letter]
    assert [(s.letter, s.read_as) for s in after(name, 2).misfiled] == wrong
