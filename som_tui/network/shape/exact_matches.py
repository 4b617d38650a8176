"""Finds the glyphs whose exact pictures were taught, so that `shape` reads them as taught.

Each character keeps a table of its taught pictures. A row holds the fields of `Teaching`, up to
`sequence`.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from som_tui.glyph import Glyph
from som_tui.network.contest import Contest, Flags
from som_tui.network.heights import shape_and_top
from som_tui.network.rule import Floats
from som_tui.network.units import Integers
from som_tui.sample import Sample

NEAR = 2  # rows: a picture this close to where it was taught is at the same height


class Teaching(NamedTuple):
    """One picture that was taught as one character."""

    shape: int  # the bits of its ink, moved to the top left
    top: int  # the row of the line that its ink starts on
    pinned: int  # 1 if a person taught it, 0 if a file did
    sequence: int  # its place in the order of learning; 0 for a template
    column: int  # its character's column in a contest
    overruled: tuple[int, ...] = ()  # the other characters of that kind that it was taught as


def recorded(table: Integers, samples: Sequence[Sample]) -> Integers:
    """The table with the taught samples added. A repeated row is kept once, as its newest."""
    new = [
        (*shape_and_top(s.glyph, s.drop), s.pinned, s.sequence)
        for s in samples
        if s.taught or s.pinned
    ]
    if not new:
        return table
    table = np.vstack([table, np.array(new, np.int64)])
    table = table[np.lexsort(table.T[::-1])]
    newest: Flags = np.append((table[1:, :3] != table[:-1, :3]).any(axis=1), True)
    return table[newest]


def exact_matches(
    contest: Contest, glyphs: Sequence[Glyph], drops: Sequence[int], shipped_matches: Floats
) -> dict[int, list[Teaching]]:
    """Map the index of each glyph whose picture was taught to its teachings, the strongest first.

    `shipped_matches` is (glyphs, characters): how well the shipped units match each glyph.
    """
    keys = list(map(shape_and_top, glyphs, drops))
    shapes, taught = np.sort([shape for shape, _ in keys]), contest.taught[:, 0]
    found = shapes.take(shapes.searchsorted(taught), mode="clip") == taught
    by_shape = defaultdict(list)
    for row in contest.taught[found].tolist():
        by_shape[row[0]].append(Teaching(*row))
    ranked = {
        index: _strongest_of_each_kind(by_shape[shape], top, contest, shipped_matches[index])
        for index, (shape, top) in enumerate(keys)
        if shape in by_shape
    }
    return {index: teachings for index, teachings in ranked.items() if teachings}


def _strongest_of_each_kind(
    teachings: list[Teaching], top: int, contest: Contest, shipped_matches: Floats
) -> list[Teaching]:
    """Rank the teachings of one shape for a glyph that starts on row `top`, and keep one a kind.

    A person's teaching beats a file's. Among a person's, the nearest in height wins, and then the
    newest. Among files', a capital wins, and then the character that the shape matches best.
    """

    def strength(teaching: Teaching) -> tuple[bool, int, int, float, int]:
        distance, is_capital = abs(teaching.top - top), bool(contest.capital[teaching.column])
        is_in_place = is_capital or distance <= NEAR
        if teaching.pinned:
            return is_in_place, 1, -distance, 0, teaching.sequence
        return is_in_place, 0, is_capital, shipped_matches[teaching.column], teaching.sequence

    # Height never tells two capitals apart, so only one capital is in the running.
    capitals = [each for each in teachings if contest.capital[each.column]]
    if capitals:
        column = max(capitals, key=lambda each: strength(each._replace(top=top))).column
        capitals = [each for each in capitals if each.column == column]
    # A font's o or apostrophe says nothing of the same shape at another height.
    others = [
        each
        for each in teachings
        if not contest.capital[each.column] and (each.pinned or each.top == top)
    ]
    strongest: dict[int, Teaching] = {}  # by kind
    for teaching in sorted(capitals + others, key=strength, reverse=True):
        strongest.setdefault(contest.kinds[teaching.column], teaching)
    columns = {each.column for each in teachings}
    return [
        teaching._replace(
            overruled=tuple(x for x in columns - {teaching.column} if contest.kinds[x] == kind)
        )
        for kind, teaching in strongest.items()
    ]
