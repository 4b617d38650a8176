"""Names for styles and families, such as `6x7 bold`, from what can be measured of their glyphs."""

from collections.abc import Sequence
from itertools import product
from statistics import median_low

from som_tui.glyph import SIDE, Glyph

# Each weight needs this share of the ink to lie in strokes of this width. The rest are light.
WEIGHTS = {"heavy": (0.5, 3), "bold": (0.5, 2), "medium": (0.25, 2), "light": (0, 1)}

Ink = set[tuple[int, int]]  # x and y, from the top left of the ink


def distinct_names(typical: Sequence[Sequence[Glyph]], counts: Sequence[int]) -> list[str]:
    """Name each group by the size of its typical glyphs, and as italic, serif or by their weight.

    If a larger group has that name, it gets a trait that the other lacks, or else a number.
    """
    traits = [_shared_traits(glyphs) for glyphs in typical]
    owners: dict[str, int] = {}
    for n in sorted(range(len(typical)), key=lambda n: -counts[n]):
        size, weight = _size(typical[n]), list(WEIGHTS)[median_low(map(_weight, typical[n]))]
        name = f"{size} {next((x for x in ('italic', 'serif') if x in traits[n]), weight)}"
        taken = traits[owners.get(name, n)]
        others = [f"{size} {trait}" for trait in traits[n] if trait not in taken]
        others += [f"{name} #{number}" for number in range(2, len(typical) + 1)]
        owners[next(each for each in (name, *others) if each not in owners)] = n
    return sorted(owners, key=owners.__getitem__)


def _size(glyphs: Sequence[Glyph]) -> str:
    boxes = [glyph.box() for glyph in glyphs]
    width = median_low(right - left + 1 for left, _, right, _ in boxes)
    return f"{width}x{median_low(bottom - top + 1 for _, top, _, bottom in boxes)}"


def _ink(glyph: Glyph) -> Ink:
    rows = glyph.cornered().rows
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}


def _weight(glyph: Glyph) -> int:
    """Its place in `WEIGHTS`."""
    ink = _ink(glyph)

    def share(width: int) -> float:
        blocks = ({(x + dx, y + dy) for dx in range(width) for dy in (0, 1)} for x, y in ink)
        return len({cell for block in blocks if block <= ink for cell in block}) / len(ink)

    return next(n for n, (least, width) in enumerate(WEIGHTS.values()) if share(width) >= least)


def _shared_traits(glyphs: Sequence[Glyph]) -> list[str]:
    """Those that at least half of the glyphs have, the most telling first."""
    tests = list(map(_traits, glyphs))
    return [trait for trait in tests[0] if 2 * sum(test[trait] for test in tests) >= len(tests)]


def _traits(glyph: Glyph) -> dict[str, bool]:
    ink = _ink(glyph)
    left, top, right, bottom = glyph.box()
    last_x, last_y = right - left, bottom - top
    square = cut = 0
    for (x, dx), (y, dy) in product(((0, 1), (last_x, -1)), ((0, 1), (last_y, -1))):
        edges = {(x + 2 * dx, y), (x, y + 2 * dy)} <= ink
        square += edges and {(x, y), (x + dx, y), (x, y + dy)} <= ink
        cut += edges and (x, y) not in ink
    left_edge = {y for x, y in ink if x == 0}
    stem = all((1, y) in ink for y in range(last_y + 1))
    # Pairs of cells, a few rows apart, that lean forward, stand upright or lean back.
    forward, *others = (
        sum((x + lean, y - rise) in ink for x, y in ink for rise in (3, 4)) for lean in (1, 0, -1)
    )
    return {
        "italic": forward > 1.1 * max(others) + 1 and (0, 0) not in ink,
        "serif": stem and last_y > 3 and left_edge == {0, last_y},
        "square": square >= 3 or (square == 2 and not cut),
        "round": cut >= 2 and not square,
        "high": top + bottom < SIDE - 2,
        "low": top + bottom > SIDE,
    }
