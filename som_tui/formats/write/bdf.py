"""Write Adobe's Glyph Bitmap Distribution Format 2.1, which X11, FreeType and font editors open.

The file is ASCII, with short lines and no empty comment, because some programs reject others.
"""

import json
import re
import textwrap
import unicodedata
from contextlib import suppress

from som_tui.font import Font, Placed, extent
from som_tui.formats.write.header import Written, packed
from som_tui.sample import printable

DPI = 72  # the declared resolution, at which one point is one pixel
XLFD_FAMILY = 100  # the longest family name in the FONT line, which X11 limits to 255 characters
LONGEST = 900  # the longest property or comment, as X11 reads lines of up to 1,024 characters
# When our importer sees this foundry, it takes the family name as the font's whole name.
FOUNDRY = "SomTui"
# The prefix of the BDF comments that store a font's name and notice without loss, as JSON.
EXACT = "COMMENT som-tui-json "
_IN_ASCII = str.maketrans({"©": "(c)", "®": "(R)"} | dict.fromkeys('"‘’“”', "'"))


def write(font: Font) -> Written:
    characters = dict(sorted(font.exported().items()))
    ascent, descent = extent(font.placed())
    size = font.line
    # An imported font keeps its line height, even if its accents reach into the line above.
    line_descent = min(descent, size - 1) if font.info.line else size - ascent
    if font.info.line and font.info.ascent is not None:
        line_descent = max(size - font.info.ascent, 0)
    left = min(ink.bearing for ink in characters.values())
    right = max(ink.bearing + ink.width for ink in characters.values())
    average = round(10 * sum(ink.advance for ink in characters.values()) / len(characters))
    name = _plain(font.name)[:LONGEST]
    family = re.sub(r"\\\w+|[^A-Za-z0-9.]+", " ", name)[:XLFD_FAMILY].strip() or "Unnamed"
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
        "SPACING": "P" if len({ink.advance for ink in characters.values()}) > 1 else "M",
        "AVERAGE_WIDTH": average,
        "CHARSET_REGISTRY": "ISO10646",
        "CHARSET_ENCODING": "1",
    }
    properties = xlfd | {
        "FAMILY_NAME": name,
        "FONT_ASCENT": size - line_descent,
        "FONT_DESCENT": line_descent,
        "DEFAULT_CHAR": ord(" "),
    }
    paragraphs = map(_plain, font.info.notice.splitlines())
    notice = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, LONGEST)]
    if notice:
        properties["COPYRIGHT"] = " ".join(map(str.strip, notice))[:LONGEST]
    is_changed = (name, "\n".join(notice)) != (font.name, font.info.notice)
    lines = [
        "STARTFONT 2.1",
        *(f"COMMENT {line}" for line in notice),
        "FONT " + "".join(f"-{value}" for value in xlfd.values()),
        f"SIZE {size} {DPI} {DPI}",
        f"FONTBOUNDINGBOX {right - left} {ascent + descent} {left} {-descent}",
        *(_exact_lines(font) if is_changed else ()),
        f"STARTPROPERTIES {len(properties)}",
        *(f"{key} {_value(value)}" for key, value in properties.items()),
        "ENDPROPERTIES",
        f"CHARS {len(characters)}",
        *(line for letter, ink in characters.items() for line in _character(letter, ink, size)),
        "ENDFONT",
    ]
    return Written("\n".join([*lines, ""]).encode("ascii"))


def exact(data: bytes) -> tuple[str, str] | None:
    """Return the original name and notice of a BDF, if `write` had to convert them to ASCII."""
    header = data.partition(b"\nFONT ")[2].partition(b"\nSTARTPROPERTIES")[0]
    with suppress(ValueError, RecursionError):
        match json.loads(b"".join(re.findall(rb"(?m)^%b(\S+)" % EXACT.encode(), header))):
            case [str(name), str(notice)]:
                return name, notice
    return None


def _exact_lines(font: Font) -> list[str]:
    """Encode the name and notice as comments. Spaces are escaped, since editors trim them."""
    text = json.dumps([font.name, font.info.notice], separators=(",", ":")).replace(" ", r"\u0020")
    return [EXACT + text[start : start + LONGEST] for start in range(0, len(text), LONGEST)]


def _plain(text: str) -> str:
    r"""Convert to ASCII with no double quotes: `Café ©` to `Cafe (c)`, and `Ж` to `\u0416`."""
    parts = unicodedata.normalize("NFKD", printable(text.expandtabs())).translate(_IN_ASCII)
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return bare.encode("ascii", "backslashreplace").decode()


def _value(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value)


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
