"""Whatever is typed, clicked or pasted, at whatever size, the app goes on and loses nothing.

For a longer run, set STREAMS to a number of seeds.
"""

import os
import random

import pytest
from textual import events

from som_tui.characters import ASCII
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, alphabet, assert_equal_to_a_replay, smudged
from tests.ui.keys import (
    APPLY,
    CLEAR,
    ESCAPE,
    FONT_SCREEN,
    GROUP_BY_FONT,
    HELP,
    LEARN_SCREEN,
    MAP_SCREEN,
    NEXT_PART,
    NEXT_VIEW,
    PEN,
    PICK_NETWORK,
    SCORE_SCREEN,
    SCREEN_KEYS,
    STEP,
    TEACH,
    TO_SHEET,
    TO_TREE,
)

NAMED = ["enter", "enter", "tab", "escape", "escape", "up", "down", "left", "right", "end", "home"]
NAMED += ["pagedown", "pageup", "delete", "backspace"]
TYPED = [c for c in (*ASCII, *"  JJLL12345][tgzZé日") if c != "q"]
PASTES = ["#..\n#..\n###", "[/b]\x1b[2J", "", "x" * 300, "12:45"]
SIZES = [(80, 24), (80, 24), (120, 36), (160, 50), (40, 12), (16, 10), (3, 2), (250, 4)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("STREAMS", 2))))
async def test_a_random_stream_of_input_does_no_harm(
    open_app, library, tmp_path, monkeypatch, seed
):
    monkeypatch.chdir(tmp_path)
    library.import_samples([*alphabet("Wide"), *smudged(400 * (seed % 2), fonts=16)])
    rng = random.Random(seed)
    async with open_app() as person:
        app = person.app
        monkeypatch.setattr(app, "exit", lambda *_, **__: None)  # A click may land on Quit.
        for step in range(200):
            chance, place = rng.random(), [rng.randrange(length) for length in app.size]
            if step % 20 == 0:
                await person.type(ESCAPE * 2, SCREEN_KEYS[(seed + step // 20) % 5])
            elif chance < 0.5:
                await person.type(rng.choice(TYPED))
            elif chance < 0.8:
                await person.press(rng.choice(NAMED))
            elif chance < 0.94:
                await person.click_at(*place, rng.choice([1, 1, 1, 3]))
            elif chance < 0.97:
                app.post_message(events.Paste(rng.choice(PASTES)))
            else:
                await person.pilot.resize_terminal(*rng.choice(SIZES))
        await person.pilot.resize_terminal(80, 24)
        await person.press("escape", "escape", "escape", PEN, CLEAR, "space")
        assert person.drawing.glyph.bits.bit_count() == 1
        assert_equal_to_a_replay(app.session.library, ["shape"])


@pytest.mark.parametrize(
    "keys",
    [
        "",
        TO_TREE,
        TO_TREE + TO_SHEET,
        TO_TREE + GROUP_BY_FONT + TO_SHEET,
        APPLY,
        PICK_NETWORK,
        TEACH,
        MAP_SCREEN,
        LEARN_SCREEN + STEP,
        LEARN_SCREEN + NEXT_PART + STEP,
        SCORE_SCREEN,
        SCORE_SCREEN + NEXT_VIEW,
        FONT_SCREEN,
        HELP,
    ],
)
async def test_every_screen_survives_any_size_and_comes_back_the_same(open_app, library, keys):
    library.import_samples([*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", taught=True)])
    async with open_app() as person:
        await person.draw(SLAB_L, keys)
        before = await person.at_rest()
        for size in [(1, 1), (15, 30), (40, 12), (250, 4), (160, 50), (80, 24)]:
            await person.pilot.resize_terminal(*size)
            await person.settle()
        assert await person.at_rest() == before
