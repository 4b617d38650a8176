"""Names for styles and families, such as `6x7 bold`, from what can be measured of their glyphs."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from statistics import median_low

from som_tui.glyph import SIDE, Glyph

TRAITS = ("serif", "slanted", "square", "pointed", "round", "high", "low")  # most telling first
WEIGHTS = ("light", "bold", "heavy")
THICK = 0.4  # the share of a glyph's ink that is in a stroke of some width, if it has that weight

Ink = set[tuple[int, int]]  # x and y, from the top left of the ink


def distinct_names(typical: Sequence[Sequence[Glyph]], sizes: Sequence[int]) -> list[str]:
    """Name each group by the size and weight of its typical glyphs.

    Where those are alike, one group keeps the name. Each other takes a trait that sets it apart
    from that one, or else a number.
    """
    boxes = [_size(glyphs) for glyphs in typical]
    plain = [
        f"{box} {WEIGHTS[median_low(map(_weight, each))]}"
        for box, each in zip(boxes, typical, strict=True)
    ]
    traits = [_shared_traits(glyphs) for glyphs in typical]
    names: dict[int, str] = {}
    first: dict[str, int] = {}
    for n in sorted(range(len(plain)), key=lambda n: ("serif" in traits[n], -sizes[n])):
        rival = first.setdefault(plain[n], n)
        words = [f"{boxes[n]} {word}" for word in traits[n] if word not in traits[rival]]
        numbered = [f"{plain[n]} #{number}" for number in range(2, len(plain) + 1)]
        names[n] = next(x for x in (plain[n], *words, *numbered) if x not in names.values())
    return [names[n] for n in range(len(plain))]


def _size(glyphs: Sequence[Glyph]) -> str:
    boxes = [glyph.box() for glyph in glyphs]
    width = median_low(right - left + 1 for left, _, right, _ in boxes)
    return f"{width}x{median_low(bottom - top + 1 for _, top, _, bottom in boxes)}"


def _ink(glyph: Glyph) -> Ink:
    rows = glyph.cornered().rows
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}


def _weight(glyph: Glyph) -> int:
    """An index into `WEIGHTS`: strokes that are one, two, or three and more cells wide."""
    ink = _ink(glyph)
    for width in (3, 2):
        blocks = ({(x + dx, y + dy) for dx in range(width) for dy in (0, 1)} for x, y in ink)
        if len(set().union(*(block for block in blocks if block <= ink))) >= THICK * len(ink):
            return width - 1
    return 0


def _shared_traits(glyphs: Sequence[Glyph]) -> list[str]:
    """Those that at least half of the glyphs have."""
    held = Counter(trait for glyph in glyphs for trait in _traits(glyph))
    return [trait for trait in TRAITS if 2 * held[trait] >= len(glyphs)]


def _traits(glyph: Glyph) -> list[str]:
    ink = _ink(glyph)
    right, bottom = max(x for x, _ in ink), max(y for _, y in ink)
    square = cut = 0
    for (x, dx), (y, dy) in product(((0, 1), (right, -1)), ((0, 1), (bottom, -1))):
        square += {(x, y), (x + dx, y), (x + 2 * dx, y), (x, y + dy), (x, y + 2 * dy)} <= ink
        cut += (x, y) not in ink and {(x + 2 * dx, y), (x + dx, y + dy), (x, y + 2 * dy)} <= ink
    left_edge = {y for x, y in ink if x == 0}
    top_edge = [x for x, y in ink if y == 0]
    stem = all((1, y) in ink for y in range(bottom + 1))
    above, below = glyph.box()[1], SIDE - 1 - glyph.box()[3]
    tests = {
        "serif": stem and {0, bottom} <= left_edge and len(left_edge) <= 3 < bottom,
        "square": square >= 3,
        "pointed": len(top_edge) * 3 <= right + 1 and 2 <= top_edge[0] <= right - 2,
        "round": cut >= 2,
        "high": below > above + 1,
        "low": above > below + 1,
    }
    return [trait for trait, holds in tests.items() if holds]
