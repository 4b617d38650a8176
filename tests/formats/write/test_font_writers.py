import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from adafruit_bitmap_font import bitmap_font
from PIL.BdfFontFile import BdfFontFile

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, current_glyphs
from som_tui.formats import load, render
from som_tui.formats.write.bdf import exact
from som_tui.glyph import Glyph
from som_tui.network import recognise
from som_tui.sample import Sample
from tests.formats.conftest import TINY, need, taught
from tests.formats.fonts import (
    SIGN,
    bdf,
    by_draw_char,
    by_freetype,
    by_max72xx,
    cells,
    imported,
    shown,
)

NAMES = ["My font", "5x7", "int", "日本語", '"a" */ b\\', "??/", "ENDFONT", "n" * 200, "it's"]
TEXT = "HELLO WORLD QI"
PRINTED = [
    "#..#.####.#...#....##.....#...#..##..###..#...###......##..#",
    "#..#.#....#...#...#..#....#...#.#..#.#..#.#...#..#....#..#.#",
    "####.###..#...#...#..#....#.#.#.#..#.###..#...#..#....#..#.#",
    "#..#.#....#...#...#..#....#.#.#.#..#.#.#..#...#..#....#..#.#",
    "#..#.####.###.###..##......#.#...##..#..#.###.###......##..#",
    ".........................................................#..",
]
SIGN_TEXT = "HL T1gj._'\\~°\xa0H"


@pytest.fixture
def export(put):
    def export(font, format, only=None):
        text = render(list(font.glyphs.values()), format, {font.name: font.info}, only=only).text
        return put("out" + (".bdf" if format == "bdf" else ".h"), text)

    return export


def drawn(name="Tiny", **info):
    return Font(name, current_glyphs(taught(TINY, name)), FontInfo(**info))


@pytest.mark.parametrize("name", [*NAMES, "a\n#error\\"], ids=lambda name: name[:9])
def test_freetype_and_draw_char_print_hello_world_on_the_baseline(gcc, export, name):
    assert by_freetype(export(drawn(name), "bdf"), TEXT) == cells(PRINTED, top=-5)
    assert by_draw_char(export(drawn(name), "c"), TEXT.encode()) == cells(PRINTED, top=-5)


def test_a_capital_s_last_row_is_at_the_cursor_as_in_adafruit_s_fonts():
    header = render(taught(TINY), "c").text
    assert re.search(r" 4, +5, +5, +0, +-4\},  // 0x48 'H'", header)
    assert "setCursor(0, 4)" in header
    assert "0x20, 0x7E, 7\n" in header


@pytest.mark.parametrize("name", ["My font", '"a" */ b\\'])
def test_md_max72xx_prints_hello_world(gcc, export, name):
    assert by_max72xx(export(drawn(name), "max72xx"), TEXT.encode()) == cells(PRINTED)


@pytest.mark.parametrize("format", ["bdf", "c"])
@pytest.mark.parametrize("name", NAMES)
def test_a_font_comes_back_with_its_name_and_cells(export, name, format):
    font = imported(export(drawn(name), format))
    assert font.name == name
    assert {letter: sample.glyph for letter, sample in font.glyphs.items()} == TINY
    assert font.set_text(TEXT) == PRINTED


@pytest.mark.parametrize("formats", [["bdf", "c", "bdf"], ["c", "c", "bdf"], ["bdf", "bdf", "c"]])
def test_a_font_that_goes_in_and_out_sets_the_same_pixels(gcc, put, export, formats):
    path = put("sign.bdf", bdf())
    pixels = by_freetype(path, SIGN_TEXT)
    first = font = imported(path)
    assert shown(font, SIGN_TEXT) == pixels
    for format in formats:
        path = export(font, format)
        if format == "bdf":
            assert by_freetype(path, SIGN_TEXT) == pixels
        else:
            assert by_draw_char(path, SIGN_TEXT.encode("latin-1")) == pixels
        font = imported(path)
        assert font.info.ascent == first.info.ascent or "c" in formats  # GFX has no ascent.
        info = font.info._replace(source=first.info.source, ascent=first.info.ascent)
        assert font._replace(info=info) == first
    assert (font.name, font.info.notice, font.line) == ("Sign 6x12", "(c) Ada & Co", 12)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spacing", ["proportional", "fixed"])
def test_any_drawn_font_gives_the_pixels_that_are_shown(gcc, export, seed, spacing):
    rng = random.Random(seed)
    shapes = (Glyph(rng.getrandbits(49) >> rng.randrange(49) | 1 << 20) for _ in range(99))
    samples = [Sample(next(shapes), "Any", c, drop=rng.randint(-2, 2)) for c in "Temp 21°C:45"]
    glyphs = current_glyphs(sample for sample in samples if sample.letter != " ")
    font, text = Font("Any", glyphs, FontInfo(spacing)), "Temp 21°C 12:45 lacking z!"
    assert by_freetype(export(font, "bdf"), text) == shown(font, text)
    assert by_draw_char(export(font, "c"), text.encode("latin-1")) == shown(font, text)


@pytest.mark.parametrize("format", ["c", "max72xx"])
def test_the_comment_gives_the_code_of_each_character_past_ascii(gcc, put, export, format):
    font = imported(put("sign.bdf", bdf({c: SIGN[c] for c in " H°€"})))
    path = export(font, format)
    assert r'display.print("H\xB0" "H");' in Path(path).read_text("utf-8")
    assert r'"\x80" is U+20AC' in Path(path).read_text("utf-8")
    if format == "c":
        assert by_draw_char(path, b"H\x80\xb0") == shown(font, "H€°")
    else:
        assert by_max72xx(path, b"H\x80\xb0") == cells(font.set_text("H€°"))


def test_a_font_with_more_characters_than_a_header_has_codes_is_refused():
    samples = taught({chr(0x4E00 + n): TINY["L"] for n in range(129)})
    with pytest.raises(UserError, match="room for 128 characters"):
        render(samples, "c")
    assert render(samples[:128], "c").glyphs == 128


def test_glyphs_that_leave_a_module_s_eight_rows_are_moved_whole_and_named(gcc, put):
    font = imported(put("sign.bdf", bdf({c: SIGN[c] for c in " HLTg"})))
    rendered = render(list(font.glyphs.values()), "max72xx", {font.name: font.info})
    assert rendered.note("a.h").endswith("Raised or lowered to fit 8 rows: g.")
    path = put("a.h", rendered.text)
    assert by_max72xx(path, b"g") == cells(SIGN["g"][0].split(), top=1)
    assert by_max72xx(path, b"L") == cells(SIGN["L"][0].split())


@pytest.mark.parametrize("format", ["bdf", "c"])
def test_a_notice_of_several_lines_comes_back(export, format):
    notice = '© 2020 Ада\n\n  1. Keep "this" line.\nDrafts from Plain: free to use'
    assert imported(export(drawn(notice=notice), format)).info.notice == notice


def test_a_notice_cannot_become_code(gcc, export):
    font = drawn(notice="*/ #error /* \\\n??/\n/*/\nENDFONT\rSTARTCHAR\0\x1b*\\\n/")
    assert by_draw_char(export(font, "c"), b"H") == shown(font, "H")
    assert by_max72xx(export(font, "max72xx"), b"H") == cells(font.set_text("H"))
    assert by_freetype(export(font, "bdf"), "H") == shown(font, "H")


AWKWARD = {
    "past ASCII": ("Café 日本語", "© 2020 Ада"),
    "empty lines": ("Tom", "\n\n".join(f"Clause {number}." for number in range(20))),
    "long lines": ("語" * 200, "free " * 500 + "\n" + '"' * 2000 + "\n" + "Ж" * 2000),
}


@pytest.fixture(params=AWKWARD.values(), ids=AWKWARD)
def awkward(request):
    name, notice = request.param
    return drawn(name, notice=notice)


def test_pillow_opens_a_bdf_whatever_its_name_and_notice(export, awkward):
    with Path(export(awkward, "bdf")).open("rb") as file:
        advance, _, _, image = BdfFontFile(file).glyph[ord("H")]
    assert (advance, image.size) == ((5, 0), (4, 5))


def test_circuitpython_opens_a_bdf_whatever_its_name_and_notice(export, awkward):
    font = bitmap_font.load_font(export(awkward, "bdf"))
    with font.file:
        assert [font.get_glyph(ord(c)).shift_x for c in "H I"] == [5, 3, 2]


def test_bdftopcf_converts_a_bdf_whatever_its_name_and_notice(export, awkward):
    need(shutil.which("bdftopcf"), "xfonts-utils")
    path = export(awkward, "bdf")
    done = subprocess.run(["bdftopcf", "-o", f"{path}.pcf", path], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert imported(f"{path}.pcf").set_text(TEXT) == PRINTED


def test_a_bdf_shows_its_name_and_notice_in_ascii_and_keeps_the_exact_ones(export, awkward):
    data = Path(export(awkward, "bdf")).read_bytes()
    assert data.isascii() and exact(data) == (awkward.name, awkward.info.notice)
    plain = Path(export(drawn("Café", notice="© Zoë"), "bdf")).read_text()
    assert 'FAMILY_NAME "Cafe"' in plain and "COMMENT (c) Zoe" in plain


@pytest.mark.parametrize("format", ["c", "max72xx"])
def test_a_header_suggests_only_characters_that_the_font_has(format):
    assert "\\x" not in render(taught(TINY), format).text
    header = render(taught(TINY | {"é": TINY["E"]}), format).text
    assert "\\xE9" in header and "°" not in header


@pytest.mark.parametrize("format", ["c", "max72xx"])
@pytest.mark.parametrize(
    ("only", "printed"), [(None, '"HELLO WORLD"'), ("0123:", '"0123:"'), ('"\\', r'"\"\\"')]
)
def test_a_header_s_example_prints_only_what_was_exported(export, format, only, printed):
    path = export(builtin_fonts()["Plain"], format, only=only)
    assert f"display.print({printed});" in Path(path).read_text("utf-8")


def test_only_a_few_characters_are_set_as_in_the_whole_font(gcc, export):
    font, text = builtin_fonts()["Plain"], "1:1 ."
    assert by_freetype(export(font, "bdf", only=text), text) == shown(font, text)
    assert by_draw_char(export(font, "c", only=text), text.encode()) == shown(font, text)
    assert "0x20, 0x3A, 10\n" in Path(export(font, "c", only=text)).read_text()
    whole = by_max72xx(export(font, "max72xx"), text.encode())
    assert by_max72xx(export(font, "max72xx", only=text), text.encode()) == whole
    assert set(imported(export(font, "bdf", only=text)).glyphs) == set("1:.")


@pytest.mark.parametrize("format", ["bdf", "c", "max72xx", "bytes"])
def test_an_export_comes_back_whole_however_odd_its_characters_are(export, format):
    odd = dict(zip("ABCFGЖ♥", TINY.values(), strict=False))
    path = export(Font("Odd", current_glyphs(taught(odd, "Odd"))), format)
    assert {sample.letter for sample in load([path], recognise=recognise).samples} == set(odd)
