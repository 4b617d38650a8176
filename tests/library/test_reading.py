"""The library reads in a font's context, and shows up wrong labels."""

import pytest

from som_tui.characters import CAPITALS, SMALL
from som_tui.library import Query
from som_tui.library.batch_reading import read_samples
from som_tui.library.changes.importing import ImportSummary
from som_tui.network import untrained
from som_tui.sample import Sample
from tests.driving import SCRAWL, built_in
from tests.network.alphabets import glyph

PLAIN = {sample.letter: sample for sample in built_in("Plain", "Mine")}
ALPHABET = [sample for sample in PLAIN.values() if sample.letter.isalnum()]


def marked(library):
    return sorted(sample.letter for sample in library.samples(Query(needs_look=True)))


def test_a_word_drawn_in_one_font_is_filed_under_its_own_letters(library):
    for letter in "Boxcars17":
        drawn = PLAIN[letter].glyph
        assert library.read(drawn, font="Mine").letter == letter
        assert library.apply(drawn, "Mine").after[0].letter == letter
    assert library.read(PLAIN["w"].glyph.rows, font="Mine").letter == "w"
    assert library.read(PLAIN["w"].glyph.rows, font="Empty").letter == "W"


@pytest.mark.parametrize("change", ["apply", "teach"])
def test_the_log_shows_the_scores_that_the_drawing_had(library, change):
    library.import_samples([PLAIN[x] for x in "AET"])
    shown = library.read(PLAIN["s"].glyph, font="Mine").best
    getattr(library, change)(PLAIN["s"].glyph, "Mine", *["s"][: change == "teach"])
    first_line = library.log()[-1].text.splitlines()[0]
    assert first_line.split() == [x for m in shown for x in (m.unit, f"{m.score:.2f}")]


@pytest.mark.parametrize("network", ["shape", "classic"])
def test_a_small_letter_takes_the_case_that_the_drawing_is_more_like(library, network):
    library.import_samples([PLAIN[x] for x in "AET"])
    library.network_name = network
    for letter in (*CAPITALS, *SMALL):
        drawn = PLAIN[letter]
        assert library.case_of(drawn.glyph, letter.lower(), drawn.drop, "Mine") == letter


def test_the_capital_has_a_tie_and_any_other_character_is_exact(library):
    library.import_samples([PLAIN[x] for x in "AET"])
    assert library.case_of(PLAIN["o"].glyph, "o") == "O"
    assert library.case_of(SCRAWL, "l", font="Mine") == "L"
    assert [library.case_of(PLAIN["a"].glyph, x) for x in "A7ßä"] == list("A7ßä")
    zhe = glyph(". . #.#.# #.#.# .###. #.#.# #.#.#")
    assert [library.case_of(zhe, "ж", font=font) for font in ("Mine", None)] == ["ж", "Ж"]


def test_fonts_whose_glyphs_are_mixed_in_a_file_are_each_read_together(library):
    bold = [s for s in built_in("Bold") if s.letter.isalnum()]
    mixed = [sample for pair in zip(ALPHABET, bold, strict=True) for sample in pair]
    wanted = [sample.letter for sample in mixed]
    assert [reading.letter for reading in read_samples(untrained("shape"), mixed)] == wanted
    library.import_samples(mixed, unlabelled=True)
    assert [sample.read_as for sample in library.samples()] == wanted


@pytest.mark.parametrize("pair", ["BR", "K3", "e7", "Hm", "49"])
def test_two_swapped_labels_are_marked_and_no_others(library, pair):
    other = dict(zip(pair, pair[::-1], strict=True))
    library.import_samples([s._replace(letter=other.get(s.letter, s.letter)) for s in ALPHABET])
    assert marked(library) == sorted(pair)


@pytest.mark.parametrize(
    ("case", "remark"),
    [
        (str.upper, "The small letters of 'Mine' are drawn as capitals."),
        (str.lower, "The capitals of 'Mine' are drawn as small letters."),
    ],
)
def test_a_font_with_one_case_gets_one_remark_and_still_shows_a_misfile(library, case, remark):
    drawn = {x: PLAIN[case(x)].glyph for x in (*CAPITALS, *SMALL)}
    drawn["k"], drawn["w"] = drawn["w"], drawn["k"]
    edit = library.import_samples([Sample(drawn[x], "Mine", x) for x in drawn])
    assert str(ImportSummary.of(edit, len(drawn))).endswith(f". {remark}")
    assert library.backend.remark("Mine") == remark
    assert marked(library) == ["k", "w"]


def test_an_ordinary_font_gets_no_remark(library):
    assert not library.import_samples(ALPHABET).remarks
    assert library.backend.remark("Mine") == library.backend.remark("Empty") == ""


def test_an_imported_sign_is_not_marked_for_what_other_fonts_have_taught(library):
    library.import_samples([PLAIN["T"]._replace(letter="ß"), PLAIN["B"]._replace(letter="&")])
    edit = library.import_samples([PLAIN["B"]._replace(font="Other", letter="ß")])
    assert [(s.read_as, s.needs_look) for s in edit.after] == [(None, False)]
