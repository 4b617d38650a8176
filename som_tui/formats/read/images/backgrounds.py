"""Find pixel text of any colours on plain backgrounds, including panels and highlighted lines."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from som_tui.formats.fit import Ink, border_share, strokes
from som_tui.formats.read.images.pieces import (
    LOWEST,
    Piece,
    letters_among,
    may_be_letter,
    pieces_of,
)

# An image as an array of the shape (rows, columns), with one number for each pixel's colour.
Colours = NDArray[np.uint32]

BACKGROUND = 0.1  # A background colour covers at least this share of the image.
# A row of pixels across one letter seldom has more separate runs of background than this, so a row
# that does is taken to cross several letters.
GAPS = 4
# A connected shape that fills this share of its bounding box may be a panel with text on it.
PANEL = 0.5
# A panel that covers this share of its box's border is a rectangle, perhaps with round corners.
RECTANGULAR = 0.8
# Hidden text is looked for in this many colours: those with the most runs along the rows.
TEXT_COLOURS = 8
WORD = 3  # This many letters of different shapes in a line are surely text.
DEEPEST = 4  # Panels may lie on other panels, up to this many deep.


def text_on_backgrounds(colours: Colours) -> Ink | None:
    """Mark every pixel that is not background, or return None if the image shows no text.

    The main background is the common colour on which the most letters stand clear.
    """
    values, counts = np.unique(colours, return_counts=True)
    commonest = np.argsort(-counts)[:-1]
    if not any(_has_gaps(colours == values[at]) for at in commonest[:DEEPEST]):
        return None
    backgrounds = [values[at] for at in commonest if counts[at] > BACKGROUND * colours.size]
    found = (_text_on(colours, background, DEEPEST) for background in backgrounds)
    ink, letters = max(found, key=lambda each: each[1], default=(None, 0))
    return ink if letters > 1 else None


def has_hidden_text(colours: Colours, ink: Ink) -> bool:
    """Return whether a word in one colour is missing from `ink`, as on a shaded background."""
    run_colours = colours[:, 1:][colours[:, 1:] != colours[:, :-1]]
    values, runs = np.unique(run_colours, return_counts=True)
    for colour in values[np.argsort(-runs)[:TEXT_COLOURS]]:
        pixels = colours == colour
        if strokes(pixels).max() < WORD:
            continue
        letters = letters_among(pieces_of(pixels))
        boxes = [(letter.rows.start, ink[letter.rows, letter.columns]) for letter in letters]
        hidden = Counter(top for top, box in boxes if box.all() or not box.any())
        if max(hidden.values(), default=0) >= WORD:
            return True
    return False


def _text_on(colours: Colours, background: int, depth: int) -> tuple[Ink, int]:
    """Return the ink on a background, with panels replaced by their text, and its letter count."""
    ink = colours != background
    flat_pieces, letters = [], 0
    for piece in pieces_of(ink):
        box = piece.rows, piece.columns
        area = _panel_area(piece) if depth else None
        if area is not None and (panel := _text_on_panel(colours[box], piece, area, depth)):
            ink[box] = np.where(area, panel[0], ink[box])
            letters += panel[1]
        elif not np.ptp(colours[box][piece.ink]):  # It has one colour.
            flat_pieces.append(piece)
    return ink, letters + len(letters_among(flat_pieces))


def _panel_area(piece: Piece) -> Ink | None:
    """Return the area that a shape covers as a panel behind text, or None if it is no panel.

    A rectangle covers its holes too, as the letters of a highlighted line are holes in it.
    """
    ink = piece.ink
    if piece.height <= LOWEST or ink.shape[1] <= 2 * LOWEST or ink.mean() < PANEL:
        return None
    return np.ones_like(ink) if border_share(ink) >= RECTANGULAR else ink


def _text_on_panel(colours: Colours, piece: Piece, area: Ink, depth: int) -> tuple[Ink, int] | None:
    """Return the text on a panel and its number of letters, or None if it has no text."""
    values, counts = np.unique(colours[piece.ink], return_counts=True)
    fill = values[counts.argmax()]
    if not area.all() and strokes(colours == fill).max() < GAPS:
        return None
    ink, letters = _text_on(np.where(area, colours, fill), fill, depth - 1)
    parts, (height, width) = pieces_of(ink), ink.shape
    is_button = area.all() and width > 2 * height  # It may have only one character.
    if letters < (2 if area.all() else WORD) and not (is_button and any(map(may_be_letter, parts))):
        return None
    for part in parts:  # What lies outside a rounded corner is not text.
        if _is_in_corner(part, ink.shape) and not piece.ink[0, 0]:
            ink[part.rows, part.columns] &= ~part.ink
    return ink, letters


def _is_in_corner(piece: Piece, shape: tuple[int, ...]) -> bool:
    at_top_or_bottom = piece.rows.start == 0 or piece.rows.stop == shape[0]
    at_side = piece.columns.start == 0 or piece.columns.stop == shape[1]
    return bool(at_top_or_bottom and at_side)


def _has_gaps(background: Ink) -> bool:
    """Return whether some row has more runs of this colour than a row across one letter would."""
    return bool(strokes(background).max() > GAPS)
