import re

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.drawing import Drawing
from som_tui.editor import Editor, filing
from som_tui.glyph import Glyph
from som_tui.library import Library, Query
from som_tui.templates import TEMPLATES
from tests.driving import (
    ROUND_O,
    SCRAWL,
    SLAB_L,
    THIN_T,
    alphabet,
    assert_equal_to_a_replay,
    built_in,
)
from tests.ui.keys import (
    APPLY,
    CLEAR,
    ENTER,
    ESCAPE,
    FONT_SCREEN,
    GROUP_BY_FONT,
    HANG_LOWER,
    INK,
    NEXT_KIND,
    PICK_FONT,
    REDO,
    REPLACE_ORIGINAL,
    TO_TREE,
    UNDO,
    answer,
    apply_and_name,
    choose_network,
    move,
    open_font,
    stroke,
    teach,
)
from tests.ui.stored import filed


async def test_a_letter_is_read_applied_logged_and_displayed_again_tomorrow(open_app, library):
    async with open_app() as person:
        await person.sees("Draw a letter or digit.")
        await person.draw(SLAB_L)
        await person.sees("winner L")
        await person.press("enter")
        await person.sees("It will be filed as L. 'My font' has no L.")
        await person.type(answer("Slab"))
        await person.sees("Filed as L in 'Slab'")
        assert (person.drawing, person.state.font) == (Drawing(), "Slab")
        await person.draw(THIN_T)
    assert filed(library) == [("Slab", "L")]
    async with open_app() as person:
        assert person.drawing.glyph == THIN_T
        await person.sees("└ Slab")
        await person.sees("Filed as L.")
        await person.press("tab", "enter")
        assert person.drawing.glyph == SLAB_L
        await person.undo()
        assert person.drawing.glyph == THIN_T


async def test_the_main_job_by_mouse_alone(open_app, library):
    async with open_app() as person:
        await person.drag((24, 2), (24, 15), (49, 15))
        await person.click_at(49, 15, button=3)
        await person.click("Eraser")
        await person.click_at(44, 15)
        glyph = Glyph.from_rows(["#......"] * 6 + ["#####.."])
        assert person.drawing.glyph == glyph
        await person.click("Apply and name")
        await person.type("Mouse")
        await person.click("enter OK")
        assert filed(library) == [("Mouse", "L")]
        await person.sees("└ Mouse")
        await person.click("└ Mouse")
        await person.click("Display selected font")
        assert person.drawing.glyph == glyph


async def test_clicking_an_empty_letter_leaves_the_grid_and_its_keys(open_app):
    async with open_app() as person:
        await person.click("  C    ")
        await person.sees("There is no C yet")
        await person.type(INK)
        assert "Reads as" in person.screen and not person.drawing.glyph.blank


async def test_every_tab_and_every_key_in_the_footer_can_be_clicked(open_app):
    async with open_app() as person:
        await person.click("space Ink")
        assert person.drawing.glyph.rows[0] == "#......"
        await person.click("z Undo")
        assert person.drawing.glyph.blank
        assert "t Teach  z Undo  tab Tree  i Import" in person.lines[-1]
        for tab in ("2 Map", "3 Learn", "4 Score", "5 Font", "1 Draw"):
            await person.click(tab)
            assert tab[2:].lower() == person.app.screen.TAB
            await person.sees("? Help  q Quit")


async def test_a_blank_grid_or_an_empty_name_gets_a_message(open_app, library):
    async with open_app() as person:
        await person.press("enter")
        await person.sees("The grid is blank")
        await person.press("escape")
        await person.draw(SLAB_L, then=APPLY)
        await person.press("backspace", "enter")
        await person.sees("name is empty")
        await person.type("quiz", ESCAPE)
        assert person.drawing.glyph == SLAB_L
    assert filed(library) == []


async def test_t_teaches_the_drawing_and_on_a_blank_grid_corrects_the_last_one(open_app, library):
    async with open_app() as person:
        await person.apply(ROUND_O)
        await person.teach("Q")
        await person.sees("Taught as Q")
        await person.draw(SCRAWL, then=teach(" "))
        await person.sees("not one printable character")
        await person.type("Z")
        assert filed(library) == [("My font", "Q"), ("My font", "Z")]
        await person.draw(ROUND_O)
        await person.sees("winner Q")


async def test_undo_forgets_what_was_learnt_and_brings_the_drawing_back(open_app, library):
    async with open_app() as person:
        await person.teach("X", ROUND_O)
        await person.undo()
        await person.sees("Undid teaching X.")
        await person.sees("winner O")
        assert (filed(library), person.drawing.glyph) == ([], ROUND_O)
        await person.type(REDO)
        assert filed(library) == [("My font", "X")] and person.drawing.glyph.blank
        library.delete(Query())
        await person.undo()
        await person.sees("changed elsewhere")
        assert_equal_to_a_replay(person.app.session.library)


async def test_a_displayed_sample_that_is_edited_and_taught_is_replaced(open_app, library):
    async with open_app() as person:
        await person.teach("L", SLAB_L)
        await person.press("tab", "enter", "space")
        await person.teach("L")
        await person.sees("replaces the L")
    assert [sample.glyph for sample in library.samples()] == [SLAB_L.painted(0, 0, True)]


async def test_the_chosen_network_is_remembered(open_app, data_dir):
    async with open_app() as person:
        await person.type(choose_network("growing"))
        await person.draw(TEMPLATES["B"])
        await person.sees("winner B1")
    assert Library(data_dir).network_name == "growing"


@pytest.mark.parametrize("name", ["[/b]", "'; --", "日本語", "a\x1b[2J"])
async def test_names_stay_text_in_the_tree_the_log_and_messages(open_app, library, name):
    library.apply(THIN_T, name)
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT)
        await person.sees(": 1 sample")
        await person.press("end", "right", "down", "enter")
        await person.apply()
        await person.press(PICK_FONT)
        assert person.screen.count(name.replace("\x1b", "\\x1b")) >= 4
        await person.press("enter")
        await person.draw(SLAB_L, then=APPLY)
        assert "\x1b" not in person.screen
        assert person.screen.count(name.replace("\x1b", "\\x1b")) >= 4
    assert filed(library) == [(name, "T"), (name, "L")]


async def test_nothing_is_shown_as_filed_when_the_store_refuses(open_app, data_dir):
    async with open_app() as person:
        data_dir.write_text("a file where the directory should be")
        await person.draw(SLAB_L, then=APPLY)
        assert "directory is a file" in person.error
        await person.type(ENTER, teach("L"))
        assert "directory is a file" in person.message
        assert "Filed" not in person.screen and "L  1" not in person.screen
        assert person.drawing.glyph == SLAB_L
        await person.sees("winner L")
        data_dir.unlink()


async def test_another_app_that_files_a_letter_does_not_wipe_this_ones_drawing(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L)
        person.app.save()
        other = Editor(library)
        filing.teach(other, "L", "Other")
        other.save()
    assert Editor(library).drawing.glyph == SLAB_L


async def test_a_button_or_a_click_on_nothing_leaves_the_keys_on_the_grid(open_app):
    async with open_app() as person:
        await person.draw(SLAB_L)
        await person.click("Clear")
        await person.click("Reads as")
        await person.type(INK)
        assert person.drawing.glyph.bits.bit_count() == 1


async def test_t_is_exact_and_names_the_glyph_that_it_displaces(open_app, library):
    plain = builtin_fonts()["Plain"].glyphs
    library.import_samples(built_in("Plain", "My font", "AET"))
    async with open_app() as person:
        await person.teach("a", plain["a"].glyph)
        assert person.message == "Taught as a (small) in 'My font'."
        await person.teach("A", plain["A"].glyph.painted(0, 6, True))
        assert person.message == "Taught as A in 'My font'. The font's earlier A is now a spare."


@pytest.mark.parametrize(("drawn", "typed"), ["Ff", "aA", "oO"])
async def test_following_the_advice_on_case_leaves_no_stray_sample(open_app, library, drawn, typed):
    library.import_samples(built_in("Plain", "My font", "ET"))
    async with open_app() as person:
        await person.teach(typed, builtin_fonts()["Plain"].glyphs[drawn].glyph)
        assert filed(library)[2:] == [("My font", typed)]
        assert f"t {drawn} changes it" in person.message
        await person.teach(drawn)
        assert filed(library)[2:] == [("My font", drawn)]
        assert "looks more like" not in person.message
        assert_equal_to_a_replay(person.app.session.library)


async def test_enter_asks_for_a_name_once_and_then_files_at_once(open_app, library):
    async with open_app() as person:
        await person.apply(SLAB_L, name="Slab")
    async with open_app() as person:
        await person.draw(THIN_T, then=APPLY)
        assert person.message == "Filed as T in 'Slab'. t corrects it; f picks another font."
        await person.press("enter")
        assert "The grid is blank" in person.message and not person.is_asked
        await person.draw(TEMPLATES["L"])
        await person.click(" Apply  ")
        assert "earlier L is now a spare" in person.message
    assert filed(library) == [("Slab", "L"), ("Slab", "T"), ("Slab", "L")]
    assert library.font("Slab").glyphs["L"].glyph == TEMPLATES["L"]


@pytest.mark.parametrize(
    ("keys", "asks"),
    [
        (INK + teach("X"), True),
        (open_font("Mine"), False),
        (open_font("Mine") + UNDO, True),
        (INK + apply_and_name(), False),
    ],
)
async def test_only_f_and_the_prompt_count_as_naming_a_font(open_app, keys, asks):
    for keys_in_this_run in (keys, CLEAR):
        async with open_app() as person:
            await person.type(keys_in_this_run, APPLY)
            assert person.is_asked == asks


async def test_a_drawing_is_read_in_its_font_and_the_log_repeats_the_panel(open_app, library):
    library.import_samples(built_in("Plain", "My font", "AET"))
    async with open_app() as person:
        await person.draw(builtin_fonts()["Plain"].glyphs["o"].glyph)
        await person.sees("│ o ■")
        bars = re.findall(r"│ (.) ■* +(\d\.\d\d) │", person.screen)
        await person.apply()
        assert len(bars) == 3 and re.findall(r" (\S)#?\d+ (\d\.\d\d)", person.screen) == bars


async def test_a_click_on_a_ranked_character_teaches_the_drawing_as_that(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L)
        await person.sees("winner")
        second = person.lines[3][54]
        await person.click_at(54, 3)
    assert second != "L" and filed(library) == [("My font", second)]


async def test_any_character_can_be_taught_and_v_lowers(open_app, library):
    async with open_app() as person:
        await person.teach("A", ROUND_O)
        await person.draw(ROUND_O, then=HANG_LOWER * 4)
        await person.teach("g")
        await person.teach("7", THIN_T)
        await person.teach("°", SCRAWL)
        await person.sees("Others")
    assert [(s.letter, s.drop) for s in library.samples()] == [
        ("A", 0),
        ("g", 1),
        ("7", 0),
        ("°", 0),
    ]


async def test_an_edit_that_is_applied_replaces_the_imported_glyph(open_app, library):
    library.import_samples(alphabet("Wide"))
    async with open_app() as person:
        await person.select("E", "Wide")
        await person.press("enter", *["right"] * 6, "space", "enter")
        await person.sees("replaces the E")
        await person.press("enter")
    assert library.font("Wide").glyphs["E"].glyph == TEMPLATES["E"].painted(6, 0, False)
    assert library.count() == 26


async def test_an_apply_makes_an_imported_glyph_a_spare_and_says_so(open_app, library):
    library.import_samples(alphabet("Wide"))
    async with open_app() as person:
        await person.apply(SLAB_L, name="Wide")
        assert "The font's earlier L is now a spare" in person.message
    assert library.font("Wide").glyphs["L"].glyph == SLAB_L and library.count() == 27


@pytest.mark.parametrize(
    ("keys", "font"),
    [(teach("E") + ENTER, "Mine"), (APPLY, "Mine"), (teach("E") + REPLACE_ORIGINAL, "Wide")],
)
async def test_another_fonts_letter_is_replaced_only_when_that_is_chosen(
    open_app, library, keys, font
):
    library.import_samples(alphabet("Wide"))
    edited = TEMPLATES["E"].painted(6, 0, False)
    async with open_app() as person:
        await person.open_font("Mine")
        await person.select("E", "Wide")
        await person.press("enter")
        assert "This E is from 'Wide'" in person.screen and "Font: Mine" in person.screen
        await person.type(move(right=6), INK, keys)
        assert person.state.font == "Mine"
    assert library.font(font).glyphs["E"].glyph == edited
    assert (library.font("Wide").glyphs["E"].glyph == edited) == (font == "Wide")


async def test_the_closest_font_is_named_while_drawing(open_app, library):
    library.import_samples(alphabet("Wide"))
    library.teach(SLAB_L, "Slab", "L")
    async with open_app() as person:
        await person.draw(SLAB_L.painted(5, 5, False))
        await person.sees("Closest font: Slab")
        library.teach(SLAB_L, "Slab too", "L")
        await person.sees("Closest font: Slab +1")
        await person.click("Closest font")
        await person.sees("L: 2 samples")
        assert "Slab too" in person.screen and "Wide" not in person.screen


async def test_undo_shows_the_screen_that_it_changes(open_app):
    async with open_app() as person:
        await person.type(stroke(down=6), FONT_SCREEN, UNDO)
        assert "Undid the stroke" in person.screen and "Winner activations" in person.screen
        await person.type(FONT_SCREEN, REDO)
        await person.sees("winner I")


async def test_a_key_or_a_click_changes_the_expected_kind_until_a_character_is_filed(
    open_app, library
):
    async with open_app() as person:
        await person.open_font("Mine")
        await person.draw(ROUND_O)
        assert "[ABC] abc  123" in person.screen and "│ O ■" in person.lines[2]
        await person.type(NEXT_KIND * 2)
        assert "ABC  abc [123]" in person.screen and "│ 0 ■" in person.lines[2]
        assert library.read(ROUND_O, font="Mine").letter == "0"
        await person.press("enter")
        await person.click("abc")
        assert "[abc]" in person.screen
        await person.teach("T", THIN_T)
        assert "[ABC]" in person.screen
        await person.undo()
        assert "[abc]" in person.screen
    assert filed(library) == [("Mine", "0")]


async def test_the_kind_chosen_before_a_font_is_named_goes_with_the_drawing(open_app, library):
    async with open_app() as person:
        await person.click("123")
        await person.apply(ROUND_O, name="Mine")
    assert filed(library) == [("Mine", "0")]


async def test_a_network_that_knows_only_capitals_shows_no_kinds(open_app):
    async with open_app(network="classic") as person:
        await person.type(NEXT_KIND)
        assert "ABC" not in person.screen and "only capitals" in person.message


@pytest.mark.parametrize("keys", ["", open_font("Digits")])
async def test_an_edit_of_a_displayed_sample_is_shown_as_it_will_be_filed(open_app, library, keys):
    library.teach(ROUND_O, "Digits", "0")
    library.teach(SLAB_L, "Digits", "L")
    async with open_app() as person:
        await person.type(keys)
        await person.select("Digits", "0")
        await person.press("right", "down")
        await person.press("enter", "right", "space")
        assert "│ 0 ■" in person.lines[2]
        await person.apply()
    assert filed(library) == [("Digits", "L"), ("Digits", "0")]


async def test_advice_on_case_undoes_first_if_the_teaching_replaced_a_sample(open_app, library):
    plain = builtin_fonts()["Plain"].glyphs
    library.import_samples(built_in("Plain", "My font", "ET"))
    library.teach(plain["F"].glyph, "My font", "g")
    async with open_app() as person:
        await person.teach("f", plain["F"].glyph)
        assert "It moved from g" in person.message and "z, then t F, changes it" in person.message
        await person.undo()
        await person.teach("F")
    assert filed(library)[2:] == [("My font", "g"), ("My font", "F")]


async def test_a_drawing_that_the_font_has_can_be_added_as_another_character(open_app, library):
    async with open_app() as person:
        await person.teach("O", ROUND_O)
        await person.apply(ROUND_O)
        assert "nothing changed" in person.message and "press z, then t" in person.message
        await person.undo()
        await person.teach("0")
    assert filed(library) == [("My font", "O"), ("My font", "0")]


async def test_an_unsure_reading_names_no_winner(open_app, library):
    assert not library.read(SCRAWL).sure
    async with open_app() as person:
        await person.draw(SCRAWL)
        screen = await person.at_rest()
        assert "■" in screen and "no winner yet" in screen


async def test_the_hint_to_teach_is_hidden_while_a_prompt_takes_the_keys(open_app):
    async with open_app() as person:
        await person.draw(SCRAWL)
        await person.sees("t teaches it")
        await person.press("enter")
        assert "t teaches it" not in await person.at_rest()
        await person.press("escape")
        await person.sees("t teaches it")
