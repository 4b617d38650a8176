import random

import numpy as np
import pytest

from som_tui.characters import CAPITALS, SMALL
from som_tui.glyph import CELLS, Glyph
from som_tui.library.clusters import (
    all_likeness,
    closest_font,
    families,
    likeness,
    nearest_style,
    styles,
)
from som_tui.library.clusters.names import distinct_names
from som_tui.library.clusters.nearest import flush_left
from som_tui.library.font_table import FontTable


def glyph(picture):
    rows = [row.ljust(7, ".") for row in picture.split()]
    return Glyph.from_rows(rows + ["." * 7] * (7 - len(rows)))


NAMED = {
    "3x5 light": glyph("### #.. ##. #.. ###"),
    "5x7 light": glyph("##### #.... #.... ####. #.... #.... #####"),
    "6x7 bold": glyph("###### ##.... ##.... #####. ##.... ##.... ######"),
    "7x7 heavy": glyph("####### ####### ###.... ######. ###.... ####### #######"),
    "7x7 serif": glyph("####### .#....# .#..#.. .####.. .#..#.. .#....# #######"),
    "7x7 italic": glyph("..##### ..#.... .#..... .####.. .#..... #...... #####.."),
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


def names_of(*groups):
    return distinct_names([np.array([[g.bits] for g in group]) for group in groups])


@pytest.mark.parametrize("name", [name for name in NAMED if "italic" not in name])
def test_a_style_is_named_by_what_can_be_measured_of_it(name):
    assert contents(styles([NAMED[name]]), ["it"]) == [(name, (0, 0), ["it"])]


def test_a_word_must_fit_most_members_and_not_just_the_typical_one():
    light, bold = NAMED["5x7 light"], NAMED["6x7 bold"]
    assert names_of([light, bold, bold]) == ["5x7 bold"]
    assert names_of([light, light, bold, bold]) == ["5x7 mixed"]


def test_italic_means_leaning_more_than_the_letter_usually_does():
    seven = glyph("##### ....# ...#. ..#.. .#... .#... .#...")
    leaning = glyph("..##### ......# ....##. ...#... ..#.... .#..... #......")
    assert names_of([seven] * 2, [leaning]) == ["5x7 light", "7x7 italic"]


def test_a_letter_with_an_upright_stem_is_not_italic_wherever_its_ink_lies():
    short = glyph("### #.. #.. ##. #.. #.. #..")
    long = glyph("####### #...... #...... ######. #...... #...... #......")
    assert names_of([short] * 2, [long]) == ["3x7 light", "7x7 light"]


def test_serifs_are_named_with_their_weight_when_two_styles_have_them():
    bold = glyph("####### .##...# .##.#.. .####.. .##.#.. .##...# #######")
    assert names_of([bold], [NAMED["7x7 serif"]]) == ["7x7 bold serif", "7x7 serif"]
    assert names_of([glyph("### ..# ..# ..# ..# ..# ###")]) == ["3x7 light"]


def test_styles_of_one_size_and_weight_are_told_apart_by_their_corners():
    square = glyph("##### #...# #...# #...# #####")
    circle = glyph(".###. #...# #...# #...# .###.")
    assert names_of([square], [circle] * 2) == ["5x5 square", "5x5 light"]
    assert names_of([square] * 2, [circle]) == ["5x5 light", "5x5 round"]


def test_styles_that_measure_the_same_are_numbered_in_reading_order():
    groups = ([NAMED["3x5 light"].shifted(0, n)] * (n + 1) for n in range(3))
    assert names_of(*groups) == ["3x5 light", "3x5 light #2", "3x5 light #3"]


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
        return contents(families(table(fonts)), [fonts[each] for each in sorted(fonts)])

    assert grouped(str) == grouped(lambda seed: f"font {99 - seed}")


def test_every_font_has_a_family():
    fonts = {"Caps": font(1), "Marks": font(2, "!?"), "Small": font(3, SMALL)}
    found = contents(families(table(fonts)), sorted(fonts))
    assert sorted(name for *_, names in found for name in names) == sorted(fonts)
    assert found[-1][::2] == ("symbols", ["Marks"])
    assert contents(families(table({"Marks": fonts["Marks"]})), ["Marks"])[0][2] == ["Marks"]
    assert families(table({})).groups == all_likeness(table({})) == []


@pytest.mark.parametrize("others", [3, 400])
def test_twins_and_nearest_fonts_are_found_among_any_number(others):
    fonts = {f"Other {n}": font(n) for n in range(others)}
    fonts |= {"Whole": font("w"), "Copy": font("w"), "Accented": font("w", [*CAPITALS, "é"])}
    fonts |= {"Mended": font("w") | {"Z": Glyph(font("w")["Z"].bits ^ 1)}}
    fonts |= {"Ten": font(2, CAPITALS[8:18]), "One": font("w", "I"), "Two": font("w", "AB")}
    fonts = table(fonts)
    assert likeness(fonts, "Whole", 1) == (["Accented", "Copy"], [("Mended", 1 / 26)])
    assert likeness(fonts, "Whole").closest == "Accented"
    assert likeness(fonts, "Ten", 1) == ([], [("Other 2", 0)])
    every = all_likeness(fonts, 3)
    assert every == [likeness(fonts, name) for name in fonts.names]
    for name, found in zip(fonts.names, every, strict=True):
        named = {*found.twins, *dict(found.nearest)}
        assert name not in named
        assert name in ("One", "Two") or not named & {"One", "Two"}


def test_hundreds_of_copies_are_all_twins():
    fonts = table({f"Copy {n}": font(0) for n in range(300)})
    assert likeness(fonts, "Copy 0").twins == fonts.names[1:]


def test_a_font_with_nothing_to_compare_is_like_no_other():
    fonts = table({"Caps": font(1), "Small": font(1, SMALL)})
    assert likeness(fonts, "Caps") == likeness(fonts, "Unknown") == ([], [])
    assert likeness(fonts, "Caps").closest is None


def test_the_closest_font_is_found_wherever_the_drawing_lies_and_is_no_draft():
    tiny = NAMED["3x5 light"]
    fonts = {name: {"E": each} for name, each in NAMED.items()} | {"1 draft": {"E": tiny}}
    fonts = table(fonts, drafts=["1 draft"])
    assert closest_font(fonts, "E", tiny.shifted(3, 2)) == ("3x5 light", 0, 0)
    assert closest_font(fonts, "E", NAMED["6x7 bold"].painted(5, 3, True)) == ("6x7 bold", 1, 0)
    assert closest_font(fonts, "F", tiny) is closest_font(fonts, "Ж", tiny) is None
    assert closest_font(fonts, "E", Glyph()) is None


def test_many_glyphs_are_moved_left_as_one_is():
    glyphs = [Glyph(), *(g.shifted(n, n) for g in many(30) for n in range(5))]
    moved = flush_left(np.array([g.bits for g in glyphs]))
    assert moved.tolist() == [g.flush_left().bits for g in glyphs]
