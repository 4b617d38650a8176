"""The rules of editing, with no terminal."""

import random
from collections import defaultdict
from contextlib import suppress

import pytest

from som_tui.drawing import Drawing
from som_tui.editor import Editor, Place, Work, filing, making, reviewing
from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.library import Library, Query, StoreError
from tests.driving import ROUND_O, SLAB_L, THIN_T

STUB = Glyph().painted(0, 0, True).painted(0, 1, True)
A = Place("My font", "A")


class App:
    """An editor, worked as the app works it."""

    def __init__(self, directory):
        self.editor = Editor(Library(directory))
        self.editor.refresh()

    def do(self, change, *arguments):
        try:
            return change(self.editor, *arguments).message
        finally:
            self.editor.refresh()

    def go(self, letter):
        return self.do(Editor.go, "font", letter)

    def draw(self, glyph):
        self.editor.draw("the stroke", self.editor.drawing.showing(glyph))
        return self

    @property
    def glyph(self):
        return self.editor.drawing.glyph


@pytest.fixture
def start(data_dir):
    def started(letter=None):
        app = App(data_dir)
        if letter:
            app.go(letter)
        return app

    return started


def glyphs(library, letter="A"):
    """The spares, and then the current one."""
    return [sample.glyph for sample in library.samples(Query(letter))]


LEAVINGS = [(Editor.go, "font", "B"), (Editor.go, "map"), (Editor.open_font, "Other")]
LEAVINGS += [(Editor.leave,), (Editor.quit,)]


@pytest.mark.parametrize("leaving", LEAVINGS)
def test_leaving_keeps_what_was_drawn_in_this_run_and_only_that(start, library, leaving):
    start("A").draw(STUB).editor.save()
    assert glyphs(library) == []
    looker = start("A")
    assert looker.glyph == STUB
    looker.do(*leaving)
    looker.editor.save()
    assert glyphs(library) == [] and start().editor.unfinished() == [A]
    app = start("A")
    app.do(Editor.open_font, "My font")
    app.draw(THIN_T).do(*leaving)
    app.editor.save()
    assert glyphs(library) == [THIN_T] and start().editor.unfinished() == []


def test_each_character_and_the_draw_screen_has_its_own_unfinished_drawing(start):
    start().draw(SLAB_L).editor.save()
    start("A").draw(STUB).editor.save()
    start("B").draw(THIN_T).editor.save()
    assert [start(letter).glyph for letter in (None, "A", "B")] == [SLAB_L, STUB, THIN_T]
    assert start().editor.state.letter == "B"


def test_a_dropped_line_files_nothing_over_what_another_app_finished(start, library):
    first = start("A").draw(STUB)
    first.editor.save()
    start("A").draw(THIN_T).do(Editor.quit)
    first.editor.save()
    assert glyphs(library) == [THIN_T]


def test_an_app_that_only_looked_never_brings_a_stub_back(start, library):
    first = start("A").draw(STUB)
    first.editor.save()
    second = start()
    first.draw(THIN_T).do(Editor.quit)
    second.go("A")
    second.do(Editor.quit)
    assert glyphs(library) == [THIN_T] and start().editor.unfinished() == []


def test_an_edit_replaces_only_the_glyph_that_it_began_from(start, library):
    library.keep(ROUND_O, "My font", "A")
    first, second = start("A").draw(SLAB_L), start("A").draw(THIN_T)
    assert "spare" not in second.do(Editor.keep)
    assert "had another, which stays as a spare" in first.do(Editor.keep)
    assert glyphs(library) == [THIN_T, SLAB_L]


def test_quitting_leaves_the_old_glyph_as_a_spare_since_undo_ends_there(start, library):
    library.keep(ROUND_O, "My font", "A")
    assert "stays as a spare" in start("A").draw(STUB).do(Editor.quit)
    assert glyphs(library) == [ROUND_O, STUB]


@pytest.mark.parametrize("undos", [1, 2])
@pytest.mark.parametrize("leaving", LEAVINGS)
def test_an_undone_keep_is_not_kept_again_by_leaving(start, library, undos, leaving):
    library.keep(ROUND_O, "My font", "A")
    app = start("A").draw(STUB).draw(SLAB_L)
    app.do(Editor.go, "draw")
    for _ in range(undos):
        app.do(Editor.undo)
    assert app.editor.state.place == A and app.glyph == (SLAB_L, STUB)[undos - 1]
    app.do(*leaving)
    assert glyphs(library) == [ROUND_O] and app.editor.unfinished() == [A]


def test_after_an_undo_a_new_stroke_or_enter_keeps_it_again(start, library):
    app = start("A").draw(STUB)
    app.go("B")
    app.do(Editor.undo)
    app.draw(SLAB_L).do(Editor.undo)  # The new stroke is taken back too.
    app.go("A")
    assert glyphs(library) == []
    app.do(Editor.keep)
    assert glyphs(library) == [STUB]
    app.do(Editor.undo)
    app.draw(THIN_T).go("B")
    assert glyphs(library) == [THIN_T]


def test_undo_and_redo_go_to_what_they_change(start):
    app = start().draw(SLAB_L)
    app.go("B")
    app.do(Editor.undo)
    assert app.editor.state.tab == "draw" and app.glyph.blank
    app.do(Editor.go, "map")
    app.do(Editor.redo)
    assert app.editor.state.tab == "draw" and app.glyph == SLAB_L


def test_an_edit_that_the_store_refuses_stays_unfinished(start, data_dir):
    app = start("A").draw(STUB)
    data_dir.write_text("a file where the directory should be")
    with pytest.raises(StoreError):
        app.go("B")
    assert app.editor.state.letter == "B" and app.editor.unfinished() == [A]


def test_clearing_discards_an_unfinished_drawing_and_deletes_nothing(start, library):
    library.keep(ROUND_O, "My font", "A")
    start("A").draw(STUB).editor.save()
    start("A").draw(Glyph()).do(Editor.quit)
    assert glyphs(library) == [ROUND_O] and start("A").glyph == ROUND_O


def test_unfinished_drawings_follow_their_font_to_a_new_name(start, library):
    library.keep(ROUND_O, "My font", "O")
    start("A").draw(STUB).editor.save()
    app = start()
    app.do(reviewing.rename, Query(font="My font"), "New")
    app.editor.save()
    assert start().editor.unfinished() == [Place("New", "A")] and start("A").glyph == STUB


def test_undoing_a_renaming_selects_the_font(start, library):
    library.keep(ROUND_O, "Old", "O"), library.keep(SLAB_L, "Old", "L")
    editor = start().editor
    reviewing.rename(editor, Query(font="Old"), "New")
    assert (editor.undo().select, editor.redo().select) == ("Old", "New")


def test_a_deleted_font_takes_its_unfinished_drawings_until_that_is_undone(start, library):
    library.keep(ROUND_O, "My font", "O")
    start("A").draw(STUB).editor.save()
    app = start()
    app.do(reviewing.delete, Query(font="My font"))
    assert app.editor.unfinished() == []
    app.do(Editor.undo)
    assert app.editor.unfinished() == [A]


@pytest.mark.parametrize("letter", [None, "A"])
@pytest.mark.parametrize("ending", [Editor.save, Editor.quit])
def test_what_is_only_displayed_never_takes_the_place_of_a_drawing(start, library, letter, ending):
    (sample,) = library.keep(ROUND_O, "Other", "O").after
    app = start(letter).draw(STUB)
    shown = Work(Drawing(ROUND_O), source_sample=sample)
    assert app.editor.display("the display", shown) == "z brings your own drawing back."
    app.editor.display("the display", Work(Drawing(THIN_T)))
    ending(app.editor)
    assert start(letter).glyph == STUB and library.samples() == [sample]


@pytest.mark.parametrize("then", [(filing.apply, "X"), (Editor.start_afresh, "clear", Glyph())])
def test_filing_or_clearing_a_displayed_sample_leaves_the_drawing_under_it(start, library, then):
    (sample,) = library.keep(ROUND_O, "Other", "O").after
    app = start().draw(STUB)
    app.editor.display("the display", Work(Drawing(ROUND_O), source_sample=sample))
    then[0](app.editor, *then[1:])
    assert app.glyph.blank
    app.do(Editor.quit)
    assert start().glyph == STUB


def test_a_displayed_sample_is_no_unfinished_drawing(start, library):
    (sample,) = library.keep(ROUND_O, "Other", "O").after
    app = start()
    app.editor.display("the display", Work(Drawing(ROUND_O), source_sample=sample))
    app.do(Editor.quit)
    assert start().glyph.blank


def test_the_drawings_that_an_earlier_release_left_are_back(start, library):
    fields = {"font": "Old", "source": 0, "drop": 1, "own_font": "Old"}
    editing = fields | {"glyph": STUB.bits, "letter": "g"}
    library.backend.remember("drawing", fields | {"glyph": SLAB_L.bits, "editing": editing})
    app = start()
    assert (app.editor.state.font, app.editor.drawing.picture) == ("Old", (SLAB_L, 1))
    app.draw(THIN_T).editor.save()
    assert (start().glyph, start("g").editor.drawing.picture) == (THIN_T, (STUB, 1))
    assert library.samples() == []


def finished(library):
    return {(s.font, s.letter, s.glyph) for s in library.samples() if s.letter}


@pytest.mark.parametrize("seed", range(8))
def test_no_sequence_of_actions_in_two_apps_loses_a_finished_glyph(data_dir, library, seed):
    """The test keeps its own account of what each app has drawn on, and of what it began from."""
    rng, apps = random.Random(seed), [App(data_dir), App(data_dir)]
    drawn_on = [set(), set()]  # the places with a stroke since that app's last keep
    keeps = [[], []]  # of each app: what each one added, and what it removed
    drawn_over = defaultdict(set)  # by place: the finished glyphs that an edit has begun from
    for _ in range(150):
        who = rng.randrange(2)
        app, before = apps[who], finished(library)
        place, shown = app.editor.state.place, app.glyph
        action = rng.choices(list(ACTIONS), [weight for weight, _ in ACTIONS.values()])[0]
        if action in ("stroke", "clear"):
            drawn_on[who].add(place)
            if not app.editor.work.is_original:
                drawn_over[place].add(shown)
        with suppress(UserError):
            ACTIONS[action][1](app, rng)
        after = finished(library)
        added, removed = after - before, before - after

        if action in ("undo", "redo"):  # Only this app's own change, exactly or backwards.
            change = (removed, added) if action == "undo" else (added, removed)
            assert not (added or removed) or change in keeps[who]
            if added or removed:
                changed = {Place(font, letter) for font, letter, _ in added | removed}
                assert app.editor.state.place in {Place(), *changed}
                drawn_on[who].clear()
        elif action == "teach":
            assert not removed or {glyph for *_, glyph in removed} == {shown}
        elif action == "enter" or (action in LEAVES and place in drawn_on[who]):
            assert added <= {(*place, shown)}
            assert all((font, x) == place and g in drawn_over[place] for font, x, g in removed)
            assert not (removed and action == "quit")
        else:
            assert after == before
        if (added or removed) and action not in ("undo", "redo"):
            keeps[who].append((added, removed))
            drawn_on[who].discard(place)

        if action in ("quit", "hang up"):
            apps[who], drawn_on[who], keeps[who] = App(data_dir), set(), []
            assert finished(library) == after and apps[who].editor.state.tab == "draw"
        if action == "hang up" and place in app.editor.state.works and app.editor.is_drawn_on:
            assert place in apps[who].editor.state.works
    assert finished(library)


def _stroke(app, rng):
    app.draw(Glyph(rng.getrandbits(49) | 1))


LEAVES = ("character", "screen", "font", "quit")
ACTIONS = {  # how often each is taken, and what it does
    "stroke": (8, _stroke),
    "clear": (1, lambda app, rng: app.editor.start_afresh("the clear", Glyph())),
    "enter": (2, lambda app, rng: app.do(making.keep_and_go_on, "AB")),
    "teach": (1, lambda app, rng: app.editor.state.place.letter or app.do(filing.teach, "A", "X")),
    "undo": (5, lambda app, rng: app.do(Editor.undo)),
    "redo": (2, lambda app, rng: app.do(Editor.redo)),
    "character": (5, lambda app, rng: app.go(rng.choice("AB"))),
    "screen": (1, lambda app, rng: app.do(Editor.go, rng.choice(["draw", "map"]))),
    "font": (1, lambda app, rng: app.do(Editor.open_font, rng.choice("XY"))),
    "poll": (3, lambda app, rng: (app.editor.save(), app.editor.refresh())),
    "quit": (1, lambda app, rng: app.do(Editor.quit)),
    "hang up": (1, lambda app, rng: app.editor.save()),
}
