"""Write Adobe's Glyph Bitmap Distribution Format 2.1, which X11, FreeType and font editors open."""

import re
from collections.abc import Sequence

from som_tui.formats.alphabet import GAP, Character, measure, packed
from som_tui.sample import Sample, printable

DPI = 72  # so that a point is a pixel
XLFD_FAMILY = 100  # characters of the name in the FONT line, which X11 limits to 255


def write(samples: Sequence[Sample]) -> str:
    name, characters, ascent, descent = measure(samples)
    size = ascent + descent + GAP
    widest = max(each.width for each in characters.values())
    average = round(10 * sum(each.advance for each in characters.values()) / len(characters))
    family = re.sub(r"[^A-Za-z0-9.]+", " ", name)[:XLFD_FAMILY].strip() or "Unnamed"
    xlfd = {
        "FOUNDRY": "Misc",
        "FAMILY_NAME": family,
        "WEIGHT_NAME": "Regular",
        "SLANT": "R",
        "SETWIDTH_NAME": "Normal",
        "ADD_STYLE_NAME": "",
        "PIXEL_SIZE": size,
        "POINT_SIZE": 10 * size,
        "RESOLUTION_X": DPI,
        "RESOLUTION_Y": DPI,
        "SPACING": "P",
        "AVERAGE_WIDTH": average,
        "CHARSET_REGISTRY": "ISO10646",
        "CHARSET_ENCODING": "1",
    }
    properties = xlfd | {
        "FAMILY_NAME": printable(name),
        "FONT_ASCENT": ascent,
        "FONT_DESCENT": descent + GAP,
        "DEFAULT_CHAR": ord(" "),
    }
    lines = [
        "STARTFONT 2.1",
        "FONT " + "".join(f"-{value}" for value in xlfd.values()),
        f"SIZE {size} {DPI} {DPI}",
        f"FONTBOUNDINGBOX {widest} {ascent + descent} 0 {-descent}",
        f"STARTPROPERTIES {len(properties)}",
        *(f"{key} {_value(value)}" for key, value in properties.items()),
        "ENDPROPERTIES",
        f"CHARS {len(characters)}",
        *(line for letter, each in characters.items() for line in _character(letter, each, size)),
        "ENDFONT",
    ]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    return '"{}"'.format(value.replace('"', '""')) if isinstance(value, str) else str(value)


def _character(letter: str, character: Character, size: int) -> list[str]:
    return [
        f"STARTCHAR {letter.strip() or 'space'}",
        f"ENCODING {ord(letter)}",
        f"SWIDTH {round(1000 * character.advance / size)} 0",
        f"DWIDTH {character.advance} 0",
        f"BBX {character.width} {len(character.rows)} 0 {-character.descent}",
        "BITMAP",
        *(packed(row).hex().upper() for row in character.rows),
        "ENDCHAR",
    ]
