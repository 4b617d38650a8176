from itertools import permutations

import pytest

from som_tui.characters import CAPITALS
from som_tui.formats import render
from som_tui.library import Library, Query
from som_tui.library.changes.importing import ImportSummary
from som_tui.library.drafts.drafts import Draft
from som_tui.network import NETWORKS
from som_tui.progress import Cancelled
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.driving import (
    ROUND_O,
    SCRAWL,
    SLAB_L,
    alphabet,
    assert_equal_to_a_replay,
    built_in,
    smudged,
)


def test_lettered_glyphs_are_taught_and_the_rest_applied(library):
    given = [Sample(ROUND_O, "F", "D", True), Sample(SLAB_L, "F"), Sample(SCRAWL, "F")]
    summary = ImportSummary.of(library.import_samples(given), len(given))
    assert [(s.letter, s.taught) for s in library.samples()] == [
        ("D", True),
        ("L", False),
        (None, False),
    ]
    assert str(summary) == "Imported 3 glyphs in 1 font: 1 taught, 2 applied, 2 to look at."


@pytest.mark.parametrize("unlabelled", [False, True])
def test_importing_again_changes_nothing(library, unlabelled):
    library.import_samples(smudged(80), unlabelled)
    before = library.store.path.read_bytes()
    assert not library.import_samples(smudged(80), unlabelled)
    assert library.store.path.read_bytes() == before


def test_one_glyph_may_be_two_letters_of_a_font(library):
    library.import_samples([Sample(ROUND_O, "F", letter, True) for letter in "ODO"])
    assert [sample.letter for sample in library.samples()] == ["O", "D"]


def test_a_labelled_import_teaches_what_was_applied_before(library):
    library.import_samples(alphabet("F"), unlabelled=True)
    library.import_samples(alphabet("F"))
    assert [sample.taught for sample in library.samples()] == [True] * 26
    assert_equal_to_a_replay(library)


@pytest.mark.parametrize("network", NETWORKS)
def test_importing_a_font_and_removing_it_leaves_every_activation_as_it_was(data_dir, network):
    library, glyphs = Library(data_dir, network), [s.glyph for s in smudged(100, seed=1)]
    library.import_samples(smudged(60), unlabelled=True)
    before = library.network().read_all(glyphs)
    library.import_samples(smudged(400, seed=2, fonts=1))
    assert library.network().read_all(glyphs) != before
    library.delete(Query(font="Smudge 2.0"))
    assert library.network().read_all(glyphs) == before
    assert Library(data_dir, network).network().read_all(glyphs) == before


def test_an_unlabelled_import_into_growing_is_a_run_of_applies(tmp_path):
    at_once, by_hand = Library(tmp_path / "a", "growing"), Library(tmp_path / "b", "growing")
    at_once.import_samples(smudged(40), unlabelled=True)
    for sample in smudged(40):
        by_hand.apply(sample.glyph, sample.font)
    assert at_once.samples() == by_hand.samples()


@pytest.mark.parametrize("stage", ["Reading", "Learning", "Storing"])
def test_a_cancelled_import_stores_and_learns_nothing(library, stage):
    def progress(now, done, total):
        if now == stage:
            raise Cancelled

    with pytest.raises(Cancelled):
        library.import_samples(smudged(50), progress=progress)
    assert library.samples() == []
    assert_equal_to_a_replay(library)


def test_work_done_elsewhere_during_an_import_is_kept(library, data_dir):
    other = Library(data_dir)

    def progress(stage, done, total):
        if stage == "Storing" and not other.samples():
            other.teach(SLAB_L, "Meanwhile", "L")
            other.import_samples(alphabet("F")[:3])

    library.import_samples(alphabet("F"), progress=progress)
    assert len(library.samples()) == 27
    assert_equal_to_a_replay(library)
    assert_equal_to_a_replay(other)


def test_another_librarys_samples_can_be_imported(library, tmp_path):
    other = Library(tmp_path / "other")
    other.teach(ROUND_O, "Theirs", "D")
    library.apply(SLAB_L, "Mine")
    library.import_samples(other.samples())
    assert [sample.letter for sample in library.samples()] == ["L", "D"]


def test_a_glyph_is_first_read_within_its_kind_and_one_with_no_units_needs_no_look(library):
    library.import_samples([Sample(ROUND_O, "F", letter, True) for letter in "O0°"])
    assert [sample.read_as for sample in library.samples()] == ["O", "0", None]
    assert not library.count(Query(needs_look=True))
    assert library.read(ROUND_O).letter == "O"


def test_two_pictures_of_an_alphabet_that_read_alike_are_both_marked_for_a_look(library):
    second = Sample(TEMPLATES["T"].painted(0, 1, True), "F")
    library.import_samples([*alphabet("F"), second, *alphabet("Whole")], True)
    marked = library.samples(Query(needs_look=True))
    assert [(sample.font, sample.letter) for sample in marked] == [("F", "T")] * 2
    library.confirm(Query("T", "F"))
    assert not library.count(Query(needs_look=True))


@pytest.fixture
def faces(tmp_path):
    """Two font files of different faces that are both called Same."""
    (folder := tmp_path / "fonts").mkdir()
    for file, name in [("a.bdf", "Plain"), ("b.bdf", "Heavy")]:
        (folder / file).write_text(render(built_in(name, "Same"), "bdf").text, "utf-8")
    return folder / "a.bdf", folder / "b.bdf"


@pytest.mark.parametrize("options", [(), ("--unlabelled",)])
def test_faces_with_one_name_stay_apart_however_they_are_imported(som, library, faces, options):
    a, b = faces
    som("import", b, *options)
    som("import", a, *options)
    assert library.fonts() == ["Same", "Same (a.bdf)"]
    for again in ([a], [b], [a, b], [b, a], [a.parent]):
        assert som("import", *again, *options).startswith("Nothing new")


@pytest.mark.parametrize("options", [(), ("--unlabelled",)])
@pytest.mark.parametrize("taught", [True, False])
def test_the_same_file_again_leaves_an_edit_alone(som, library, faces, options, taught):
    som("import", faces[0], *options)
    old = library.font("Same").glyphs["E"]
    changed = old.glyph.painted(*old.glyph.box()[2:], False)
    if taught:
        library.teach(changed, "Same", "E", source=old.id)
    else:
        library.apply(changed, "Same", source=old.id)
    assert som("import", faces[0], *options).startswith("Nothing new")
    assert library.font("Same").glyphs["E"].glyph == changed


def test_a_file_whose_font_has_another_name_in_the_library_says_which(som, library, faces):
    som("import", *faces)
    assert "'Same' is in the library already, as 'Same (b.bdf)'." in som("import", faces[1])
    assert "as '" not in som("import", faces[0])


def test_more_characters_of_a_face_join_its_font(som, library, faces):
    som("import", faces[0], "--unlabelled")
    assert {sample.letter for sample in library.samples()} == set(CAPITALS)
    som("import", faces[0], "--characters", "digits")
    som("import", faces[0])
    assert (library.fonts(), library.count(), library.count(Query(taught=False))) == (
        ["Same"],
        95,
        0,
    )


def test_a_faces_own_glyph_takes_the_place_of_a_draft(som, library, faces):
    som("import", faces[0], "--characters", "capitals")
    library.accept("Same", [Draft("7", SLAB_L, 0, "Plain", True)])
    som("import", faces[0])
    assert library.font("Same").glyphs["7"].donor is None


def test_a_named_font_and_text_add_to_the_font_that_they_name(som, library, faces):
    som("import", faces[0])
    som("import", faces[1], "--font", "Same")
    som("import", "-", stdin="L: Same\n#..\n#..\n###\n")
    assert library.fonts() == ["Same"] and library.count(Query("L")) == 3


def test_a_face_that_took_another_name_can_still_come_under_its_own(som, library, faces):
    som("import", faces[0], "--font", "Mine")
    som("import", faces[0])
    library.rename(Query(font="Same"), "Renamed")
    som("import", faces[0])
    assert library.fonts() == ["Mine", "Renamed", "Same"]


def test_a_font_that_format_1_shrank_a_little_differently_gains_the_rest(som, library, faces):
    old = [s._replace(advance=None) for s in built_in("Plain", "Same") if s.letter in CAPITALS]
    library.import_samples([old[0]._replace(glyph=old[0].glyph.painted(3, 5, True)), *old[1:]])
    som("import", faces[0])
    assert (library.fonts(), library.count()) == (["Same"], 95)


def test_a_face_that_was_stored_without_its_spacing_gains_it(som, library, faces, tmp_path):
    faces[0].write_text(render(built_in("Plain", "Same"), "bdf", spacing="fixed").text, "utf-8")
    fresh = Library(tmp_path / "fresh")
    fresh.import_samples(fresh.load(faces[0]))
    capitals = [s for s in fresh.samples() if s.letter in CAPITALS]
    library.import_samples([Sample(s.glyph, s.font, s.letter, True) for s in capitals])
    assert library.show("Same", "HIJ") != fresh.show("Same", "HIJ")
    som("import", faces[0])
    assert library.show("Same", "HIJ iag,.") == fresh.show("Same", "HIJ iag,.")
    assert library.font("Same").glyphs["I"].advance == fresh.font("Same").glyphs["I"].advance
    assert som("import", faces[0]).startswith("Nothing new")
    assert_equal_to_a_replay(library)


@pytest.mark.parametrize(("first", "second"), list(permutations(range(4), 2)))
def test_one_picture_may_come_twice_in_an_import_in_any_two_states(library, first, second):
    states = [
        Sample(SLAB_L, "F"),
        Sample(SLAB_L, "F", "L", read_as="L", read_by="shape"),
        Sample(SLAB_L, "F", "L", True),
        Sample(SLAB_L, "F", "L"),
    ]
    library.import_samples([states[first], states[second]])
    assert [(s.letter, s.taught) for s in library.samples()] == [("L", max(first, second) >= 2)]
