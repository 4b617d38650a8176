"""Which of a picture's two tones is the paper. Images and files of grey levels both ask this."""

from collections.abc import Callable, Sequence

import numpy as np

from som_tui.formats.fit import Ink, fit
from som_tui.formats.read.source import Recogniser
from som_tui.glyph import SIDE, Glyph

MARGIN = 0.97  # of the border: a tone that has this much of it is the paper
LEAD = 0.05  # of score, by which one picture's negative must look more like a character


def border_share(ink: Ink) -> float:
    return float(np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean())


def are_negatives(
    inks: Sequence[Ink], recognise: Recogniser | None, to_glyph: Callable[[Ink], Glyph] = fit
) -> bool:
    """Whether what is taken for ink is really the paper.

    A margin settles it, unless the picture is so small that the margin could be a square O. Then
    the tone that looks more like characters is the ink. The more pictures, the less lead it needs.
    """
    border = np.mean([border_share(ink) for ink in inks])
    if border <= 1 - MARGIN or (border >= MARGIN and max(inks[0].shape) > SIDE):
        return bool(border >= MARGIN)
    if not recognise:
        return False
    as_they_are, inverted = (
        np.mean([score for _, score in recognise([to_glyph(ink ^ flip) for ink in inks], "all")])
        for flip in (False, True)
    )
    return bool(inverted - as_they_are > LEAD / len(inks) ** 0.5)
