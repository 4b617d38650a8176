from som_tui.glyph import Glyph
from som_tui.templates import TEMPLATES
from tests.ui.keys import CLEAR, move

SEVEN = Glyph.from_rows([".#####.", ".....#.", "....#..", "...#...", *["..#...."] * 3])


async def test_a_large_window_shows_the_map_and_the_winner_follows_the_drawing(open_app):
    async with open_app((120, 36)) as person:
        await person.draw(TEMPLATES["L"])
        await person.sees("(L)")
        await person.type(CLEAR)
        assert "(L)" not in person.screen
        await person.type(move(up=6, left=6))
        await person.draw(TEMPLATES["H"])
        assert "(H)" in person.screen
        await person.click("(H)")
        assert person.state.tab == "map"


async def test_the_map_is_trained_only_once_the_window_has_room_for_it(open_app):
    async with open_app((119, 36)) as person:
        await person.draw(TEMPLATES["L"])
        assert "Kohonen map" not in await person.at_rest() and not person.app.draw.map.state
        await person.pilot.resize_terminal(120, 36)
        await person.sees("(L)")


async def test_the_map_keeps_its_layout_until_it_has_something_new_to_show(open_app):
    async with open_app((120, 36)) as person:
        await person.sees("the letter that wins each node")
        first = person.app.draw.map.state
        await person.apply(TEMPLATES["L"])
        await person.at_rest()
        assert person.app.draw.map.state is first
        await person.teach("7", SEVEN)
        await person.at_rest()
        await person.draw(SEVEN)
        await person.sees("(7)")
