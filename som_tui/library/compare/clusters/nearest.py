"""A font's copies and its nearest fonts, and the font that is closest to a drawing."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.compare.clusters.bits import Bits, flush_left
from som_tui.library.compare.clusters.copy_search import FEWEST_SHARED, copies_of, sets_of_copies
from som_tui.library.compare.font_table import COLUMNS, FontTable


class Likeness(NamedTuple):
    """Which other fonts are like one font."""

    copies: list[str]  # the fonts that are the same on the 7x7 grid
    nearest: list[tuple[str, float]]  # other fonts, each with the mean differing cells per glyph

    @property
    def closest(self) -> str | None:
        """The name of the most similar font, which is a copy if there is one."""
        if self.copies:
            return self.copies[0]
        return self.nearest[0][0] if self.nearest else None


class Closest(NamedTuple):
    """The fonts whose glyph is most like a drawing."""

    fonts: list[str]  # the names of all the fonts that tie for closest
    cells: int  # how many cells of their glyph differ from the drawing


def likeness(table: FontTable, font: str, most: int = 3) -> Likeness:
    """Return a font's copies, and up to `most` of the nearest other fonts."""
    if font not in table.names:
        return Likeness([], [])
    return _likeness(table.names, flush_left(table.bits.T), table.names.index(font), most)


def all_likeness(table: FontTable, most: int = 1) -> list[Likeness]:
    """Return the `likeness` of every font, in the order of the table's names."""
    bits = np.ascontiguousarray(flush_left(table.bits.T))
    return [_likeness(table.names, bits, font, most) for font in range(len(table.names))]


def copies(fonts: Iterable[tuple[str, Likeness]]) -> list[tuple[str, ...]]:
    """Return the sets of fonts in which each is a copy of all the others, sorted by name."""
    return sets_of_copies((font, like.copies) for font, like in fonts)


def closest_font(table: FontTable, letter: str, glyph: Glyph) -> Closest | None:
    """Return the fonts whose `letter` is most like a drawing, wherever on the grid that stands."""
    if letter not in COLUMNS or glyph.blank:
        return None
    bits, drafts = table.bits[:, COLUMNS[letter]], table.drafts[:, COLUMNS[letter]]
    fonts = np.flatnonzero((bits != 0) & ~drafts)
    if not len(fonts):
        return None
    # The drawing is tried at every height. Its actual height comes first, and so wins a tie.
    heights = dict.fromkeys(glyph.shifted(-SIDE, dy).bits for dy in (0, *range(1 - SIDE, SIDE)))
    apart = np.bitwise_count(np.array(list(heights))[:, None] ^ flush_left(bits[fonts]))
    cells = int(apart.min())
    _, closest = np.nonzero(apart == cells)
    return Closest([table.names[font] for font in dict.fromkeys(fonts[closest].tolist())], cells)


def _likeness(names: list[str], bits: Bits, font: int, most: int) -> Likeness:
    """Compare the font at index `font` with the rest. `bits` has the shape (characters, fonts)."""
    characters = np.flatnonzero(bits[:, font])
    if not len(characters):
        return Likeness([], [])
    same = copies_of(bits, font)
    theirs, ours = bits[characters], bits[characters, font]
    is_shared = theirs != 0
    cells = (np.bitwise_count(theirs ^ ours[:, None]) * is_shared).sum(axis=0, dtype=np.int16)
    shared = is_shared.sum(axis=0, dtype=np.int16)
    # Add an imaginary glyph that half matches, so that sharing few characters isn't an advantage.
    distance = (cells + CELLS / 2) / (shared + 1)

    is_candidate = shared >= min(FEWEST_SHARED, len(characters))
    is_candidate[font] = is_candidate[same] = False
    candidates = np.flatnonzero(is_candidate)
    best = candidates[distance[candidates].argsort(kind="stable")[:most]]
    nearest = [(names[other], float(cells[other] / shared[other])) for other in best]
    return Likeness([names[copy] for copy in same.tolist()], nearest)
