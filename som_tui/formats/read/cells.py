"""A picture written in characters, put on the grid. Text and JSON Lines share it."""

import re
from collections.abc import Sequence

from som_tui.errors import UserError
from som_tui.formats.source import MAX_PIXELS
from som_tui.glyph import SIDE, Glyph

INK = "#Xx*@1█"
PAPER = ".0-_· "
STRAY = re.compile(f"[^{re.escape(INK + PAPER)}]")

_PLAIN = str.maketrans(INK + PAPER, "#" * len(INK) + "." * len(PAPER))
_WHOLE_GRID = re.compile(rf"(?:[#.]{{{SIDE}}}\n){{{SIDE}}}")


class BadPicture(UserError):
    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.row = row  # from 0


def to_glyph(rows: Sequence[str]) -> Glyph:
    """A 7x7 picture stays where it is, other ink that fits is centred, and the rest is fitted."""
    joined = "\n".join(rows) + "\n"
    if len(rows) == SIDE and _WHOLE_GRID.fullmatch(joined) and "#" in joined:
        return Glyph.from_rows(rows)  # Nearly every picture is like this, so it goes first.
    for number, row in enumerate(rows):
        if stray := STRAY.search(row):
            raise BadPicture(f"{stray[0]!r} is neither ink nor paper; use # and .", number)
    rows = [row.translate(_PLAIN) for row in rows]
    inked = [number for number, row in enumerate(rows) if "#" in row]
    if not inked:
        raise BadPicture("the picture has no ink; draw in it with #, or remove it")
    if len(rows) == SIDE == max(map(len, rows)):
        return Glyph.from_rows(row.ljust(SIDE, ".") for row in rows)
    left = min(rows[number].find("#") for number in inked)
    return _placed([row[left:].rstrip(".") for row in rows[inked[0] : inked[-1] + 1]])


def _placed(rows: list[str]) -> Glyph:
    """Take rows that are cropped to their ink."""
    width, height = max(map(len, rows)), len(rows)
    if max(width, height) <= SIDE:
        corner = Glyph.from_rows(row.ljust(SIDE, ".") for row in rows + [""] * (SIDE - height))
        return corner.shifted((SIDE - width) // 2, (SIDE - height) // 2)
    if width * height > MAX_PIXELS:
        raise BadPicture(f"the picture has more than {MAX_PIXELS:,} cells; make it smaller")

    import numpy as np  # Only a large picture pays for numpy.

    from som_tui.formats.fit import fit

    cells = np.frombuffer("".join(row.ljust(width) for row in rows).encode(), np.uint8)
    return fit(cells.reshape(height, width) == ord("#"))
