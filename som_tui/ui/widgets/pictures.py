"""Drawing pictures in block characters. A picture is given as rows of "#" and "."."""

from collections.abc import Sequence
from typing import NamedTuple

SHADES = " ░▒▓█"
_BITS = str.maketrans("#.", "10")


class Blocks(NamedTuple):
    """A set of characters, each of which shows `columns` by `rows` cells of a picture.

    A character's index has one bit for each of those cells, with the top left as the lowest bit.
    """

    columns: int
    rows: int
    characters: str


HALVES = Blocks(1, 2, " ▀▄█")
QUARTERS = Blocks(2, 2, " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
# Braille's bit for each of its 2x4 dots, row by row from the top left.
_DOTS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
BRAILLE = Blocks(
    2,
    4,
    "".join(chr(0x2800 + sum(d for n, d in enumerate(_DOTS) if i >> n & 1)) for i in range(256)),
)


def drawn(rows: Sequence[str], scale: int = 1) -> list[str]:
    """Draw a picture with each cell `scale` columns wide and half as many lines high.

    At a scale of 1, a glyph takes 7 columns and 4 lines.
    """
    return packed(["".join(cell * scale for cell in row) for row in rows for _ in range(scale)])


def packed(rows: Sequence[str], blocks: Blocks = HALVES) -> list[str]:
    """Draw a picture, whose rows are all one length, with several cells to each character.

    If the rows don't fill whole lines, blank rows are added at the top.
    """
    width = len(rows[0]) if rows else 0
    rows = ["0" * width] * (-len(rows) % blocks.rows) + [row.translate(_BITS) for row in rows]
    lines = []
    for top in range(0, len(rows), blocks.rows):
        band = rows[top : top + blocks.rows]
        planes = [row[x :: blocks.columns] for row in band for x in range(blocks.columns)]
        cells = zip(*reversed(planes), strict=True)
        lines.append("".join(blocks.characters[int("".join(bits), 2)] for bits in cells))
    return lines


def shade(level: float) -> str:
    """Return the shading character for a level from 0, which is blank, to 1, which is solid."""
    return SHADES[max(0, min(int(level * len(SHADES)), len(SHADES) - 1))]
