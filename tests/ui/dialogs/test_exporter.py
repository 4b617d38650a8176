from tests.ui.keys import ENTER, YES, export, open_font


async def test_export_asks_before_replacing_and_can_copy(open_app, stocked, tmp_path):
    target = tmp_path / "wide.h"
    target.write_text("precious")
    async with open_app() as person:
        await person.type(open_font("Wide"), export(target, "c"), ENTER)
        assert target.read_text() == "precious"
        await person.type(export(target, "c"), YES)
        await person.sees("Wrote 26 glyphs")
        assert "GFXfont" in target.read_text()
        await person.type(export("-", "text"))
        assert person.app.clipboard.startswith("A: Wide\n")


async def test_an_export_takes_only_the_characters_of_a_text(open_app, stocked, tmp_path):
    async with open_app() as person:
        await person.type(open_font("Wide"), export(f"{tmp_path}/few.bdf --only 'HI HO'", "bdf"))
        await person.sees("Wrote 3 glyphs")
