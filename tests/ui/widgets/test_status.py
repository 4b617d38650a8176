from tests.driving import SLAB_L
from tests.ui.keys import move


async def test_a_long_message_takes_two_lines_until_the_next_key_and_stays_in_the_log(
    open_app, library
):
    message = "Many words. " * 30 + "The end."
    async with open_app() as person:
        person.app.page.say(message)
        await person.at_rest()
        *_, border, first, second, _ = person.lines
        assert border.count("╰") == 2 and "Many words" in first and "see the log" in second
        await person.type(move(right=1))
        screen = await person.at_rest()
        assert "see the log" not in screen and "The end." in screen
    assert [entry.text for entry in library.log()] == [message]


async def test_a_message_covers_no_pane_and_no_key(open_app):
    async with open_app() as person:
        await person.apply(SLAB_L)
        *_, border, status, footer = person.lines
        assert border.endswith("╯") and "Filed as L" in status and "q Quit" in footer
