import pytest

from som_tui.library import Query
from som_tui.ui.screens import SCREENS
from tests.driving import SLAB_L, THIN_T, assert_equal_to_a_replay, built_in
from tests.ui.keys import (
    ADD_SAMPLE_FONTS,
    ENTER,
    LEARN_SCREEN,
    PALETTE,
    SCORE_SCREEN,
    SCREEN_KEYS,
    UNDO,
    answer,
    command,
    open_font,
    search,
    teach,
)


async def run_command(person, text, then=""):
    """All the keys are sent at once, as if typed ahead."""
    await person.type(command(text), then)


def selected(person):
    browser = person.app.draw.browser
    assert browser.letters.has_focus
    return browser.item.kind, browser.item.name


@pytest.mark.parametrize("key", ["colon", "ctrl+p"])
async def test_the_palette_shows_each_commands_key(open_app, key):
    async with open_app() as person:
        await person.press(key)
        await person.type("redo")
        await person.sees("> Z         redo")


async def test_the_palette_shows_a_key_that_works_on_this_screen(open_app):
    async with open_app() as person:
        await person.type(SCORE_SCREEN, PALETTE, "go to a font")
        await person.sees("> F         go to a font")  # On the Score screen, f scores a file.


@pytest.mark.parametrize("screen", SCREEN_KEYS)
async def test_undo_runs_on_any_screen_even_beside_a_font_of_that_name(open_app, library, screen):
    library.teach(THIN_T, "undo", "T")
    async with open_app() as person:
        await person.draw(SLAB_L, then=teach("L") + screen)
        await run_command(person, "undo")
    assert library.fonts() == ["undo"]


async def test_each_screen_opens_by_its_name(open_app):
    async with open_app() as person:
        for tab in [*SCREENS, *SCREENS][1:7]:
            await run_command(person, tab)
            assert person.state.tab == tab


async def test_keys_typed_ahead_act_after_the_command_and_can_answer_it(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L)
        await run_command(person, "teach", then="J" + command("undo") + command("redo"))
    assert [sample.letter for sample in library.samples()] == ["J"]


async def test_a_text_that_matches_nothing_is_asked_for_again(open_app):
    async with open_app() as person:
        await run_command(person, "qqzz")
        assert "matches 'qqzz'" in person.error
        await person.type(answer("map"))
        assert person.state.tab == "map"


@pytest.mark.parametrize(
    ("text", "branch"),
    [
        ("M", ("letter", "M")),
        ("m", ("letter", "m")),
        ("k", ("letter", "K")),
        ("7", ("letter", "7")),
        ("?", ("letter", "?")),
        ("line", ("font", "Line")),
        ("oth cond", ("font", "Gothic [b] Condensed")),
    ],
)
async def test_the_palette_goes_to_a_character_or_a_font(open_app, library, text, branch):
    for font in ("Line", "Line Bold", "Gothic [b] Condensed"):
        library.import_samples(built_in("Plain", font, "Mm7?"))
    async with open_app() as person:
        await person.type(search("nothing"), ENTER, LEARN_SCREEN)
        await run_command(person, text)
        assert selected(person) == branch
        assert person.state.font == "My font"


async def test_a_command_of_the_tree_can_be_run_from_the_grid(open_app, library):
    library.import_samples(built_in("Plain", letters="AB"))
    async with open_app() as person:
        await run_command(person, "group")
        assert selected(person) == ("font", "Plain")


async def test_sample_fonts_give_clusters_train_nothing_and_are_one_step_to_undo(open_app, library):
    untrained = library.weights()
    async with open_app() as person:
        await run_command(person, "sample fonts")
        assert len(library.fonts()) >= 20
        assert len(library.clusters()) > 1 and len(library.clusters("A")) > 1
        assert all((library.weights()[x] == units).all() for x, units in untrained.items())
        assert_equal_to_a_replay(library)
        assert not library.count(Query(needs_look=True))
        assert (person.state.font, person.state.has_named_font) == ("My font", False)
        assert "Add sample fonts" not in person.screen
        await run_command(person, "sample fonts")
        await person.sees("has the sample fonts already")
        await person.press(UNDO)
        assert library.samples() == []


async def test_an_empty_tree_offers_the_sample_fonts_to_the_mouse_and_the_keys(open_app, library):
    async with open_app() as person:
        await person.click("Add sample fonts")
        fonts = library.fonts()
        await person.press(UNDO)
        await person.select("Add sample fonts")
        await person.press("enter")
        assert fonts and library.fonts() == fonts


async def test_sample_fonts_leave_a_persons_fonts_of_the_same_names_alone(open_app, library):
    library.teach(SLAB_L, "Bold", "L")
    async with open_app() as person:
        await person.type(open_font("Plain"), ADD_SAMPLE_FONTS * 2)
    assert library.count(Query(font="Bold")) == 1 and not library.count(Query(font="Plain"))
    assert [font for font in library.fonts() if "(" in font] == ["Bold (sample)", "Plain (sample)"]


async def test_a_search_for_styles_offers_the_key_that_groups_the_tree(open_app):
    async with open_app() as person:
        await person.type(PALETTE, "styles")
        await person.sees("> tab g  ")
