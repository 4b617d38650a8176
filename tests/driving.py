"""What tests and benchmarks use to work the product from outside."""

import sys

from som_tui.glyph import SIDE, Glyph
from som_tui.templates import from_sheet

APP = [sys.executable, "-m", "som_tui"]

SLAB_L, THIN_T, ROUND_O, SCRAWL = from_sheet("""
.##.... ....... ..###.. #.#..#.
..#.... .#####. .#...#. ...#..#
..#.... ...#... .#...#. .#...#.
..#.... ...#... .#...#. #..#...
..#.... ...#... .#...#. ..#..##
..#..#. ...#... .#...#. #...#..
.#####. ....... ..###.. .#.#..#
""")


def strokes(glyph: Glyph) -> str:
    """The keys that draw a glyph on a blank grid, starting from the top left."""
    keys = ""
    for y in range(SIDE):
        row = range(SIDE) if y % 2 == 0 else reversed(range(SIDE))
        keys += "lh"[y % 2].join(" " * glyph.ink(x, y) for x in row) + "j"
    return keys
