from tests.driving import SLAB_L
from tests.ui.keys import COMPLETE, ENTER, FONT_SCREEN, PICK_FONT, PICK_FONT_ANYWHERE


async def test_the_picker_filters_and_enter_takes_exactly_the_name_typed(open_app, library):
    for name in ("Alpha", "Tamzen", "Zed"):
        library.keep(SLAB_L, name, "L")
    async with open_app() as person:
        await person.type(FONT_SCREEN, PICK_FONT_ANYWHERE, "tam")
        assert "Open 'Tamzen'" in person.screen and "Open 'Alpha'" not in person.screen
        await person.type(ENTER)
        assert person.state.font == "tam" and library.count() == 3
        await person.type(PICK_FONT, "tamz", COMPLETE, ENTER)
        assert person.state.font == "Tamzen"
