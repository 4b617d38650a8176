"""Finds glyphs whose exact bitmaps were seen in training, so that they keep their labels.

Each character keeps a table of its taught pictures. A row holds the first four fields of
`Teaching`.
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

NEAR = 2  # A bitmap within this many rows of where it was in training is at the same height.


class Teaching(NamedTuple):
    """A record that the network was trained to read one exact bitmap as one character."""

    shape: int  # the bits of the picture's ink, moved to the top left
    top: int  # the row, on a line of text, at which the picture's ink starts
    pinned: int  # 1 if a person taught the picture, and 0 if a file did
    sequence: int  # the sample's position in the order of learning; 0 for a built-in picture
    column: int  # the character's index in `Contest.letters`
    # The indexes of other characters of the same kind that this bitmap was also labelled as, but
    # that rank lower.
    overruled: tuple[int, ...] = ()


def recorded(table: Integers, samples: Sequence[Sample]) -> Integers:
    """Add labelled samples to the table of bitmaps that a character was trained on.

    Of rows that differ only in their sequence number, the newest is kept.
    """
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
    """Map the index of each glyph seen in training to the labels that it had, the best first.

    `shipped_matches` is (glyphs, characters): how well the pre-trained units match each glyph.
    """
    keys = list(map(shape_and_top, glyphs, drops))
    shapes, taught_shapes = np.sort([shape for shape, _ in keys]), contest.taught[:, 0]
    is_in_batch = shapes.take(shapes.searchsorted(taught_shapes), mode="clip") == taught_shapes
    by_shape = defaultdict(list)
    for row in contest.taught[is_in_batch].tolist():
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
    """Rank the labels that one bitmap was trained with, and keep the best of each kind.

    The ranking is for a glyph whose ink starts on row `top`. A teaching within NEAR rows of that,
    or of a capital, beats any other. Next, a person's teaching beats a file's. Among a person's,
    the nearest in height wins, and then the newest. Among files', a capital wins, and then the
    character that the pre-trained units match best.
    """

    def strength(teaching: Teaching) -> tuple[bool, int, int, float, int]:
        distance, is_capital = abs(teaching.top - top), bool(contest.capital[teaching.column])
        suits_height = is_capital or distance <= NEAR
        if teaching.pinned:
            return suits_height, 1, -distance, 0, teaching.sequence
        return suits_height, 0, is_capital, shipped_matches[teaching.column], teaching.sequence

    # Keep only the strongest capital, ignoring height, which never tells two capitals apart.
    capitals = [teaching for teaching in teachings if contest.capital[teaching.column]]
    if capitals:
        column = max(capitals, key=lambda teaching: strength(teaching._replace(top=top))).column
        capitals = [teaching for teaching in capitals if teaching.column == column]
    # A label from a file that is not a capital counts only at the same height: the same shape is a
    # comma low down and an apostrophe high up.
    others = [
        teaching
        for teaching in teachings
        if not contest.capital[teaching.column] and (teaching.pinned or teaching.top == top)
    ]
    strongest: dict[int, Teaching] = {}  # the best teaching so far for each kind of character
    for teaching in sorted(capitals + others, key=strength, reverse=True):
        strongest.setdefault(contest.kinds[teaching.column], teaching)
    columns = {teaching.column for teaching in teachings}
    return [
        teaching._replace(
            overruled=tuple(
                rival for rival in columns - {teaching.column} if contest.kinds[rival] == kind
            )
        )
        for kind, teaching in strongest.items()
    ]
