import random

import pytest

from som_tui.builtin import NAMES, builtin_fonts
from som_tui.characters import ASCII, CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.drafts import drafts
from som_tui.library.font_table import FontTable
from som_tui.sample import Sample

FONTS = builtin_fonts()
EMPTY = FontTable.of([])


def part(name, letters="AEORS", dx=0, dy=0, called="Mine"):
    glyphs = {c: FONTS[name].glyphs[c] for c in letters}
    return Font(called, {c: s._replace(glyph=s.glyph.shifted(dx, dy)) for c, s in glyphs.items()})


def changed(font, letter, **fields):
    sample = font.glyphs.get(letter, Sample(Glyph(), font.name, letter))
    return font._replace(glyphs={**font.glyphs, letter: sample._replace(**fields)})


def table_of(*fonts):
    return FontTable.of(
        (font.name, c, s.glyph.bits, s.drop, bool(s.donor))
        for font in fonts
        for c, s in font.glyphs.items()
    )


def completed(font, table=EMPTY):
    for letter, (draft,) in drafts(font, table, font.lacking(ASCII), 1).items():
        font = changed(font, letter, glyph=draft.glyph, drop=draft.drop)
    return font


def flawed(name, letters, called):
    """A font like no built-in one: each glyph has a dot in its second row."""
    font = part(name, letters, called=called)
    for letter, sample in font.glyphs.items():
        font = changed(font, letter, glyph=sample.glyph.painted(2, 1, True).painted(4, 1, True))
    return font


@pytest.mark.parametrize("name", NAMES)
def test_five_letters_bring_the_rest_of_their_font(name):
    assert completed(part(name)).set_text("Quick 19") == FONTS[name].set_text("Quick 19")


def test_with_nothing_to_go_by_the_drafts_are_plain():
    assert completed(Font("New", {})).set_text("Temp 21") == FONTS["Plain"].set_text("Temp 21")


def test_each_character_gets_different_whole_glyphs_of_its_donors():
    found = drafts(part("Bold"), EMPTY, ["A", "g", "é", "Ж"])
    assert list(found) == ["A", "g"]
    assert all(len({draft.glyph for draft in offers}) == 3 for offers in found.values())
    assert found["g"][0] == ("g", FONTS["Bold"].glyphs["g"].glyph, 2, "Bold", True)


def test_a_character_gets_the_same_drafts_alone_as_among_others():
    font, table = flawed("Slim", "AEO", "Mine"), table_of(*FONTS.values())
    together = drafts(font, table, ASCII)
    assert all(drafts(font, table, [c])[c] == together[c] for c in "B7g?")


def test_drafts_stand_where_the_font_stands_on_the_grid():
    found = drafts(part("Tiny", dx=-SIDE, dy=-SIDE), EMPTY, "Tg.", 1)
    assert [(d.glyph.box(), d.drop) for (d,) in found.values()] == [
        ((0, 0, 2, 4), 0),
        ((0, 1, 2, 5), 0),
        ((0, 4, 0, 4), 0),
    ]


def test_a_like_font_of_the_library_is_a_donor_even_under_a_built_in_name():
    donor = changed(flawed("Plain", "AEORSH", "Plain"), "é", glyph=FONTS["Plain"].glyphs["b"].glyph)
    found = drafts(flawed("Plain", "AEORS", "Mine"), table_of(donor), "Hé")
    assert found["H"][0] == ("H", donor.glyphs["H"].glyph, 0, "Plain", False)
    assert [draft.glyph for draft in found["é"]] == [donor.glyphs["é"].glyph]


def test_neither_the_font_itself_nor_an_unchanged_draft_is_a_donor():
    font = flawed("Plain", "AEORSH", "Mine")
    other = changed(flawed("Plain", "AEORSH", "Other"), "H", donor="Some")
    assert all(draft.built_in for draft in drafts(font, table_of(font, other), "H", 9)["H"])


def test_unchanged_drafts_do_not_guide():
    font = part("Slim", "AE")
    mixed = font
    for letter in "BCDFGH":
        mixed = changed(mixed, letter, glyph=FONTS["Heavy"].glyphs[letter].glyph, donor="Heavy")
    assert drafts(mixed, EMPTY, "KZ") == drafts(font, EMPTY, "KZ")


def test_a_capital_that_is_misread_gives_way():
    best, second, _ = drafts(part("Plain"), EMPTY, "B")["B"]

    def reads(glyphs):
        return ["D" if glyph == best.glyph else "B" for glyph in glyphs]

    assert drafts(part("Plain"), EMPTY, "B", 1, reads) == {"B": [second]}


@pytest.mark.parametrize("seed", range(12))
def test_a_drafted_font_is_level_whatever_the_library_holds(seed):
    rng = random.Random(seed)
    name = NAMES[seed % len(NAMES)]
    font = part(name, rng.sample(CAPITALS + DIGITS, 3), rng.randint(-3, 3), rng.randint(-2, 0))
    twins = []
    for number in range(20):  # They match the font exactly, and the rest of them is noise.
        twin = font._replace(name=str(number))
        for letter in twin.lacking(ASCII):
            glyph = Glyph(rng.getrandbits(CELLS - SIDE * rng.randrange(4)) | 1)
            twin = changed(twin, letter, glyph=glyph, drop=rng.choice([0, 0, 0, 1, 2]))
        twins.append(twin)
    placed = completed(font, table_of(*twins)).placed()
    for level in (CAPITALS + DIGITS, "acemnorsuvwxz", "bdhkl", "gpqy"):
        assert len({(placed[c].ascent, placed[c].descent) for c in level}) == 1
    assert {placed[c].descent for c in "Aab."} == {0}


@pytest.mark.parametrize("letters", ["g", "°", "-,"])
def test_glyphs_that_do_not_stand_on_the_baseline_do_not_move_it(letters):
    font = completed(part("Bold", letters))
    assert (font.baseline, font.glyphs["A"].drop) == (SIDE, 0)
