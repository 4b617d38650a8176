"""Read an image of one letter, a sheet or lines of text, on plain or transparent backgrounds."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, ImageStat

from som_tui.formats.fit import Ink, crop, rows_of
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import CELLS, Face, exported_face
from som_tui.formats.read.images.backgrounds import has_hidden_text, text_on_backgrounds
from som_tui.formats.read.labels import from_name
from som_tui.formats.read.source import TOO_MANY_PIXELS, OtherKind, Picture, Source, Tone
from som_tui.formats.write.png import ACROSS

# Each pixel's grey level from 0 to 255, in an array of the shape (rows, columns).
Tones = NDArray[np.uint8]

WORKING_SIZE = 1024  # A larger image is reduced to about this many pixels to a side.
# An image in few colours is not reduced, unless it has more pixels than this to a side.
LARGEST_SCREEN = 4096
FEW_COLOURS = 16
# An image with more colours than this is never taken for a screenshot of pixel text.
MANY_COLOURS = 4096
# The most pixels in a sheet of letters that --size cuts up, since a sheet can't be reduced first.
LARGEST_SHEET = 4_000_000
CONTRAST = 24  # Grey levels that differ by less than this, out of 255, are noise on one colour.
# Ink is told from background by brightness, unless red, green or blue varies this many times as
# much.
COLOURED = 3
# An image is taken for a photograph if splitting its pixels into dark and light accounts for no
# more than this share of the variance of their grey levels.
TWO_TONES = 0.92
THUMBNAIL = 32  # An image under this many pixels to a side is never taken for a photograph.
# In an image with transparent parts, the opaque part is the letter. But if that part has two shades
# and fills this share of its bounding box, it is the background that the letter is drawn on.
CARD = 0.75


def read(source: Source) -> Iterator[Picture | Face]:
    """Yield the image's picture, or its font if it is a sheet that som-tui exported."""
    with decoding(source, "an image"):
        image, texts = _decoded(source)
    tones, opaque = _tones(image)
    ink, tone = _ink(image, tones, opaque, source)
    if not ink.any():
        raise source.error("the image is all one colour; use one that shows a letter")
    if stated := CELLS.search(comment := str(texts.get("Comment"))):
        width, height = size = int(stated["width"]), int(stated["height"])
        is_whole = image.width == ACROSS * width and image.height % height == 0  # It may be edited.
        if is_whole and not tone and source.options.size in (None, size):
            cells = ink.reshape(-1, height, ACROSS, width).swapaxes(1, 2).reshape(-1, height, width)
            yield exported_face(cells, comment, str(texts.get("Copyright", "")))
            return
    picture = from_name(source, image=True)._replace(rows=rows_of(ink), tone=tone, form="image")
    is_photo = tone and opaque.all() and _has_many_tones(tones, ink)
    yield picture._replace(form="photo") if is_photo else picture


def _decoded(source: Source) -> tuple[Image.Image, dict[Any, Any]]:
    """Decode the image upright, in RGBA and no larger than needed. Also returns its metadata."""
    Image.init()
    formats = [format for format in Image.ID if format != "EPS"]  # That would run Ghostscript.
    try:
        image = Image.open(BytesIO(source.data), formats=formats)
    except Image.DecompressionBombError:
        raise source.error(TOO_MANY_PIXELS) from None
    source.check_pixels(*image.size)
    is_sheet = source.options.size not in (None, image.size)
    if is_sheet and image.width * image.height > LARGEST_SHEET:
        limit = f"{LARGEST_SHEET // 10**6} megapixels, the limit for a sheet that --size cuts"
        raise OtherKind(source.error(f"it is larger than {limit}; scale it down"))
    if not is_sheet:
        image.draft("RGB", (WORKING_SIZE, WORKING_SIZE))
    image.load()
    factor = 1 if is_sheet else max(1, max(image.size) // WORKING_SIZE)
    if factor > 1 and max(image.size) <= LARGEST_SCREEN and image.mode in ("P", "L", "RGB", "RGBA"):
        factor = 1 if image.getcolors(FEW_COLOURS) else factor
    small = _reduced(image, factor)
    with suppress(Exception):  # A damaged tag says nothing about the pixels.
        turn = ExifTags.Base.Orientation
        small.getexif()[turn] = image.getexif()[turn]
        ImageOps.exif_transpose(small, in_place=True)
    return small, image.info


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Shrink an image by `factor` and convert it to RGBA, a band at a time to save memory."""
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
    """Return each pixel's grey level (its tone), and whether it is opaque.

    The tone is the brightness, unless one of red, green and blue varies far more than that.
    """
    *colours, alpha = image.split()
    opaque = np.asarray(alpha) > np.asarray(alpha).max() // 2
    grey = image.convert("L")
    if opaque.any() and not colours[0] == colours[1] == colours[2]:
        mask = Image.fromarray(opaque)
        spreads = ImageStat.Stat(image, mask).stddev[:3]
        if max(spreads) > COLOURED * ImageStat.Stat(grey, mask).stddev[0]:
            grey = colours[spreads.index(max(spreads))]
    return np.asarray(grey), opaque


def _ink(image: Image.Image, tones: Tones, opaque: Ink, source: Source) -> tuple[Ink, Tone]:
    """Return the pixel text of an opaque image in flat colours, or else the image's darker part."""
    counts: list[Any] = image.getcolors(MANY_COLOURS) or []
    if source.options.ink or not counts or any(colour[3] < 255 for _, colour in counts):
        return _darker(tones, opaque)
    colours = np.asarray(image).view(np.uint32)[..., 0]
    text = text_on_backgrounds(colours)
    found: tuple[Ink, Tone] = _darker(tones, opaque) if text is None else (text, "")
    may_hide_text = len(counts) > 2 and (text is not None or len(counts) <= FEW_COLOURS)
    is_taken_as_it_is = source.options.force or source.options.size
    if may_hide_text and not is_taken_as_it_is and has_hidden_text(colours, found[0]):
        cause = "some of its text can't be told from what is behind it"
        raise source.error(f"{cause}; crop it to text on one plain background")
    return found


def _darker(tones: Tones, opaque: Ink) -> tuple[Ink, Tone]:
    """Find the opaque pixels of a cut-out shape, or else the darker of the image's two shades."""
    counts = np.bincount(tones[opaque], minlength=256)
    seen = np.flatnonzero(counts)
    one_colour = not seen.size or np.ptp(seen) < CONTRAST
    if not opaque.all() and (one_colour or crop(opaque).mean() < CARD):
        return opaque, ""
    if one_colour:
        return ~opaque, ""
    pixels, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    last_dark = (seen[0] + seen[-1] - 1) // 2
    for _ in range(8):  # The threshold settles halfway between the dark mean and the light mean.
        dark = sums[last_dark] / pixels[last_dark]
        light = (sums[-1] - sums[last_dark]) / (pixels[-1] - pixels[last_dark])
        last_dark = np.ceil((dark + light) / 2).astype(int) - 1
    mostly_dark = 2 * pixels[last_dark] > pixels[-1]
    return np.where(opaque, tones <= last_dark, mostly_dark), "dark"


def _has_many_tones(tones: Tones, dark: Ink) -> bool:
    """Return whether the grey levels are spread out as in a photograph, and not just two."""
    if max(dark.shape) < THUMBNAIL:
        return False
    share = dark.mean()
    between = share * (1 - share) * (tones[dark].mean() - tones[~dark].mean()) ** 2
    return bool(between <= TWO_TONES * tones.var(dtype=np.float32))
