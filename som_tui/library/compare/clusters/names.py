"""Names for styles and families, such as `6x7 bold` or `7x7 serif italic`."""

from collections import Counter
from collections.abc import Sequence
from statistics import mode

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.glyph import SIDE, Glyph
from som_tui.library.compare.clusters.bits import Bits

MEASURED = 50  # the most members of a group that are measured, from the most typical to the least
# A font is medium, or bold, from this share of its upright strokes being over one cell wide.
MEDIUM, BOLD = 0.3, 0.6
HEAVY = 0.45  # A bold font is heavy from this share of its ink lying in strokes three cells wide.
# The columns, in a font's row of glyphs, of the capitals that have a straight stem at their left.
STEMMED = [CAPITALS.index(letter) for letter in "BDEFHKLMNPR"]
_NOT_FIRST_COLUMN = Glyph.from_rows([".######"] * SIDE).bits


def distinct_names(looks: Sequence[str], typical_fonts: Sequence[str]) -> list[str]:
    """Return a different name for each group of glyphs, from its `look_of`.

    Groups with the same look add their most typical font: `6x6 bold, Pica`. If that is the same
    too, they are numbered.
    """
    names = []
    seen: Counter[str] = Counter()
    for look, font in zip(looks, typical_fonts, strict=True):
        name = f"{look}, {font}" if font and looks.count(look) > 1 else look
        seen[name] += 1
        names.append(f"{name} #{seen[name]}" if seen[name] > 1 else name)
    return names


def contradicts(font: str, look: str) -> bool:
    """Return whether a font's name says bold where `look` says light, or the other way round."""
    name = font.lower()
    return ("bold" in name and "light" in look) or ("light" in name and "bold" in look)


def look_of(group: Bits) -> str:
    """Describe a group's glyphs. To stay short, a serif or italic look leaves out "light".

    `group` has the shape (members, characters), with its most typical member first.
    """
    measured = group[:: 1 + len(group) // MEASURED]
    weight = _weight(measured)
    # Only whole fonts are tested for serifs and slant, since one letter may have no stem.
    stems = _stem_words(measured[:, STEMMED]) if group.shape[1] > 1 else []
    words = stems if stems and weight == "light" else [weight, *stems]
    return " ".join([_size(group[0]), *words])


def _stem_words(capitals: Bits) -> list[str]:
    """Return whichever of "serif" and "italic" is true of most of these capitals' left stems.

    A stem has serifs if its top and bottom rows both jut out to the left. It is italic if, between
    those rows, its top lies to the right of its bottom.
    """
    glyphs = map(Glyph, capitals.ravel().tolist())
    edges = [[row.index("#") for row in glyph.rows if "#" in row] for glyph in glyphs]
    edges = [edge for edge in edges if len(edge) >= 4]
    counts = {
        "serif": sum(edge[0] < edge[1] and edge[-1] < edge[-2] for edge in edges),
        "italic": sum(edge[1] > edge[-2] for edge in edges),
    }
    return [word for word, count in counts.items() if count > len(edges) / 2]


def _size(member: Bits) -> str:
    """Return the commonest width and height among one member's glyphs, such as `5x7`."""
    boxes = [Glyph(bits).box() for bits in member.tolist() if bits]
    return mode(f"{right - left + 1}x{bottom - top + 1}" for left, top, right, bottom in boxes)


def _weight(members: Bits) -> str:
    """Return the members' commonest weight, such as "bold". A tie goes to the first member."""
    # A thin stroke is an inked cell with paper on both sides.
    thin = _count(_ends(members) & ~((members >> 1) & _NOT_FIRST_COLUMN))
    thick = _count(_ends(_strokes(members, 2, slants=(-1, 0, 1))))
    share = thick / (thick + thin).clip(1)
    very_thick = _count(_strokes(members, 3, slants=(0,))) / _count(members)
    tests = [share < MEDIUM, share < BOLD, very_thick < HEAVY]
    weights: list[str] = np.select(tests, ["light", "medium", "bold"], "heavy").tolist()
    return mode(weights)


def _strokes(bits: Bits, width: int, slants: tuple[int, ...]) -> Bits:
    """Return the glyphs with only the ink of strokes at least `width` cells wide and 2 rows high.

    `slants` lists how many cells a stroke may move sideways from one row to the next.
    """
    starts = bits  # This becomes the first cell of every `width` inked cells in a row.
    for _ in range(width - 1):
        starts = starts & _from_right(starts)
    beside = np.zeros_like(bits)  # This becomes the cells above and below those starts.
    for slant in slants:
        beside |= (starts << (SIDE + slant)) | (starts >> (SIDE + slant))
    strokes = np.zeros_like(bits)
    for cell in range(width):
        strokes |= (starts & beside) >> cell
    return strokes


def _ends(bits: Bits) -> Bits:
    """Return the glyphs with only the last cell of each run of ink in a row."""
    return bits & ~_from_right(bits)


def _from_right(bits: Bits) -> Bits:
    """Return the glyphs shifted one cell to the left."""
    return (bits & _NOT_FIRST_COLUMN) << 1


def _count(members: Bits) -> Bits:
    """Return for each member the number of inked cells in all its glyphs."""
    counts: Bits = np.bitwise_count(members).sum(axis=1)
    return counts
