"""A person's corrections carry over, and a font expects the kind that was last filed in it."""

import pytest

from som_tui.glyph import CELLS, Glyph
from som_tui.library import Library, Query
from som_tui.network.shape import network as shape
from som_tui.sample import Sample
from tests.driving import ROUND_O, SCRAWL, assert_equal_to_a_replay, built_in
from tests.network.alphabets import glyph

PLAIN = {sample.letter: sample.glyph for sample in built_in("Plain")}
ROUND_A = glyph(".###. #...# #...# ####. #...# #...# #...#")  # reads as R


def one_cell_off(original):
    """Each glyph that lacks one of the original's inked cells."""
    return [Glyph(original.bits ^ 1 << n) for n in range(CELLS) if original.bits >> n & 1]


def read_as(library, letter, glyphs):
    return sum(library.read(each, font="Mine").letter == letter for each in glyphs) / len(glyphs)


def corrections(library, letter):
    return len(library.network().units[letter].corrections)


def expected(library, font="Mine"):
    return library.backend.font_context(font).expected


@pytest.mark.parametrize("after_filing", [False, True])
def test_a_correction_carries_over_to_like_drawings_until_it_is_undone(library, after_filing):
    near = one_cell_off(ROUND_A)
    before = read_as(library, "A", near)
    if after_filing:
        (filed,) = library.apply(ROUND_A, "Mine").after
        edit = library.confirm(Query(ids=(filed.id,)), "A")
    else:
        edit = library.teach(ROUND_A, "Mine", "A")
    assert before < 0.3 and read_as(library, "A", near) > 0.8
    assert_equal_to_a_replay(library)
    library.repeat(edit.inverse(), "Undid.")
    assert corrections(library, "A") == 0 and read_as(library, "A", near) <= before


def test_a_corrections_unit_lies_halfway_between_the_nearest_unit_and_the_drawing(library):
    shipped = library.weights()["A"]
    (drawing,) = library.network().inputs([ROUND_A])
    library.teach(ROUND_A, "Mine", "A")
    nearest, added = shipped[(shipped @ drawing).argmax()], library.weights()["A"][-1]
    halfway = (nearest + drawing) / ((nearest + drawing) ** 2).sum() ** 0.5
    assert added == pytest.approx(halfway, abs=1e-4)


def test_imports_confirming_and_teaching_many_at_once_are_learnt_gently(library):
    library.import_samples([Sample(ROUND_A, "Imported", "K")])
    library.confirm(Query(font="Imported"))
    library.teach(PLAIN["K"], "Read rightly", "K")
    for each in one_cell_off(PLAIN["R"])[:3]:
        library.apply(each, "Many")
    library.confirm(Query(font="Many"), "K")
    assert library.count(Query("K")) == 5 and corrections(library, "K") == 0
    assert not library.confirm(Query(font="Many"), "K")
    assert library.count(Query(needs_look=True)) == 0


def test_a_character_keeps_its_newest_corrections_through_a_large_import(library, monkeypatch):
    monkeypatch.setattr(shape, "MAX_GROWN", 8)
    for letter in "BEHMS":
        library.teach(PLAIN[letter], "Mine", "A")
    units = library.network().units["A"]
    newest = units.weights[units.corrections]
    library.import_samples([Sample(each, "Many", "A") for each in PLAIN.values()])
    units = library.network().units["A"]
    assert units.pictures[units.corrections].tolist() == [PLAIN[x].bits for x in "HMS"]
    assert (units.weights[units.corrections] == newest).all()


def test_only_the_newest_corrections_reach_glyphs_that_have_no_font(library, monkeypatch):
    monkeypatch.setattr(shape, "NEWEST_CORRECTIONS", 1)

    def score(font):
        best = library.read(one_cell_off(ROUND_A)[0], font=font).best
        return next(match.score for match in best if match.letter == "A")

    library.teach(ROUND_A, "Mine", "A")
    alone, in_font = score(None), score("New")
    library.teach(SCRAWL, "Mine", "J")
    assert score(None) < alone and score("New") == pytest.approx(in_font)


def test_a_restored_backup_has_the_same_corrections(library, tmp_path):
    library.teach(ROUND_A, "Mine", "A")
    library.export(tmp_path / "backup.jsonl")
    restored = Library(tmp_path / "restored")
    restored.import_samples(restored.load(tmp_path / "backup.jsonl"))
    assert (restored.weights()["A"] == library.weights()["A"]).all()


def test_a_ring_is_a_zero_after_a_digit_and_an_o_once_that_is_undone(library):
    edit = library.apply(PLAIN["7"], "Mine")
    assert [library.read(PLAIN["O"], font=x).letter for x in ("Mine", "New", None)] == list("0OO")
    library.repeat(edit.inverse(), "Undid.")
    assert library.apply(PLAIN["O"], "Mine").after[0].letter == "O"


def test_one_ring_can_be_applied_as_an_o_and_later_as_a_zero(library):
    edits = [library.apply(PLAIN[x], "Mine") for x in "OO7OO"]
    assert [sample.letter for edit in edits for sample in edit.after] == ["O", "7", "0"]


def test_teaching_keeping_and_correcting_set_the_expected_kind(library):
    library.teach(PLAIN["a"], "Mine", "a")
    assert expected(library) == "small"
    library.keep(PLAIN["A"], "Mine", "A")
    assert expected(library) == "capitals"
    (ring,) = library.apply(PLAIN["O"], "Mine").after
    library.confirm(Query(ids=(ring.id,)), "0")
    assert expected(library) == "digits"


def test_imports_drafts_signs_unsure_and_older_samples_leave_the_expected_kind(library):
    library.apply(PLAIN["E"], "Mine")
    library.apply(PLAIN["7"], "Mine")
    library.confirm(Query("E"), "F")
    library.import_samples([Sample(PLAIN["b"], "Mine", "b")])
    library.accept("Mine", library.draft("Mine", "capitals"))
    library.teach(ROUND_O, "Mine", "°")
    assert library.apply(SCRAWL, "Mine").after[0].letter is None
    assert expected(library) == "digits"


def test_a_chosen_kind_lasts_until_the_next_character_is_filed(library):
    library.expect("Mine", "digits")
    assert library.read(PLAIN["O"], font="Mine").letter == "0"
    library.apply(PLAIN["H"], "Mine")
    assert expected(library) == "capitals"


def test_the_expected_kind_follows_a_renamed_font_and_goes_with_a_deleted_one(library):
    library.apply(PLAIN["7"], "Mine")
    library.rename(Query(font="Mine"), "Ours")
    assert (expected(library), expected(library, "Ours")) == ("capitals", "digits")
    library.delete(Query(font="Ours"))
    assert expected(library, "Ours") == "capitals"


def test_the_score_gives_a_rate_only_for_glyphs_that_came_with_their_letters(library, som):
    library.apply(PLAIN["E"], "Mine")
    library.apply(PLAIN["H"], "Mine")
    library.confirm(Query("H"))
    library.teach(ROUND_A, "Mine", "A")
    assert som("evaluate").startswith("3 filed, 1 corrected.\n") and "%" not in som("evaluate")
    library.import_samples([Sample(PLAIN["T"], "File", "T"), Sample(PLAIN["L"], "File", "X")])
    library.confirm(Query(font="File"))
    assert "\n1 of 2 labelled glyphs misread (50.0%).\n" in som("evaluate")
