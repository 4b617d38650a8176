"""Write a C header in Adafruit GFX's font layout, for Arduino displays and LED matrices."""

from som_tui.font import Font, extent
from som_tui.formats.write.header import by_code, identifier, notice, packed, past_ascii

_HEADER = """\
{notice}\
// The font {title!r}, from som-tui, in Adafruit GFX's layout.
//
// Put this file beside your sketch. Include it after Adafruit_GFX.h, which has its types, then:
//
//   display.setFont(&{font});
//   display.setCursor(0, {cursor});  // y is at the baseline of the text, not at its top
//   display.print("HELLO WORLD");
{past_ascii}
#ifndef {font}_H
#define {font}_H

const uint8_t {font}Bitmaps[] PROGMEM = {{
{bitmaps}
}};

// Bitmap offset, width, height, x advance, x offset, y offset. A missing character is a space.
const GFXglyph {font}Glyphs[] PROGMEM = {{
{glyphs}
}};

const GFXfont {font} PROGMEM = {{
  (uint8_t *){font}Bitmaps, (GFXglyph *){font}Glyphs, 0x{first:02X}, 0x{last:02X}, {line}
}};

#endif
"""


def write(font: Font) -> str:
    """As in Adafruit's fontconvert, the last row above the baseline is at y = 0."""
    placed = font.placed()
    ascent, descent = extent(placed)
    codes = by_code(font, placed)
    bitmaps, glyphs, offset = [], [], 0
    for code, character in codes.items():
        each, label = placed[character], f"  // 0x{code:02X} {character!r}"
        numbers = (offset, each.width, len(each.rows), each.advance, each.bearing, 1 - each.ascent)
        glyphs.append(f"  {{{', '.join(f'{number:3}' for number in numbers)}}},{label}")
        if data := packed("".join(each.rows)):
            bitmaps.append(f"  {' '.join(f'0x{byte:02X},' for byte in data)}{label}")
            offset += len(data)
    return _HEADER.format(
        notice=notice(font),
        title=font.name,  # Quoted and on one line, it can't end the comment.
        font=identifier(font.name, ascent + descent),
        cursor=ascent - 1,
        past_ascii=past_ascii(codes),
        bitmaps="\n".join(bitmaps),
        glyphs="\n".join(glyphs),
        first=min(codes),
        last=max(codes),
        line=font.line,
    )
