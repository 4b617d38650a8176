import pytest
from textual import events

from som_tui.glyph import Glyph
from tests.driving import SLAB_L
from tests.ui.keys import CLEAR, COPY, ERASER, INK, PEN, REDO, UNDO, move, shift, stroke


@pytest.mark.parametrize(
    ("keys", "top"),
    [
        (PEN + move(right=2) + PEN + move(down=1) + INK, ["###....", "..#....", "......."]),
        (stroke(down_right=2, up_right=1, up_left=1), ["#.#....", ".#.#...", "..#...."]),
        (
            move(down_right=2, up_right=1, down_left=1, up_left=1) + INK,
            [".......", ".#.....", "......."],
        ),
        (stroke(right=3) + ERASER + move(left=1), ["##.....", ".......", "......."]),
        (
            stroke(right=3) + ERASER * 2 + stroke(left=1) + move(down=1) + stroke(down_left=1),
            ["##.....", ".......", "......."],
        ),
        (
            INK + shift(right=2, down=1, left=1, up=1) + shift(down=1),
            [".......", ".#.....", "......."],
        ),
        (stroke(down=1, up=1, right=1) + CLEAR + UNDO, ["##.....", "#......", "......."]),
        (
            stroke(right=2) + move(right=1) + stroke(down=1) + UNDO * 2 + REDO,
            ["###....", ".......", "......."],
        ),
        (
            PEN + move(right=3) + PEN + INK + move(down=1) + stroke(down=2) + UNDO,
            ["###....", ".......", "......."],
        ),
        (
            stroke(right=1) + ERASER * 2 + INK + move(right=1) + INK,
            ["#......", ".......", "......."],
        ),
        (
            ERASER * 2 + move(right=1) + INK + PEN * 2 + move(right=1) + INK,
            ["..#....", ".......", "......."],
        ),
    ],
)
async def test_the_grids_keys(open_app, keys, top):
    async with open_app() as person:
        await person.type(keys)
        assert person.drawing.glyph.rows[:3] == top


async def test_a_drag_is_one_step_to_undo(open_app):
    async with open_app() as person:
        await person.click_at(49, 2)
        await person.drag((24, 2), (24, 15), (49, 15))
        await person.undo()
        assert person.drawing.glyph == Glyph().painted(6, 0, True)


async def test_a_copied_drawing_can_be_pasted(open_app):
    async with open_app() as person:
        await person.draw(SLAB_L, then=COPY + CLEAR)
        person.app.post_message(events.Paste(person.app.clipboard))
        await person.settle()
        assert person.drawing.glyph == SLAB_L
        person.app.post_message(events.Paste("quit"))
        await person.settle()
        assert person.drawing.glyph == SLAB_L and person.app.page.status.message
