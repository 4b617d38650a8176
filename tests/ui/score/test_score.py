import pytest

from som_tui.builtin import builtin_fonts
from som_tui.library import Query
from som_tui.sample import Sample
from tests.driving import ROUND_O, SLAB_L, THIN_T, alphabet, smudged, write_samples
from tests.ui.keys import (
    ADD_SAMPLE_FONTS,
    NEXT_CONFUSION,
    NEXT_PANE,
    NEXT_VIEW,
    OPEN,
    SCORE_FILE,
    SCORE_LIBRARY,
    SCORE_SCREEN,
    answer,
    choose_network,
    move,
    teach,
)

MISREAD = Sample(ROUND_O, "Odd", "X", taught=True)
PLAIN = builtin_fonts()["Plain"].glyphs


def prose(person, columns):
    """The words at the screen's left, whatever their line breaks."""
    return " ".join(" ".join(line[1:columns] for line in person.lines).split())


async def score_file(person, path, options=""):
    await person.type(SCORE_SCREEN, SCORE_FILE, answer(f"{path}{options}"))
    await person.sees(f"Score: {path.name}")
    await person.settle()


async def test_an_empty_score_offers_ways_to_start(open_app, library):
    async with open_app() as person:
        await person.type(SCORE_SCREEN)
        assert "Nothing to score yet." in person.screen
        await person.click("f File")
        await person.sees("Score a file")


async def test_drawings_are_counted_and_get_no_rate(open_app, library):
    library.apply(SLAB_L, "Mine")
    library.teach(MISREAD.glyph, "Mine", "X")
    async with open_app() as person:
        await person.type(SCORE_SCREEN)
        assert "2 filed, 1 corrected" in person.lines[2]
        assert "X as O ×1" in person.screen and "%" not in person.screen
        assert not person.app.page.table.display


async def test_the_errors_come_first_and_lead_to_their_samples(open_app, library):
    library.import_samples([*alphabet("Wide"), MISREAD, Sample(SLAB_L, "Odd")])
    async with open_app() as person:
        await person.type(SCORE_SCREEN)
        assert "1 filed, 0 corrected" in person.lines[2]
        assert "3.7% misread: 1 of 27" in person.lines[3] and "X (50%)" in person.lines[4]
        assert all(text in person.screen for text in ("X as O ×1", "26  96.3%"))
        await person.type(NEXT_VIEW)
        await person.sees("X read as O")
        await person.type(OPEN)
        assert person.app.page is person.app.draw and "Odd" in person.screen
        assert "Wide" not in "".join(line[:21] for line in person.lines)


async def test_a_pictured_confusion_opens_its_cell(open_app, library):
    library.import_samples([*alphabet("Wide"), MISREAD])
    async with open_app() as person:
        await person.type(SCORE_SCREEN, OPEN)
        await person.sees("X read as O")
        await person.type(move(left=1), OPEN)
        await person.sees("No X was read as N.")


async def test_the_score_follows_the_library(open_app, library):
    library.import_samples([*alphabet("Wide"), MISREAD])
    async with open_app() as person:
        await person.type(SCORE_SCREEN)
        library.delete(Query(font="Odd"))
        await person.sees("0.0% misread: 0 of 26")
        await person.sees("None.")


async def test_a_file_is_scored_by_all_three_networks_and_not_stored(open_app, library, tmp_path):
    async with open_app() as person:
        await score_file(person, write_samples(tmp_path / "f.jsonl", [*alphabet("W"), MISREAD]))
        assert person.screen.count("26 of 27") == 3
        await person.type(SCORE_LIBRARY)
        await person.sees("Nothing to score yet.")
    assert library.samples() == []


async def test_it_says_what_the_network_has_learnt_and_what_it_cannot_read(
    open_app, library, tmp_path
):
    library.import_samples([PLAIN["A"], PLAIN["7"]])
    file = write_samples(tmp_path / "f.jsonl", [PLAIN[x] for x in "AB7%"])
    async with open_app() as person:
        await score_file(person, file)
        assert "shape has already learnt 2 of these glyphs" in prose(person, 37)
        assert "1 left out: characters that are new" in prose(person, 37)
        await person.type(choose_network("classic"))
        assert "classic has already learnt 1 of these glyphs" in prose(person, 37)
        assert "2 left out: characters that are new" in prose(person, 37)


async def test_the_imports_options_follow_the_path(open_app, library, tmp_path):
    library.import_samples([PLAIN[digit] for digit in "0123456789"])
    file = write_samples(tmp_path / "my font.jsonl", list(PLAIN.values()))
    async with open_app(network="classic") as person:
        await score_file(person, file, " --characters digits")
        assert "classic can read none of these." in person.screen and "of 10" in person.screen
        await person.type(SCORE_FILE, answer(f"{file} --unlabelled"))
        await person.sees("leave out --unlabelled")


async def test_the_matrix_reaches_any_character_by_key_and_by_click(open_app, library):
    odd = PLAIN["x"]._replace(font="[b]Odd", letter="z")
    library.import_samples([*PLAIN.values(), odd])
    for font in ("Han", "Again"):
        library.teach(THIN_T, font, "丁")
    async with open_app() as person:
        await person.type(SCORE_SCREEN, NEXT_VIEW)
        for _ in range(len(library.score().confusions())):
            if "z read as x" not in person.screen:
                await person.type(NEXT_CONFUSION)
        assert "z read as x" in person.screen and "[b]Odd" in person.screen
        await person.click("[1]")
        await person.click_at(person.lines[2].index(" w ") + 1, 3)
        await person.sees(f"{person.lines[3][1]} read as w")
        await person.type(move(down=1, right=1) * 60)
        await person.sees("丁 read as 丁")


@pytest.mark.parametrize(("font", "options"), [(None, ""), ("Mine", " --font Mine")])
async def test_a_files_confusion_leads_to_the_same_glyphs_in_the_library(
    open_app, library, tmp_path, font, options
):
    library.import_samples([MISREAD], unlabelled=True, font=font)
    async with open_app() as person:
        await score_file(person, write_samples(tmp_path / "f.jsonl", [MISREAD]), options)
        await person.type(NEXT_VIEW, OPEN, OPEN, teach("X"))
    assert [sample.letter for sample in library.samples()] == ["X"]


async def test_a_files_glyphs_that_are_not_in_the_library_lead_nowhere(open_app, tmp_path):
    async with open_app() as person:
        await score_file(person, write_samples(tmp_path / "f.jsonl", [MISREAD]))
        await person.type(NEXT_VIEW, OPEN, OPEN)
        await person.sees("not in the library")
        await person.type(NEXT_PANE)
        assert "] Next" in person.lines[-1] and "q Quit" in person.lines[-1]


@pytest.mark.parametrize("keys", [SCORE_SCREEN, SCORE_SCREEN + NEXT_VIEW])
async def test_it_survives_any_size_and_comes_back_the_same(open_app, library, keys):
    library.import_samples([*smudged(12), MISREAD._replace(letter="B")])
    async with open_app() as person:
        await person.type(keys)
        before = person.screen
        for size in [(1, 1), (5, 6), (15, 30), (40, 12), (79, 23), (250, 4), (160, 50), (80, 24)]:
            await person.pilot.resize_terminal(*size)
            await person.settle()
        assert person.screen == before


async def test_sample_fonts_are_not_scored_and_the_screen_says_so(open_app):
    async with open_app() as person:
        await person.type(ADD_SAMPLE_FONTS, SCORE_SCREEN)
        await person.sees("Nothing to score yet.")
        await person.sees("Sample fonts and drafts are not scored.")


async def test_it_says_that_sample_fonts_are_not_scored(open_app, library):
    library.import_samples([PLAIN["A"], PLAIN["B"]._replace(font="Sample", donor="Plain")])
    async with open_app() as person:
        await person.press("4")
        await person.sees("1 left out: sample fonts")
