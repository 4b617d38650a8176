import pytest

from som_tui.library import ImportSummary, Library, Query
from som_tui.network import NETWORKS
from som_tui.progress import Cancelled
from som_tui.sample import Sample
from tests.driving import ROUND_O, SCRAWL, SLAB_L, alphabet, assert_equal_to_a_replay, smudged


def test_lettered_glyphs_are_taught_and_the_rest_applied(library):
    given = [Sample(ROUND_O, "F", "D", True), Sample(SLAB_L, "F", "X"), Sample(SCRAWL, "F")]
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
