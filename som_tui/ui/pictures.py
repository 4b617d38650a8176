"""Glyphs and weights, drawn in block characters."""

from collections.abc import Sequence

from som_tui.glyph import Glyph

SHADES = " ░▒▓█"
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def small(glyph: Glyph) -> list[str]:
    """7 wide and 4 high: two rows of cells to a line."""
    rows = ["." * len(glyph.rows), *glyph.rows]  # The spare half line sets it off from above.
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(*rows[y : y + 2], strict=True))
        for y in range(0, len(rows), 2)
    ]


def large(glyph: Glyph) -> list[str]:
    """14 wide and 7 high."""
    return [row.replace("#", "██").replace(".", " ·") for row in glyph.rows]


def shade(level: float) -> str:
    """One character as dark as a level in 0..1."""
    return SHADES[max(0, min(int(level * len(SHADES)), len(SHADES) - 1))]


def shaded(weights: Sequence[float], side: int, cell_width: int) -> list[str]:
    """A square of weights, the largest darkest."""
    top = max(weights)
    cells = [shade(weight / top) * cell_width for weight in weights]
    return ["".join(cells[start : start + side]) for start in range(0, len(cells), side)]
