import pytest

from som_tui.builtin import NAMES, builtin_fonts, derived_fonts
from som_tui.builtin.variants import bolder, shorter, wider
from som_tui.characters import ASCII, CAPITALS, DIGITS
from som_tui.network import untrained

FONTS = builtin_fonts() | derived_fonts()


@pytest.mark.parametrize("name", FONTS)
def test_a_font_has_all_of_ascii_at_one_height_on_one_baseline(name):
    font = FONTS[name]
    placed = font.placed()
    assert set(font.glyphs) == {*ASCII, "°"}
    assert all((s.font, s.letter, s.taught) == (name, c, True) for c, s in font.glyphs.items())
    for level in (CAPITALS + DIGITS + tuple("bdhkl"), "acemnorsuvwxz"):
        assert {(placed[c].ascent, placed[c].descent) for c in level} == {
            (placed[level[0]].ascent, 0)
        }
    assert {placed[c].ascent for c in "gpqy"} == {placed["x"].ascent}
    assert all(0 < font.glyphs[c].drop <= 2 for c in "gjpqy,")


@pytest.mark.parametrize("name", NAMES)
def test_no_two_characters_of_a_font_look_the_same(name):
    looks = {(tuple(ink.rows), ink.ascent) for ink in FONTS[name].placed().values() if ink.rows}
    assert len(looks) == len(ASCII) + 1


def test_the_fonts_run_from_3x5_to_7x7_and_a_derived_name_gives_its_size():
    rings = {name: font.placed()["O"] for name, font in FONTS.items()}
    sizes = {name: f"{ring.width}x{ring.ascent}" for name, ring in rings.items()}
    assert (sizes["Tiny"], sizes["Heavy"]) == ("3x5", "7x7")
    assert all(name.endswith(sizes[name]) for name in derived_fonts())


def test_the_capitals_read_as_their_letters():
    samples = [font.glyphs[c] for font in FONTS.values() for c in CAPITALS]
    readings = untrained("shape").read_all([sample.glyph for sample in samples], "capitals")
    right = [r.letter == s.letter for r, s in zip(readings, samples, strict=True)]
    assert sum(right) >= 0.97 * len(right)


def test_variants_keep_gaps_stems_and_bars():
    font = {
        "A": [".###.", "#...#", "#...#", "#####", "#...#"],
        "M": ["#...#", "##.##", "#.#.#", "#...#", "#...#"],
        "T": ["#####", "..#..", "..#..", "..#..", "..#.."],
    }
    assert bolder(font)["A"] == [".####.", "##..##", "##..##", "######", "##..##"]
    assert bolder(font)["M"][2] == "##.#.##"
    assert wider(font)["A"][:2] == [".####.", "#....#"]
    assert wider(font)["T"] == font["T"]
    assert shorter(font)["A"] == [".###.", "#...#", "#####", "#...#"]
