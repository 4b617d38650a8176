import pytest

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.library import Conflict, Library, Query
from som_tui.library.records import LOG_LIMIT, LogEntry
from som_tui.templates import TEMPLATES
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet


def filed(library):
    return [(s.font, s.letter, s.glyph) for s in library.samples()]


def test_an_applied_drawing_is_filed_as_it_is_read_and_is_there_tomorrow(library, data_dir):
    library.apply(SLAB_L, " Slab ")
    tomorrow = Library(data_dir)
    (sample,) = tomorrow.samples()
    assert sample[:8] == (SLAB_L, "Slab", "L", False, False, False, "L", "shape")
    (entry,) = tomorrow.log()
    assert entry.font == "Slab" and entry.text.startswith("L") and "moved" in entry.text


@pytest.mark.parametrize(
    ("glyph", "font", "cause"),
    [(Glyph(), "Slab", "blank"), (SLAB_L, "  ", "empty"), (SLAB_L, "x" * 201, "limit is 200")],
)
def test_a_blank_grid_or_a_bad_name_files_nothing(library, glyph, font, cause):
    with pytest.raises(UserError, match=cause):
        library.apply(glyph, font)
    assert library.samples() == []


def test_nothing_is_learnt_from_an_unsure_reading(library):
    before = library.network().read(ROUND_O)
    (sample,) = library.apply(SCRAWL, "Odd").after
    assert sample.letter is None and sample.needs_look
    assert library.network().read(ROUND_O) == before
    assert library.log()[0].text.endswith("unsure")


def test_applying_a_glyph_that_its_font_holds_changes_nothing(library):
    library.apply(SLAB_L, "Slab")
    assert not library.apply(SLAB_L, "Slab")
    assert len(library.samples()) == len(library.log()) == 1


def test_a_correction_holds_and_the_later_teaching_stands(library):
    for font, letter in [("One", "D"), ("Two", "Q"), ("Three", "O"), ("Four", "D")]:
        library.teach(ROUND_O, font, letter)
        assert library.network().read(ROUND_O).letter == letter
    assert "new unit D" in library.log()[0].text


def test_teaching_a_held_glyph_moves_it_and_keeps_its_first_reading(library):
    (applied,) = library.apply(ROUND_O, "Round").after
    library.apply(SLAB_L, "Round")
    library.teach(ROUND_O, "Round", "D")
    newest = library.samples()[-1]
    assert (newest.id, newest.letter, newest.read_as) == (applied.id, "D", "O")
    assert len(library.samples()) == 2


def test_only_an_edit_taught_as_the_same_letter_in_the_same_font_replaces_a_sample(library):
    (old,) = library.teach(TEMPLATES["L"], "Slab", "L").after
    library.teach(THIN_T, "Slab", "T", edited=old.id)
    library.teach(SLAB_L, "Other", "L", edited=old.id)
    assert old in library.samples()
    library.teach(SLAB_L, "Slab", "L", edited=old.id)
    assert filed(library) == [("Slab", "T", THIN_T), ("Other", "L", SLAB_L), ("Slab", "L", SLAB_L)]


def test_the_log_says_when_classic_still_misreads_a_taught_glyph(data_dir):
    library = Library(data_dir, "classic")
    library.teach(TEMPLATES["O"], "Odd", "X")
    assert library.log()[0].text.endswith("taught X; X1 moved; still reads as O")


def test_an_applied_sample_trains_only_the_network_that_filed_it(library):
    growing = library.network("growing").read(SLAB_L)
    library.apply(SLAB_L, "Slab")
    assert library.network("growing").read(SLAB_L) == growing
    library.confirm(Query(font="Slab"))
    assert library.network("growing").read(SLAB_L).winner.unit == "L2"


def test_confirming_an_unsure_sample_gives_it_the_best_guess(library):
    (unsure,) = library.apply(SCRAWL, "Odd").after
    (sample,) = library.confirm(Query(ids=(unsure.id,))).after
    assert sample.letter == unsure.read_as and not sample.needs_look
    assert not library.confirm(Query(font="Odd"))


def test_moving_a_sample_onto_its_twin_merges_them(library):
    first, second = alphabet("F")[14]._replace(letter="D"), alphabet("F")[14]
    library.import_samples([first, second])
    library.confirm(Query(letter="D"), "O")
    assert filed(library) == [("F", "O", TEMPLATES["O"])]


def test_renaming_into_another_font_keeps_the_taught_twin(library):
    library.teach(ROUND_O, "Old", "D")
    library.apply(ROUND_O, "New")
    library.apply(SLAB_L, "Old")
    library.rename(Query(font="Old"), "New")
    assert filed(library) == [("New", "D", ROUND_O), ("New", "L", SLAB_L)]


def test_an_undo_whose_samples_were_changed_elsewhere_does_nothing(library, data_dir):
    edit = library.apply(SLAB_L, "Slab")
    Library(data_dir).rename(Query(font="Slab"), "Other")
    with pytest.raises(Conflict):
        library.repeat(edit.inverse(), "undid")
    assert filed(library) == [("Other", "L", SLAB_L)]


@pytest.mark.parametrize(
    "name", ["[/b]", "'; --", "日本語", "a\x1b[31m", "50%_*?[", "Émile", "a\0b"]
)
def test_any_name_is_kept_and_found_as_typed(library, name):
    library.apply(THIN_T, "zzz")
    library.apply(SLAB_L, name)
    assert [sample.font for sample in library.font(name)] == [name]
    search = name.swapcase().partition("\0")[0]
    assert [b.name for b in library.branches(Query(search=search), "font")] == [name]


def test_an_unknown_font_gets_a_suggestion(library):
    library.apply(SLAB_L, "Slab")
    with pytest.raises(UserError, match="did you mean 'Slab'"):
        library.font("slab")


def test_the_log_is_bounded(library):
    with library.store.writing() as records:
        records.write_log(LogEntry("F", str(number)) for number in range(LOG_LIMIT + 5))
    assert [entry.text for entry in library.log()] == [str(n + 5) for n in range(LOG_LIMIT)]


def test_the_score_counts_only_what_a_person_vouched_for_by_its_first_reading(library):
    library.apply(SLAB_L, "F")
    library.teach(THIN_T, "F", "T")
    library.teach(ROUND_O, "F", "D")
    score = library.score()
    assert (score.tally(), score.tally("D"), score.unchecked) == ((2, 1), (1, 0), 1)
    assert score.confusions() == [("D", "O", 1)]
