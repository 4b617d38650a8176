"""Which of a picture's two tones is the paper. Images and files of grey levels both ask this."""

from collections.abc import Callable, Sequence
from itertools import islice, product

import numpy as np

from som_tui.formats.fit import Ink, fit
from som_tui.formats.read.source import Recogniser
from som_tui.glyph import SIDE, Glyph

MARGIN = 0.97  # of the border: a tone that has this much of it is the paper
LEAD = 0.1  # of score, by which one picture's negative must look more like a character
BORDER_WEIGHT = 0.3  # of score, for having the whole border, which paper more often has
MOST = 50  # pictures that are looked at


def border_share(ink: Ink) -> float:
    return float(np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]]).mean())


def cut_up(ink: Ink, size: tuple[int, int] | None) -> list[Ink]:
    """A sheet's first pictures. With no size, it is one picture."""
    width, height = size or ink.shape[::-1]
    corners = product(range(0, ink.shape[0], height), range(0, ink.shape[1], width))
    return [ink[y : y + height, x : x + width] for y, x in islice(corners, MOST)]


def are_negatives(
    inks: Sequence[Ink],
    recognise: Recogniser | None,
    to_glyph: Callable[[Ink], Glyph] = fit,
    least_lead: float = LEAD,
) -> bool:
    """Whether what is taken for ink is really the paper.

    A margin settles it, unless the picture is so small that the margin could be a square O. Then
    the tone that looks more like characters is the ink. The more pictures, the less lead it needs.
    """
    border = np.mean([border_share(ink) for ink in inks])
    has_margin = border <= 1 - MARGIN or (border >= MARGIN and max(inks[0].shape) > SIDE)
    inks = [ink for ink in inks if ink.any() and not ink.all()]
    if has_margin or not (recognise and inks):
        return bool(border >= MARGIN)
    as_they_are, inverted = (
        np.mean([score for _, score in recognise([to_glyph(ink ^ flip) for ink in inks], "all")])
        for flip in (False, True)
    )
    lead = inverted - as_they_are + BORDER_WEIGHT * (border - 0.5)
    return bool(lead > least_lead / len(inks) ** 0.5)
