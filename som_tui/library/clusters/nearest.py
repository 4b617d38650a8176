"""A font's twins and its nearest fonts, and the font that is closest to a drawing."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import ASCII
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.font_table import COLUMNS, FontTable

Bits = NDArray[np.int64]  # glyphs, each as in `Glyph`

FEWEST_SHARED = 3  # characters, for one font to be called near another
# A font is compared with all others on a few of its characters, and then in full with the best.
PROBES, SHORTLIST = 10, 150

_MARGINS = np.array([SIDE - row.bit_length() for row in range(1 << SIDE)])  # paper left of the ink


class Likeness(NamedTuple):
    """Twins have the same ASCII characters, and the same cells in each that both have."""

    twins: list[str]
    nearest: list[tuple[str, float]]  # the nearest that are no twins, with mean cells apart a glyph

    @property
    def closest(self) -> str | None:
        """The one font most like it: a twin, if it has any."""
        return self.twins[0] if self.twins else self.nearest[0][0] if self.nearest else None


class Closest(NamedTuple):
    font: str
    cells: int  # that differ
    ties: int  # other fonts that are as close


def likeness(table: FontTable, font: str, most: int = 3) -> Likeness:
    if font not in table.names:
        return Likeness([], [])
    return _likeness(table.names, flush_left(table.bits.T), table.names.index(font), most)


def all_likeness(table: FontTable, most: int = 1) -> list[Likeness]:
    """In the order of the table's names."""
    bits = np.ascontiguousarray(flush_left(table.bits.T))
    return [_likeness(table.names, bits, font, most) for font in range(len(table.names))]


def copies(fonts: Iterable[tuple[str, Likeness]]) -> list[tuple[str, ...]]:
    """The sets of twins, in the order of their names."""
    return sorted({tuple(sorted([font, *like.twins])) for font, like in fonts if like.twins})


def closest_font(table: FontTable, letter: str, glyph: Glyph) -> Closest | None:
    """The font whose letter is most like a drawing, wherever that lies."""
    if letter not in COLUMNS or glyph.blank:
        return None
    bits, drafts = table.bits[:, COLUMNS[letter]], table.drafts[:, COLUMNS[letter]]
    fonts = np.flatnonzero((bits != 0) & ~drafts)
    if not len(fonts):
        return None
    # Its own height comes first, and so wins a tie.
    heights = dict.fromkeys(glyph.shifted(-SIDE, dy).bits for dy in (0, *range(1 - SIDE, SIDE)))
    apart = np.bitwise_count(np.array(list(heights))[:, None] ^ flush_left(bits[fonts]))
    cells = int(apart.min())
    ties = int((apart == cells).any(axis=0).sum()) - 1
    return Closest(table.names[fonts[apart.argmin() % len(fonts)]], cells, ties)


def flush_left(bits: Bits) -> Bits:
    """`Glyph.flush_left`, for many at once."""
    columns = bits.copy()
    for shift in range(SIDE, CELLS, SIDE):
        columns |= bits >> shift
    flush: Bits = bits << _MARGINS[columns & (1 << SIDE) - 1]
    return flush


def _likeness(names: list[str], bits: Bits, font: int, most: int) -> Likeness:
    """`bits` is (characters, fonts)."""
    own = np.flatnonzero(bits[:, font])
    if not len(own):
        return Likeness([], [])
    probes = bits[own[:PROBES]]
    *_, rank = _compare(probes, probes[:, font])
    cut = np.partition(rank, min(SHORTLIST, len(rank) - 1))[: SHORTLIST + 1].max()
    others = np.flatnonzero((rank <= cut) & (np.arange(len(names)) != font))
    theirs = bits[:, others]
    cells, shared, rank = _compare(theirs[own], bits[own, font])
    same_set = ((theirs != 0) == (bits[:, [font]] != 0))[: len(ASCII)].all(axis=0)
    enough = shared >= min(FEWEST_SHARED, len(own))
    twin = enough & same_set & (cells == 0)
    near = np.flatnonzero(enough & ~twin)
    near = near[rank[near].argsort(kind="stable")[:most]]
    nearest = [(names[others[n]], float(cells[n] / shared[n])) for n in near]
    return Likeness([names[other] for other in others[twin]], nearest)


def _compare(theirs: Bits, own: Bits) -> tuple[Bits, Bits, NDArray[np.float64]]:
    """For each font: the cells that differ, the characters shared, and a rank, the nearest lowest.

    The rank is the mean with one unlike glyph added, so that a few shared characters prove little.
    """
    held = theirs != 0
    cells = (np.bitwise_count(theirs ^ own[:, None]) * held).sum(axis=0, dtype=np.int16)
    shared = held.sum(axis=0, dtype=np.int16)
    return cells, shared, (cells + CELLS / 2) / (shared + 1)
