import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from som_tui.formats import render
from tests.formats.conftest import TINY, by_letter, taught

NAMES = ["My font", "5x7", "int", "日本語", '*/ "a"\n#error\\', "??/", "ENDFONT", "n" * 200]
TEXT = "HELLO WORLD QI"
PRINTED = """\
#..#.####.#...#....##.....#...#..##..###..#...###......##..#
#..#.#....#...#...#..#....#...#.#..#.#..#.#...#..#....#..#.#
####.###..#...#...#..#....#.#.#.#..#.###..#...#..#....#..#.#
#..#.#....#...#...#..#....#.#.#.#..#.#.#..#...#..#....#..#.#
#..#.####.###.###..##......#.#...##..#..#.###.###......##..#
.........................................................#..
"""

PROGRAM = r"""
#include <stdint.h>
#include <stdio.h>
#define PROGMEM
typedef struct {
  uint16_t bitmapOffset; uint8_t width, height, xAdvance; int8_t xOffset, yOffset;
} GFXglyph;
typedef struct {
  uint8_t *bitmap; GFXglyph *glyph; uint16_t first, last; uint8_t yAdvance;
} GFXfont;
#include "font.h"
#include "font.h"

int main(void) {
  static char screen[6][60];
  int cursor = 0;
  for (const char *c = TEXT; *c; c++) {
    GFXglyph g = FONT.glyph[*c - FONT.first];
    for (int bit = 0; bit < g.width * g.height; bit++)
      if (FONT.bitmap[g.bitmapOffset + bit / 8] & 0x80 >> bit % 8)
        screen[5 + g.yOffset + bit / g.width][cursor + g.xOffset + bit % g.width] = 1;
    cursor += g.xAdvance;
  }
  for (int y = 0; y < 6; y++, puts(""))
    for (int x = 0; x < 60; x++) putchar(screen[y][x] ? '#' : '.');
  return sizeof GLYPHS / sizeof(GFXglyph) != FONT.last - FONT.first + 1u || FONT.yAdvance != 7;
}
"""


@pytest.mark.parametrize("name", NAMES)
def test_a_c_program_prints_hello_world_from_the_header(gcc, put, tmp_path, name):
    header = render(taught(TINY, name), "c").text
    put("font.h", header)
    font = re.search(r"setFont\(&(\w+)\)", header)[1]
    macros = [f"-DFONT={font}", f"-DGLYPHS={font}Glyphs", f'-DTEXT="{TEXT}"']
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([gcc, *strict, *macros, put("main.c", PROGRAM)], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"], text=True) == PRINTED


@pytest.mark.parametrize("name", NAMES)
def test_freetype_prints_hello_world_from_the_bdf(put, name):
    path = put("a.bdf", render(taught(TINY, name), "bdf").text)
    font = ImageFont.truetype(path, 7, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("1", (60, 6))
    ImageDraw.Draw(image).text((0, 5), TEXT, 1, font, anchor="ls")
    assert ["".join(row) for row in np.where(image, "#", ".")] == PRINTED.split()


@pytest.mark.parametrize("name", NAMES)
def test_a_bdf_comes_back_in_with_the_same_cells(read, name):
    assert by_letter(read("a.bdf", render(taught(TINY, name), "bdf").text)) == TINY
