"""Write Adobe's Glyph Bitmap Distribution Format 2.1, which X11, FreeType and font editors open."""

import re

from som_tui.font import Font, Placed, extent
from som_tui.formats.write.header import packed
from som_tui.sample import printable

DPI = 72  # so that a point is a pixel
XLFD_FAMILY = 100  # characters of the name in the FONT line, which X11 limits to 255
COPYRIGHT = 900  # characters of the notice in that property, as X11 reads lines of up to 1,024
FOUNDRY = "SomTui"  # It tells the importer that the family's name is the font's whole name.


def write(font: Font) -> str:
    characters = dict(sorted(font.placed().items()))
    ascent, descent = extent(characters)
    size = font.line
    # An imported font's line may be lower than its ink, if its accents reach into the line above.
    line_descent = min(descent, size - 1) if font.info.line else size - ascent
    left = min(each.bearing for each in characters.values())
    right = max(each.bearing + each.width for each in characters.values())
    average = round(10 * sum(each.advance for each in characters.values()) / len(characters))
    family = re.sub(r"[^A-Za-z0-9.]+", " ", font.name)[:XLFD_FAMILY].strip() or "Unnamed"
    xlfd = {
        "FOUNDRY": FOUNDRY,
        "FAMILY_NAME": family,
        "WEIGHT_NAME": "Regular",
        "SLANT": "R",
        "SETWIDTH_NAME": "Normal",
        "ADD_STYLE_NAME": "",
        "PIXEL_SIZE": size,
        "POINT_SIZE": 10 * size,
        "RESOLUTION_X": DPI,
        "RESOLUTION_Y": DPI,
        "SPACING": "P" if len({each.advance for each in characters.values()}) > 1 else "M",
        "AVERAGE_WIDTH": average,
        "CHARSET_REGISTRY": "ISO10646",
        "CHARSET_ENCODING": "1",
    }
    properties = xlfd | {
        "FAMILY_NAME": font.name,
        "FONT_ASCENT": size - line_descent,
        "FONT_DESCENT": line_descent,
        "DEFAULT_CHAR": ord(" "),
    }
    notice = font.info.notice.splitlines()
    if notice:
        properties["COPYRIGHT"] = " ".join(filter(None, map(str.strip, notice)))[:COPYRIGHT]
    lines = [
        "STARTFONT 2.1",
        *(f"COMMENT {printable(line.expandtabs())}".rstrip() for line in notice),
        "FONT " + "".join(f"-{value}" for value in xlfd.values()),
        f"SIZE {size} {DPI} {DPI}",
        f"FONTBOUNDINGBOX {right - left} {ascent + descent} {left} {-descent}",
        f"STARTPROPERTIES {len(properties)}",
        *(f"{key} {_value(value)}" for key, value in properties.items()),
        "ENDPROPERTIES",
        f"CHARS {len(characters)}",
        *(line for letter, each in characters.items() for line in _character(letter, each, size)),
        "ENDFONT",
    ]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    if not isinstance(value, str):
        return str(value)
    text = printable(value.expandtabs()).replace('"', '""')
    return f'" {text} "' if text.strip('"') != text else f'"{text}"'  # Readers strip all quotes.


def _character(letter: str, character: Placed, size: int) -> list[str]:
    return [
        f"STARTCHAR {letter if letter.isascii() and letter.isalpha() else f'U+{ord(letter):04X}'}",
        f"ENCODING {ord(letter)}",
        f"SWIDTH {round(1000 * character.advance / size)} 0",
        f"DWIDTH {character.advance} 0",
        f"BBX {character.width} {len(character.rows)} {character.bearing} {-character.descent}",
        "BITMAP",
        *(packed(row).hex().upper() for row in character.rows),
        "ENDCHAR",
    ]
