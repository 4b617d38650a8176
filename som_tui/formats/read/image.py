"""An image of one letter: dark on light, light on dark, or on a transparent ground."""

import re
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from som_tui.formats.decoding import decoding
from som_tui.formats.fit import Ink, crop, fit, place
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.source import Source
from som_tui.glyph import SIDE, Glyph
from som_tui.network import untrained
from som_tui.sample import Sample

Tones = NDArray[np.float32]  # (rows, columns), from 0 to 255

WORKING_SIZE = 1024  # pixels: a larger image is reduced to about this
CONTRAST = 24  # of 255: tones closer than this are noise on one colour
CARD = 0.75  # of its box: an opaque shape this full, in two tones, is a card with a letter on it
MARGIN = 0.97  # of the border: a tone that has this much of it is the paper
SPANNING = 0.3  # of activation, for reaching all four edges, as a tightly cropped letter does
USUALLY_DARK = 0.05  # of activation: light is ink only if it leads by this
SPECK = 0.01  # of the ink: less than this, off by itself, is dust
MAGNIFIED = range(5, SIDE + 1)  # cells along a magnified glyph; any block would pass for fewer

_NAMED_FOR_LETTER = re.compile(r"([A-Za-z])([ _-]+\(?\d+\)?)?")  # A, a, A-2, A (2)


def read(source: Source) -> list[Sample]:
    """`Slab/A.png` is the A of the font Slab. Any other name is the font's, with no letter."""
    with decoding(source, "a PNG, JPEG or PBM image"):
        tones, opaque = _decoded(source)
    dark = _darker(tones, opaque)
    if dark is None:
        raise source.error("the image is all one colour; use one that shows a letter")
    glyph = _letter_in(dark)
    if named := _NAMED_FOR_LETTER.fullmatch(source.path.stem):
        folder = source.path.absolute().parent.resolve().name
        return [Sample(glyph, source.font_called(folder), named[1].upper(), taught=True)]
    return [Sample(glyph, source.font)]


def _decoded(source: Source) -> tuple[Tones, Ink]:
    try:
        image: Image.Image = Image.open(BytesIO(source.data), formats=("PNG", "JPEG", "PPM"))
    except Image.DecompressionBombError:
        raise source.too_many_pixels() from None
    source.check_pixels(*image.size)
    image.draft("L", (WORKING_SIZE, WORKING_SIZE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Converting 16 bits to 8 would clip them.
        image = image.convert("I").point(lambda tone: tone / 257)
    image = image.convert("LA" if image.has_transparency_data else "L")
    image = image.reduce(max(1, max(image.size) // WORKING_SIZE)).convert("LA")
    tones, alpha = np.asarray(image, np.float32).transpose(2, 0, 1)
    return tones, alpha > alpha.max() / 2


def _darker(tones: Tones, opaque: Ink) -> Ink | None:
    """Split the image in two, by its transparency or else by its tones."""
    if not opaque.any():
        return None
    seen = tones[opaque]
    one_colour = np.ptp(seen) < CONTRAST
    if not opaque.all() and (one_colour or crop(opaque).mean() < CARD):
        return opaque
    if one_colour:
        return None
    threshold = (seen.min() + seen.max()) / 2
    for _ in range(8):  # It settles halfway between the two sides' means.
        threshold = (seen[seen < threshold].mean() + seen[seen >= threshold].mean()) / 2
    dark: Ink = np.where(opaque, tones, np.median(seen)) < threshold
    return dark


def _letter_in(dark: Ink) -> Glyph:
    """Paper surrounds a letter. With no margin, the ink is the tone that looks more like one."""
    border = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).mean()
    if max(border, 1 - border) >= MARGIN:
        return _on_grid(~dark if border > 0.5 else dark)
    glyphs = _on_grid(dark), _on_grid(~dark)
    likeness = [
        reading.winner.activation + SPANNING * (crop(ink).shape == ink.shape)
        for reading, ink in zip(untrained("shape").read_all(glyphs), (dark, ~dark), strict=True)
    ]
    return glyphs[likeness[1] > likeness[0] + USUALLY_DARK]


def _on_grid(ink: Ink) -> Glyph:
    if ink.shape == (SIDE, SIDE):
        return place(ink)
    ink = crop(_dusted(_dusted(ink).T).T)
    size = cell_height([ink, ink.T], (max(ink.shape) / cells for cells in MAGNIFIED))
    return fit(cells_of(ink, size, size) if size else ink)


def _dusted(ink: Ink) -> Ink:
    """Clear each band of rows that lies between blank ones and holds next to no ink."""
    amounts = ink.sum(axis=1)
    bands = np.cumsum(amounts == 0)
    totals = np.bincount(bands, amounts)
    kept: Ink = totals[bands] >= min(SPECK * amounts.sum(), totals.max())
    return ink & kept[:, None]
