import threading

import pytest

from som_tui import formats
from tests.driving import SLAB_L, alphabet, built_in, smudged, write_samples
from tests.ui.keys import (
    COMPLETE,
    ENTER,
    ESCAPE,
    INK,
    NO,
    QUIT,
    REDO,
    UNDO,
    answer,
    apply_and_name,
    identify,
    import_file,
)
from tests.ui.stored import letters


async def test_import_suggests_a_path_and_is_one_step_to_undo(open_app, library, tmp_path):
    write_samples(tmp_path / "letters.jsonl", alphabet("Wide"))
    async with open_app() as person:
        await person.type(import_file(f"{tmp_path}/lex"))
        await person.sees("lex")
        assert person.error
        await person.type(f"{tmp_path}/le", COMPLETE, ENTER)
        await person.sees("Imported 26 glyphs in 1 font")
        assert person.state.font == "Wide"
        await person.type(UNDO)
        assert library.samples() == [] and person.state.font == "My font"


@pytest.mark.parametrize(
    "dropped", [r"{}/my\ letters.jsonl ", "'{}/my letters.jsonl'", "{}/my letters.jsonl"]
)
async def test_a_dropped_path_is_found_and_takes_options(open_app, library, tmp_path, dropped):
    write_samples(tmp_path / "my letters.jsonl", alphabet("Wide"))
    async with open_app() as person:
        await person.type(import_file(f"{dropped.format(tmp_path)} --font 'New one' --unlabelled"))
        await person.sees("26 applied")
    assert len(letters(library, "New one")) == 26


async def test_an_option_can_be_added_to_a_path_that_was_refused(open_app, library, tmp_path):
    (tmp_path / "stack.txt").write_text("#...#\n#...#\n#####\n#...#\n#...#\n" * 8)
    async with open_app() as person:
        await person.type(import_file(f"{tmp_path}/stack.txt"))
        await person.sees("--size")
        await person.type(answer(" --size 5x5"))
        await person.sees("Imported 1 glyph")


@pytest.mark.parametrize("key", [ESCAPE, UNDO])
async def test_a_long_import_can_be_cancelled_while_drawing_goes_on(open_app, monkeypatch, key):
    def endless(paths, options, progress, recognise):
        while not threading.Event().wait(0.01):
            progress("Reading", 1, 4)

    monkeypatch.setattr(formats, "load", endless)
    async with open_app() as person:
        await person.type(import_file("big"), INK)
        await person.sees("25%  escape cancels")
        assert not person.drawing.glyph.blank
        await person.type(QUIT)
        await person.sees("Quit, and store none of it?")
        await person.type(NO, key)
        await person.sees("Cancelled. Nothing was stored.")
        assert not person.drawing.glyph.blank


async def test_redo_while_an_import_is_stored_leaves_undo_whole(open_app, library, tmp_path):
    file = write_samples(tmp_path / "many.jsonl", smudged(6000))
    async with open_app() as person:
        await person.draw(SLAB_L, then=apply_and_name() + UNDO + import_file(file))
        while person.app.session.job:
            await person.type(REDO)
        await person.type(UNDO * 3)
        assert person.app.is_running and library.samples() == []


async def test_a_screenshots_text_and_font_are_named_and_nothing_is_stored(
    open_app, library, tmp_path
):
    image = pytest.importorskip("PIL.Image")
    library.import_samples(built_in("Bold") + built_in("Slim"))
    before, rows = library.samples(), library.show("Slim", "Game over")
    picture = image.new("L", (len(rows[0]) + 4, len(rows) + 4), 255)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            picture.putpixel((x + 2, y + 2), 0 if cell == "#" else 255)
    picture.save(tmp_path / "shot.png")
    async with open_app() as person:
        await person.type(identify(f"{tmp_path}/shot.png"))
        await person.sees('It says "Game over". The font is Slim')
    assert library.samples() == before
