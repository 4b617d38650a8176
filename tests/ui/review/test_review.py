import os
import threading

import pytest
from textual import events

from som_tui import formats
from som_tui.builtin import builtin_fonts
from som_tui.library import Query
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.ui.messages import ShowInTree
from tests.driving import (
    ROUND_O,
    SCRAWL,
    SLAB_L,
    THIN_T,
    alphabet,
    built_in,
    smudged,
    write_samples,
)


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
        await person.type("tT")
        await person.sees("Taught as T in 'Odd'. 2 left")
        await person.type(" ")
        await person.sees("Confirmed as X in 'Odd'. 1 left")
        await person.type("tK")
        await person.sees("Nothing is left to look at")
        assert letters(stocked, "Odd") == list("KLTX")
        await person.type("zzz")
        assert letters(stocked, "Odd") == list("?LMX")


async def test_samples_that_are_shown_by_font_are_ready_to_correct(open_app, stocked):
    async with open_app() as person:
        await person.type("\tg")
        person.app.post_message(ShowInTree(Query("M", "Odd"), "M read as T"))
        await person.sees("M read as T")
        await person.type("tT")
    assert letters(stocked, "Odd") == list("?LTX")


async def test_the_review_walks_both_ways_and_goes_round(open_app, stocked):
    async with open_app() as person:
        seen = []
        for key in "]]]][[":
            await person.type(key)
            seen.append(person.app.draw.browser.samples[0].letter)
        assert seen == ["M", "X", None, "M", None, "X"]


async def test_a_font_shows_what_it_lacks_and_what_reads_as_another_letter(open_app, stocked):
    async with open_app() as person:
        await person.type("\tgs")
        await person.sees("Odd: 4 samples")
        await person.sees("Lacks A B C D E F G H I J and 13 more. First read M as")


async def test_a_letter_shows_its_samples_and_they_can_be_corrected_there(open_app, stocked):
    async with open_app() as person:
        await person.select("L")
        await person.sees("L: 2 samples")
        await person.type("\tltI")
        assert len(stocked.samples(Query(letter="I"))) == 2


async def test_search_narrows_as_you_type_and_escape_shows_all(open_app, stocked):
    async with open_app() as person:
        await person.type("/od")
        await person.sees("/od")
        assert "Wide" not in "".join(line[:22] for line in person.lines)
        await person.type("\r\r")
        assert person.drawing.glyph == SLAB_L
        await person.type("\x1b")
        await person.sees("▶ A ")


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


async def test_an_empty_letter_offers_its_template(open_app):
    async with open_app() as person:
        await person.select("A")
        await person.press("enter")
        assert person.drawing.glyph == TEMPLATES["A"]


async def test_a_long_branch_opens_on_pages(open_app, library):
    library.import_samples([s._replace(font=f"F{n:04}") for n, s in enumerate(smudged(900))])
    async with open_app() as person:
        await person.type("\tgs")
        await person.sees("Fonts, by doubt")
        await person.press("end", "right", "end")
        await person.sees("F0899: 1 sample")


@pytest.fixture
def many_fonts(library):
    """Each built-in font twice: as it is, and as a twin."""
    library.import_samples(
        [
            Sample(sample.glyph, name + twin, letter, True)
            for name, font in builtin_fonts().items()
            for twin in ("", " twin")
            for letter, sample in font.glyphs.items()
            if letter in TEMPLATES
        ]
    )
    return library


def sidebar(person):
    return [line[1:20] for line in person.lines[2:-3]]


async def test_a_letter_opens_on_its_styles_and_a_style_on_its_fonts(open_app, many_fonts):
    styles = many_fonts.clusters("B")
    name, members = next(iter(styles.items()))
    async with open_app() as person:
        await person.type("\tjl")
        await person.sees(f"B: {many_fonts.count(Query('B'))} fonts in {len(styles)} styles")
        assert all(any(style in row for row in sidebar(person)) for style in styles)
        await person.type("\t\r")
        await person.sees(f"B, {name}: {len(members)} samples")
        assert all(any(s.font in row for row in sidebar(person)) for s in members)
        await person.type("\t\r")
        await person.sees("The same glyph")
        assert sum(" twin" in row for row in sidebar(person)) >= 1


async def test_fonts_lie_in_families_and_a_font_names_its_twin_and_differences(
    open_app, many_fonts
):
    family, fonts = next(iter(many_fonts.clusters().items()))
    async with open_app() as person:
        await person.type("\tg")
        await person.sees(f"18 fonts in {len(many_fonts.clusters())} families")
        await person.press("down")
        await person.sees(f"{family}: {len(fonts)} fonts")
        await person.sees(f"The most typical is {fonts[0]}.")
        await person.sees("Copies,")
        await person.sees(f" = {min(fonts)} twin  ")
        await person.type("lj")
        await person.sees(f"The same on the 7x7 grid as {min(fonts)} twin.")
        await person.type("d")
        await person.sees("characters differ")
        await person.type("j")
        await person.sees("d shows the cells")
        await person.type("k")


async def test_an_applied_drawing_shows_in_its_style(open_app, many_fonts):
    async with open_app() as person:
        await person.draw(SLAB_L, "\rMine\r")
        await person.sees(" Mine   ")
        await person.press("tab")
        path, _ = person.app.draw.browser.letters.row
    assert "Mine" in [sample.font for sample in many_fonts.clusters("L")[path[1][1]]]


async def test_styles_keep_their_places_while_samples_are_deleted(open_app, many_fonts):
    async with open_app() as person:
        await person.type("\tjlj")
        before = [row[:14] for row in sidebar(person) if "├ ▶" in row]
        await person.type("Dy")
        after = [row[:14] for row in sidebar(person) if "├ ▶" in row]
        assert after == before[1:]


async def test_unsure_glyphs_that_now_read_as_sure_are_filed_at_once(open_app, library):
    library.apply(SCRAWL, "One")
    library.teach(SCRAWL, "Two", "K")
    async with open_app() as person:
        await person.type("\ta")
        await person.sees("Filed 1 glyph")
    assert letters(library, "One") == ["K"]


async def test_redo_while_an_import_is_stored_leaves_undo_whole(open_app, library, tmp_path):
    file = write_samples(tmp_path / "many.jsonl", smudged(6000))
    async with open_app() as person:
        await person.draw(SLAB_L, f"\r\rzi{file}\r")
        while person.app.session.job:
            await person.type("Z")
        await person.type("zzz")
        assert person.app.is_running and library.samples() == []


@pytest.mark.parametrize("keys", ["i", "xa", "4f"])
@pytest.mark.parametrize("name", ["x" * 300 + ".txt", "pipe.txt", "~nobody-here/a.txt", "a\0.txt"])
async def test_a_path_that_cannot_be_used_is_asked_for_again(
    open_app, stocked, tmp_path, monkeypatch, keys, name
):
    os.mkfifo(tmp_path / "pipe.txt")
    monkeypatch.chdir(tmp_path)
    async with open_app() as person:
        await person.type(keys)
        person.app.post_message(events.Paste(name))
        await person.type("\r")
        assert person.error


async def test_a_deleted_working_directory_is_only_an_error(
    open_app, stocked, tmp_path, monkeypatch
):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    async with open_app() as person:
        for keys in ("ia.txt\r", "\x1bxa\r"):
            await person.type(keys)
            assert person.error


@pytest.mark.parametrize(
    "dropped", [r"{}/my\ letters.jsonl ", "'{}/my letters.jsonl'", "{}/my letters.jsonl"]
)
async def test_a_dropped_path_is_found_and_takes_options(open_app, library, tmp_path, dropped):
    write_samples(tmp_path / "my letters.jsonl", alphabet("Wide"))
    async with open_app() as person:
        await person.type(f"i{dropped.format(tmp_path)} --font 'New one' --unlabelled\r")
        await person.sees("26 applied")
    assert len(letters(library, "New one")) == 26


async def test_import_suggests_a_path_and_is_one_step_to_undo(open_app, library, tmp_path):
    write_samples(tmp_path / "letters.jsonl", alphabet("Wide"))
    async with open_app() as person:
        await person.type(f"i{tmp_path}/lex\r")
        await person.sees("lex")
        assert person.error
        await person.type(f"{tmp_path}/le\t\r")
        await person.sees("Imported 26 glyphs in 1 font")
        assert person.state.font == "Wide"
        await person.type("z")
        assert library.samples() == [] and person.state.font == "My font"


@pytest.mark.parametrize("key", ["\x1b", "z"])
async def test_a_long_import_can_be_cancelled_while_drawing_goes_on(open_app, monkeypatch, key):
    def endless(paths, options, progress, recognise):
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
        await person.type("\tgj\tlDlD")
        assert letters(stocked, "Wide")[:3] == ["A", "C", "E"]


async def test_identical_glyphs_share_a_tile_and_are_corrected_together(open_app, library):
    library.import_samples([Sample(ROUND_O, font, "A", True) for font in "xyz"] + alphabet("Wide"))
    async with open_app() as person:
        await person.type("\to\t")
        await person.sees("×3")
        await person.type("tO")
        assert len(library.samples(Query(letter="O"))) == 4


async def test_a_narrowed_tree_never_passes_off_part_of_a_font_as_the_whole(open_app, library):
    library.import_samples([*alphabet("Wide"), Sample(ROUND_O, "Wide", "X", True)])
    async with open_app() as person:
        person.app.post_message(ShowInTree(Query(letter="X", read_as="O"), "X read as O"))
        await person.settle()
        await person.type("g")
        await person.sees("First read X as O")
        assert "Lacks" not in person.screen
        await person.type("rNew\r")
        assert len(letters(library, "New")) == 27


@pytest.mark.parametrize("key", "rt")
@pytest.mark.parametrize("rows", [["A"], ["Digits"], ["Unsure"]])
async def test_a_key_that_needs_a_sample_says_so_and_opens_no_prompt(open_app, stocked, key, rows):
    stocked.teach(THIN_T, "Odd", "7")
    async with open_app() as person:
        await person.select(*rows)
        await person.press(key)
        await person.sees("Select a sample")
        assert person.app.screen is person.app.draw


async def test_deleting_a_branch_asks_even_if_it_holds_one_sample(open_app, stocked):
    async with open_app() as person:
        await person.select("A")
        await person.press("D")
        await person.sees("Delete the 1 sample")


async def test_t_teaches_exactly_what_is_typed_and_says_if_the_other_case_suits(open_app, library):
    library.import_samples(built_in("Plain", letters="ABDEFHKabf"))
    async with open_app() as person:
        await person.select("F", "Plain")
        await person.type("tf")
        assert letters(library, "Plain") == list("ABDEHKabff")
        assert person.app.page.status.message == (
            "Taught as f (small) in 'Plain'. The font's earlier f is now a spare. "
            "It looks more like F: t F changes it."
        )
        await person.type("tF")
        assert person.app.page.status.message == "Taught as F in 'Plain'."
    assert letters(library, "Plain") == list("ABDEFHKabf")


async def test_teaching_a_tile_names_the_displaced_glyph_and_advises_an_undo(open_app, library):
    capital_f = built_in("Plain", letters="F")[0]
    library.import_samples([capital_f._replace(font=font) for font in "xy"])
    library.import_samples(built_in("Plain", "x", "f"))
    async with open_app() as person:
        await person.select("F")
        await person.type("\ttf")
        assert person.app.page.status.message == (
            "Taught 2 samples as f (small). The earlier f of 'x' is now a spare. "
            "It looks more like F: z, then t F, changes it."
        )
        await person.type("z")
    assert letters(library, "x") == list("Ff")


async def test_rows_and_tiles_with_long_names_show_where_they_differ(open_app, library):
    endings = ["ALPHA", "BETA", "GAMMA"]
    for ending, source in zip(endings, ["Plain", "Bold", "Tiny"], strict=True):
        library.import_samples(built_in(source, f"some/rather/long/folder/{ending}.F08", "A"))
    async with open_app() as person:
        await person.select("A")
        await person.press("right")
        await person.at_rest()
        for ending in endings:
            assert any(ending in row for row in sidebar(person))
            assert any(ending in line[21:] for line in person.lines)


@pytest.mark.parametrize("keys", ["tq", "\rJazz square\r"])
async def test_the_answer_to_a_refused_question_is_no_command(open_app, stocked, keys):
    before = stocked.samples()
    async with open_app() as person:
        await person.type(keys + "\x1b ")
        assert person.app.is_running and not person.drawing.glyph.blank
    assert stocked.samples() == before


async def test_an_option_can_be_added_to_a_path_that_was_refused(open_app, library, tmp_path):
    (tmp_path / "stack.txt").write_text("#...#\n#...#\n#####\n#...#\n#...#\n" * 8)
    async with open_app() as person:
        await person.type(f"i{tmp_path}/stack.txt\r")
        await person.sees("--size")
        await person.type(" --size 5x5\r")
        await person.sees("Imported 1 glyph")


async def test_a_tile_on_the_map_of_fonts_opens_its_family(open_app, many_fonts):
    family, fonts = next(iter(many_fonts.clusters().items()))
    async with open_app() as person:
        await person.type("\tgD")
        await person.sees("No sample is selected")
        await person.press("enter", "enter")
        await person.sees(f"{family}: {len(fonts)} fonts")


async def test_one_switch_puts_the_doubtful_first_in_the_tree_and_on_its_sheet(open_app, stocked):
    async with open_app() as person:
        await person.select("X")
        await person.press("s")
        await person.sees("The most doubtful first")
        assert [row[2] for row in sidebar(person)[:3]] == ["M", "X", "U"]
        await person.press("s")
        assert "doubt" not in await person.at_rest()


async def test_an_export_takes_only_the_characters_of_a_text(open_app, stocked, tmp_path):
    async with open_app() as person:
        await person.type(f"fWide\rxb{tmp_path}/few.bdf --only 'HI HO'\r")
        await person.sees("Wrote 3 glyphs")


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
        await person.type(f"I{tmp_path}/shot.png\r")
        await person.sees('It says "Game over". The font is Slim')
    assert library.samples() == before
