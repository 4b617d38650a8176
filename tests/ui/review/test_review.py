import pytest

from som_tui.builtin import builtin_fonts
from som_tui.library import Query
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.ui.messages import ShowInTree
from som_tui.ui.review.preview import how_filed
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet, built_in, smudged
from tests.ui.keys import (
    ACCEPT_SURE,
    APPLY,
    COMPARE,
    CONFIRM,
    DELETE,
    DOUBTFUL_FIRST,
    DOUBTFUL_FIRST_ALIAS,
    ENTER,
    ESCAPE,
    GROUP_BY_FONT,
    NEXT_TO_REVIEW,
    OPEN,
    PREVIOUS_TO_REVIEW,
    RENAME,
    TEACH,
    TO_SHEET,
    TO_TREE,
    UNDO,
    UNFOLD,
    YES,
    apply_and_name,
    move,
    rename,
    search,
    teach,
)
from tests.ui.stored import letters


async def test_a_review_takes_one_key_to_confirm_and_two_to_correct(open_app, stocked):
    async with open_app() as person:
        await person.type(NEXT_TO_REVIEW)
        await person.sees("3 left to look at")
        await person.type(teach("T"))
        await person.sees("Taught as T in 'Odd'. 2 left")
        await person.type(CONFIRM)
        await person.sees("Confirmed as X in 'Odd'. 1 left")
        await person.type(teach("K"))
        await person.sees("Nothing is left to look at")
        assert letters(stocked, "Odd") == list("KLTX")
        await person.type(UNDO * 3)
        assert letters(stocked, "Odd") == list("?LMX")


async def test_samples_that_are_shown_by_font_are_ready_to_correct(open_app, stocked):
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT)
        person.app.post_message(ShowInTree(Query("M", "Odd"), "M read as T"))
        await person.sees("M read as T")
        await person.type(teach("T"))
    assert letters(stocked, "Odd") == list("?LTX")


async def test_the_review_walks_both_ways_and_goes_round(open_app, stocked):
    async with open_app() as person:
        seen = []
        for key in NEXT_TO_REVIEW * 4 + PREVIOUS_TO_REVIEW * 2:
            await person.type(key)
            seen.append(person.app.draw.browser.samples[0].letter)
        assert seen == ["M", "X", None, "M", None, "X"]


async def test_a_font_shows_what_it_lacks_and_what_reads_as_another_letter(open_app, stocked):
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT, DOUBTFUL_FIRST)
        await person.sees("Odd: 4 samples")
        await person.sees("Lacks A B C D E F G H I J and 13 more. First read M as")


async def test_a_letter_shows_its_samples_and_they_can_be_corrected_there(open_app, stocked):
    async with open_app() as person:
        await person.select("L")
        await person.sees("L: 2 samples")
        await person.type(TO_SHEET, move(right=1), teach("I"))
        assert len(stocked.samples(Query(letter="I"))) == 2


async def test_search_narrows_as_you_type_and_escape_shows_all(open_app, stocked):
    async with open_app() as person:
        await person.type(search("od"))
        await person.sees("/od")
        assert "Wide" not in "".join(line[:22] for line in person.lines)
        await person.type(ENTER, OPEN)
        assert person.drawing.glyph == SLAB_L
        await person.type(ESCAPE)
        await person.sees("▶ A ")


async def test_deleting_a_font_asks_with_the_count_and_can_be_undone(open_app, stocked):
    before = stocked.samples()
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT)
        await person.press("end", DELETE)
        await person.sees("Delete the 26 samples of 'Wide'?")
        await person.type(ENTER)
        assert stocked.samples() == before
        await person.type(DELETE, YES)
        assert letters(stocked, "Wide") == []
        await person.type(UNDO)
        assert stocked.samples() == before


async def test_renaming_the_font_in_hand_renames_what_is_drawn_next(open_app, library):
    async with open_app() as person:
        await person.draw(
            SLAB_L, then=apply_and_name() + TO_TREE + GROUP_BY_FONT + rename("Tiny") + ESCAPE
        )
        await person.draw(THIN_T, then=APPLY + ENTER)
    assert letters(library, "Tiny") == ["L", "T"]


async def test_an_empty_letter_offers_its_template(open_app):
    async with open_app() as person:
        await person.select("A")
        await person.press("enter")
        assert person.drawing.glyph == TEMPLATES["A"]


async def test_a_long_branch_opens_on_pages(open_app, library):
    library.import_samples([s._replace(font=f"F{n:04}") for n, s in enumerate(smudged(900))])
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT, DOUBTFUL_FIRST)
        await person.sees("Fonts, by doubt")
        await person.sees("Page 1, ")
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
        await person.type(TO_TREE, move(down=1), UNFOLD)
        await person.sees(f"B: {many_fonts.count(Query('B'))} fonts in {len(styles)} styles")
        assert all(any(style in row for row in sidebar(person)) for style in styles)
        await person.type(TO_SHEET, OPEN)
        await person.sees(f"B, {name}: {len(members)} samples")
        assert all(any(s.font in row for row in sidebar(person)) for s in members)
        await person.type(TO_SHEET, OPEN)
        await person.sees("The same glyph")
        assert sum(" twin" in row for row in sidebar(person)) >= 1


async def test_fonts_lie_in_families_and_a_font_names_its_twin_and_differences(
    open_app, many_fonts
):
    family, fonts = next(iter(many_fonts.clusters().items()))
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT)
        await person.sees(f"18 fonts in {len(many_fonts.clusters())} families")
        await person.press("down")
        await person.sees(f"{family}: {len(fonts)} fonts")
        await person.sees(f"The most typical is {fonts[0]}.")
        await person.sees(f"{len(fonts)} fonts, marked =,")
        await person.sees(f" = {min(fonts)} twin  ")
        await person.type(UNFOLD, move(down=1))
        await person.sees(f"The same on the 7x7 grid as {min(fonts)} twin.")
        await person.type(COMPARE)
        await person.sees("characters differ")
        await person.type(move(down=1))
        await person.sees("d shows the cells")
        await person.type(move(up=1))


async def test_an_applied_drawing_shows_in_its_style(open_app, many_fonts):
    async with open_app() as person:
        await person.draw(SLAB_L, then=apply_and_name("Mine"))
        await person.sees(" Mine   ")
        await person.press("tab")
        path, _ = person.app.draw.browser.letters.row
    assert "Mine" in [sample.font for sample in many_fonts.clusters("L")[path[1][1]]]


async def test_styles_keep_their_places_while_samples_are_deleted(open_app, many_fonts):
    async with open_app() as person:
        await person.type(TO_TREE, move(down=1), UNFOLD, move(down=1))
        before = [row[:14] for row in sidebar(person) if "├ ▶" in row]
        await person.type(DELETE, YES)
        after = [row[:14] for row in sidebar(person) if "├ ▶" in row]
        assert after == before[1:]


async def test_unsure_glyphs_that_now_read_as_sure_are_filed_at_once(open_app, library):
    library.apply(SCRAWL, "One")
    library.teach(SCRAWL, "Two", "K")
    async with open_app() as person:
        await person.type(TO_TREE, ACCEPT_SURE)
        await person.sees("Filed 1 glyph")
    assert letters(library, "One") == ["K"]


async def test_keys_typed_ahead_in_a_sheet_act_on_the_tiles_as_they_then_are(open_app, stocked):
    async with open_app() as person:
        await person.type(
            TO_TREE, GROUP_BY_FONT, move(down=1), TO_SHEET, (move(right=1) + DELETE) * 2
        )
        assert letters(stocked, "Wide")[:3] == ["A", "C", "E"]


async def test_identical_glyphs_share_a_tile_and_are_corrected_together(open_app, library):
    library.import_samples([Sample(ROUND_O, font, "A", True) for font in "xyz"] + alphabet("Wide"))
    async with open_app() as person:
        await person.type(TO_TREE, DOUBTFUL_FIRST_ALIAS, TO_SHEET)
        await person.sees("×3")
        await person.type(teach("O"))
        assert len(library.samples(Query(letter="O"))) == 4


async def test_a_narrowed_tree_never_passes_off_part_of_a_font_as_the_whole(open_app, library):
    library.import_samples([*alphabet("Wide"), Sample(ROUND_O, "Wide", "X", True)])
    async with open_app() as person:
        person.app.post_message(ShowInTree(Query(letter="X", read_as="O"), "X read as O"))
        await person.settle()
        await person.type(GROUP_BY_FONT)
        await person.sees("First read X as O")
        assert "Lacks" not in person.screen
        await person.type(rename("New"))
        assert len(letters(library, "New")) == 27


@pytest.mark.parametrize("key", [RENAME, TEACH])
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
        await person.press(DELETE)
        await person.sees("Delete the 1 sample")


async def test_t_teaches_exactly_what_is_typed_and_says_if_the_other_case_suits(open_app, library):
    library.import_samples(built_in("Plain", letters="ABDEFHKabf"))
    async with open_app() as person:
        await person.select("F", "Plain")
        await person.type(teach("f"))
        assert letters(library, "Plain") == list("ABDEHKabff")
        assert person.app.page.status.message == (
            "Taught as f (small) in 'Plain'. The font's earlier f is now a spare. "
            "It looks more like F: t F changes it."
        )
        await person.type(teach("F"))
        assert person.app.page.status.message == "Taught as F in 'Plain'."
    assert letters(library, "Plain") == list("ABDEFHKabf")


async def test_teaching_a_tile_names_the_displaced_glyph_and_advises_an_undo(open_app, library):
    capital_f = built_in("Plain", letters="F")[0]
    library.import_samples([capital_f._replace(font=font) for font in "xy"])
    library.import_samples(built_in("Plain", "x", "f"))
    async with open_app() as person:
        await person.select("F")
        await person.type(TO_SHEET, teach("f"))
        assert person.app.page.status.message == (
            "Taught 2 samples as f (small). The earlier f of 'x' is now a spare. "
            "It looks more like F: z, then t F, changes it."
        )
        await person.type(UNDO)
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


async def test_a_tile_on_the_map_of_fonts_opens_its_family(open_app, many_fonts):
    family, fonts = next(iter(many_fonts.clusters().items()))
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT, DELETE)
        await person.sees("No sample is selected")
        await person.press("enter", "enter")
        await person.sees(f"{family}: {len(fonts)} fonts")


async def test_one_switch_puts_the_doubtful_first_in_the_tree_and_on_its_sheet(open_app, stocked):
    async with open_app() as person:
        await person.select("X")
        await person.press(DOUBTFUL_FIRST)
        await person.sees("The most doubtful first")
        assert [row[2] for row in sidebar(person)[:3]] == ["M", "X", "U"]
        await person.press(DOUBTFUL_FIRST)
        assert "doubt" not in await person.at_rest()


async def test_confirming_a_font_goes_on_to_the_next_doubtful_font(open_app, stocked):
    stocked.import_samples([Sample(ROUND_O, "Second", "Z", True)])
    async with open_app() as person:
        await person.type(TO_TREE, GROUP_BY_FONT, DOUBTFUL_FIRST, CONFIRM)
        assert person.app.draw.browser.font == "Second"
        await person.type(CONFIRM)
        await person.sees("Nothing is left to look at")


async def test_the_footer_offers_confirm_only_where_space_confirms(open_app, stocked):
    async with open_app() as person:
        await person.select("A")
        assert "Confirm" not in await person.at_rest()
        await person.type(CONFIRM)
        assert person.app.draw.browser.letters.cursor_node.is_expanded
        await person.type(GROUP_BY_FONT)
        await person.sees("space Confirm")


async def test_clusters_whose_fonts_differ_only_by_folder_have_different_rows(open_app, library):
    library.import_samples(
        [s._replace(font=f"{n}/Same") for n, s in enumerate(smudged(1500)) if s.letter == "A"]
    )
    async with open_app() as person:
        await person.select("A")
        await person.type(UNFOLD)
        names = [row.split("!")[0].split("  ")[0][2:] for row in sidebar(person) if " ▶" in row]
        assert len(set(names)) == len(names) > 4


def test_a_doubted_sample_says_which_doubt_applies():
    sample = Sample(ROUND_O, "Mine", "5", read_as="5", doubted=True)
    assert how_filed(sample).endswith("another glyph of its font was read as 5 too")
    assert "a poor match for 5" in how_filed(sample._replace(taught=True))
