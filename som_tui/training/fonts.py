"""Training glyphs from the fonts of Debian packages."""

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
# X11 and console fonts come once for each character set, and the Latin one is enough.
BITMAPS = re.compile(r"(ISO8859-1|/cl[BIR][\dx]+)\.pcf\.gz$|/(Lat15-|[a-z])[^/]*\.psf\.gz$")
# A name that ends in a size of 10 or less: its capitals were drawn for a grid as small as ours.
SMALL = re.compile(r"\D(0?[5-9]|10)(-ISO8859-1)?\.p.f\.gz$")
# The share of a font's characters that the rough network must read, or they are only ornament.
# Small letters need more, since small capitals in their place would pass for half of them.
LEGIBLE = {"capitals": 0.5, "digits": 0.6, "small": 0.7}
LARGE = 64  # pixels to the em, for fitting
HINTED = range(7, 11)  # pixels to the em, at which capitals fit the grid as they are
LOWEST = 5  # cells: a capital that is shrunk further is a smudge


def files(packages: Sequence[str]) -> list[Path]:
    """The font files of just these packages, whatever else is installed."""
    listing = subprocess.run(["dpkg", "--listfiles", *packages], capture_output=True, text=True)
    if listing.returncode:
        raise UserError(f"fonts are missing; run: apt-get install {' '.join(packages)}")
    names = sorted(set(listing.stdout.splitlines()))
    paths = (Path(name) for name in names if name.endswith(OUTLINES) or BITMAPS.search(name))
    return [path for path in paths if not path.is_symlink()]


def imported(path: Path, rough: Network) -> list[Sample]:
    """ASCII as an import would give it, without each kind of character that is hardly legible."""
    try:
        samples = formats.load([str(path)], Options(characters="ascii")).samples
    except UserError:
        return []
    legible = set()
    for kind, least in LEGIBLE.items():
        own = [sample for sample in samples if kind_of(str(sample.letter)) == kind]
        readings = rough.read_all([sample.glyph for sample in own], kind)
        right = sum(r.letter == sample.letter for r, sample in zip(readings, own, strict=True))
        if own and right >= least * len(own):
            legible.add(kind)
    if legible == set(LEGIBLE):
        legible.add("others")
    return [sample for sample in samples if kind_of(str(sample.letter)) in legible]


def resized(path: Path, letters: Sequence[str], rng: Generator) -> Iterator[Sample]:
    """An outline font's characters in other sizes and weights than an import gives."""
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
    mask = font.getmask(letter, mode)
    ink = np.array(mask, np.uint8).reshape(mask.size[::-1]) > 127
    return crop(ink) if ink.any() else ink[:0]
