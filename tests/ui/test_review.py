import threading

import pytest

from som_tui import formats
from som_tui.library import Query
from som_tui.network import untrained
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet, smudged, write_samples


@pytest.fixture
def stocked(library):
    odd = [
        Sample(ROUND_O, "Odd", "X", True),
        Sample(THIN_T, "Odd", "M", True),
        Sample(SCRAWL, "Odd"),
    ]
    library.import_samples([*alphabet("Wide"), *odd, Sample(SLAB_L, "Odd", "L", True)])
    return library


def letters(library, font):
    return sorted(sample.letter or "?" for sample in library.samples(Query(font=font)))


async def test_a_review_takes_one_key_to_confirm_and_two_to_correct(open_app, stocked):
    async with open_app() as person:
        await person.type("]")
        await person.sees("3 left to look at")
        await person.type("tt")
        await person.sees("Moved to T in 'Odd'. 2 left")
        await person.type(" ")
        await person.sees("Confirmed as X in 'Odd'. 1 left")
        await person.type("tk")
        await person.sees("Nothing is left to look at")
        assert letters(stocked, "Odd") == list("KLTX")
        await person.type("zzz")
        assert letters(stocked, "Odd") == list("?LMX")


async def test_the_review_walks_both_ways_and_goes_round(open_app, stocked):
    async with open_app() as person:
        seen = []
        for key in "]]]][[":
            await person.type(key)
            seen.append(person.app.draw.sample.letter)
        assert seen == ["M", "X", None, "M", None, "X"]


async def test_a_font_shows_what_it_lacks_and_what_reads_as_another_letter(open_app, stocked):
    async with open_app() as person:
        await person.type("\tgs")
        await person.sees(">▶ Odd  4")
        await person.sees("Lacks A B C D E F G H +15. First read M as T")
        await person.sees("A none")


async def test_a_letter_shows_its_samples_by_unit_and_they_can_be_corrected_there(
    open_app, stocked
):
    async with open_app() as person:
        await person.type("\t" + "j" * 11)
        await person.sees("L: 2 samples")
        await person.sees(f"({untrained('shape').read(SLAB_L).winner.unit})")
        await person.type("\tlti")
        assert len(stocked.samples(Query(letter="I"))) == 2


async def test_search_narrows_as_you_type_and_escape_shows_all(open_app, stocked):
    async with open_app() as person:
        await person.type("/od")
        await person.sees("/od")
        assert "Wide" not in "".join(line[:22] for line in person.lines)
        await person.type("\r\r")
        assert person.drawing.glyph == SLAB_L
        await person.type("\x1b")
        await person.sees("▶ A  1")


async def test_deleting_a_font_asks_with_the_count_and_can_be_undone(open_app, stocked):
    before = stocked.samples()
    async with open_app() as person:
        await person.type("\tg")
        await person.press("end", "D")
        await person.sees("Delete the 26 samples of 'Wide'?")
        await person.type("\r")
        assert stocked.samples() == before
        await person.type("Dy")
        assert letters(stocked, "Wide") == []
        await person.type("z")
        assert stocked.samples() == before


async def test_renaming_the_font_in_hand_renames_what_is_drawn_next(open_app, library):
    async with open_app() as person:
        await person.draw(SLAB_L, "\r\r\tgrTiny\r\x1b")
        await person.draw(THIN_T, "\r\r")
    assert letters(library, "Tiny") == ["L", "T"]


async def test_a_template_can_be_displayed_but_not_changed(open_app, library):
    async with open_app() as person:
        await person.type("\tljD")
        await person.sees("built in")
        await person.type("\r")
        assert person.drawing[:2] == (TEMPLATES["A"], "My font")


async def test_a_long_branch_is_fetched_as_it_is_reached(open_app, library):
    library.import_samples(
        [s._replace(letter="A", font=f"F{n:04}") for n, s in enumerate(smudged(900))]
    )
    async with open_app() as person:
        await person.type("\tl")
        await person.press(*["pagedown"] * 30)
        await person.sees("F0628")


async def test_import_suggests_a_path_and_is_one_step_to_undo(open_app, library, tmp_path):
    write_samples(tmp_path / "letters.jsonl", alphabet("Wide"))
    async with open_app() as person:
        await person.type(f"i{tmp_path}/lex\r")
        await person.sees("lex")
        assert person.app.page.prompt.question.error
        await person.type(f"{tmp_path}/le\t\r")
        await person.sees("Imported 26 glyphs in 1 font")
        await person.type("z")
        assert library.samples() == []


@pytest.mark.parametrize("key", ["\x1b", "z"])
async def test_a_long_import_can_be_cancelled_while_drawing_goes_on(open_app, monkeypatch, key):
    def endless(paths, progress):
        while not threading.Event().wait(0.01):
            progress("Reading", 1, 4)

    monkeypatch.setattr(formats, "load", endless)
    async with open_app() as person:
        await person.type("ibig\r ")
        await person.sees("25%  escape cancels")
        assert not person.drawing.glyph.blank
        await person.type("q")
        await person.sees("Quit, and store none of it?")
        await person.type("n" + key)
        await person.sees("Cancelled. Nothing was stored.")
        assert not person.drawing.glyph.blank


async def test_export_asks_before_replacing_and_can_copy(open_app, stocked, tmp_path):
    target = tmp_path / "wide.h"
    target.write_text("precious")
    async with open_app() as person:
        await person.type(f"fWide\rxc{target}\r\r")
        assert target.read_text() == "precious"
        await person.type(f"xc{target}\ry")
        await person.sees("Wrote 26 glyphs")
        assert "GFXfont" in target.read_text()
        await person.type("xt-\r")
        assert person.app.clipboard.startswith("A: Wide\n")


async def test_keys_typed_ahead_in_a_sheet_act_on_the_tiles_as_they_then_are(open_app, stocked):
    async with open_app() as person:
        await person.type("\tgjj\tlDlD")
        assert letters(stocked, "Wide")[:3] == ["A", "D", "E"]


async def test_identical_glyphs_share_a_tile_and_are_corrected_together(open_app, library):
    library.import_samples([Sample(ROUND_O, font, "A", True) for font in "xyz"] + alphabet("Wide"))
    async with open_app() as person:
        await person.type("\to\t")
        await person.sees("×3")
        await person.type("to")
        assert len(library.samples(Query(letter="O"))) == 4


async def test_a_narrowed_tree_never_passes_off_part_of_a_font_as_the_whole(open_app, library):
    library.import_samples([*alphabet("Wide"), Sample(ROUND_O, "Wide", "X", True)])
    async with open_app() as person:
        await person.type("4v\rg")
        await person.sees("First read X as O")
        assert "Lacks" not in person.screen
        await person.type("rNew\r")
        assert len(letters(library, "New")) == 27


@pytest.mark.parametrize("keys", ["tq", "\ttD", "\trquiz\r", "\tljtz", "\tljrDq\r"])
async def test_the_answer_to_a_refused_question_is_no_command(open_app, stocked, keys):
    before = stocked.samples()
    async with open_app() as person:
        await person.type(keys + "\x1b ")
        assert person.app.is_running and not person.drawing.glyph.blank
    assert stocked.samples() == before
