"""Reading a glyph alone, in its font, and as one of an alphabet."""

import random

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.characters import CAPITALS, DIGITS, SMALL, kind_of
from som_tui.font import Font
from som_tui.network import untrained
from som_tui.network.heights import FontContext, Heights
from som_tui.sample import Sample
from tests.driving import SCRAWL, built_in, smudged
from tests.network.alphabets import glyph
from tests.network.shape.test_network import START, taught

PLAIN = builtin_fonts()["Plain"]
SEVEN_HIGH, FIVE_HIGH = (FontContext(capitals=Heights(top, 6)) for top in (0, 2))
RING = glyph(".###. #...# #...# #...# #...# #...# .###.").cornered()
LOW_RING = glyph(".###. #...# #...# #...# .###.").cornered().shifted(0, 2)
P = glyph("####. #...# #...# ####. #.... #....").cornered()


def letters(readings):
    return [reading.letter for reading in readings]


def test_a_picture_that_two_kinds_share_is_surely_the_capital_and_names_the_other():
    assert (START.read(RING).verdict, START.read(RING).sure) == ("O, or 0", True)
    assert START.read(PLAIN.glyphs["s"].glyph).verdict == "S, or s"
    assert START.read(PLAIN.glyphs["E"].glyph).verdict == "E"


def test_plains_characters_all_read_as_themselves_in_plain():
    own = [PLAIN.glyphs[x] for x in (*CAPITALS, *DIGITS, *SMALL)]
    readings = [
        START.read(s.glyph, None, s.drop, FontContext.of(PLAIN, kind_of(s.letter))) for s in own
    ]
    assert letters(readings) == [sample.letter for sample in own]


@pytest.mark.parametrize(
    ("drawn", "capitals", "letter"),
    [
        (LOW_RING, SEVEN_HIGH, "o"),
        (LOW_RING, FIVE_HIGH, "O"),
        (LOW_RING, FontContext(capitals=Heights(1, 6)), "o"),
        (LOW_RING, None, "O"),
        (LOW_RING.shifted(0, -1), SEVEN_HIGH, "o"),  # off the baseline
        (glyph(". .###. #...# #...# #...# #...# .###."), SEVEN_HIGH, "O"),  # only uneven
        (RING, SEVEN_HIGH._replace(expected="small", low_rows=5), "O"),  # too tall for an o
        (RING, SEVEN_HIGH._replace(expected="small", low_rows=7), "o"),  # as in handwriting
        (LOW_RING, FontContext(capitals=Heights(0, 4)), "O"),  # the same size, drawn lower
    ],
)
def test_height_chooses_the_case(drawn, capitals, letter):
    assert START.read(drawn, None, 0, capitals).letter == letter


def test_where_height_chose_the_reading_is_sure_and_its_scores_still_fall():
    reading = START.read(LOW_RING, None, 0, SEVEN_HIGH)
    assert (reading.verdict, reading.sure) == ("o", True)
    assert sorted(reading.best, key=lambda match: -match.score) == list(reading.best)


def test_the_expected_kind_decides_a_picture_that_several_kinds_share():
    contexts = [FontContext(kind) for kind in ("capitals", "digits", "small")]
    assert letters(START.read(RING, None, 0, each) for each in contexts) == ["O", "0", "o"]


def test_the_expected_kind_decides_among_the_characters_that_a_person_taught():
    network = taught(RING, "0", 2, taught(RING, "O", 1))
    contexts = [FontContext(kind) for kind in ("capitals", "digits")]
    assert letters(network.read(RING, None, 0, each) for each in contexts) == ["O", "0"]


@pytest.mark.parametrize("context", [None, FontContext(), SEVEN_HIGH])
def test_a_plain_capital_is_offered_no_alternative(context):
    glyphs = [PLAIN.glyphs[x].glyph for x in CAPITALS if x != "O"]
    assert [START.read(each, None, 0, context).other for each in glyphs] == [None] * len(glyphs)


@pytest.mark.parametrize("context", [None, SEVEN_HIGH, FontContext("digits")])
def test_an_alternative_is_always_among_the_best_three(context):
    glyphs = [sample.glyph for name in builtin_fonts() for sample in built_in(name)]
    offering = [r for each in glyphs if (r := START.read(each, None, 0, context)).other]
    assert offering and all(r.other in letters(r.best[1:]) for r in offering)


@pytest.mark.parametrize(
    ("drawn", "typed", "font", "advice"),
    [
        (PLAIN.glyphs["F"].glyph, "f", FontContext(), "F"),
        (LOW_RING, "O", SEVEN_HIGH, "o"),
        (RING, "o", SEVEN_HIGH, "O"),
        (LOW_RING, "o", FontContext(), None),  # nothing shows how tall the capitals are
        (RING, "o", SEVEN_HIGH._replace(low_rows=7), None),  # its small letters fill the grid
        (SCRAWL, "h", SEVEN_HIGH, None),  # like neither case
        (RING, "0", SEVEN_HIGH, None),
    ],
)
def test_the_other_case_is_advised_only_if_it_clearly_suits_better(drawn, typed, font, advice):
    assert START.better_case(typed, drawn, 0, font) == advice


def test_a_letter_that_hangs_is_small_with_or_without_a_font():
    for capitals in (None, SEVEN_HIGH):
        assert letters(START.read(P, None, drop, capitals) for drop in (0, 2)) == ["P", "p"]


def test_height_outweighs_another_fonts_picture_but_not_a_persons():
    assert taught(LOW_RING, "O", pinned=False).read(LOW_RING, None, 0, SEVEN_HIGH).letter == "o"
    assert taught(LOW_RING, "o", pinned=False).read(LOW_RING, None, 0, FIVE_HIGH).letter == "O"
    assert taught(LOW_RING, "O").read(LOW_RING, None, 0, SEVEN_HIGH).letter == "O"


def test_a_small_letter_that_was_filed_as_a_capital_does_not_lower_its_fonts_heights():
    misfiled = {x.upper(): PLAIN.glyphs[x] for x in "cos"}
    assert FontContext.of(Font("F", misfiled | {"H": PLAIN.glyphs["H"]})) == SEVEN_HIGH
    assert FontContext.of(Font("F", {"a": PLAIN.glyphs["a"]})).capitals is None


@pytest.mark.parametrize("name", ["Plain", "Square", "Tiny", "Serif"])
def test_a_shuffled_font_reads_as_an_alphabet_whatever_its_labels_say(name):
    own = [sample for sample in built_in(name) if sample.letter.isalnum()]
    own = random.Random(0).sample(own, len(own))
    readings = START.read_fonts([[sample._replace(letter="X") for sample in own]])
    assert sum(r.letter != sample.letter for r, sample in zip(readings, own, strict=True)) <= 1


def test_a_line_of_text_is_an_alphabet_however_often_its_letters_recur():
    text = "Mississippi2008Sox" * 3
    assert "".join(letters(START.read_fonts([built_in("Plain", letters=text)]))) == text


def test_a_font_that_repeats_its_letters_has_no_conscience():
    drawings = smudged(120, fonts=1)
    assert START.read_fonts([drawings]) == START.read_all([sample.glyph for sample in drawings])


def test_many_sizes_of_one_letter_are_all_that_letter():
    sizes = [built_in(name, letters="S")[0] for name in builtin_fonts()]
    assert len({Heights.of_glyph(sample.glyph, sample.drop) for sample in sizes}) > 1
    assert set(letters(START.read_fonts([sizes]))) == {"S"}


def test_two_alphabets_in_one_font_still_have_their_case_chosen_by_height():
    both = built_in("Plain", letters="ABEHaecosx") + built_in("Bold", letters="ABEHaecosx")
    assert "".join(letters(START.read_fonts([both]))) == "ABEHaecosx" * 2


def test_what_a_person_taught_holds_in_an_alphabet():
    own = built_in("Plain", letters=CAPITALS)
    (first, *_) = taught(own[0].glyph, "B").read_fonts([own])
    assert (first.letter, first.sure, first.winner.score) == ("B", True, 1)


def test_fonts_that_are_read_in_one_call_do_not_touch_each_other():
    fonts = [built_in(name) for name in builtin_fonts()] + [[Sample(LOW_RING, "Lone")]]
    apart = [reading for font in fonts for reading in START.read_fonts([font])]
    assert letters(START.read_fonts(fonts)) == letters(apart)


@pytest.mark.parametrize("name", ["classic", "growing"])
def test_the_plain_networks_ignore_the_font(name):
    network, own = untrained(name), built_in("Plain")
    alone = letters(network.read_all([sample.glyph for sample in own]))
    assert letters(network.read_fonts([own])) == alone
    assert letters(network.read(s.glyph, None, s.drop, SEVEN_HIGH) for s in own) == alone
