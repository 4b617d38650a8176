import re

import pytest

from som_tui.glyph import LETTERS
from som_tui.sample import Sample
from som_tui.ui.screens import map as map_screen
from tests.driving import ROUND_O, SLAB_L, alphabet, write_samples

MISREAD = Sample(ROUND_O, "Odd", "X", taught=True)


async def test_the_map_marks_the_drawing_and_leads_to_the_tree(open_app, library):
    library.apply(SLAB_L, "Slab")
    async with open_app() as person:
        await person.draw(SLAB_L, "2")
        await person.sees("{L}")
        await person.sees("1 sample")
        await person.type("v")
        await person.sees("unlike its neighbours")
        await person.type("v")
        await person.sees("{1}")
        await person.type("\r")
        assert person.app.screen is person.app.draw and person.app.draw.sample.font == "Slab"


async def test_the_replay_starts_from_noise_and_both_errors_fall(open_app, monkeypatch):
    monkeypatch.setattr(map_screen, "EPOCH_TIME", 0)
    async with open_app() as person:
        await person.type("2")
        await person.sees("epoch 20 of 20")
        await person.type("r")
        history = person.app.page.errors.history
        while len(history) < 21:
            await person.settle()
        assert history[-1].quantisation_error < history[0].quantisation_error
        assert history[-1].topographic_error < history[0].topographic_error / 4


async def test_the_rule_ends_with_a_damaged_a_going_to_as_unit(open_app, data_dir):
    async with open_app() as person:
        await person.type("3 ")
        first = person.screen
        await person.type("s7\r ")
        assert re.findall("S = [0-9.]+", person.screen) != re.findall("S = [0-9.]+", first)
        await person.type("a7\r")
        await person.sees("from 0.01 to 1")
        await person.type("0,5\r")
        await person.sees("seed 7, rate 0.5")
        await person.press("end")
        await person.sees("reads as A.")
    assert not data_dir.exists()


async def test_the_templates_lesson_runs_pauses_and_marks_every_letter(open_app):
    async with open_app() as person:
        await person.type("3\t\r")
        await person.sees("is marked A")
        await person.type("\r")
        assert "running" not in person.screen
        await person.press("end")
        assert set(re.findall(r"\d ([A-Z])\b", person.screen)) == set(LETTERS)


async def test_the_proof_shows_classic_beside_growing(open_app):
    async with open_app() as person:
        await person.type("3\t\t")
        await person.press("end")
        await person.sees("Now growing reads the narrow Z as Z.")
        await person.sees("template as Z")


async def test_the_librarys_score_leads_from_a_confusion_to_its_samples(open_app, library):
    library.import_samples([*alphabet("Wide"), MISREAD, Sample(SLAB_L, "Odd")])
    async with open_app() as person:
        await person.type("4")
        await person.sees("96.3%  26 of 27")
        await person.sees("1 unchecked")
        await person.type("v")
        await person.sees("X read as O")
        await person.type("\r")
        assert person.app.draw.sample.glyph == ROUND_O


async def test_a_file_is_scored_by_all_three_networks_and_not_stored(open_app, library, tmp_path):
    file = write_samples(tmp_path / "f.jsonl", [*alphabet("Wide"), MISREAD])
    async with open_app() as person:
        await person.type(f"4f{file}\r")
        await person.sees("Score: f.jsonl")
        assert person.screen.count("26 of 27") == 3
    assert library.samples() == []


@pytest.mark.parametrize(
    "keys", ["", "\t", "\tlj", "\t\t", "\r", "w", "2", "3 ", "3\t ", "3\t\t", "4", "4v", "?"]
)
async def test_every_screen_survives_any_size_and_comes_back_the_same(open_app, library, keys):
    library.import_samples([*alphabet("Wide"), MISREAD])
    async with open_app() as person:

        async def at_rest():
            await person.settle()
            await person.pilot.pause(0.2)
            while any(w.group != "default" and w.is_running for w in person.app.workers):
                await person.pilot.pause(0.02)
            await person.settle()
            return person.screen

        await person.draw(SLAB_L, keys)
        before = await at_rest()
        for size in [(1, 1), (3, 2), (15, 30), (40, 12), (79, 23), (250, 4), (160, 50), (80, 24)]:
            await person.pilot.resize_terminal(*size)
            await person.settle()
            await person.pilot.pause(0.05)
        assert await at_rest() == before


async def test_the_maps_cursor_stays_on_a_map_that_shrinks(open_app):
    async with open_app((160, 50)) as person:
        await person.type("2")
        await person.sees("epoch 20 of 20")
        await person.type("j" * 39 + "l" * 43)
        await person.pilot.resize_terminal(80, 24)
        await person.sees("Node 18, 20")


async def test_a_files_confusion_leads_to_the_same_glyphs_in_the_library(
    open_app, library, tmp_path
):
    library.import_samples([MISREAD], unlabelled=True)
    async with open_app() as person:
        await person.type(f"4f{write_samples(tmp_path / 'f.jsonl', [MISREAD])}\rv\r\rtx")
    assert [sample.letter for sample in library.samples()] == ["X"]
