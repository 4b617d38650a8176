"""Tell text from the sprites, logos, bars and boxes around it, by the sizes of pieces of ink."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd
from statistics import mode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.formats.fit import Ink, crop, strokes
from som_tui.formats.pixels import unzoomed, zoom_of
from som_tui.glyph import SIDE

# A picture with more runs of ink along its rows than this is not split into pieces.
MOST_RUNS = 200_000
LOWEST = 4  # A letter is at least this many pixels high.
SOLID = 0.93  # Ink that fills this share of its bounding box is a bar or a dot.
# A piece of ink may be a letter if it is at most this many times the text's commonest height. That
# leaves room for capitals in a text of small letters.
TALLEST = 1.6
# Ink that spans at most this many rows is one line of text, since two lines need at least 11.
LINE = SIDE + 2
# The most unmagnified pixels across a stroke or a full stop. Solid ink that is thicker may be a
# block, not text.
BOLDEST = 3
# Plain ink that is this many times as wide as a letter may be tall is a bar, not text.
LONG = 2
FEW = 3  # A row across a bar, or across most single letters, meets at most this many strokes.
MOST_SIZES = 4  # Text of up to this many sizes is read from one picture.


class Piece(NamedTuple):
    """A connected component of the ink. Pixels that touch at a corner are connected."""

    rows: slice
    columns: slice
    numbers: NDArray[np.int32]  # for each pixel of its box, the number of the piece that is there
    number: int

    @property
    def ink(self) -> Ink:
        pixels: Ink = self.numbers == self.number
        return pixels

    @property
    def height(self) -> int:
        return len(self.numbers)

    @property
    def shape(self) -> bytes:
        """A key that is equal for pieces that are alike or flipped, such as the gaps in a z."""
        ink = self.ink
        return min(ink[::down, ::across].tobytes() for down in (1, -1) for across in (1, -1))


class Layer(NamedTuple):
    """The text of one size in a picture."""

    ink: Ink  # cropped, and with any magnification undone
    top: int = 0  # the row of the picture at which it starts
    zoom: int = 1  # how many times the text was magnified
    other_pieces: int = 0  # how many pieces are in neither this layer nor an earlier one


def pieces_of(ink: Ink) -> list[Piece]:
    """Find the connected pieces of ink, by joining each run along a row to the runs that touch it.

    Returns none if there are too many runs to be text.
    """
    width = ink.shape[1] + 1  # A blank column ends each row.
    edges = np.flatnonzero(np.diff(ink, axis=1, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    if not 0 < len(starts) <= MOST_RUNS:
        return []
    links = []
    for step in -width, width:
        first = np.searchsorted(ends, starts + step).clip(max=len(starts) - 1)
        touches = (starts[first] <= ends + step) & (ends[first] >= starts + step)
        links.append([np.flatnonzero(touches), first[touches]])
    roots = _roots(len(starts), np.hstack(links))
    numbers = np.zeros(ink.shape, np.int32)
    numbers[ink] = np.repeat(roots + 1, ends - starts)
    lefts, rights, bottoms = starts % width, ends % width, starts // width + 1
    for extreme, sides in (np.minimum, lefts), (np.maximum, rights), (np.maximum, bottoms):
        extreme.at(sides, roots, sides)
    pieces = []
    for run in np.flatnonzero(roots == np.arange(len(roots))).tolist():
        box = slice(starts[run] // width, bottoms[run]), slice(lefts[run], rights[run])
        pieces.append(Piece(*box, numbers[box], run + 1))
    return pieces


def _roots(count: int, links: NDArray[np.intp]) -> NDArray[np.intp]:
    """Join linked items into groups, and return the lowest item of each item's group.

    `links` has the shape (2, pairs).
    """
    roots = np.arange(count)
    while not np.array_equal(*(joined := roots[links])):
        np.minimum.at(roots, joined.max(axis=0), joined.min(axis=0))
        while not np.array_equal(roots, roots[roots]):
            roots = roots[roots]
    return roots


def may_be_letter(piece: Piece) -> bool:
    """Return whether a piece is more than a speck, a dot or a bar."""
    return bool(piece.height >= LOWEST and piece.ink.mean() < SOLID)


def _lone_character(pieces: Sequence[Piece]) -> list[Piece]:
    """Return at most one piece that could be a glyph of the grid's size, perhaps magnified.

    Its shape must not recur, as a row of hearts is not text.
    """
    small = [p for p in pieces if may_be_letter(p) and max(unzoomed(p.ink).shape) <= SIDE]
    uses = Counter(piece.shape for piece in small)
    return [piece for piece in small if uses[piece.shape] == 1][:1]


def letters_among(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces that seem to be letters of the commonest height, one for each shape.

    A letter stands in line with pieces of other shapes, while a row of sprites repeats one shape.
    """
    drawn = filter(may_be_letter, pieces)
    shapes = {(p.rows.start, p.height, p.shape): p for p in drawn}
    in_line = Counter(key[:2] for key in shapes)
    letters = {key[1:]: piece for key, piece in shapes.items() if in_line[key[:2]] > 1}
    usual = mode(sorted(piece.height for piece in letters.values()) or [0])
    return [piece for piece in letters.values() if piece.height == usual]


def layers_of(ink: Ink) -> Iterator[Layer]:
    """Yield the text of the commonest size, then any larger or smaller text, such as a title.

    If nothing stands out as text, the only layer is all of the ink.
    """
    rest = ink
    for number in range(MOST_SIZES):
        pieces = pieces_of(rest) if number or strokes(rest).max() >= FEW else []
        letters = letters_among(pieces)
        if number and not letters:  # Beside other text, one character may be a line by itself.
            letters = _lone_character(pieces)
        zoom = gcd(*(zoom_of(letter.ink) for letter in letters))
        text, others = _text_among(pieces, letters, zoom, ink.shape)
        if not text.any():
            if number == 0:
                yield Layer(ink)
            return
        yield Layer(crop(text[::zoom, ::zoom]), int(text.any(axis=1).argmax()), zoom, others)
        rest = rest & ~text


def _text_among(
    pieces: Sequence[Piece], letters: Sequence[Piece], zoom: int, shape: tuple[int, ...]
) -> tuple[Ink, int]:
    """Return the ink of the pieces that are as large as `letters`, and a count of the rest."""
    text, near_line, others = np.zeros(shape, bool), np.zeros(shape[0], bool), []
    if not letters:
        return text, len(pieces)
    height = letters[0].height
    reach = height // 2 + zoom  # rows from a letter to its accent, or to an underscore
    for piece in sorted(pieces, key=lambda piece: -piece.height):
        is_letter = 2 * piece.height > height  # A lower piece is a speck, unless it is on a line.
        if (is_letter or near_line[piece.rows].any()) and _may_be_text(piece, height, zoom):
            text[piece.rows, piece.columns] |= piece.ink
            top, end = piece.rows.start - reach, piece.rows.stop + reach
            near_line[max(0, top) : end] |= is_letter
        else:
            others.append(piece)
    for other in others:  # A sprite's eyes are left out with the sprite, but a box's text is kept.
        inside = text[other.rows, other.columns]
        if inside.any() and not letters_among(pieces_of(inside)):
            inside[:] = False
    return text, len(others)


def _may_be_text(piece: Piece, height: int, zoom: int) -> bool:
    """Return whether a piece could be part of a text whose letters are `height` pixels high."""
    tallest, ink = max(LINE * zoom, TALLEST * height), piece.ink
    is_block = ink.mean() >= SOLID and min(ink.shape) > max(BOLDEST * zoom, height / 2)
    is_bar = ink.shape[1] > LONG * tallest and strokes(ink).max() <= FEW
    return piece.height <= tallest and zoom_of(ink) % zoom == 0 and not (is_block or is_bar)
