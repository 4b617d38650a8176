import random

import pytest

from som_tui.builtin import NAMES, builtin_fonts
from som_tui.characters import ASCII, CAPITALS, DIGITS, LATIN
from som_tui.font import Font, FontInfo
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.compare.font_table import FontTable
from som_tui.library.drafts.drafts import draftable, drafts
from som_tui.library.drafts.reshaping import pieces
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
    return FontTable.of_fonts(fonts)


def completed(font, table=EMPTY, letters=ASCII):
    for letter, (draft,) in drafts(font, table, font.lacking(letters), 1).items():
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
    found = drafts(part("Bold"), EMPTY, ["A", "g", "ß", "Ж"])
    assert list(found) == ["A", "g"]
    assert all(len({draft.glyph for draft in offers}) == 3 for offers in found.values())
    assert found["g"][0] == ("g", FONTS["Bold"].glyphs["g"].glyph, 2, "Bold", True, "", "")


def test_a_character_gets_the_same_drafts_alone_as_among_others():
    font, table = flawed("Slim", "AEO", "Mine"), table_of(*FONTS.values())
    together = drafts(font, table, ASCII)
    assert all(drafts(font, table, [c])[c] == together[c] for c in "B7g?")


def test_drafts_stand_where_the_font_stands_on_the_grid():
    found = drafts(part("Tiny", dx=-SIDE, dy=-SIDE), EMPTY, "Tg.", 1)
    assert [(d.glyph.box(), d.drop) for (d,) in found.values()] == [
        ((0, 0, 2, 4), 0),
        ((0, 1, 2, 5), 0),
        ((1, 4, 1, 4), 0),
    ]


def test_a_like_font_of_the_library_is_a_donor_even_under_a_built_in_name():
    donor = changed(flawed("Plain", "AEORSH", "Plain"), "ß", glyph=FONTS["Plain"].glyphs["b"].glyph)
    found = drafts(flawed("Plain", "AEORS", "Mine"), table_of(donor), "Hß")
    assert found["H"][0] == ("H", donor.glyphs["H"].glyph, 0, "Plain", False, "", "")
    assert [draft.glyph for draft in found["ß"]] == [donor.glyphs["ß"].glyph]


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


def drawn(pictures, **info):
    """A font from each character's rows, with spaces between them."""
    glyphs = {}
    for letter, picture in pictures.items():
        rows = ([""] * SIDE + picture.split())[-SIDE:]
        glyphs[letter] = Sample(Glyph.from_rows(row.ljust(SIDE, ".") for row in rows), "", letter)
    return Font("Mine", {c: s._replace(font="Mine") for c, s in glyphs.items()}, FontInfo(**info))


def first(font, letter, table=EMPTY):
    """Its first draft's rows, and its note."""
    (draft,) = drafts(font, table, letter, 1)[letter]
    placed = changed(font, letter, glyph=draft.glyph, drop=draft.drop).placed()[letter]
    return " ".join(placed.rows), draft.note


CLOSED, FAR = "The gap under the mark is closed.", "No donor is near this font."


@pytest.mark.parametrize(
    ("name", "letter", "rows", "note"),
    [
        ("Plain", "ä", ".#.#. ..... .###. ....# .#### #...# .####", ""),
        ("Plain", "é", "...#. ..#.. .###. #...# ##### #.... .###.", CLOSED),
        ("Plain", "ï", "#.# ... ##. .#. .#. .#. ###", ""),
        ("Plain", "ç", ".#### #.... #.... #.... .#### ..#.. .##..", ""),
        ("Plain", "É", "...#. ..#.. ##### #.... ####. #.... #####", "The E is shortened"),
        ("Plain", "Ä", ".#.#. ..... .###. #...# ##### #...# #...#", "The A is shortened"),
        ("Plain", "Ö", "#...# .###. #...# #...# #...# #...# .###.", "The O is shortened"),
        ("Plain", "Š", ".#.#. ..#.. .###. #.... .###. ....# .###.", "The S is shortened"),
        ("Slim", "ü", "#..# .... #..# #..# #..# #..# .###", ""),
        ("Bold", "ö", "##..## ...... .####. ##..## ##..## ##..## .####.", ""),
        ("Tiny", "ñ", ".## ##. ... ##. #.# #.# #.#", ""),
    ],
)
def test_an_accented_letter_is_the_font_s_own_letter_and_a_mark(name, letter, rows, note):
    other = changed(part("Heavy", called="Other"), letter, glyph=FONTS["Heavy"].glyphs["B"].glyph)
    picture, said = first(FONTS[name], letter, table_of(other))
    assert (picture, said[: len(note) or None]) == (rows, note)


def test_an_accent_goes_on_the_draft_of_a_base_letter_that_is_lacking():
    assert first(part("Bold"), "ö") == first(FONTS["Bold"], "ö")


@pytest.mark.parametrize("name", NAMES)
def test_accented_letters_stand_as_their_bases_do_and_all_differ(name):
    letters = "ÀÁÂÃÄÅÈÉÊËÍÏÑÒÓÔÕÖÙÚÛÜàáâãäåèéêëìíîïñòóôõöùúûüšžő"
    placed = completed(FONTS[name], letters=letters).placed()
    assert {placed[c].descent for c in letters} == {0}
    assert len({tuple(placed[c].rows) for c in letters}) == len(letters)


def slanted(name, letters, shifts):
    placed = FONTS[name].placed()
    rows = {
        c: ["." * shift + row for shift, row in zip(shifts, placed[c].rows, strict=True)]
        for c in letters
    }
    return drawn({c: " ".join(picture) for c, picture in rows.items()})


@pytest.mark.parametrize(
    ("name", "shifts"),
    [
        ("Plain", (2, 2, 1, 1, 0, 0, 0)),
        ("Bold", (1, 1, 1, 0, 0, 0, 0)),
        ("Slim", (0, 1, 1, 2, 2, 3, 3)),
    ],
)
def test_drafts_follow_a_slant_and_their_strokes_stay_whole(name, shifts):
    font = slanted(name, "BDEPU", shifts)
    assert first(font, "H") == (" ".join(slanted(name, "H", shifts).placed()["H"].rows), "")
    placed = completed(font, letters=CAPITALS + DIGITS).placed()
    assert {pieces(placed[c].rows) for c in CAPITALS + DIGITS} == {1}


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (
            {"2": "### ..# ..# ### #.. #.. ###", "9": "### #.# #.# ### ..# ..# ###"},
            {"3": "### ..# ..# ### ..# ..# ###", "7": "### ..# ..# ..# ..# ..# ..#"},
        ),
        (
            {
                "5": ".###. #.... #.... .###. ....# ....# .###.",
                "0": ".###. #...# #...# ..... #...# #...# .###.",
            },
            {"4": "#...# #...# .###. ....# ....#", "1": "# # . # #"},
        ),
    ],
)
def test_drafts_follow_seven_segment_digits_whatever_the_letters_are(given, wanted):
    font = drawn(given)
    font = font._replace(glyphs=font.glyphs | part("Plain").glyphs)
    assert {c: first(font, c)[0] for c in wanted} == wanted


def test_a_3x5_font_stays_3x5_and_is_offered_a_wide_m_second():
    font = completed(part("Tiny"), letters=LATIN)
    assert max(ink.width for ink in font.placed().values()) == 3
    assert {len(font.placed()[c].rows) for c in CAPITALS + DIGITS} == {5}
    assert [draft.glyph.width for draft in drafts(part("Tiny"), EMPTY, "M", 2)["M"]] == [3, 5]


@pytest.mark.parametrize("name", ["Tiny", "Slim", "Plain", "Bold"])
@pytest.mark.parametrize("spacing", ["fixed", "imported"])
def test_no_draft_is_wider_than_a_fixed_font_s_cell(name, spacing):
    font = part(name, "AE")._replace(info=FontInfo(spacing))
    cell = font.glyphs["A"].glyph.width
    for letter in "AE":
        font = changed(font, letter, bearing=0, advance=cell + 1)
    wide = changed(part("Wide", ASCII, called="Other"), "Ш", glyph=FONTS["Wide"].glyphs["W"].glyph)
    found = drafts(font, table_of(wide), "MWmw@%ñÏШ")
    assert max(draft.glyph.width for offers in found.values() for draft in offers) == cell
    assert found["Ш"][0].note.startswith("It is narrowed to fit the cell.")


def test_a_stencil_is_told_that_no_donor_is_near_until_one_is():
    stencil = part("Plain", "ABDOPQR", called="Stencil")
    for letter, sample in stencil.glyphs.items():
        rows = [row[:3] + "." + row[4:] for row in sample.glyph.rows]
        stencil = changed(stencil, letter, glyph=Glyph.from_rows(rows))
    font = Font("Mine", {c: stencil.glyphs[c] for c in "ABOPR"})
    assert first(font, "D")[1] == FAR
    assert first(font, "D", table_of(stencil)) == (" ".join(stencil.placed()["D"].rows), "")
    assert first(part("Plain"), "D")[1] == ""


def test_any_character_that_a_library_font_has_can_be_drafted():
    pe = drawn({"П": "##### #...# #...# #...# #...# #...# #...#"}).glyphs["П"].glyph
    thin = changed(part("Plain", called="Thin"), "П", glyph=pe)
    heavy = changed(part("Heavy", called="Heavy"), "П", glyph=FONTS["Heavy"].glyphs["H"].glyph)
    table = table_of(heavy, changed(thin, "Ж", glyph=pe, donor="Some"))
    assert draftable(part("Plain"), table, "AПЖéßЁ") == ["A", "П", "é"]
    assert list(drafts(part("Plain"), table, "AПЖéßЁ")) == ["A", "П", "é"]
    assert [drafts(part(x), table, "П")["П"][0].donor for x in ("Plain", "Heavy")] == [
        "Thin",
        "Heavy",
    ]
    assert draftable(thin, table_of(thin), "П") == []


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_draftable_gets_a_draft_for_a_font_of_any_glyphs(seed):
    rng = random.Random(seed)
    letters = [*rng.sample(LATIN, 8), *"ijey8ПЕи€ệếǖİąÿЁй"]

    def noise(name):
        font = Font(name, {}, FontInfo(rng.choice(["fixed", "proportional"])))
        for letter in rng.sample(letters, rng.randrange(1, 12)):
            bits = rng.getrandbits(CELLS) & rng.getrandbits(CELLS) >> rng.randrange(CELLS)
            font = changed(font, letter, glyph=Glyph(bits or 1), drop=rng.randint(-2, 2))
        return font

    font, table = noise("Mine"), table_of(noise("One"), noise("Two"))
    found = drafts(font, table, letters)
    assert list(found) == list(dict.fromkeys(draftable(font, table, letters)))
    assert all(offers and not any(d.glyph.blank for d in offers) for offers in found.values())


@pytest.mark.parametrize(("drawn", "left"), [("AEORS", 2), ("AEORS.", 0)])
def test_a_narrow_draft_is_centred_in_the_fonts_columns_unless_it_sets_those_left(drawn, left):
    glyphs = {c: FONTS["Plain"].glyphs[c] for c in drawn}
    mine = Font("Mine", {c: s._replace(glyph=s.glyph.flush_left()) for c, s in glyphs.items()})
    assert drafts(mine, EMPTY, "!")["!"][0].glyph.box()[0] == left
