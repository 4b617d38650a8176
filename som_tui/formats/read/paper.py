"""Tell from the margins of bitmaps which of their two pixel values is the background."""

from collections.abc import Sequence

from som_tui.formats.fit import Ink, border_share, crop, ink_of
from som_tui.formats.pixels import unzoomed
from som_tui.formats.read.source import Picture
from som_tui.glyph import SIDE
from som_tui.options import Options

MARGIN = 0.97  # A pixel value that covers this share of a bitmap's border is the background.


def negatives_of(pictures: Sequence[Picture], options: Options) -> list[bool]:
    """Return the choices to try for inverting some bitmaps (True inverts), the likeliest first.

    By convention the ink is 1, a high number or a dark pixel. Margins can overrule that.
    """
    tone = pictures[0].tone
    if not tone:
        return [False]
    if options.ink:
        return [(options.ink == "dark") != (tone == "dark")]
    if tone == "ones":
        return [False] if options.force else [False, True]
    inks = [ink_of(picture.rows) for picture in pictures]
    is_negative = paper_by_margins(inks)
    if is_negative is not None:
        return [is_negative]
    if 2 * sum(map(_has_side_margins, inks)) > len(inks):
        return [True, False]
    if all(ink.all() or crop(~ink).all() for ink in inks):  # The inside of a U is not an I.
        return [False]
    return [False, True]


def paper_by_margins(inks: Sequence[Ink]) -> bool | None:
    """Return the value (True or False) that forms a margin round most of the pictures, or None.

    A border of ink round a picture that fits the grid is no margin, as it could be a square O.
    """
    borders = list(map(border_share, inks))
    if 2 * sum(border <= 1 - MARGIN for border in borders) > len(inks):
        return False
    framed = [ink for ink, border in zip(inks, borders, strict=True) if border >= MARGIN]
    margins = sum(ink.all() or max(unzoomed(ink).shape) > SIDE for ink in framed)
    return True if 2 * margins > len(inks) else None


def _has_side_margins(ink: Ink) -> bool:
    """Return whether ink fills the first and last columns, while no row is all ink."""
    return bool(ink[:, [0, -1]].all() and not ink.all(axis=1).any())
