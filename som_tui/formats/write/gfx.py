"""Write a C header in Adafruit GFX's font layout, for Arduino displays and LED matrices."""

from som_tui.font import Font, extent
from som_tui.formats.write.header import (
    FIRST,
    Written,
    by_code,
    example,
    identifier,
    notice,
    packed,
    past_ascii,
)


def write(font: Font) -> Written:
    """Write the header. As in Adafruit's fontconvert, the last row above the baseline is y = 0."""
    placed = font.exported()
    ascent, descent = extent(font.placed())
    codes = by_code(font, placed)
    name, last = identifier(font.name, ascent + descent), max(codes)
    bitmaps, glyphs, offset = "", "", 0
    for code, character in codes.items():
        ink, label = placed[character], f"  // 0x{code:02X} {character!r}\n"
        numbers = (offset, ink.width, len(ink.rows), ink.advance, ink.bearing, 1 - ink.ascent)
        glyphs += f"  {{{', '.join(f'{number:3}' for number in numbers)}}},{label}"
        if data := packed("".join(ink.rows)):
            bitmaps += f"  {' '.join(f'0x{byte:02X},' for byte in data)}{label}"
            offset += len(data)
    # The font's name is written with `!r`, so that a line break in it can't end the C comment.
    text = f"""\
{notice(font)}\
// The font {font.name!r}, from som-tui, in Adafruit GFX's layout.
//
// Put this file beside your sketch. Include it after Adafruit_GFX.h, which has its types, then:
//
//   display.setFont(&{name});
//   display.setCursor(0, {ascent - 1});  // y is at the baseline of the text, not at its top
//   display.print({example(codes)});
{past_ascii(codes)}
#ifndef {name}_H
#define {name}_H

const uint8_t {name}Bitmaps[] PROGMEM = {{
{bitmaps}\
}};

// Bitmap offset, width, height, x advance, x offset, y offset. A missing character is a space,
// but the library skips any code past 0x{last:02X}, and leaves no space for it.
const GFXglyph {name}Glyphs[] PROGMEM = {{
{glyphs}\
}};

const GFXfont {name} PROGMEM = {{
  (uint8_t *){name}Bitmaps, (GFXglyph *){name}Glyphs, 0x{FIRST:02X}, 0x{last:02X}, {font.line}
}};

#endif
"""
    return Written(text.encode())
