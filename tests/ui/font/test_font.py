import shutil

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.drawing import Drawing
from som_tui.library import Library
from som_tui.ui.widgets.pictures import BRAILLE, QUARTERS, drawn
from tests.driving import SLAB_L, THIN_T, strokes
from tests.formats.conftest import need
from tests.formats.fonts import by_draw_char, by_freetype, shown
from tests.ui.keys import (
    ACCEPT_DRAFTS,
    ARROW_DOWN,
    CLEAR,
    CONFIRM,
    DELETE,
    DRAW_SCREEN,
    ENTER,
    ESCAPE,
    EXPORT,
    FONT_SCREEN,
    GROUP_BY_FONT,
    HANG_LOWER,
    INK,
    KEEP,
    MOST_ALIKE,
    NEXT_CHARACTER,
    NEXT_DRAFT,
    NEXT_SPACING,
    OVERVIEW,
    PEN,
    PICK_FONT,
    PREVIOUS_CHARACTER,
    QUIT,
    REDO,
    TO_TREE,
    UNDO,
    UNFOLD,
    export,
    go_to_character,
    move,
    open_font,
    set_text,
    shift,
    stroke,
)

PLAIN = builtin_fonts()["Plain"]
TEXT = "Temp 21°C 12:45"
FROM_PLAIN = FONT_SCREEN + PICK_FONT + ARROW_DOWN + ENTER
PEN_T = (
    move(right=1) + stroke(right=4) + move(left=2) + stroke(down=6)
)  # Plain's T, from the top left


def font(person, name=None):
    return person.app.session.library.font(name or person.state.font, missing_ok=True)


def has_text(person, rows):
    return all(line.rstrip() in person.screen for line in drawn(rows))


async def test_a_font_for_a_sign_takes_under_250_keys_and_exports_its_pixels(open_app, tmp_path):
    need(shutil.which("gcc"), "gcc")
    drawings = {
        "T": PEN_T,
        "C": move(right=5, down=1)
        + stroke(up_left=1, left=2, down_left=1, down=4, down_right=1, right=2, up_right=1),
        "2": move(right=1, down=1)
        + stroke(up_right=1, right=2, down_right=1, down=1, down_left=1)
        + stroke(left=1, down_left=2, down=1, right=4),
        "e": move(down=4, right=1)
        + stroke(right=4, up=1, up_left=1, left=2)
        + stroke(down_left=1, down=2, down_right=1, right=2),
    }
    keys = FONT_SCREEN + open_font("Sign") + set_text(TEXT)
    keys += "".join(go_to_character(c) + pen for c, pen in drawings.items()) + ACCEPT_DRAFTS
    async with open_app() as person:
        await person.type(keys)
        sign = font(person, "Sign")
        assert not sign.lacking(TEXT)
        assert {c for c, sample in sign.glyphs.items() if not sample.donor} == set(drawings)
        assert f"{len(sign.set_text(TEXT)[0])} cells wide" in person.screen
        exports = export(f"{tmp_path}/s.bdf") + export(f"{tmp_path}/s.h")
        await person.type(exports)
    assert len(keys + exports.replace(f"{tmp_path}/", "")) < 250
    assert by_freetype(tmp_path / "s.bdf", TEXT) == shown(sign, TEXT)
    assert by_draw_char(tmp_path / "s.h", TEXT.encode("latin-1")) == shown(sign, TEXT)


async def test_enter_keeps_and_goes_to_the_next_that_is_lacking(open_app):
    async with open_app() as person:
        await person.type(
            FONT_SCREEN,
            go_to_character("B"),
            strokes(THIN_T),
            go_to_character("A"),
            strokes(SLAB_L),
            KEEP,
        )
        assert {c: s.glyph for c, s in font(person).glyphs.items()} == {"A": SLAB_L, "B": THIN_T}
        assert "[C]" in person.screen and "2 of 95" in person.screen
        await person.type(PREVIOUS_CHARACTER)
        assert person.drawing.glyph == THIN_T
        await person.type(DRAW_SCREEN)
        assert person.drawing.glyph.blank


async def test_go_takes_exactly_that_character_with_the_cursor_home_and_the_pen_up(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN, PEN, move(down=1, right=1), go_to_character("q"))
        assert (person.state.letter, person.drawing) == ("q", Drawing())
        await person.type(go_to_character("Ж"), INK, NEXT_DRAFT)
        assert "[Ж]" in person.screen and "No other font has a Ж" in person.screen


@pytest.mark.parametrize(
    "leave",
    [NEXT_CHARACTER, go_to_character("Z"), DRAW_SCREEN, open_font("Other"), EXPORT + ESCAPE, QUIT],
)
async def test_leaving_keeps_an_edit_but_not_an_untouched_draft(open_app, data_dir, leave):
    async with open_app() as person:
        await person.type(FONT_SCREEN, go_to_character("B"), NEXT_DRAFT, leave)
    assert not Library(data_dir).samples()
    async with open_app() as person:
        await person.type(
            open_font("My font"), FONT_SCREEN, go_to_character("B"), NEXT_DRAFT, INK, leave
        )
    (kept,) = Library(data_dir).samples()
    assert (kept.font, kept.letter, kept.donor) == ("My font", "B", None)
    assert kept.glyph.apart(PLAIN.glyphs["B"].glyph) == 1


async def test_a_glyph_outlives_an_edit_that_quitting_cut_short(open_app, data_dir):
    async with open_app() as person:
        await person.type(FONT_SCREEN, go_to_character("T"), PEN_T, NEXT_CHARACTER)
        await person.sees("Kept your T in 'My font'; z takes it back.")
        await person.type(go_to_character("T"), CLEAR, stroke(down=2), QUIT)
    finished, cut_short = Library(data_dir).samples()
    assert finished.glyph == PLAIN.glyphs["T"].glyph
    assert Library(data_dir).font("My font").glyphs == {"T": cut_short}
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT, UNFOLD * 2, CONFIRM)
        await person.sees("Confirmed as T")
    assert Library(data_dir).font("My font").glyphs["T"].glyph == finished.glyph


async def test_a_blank_grid_deletes_nothing(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, CLEAR, KEEP, CLEAR, NEXT_CHARACTER, PREVIOUS_CHARACTER)
        assert person.drawing.glyph == font(person).glyphs["A"].glyph
        assert font(person).glyphs["A"].glyph == PLAIN.glyphs["A"].glyph


async def test_d_goes_round_three_drafts_and_enter_keeps_one_with_its_donor(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN, go_to_character("g"))
        seen = []
        for _ in range(4):
            await person.type(NEXT_DRAFT)
            seen.append(person.drawing.glyph)
        assert len(set(seen)) == 3 and seen[0] == seen[3]
        assert "Plain" in person.screen
        await person.type(KEEP)
        kept = font(person).glyphs["g"]
        assert (kept.glyph, kept.drop, kept.donor) == (seen[0], 2, "Plain")


async def test_one_key_accepts_every_draft_and_one_undo_takes_them_back(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN, go_to_character("T"), PEN_T, ACCEPT_DRAFTS)
        assert "Accepted 94 drafts" in person.screen and "95 of 95" in person.screen
        await person.type(UNDO)
        assert list(font(person).glyphs) == ["T"]
        await person.type(REDO)
        assert len(font(person).glyphs) == 95


async def test_undo_takes_back_a_keep_and_then_a_run_of_pen_moves(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN, INK, move(down=1), PEN, move(right=3), PEN, KEEP, UNDO)
        assert not font(person).glyphs
        assert person.state.letter == "A"
        assert person.drawing.glyph.rows[:2] == ["#......", "####..."]
        await person.type(UNDO)
        assert person.drawing.glyph.rows[:2] == ["#......", "......."]
        assert not person.drawing.down


async def test_an_edit_that_was_not_kept_survives_the_app(open_app, library):
    async with open_app() as person:
        await person.type(FONT_SCREEN, go_to_character("T"), PEN_T)
    async with open_app() as person:
        await person.sees("Unfinished on the Font screen: T in 'My font'.")
        library.teach(PLAIN.glyphs["L"].glyph, "Other", "L")
        await person.type(export("-", "backup"))
        await person.sees("unfinished drawings:")
        await person.type(FONT_SCREEN)
        await person.sees("This T is unfinished")
        await person.type(NEXT_CHARACTER)
        assert "T*" in person.screen and not font(person).glyphs
        await person.type(go_to_character("T"), KEEP)
        assert font(person).glyphs["T"].glyph == PLAIN.glyphs["T"].glyph


async def test_the_text_follows_each_stroke_and_is_never_markup(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, set_text("[b]Ig"), go_to_character("I"))
        before = PLAIN.set_text("[b]Ig")
        assert has_text(person, before) and f"{len(before[0])} cells wide" in person.screen
        await person.type(INK)
        assert f"{len(before[0]) + 2} cells wide" in person.screen
        await person.type(set_text("w" * 201))
        assert "the limit is 200" in person.screen


async def test_it_names_close_characters_and_warns_of_the_baseline(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, go_to_character("8"))
        assert "Close to S: 2 cells ×" in person.screen and "Close to B: 3 cells" in person.screen
        assert "baseline" not in person.screen
        assert sum(line[23:54].count("×") for line in person.lines) == 2
        await person.type(HANG_LOWER)
        assert "1 row below baseline" in person.screen


async def test_fonts_are_started_copied_opened_and_spaced(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, NEXT_SPACING, INK, PICK_FONT, ARROW_DOWN, ENTER)
        assert person.state.font == "Plain 2" and "Spacing: fixed" in person.screen
        assert font(person).set_text(TEXT + "A") == font(person, "Plain").set_text(TEXT + "A")
        await person.type(UNDO)
        assert person.state.font == "Plain" and not font(person, "Plain 2").glyphs
        await person.type(open_font("New"))
        assert person.state.font == "New" and "0 of 95" in person.screen
        await person.type(PICK_FONT, "lai", ARROW_DOWN, ENTER, NEXT_SPACING)
        assert (person.state.font, font(person).info.spacing) == ("Plain", "proportional")


@pytest.mark.parametrize("name", ["Tiny", "Plain", "Heavy"])
async def test_the_whole_font_shows_at_once_at_80x24(open_app, library, name):
    library.copy_font(builtin_fonts()[name], name)
    async with open_app() as person:
        await person.type(FONT_SCREEN, open_font(name), OVERVIEW)
        cells = {c: n.bit_count() for b in (QUARTERS, BRAILLE) for n, c in enumerate(b.characters)}
        seen = sum(cells.get(c, 0) for c in person.screen)
        ink = sum(sample.glyph.bits.bit_count() for sample in font(person).glyphs.values())
        assert seen in (ink, 2 * ink)  # A half block is two quarters.


@pytest.mark.parametrize("words", [3, 25])
async def test_a_message_leaves_the_texts_descenders_in_view(open_app, words):
    async with open_app() as person:
        await person.type(FROM_PLAIN, set_text("Hgy"))
        person.app.page.say("word " * words)
        await person.settle()
        assert person.screen.count("word") == words and has_text(person, PLAIN.set_text("Hgy"))


async def test_a_mouse_alone_makes_a_font(open_app):
    async with open_app() as person:
        for text in ("5 Font", "Fonts", "Start 'My font', empty", "K L"):
            await person.click(text)
        await person.sees("Square")
        await person.click("Plain")
        await person.click("◀")
        await person.click_at(51, 3)
        for text in ("Keep", "Accept 94 drafts", "Spacing"):
            await person.click(text)
        made = font(person)
        assert made.glyphs["K"].glyph == PLAIN.glyphs["K"].glyph.flush_left().painted(6, 0, True)
        assert (len(made.glyphs), made.info.spacing) == (95, "fixed")


async def test_a_click_on_the_chart_goes_to_any_sign(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN)
        for start in ('" #', "' (", ") *", ", -", ". /", "\\ ]", "[ \\"):
            await person.type(go_to_character("A"))
            await person.click(start)
            assert person.state.letter == start[0]


@pytest.mark.parametrize("size", [(10, 4), (30, 12), (60, 18), (79, 23), (120, 35), (160, 50)])
async def test_it_works_in_a_window_of_any_size(open_app, size):
    async with open_app(size) as person:
        await person.type(
            FROM_PLAIN, set_text(TEXT), go_to_character("8"), INK, KEEP, move(right=1)
        )
        assert font(person).glyphs["8"].glyph.ink(0, 0)
        assert size[0] < 30 or "pen up" in person.screen


async def test_m_goes_to_the_closest_pair_of_the_text_and_d_deletes(open_app, library):
    async with open_app() as person:
        await person.type(FONT_SCREEN, ACCEPT_DRAFTS, set_text("T8LB"))
        await person.sees("Closest in text: 8 B")
        await person.type(MOST_ALIKE, DELETE)
        assert library.font("My font").lacking("8B") == ["8"]
        await person.type(UNDO)
        assert library.font("My font").lacking("8B") == []


@pytest.mark.parametrize(
    ("then", "kept"), [(NEXT_CHARACTER, False), ("", False), (KEEP, True), (REDO, True)]
)
async def test_an_undone_keep_stays_undone_unless_it_is_asked_for(open_app, library, then, kept):
    async with open_app() as person:
        await person.type(FROM_PLAIN, go_to_character("A"), INK, KEEP, UNDO)
        await person.sees("Not kept: enter keeps it")
        await person.type(then)
    assert (library.font("Plain").glyphs["A"].glyph != PLAIN.glyphs["A"].glyph) == kept


async def test_m_marks_the_cells_of_the_pair_that_it_names(open_app):
    async with open_app() as person:
        await person.type(FONT_SCREEN, set_text("12:38"), ACCEPT_DRAFTS, MOST_ALIKE)
        await person.sees("Closest in text: 3 8")
        assert any("Close to 8" in line and "×" in line for line in person.lines)


async def test_a_cleared_grid_and_a_shift_that_cannot_be_made_are_explained(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, go_to_character("O"), shift(down=1))
        await person.sees("at the edge of the grid. V hangs it lower")
        await person.type(CLEAR)
        await person.sees("The font keeps its O")


async def test_a_sideways_move_is_said_to_make_no_difference_only_where_it_makes_none(open_app):
    async with open_app() as person:
        await person.type(FROM_PLAIN, go_to_character("1"), shift(right=1))
        await person.sees("makes no difference")
        await person.press("enter")
        assert "Kept your 1" in person.message and "makes no difference" in person.message
        await person.type(NEXT_SPACING, go_to_character("1"), shift(left=1))
        assert "difference" not in person.screen


async def test_a_text_set_in_an_empty_font_says_when_it_will_show(open_app):
    async with open_app() as person:
        await person.press("5")
        await person.sees("s sets a text")
        await person.press("s", *"Hi", "enter")
        await person.sees("Your text will show here")
