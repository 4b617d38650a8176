import random
from itertools import combinations

import numpy as np
import pytest

from som_tui.builtin import builtin_fonts
from som_tui.characters import CAPITALS, DIGITS, SMALL
from som_tui.glyph import CELLS, Glyph
from som_tui.library.compare.clusters import (
    all_likeness,
    closest_font,
    copies,
    differences,
    families,
    likeness,
    nearest_style,
    styles,
)
from som_tui.library.compare.clusters.bits import flush_left
from som_tui.library.compare.clusters.names import distinct_names, look_of
from som_tui.library.compare.font_table import WORD, FontTable


def glyph(picture):
    rows = [row.ljust(7, ".") for row in picture.split()]
    return Glyph.from_rows(rows + ["." * 7] * (7 - len(rows)))


NAMED = {
    "3x5 light": glyph("### #.. ##. #.. ###"),
    "5x7 light": glyph("##### #.... #.... ####. #.... #.... #####"),
    "6x7 bold": glyph("###### ##.... ##.... #####. ##.... ##.... ######"),
    "7x7 heavy": glyph("####### ####### ###.... ######. ###.... ####### #######"),
    "7x7 light": glyph("####### .#....# .#..#.. .####.. .#..#.. .#....# #######"),
    "7x7 medium": glyph("####### #...... #...... ######. #...... ##..... #######"),
}


def specked(original, seed):
    return Glyph(original.bits | 1 << random.Random(seed).randrange(CELLS))


def font(seed, characters=CAPITALS, variant=None):
    """Glyphs of noise. Variants of one seed differ by a speck in each."""
    glyphs = {c: Glyph(random.Random(f"{seed}{c}").getrandbits(CELLS)) for c in characters}
    return {c: specked(g, f"{variant}{c}") if variant else g for c, g in glyphs.items()}


def table(fonts, drafts=()):
    return FontTable.of(
        (name, c, g.bits, 0, name in drafts) for name, own in fonts.items() for c, g in own.items()
    )


def contents(clusters, things):
    return [(g.name, g.node, [things[n] for n in g.members]) for g in clusters.groups]


def many(count):
    return [specked(list(NAMED.values())[n % len(NAMED)], n) for n in range(count)]


def names_of(*groups, fonts=None):
    bits = [np.array([[g.bits] for g in group]) for group in groups]
    return distinct_names([look_of(group) for group in bits], fonts or ["Mine"] * len(groups))


@pytest.mark.parametrize("name", NAMED)
def test_a_style_is_named_by_its_size_and_its_weight(name):
    assert contents(styles([NAMED[name]]), ["it"]) == [(name, (0, 0), ["it"])]


def test_the_weight_fits_most_members_and_not_just_the_typical_one():
    light, bold = NAMED["5x7 light"], NAMED["6x7 bold"]
    assert names_of([light, bold, bold]) == ["5x7 bold"]
    assert names_of([light, bold], [bold, light]) == ["5x7 light", "6x7 bold"]


def test_thin_strokes_that_touch_are_still_light():
    assert names_of([glyph("#..# #..# #### #### #..#")]) == ["4x5 light"]


@pytest.mark.parametrize(
    ("font", "name"), [("Plain", "5x7 light"), ("Tiny", "3x5 light"), ("Heavy", "7x7 heavy")]
)
def test_a_family_is_named_by_most_of_its_capitals(font, name):
    glyphs = {c: sample.glyph for c, sample in builtin_fonts()[font].glyphs.items()}
    assert [group.name for group in families(table({font: glyphs})).groups] == [name]


@pytest.mark.parametrize(
    ("picture", "name"),
    [
        ("####. #...# #...# ####. #.... #....", "5x6 light"),
        ("####. .#..# .#..# .###. .#... ###..", "5x6 serif"),
        ("..### ..#.# .#..# .###. #.... #....", "5x6 italic"),
        (".#### ..#.# ..#.# .###. .#... ###..", "5x6 serif italic"),
        ("#####. .##.## .##.## .####. .##... ####..", "6x6 bold serif"),
    ],
)
def test_a_family_is_called_serif_or_italic_by_its_stems(picture, name):
    fonts = table({"Mine": {"P": glyph(picture)}})
    assert [group.name for group in families(fonts).groups] == [name]


def test_a_font_called_bold_is_not_the_typical_member_of_a_light_group():
    same = [NAMED["3x5 light"]] * 2
    assert styles(same, ["A Bold", "B"]).groups[0].typical_font == "B"
    assert styles(same, ["A Bold", "B Bold"]).groups[0].typical_font == "A Bold"


def test_a_font_without_letters_does_not_change_the_other_specimens():
    whole = {"Whole": font(1, [*CAPITALS, *"£7"])}
    with_signs = table(whole | {"Signs": font(2, "£7")}).specimens(40)
    assert with_signs["Whole"] == table(whole).specimens(40)["Whole"]
    assert "#" in "".join(with_signs["Signs"])


def test_styles_that_measure_the_same_add_their_typical_font_and_only_then_a_number():
    groups = [[NAMED["3x5 light"].shifted(0, n)] for n in range(3)] + [[NAMED["6x7 bold"]]]
    assert names_of(*groups, fonts=["Pica", "Elite", "Pica", "Pica"]) == [
        "3x5 light, Pica",
        "3x5 light, Elite",
        "3x5 light, Pica #2",
        "6x7 bold",
    ]


def test_the_font_that_names_a_style_does_not_depend_on_the_order():
    same = [NAMED["3x5 light"]] * 3
    for fonts in (["b", "a", "c"], ["c", "b", "a"]):
        (style,) = styles(same, fonts).groups
        assert style.typical_font == fonts[style.members[0]] == "a"


@pytest.mark.parametrize(("width", "letters"), [(13, 1), (15, 2), (40, 4)])
def test_every_fonts_specimen_has_the_same_letters(width, letters):
    fonts = [builtin_fonts()[name] for name in ("Tiny", "Heavy")]
    specimens = FontTable.of_fonts(fonts).specimens(width)
    for each in fonts:
        inked = [row for row in each.set_text(WORD[:letters]) if "#" in row]
        assert [row for row in specimens[each.name] if "#" in row] == inked


def test_specimens_use_letters_that_every_font_has():
    glyphs = font(1)
    specimens = table({"Whole": glyphs, "Part": {x: glyphs[x] for x in "BEGKX"}}).specimens(40)
    assert specimens["Whole"] == specimens["Part"]


def test_a_dot_or_a_line_can_be_named():
    assert names_of([glyph("#")], [glyph("#######")]) == ["1x1 light", "7x1 light"]


def test_plain_styles_are_found_with_the_lightest_first():
    glyphs = list(NAMED.values()) * 4
    found = contents(styles(glyphs), glyphs)
    assert {name: members for name, _, members in found} == {n: [g] * 4 for n, g in NAMED.items()}
    names = [name for name, _, _ in found]
    assert names.index("3x5 light") < names.index("7x7 heavy")


@pytest.mark.parametrize("count", [0, 1, 2, 3, 9, 20, 40, 131, 700])
def test_styles_hold_every_glyph_once_whatever_their_order(count):
    glyphs = many(count)
    shuffled = random.Random(0).sample(glyphs, count)
    found = styles(glyphs)
    assert sorted(n for group in found.groups for n in group.members) == list(range(count))
    assert len({group.name for group in found.groups}) == len(found.groups) <= 12
    nodes = [group.node for group in found.groups]
    assert nodes == sorted(set(nodes))
    assert all(row < found.shape[0] and column < found.shape[1] for row, column in nodes)
    upright = [g.flush_left() for g in glyphs], [g.flush_left() for g in shuffled]
    assert contents(found, upright[0]) == contents(styles(shuffled), upright[1])


@pytest.mark.parametrize("count", [2, 50, 1000])
def test_one_picture_is_one_style_wherever_it_stands_in_the_row(count):
    glyphs = [NAMED["3x5 light"].shifted(n % 4, 0) for n in range(count)]
    assert [len(group.members) for group in styles(glyphs).groups] == [count]


def test_the_most_typical_glyph_comes_first():
    glyphs = [specked(NAMED["5x7 light"], n) for n in range(3)] + [NAMED["5x7 light"]] * 3
    glyphs.append(NAMED["7x7 heavy"])
    largest = max(styles(glyphs).groups, key=lambda group: len(group.members))
    assert glyphs[largest.members[0]] == NAMED["5x7 light"]


def test_a_glyph_is_placed_in_the_style_of_those_like_it():
    glyphs = many(100)
    found = styles(glyphs)
    for index, group in enumerate(found.groups):
        assert {nearest_style(glyphs[n], glyphs, found) for n in group.members} == {index}
    wider = NAMED["3x5 light"].painted(3, 0, True).painted(3, 4, True).shifted(2, 0)
    group = found.groups[nearest_style(wider, glyphs, found)]
    assert glyphs[group.members[0]].apart(NAMED["3x5 light"]) <= 1


def test_variants_of_a_font_are_one_family_even_with_few_letters():
    fonts = {f"{seed} {n}": font(seed, variant=n) for seed in "abcdefghijkl" for n in range(1, 6)}
    fonts |= {"c part": font("c", "ABCD"), "k part": font("k", "WXYZ")}
    found = contents(families(table(fonts)), sorted(fonts))
    assert sorted("".join({name[0] for name in names}) for *_, names in found) == [*"abcdefghijkl"]
    assert not any("part" in names[0] for *_, names in found)
    assert len({name for name, *_ in found}) == 12


def test_families_depend_on_the_glyphs_and_not_on_the_names():
    def grouped(name):
        fonts = {name(seed): font(seed) for seed in range(60)}
        found = contents(families(table(fonts)), [fonts[each] for each in sorted(fonts)])
        return [(label.partition(",")[0], node, members) for label, node, members in found]

    assert grouped(str) == grouped(lambda seed: f"font {99 - seed}")


def test_every_font_has_a_family():
    fonts = {"Caps": font(1), "Marks": font(2, "!?"), "Small": font(3, SMALL)}
    found = contents(families(table(fonts)), sorted(fonts))
    assert sorted(name for *_, names in found for name in names) == sorted(fonts)
    assert found[-1][::2] == ("symbols", ["Marks"])
    assert contents(families(table({"Marks": fonts["Marks"]})), ["Marks"])[0][2] == ["Marks"]
    assert families(table({})).groups == all_likeness(table({})) == []


@pytest.mark.parametrize("others", [3, 400])
def test_copies_and_nearest_fonts_are_found_among_any_number(others):
    fonts = {f"Other {n}": font(n) for n in range(others)}
    fonts |= {"Whole": font("w"), "Copy": font("w"), "Accented": font("w", [*CAPITALS, "é"])}
    fonts |= {"Mended": font("w") | {"Z": Glyph(font("w")["Z"].bits ^ 1)}}
    fonts |= {"Nine": font(2, CAPITALS[8:17]), "One": font("w", "I"), "Two": font("w", "AB")}
    fonts = table(fonts)
    assert likeness(fonts, "Whole", 1) == (["Accented", "Copy"], [("Mended", 1 / 26)])
    assert likeness(fonts, "Whole").closest == "Accented"
    assert likeness(fonts, "Nine", 1) == ([], [("Other 2", 0)])
    every = all_likeness(fonts, 3)
    assert every == [likeness(fonts, name) for name in fonts.names]
    for name, found in zip(fonts.names, every, strict=True):
        named = {*found.copies, *dict(found.nearest)}
        assert name not in named
        assert name in ("One", "Two") or not named & {"One", "Two"}


@pytest.mark.parametrize(
    ("other", "is_copy"),
    [
        (font(1, CAPITALS[:10]), True),
        (font(1, CAPITALS[:9]), False),
        (font(1, CAPITALS[-5:] + DIGITS[:5]), True),
        (font(1, CAPITALS + DIGITS + SMALL), True),
        (font(1, CAPITALS + DIGITS) | font(2, "!?é"), True),
        (font(1, CAPITALS + DIGITS) | font(2, "9"), False),
        (font(1, CAPITALS[:11]) | font(2, SMALL[:10]), True),
        (font(1, CAPITALS[:11]) | font(2, SMALL[:11]), False),
        (font(1, [*CAPITALS[:9], *"!?"]), False),
    ],
)
def test_copies_share_ten_letters_and_digits_that_are_most_of_the_smaller_ones(other, is_copy):
    fonts = table({"One": font(1, [*CAPITALS, *DIGITS, *"!?"]), "Other": other})
    expected = [["Other"], ["One"]] if is_copy else [[], []]
    assert [like.copies for like in all_likeness(fonts)] == expected


@pytest.mark.parametrize("characters", ["A", "ABC", "!?", "éüß"])
def test_small_fonts_with_the_same_characters_and_cells_are_copies(characters):
    fonts = table({"One": font(1, characters), "Two": font(1, characters), "Whole": font(1)})
    assert copies(zip(fonts.names, all_likeness(fonts), strict=True)) == [("One", "Two")]


def test_part_of_two_fonts_that_differ_is_in_a_set_with_each():
    fonts = table({"A": font(1), "B": font(1) | font(2, "Z"), "Part": font(1, CAPITALS[:12])})
    sets = copies(zip(fonts.names, all_likeness(fonts), strict=True))
    assert sets == [("A", "Part"), ("B", "Part")]


@pytest.mark.parametrize("seed", range(5))
def test_every_pair_of_copies_is_found_and_is_in_one_family(seed):
    def are_copies(one, other):
        shared = one.keys() & other.keys()
        same = all(one[c].flush_left() == other[c].flush_left() for c in shared)
        return same and len(shared) >= 10 and 2 * len(shared) > min(len(one), len(other))

    chance, characters = random.Random(seed), CAPITALS + DIGITS + SMALL
    fonts = {}
    for number in range(100):
        first = chance.choice([0, 0, 5, 26])
        own = characters[first : first + chance.choice([12, 26, 36])]
        fonts[f"{number:03}"] = font(chance.randrange(25), own) | font(number % 2, own[-1])
    pairs = {(a, b) for a, b in combinations(fonts, 2) if are_copies(fonts[a], fonts[b])}
    sets = copies(zip(fonts, all_likeness(table(fonts)), strict=True))
    assert pairs and {pair for each in sets for pair in combinations(each, 2)} == pairs
    found = contents(families(table(fonts)), list(fonts))
    family = {member: name for name, _, members in found for member in members}
    assert all(family[one] == family[other] for one, other in pairs)


def test_of_copies_the_fullest_is_the_most_typical():
    fonts = {"A part": font(1, CAPITALS[:12]), "Whole": font(1)}
    assert contents(families(table(fonts)), list(fonts))[0][2] == ["Whole", "A part"]


def test_what_one_copy_has_that_the_other_lacks_is_put_in_words():
    old, new = font(1, [*CAPITALS, *"!?"]), font(1, CAPITALS[2:] + DIGITS + SMALL) | font(2, "?")
    fonts = table({"Old": old, "New": new, "Same": old})
    assert differences(fonts, "Old", "New") == (
        "Old has 2 capitals (A B) and 1 other character (!) that New lacks. "
        "New has 10 digits and 26 small letters that Old lacks. "
        "Old and New differ in 1 other character (?)."
    )
    assert differences(fonts, "Old", "Same") == ""


def test_hundreds_of_copies_are_all_found():
    fonts = table({f"Copy {n}": font(0) for n in range(300)})
    assert likeness(fonts, "Copy 0").copies == fonts.names[1:]


def test_a_font_with_nothing_to_compare_is_like_no_other():
    fonts = table({"Caps": font(1), "Small": font(1, SMALL)})
    assert likeness(fonts, "Caps") == likeness(fonts, "Unknown") == ([], [])
    assert likeness(fonts, "Caps").closest is None


def test_the_closest_font_is_found_wherever_the_drawing_lies_and_is_no_draft():
    tiny = NAMED["3x5 light"]
    fonts = {name: {"E": each} for name, each in NAMED.items()} | {"1 draft": {"E": tiny}}
    fonts = table(fonts, drafts=["1 draft"])
    assert closest_font(fonts, "E", tiny.shifted(3, 2)) == (["3x5 light"], 0)
    assert closest_font(fonts, "E", NAMED["6x7 bold"].painted(5, 3, True)) == (["6x7 bold"], 1)
    assert closest_font(fonts, "F", tiny) is closest_font(fonts, "Ж", tiny) is None
    assert closest_font(fonts, "E", Glyph()) is None


def test_every_font_that_is_as_close_is_named_once_and_those_at_its_height_first():
    tiny = NAMED["3x5 light"]
    fonts = {"Low": tiny.shifted(0, 2), "Same": tiny, "Too": tiny, "Far": NAMED["6x7 bold"]}
    fonts = table({name: {"E": each} for name, each in fonts.items()})
    assert closest_font(fonts, "E", tiny).fonts == ["Same", "Too", "Low"]


def test_many_glyphs_are_moved_left_as_one_is():
    glyphs = [Glyph(), *(g.shifted(n, n) for g in many(30) for n in range(5))]
    moved = flush_left(np.array([g.bits for g in glyphs]))
    assert moved.tolist() == [g.flush_left().bits for g in glyphs]
