"""Fonts written as other programs write them, and the pixels that other programs draw from them."""

import re
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from som_tui.font import Font, current_glyphs
from som_tui.formats import load
from som_tui.options import Options

# Each character's rows, its bearing, how far its last row is above the baseline, and its advance.
SIGN = {
    " ": ("", 0, 0, 5),
    "\xa0": ("", 0, 0, 2),
    "H": ("#..# #..# #..# #### #..# #..# #..#", 1, 0, 6),
    "L": ("#... #... #... #... #... #... ####", 0, 0, 4),
    "T": ("##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..", 0, 0, 7),
    "1": (".#. ##. .#. .#. .#. .#. ###", 1, 0, 6),
    "g": (".### #..# #..# #..# .### ...# ###.", 0, -2, 5),
    "j": ("..# ... ..# ..# ..# ..# ##.", -1, -2, 3),
    ".": ("#", 2, 0, 4),
    "_": ("#######", 0, -3, 7),
    "'": ("# #", 1, 7, 3),
    "\\": ("#.. .#. ..#", 0, 2, 4),
    "~": ("", 0, 0, 9),
    "°": (".#. #.# .#.", 0, 4, 4),
    "€": (".### #... ###. #... .###", 0, 1, 5),
}


def bdf(characters=SIGN, properties='FAMILY_NAME "Sign"\nCOPYRIGHT "(c) Ada & Co"'):
    lines = ["STARTFONT 2.1", "FONT Sign", "SIZE 12 72 72", "FONTBOUNDINGBOX 9 12 -1 -3"]
    listed = ["PIXEL_SIZE 12", "FONT_ASCENT 9", "FONT_DESCENT 3", *properties.splitlines()]
    listed += ['CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"'] * (
        "CHARSET" not in properties
    )
    lines += [f"STARTPROPERTIES {len(listed)}", *listed, "ENDPROPERTIES"]
    lines += [f"CHARS {len(characters)}"]
    for character, (picture, bearing, raised, advance) in sorted(characters.items()):
        rows = [[cell == "#" for cell in row] for row in picture.split()]
        lines += [f"STARTCHAR c{ord(character)}", f"ENCODING {ord(character)}", "SWIDTH 500 0"]
        size = f"{len(rows[0]) if rows else 0} {len(rows)}"
        lines += [f"DWIDTH {advance} 0", f"BBX {size} {bearing} {raised}", "BITMAP"]
        lines += [*(np.packbits(row).tobytes().hex().upper() for row in rows), "ENDCHAR"]
    return "\n".join([*lines, "ENDFONT", ""])


def imported(path, characters="all"):
    loaded = load([str(path)], Options(characters))
    ((name, info),) = loaded.fonts.items()
    return Font(name, current_glyphs(loaded.samples), info)


def cells(rows, left=0, top=0):
    return {(x, y) for y, row in enumerate(rows, top) for x, c in enumerate(row, left) if c == "#"}


def shown(font, text):
    """The ink of `set_text`, from a pen on the baseline. The text must not overhang its start."""
    return cells(font.set_text(text), top=-max(each.ascent for each in font.placed().values()))


def by_freetype(path, text):
    size = int(re.search(r"PIXEL_SIZE (\d+)", Path(path).read_text("utf-8"))[1])
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("1", (20 * len(text) + 20, 60))
    ImageDraw.Draw(image).text((10, 30), text, 1, font, anchor="ls")
    return {(x - 10, y - 30) for y, x in np.argwhere(np.asarray(image)).tolist()}


_GFX = r"""
typedef struct {
  uint16_t bitmapOffset; uint8_t width, height, xAdvance; int8_t xOffset, yOffset;
} GFXglyph;
typedef struct {
  uint8_t *bitmap; GFXglyph *glyph; uint16_t first, last; uint8_t yAdvance;
} GFXfont;
#include HEADER
int main(void) {
  int pen = 0;
  for (int c; (c = getchar()) != EOF;) {
    if (c < FONT.first || c > FONT.last) continue;
    GFXglyph g = FONT.glyph[c - FONT.first];
    for (int bit = 0; bit < g.width * g.height; bit++)
      if (FONT.bitmap[g.bitmapOffset + bit / 8] & 0x80 >> bit % 8)
        printf("%d %d\n", pen + g.xOffset + bit % g.width, g.yOffset + bit / g.width);
    pen += g.xAdvance;
  }
}
"""

_MAX72XX = r"""
struct MD_MAX72XX { typedef const uint8_t fontType_t; };
#include HEADER
int main() {
  if (FONT[0] != 'F' || FONT[1] != 1 || FONT[4] != 8) return 1;
  unsigned end = 5;
  for (int code = FONT[2]; code <= FONT[3]; code++) end += 1 + FONT[end];
  if (end != sizeof FONT) return 2;
  int pen = 0;
  for (int c; (c = getchar()) != EOF; pen++) {
    int at = 5;
    for (int code = FONT[2]; code < c; code++) at += 1 + FONT[at];
    for (int column = 1; column <= FONT[at]; column++, pen++)
      for (int y = 0; y < 8; y++)
        if (FONT[at + column] >> y & 1) printf("%d %d\n", pen, y);
  }
}
"""


def by_draw_char(path, data, name=None):
    """The row at the cursor's y is the last above the baseline, as in Adafruit's fontconvert."""
    return {(x, y - 1) for x, y in _run(_GFX, ["gcc", "-std=c99", "-xc"], path, data, name)}


def by_max72xx(path, data):
    """With a column between characters, as MD_Parola leaves. The top row is 0."""
    return _run(_MAX72XX, ["g++", "-xc++"], path, data, None)


def _run(program, compiler, path, data, name):
    name = name or re.search(r"setFont\(&?(\w+)\)", Path(path).read_text("utf-8"))[1]
    code = f"#include <stdint.h>\n#include <stdio.h>\n#define PROGMEM\n{program}"
    options = ["-pedantic", "-Wall", "-Wextra", "-Werror", f'-DHEADER="{path}"', f"-DFONT={name}"]
    subprocess.run([*compiler, *options, "-o", f"{path}.out", "-"], input=code.encode(), check=True)
    printed = subprocess.check_output([f"{path}.out"], input=data).decode()
    return {tuple(map(int, line.split())) for line in printed.splitlines()}


def drawn_in_cells(glyphs, lowered=""):
    """Glyphs of the grid as `bdf` takes them, in cells of 8x16."""
    return {
        c: (" ".join(padded(each, "#")), 0, -3 - 2 * (c in lowered), 8)
        for c, each in glyphs.items()
    }


def padded(glyph, ink):
    return [row.replace("#", ink).ljust(8, ".") for row in [""] * 6 + glyph.rows + [""] * 3]


def packed(rows):
    return np.packbits([[cell == "#" for cell in row] for row in rows], axis=1)


def unifont_hex(glyphs):
    lines = (f"{ord(c):04X}:{packed(padded(g, '#')).tobytes().hex()}\n" for c, g in glyphs.items())
    return "".join(lines)


def yaff(glyphs):
    return "".join(
        f"u+{ord(c):04x}: \n" + "".join(f"  {row} \n" for row in padded(each, "@")) + "\n"
        for c, each in glyphs.items()
    )


def psf2(glyphs):
    """With a table of characters, in which each entry also has a sequence."""
    header = b"\x72\xb5\x4a\x86" + struct.pack("<7I", 0, 32, 1, len(glyphs), 16, 16, 8)
    bitmaps = b"".join(packed(padded(each, "#")).tobytes() for each in glyphs.values())
    return header + bitmaps + b"".join(c.encode() + b"\xfeZ\xcc\x81\xff" for c in glyphs)


def windows_fnt(glyphs, charset=0, weight=400):
    """Version 2, in cells of 8x16. Each code between the characters has a glyph of no width."""
    codes = range(min(map(ord, glyphs)), max(map(ord, glyphs)) + 1)
    start = 118 + 4 * (len(codes) + 1)
    table = bitmaps = b""
    for character in map(chr, [*codes, 0]):
        table += struct.pack("<2H", 8 * (character in glyphs), start + len(bitmaps))
        bitmaps += packed(padded(glyphs[character], "#")).tobytes() if character in glyphs else b""
    name_at = start + len(bitmaps)
    header = struct.pack("<HI60s", 0x200, name_at + 5, b"\xa9 Ada")
    header += struct.pack("<7H3BHB", 0, 10, 96, 96, 13, 2, 1, 0, 0, 0, weight, charset)
    header += struct.pack("<2HB2H4BH", 0, 16, 1, 8, 8, codes[0], codes[-1], 0, 0, 0)
    header += struct.pack("<4IB", 0, name_at, 0, start, 0)
    return header + table + bitmaps + b"Tiny\0"


def windows_fon(fonts):
    """A 16-bit Windows library whose resources are the given .fnt files."""
    start, resources, body = 256, b"", b""
    for font in fonts:
        font += bytes(-len(font) % 16)
        resources += struct.pack("<6H", (start + len(body)) >> 4, len(font) >> 4, 0, 0, 0, 0)
        body += font
    table = struct.pack("<3HI", 4, 0x8008, len(fonts), 0) + resources + bytes(2)
    library = (b"NE".ljust(36, b"\0") + struct.pack("<2H", 64, 64 + len(table))).ljust(64, b"\0")
    stub = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64)
    return (stub + library + table).ljust(start, b"\0") + body
