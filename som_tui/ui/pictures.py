"""Pictures in # and ., and weights, drawn in block characters."""

from collections.abc import Sequence

SHADES = " ░▒▓█"
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def drawn(rows: Sequence[str], scale: int = 1) -> list[str]:
    """Each cell is `scale` columns wide and half as many lines high: a glyph at 1 is 7 by 4."""
    rows = ["".join(cell * scale for cell in row) for row in rows for _ in range(scale)]
    if len(rows) % 2:  # The spare half line sets it off from what is above.
        rows.insert(0, "." * len(rows[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(*rows[y : y + 2], strict=True))
        for y in range(0, len(rows), 2)
    ]


def shade(level: float) -> str:
    """One character as dark as a level in 0..1."""
    return SHADES[max(0, min(int(level * len(SHADES)), len(SHADES) - 1))]
