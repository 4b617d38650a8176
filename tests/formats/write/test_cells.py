import re
import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.font import Font, FontInfo
from som_tui.formats import load, render
from som_tui.library import Library
from som_tui.options import Options
from tests.formats.fonts import SIGN, bdf, cells, imported

PLAIN, TINY = builtin_fonts()["Plain"], builtin_fonts()["Tiny"]


def rendered(font, format, **options):
    return render(list(font.glyphs.values()), format, {font.name: font.info}, **options)


def cell_of(sheet, character):
    """The opaque pixels in a character's cell."""
    (width, height), (row, column) = sheet.cell, divmod(ord(character) - 32, 16)
    alpha = np.asarray(Image.open(BytesIO(sheet.data)))[..., 3]
    cell = alpha[row * height :, column * width :][:height, :width]
    return {(x, y) for y, x in np.argwhere(cell).tolist()}


def columns_of(array, character):
    numbers = re.findall("0x(..),", array.text)
    start = (ord(character) - 32) * array.cell[0]
    return " ".join(numbers[start : start + array.cell[0]])


def test_a_sheet_is_white_on_transparent_and_16_cells_wide_from_the_space():
    sheet = rendered(PLAIN, "png", characters="ascii")
    image = Image.open(BytesIO(sheet.data))
    assert (sheet.cell, image.size) == ((6, 10), (16 * 6, 6 * 10))
    assert {colour for _, colour in image.getcolors()} == {(0, 0, 0, 0), (255, 255, 255, 255)}
    assert "cells of 6x10" in image.info["Comment"] and "Each cell is 6x10." in sheet.note("a")
    assert cell_of(sheet, " ") == set()
    assert cell_of(sheet, "A") == cells(PLAIN.placed()["A"].rows)
    assert cell_of(sheet, "g") == cells(PLAIN.placed()["g"].rows, top=2)
    assert cell_of(sheet, ".") == {(2, 6)}


def test_a_sheet_cannot_be_had_as_text():
    with pytest.raises(UserError, match="PNG"):
        _ = rendered(PLAIN, "png").text


def test_an_array_has_a_byte_for_each_column_with_the_low_bit_on_top():
    array = rendered(PLAIN, "bytes")
    assert "cells of 5x8" in array.text and "Each cell is 5x8." in array.note("a")
    assert columns_of(array, " ") == "00 00 00 00 00"
    assert columns_of(array, "!") == "00 00 5F 00 00"
    assert columns_of(array, "L") == "7F 40 40 40 40"


def test_glyphs_that_would_leave_an_array_s_eight_rows_are_raised_and_named():
    array = rendered(PLAIN, "bytes")
    assert (array.moved, columns_of(array, "p")) == ("gpqy", "FE 22 22 22 1C")
    assert rendered(PLAIN, "bytes", only="pa").moved == "p"
    assert rendered(TINY, "bytes").moved == ""


def test_an_array_is_plain_c_that_its_macros_index(gcc, put):
    put("font.h", rendered(PLAIN, "bytes").text)
    program = put(
        "main.c",
        """#include "font.h"
        #define N(x) Plain8pxBytes##x
        int main(void) {
          return sizeof N() != (N(_LAST) - N(_FIRST) + 1) * N(_WIDTH)
            || N()[('L' - N(_FIRST)) * N(_WIDTH)] != 0x7F;
        }
        """,
    )
    subprocess.run(["gcc", "-pedantic", "-Wall", "-Werror", "-o", f"{program}.out", program])
    assert subprocess.run([f"{program}.out"]).returncode == 0


def test_only_a_few_characters_keep_their_places_and_rows_in_cells_that_just_hold_them():
    array = rendered(TINY, "bytes", only="1:")
    assert (array.cell, array.text.count("0x00, 0x00, 0x00,")) == ((3, 8), 25)
    assert (columns_of(array, ":"), columns_of(array, ";")) == ("00 0A 00", "")
    assert cell_of(rendered(PLAIN, "png", only="a"), "a") == cell_of(rendered(PLAIN, "png"), "a")


@pytest.mark.parametrize(("format", "name"), [("png", "a.png"), ("bytes", "a.h")])
def test_characters_past_latin_1_import_again_unless_a_set_is_given(put, format, name):
    font = imported(put("sign.bdf", bdf({c: SIGN[c] for c in " HL€"})))
    path = put(name, rendered(font, format).data)
    assert [sample.letter for sample in load([path]).samples] == ["H", "L", "€"]
    assert [sample.letter for sample in load([path], Options("latin")).samples] == ["H", "L"]


def test_a_font_of_one_width_keeps_its_bearings_and_no_ink_leaves_its_cell(put):
    narrow = {c: (*SIGN[c][:3], 6) for c in " HLTj"}
    sheet = rendered(imported(put("sign.bdf", bdf(narrow))), "png")
    assert sheet.cell == (6, 12)
    assert cell_of(sheet, "H") == cells(SIGN["H"][0].split(), left=2, top=2)
    assert cell_of(sheet, "j") == cells(SIGN["j"][0].split(), top=4)


@pytest.mark.parametrize(("format", "name"), [("png", "a.png"), ("bytes", "a.h")])
@pytest.mark.parametrize("advance", [5, 6, 7])
def test_a_font_of_one_width_imports_again_with_its_spacing(put, format, name, advance):
    glyphs = {c: PLAIN.glyphs[c]._replace(bearing=0, advance=advance) for c in "HMW"}
    font = Font(PLAIN.name, glyphs, FontInfo("imported"))
    again = imported(put(name, rendered(font, format).data))
    assert again.set_text("HM W") == font.set_text("HM W")


def test_a_sheet_is_reported_with_its_columns_rows_and_codes():
    euro = PLAIN._replace(glyphs={**PLAIN.glyphs, "€": PLAIN.glyphs["E"]._replace(letter="€")})
    note = rendered(euro, "png", characters="ascii").note("a")
    assert note.endswith("The sheet has 16 columns and 6 rows, for the codes 32 to 126.")
    note = rendered(euro, "png", only="A€").note("a")
    assert note.endswith("7 rows, for the codes 32 to 128. Unlike in Latin-1, 128 is €.")


@pytest.mark.parametrize("format", ["png", "bytes", "c", "max72xx"])
def test_spaces_past_ascii_do_not_lengthen_a_table(format):
    info = FontInfo("imported", {"\xa0": 3, "\u2003": 7})
    with_spaces, without = (PLAIN._replace(info=each) for each in (info, FontInfo("imported")))
    assert rendered(with_spaces, format, characters="ascii") == rendered(
        without, format, characters="ascii"
    )


@pytest.mark.parametrize("spacing", ["imported", "fixed"])
@pytest.mark.parametrize("dx", [-1, 1])
def test_a_glyph_that_is_moved_on_the_grid_moves_in_its_cell(tmp_path, spacing, dx):
    library = Library(tmp_path)
    wide_cells = [
        sample._replace(bearing=sample.glyph.box()[0] - 1, advance=6)
        for sample in PLAIN.glyphs.values()
    ]
    library.import_samples(wide_cells, font="Mine")
    library.set_spacing("Mine", spacing)
    before, shown = library.render("png", "Mine"), library.show("Mine", "H!H")
    library.keep(PLAIN.glyphs["!"].glyph.shifted(dx, 0), "Mine", "!")
    after = library.render("png", "Mine")
    assert cell_of(after, "!") == {(x + dx, y) for x, y in cell_of(before, "!")}
    assert cell_of(after, "H") == cell_of(before, "H") and after.cell == before.cell
    assert library.show("Mine", "H!H") != shown


def rom(tmp_path, name, left, top, wide=""):
    """Import Tiny from 8x8 cells. Return the font, and the pixels of each character in the file.

    The `wide` characters get a bar across the whole cell, so they don't fit the grid.
    """
    data, pixels = bytearray(), {}
    for code in range(32, 128) if name.endswith(".ch8") else range(256):
        character, ink = chr(code), set()
        if character.isalnum() and character in TINY.glyphs:
            ink = TINY.placed()[character].ink(left, top + 5)
        if character in wide:
            ink |= {(x, top + 4) for x in range(8)}
        pixels[character] = ink
        data += bytes(sum(0x80 >> x for x, row in ink if row == y) for y in range(8))
    (path := tmp_path / name).write_bytes(data)
    library = Library(tmp_path / "data")
    library.import_samples(library.load(path), font="Rom")
    return library.font("Rom"), pixels


@pytest.mark.parametrize("name", ["a.ch8", "a.F08"])
@pytest.mark.parametrize(("left", "top", "wide"), [(0, 0, ""), (2, 2, ""), (1, 1, "LZ")])
def test_a_font_of_fixed_cells_goes_out_in_the_same_cells(tmp_path, name, left, top, wide):
    font, pixels = rom(tmp_path, name, left, top, wide)
    sheet, array = rendered(font, "png"), rendered(font, "bytes")
    assert sheet.cell == array.cell == (8, 8)
    for character in set(font.glyphs) - set(wide):
        assert cell_of(sheet, character) == pixels[character]
        columns = bytes.fromhex(columns_of(array, character))
        in_array = {(x, y) for x in range(8) for y in range(8) if columns[x] >> y & 1}
        assert in_array == pixels[character]
