"""Decide whether a bitmap shows text in a pixel font, and convert that text to 7x7 glyphs."""

from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np

from som_tui.formats.check.choosing import LEGIBLE, Judge, some_of
from som_tui.formats.check.file import File
from som_tui.formats.check.placing import Placer
from som_tui.formats.fit import Ink, fit
from som_tui.formats.read.face import Raster
from som_tui.formats.read.images.lines import layout, lines_in
from som_tui.formats.read.images.pieces import SOLID, Layer, layers_of
from som_tui.formats.read.source import Picture
from som_tui.formats.read.tables.table import LOWEST
from som_tui.glyph import SIDE
from som_tui.sample import Sample, counted

MOST_ROWS = 5000  # A picture with more rows of pixels than this is not read as text.
# Ink that is wider than this many times its line's height is several letters that touch.
WIDEST = 1.5
# At most this share of a text's pieces may be letters that touch. They are left out.
TOUCHING = 0.2
LEGIBLE_IN_IMAGE = 0.45  # the least mean score of the glyphs of a text in an image
# Ink of a second size is text, and not sprites, if it scores this much. Sprites seldom do.
LEGIBLE_BESIDE_TEXT = 0.65
# If a screenshot's main text scores poorly itself, ink of a second size needs only this share of
# the main text's score to count as text.
ORNATE = 0.85
LEAD = 0.1  # Two parts must outscore the whole picture by this much to be taken as two letters.
JUDGED = 16  # A text is judged by at most this many of its glyphs.
# The range of heights of an H and of an x, as shares of the tallest glyph on the baseline.
HEIGHTS = {"H": (0.85, 1.0), "x": (0.5, 0.85)}


class Line(NamedTuple):
    top: int  # its first row in the picture
    glyphs: list[Raster]  # its glyphs, from left to right
    touching: list[Raster]  # runs of letters that touch, and so can't be cut apart


def pictures_in(ink: Ink, whole: Picture, base: Sample, file: File, judge: Judge) -> list[Picture]:
    """Return a picture for each glyph of the text in `ink`, or none if it is not text.

    `whole` is the picture that the ink came from, and `base` gives the glyphs their font.
    """
    found: list[tuple[Line, list[Sample]]] = []
    main_text: list[Raster] = []  # the glyphs of the commonest size
    left_out = 0
    for layer in layers_of(ink):
        lines = _lines_of(layer, file)
        glyphs = [glyph for line in lines for glyph in line.glyphs]
        touching = sum(len(line.touching) for line in lines)
        if whole.form == "drawn" and (touching or layer.other_pieces):
            break  # A text file has no sprites, so this is more likely a table of numbers.
        is_cut = len(glyphs) >= (1 - TOUCHING) * (len(glyphs) + touching)
        if not main_text and not (is_cut and _are_letters(glyphs, layer.ink, whole, judge)):
            break
        other_pieces = layer.other_pieces
        if main_text and not (is_cut and _is_more_text(glyphs, main_text, judge)):
            left_out += len(glyphs) + touching
            continue
        main_text = main_text or glyphs
        _check_no_line_is_lost(lines, glyphs, file)
        samples = _placed(glyphs, base, judge)
        found += [(line, [next(samples) for _ in line.glyphs]) for line in lines if line.glyphs]
        left_out += touching
    if not found:
        return []
    if left_out := left_out + other_pieces:
        what = f"{counted(left_out, 'piece')} of {file.source.name}"
        file.notes.append(f"Left out {what}, not of the size of its letters.")
    found.sort(key=lambda each: each[0].top)
    file.layout += "".join(f"{layout(line.glyphs)}\n" for line, _ in found)
    return [Picture(sample) for _, samples in found for sample in samples]


def _lines_of(layer: Layer, file: File) -> list[Line]:
    """Cut text at its blank rows and columns."""
    ink = layer.ink
    if len(ink) > MOST_ROWS:
        return []
    lines, count = [], 0
    for top, parts in lines_in(ink):
        count += len(parts)
        file.source.check_glyphs(count)
        file.source.progress(0, 1)
        widest = max(SIDE + 1, WIDEST * max(len(part.ink) for part in parts))
        glyphs = [part for part in parts if part.ink.shape[1] <= widest]
        touching = [part for part in parts if part.ink.shape[1] > widest]
        lines.append(Line(layer.top + top * layer.zoom, glyphs, touching))
    return lines


def _check_no_line_is_lost(lines: Sequence[Line], glyphs: Sequence[Raster], file: File) -> None:
    """Refuse a text if a whole line of it is letters that touch. A thin rule is no such line."""
    usual_height = mode(len(glyph.ink) for glyph in glyphs)
    for number, line in enumerate(lines, 1):
        if not line.glyphs and any(len(part.ink) >= usual_height for part in line.touching):
            cause = f"the letters of line {number} of its text touch, so they can't be cut apart"
            raise file.source.error(f"{cause}; crop the picture to the other lines")


def _are_letters(parts: Sequence[Raster], whole: Ink, picture: Picture, judge: Judge) -> bool:
    """Return whether the parts of the ink `whole` are letters, and not one letter's strokes."""
    shapes = _shapes(parts)
    if len(parts) < 2 or 3 * len(shapes) < len(parts):
        return False
    if max(whole.shape) <= SIDE and (len(whole) > LOWEST or len(shapes) < 2):
        return False
    score = _legibility(shapes, judge)
    is_long = max(whole.shape) > 2 * max(len(ink) for ink in shapes)
    if len(shapes) > 2 or (is_long and len(shapes) > 1):
        return score > (LEGIBLE if picture.form == "drawn" else LEGIBLE_IN_IMAGE)
    if picture.origin == "name" or sum(2 * len(part.ink) > len(whole) for part in parts) < 2:
        return False
    return score > judge.legibility([fit(whole)]) + LEAD


def _is_more_text(parts: Sequence[Raster], main_text: Sequence[Raster], judge: Judge) -> bool:
    """Return whether parts of another size than the main text are letters too, and not sprites."""
    least = min(LEGIBLE_BESIDE_TEXT, ORNATE * _legibility(_shapes(main_text), judge))
    shapes = _shapes(parts)
    return 3 * len(shapes) >= len(parts) and _legibility(shapes, judge) > least


def _legibility(shapes: Sequence[Ink], judge: Judge) -> float:
    return judge.legibility([fit(ink) for ink in some_of(shapes, JUDGED)])


def _shapes(parts: Sequence[Raster]) -> list[Ink]:
    """Return the ink of the parts that are more than bars and dots."""
    large = [part.ink for part in parts if part.ink.shape[1] > 2 and len(part.ink) > 3]
    return [ink for ink in large if ink.mean() < SOLID]


def _placed(glyphs: Sequence[Raster], base: Sample, judge: Judge) -> Iterator[Sample]:
    """Put glyphs on the grid exactly as an import of their font would, so that the two match."""
    standing = [len(glyph.ink) for glyph in glyphs if glyph.bottom == 0]
    tallest, guides = max(standing, default=0), {}
    for letter, (low, high) in HEIGHTS.items():
        if heights := [height for height in standing if low < height / tallest <= high]:
            guides[letter] = Raster(np.ones((mode(heights), 1), bool), 0, -mode(heights), 0)
    placer = Placer.measure(guides, has_baseline=False)
    known: dict[object, Sample] = {}
    for glyph in glyphs:
        key = glyph.picture, glyph.top
        if key not in known:
            # A capital that is too large for the grid is shrunk differently from other characters.
            may_be_capital = max(glyph.ink.shape) > SIDE and -glyph.top == placer.capital
            placed = placer.sample(glyph, "", _character(glyph, judge) if may_be_capital else "")
            known[key] = base._replace(glyph=placed.glyph, drop=placed.drop)
        yield known[key]


def _character(raster: Raster, judge: Judge) -> str:
    """Return the character that a glyph as tall as a capital is most like.

    Of o and O, that is O.
    """
    glyph = fit(raster.ink)
    best = judge.best_match(glyph)
    return best.upper() if best.upper() in judge.matches([glyph])[0] else best
