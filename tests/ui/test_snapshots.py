"""Whole screens, as text. After a change that is meant, run with UPDATE_SNAPSHOTS=1 and look."""

import os
from pathlib import Path

import pytest

from som_tui.library import Library
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, THIN_T, alphabet, strokes

FILED = strokes(SLAB_L) + "\rSlab\r"
SCENES = {
    "first": ((80, 24), "", "Draw a capital"),
    "drawing": ((80, 24), FILED + strokes(THIN_T), "winner"),
    "drawing_large": ((160, 50), FILED + strokes(THIN_T), "winner"),
    "drawing_small": ((24, 11), strokes(THIN_T), "reads as"),
    "too_small": ((14, 6), "", "Needs"),
    "apply": ((80, 24), strokes(THIN_T) + "\r", "Name its font"),
    "preview": ((80, 24), FILED + "\t", "Display selected font"),
    "font": ((80, 24), "\tgjj", "Has all 26"),
    "help": ((80, 24), "?", "move the cursor"),
    "rule": ((80, 24), "3 ", "Stop test"),
    "templates": ((80, 24), "3\tjjjj", "Shown D"),
    "proof": ((80, 24), "3\t\tjjh", "Now growing"),
    "score": ((80, 24), "4", "Overall"),
    "confusions": ((80, 24), "4v", "X read as"),
}


@pytest.mark.parametrize("name", SCENES)
async def test_the_screen_is_as_it_was_approved(open_app, data_dir, name):
    size, keys, awaited = SCENES[name]
    if name != "first":
        samples = [*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", taught=True)]
        Library(data_dir, "growing").import_samples(samples)
    async with open_app(size, "growing") as person:  # `shape` changes whenever it is retrained.
        await person.type(keys)
        await person.sees(awaited)
        await person.pilot.pause(0.05)
        path = Path(__file__).with_name("snapshots") / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(person.screen, "utf-8")
        assert person.screen == path.read_text("utf-8")
