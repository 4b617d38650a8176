"""Whole screens, as text. After a change that is meant, run with UPDATE_SNAPSHOTS=1 and look."""

import os
from pathlib import Path

import pytest

from som_tui.library import Library
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, THIN_T, alphabet, strokes

FILED = strokes(SLAB_L) + "\rSlab\r"
SCENES = {
    "first": ((80, 24), ""),
    "drawing": ((80, 24), FILED + strokes(THIN_T)),
    "drawing_large": ((160, 50), FILED + strokes(THIN_T)),
    "drawing_small": ((24, 11), strokes(THIN_T)),
    "too_small": ((14, 6), ""),
    "apply": ((80, 24), strokes(THIN_T) + "\r"),
    "preview": ((80, 24), FILED + "\t"),
    "alphabet": ((80, 24), "\tgj"),
    "help": ((80, 24), "?"),
    "rule": ((80, 24), "3 "),
    "templates": ((80, 24), "3\tjjjj"),
    "proof": ((80, 24), "3\t\tjjh"),
    "score": ((80, 24), "4"),
    "confusions": ((80, 24), "4v"),
    "font": ((80, 24), "fWide\r5sWIDE\r"),
}


@pytest.mark.parametrize("name", SCENES)
async def test_the_screen_is_as_it_was_approved(open_app, data_dir, name):
    size, keys = SCENES[name]
    if name != "first":
        samples = [*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", taught=True)]
        Library(data_dir, "growing").import_samples(samples)
    async with open_app(size, "growing") as person:  # `shape` changes whenever it is retrained.
        await person.type(keys)
        screen = await person.at_rest()
        path = Path(__file__).with_name("snapshots") / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(screen, "utf-8")
        assert screen == path.read_text("utf-8")
