"""Reads training glyphs from the fonts of Debian packages."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import ImageFont

from som_tui import formats
from som_tui.characters import kind_of
from som_tui.errors import UserError
from som_tui.formats.fit import Ink, crop, fit
from som_tui.glyph import SIDE
from som_tui.network.base import Network
from som_tui.options import Options
from som_tui.sample import Sample
from som_tui.training.strokes import SHORT

OUTLINES = (".ttf", ".otf")
# Matches the bitmap fonts to use. Each comes in many character sets, and the Latin one is enough.
BITMAPS = re.compile(r"(ISO8859-1|/cl[BIR][\dx]+)\.pcf\.gz$|/(Lat15-|[a-z])[^/]*\.psf\.gz$")
# Matches bitmap fonts of size 10 or less, whose capitals were drawn for a grid about as small as
# 7x7.
SMALL = re.compile(r"\D(0?[5-9]|10)(-ISO8859-1)?\.p.f\.gz$")
# The share of each kind of character that the rough network must read correctly, or the font's
# glyphs of that kind are left out. The share is higher for small letters, because a font with small
# capitals in their place would get half of them right.
LEGIBLE = {"capitals": 0.5, "digits": 0.6, "small": 0.7}
LARGE = 64  # the font size, in pixels, at which a glyph is drawn before it is shrunk to the grid
HINTED = range(7, 11)  # the font sizes, in pixels, at which capitals fit the grid without shrinking
LOWEST = 5  # the least height of a glyph, in cells; anything shorter is illegible


def files(packages: Sequence[str]) -> list[Path]:
    """Return the font files that belong to these Debian packages."""
    listing = subprocess.run(["dpkg", "--listfiles", *packages], capture_output=True, text=True)
    if listing.returncode:
        raise UserError(f"fonts are missing; run: apt-get install {' '.join(packages)}")
    names = sorted(set(listing.stdout.splitlines()))
    paths = (Path(name) for name in names if name.endswith(OUTLINES) or BITMAPS.search(name))
    return [path for path in paths if not path.is_symlink()]


def imported(path: Path, rough: Network) -> list[Sample]:
    """Import a font's ASCII glyphs, leaving out any kind of character that `rough` can't read."""
    try:
        samples = formats.load([str(path)], Options(characters="ascii")).samples
    except UserError:
        return []
    legible = set()
    for kind, least in LEGIBLE.items():
        of_kind = [sample for sample in samples if kind_of(str(sample.letter)) == kind]
        readings = rough.read_all([sample.glyph for sample in of_kind], kind)
        right = sum(r.letter == sample.letter for r, sample in zip(readings, of_kind, strict=True))
        if of_kind and right >= least * len(of_kind):
            legible.add(kind)
    if legible == set(LEGIBLE):
        legible.add("others")
    return [sample for sample in samples if kind_of(str(sample.letter)) in legible]


def resized(path: Path, letters: Sequence[str], rng: Generator) -> Iterator[Sample]:
    """Yield an outline font's characters in sizes and weights that an import wouldn't give."""
    large = ImageFont.truetype(path, LARGE)
    hinted = [ImageFont.truetype(path, size) for size in HINTED]
    for letter in letters:
        if kind_of(letter) not in LEGIBLE:
            continue
        if (ink := _drawn(large, letter, "L")).any():
            for height in (LOWEST if letter in SHORT else SIDE, int(rng.integers(LOWEST, SIDE))):
                aspect = ink.shape[1] / ink.shape[0] * rng.uniform(1, 1.5)
                width = int(np.clip(round(height * aspect), 1, SIDE))
                yield Sample(fit(ink, height, width, rng.uniform(0.5, 0.7)), path.stem, letter)
        for font in hinted:
            ink = _drawn(font, letter, "1")
            if len(ink) >= LOWEST and max(ink.shape) <= SIDE:
                yield Sample(fit(ink), path.stem, letter)


def _drawn(font: ImageFont.FreeTypeFont, letter: str, mode: str) -> Ink:
    """Render a character, cropped to its ink. `mode` is Pillow's: "L" for grey, "1" for mono."""
    mask = font.getmask(letter, mode)
    ink = np.array(mask, np.uint8).reshape(mask.size[::-1]) > 127
    return crop(ink) if ink.any() else ink[:0]
