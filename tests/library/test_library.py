import numpy as np
import pytest

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.glyph import Glyph
from som_tui.library import Conflict, Library, Query
from som_tui.library.compare.font_table import FontTable
from som_tui.library.store.log import LOG_LIMIT, LogEntry
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet, built_in


def filed(library):
    return [(s.font, s.letter, s.glyph) for s in library.samples()]


def test_an_applied_drawing_is_filed_as_it_is_read_and_is_there_tomorrow(library, data_dir):
    library.apply(SLAB_L, " Slab ")
    tomorrow = Library(data_dir)
    (sample,) = tomorrow.samples()
    assert sample[:8] == (SLAB_L, "Slab", "L", False, False, False, "L", "shape")
    (entry,) = tomorrow.log()
    assert entry.font == "Slab" and entry.text.startswith("L") and "Filed as L" in entry.text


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
    assert library.log()[0].text.endswith("Unsure, so nothing was learnt.")


def test_applying_a_glyph_that_its_font_holds_changes_nothing(library):
    library.apply(SLAB_L, "Slab")
    assert not library.apply(SLAB_L, "Slab")
    assert len(library.samples()) == len(library.log()) == 1


def test_a_correction_holds_and_the_later_teaching_stands(library):
    for font, letter in [("One", "D"), ("Two", "Q"), ("Three", "O"), ("Four", "D")]:
        library.teach(ROUND_O, font, letter)
        assert library.network().read(ROUND_O).letter == letter
    assert "New unit D" in library.log()[0].text


def test_teaching_a_held_glyph_moves_it_and_keeps_its_first_reading(library):
    (applied,) = library.apply(ROUND_O, "Round").after
    library.apply(SLAB_L, "Round")
    library.teach(ROUND_O, "Round", "D")
    newest = library.samples()[-1]
    assert (newest.id, newest.letter, newest.read_as) == (applied.id, "D", "O")
    assert len(library.samples()) == 2


def test_only_an_edit_taught_as_the_same_letter_in_the_same_font_replaces_a_sample(library):
    (old,) = library.teach(TEMPLATES["L"], "Slab", "L").after
    library.teach(THIN_T, "Slab", "T", source=old.id)
    library.teach(SLAB_L, "Other", "L", source=old.id)
    assert old in library.samples()
    library.teach(SLAB_L, "Slab", "L", source=old.id)
    assert filed(library) == [("Slab", "T", THIN_T), ("Other", "L", SLAB_L), ("Slab", "L", SLAB_L)]


def test_the_log_says_when_classic_still_misreads_a_taught_glyph(data_dir):
    library = Library(data_dir, "classic")
    library.teach(TEMPLATES["O"], "Odd", "X")
    assert library.log()[0].text.endswith("X1 moved a little toward it. It still reads as O.")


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


def test_moving_a_sample_onto_its_duplicate_merges_them(library):
    first, second = alphabet("F")[14]._replace(letter="D"), alphabet("F")[14]
    library.import_samples([first, second])
    library.confirm(Query(letter="D"), "O")
    assert filed(library) == [("F", "O", TEMPLATES["O"])]


def test_renaming_into_another_font_keeps_the_taught_duplicate(library):
    library.teach(ROUND_O, "Old", "D")
    library.apply(ROUND_O, "New")
    library.apply(SLAB_L, "Old")
    library.rename(Query(font="Old"), "New")
    assert filed(library) == [("New", "D", ROUND_O), ("New", "L", SLAB_L)]


def test_renaming_a_font_keeps_a_picture_that_it_holds_as_two_characters(library):
    library.apply(ROUND_O, "Old")
    library.teach(ROUND_O, "Old", "0")
    library.rename(Query(font="Old"), "New")
    assert filed(library) == [("New", "O", ROUND_O), ("New", "0", ROUND_O)]


def test_an_undo_whose_samples_were_changed_elsewhere_does_nothing(library, data_dir):
    edit = library.apply(SLAB_L, "Slab")
    Library(data_dir).rename(Query(font="Slab"), "Other")
    with pytest.raises(Conflict):
        library.repeat(edit.inverse(), "undid")
    assert filed(library) == [("Other", "L", SLAB_L)]


@pytest.mark.parametrize(
    "name", ["[/b]", "'; --", "日本語", "a\x1b[31m", "50%_*?[", "Émile", "a\0b", "%00%25"]
)
def test_any_name_is_kept_and_found_as_typed(library, name):
    library.apply(THIN_T, "zzz")
    library.apply(SLAB_L, name)
    assert library.font(name).glyphs["L"].font == name
    assert library.count(Query(fonts=(name,))) == 1 and name in library.backend.font_table().names
    assert library.set_spacing(name, "fixed") and library.font(name).info.spacing == "fixed"
    search = name.swapcase().partition("\0")[0]
    assert [b.name for b in library.backend.branches(Query(search=search), "font")] == [name]


def test_an_unknown_font_gets_a_suggestion(library):
    library.apply(SLAB_L, "Slab")
    with pytest.raises(UserError, match="did you mean 'Slab'"):
        library.font("slab")


def test_the_newest_samples_are_as_many_as_asked_for(library):
    library.teach(SLAB_L, "F", "L")
    library.teach(THIN_T, "F", "T")
    letters = [[sample.letter for sample in library.samples(newest=n)] for n in range(4)]
    assert letters == [[], ["T"], ["L", "T"], ["L", "T"]]


def test_the_log_is_bounded(library):
    with library.store.writing() as records:
        records.write_log(LogEntry("F", str(number)) for number in range(LOG_LIMIT + 5))
    assert [entry.text for entry in library.log()] == [str(n + 5) for n in range(LOG_LIMIT)]


def test_the_score_counts_only_what_a_person_vouched_for_by_its_first_reading(library):
    library.apply(SLAB_L, "F")
    library.teach(THIN_T, "F", "T")
    library.teach(ROUND_O, "F", "D")
    score = library.score()
    assert (score.tally(), score.tallies()["D"], score.unchecked) == ((2, 1), (1, 0), 1)
    assert score.confusions() == [("D", "O", 1)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda library: library.teach(SLAB_L, "F", "77"), "'77' is not one printable"),
        (lambda library: library.teach(SLAB_L, "F", " "), "not one printable"),
        (lambda library: library.teach(SLAB_L, "F", 7), "not one printable"),
        (lambda library: library.keep(SLAB_L, "F", None), "not one printable"),
        (lambda library: library.confirm(Query(), ""), "not one printable"),
        (lambda library: library.teach(SLAB_L, None, "L"), "by its name"),
        (lambda library: library.teach(SLAB_L, "F", "L", drop=0.5), "whole number"),
        (lambda library: library.apply(SLAB_L, "F", drop=500), "up to 100"),
        (lambda library: library.apply(Glyph(2**49), "F"), "49 bits"),
        (lambda library: library.apply(["#o#"], "F"), "'o'"),
        (lambda library: library.apply(["...", "..."], "F"), "blank|no ink"),
        (lambda library: library.read(None), "rows|picture"),
        (lambda library: library.read(SLAB_L, "greek"), "no set"),
        (lambda library: library.network("deep"), "no network"),
        (lambda library: library.set_spacing("F", "wide"), "no spacing"),
        (lambda library: library.render("pdf"), "no format"),
        (lambda library: library.import_samples("a.bdf"), "not a list of Samples"),
        (lambda library: library.import_samples([Sample(SLAB_L, "F", "LL", True)]), "not one"),
        (lambda library: library.import_samples([Sample(Glyph(), "F")]), "blank"),
    ],
)
def test_bad_input_is_a_clear_error_and_stores_nothing(library, data_dir, call, cause):
    with pytest.raises(UserError, match=cause):
        call(library)
    assert not data_dir.exists()


def test_a_taught_character_is_read_from_then_on_and_no_import_overrides_it(library):
    library.teach(ROUND_O, "Mine", "e\u0301")
    library.import_samples([Sample(ROUND_O, "Theirs", "O", True)])
    assert library.read(ROUND_O).letter == "é"
    assert (library.samples()[0].read_as, library.samples()[0].needs_look) == (None, False)


def test_teaching_as_another_kind_adds_a_sample_and_a_correction_moves_it(library):
    for letter in "O0D":
        library.teach(ROUND_O, "F", letter)
    assert filed(library) == [("F", "0", ROUND_O), ("F", "D", ROUND_O)]


@pytest.mark.parametrize("letter", "EO07g")
def test_an_applied_edit_replaces_the_glyph_that_it_was_made_from(library, letter):
    library.import_samples(built_in("Plain", letters="EO07g"))
    old = library.font("Plain").glyphs[letter]
    changed = old.glyph.painted(*old.glyph.box()[2:], not old.glyph.ink(*old.glyph.box()[2:]))
    edit = library.apply(changed, "Plain", old.drop, old.id)
    new = library.font("Plain").glyphs[letter]
    assert (new.glyph, new.drop, library.count()) == (changed, old.drop, 5)
    library.repeat(edit.inverse(), "Undid it.")
    assert library.font("Plain").glyphs[letter] == old


def test_any_other_applied_drawing_is_current_only_where_nothing_is_taught(library):
    library.apply(TEMPLATES["L"], "F")
    library.apply(SLAB_L, "F")
    assert library.font("F").glyphs["L"].glyph == SLAB_L
    library.confirm(Query(glyph=TEMPLATES["L"].bits))
    library.apply(SLAB_L.shifted(1, 0), "F")
    assert library.font("F").glyphs["L"].glyph == TEMPLATES["L"]
    library.confirm(Query(font="F"))
    assert library.font("F").glyphs["L"].glyph == TEMPLATES["L"]


def test_keeping_a_glyph_replaces_the_current_one_and_leaves_other_characters(library):
    for glyph, letter in [(ROUND_O, "O"), (ROUND_O, "D"), (TEMPLATES["O"], "O")]:
        library.keep(glyph, "F", letter)
    assert filed(library) == [("F", "D", ROUND_O), ("F", "O", TEMPLATES["O"])]
    assert not library.keep(ROUND_O, "F", "D")


def test_the_font_table_follows_every_change_made_anywhere(library, data_dir):
    other = Library(data_dir)
    changes = [
        lambda: other.import_samples(alphabet("M") + built_in("Tiny")),
        lambda: other.apply(SLAB_L, "M"),
        lambda: other.teach(THIN_T, "M", "T", drop=1),
        lambda: other.apply(SCRAWL, "Unsure alone"),
        lambda: other.rename(Query("A", "Tiny"), "A font"),
        lambda: other.accept("A font", other.draft("A font", "digits")),
        lambda: other.delete(Query(font="M")),
        lambda: other.delete(Query()),
        lambda: other.apply(SLAB_L, "Again"),
    ]
    for change in changes:
        assert change()
        rows = [
            (name, letter, sample.glyph.bits, sample.drop, bool(sample.donor))
            for name in library.fonts()
            for letter, sample in (library.font(name).glyphs or {"": Sample(SCRAWL, "")}).items()
        ]
        assert all(map(np.array_equal, library.backend.font_table(), FontTable.of(rows)))
        assert library.backend.font_table() is library.backend.font_table()


def test_unsure_samples_that_now_read_as_sure_are_accepted_at_once(library):
    library.import_samples([Sample(SCRAWL, "One"), Sample(SCRAWL, "Two")])
    assert not library.accept_sure()
    library.teach(SCRAWL, "Three", "K")
    edit = library.accept_sure(Query(font="One"))
    assert [(s.font, s.letter, s.taught, s.needs_look) for s in edit.after] == [
        ("One", "K", False, False)
    ]
    assert library.count(Query(needs_look=True)) == 1


@pytest.mark.parametrize(("letter", "doubted"), [("K", False), ("B", True)])
def test_an_accepted_sample_that_is_out_of_place_still_needs_a_look(library, letter, doubted):
    library.import_samples([*built_in("Plain", "One", "ABCDEFGHIJLMNOPQRS"), Sample(SCRAWL, "One")])
    library.teach(SCRAWL, "Two", letter)
    assert [(s.letter, s.needs_look) for s in library.accept_sure().after] == [(letter, doubted)]


@pytest.fixture
def donor(library):
    """A font with a notice and a Q of its own, and the start of another that is just like it."""
    font = builtin_fonts()["Plain"]
    glyphs = {x: s._replace(glyph=s.glyph.painted(6, 6, True)) for x, s in font.glyphs.items()}
    library.import_samples([glyphs[x]._replace(font="Donor") for x in "AEORSQ"])
    library.import_samples([glyphs[x]._replace(font="Mine") for x in "AEORS"])
    with library.store.writing() as records:
        records.set_infos({"Donor": FontInfo(notice="(c) Donor")})


def test_accepted_drafts_are_not_learnt_scored_or_donors(library, donor):
    weights, score = library.weights(), library.score()
    edit = library.accept("Mine", library.draft("Mine"))
    assert len(edit.after) == 89 and not any(sample.needs_look for sample in edit.after)
    assert library.weights().keys() == weights.keys()
    assert all(np.array_equal(library.weights()[x], weights[x]) for x in weights)
    assert library.score().pairs == score.pairs
    assert library.evaluate(library.samples(Query(font="Mine"))).tally().given == 5
    offers = library.drafts("Donor", "BC7")
    assert "Mine" not in {draft.donor for own in offers.values() for draft in own}


def test_a_draft_brings_its_donors_notice_and_one_undo_takes_all_back(library, donor):
    offers = library.drafts("Mine", "QB")
    assert offers["Q"][0].donor == "Donor"
    edit = library.accept("Mine", offers["Q"] + offers["B"])
    assert [sample.glyph for sample in edit.after] == [offers[x][0].glyph for x in "QB"]
    assert "(c) Donor" in library.render("bdf", "Mine").text
    library.repeat(edit.inverse(), "Undid it.")
    assert (len(library.font("Mine").glyphs), library.font("Mine").info) == (5, FontInfo())


def test_a_changed_draft_is_learnt_and_still_credits_its_donor(library, donor):
    draft = library.drafts("Mine", "Q")["Q"][0]
    (kept,) = library.keep(draft.glyph, "Mine", "Q", draft.drop, draft).after
    assert kept.donor == "Donor"
    changed = draft.glyph.painted(0, 0, True)
    (kept,) = library.keep(changed, "Mine", "Q", draft.drop, draft).after
    assert kept.donor is None and library.read(changed).winner.score == 1
    assert library.font("Mine").info.notice == "(c) Donor"


def test_a_copy_sets_text_as_its_original_does(library):
    library.copy_font(builtin_fonts()["Serif"], "Mine")
    assert library.show("Mine", "Jig 21°") == builtin_fonts()["Serif"].set_text("Jig 21°")
    with pytest.raises(UserError, match="already"):
        library.copy_font(builtin_fonts()["Tiny"], "Mine")


def test_a_fonts_spacing_follows_a_rename_and_goes_with_its_last_sample(library):
    library.apply(SLAB_L, "Old")
    library.set_spacing("Old", "fixed")
    library.rename(Query(font="Old"), "New")
    edit = library.delete(Query(font="New"))
    assert {library.font(x, missing_ok=True).info.spacing for x in ("Old", "New")} == {
        "proportional"
    }
    library.repeat(edit.inverse(), "Undid it.")
    assert library.font("New").info.spacing == "fixed"


def test_a_font_is_never_stale_whichever_program_changed_it(library, data_dir):
    assert not library.font("Slab", missing_ok=True).glyphs
    library.teach(SLAB_L, "Slab", "L")
    assert list(library.font("Slab").glyphs) == ["L"]
    Library(data_dir).teach(THIN_T, "Slab", "T")
    assert list(library.font("Slab").glyphs) == ["L", "T"]
    assert not library.font("Other", missing_ok=True).glyphs


def test_changing_a_returned_font_leaves_the_library_as_it_was(library):
    library.teach(SLAB_L, "Slab", "L")
    library.font("Slab").glyphs.clear()
    assert list(library.font("Slab").glyphs) == ["L"]
