import pytest

from som_tui.formats import load, render
from som_tui.options import Options
from tests.formats.fonts import by_draw_char, imported, shown

# Laid out as Adafruit's TomThumb.h is, with its capitals a row above the cursor.
THUMB = """\
#pragma once
/**
** Copyright 1999 Somebody
**
** See http://example.org/terms
*/

#define THUMB_USE_EXTENDED 0

const uint8_t ThumbBitmaps[] PROGMEM = {
    0x00,                         /* 0x4B K */
    0x80, 0x80, 0x80, 0x80, 0xE0, /* 0x4C L */
    0xBF, 0xDA,                   // 0x4D '}' 1, 2;
    0x6F, 0x7A,
#if (THUMB_USE_EXTENDED)
    0xFF, 0xFF,                   /* 0x4F O */
#endif                /* (THUMB_USE_EXTENDED)  */
};

/* {offset, width, height, advance cursor, x offset, y offset} */
const GFXglyph ThumbGlyphs[] PROGMEM = {{0, 1, 1, 2, 0, -5},
    { 1, 8, 5, 4, 0, -5 },  // 0x4C '\\'
    { 6, 3, 5, 5, 1, -5 },
    { 8, 3, 5, 4, -1, -4 },
#if (THUMB_USE_EXTENDED)
    { 1, 8, 5, 4, 0, -5 },
#endif
};

const GFXfont Thumb PROGMEM = {(uint8_t *)ThumbBitmaps,
                               (GFXglyph *)ThumbGlyphs, 0x4B, 'N', 6};
// Approx. 52 bytes
"""
TEXT = "LKMNL"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("EXTENDED 0", "EXTENDED 1"),
        ("#if (THUMB_USE_EXTENDED)", "#if !THUMB_USE_EXTENDED"),
        ("#if (THUMB_USE_EXTENDED)", "#if defined(THUMB_USE_EXTENDED)"),
        ("#if (THUMB_USE_EXTENDED)", "#if THUMB_USE_EXTENDED == 0"),
        ("Thumb PROGMEM", "PROGMEM Thumb"),
        ("\n", "\r\n"),
    ],
)
def test_a_header_gives_the_pixels_that_a_compiler_does_and_so_does_its_export(gcc, put, old, new):
    path = put("a.h", THUMB.replace(old, new))
    font, pixels = imported(path), by_draw_char(path, TEXT.encode(), "Thumb")
    assert shown(font, TEXT) == pixels
    exported = render(list(font.glyphs.values()), "c", {font.name: font.info}).text
    assert by_draw_char(put("b.h", exported), TEXT.encode()) == pixels


def test_a_header_gives_its_name_line_and_opening_comment(put):
    font = imported(put("a.h", THUMB))
    assert (font.name, font.line) == ("Thumb", 6)
    assert font.info.notice == "Copyright 1999 Somebody\n\nSee http://example.org/terms"
    assert font.baseline == font.glyphs["L"].glyph.box()[3] + 1


def test_a_header_that_is_not_utf_8_is_told_how_to_save_it(refusal):
    assert "save it as UTF-8" in refusal("a.h", THUMB.encode("utf-16"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#endif  ", "#else\n0x00,\n#endif"),
        ("    { 6, 3, 5, 5, 1, -5 },", "#if 0\n{ 6, 3, 5, 5, 1, -5 },\n#endif"),
        ("'N', 6", "\n#if 1\n'N',\n#endif\n6"),
        (THUMB, f"#ifdef BOLD\n{THUMB}#else\n{THUMB}#endif\n"),
    ],
    ids=["else", "mid-table", "last character", "whole font"],
)
def test_a_header_that_needs_a_preprocessor_says_so(refusal, old, new):
    assert "an #if chooses" in refusal("a.h", THUMB.replace(old, new))


def test_each_font_of_a_header_is_read(put):
    loaded = load([put("a.h", THUMB + THUMB.replace("Thumb", "Toe"))])
    assert list(loaded.fonts) == ["Thumb", "Toe"]


def test_another_header_in_a_folder_is_passed_over(put, tmp_path, refusal):
    put("a.h", THUMB)
    put("b.h", "void setFont(const GFXfont *font);")
    assert "has no GFXfont" in refusal("c.h", "#define PIN 13")
    loaded = load([str(tmp_path)])
    assert (list(loaded.fonts), loaded.problems, loaded.passed_over) == (["Thumb"], [], 2)


@pytest.mark.parametrize(
    ("comment", "characters"),
    [("", "~"), ("// ISO-8859-1\n", "~ÀÁ"), ("/* Code page: CP1251 */", "~АБ")],
)
def test_only_ascii_is_taken_from_a_header_that_names_no_encoding(put, comment, characters):
    glyphs = "{0, 3, 5, 4, 0, -5}," + "{0, 0, 0, 4, 0, 0}," * 65 + "{0, 3, 5, 4, 0, -5}," * 2
    path = put(
        "a.h",
        f"{comment}const uint8_t Bits[] = {{0xBF, 0xDA}};\nconst GFXglyph Table[] = {{{glyphs}}};\n"
        "const GFXfont Page = {Bits, Table, 0x7E, 0xC1, 6};",
    )
    assert "".join(imported(path).glyphs) == characters
    assert ("Left out 2 glyphs" in " ".join(load([path], Options("all")).notes)) == (not comment)


@pytest.mark.parametrize(
    ("old", "new"),
    [("{ 8, 3", "{ 80, 3"), ("0x6F", "0x16F"), ("5, 1, -5", "5"), ("t ThumbBitmaps", "t Other")],
)
def test_a_damaged_header_is_reported(refusal, old, new):
    assert "damaged" in refusal("a.h", THUMB.replace(old, new))
