"""Names for styles and families, such as `6x7 bold`: a size and a weight."""

from collections import Counter
from collections.abc import Sequence
from statistics import mode

import numpy as np

from som_tui.glyph import SIDE, Glyph
from som_tui.library.compare.clusters.bits import Bits

MEASURED = 50  # members of a group at most, spread from the most typical to the least
MEDIUM, BOLD = 0.3, 0.6  # the share of the strokes across each row that are over one cell wide
HEAVY = 0.45  # the share of a bold glyph's ink that lies in strokes three cells wide
_NOT_FIRST_COLUMN = Glyph.from_rows([".######"] * SIDE).bits


def distinct_names(groups: list[Bits], typical_fonts: Sequence[str]) -> list[str]:
    """A different name for each group, which is (members, characters), the most typical first.

    Groups of the same size and weight add their most typical font: `6x6 bold, Pica`. Only if that
    is the same too, as when one font has many glyphs of a letter, are they numbered.
    """
    looks = [_size_and_weight(group) for group in groups]
    names = []
    seen: Counter[str] = Counter()
    for look, font in zip(looks, typical_fonts, strict=True):
        name = f"{look}, {font}" if font and looks.count(look) > 1 else look
        seen[name] += 1
        names.append(f"{name} #{seen[name]}" if seen[name] > 1 else name)
    return names


def _size_and_weight(group: Bits) -> str:
    measured = group[:: 1 + len(group) // MEASURED]
    return f"{_size(group[0])} {_weight(measured)}"


def _size(member: Bits) -> str:
    """The commonest width and height among one member's glyphs, such as `5x7`."""
    boxes = [Glyph(bits).box() for bits in member.tolist() if bits]
    return mode(f"{right - left + 1}x{bottom - top + 1}" for left, top, right, bottom in boxes)


def _weight(members: Bits) -> str:
    """The commonest weight among the members. A tie goes to the more typical member."""
    thin = _count(_ends(members) & ~((members >> 1) & _NOT_FIRST_COLUMN))  # runs of one cell
    thick = _count(_ends(_strokes(members, 2, slants=(-1, 0, 1))))
    share = thick / (thick + thin).clip(1)
    very_thick = _count(_strokes(members, 3, slants=(0,))) / _count(members)
    tests = [share < MEDIUM, share < BOLD, very_thick < HEAVY]
    weights: list[str] = np.select(tests, ["light", "medium", "bold"], "heavy").tolist()
    return mode(weights)


def _strokes(bits: Bits, width: int, slants: tuple[int, ...]) -> Bits:
    """The ink that belongs to strokes at least `width` cells wide and two rows high.

    `slants` lists how many cells a stroke may move sideways from one row to the next.
    """
    starts = bits  # of runs of ink that are `width` long
    for _ in range(width - 1):
        starts = starts & _from_right(starts)
    beside = np.zeros_like(bits)  # the cells above and below those
    for slant in slants:
        beside |= (starts << (SIDE + slant)) | (starts >> (SIDE + slant))
    strokes = np.zeros_like(bits)
    for cell in range(width):
        strokes |= (starts & beside) >> cell
    return strokes


def _ends(bits: Bits) -> Bits:
    """The last cell of each run of ink in a row."""
    return bits & ~_from_right(bits)


def _from_right(bits: Bits) -> Bits:
    """The glyphs shifted one cell to the left."""
    return (bits & _NOT_FIRST_COLUMN) << 1


def _count(members: Bits) -> Bits:
    """The number of inked cells in all the glyphs of each member."""
    counts: Bits = np.bitwise_count(members).sum(axis=1)
    return counts
