"""Find pixel text of any colours on plain backgrounds, including panels and highlighted lines."""

import numpy as np
from numpy.typing import NDArray

from som_tui.formats.fit import Ink, border_share
from som_tui.formats.read.images.pieces import LOWEST, Piece, letters_among, pieces_of

Colours = NDArray[np.uint32]  # (rows, columns), with a number for each pixel's colour

BACKGROUND = 0.1  # of an image, at least, has the colour of its background
EDGES = 8  # changes of colour that a row across one letter may have
PANEL = 0.5  # of its box: a piece that is this full may be a panel with text on it
RECTANGULAR = 0.8  # of its box's border is covered by a panel whose corners are rounded
DEEPEST = 4  # panels inside each other


def text_on_backgrounds(colours: Colours) -> Ink | None:
    """Everything but the backgrounds, or None if there are not two letters on any of them.

    The main background is the common colour on which the most letters stand clear.
    """
    if _most_edges(colours) <= EDGES:
        return None
    values, counts = np.unique(colours, return_counts=True)
    commonest = np.argsort(-counts)[:-1]
    backgrounds = [values[at] for at in commonest if counts[at] > BACKGROUND * colours.size]
    found = (_text_on(colours, background, DEEPEST) for background in backgrounds)
    ink, letters = max(found, key=lambda each: each[1], default=(None, 0))
    return ink if letters > 1 else None


def _text_on(colours: Colours, background: int, depth: int) -> tuple[Ink, int]:
    """The ink on one background, with each panel replaced by its text; and how many letters."""
    ink = colours != background
    pieces, letters = [], 0
    for piece in pieces_of(ink):
        if depth and (panel := _text_on_panel(colours[piece.rows, piece.columns], piece, depth)):
            box = ink[piece.rows, piece.columns]
            box[:] = (box & ~piece.ink) | panel[0]
            letters += panel[1]
        elif not np.ptp(colours[piece.rows, piece.columns][piece.ink]):  # It has one colour.
            pieces.append(piece)
    return ink, letters + len(letters_among(pieces))


def _text_on_panel(colours: Colours, piece: Piece, depth: int) -> tuple[Ink, int] | None:
    """The text on a piece and its number of letters, if the piece is a panel with text on it."""
    if piece.height <= LOWEST or colours.shape[1] <= 2 * LOWEST or piece.ink.mean() < PANEL:
        return None
    values, counts = np.unique(colours[piece.ink], return_counts=True)
    fill = values[counts.argmax()]
    # Holes in a rectangle are letters in the colour of the background, as on a highlighted line.
    is_rectangle = border_share(piece.ink) >= RECTANGULAR
    inside = colours if is_rectangle else np.where(piece.ink, colours, fill)
    if _most_edges(inside) <= EDGES // 2:
        return None
    ink, letters = _text_on(inside, fill, depth - 1)
    if letters < (2 if is_rectangle else 3):
        return None
    corners = np.ix_([0, -1], [0, -1])
    for part in pieces_of(ink & ~piece.ink):  # What lies outside a rounded corner is not text.
        if _is_in_corner(part, ink.shape) and not piece.ink[corners].any():
            ink[part.rows, part.columns] &= ~part.ink
    return ink, letters


def _is_in_corner(piece: Piece, shape: tuple[int, ...]) -> bool:
    at_top_or_bottom = piece.rows.start == 0 or piece.rows.stop == shape[0]
    at_side = piece.columns.start == 0 or piece.columns.stop == shape[1]
    return bool(at_top_or_bottom and at_side)


def _most_edges(colours: Colours) -> int:
    """The most changes of colour along any one row."""
    return int((colours[:, 1:] != colours[:, :-1]).sum(axis=1).max())
