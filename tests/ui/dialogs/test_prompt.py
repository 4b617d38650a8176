import pytest

from tests.driving import SLAB_L
from tests.ui.keys import ESCAPE, INK, TEACH, apply_and_name, teach


async def test_a_narrow_window_shows_every_character_to_teach(open_app):
    async with open_app((60, 16)) as person:
        await person.draw(SLAB_L, then=TEACH)
        screen = await person.at_rest()
        assert "7 8 9" in screen and "~ °" in screen


async def test_a_click_on_a_small_letter_of_the_teach_prompt_is_exact(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L, then=TEACH)
        await person.click("l m n")
    assert [sample.letter for sample in library.samples()] == ["l"]


@pytest.mark.parametrize("keys", [teach("q"), apply_and_name("Jazz square")])
async def test_the_answer_to_a_refused_question_is_no_command(open_app, stocked, keys):
    before = stocked.samples()
    async with open_app() as person:
        await person.type(keys, ESCAPE, INK)
        assert person.app.is_running and not person.drawing.glyph.blank
    assert stocked.samples() == before
