"""Write a C header in Adafruit GFX's font layout, for Arduino displays and LED matrices."""

import re
import unicodedata
from collections.abc import Sequence

from som_tui.formats.alphabet import GAP, measure, packed
from som_tui.sample import Sample

IDENTIFIER = 48  # characters of the name; C promises to tell apart only the first 63

_HEADER = """\
// The font {title}, from som-tui, in Adafruit GFX's layout. It has capitals and a space.
//
// Put this file beside your sketch. Include it after Adafruit_GFX.h, which has its types, then:
//
//   display.setFont(&{font});
//   display.setCursor(0, {ascent});  // y is the baseline, not the top
//   display.print("HELLO WORLD");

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


def write(samples: Sequence[Sample]) -> str:
    name, characters, ascent, descent = measure(samples)
    first, last = ord(" "), ord("Z")
    bitmaps, glyphs, offset = [], [], 0
    for letter in map(chr, range(first, last + 1)):
        each = characters.get(letter, characters[" "])
        numbers = (offset, each.width, len(each.rows), each.advance, 0, -each.ascent)
        glyphs.append(f"  {{{', '.join(f'{number:3}' for number in numbers)}}},  // '{letter}'")
        if data := packed("".join(each.rows)):
            bitmaps.append(f"  {' '.join(f'0x{byte:02X},' for byte in data)}  // '{letter}'")
            offset += len(data)
    return _HEADER.format(
        title=ascii(name),  # Quoted and on one line, it can't end the comment.
        font=identifier(name, ascent + descent),
        ascent=ascent,
        bitmaps="\n".join(bitmaps),
        glyphs="\n".join(glyphs),
        first=first,
        last=last,
        line=ascent + descent + GAP,
    )


def identifier(name: str, height: int) -> str:
    """`My font` gives `MyFont7px`. With the size at its end, it is never a word of C's."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", plain))
    start = words[:IDENTIFIER] if words[:1].isalpha() else f"Font{words[:IDENTIFIER]}"
    return f"{start}{'_' if start[-1].isdigit() else ''}{height}px"
