import threading

import pytest

from som_tui.characters import CAPITALS
from som_tui.library.views.letter_map import LetterMap
from som_tui.network.proof import FORMS
from som_tui.progress import Cancelled
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.ui.map import screen
from tests.driving import SLAB_L, THIN_T
from tests.ui.keys import DRAW_SCREEN, MAP_SCREEN, NEXT_VIEW, REPLAY

TRAINED = "epoch 20 of 20"


@pytest.fixture
def two_fonts(library):
    fonts = {"Wide": TEMPLATES, "[b]Narrow": FORMS}
    library.import_samples([Sample(fonts[font][x], font, x) for font in fonts for x in CAPITALS])


async def until(person, condition):
    for _ in range(1500):
        if condition():
            return
        await person.pilot.pause(0.02)
    raise AssertionError(person.screen)


async def test_the_map_marks_the_drawing_and_leads_to_the_tree(open_app, library):
    library.apply(SLAB_L, "Slab")
    async with open_app() as person:
        await person.draw(SLAB_L, then=MAP_SCREEN)
        await person.sees("{L}")
        await person.sees("1 sample")
        await person.type(NEXT_VIEW)
        await person.sees("unlike its neighbours")
        await person.type(NEXT_VIEW)
        await person.sees("{1}")
        await person.press("enter")
        await person.sees("On the node")
        assert "Slab" in person.screen


async def test_a_node_with_no_sample_says_so(open_app):
    async with open_app() as person:
        await person.type(MAP_SCREEN)
        await person.sees(TRAINED)
        await person.press("enter")
        await person.sees("No sample is on this node")


async def test_a_replay_starts_from_noise_and_ends_on_the_map_that_was_showing(
    open_app, monkeypatch
):
    async with open_app() as person:
        await person.type(MAP_SCREEN)
        await person.sees(TRAINED)
        page = person.app.page
        before = page.nodes.state
        monkeypatch.setattr(screen, "EPOCH_TIME", 60)
        await person.type(REPLAY)
        await person.sees("epoch 0 of 20")
        assert page.nodes.state.errors.topographic > 4 * before.errors.topographic
        await person.type(REPLAY)
        await person.sees("trained with")
        monkeypatch.setattr(screen, "EPOCH_TIME", 0)
        await person.type(REPLAY)
        await person.sees(TRAINED)
        assert page.nodes.state is not before and page.nodes.state.letters == before.letters


async def test_coming_back_from_a_replay_shows_the_trained_map(open_app, monkeypatch):
    monkeypatch.setattr(screen, "EPOCH_TIME", 60)
    async with open_app() as person:
        await person.type(MAP_SCREEN)
        await person.sees(TRAINED)
        await person.type(REPLAY)
        await person.sees("epoch 0 of 20")
        await person.type(DRAW_SCREEN, MAP_SCREEN)
        await person.sees(TRAINED)


async def test_the_map_follows_the_library(open_app, library):
    async with open_app() as person:
        await person.draw(THIN_T, then=MAP_SCREEN)
        await person.sees("0 samples")
        library.teach(THIN_T, "Thin", "T")
        await person.sees("1 sample")


async def test_the_cursor_stays_on_a_map_that_shrinks(open_app):
    async with open_app((160, 50)) as person:
        await person.type(MAP_SCREEN)
        await person.sees(TRAINED)
        await person.click_at(90, 45)
        await person.pilot.resize_terminal(80, 24)
        await person.sees("Node 17, 20")


async def test_the_screen_is_as_it_was_approved(open_app, two_fonts):
    async with open_app(network="classic") as person:
        await person.type(MAP_SCREEN)
        await person.sees(TRAINED)
        await person.matches("map")


@pytest.mark.parametrize("size", [(80, 24), (44, 14), (20, 6), (250, 70)])
async def test_every_view_can_be_shown_in_any_window(open_app, two_fonts, size):
    async with open_app(size) as person:
        await person.type(MAP_SCREEN)
        page = person.app.page
        await until(person, lambda: page.nodes.state)
        for view in ("U-matrix", "Hits", "Letters"):
            await person.press("down", "right", NEXT_VIEW)
            assert page.nodes.view == view


async def test_resizing_and_leaving_stop_the_work_that_they_replace(open_app, monkeypatch):
    started, stopped = [], []

    def endless(self, rows, columns, progress):
        started.append(rows)
        try:
            while not threading.Event().wait(0.005):
                progress("Training", 1, 2)
        except Cancelled:
            stopped.append(rows)
            raise

    monkeypatch.setattr(LetterMap, "trained", endless)
    async with open_app() as person:
        await person.type(MAP_SCREEN)
        await person.sees("Training [")
        await person.pilot.resize_terminal(100, 30)
        await until(person, lambda: (started, stopped) == ([17, 23], [17]))
        await person.type(DRAW_SCREEN)
        await until(person, lambda: stopped == started)
        await person.pilot.resize_terminal(120, 35)
        await person.pilot.pause(0.2)
        assert started == [17, 23]
