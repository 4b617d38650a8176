"""An image of one letter, or a sheet of them: on any plain ground, or a transparent one."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from som_tui.formats.fit import Ink, crop, fit, place
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.read.cells import BadPicture
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.labels import from_name
from som_tui.formats.read.paper import MARGIN, are_negatives, border_share, cut_up
from som_tui.formats.read.pictures import samples_in
from som_tui.formats.read.several import check_one_letter, is_busy
from som_tui.formats.read.source import TOO_MANY_PIXELS, OtherKind, Source
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import Sample

Tones = NDArray[np.uint8]  # (rows, columns)

WORKING_SIZE = 1024  # pixels: a larger image is reduced to about this
LARGEST_SHEET = 4_000_000  # pixels in an image that `--size` cuts, which can't be reduced
CONTRAST = 24  # of 255: tones closer than this are noise on one colour
COLOURED = 3  # times: a colour that varies this much more than the brightness shows the letter
TWO_TONES = 0.92  # of the variance of tones lies between ink and paper, unless it is a photograph
THUMBNAIL = 32  # pixels: in a smaller image, the edges of strokes are most of the ink
CARD = 0.75  # of its box: an opaque shape this full, in two tones, is a card with a letter on it
SPANNING = 0.1  # of score, for reaching all four edges, as a tightly cropped letter does
USUALLY_DARK = 0.05  # of score: light is ink only if it leads by this
SPECK = 0.01  # of the ink: less than this, off by itself, is dust
MAGNIFIED = range(5, SIDE + 1)  # cells along a magnified glyph; any block would pass for fewer


def read(source: Source) -> Iterator[Sample]:
    with decoding(source, "an image"):
        image = _decoded(source)
    tones, opaque = _tones(image)
    dark = _darker(tones, opaque)
    if dark is None:
        raise source.error("the image is all one colour; use one that shows a letter")
    base = from_name(source, image=True)
    if opaque.all() and not source.options.force and _is_photograph(tones, dark, base):
        cause = "it seems to be a photograph, not a letter on a plain ground; --force takes it"
        raise OtherKind(source.error(cause))
    try:
        size = source.options.size
        if size and (image.width > size[0] or image.height > size[1]):
            dark_paper = are_negatives(cut_up(dark, size), source.recognise)
            rows = [row.tobytes().decode() for row in np.where(dark ^ dark_paper, b"#", b".")]
            yield from samples_in(rows, source.unlabelled(), source)
            return
        ink = _ink(dark, source)
        if max(ink.shape) > SIDE and not size:
            check_one_letter(_cleaned(ink), bool(base.letter), source)
        yield base._replace(glyph=_on_grid(ink))
    except BadPicture as error:
        raise source.error(error) from None


def _decoded(source: Source) -> Image.Image:
    """Upright, in RGBA, and no larger than is needed."""
    Image.init()
    formats = [format for format in Image.ID if format != "EPS"]  # That would run Ghostscript.
    try:
        image = Image.open(BytesIO(source.data), formats=formats)
    except Image.DecompressionBombError:
        raise source.error(TOO_MANY_PIXELS) from None
    source.check_pixels(*image.size)
    whole = source.options.size not in (None, image.size)
    if whole and image.width * image.height > LARGEST_SHEET:
        limit = f"{LARGEST_SHEET // 10**6} megapixels, the limit for a sheet that --size cuts"
        raise OtherKind(source.error(f"it is larger than {limit}; scale it down"))
    if not whole:
        image.draft("RGB", (WORKING_SIZE, WORKING_SIZE))
    image.load()
    small = _reduced(image, 1 if whole else max(1, max(image.size) // WORKING_SIZE))
    with suppress(Exception):  # A damaged tag says nothing about the pixels.
        turn = ExifTags.Base.Orientation
        small.getexif()[turn] = image.getexif()[turn]
        ImageOps.exif_transpose(small, in_place=True)
    return small


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Convert a band at a time, so that a large image is never in memory twice."""
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    deep = image.mode.startswith(("I", "F"))  # Converting these to 8 bits would clip them.
    highest = float(np.asarray(image).max()) if deep else 0
    for top in range(0, image.height, 64 * factor):
        band = image.crop((0, top, image.width, min(top + 64 * factor, image.height)))
        if highest > 0:
            band = Image.fromarray(np.asarray(band, np.float32) * np.float32(255 / highest))
        small.paste(band.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _tones(image: Image.Image) -> tuple[Tones, Ink]:
    """The brightness, or the one colour that shows far more, and where the image is opaque."""
    *colours, alpha = map(np.asarray, image.split())
    opaque = alpha > alpha.max() / 2
    grey = np.asarray(image.convert("L"))
    if not opaque.any():
        return grey, opaque
    colour = max(colours, key=lambda tones: tones[opaque].std())
    return colour if colour[opaque].std() > COLOURED * grey[opaque].std() else grey, opaque


def _darker(tones: Tones, opaque: Ink) -> Ink | None:
    """Split the image in two, by its transparency or else by its tones."""
    if not opaque.any():
        return None
    seen = tones[opaque].astype(np.float32)
    one_colour = np.ptp(seen) < CONTRAST
    if not opaque.all() and (one_colour or crop(opaque).mean() < CARD):
        return opaque
    if one_colour:
        return None
    threshold = (seen.min() + seen.max()) / 2
    for _ in range(8):  # It settles halfway between the two sides' means.
        threshold = (seen[seen < threshold].mean() + seen[seen >= threshold].mean()) / 2
    dark: Ink = np.where(opaque, tones < threshold, np.median(seen) < threshold)
    return dark


def _is_photograph(tones: Tones, dark: Ink, base: Sample) -> bool:
    """It has many tones and many strokes. With no label, an uneven border or a blob will do."""
    if max(dark.shape) < THUMBNAIL:
        return False
    share, border = dark.mean(), border_share(dark)
    between = share * (1 - share) * (tones[dark].mean() - tones[~dark].mean()) ** 2
    if between > TWO_TONES * tones.var():
        return False
    ink = _cleaned(~dark if border > 0.5 else dark)
    height, width = ink.shape
    middle = ink[height // 4 : height - height // 4, width // 4 : width - width // 4]
    is_round = middle.mean() > MARGIN and height < 2 * width
    return is_busy(ink) or (not base.letter and (max(border, 1 - border) < MARGIN or is_round))


def _ink(dark: Ink, source: Source) -> Ink:
    dark_spans, light_spans = (crop(ink).shape == ink.shape for ink in (dark, ~dark))
    lead = USUALLY_DARK + SPANNING * (dark_spans - light_spans)
    return ~dark if are_negatives([dark], source.recognise, _on_grid, lead) else dark


def _on_grid(ink: Ink) -> Glyph:
    if ink.shape == (SIDE, SIDE):
        return place(ink)
    ink = _cleaned(ink)
    size = cell_height([ink, ink.T], (max(ink.shape) / cells for cells in MAGNIFIED))
    return fit(cells_of(ink, size, size) if size else ink)


def _cleaned(ink: Ink) -> Ink:
    return crop(_dusted(_dusted(ink).T).T)


def _dusted(ink: Ink) -> Ink:
    """Clear each band of rows that lies between blank ones and holds next to no ink."""
    amounts = ink.sum(axis=1)
    bands = np.cumsum(amounts == 0)
    totals = np.bincount(bands, amounts)
    kept: Ink = totals[bands] >= min(SPECK * amounts.sum(), totals.max())
    return ink & kept[:, None]
