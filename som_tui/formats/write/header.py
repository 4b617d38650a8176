"""What the font writers share: C identifiers, one-byte character codes and header comments."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.font import Font, Placed
from som_tui.sample import counted, printable

IDENTIFIER = 48  # the most characters of a font's name in an identifier; C may ignore those past 63
# The range of character codes. Arduino's display libraries print one byte for each character.
FIRST, LAST_ASCII, LAST = 0x20, 0x7E, 0xFF


class Sheet(NamedTuple):
    """How an image is divided into characters, which a game engine has to be told."""

    columns: int
    rows: int
    characters: Mapping[int, str]  # the character that has each code, in the order of the cells

    def __str__(self) -> str:
        size = f"{self.columns} columns and {counted(self.rows, 'row')}"
        first, last = min(self.characters), max(self.characters)
        sentence = f"The sheet has {size}, for the codes {first} to {last}."
        recoded = [f"{code} is {c}" for code, c in self.characters.items() if ord(c) > LAST]
        return f"{sentence} Unlike in Latin-1, {', '.join(recoded)}." if recoded else sentence


class Written(NamedTuple):
    """The file that a font writer made, and facts about its layout to tell the user."""

    data: bytes
    moved: str = ""  # the characters that were raised or lowered to fit the format's rows
    cell: tuple[int, int] | None = None  # width and height, if the format has cells of one size
    sheet: Sheet | None = None


def identifier(name: str, height: int) -> str:
    """Make a C identifier from a font's name and height, such as `MyFont7px`.

    Because of the height, it can never be a C keyword.
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", plain))
    start = words[:IDENTIFIER] if words[:1].isalpha() else f"Font{words[:IDENTIFIER]}"
    return f"{start}{'_' if start[-1].isdigit() else ''}{height}px"


def by_code(font: Font, placed: Mapping[str, Placed]) -> dict[int, str]:
    """Assign one-byte codes to characters, and return the character for each code from `FIRST`.

    ASCII and Latin-1 characters keep their codes, and any other character takes a free one. An
    unused code gets the space. The table ends at the last character that has ink, but it covers all
    of ASCII unless only some characters are exported.
    """
    # Unless they are asked for, blank characters such as a no-break space don't extend the table.
    wanted = font.only or font.glyphs
    codes = {ord(c): c for c in placed if FIRST <= ord(c) <= LAST}
    free = [code for code in range(0x80, LAST + 1) if code not in codes]
    others = [c for c in placed if ord(c) > LAST and c in wanted]
    if len(others) > len(free):
        raise UserError(
            f"this format has room for {len(free)} characters past Latin-1, and "
            f"{printable(font.name)} has more; use --only or --characters latin, or export a BDF"
        )
    codes |= zip(free, others, strict=False)
    last = max(code for code, c in codes.items() if c in wanted)
    if not font.only:
        last = max(last, LAST_ASCII)
    return {code: codes.get(code, " ") for code in range(FIRST, last + 1)}


def notice(font: Font) -> str:
    """Return the font's copyright as a C comment, with anything that could end it broken up."""
    text = font.info.notice.expandtabs().replace("*/", "* /").replace("/*", "/ *")
    lines = [f" * {printable(line)}".rstrip() for line in text.replace("??/", "?? /").splitlines()]
    return "\n".join(["/*", *lines, " */\n\n"]) if lines else ""


def example(codes: Mapping[int, str], usual: str = "HELLO WORLD") -> str:
    """Return a C string literal for a usage example: `usual`, if the font can print it.

    Otherwise the example is made of characters that the font has.
    """
    available = "".join(c for code, c in codes.items() if code <= LAST_ASCII and c != " ")
    return json.dumps(usual if set(usual) <= {*available, " "} else available[: len(usual)])


def past_ascii(codes: Mapping[int, str]) -> str:
    """Return a comment on how to print the font's characters past ASCII, if it has any."""
    shown = [code for code, c in codes.items() if code > LAST_ASCII and not c.isspace()]
    if not shown:
        return ""
    code = 0xB0 if 0xB0 in shown else shown[0]
    before, after = example(codes, "21").removesuffix('"'), example(codes, "C")
    lines = [
        "",
        "A sketch is UTF-8, but the library prints a byte at a time. So write a character past",
        f"ASCII as its code, and end the string there. For {codes[code]} between two others:",
        "",
        f'  display.print({before}\\x{code:02X}" {after});',
    ]
    return comment([*lines, *recoded(codes)])


def recoded(codes: Mapping[int, str]) -> list[str]:
    """Return comment lines that give the codes assigned to characters past Latin-1."""
    lines = [
        f'  "\\x{code:02X}" is U+{ord(c):04X} {c!r}' for code, c in codes.items() if ord(c) > LAST
    ]
    return ["", "The codes are those of Latin-1, except that:", "", *lines] if lines else []


def comment(lines: Iterable[str]) -> str:
    return "".join(f"// {line}".rstrip() + "\n" for line in lines)


def packed(cells: str) -> bytes:
    """Pack a row of # and . into bytes, with the first pixel in the high bit."""
    digits = cells.replace("#", "1").replace(".", "0")
    return bytes(int(digits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(digits), 8))
