"""Tell one letter from a photograph or from several letters, which must not shrink to one glyph."""

import numpy as np

from som_tui.formats.check.choosing import Judge
from som_tui.formats.check.grid import cleaned
from som_tui.formats.fit import Ink, border_share, crop, fit, ink_of, strokes
from som_tui.formats.read.paper import MARGIN
from som_tui.formats.read.source import OtherKind, Picture, Source
from som_tui.formats.read.tables.table import LOWEST

# A picture is long, or very long, if its long side is over this many times its short side. The
# longer it is, the fewer strokes it takes to show that it holds several letters.
LONG, VERY_LONG = 2, 4
BUSY = 5  # Ink is more than one letter if an average line across it meets more strokes than this.
# A picture with more pixels than this to a side is thinned out before it is measured.
SAMPLED = 512
# The parts of a tall picture must outscore the whole by this much to be separate letters.
STACK_LEAD = 0.1


def check_not_photograph(picture: Picture, source: Source) -> None:
    """Refuse an image of many shades if it has many strokes.

    If it has no label, an uneven border or a solid middle is enough.
    """
    dark = ink_of(picture.rows)
    border = border_share(dark)
    ink = cleaned(~dark if border > 0.5 else dark)
    height, width = ink.shape
    middle = ink[height // 4 : height - height // 4, width // 4 : width - width // 4]
    is_blob = middle.mean() > MARGIN and height < 2 * width
    has_uneven_border = max(border, 1 - border) < MARGIN
    if _is_busy(ink) or ((is_blob or has_uneven_border) and not picture.sample.letter):
        cause = "it seems to be a photograph or smooth text, which can't be cut into letters"
        advice = "use unsmoothed pixel text on a plain ground, or --force if it is just one letter"
        raise OtherKind(source.error(f"{cause}; {advice}"))


def is_several(ink: Ink, is_labelled: bool, judge: Judge | None) -> bool:
    """Return whether ink seems to be several letters. With a label, only a long strip counts."""
    ink = cleaned(ink)
    height, width = ink.shape
    ink = ink[:: -(-height // SAMPLED), :: -(-width // SAMPLED)]
    length = max(height, width) / min(height, width)
    counts = np.sort(strokes(ink.T if height > width else ink))
    strokes_along = counts[len(counts) // 2 if is_labelled else len(counts) * 9 // 10]
    if (length > VERY_LONG and strokes_along > 2) or (length > LONG and strokes_along > 4):
        return True
    if is_labelled:
        return False
    return _is_busy(ink) or bool(judge and height >= LONG * width and _is_stack(ink, judge))


def _is_stack(ink: Ink, judge: Judge) -> bool:
    """Return whether tall ink is more legible as two or three letters, one on top of the other."""
    for count in 2, 3:
        parts = np.array_split(ink, count)
        if len(ink) >= LOWEST * count and all(map(_may_be_letter, parts)):
            lead = judge.legibility([*map(fit, parts)]) - judge.legibility([fit(ink)])
            if lead > STACK_LEAD:
                return True
    return False


def _may_be_letter(ink: Ink) -> bool:
    """Return whether ink is more than a thin bar or a solid block."""
    return bool(ink.any() and min(crop(ink).shape) > 2 and ink.mean() < 0.75)


def _is_busy(ink: Ink) -> bool:
    """Return whether its rows or its columns cross more strokes than those of any one letter."""
    return any(runs.sum() > BUSY * np.count_nonzero(runs) for runs in map(strokes, (ink, ink.T)))
