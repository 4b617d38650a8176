"""Whole screens, as text."""

import pytest

from som_tui.builtin import builtin_fonts, derived_fonts
from som_tui.library import Library
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, THIN_T, alphabet, strokes
from tests.ui.keys import (
    ACCEPT_DRAFTS,
    APPLY,
    FONT_SCREEN,
    GROUP_BY_FONT,
    HELP,
    NEXT_VIEW,
    OVERVIEW,
    PICK_FONT,
    SCORE_SCREEN,
    TO_TREE,
    apply_and_name,
    move,
    open_font,
    set_text,
)

FILED = strokes(SLAB_L) + apply_and_name("Slab")
SCENES = {
    "first": ((80, 24), ""),
    "drawing": ((80, 24), FILED + strokes(THIN_T)),
    "drawing_large": ((160, 35), FILED + strokes(THIN_T)),  # one row short of showing the map
    "drawing_small": ((24, 11), strokes(THIN_T)),
    "too_small": ((14, 6), ""),
    "apply": ((80, 24), strokes(THIN_T) + APPLY),
    "preview": ((80, 24), FILED + TO_TREE),
    "alphabet": ((80, 24), TO_TREE + GROUP_BY_FONT + move(down=1)),
    "help": ((80, 24), HELP),
    "score": ((80, 24), SCORE_SCREEN),
    "confusions": ((80, 24), SCORE_SCREEN + NEXT_VIEW),
    "font": ((80, 24), open_font("Wide") + FONT_SCREEN + set_text("WIDE")),
    "font_picker": ((80, 24), PICK_FONT + "wi"),
    "font_overview": ((80, 24), FONT_SCREEN + ACCEPT_DRAFTS + OVERVIEW),
}


@pytest.mark.parametrize("name", SCENES)
async def test_the_screen_is_as_it_was_approved(open_app, data_dir, name):
    size, keys = SCENES[name]
    if name != "first":
        samples = [*alphabet("Wide"), Sample(ROUND_O, "Odd", "X", taught=True)]
        Library(data_dir, "growing").import_samples(samples)
    async with open_app(size, "growing") as person:  # `shape` changes whenever it is retrained.
        await person.type(keys)
        await person.matches(name)


@pytest.mark.parametrize(
    ("name", "keys"), [("styles", TO_TREE + move(down=1)), ("families", TO_TREE + GROUP_BY_FONT)]
)
async def test_the_sheets_of_clusters_are_as_they_were_approved(open_app, data_dir, name, keys):
    fonts = (builtin_fonts() | derived_fonts()).values()
    samples = [font.glyphs[letter] for font in fonts for letter in "ABGR"]
    Library(data_dir, "growing").import_samples(samples)
    async with open_app(network="growing") as person:
        await person.type(keys)
        await person.matches(name)
