import pytest
from textual import events

from som_tui.glyph import Glyph
from som_tui.library import Library, Query
from som_tui.templates import TEMPLATES
from som_tui.ui.session import Session
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, assert_equal_to_a_replay


def filed(library):
    return [(sample.font, sample.letter) for sample in library.samples()]


async def test_a_letter_is_read_applied_logged_and_displayed_again_tomorrow(open_app, library):
    async with open_app() as person:
        await person.sees("Draw a capital letter.")
        await person.draw(SLAB_L)
        await person.sees("winner L")
        await person.type("\r")
        await person.sees("It will be filed as L. 'My font' has no L.")
        await person.type("Slab\r")
        await person.sees("Filed as L in 'Slab'")
        assert person.drawing == (Glyph(), "Slab", 0, 0, 0, "pen", False)
        await person.draw(THIN_T)
    assert filed(library) == [("Slab", "L")]
    async with open_app() as person:
        assert person.drawing.glyph == THIN_T
        await person.sees(">    Slab")
        await person.sees("moved")
        await person.type("\t\r")
        assert person.drawing[:2] == (SLAB_L, "Slab")
        await person.type("z")
        assert person.drawing.glyph == THIN_T


@pytest.mark.parametrize(
    ("keys", "top"),
    [
        ("pllpj ", ["###....", "..#....", "......."]),
        ("NNUY", ["#.#....", ".#.#...", "..#...."]),
        ("nnuby ", [".......", ".#.....", "......."]),
        ("LLLeh", ["##.....", ".......", "......."]),
        ("LLLeeHjB", ["##.....", ".......", "......."]),
        (" >>v<^v", [".......", ".#.....", "......."]),
        ("JKLcz", ["##.....", "#......", "......."]),
        ("LLzzZ", ["##.....", ".......", "......."]),
    ],
)
async def test_the_grids_keys(open_app, keys, top):
    async with open_app() as person:
        await person.type(keys)
        assert person.drawing.glyph.rows[:3] == top


async def test_the_main_job_by_mouse_alone(open_app, library):
    async with open_app() as person:
        pilot = person.pilot
        await pilot.mouse_down(offset=(24, 1))
        await pilot.mouse_up(offset=(24, 14))
        await pilot.mouse_down(offset=(24, 14))
        await pilot.mouse_up(offset=(50, 14))
        await pilot.click(offset=(50, 14), button=3)
        await person.click("Eraser")
        await pilot.click(offset=(45, 14))
        await person.settle()
        glyph = Glyph.from_rows(["#......"] * 6 + ["#####.."])
        assert person.drawing.glyph == glyph
        await person.click("Apply and name")
        await person.type("Mouse")
        await person.click("[OK]")
        assert filed(library) == [("Mouse", "L")]
        await person.click("  Mouse")
        await person.click("Display selected font")
        assert person.drawing.glyph == glyph


async def test_a_drag_is_one_step_to_undo(open_app):
    async with open_app() as person:
        await person.pilot.mouse_down(offset=(24, 1))
        await person.pilot.mouse_up(offset=(50, 14))
        await person.type("z")
        assert person.drawing.glyph.blank


async def test_a_blank_grid_or_an_empty_name_gets_a_message(open_app, library):
    async with open_app() as person:
        await person.type("\r")
        await person.sees("The grid is blank")
        await person.draw(SLAB_L, "\r")
        await person.press("backspace", "enter")
        await person.sees("name is empty")
        await person.type("quiz\x1b")
        assert person.drawing.glyph == SLAB_L
    assert filed(library) == []


async def test_t_teaches_the_drawing_and_on_a_blank_grid_corrects_the_last_one(open_app, library):
    async with open_app() as person:
        await person.draw(ROUND_O, "\r\rtq")
        await person.sees("new unit Q")
        await person.draw(SCRAWL, "t1")
        await person.sees("Press a letter")
        await person.type("Z")
        assert filed(library) == [("My font", "Q"), ("My font", "Z")]
        await person.draw(ROUND_O)
        await person.sees("winner Q")


async def test_undo_forgets_what_was_learnt_and_brings_the_drawing_back(open_app, library):
    async with open_app() as person:
        await person.draw(ROUND_O, "txz")
        await person.sees("Undid teaching X.")
        await person.sees("winner O")
        assert (filed(library), person.drawing.glyph) == ([], ROUND_O)
        await person.type("Z")
        assert filed(library) == [("My font", "X")] and person.drawing.glyph.blank
        library.delete(Query())
        await person.type("z")
        await person.sees("changed elsewhere")
        assert_equal_to_a_replay(person.app.session.library)


async def test_a_displayed_sample_that_is_edited_and_taught_is_replaced(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L, "tl\t\r tl")
        await person.sees("replaces the L")
    assert [sample.glyph for sample in library.samples()] == [SLAB_L.painted(0, 0, True)]


async def test_the_chosen_network_is_remembered(open_app, data_dir):
    async with open_app() as person:
        await person.type("wg")
        await person.draw(TEMPLATES["B"])
        await person.sees("winner B1")
    assert Library(data_dir).network_name == "growing"


async def test_a_copied_drawing_can_be_pasted(open_app):
    async with open_app() as person:
        await person.draw(SLAB_L, "Cc")
        person.app.post_message(events.Paste(person.app.clipboard))
        await person.settle()
        assert person.drawing.glyph == SLAB_L
        person.app.post_message(events.Paste("quit"))
        await person.settle()
        assert person.drawing.glyph == SLAB_L and person.app.page.notice.message


@pytest.mark.parametrize("name", ["[/b]", "'; --", "日本語", "a\x1b[2J"])
async def test_names_stay_text_in_the_tree_the_log_and_messages(open_app, library, name):
    library.apply(THIN_T, name)
    async with open_app() as person:
        await person.type("\tg")
        await person.press("end", "right", "down", "enter")
        await person.type("c")
        await person.draw(SLAB_L, "\r\r")
        assert "\x1b" not in person.screen
        assert person.screen.count(name.replace("\x1b", "\\x1b")) == 5
    assert filed(library) == [(name, "T"), (name, "L")]


async def test_nothing_is_shown_as_filed_when_the_store_refuses(open_app, data_dir):
    async with open_app() as person:
        data_dir.write_text("a file where the directory should be")
        await person.draw(SLAB_L, "\r\r")
        await person.sees("Can't save to")
        assert "Filed" not in person.screen and "L  1" not in person.screen
        assert person.drawing.glyph == SLAB_L
        await person.sees("winner L")
        data_dir.unlink()


async def test_another_app_that_files_a_letter_does_not_wipe_this_ones_drawing(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L)
        person.app.session.save()
        other = Session(library)
        other.teach("L")
        other.save()
    assert Session(library).drawing.glyph == SLAB_L


async def test_a_button_or_a_click_on_nothing_leaves_the_keys_on_the_grid(open_app):
    async with open_app() as person:
        await person.draw(SLAB_L, "\r")
        await person.click("Clear")
        await person.click("Reads as")
        await person.type(" ")
        assert person.drawing.glyph.bits.bit_count() == 1
