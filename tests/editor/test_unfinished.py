"""Unfinished drawings in a library that several apps share, and the notices of their donors."""

import random

import pytest

from som_tui.commands import main
from som_tui.drawing import Drawing
from som_tui.editor import Editor, Work, filing, making
from som_tui.font import FontInfo
from som_tui.formats import Loaded
from som_tui.glyph import Glyph
from som_tui.library import Library, Query
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, THIN_T, built_in

both_screens = pytest.mark.parametrize("letter", [None, "A"])
NOTICE = "Copyright the donor"


@pytest.fixture
def start(data_dir):
    def started(letter=None):
        editor = Editor(Library(data_dir))
        editor.refresh()
        if letter:
            editor.go("font", letter)
        return editor

    return started


def draw(editor, glyph):
    editor.draw("the stroke", editor.drawing.showing(glyph))
    editor.save()
    return editor


def unsure(library):
    return [sample.glyph for sample in library.samples(Query(""))]


@both_screens
def test_a_displaced_drawing_goes_under_unsure_and_trains_nothing(start, library, letter):
    weights = library.weights()
    first, second = start(letter), start(letter)
    first.open_font("Mine"), second.open_font("Mine")
    draw(first, SLAB_L), draw(second, THIN_T)
    (sample,) = library.samples()
    assert (sample.glyph, sample.font, sample.letter) == (SLAB_L, "Mine", None)
    assert sample.needs_look and start(letter).drawing.glyph == THIN_T
    assert all((units == weights[x]).all() for x, units in library.weights().items())


def test_a_drawing_that_is_displaced_while_it_is_being_applied_is_filed(start, library):
    first, second = start(), start()
    first.open_font("Mine"), draw(first, SLAB_L)
    apply = first.library.apply

    def displace_then_apply(*arguments, **options):
        draw(second, THIN_T)
        return apply(*arguments, **options)

    first.library.apply = displace_then_apply
    filing.apply(first, "Mine")
    first.save()
    assert [(sample.letter, sample.glyph) for sample in library.samples()] == [("L", SLAB_L)]


@both_screens
def test_going_on_with_the_drawing_of_an_app_that_has_ended_files_nothing(start, library, letter):
    draw(start(letter), SLAB_L)
    draw(start(letter), THIN_T)
    assert library.samples() == []


@both_screens
def test_a_running_app_rescues_the_drawing_that_a_later_one_draws_over(start, library, letter):
    first = draw(start(letter), SLAB_L)
    second = draw(start(letter), THIN_T)
    first.save()
    revision = library.backend.revision()
    for editor in (second, first) * 3:
        editor.save()
    assert unsure(library) == [SLAB_L] and library.backend.revision() == revision


@both_screens
@pytest.mark.parametrize("seed", range(3))
def test_two_running_apps_keep_their_newest_drawings_and_no_fragment(start, library, letter, seed):
    rng, editors = random.Random(seed), [start(letter), start(letter)]
    for _ in range(20):
        draw(rng.choice(editors), Glyph(rng.getrandbits(49)))
        rng.choice(editors).save()
        stored = [*unsure(library), start(letter).drawing.glyph]
        assert sorted(stored) == sorted(e.drawing.glyph for e in editors if e.work.unsaved)


@both_screens
def test_a_displaced_drawing_that_is_then_filed_leaves_unsure(start, library, letter):
    first, second = start(letter), start(letter)
    draw(first, SLAB_L), draw(second, THIN_T)
    first.keep() if letter else filing.apply(first, "My font")
    first.save()
    assert [(s.glyph, s.letter) for s in library.samples()] == [(SLAB_L, letter or "L")]
    assert start(letter).drawing.glyph == THIN_T


def test_a_displaced_drawing_that_was_given_a_letter_stays(start, library):
    first, second = start(), start()
    draw(first, SLAB_L), draw(second, THIN_T)
    library.confirm(Query(""), "L")
    draw(first, ROUND_O)
    assert [(s.glyph, s.letter) for s in library.samples()] == [(SLAB_L, "L"), (THIN_T, None)]


def test_what_earlier_releases_left_opens_and_can_be_displaced(start, library):
    entry = {"font": "", "letter": "", "glyph": THIN_T.bits, "drop": 0}
    early = start()
    library.backend.remember("unfinished", {"font": "Old", ":": entry})  # as 3.0 stored it
    editor = start()
    assert (editor.state.font, editor.drawing.glyph) == ("Old", THIN_T)
    library.backend.remember(
        "drawing", {"font": "Old", "source": 0, "glyph": SLAB_L.bits}
    )  # 1.0 and 2.0
    draw(early, ROUND_O)
    assert unsure(library) == [THIN_T, SLAB_L] and library.fonts() == ["Old"]


@pytest.fixture
def donor(library):
    """It alone has a ß, so that is drafted from it."""
    samples = [s._replace(font="Donor") for s in built_in("Plain")]
    samples.append(Sample(SLAB_L, "Donor", "ß", True))
    library.import_samples(Loaded(samples, {"Donor": FontInfo(notice=NOTICE)}, {}, [], 0, []))
    library.keep(ROUND_O, "My font", "O")


def edit_a_draft(editor):
    (draft,) = editor.library.backend.drafts(editor.font, "ß", 1)["ß"]
    editor.display("the draft", Work(Drawing(draft.glyph, draft.drop), draft=draft))
    return draw(editor, draft.glyph.painted(6, 0, True))


def accept_a_draft(library):
    return library.accept("My font", library.drafts("My font", "ß")["ß"])


def notice(library):
    return library.font("My font").info.notice


@pytest.mark.parametrize("donor_goes", [False, True])
def test_an_edited_draft_keeps_its_notice_over_a_dropped_line(start, library, donor, donor_goes):
    edit_a_draft(start("ß"))
    if donor_goes:
        library.delete(Query(font="Donor"))
    start("ß").keep()
    assert NOTICE in library.render("bdf", "My font").text


def test_a_displaced_draft_brings_its_notice(start, library, donor):
    other = start("ß")
    edit_a_draft(start("ß"))
    draw(other, THIN_T)
    assert len(unsure(library)) == 1 and notice(library) == NOTICE


def test_undo_and_redo_of_the_spacing_keep_another_programs_notice(start, library, donor):
    editor = start("A")
    making.next_spacing(editor)
    accept_a_draft(library)
    for step, spacing in (editor.undo, "proportional"), (editor.redo, "fixed"):
        step()
        assert library.font("My font").info == FontInfo(spacing, notice=NOTICE)


def test_undoing_a_draft_removes_its_notice_unless_glyphs_came_since(library, donor):
    library.repeat(accept_a_draft(library).inverse(), "Undid it.")
    assert notice(library) == ""
    accepted = accept_a_draft(library)
    library.accept("My font", library.draft("My font", "digits"))
    library.repeat(accepted.inverse(), "Undid it.")
    assert notice(library) == NOTICE


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "unfinished drawings: A in 'My font', the one on the Draw screen."),
        (["--font", "My font"], "unfinished drawings: A in 'My font'."),
        (["--font", "Other"], ""),
    ],
)
def test_an_export_names_the_unfinished_drawings_that_it_lacks(
    start, library, data_dir, tmp_path, capsys, options, said
):
    library.keep(ROUND_O, "My font", "O"), library.keep(ROUND_O, "Other", "O")
    draw(start(), SLAB_L), draw(start("A"), THIN_T)
    for target in ([str(tmp_path / "a.jsonl")], ["-"], [str(tmp_path / "b.jsonl"), "--json"]):
        assert not main(["export", *target, *options, "--data-dir", str(data_dir)])
        printed = "".join(capsys.readouterr())
        assert said in printed and ("unfinished" in printed) == bool(said)
