"""Which glyphs the shipped units are trained on, and how many of each kind.

A sample's font here is the name of its source.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from numpy.random import Generator

from som_tui.characters import CAPITALS, LISTED, kind_of
from som_tui.formats.fit import crop, fit, place
from som_tui.glyph import SIDE, Glyph
from som_tui.network.base import Network, cells
from som_tui.network.shape.features import extent
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.training import fonts
from som_tui.training.strokes import penned, typeset
from som_tui.training.styles import restyled

# Glyphs from each source, by kind of character. Where fonts give fewer, they are repeated.
# Punctuation ships no units. It is here so that the inputs keep what tells its marks apart.
COUNTS = {
    "penned": {"capitals": 200_000, "digits": 65_000, "small": 26_000},
    "typeset": {"capitals": 100_000, "digits": 30_000, "small": 56_000},
    # Typeset in no style, because these above all must never be misread.
    "plain": {"capitals": 26_000, "digits": 12_000, "small": 26_000},
    # From small bitmap fonts. These and the imported capitals also come again, restyled.
    "bitmap": {"capitals": 40_000, "digits": 9_000, "small": 18_000, "others": 8_000},
    "imported": {"capitals": 52_000, "digits": 8_000, "small": 12_000, "others": 8_000},
    "resized": {"capitals": 47_000, "digits": 8_000, "small": 12_000},
}
SCRIBBLES = 12_000
TEMPLATE_COPIES = 50
BLOCK_COPIES = 30

GAPLESS = tuple("IJLT147fjlrt")  # the characters that can do without a counter or a notch


def drawn(rng: Generator) -> list[Sample]:
    """All that needs no font. Scribbles and solid blocks have no letter."""
    samples = [Sample(glyph, "template", letter) for letter, glyph in TEMPLATES.items()]
    samples *= TEMPLATE_COPIES
    makers = {
        "penned": penned,
        "typeset": lambda letter, rng: restyled(typeset(letter, rng), rng),
        "plain": typeset,
    }
    for source, make in makers.items():
        for kind, count in COUNTS[source].items():
            letters = LISTED[kind] * (count // len(LISTED[kind]))
            samples += (Sample(fit(make(letter, rng)), source, letter) for letter in letters)
    samples = _without_collapsed(samples)
    samples += (Sample(glyph, "scribble") for glyph in scribbles(SCRIBBLES, rng))
    sizes = product(range(1, SIDE + 1), repeat=2)
    blocks = [
        place(np.ones((rows, columns), bool)) for rows, columns in sizes if rows < 2 * columns
    ]
    return samples + [Sample(glyph, "block") for glyph in blocks] * BLOCK_COPIES


def scribbles(count: int, rng: Generator) -> list[Glyph]:
    """Random grids, with ink in 20% to 70% of their cells."""
    inked = rng.uniform(0.2, 0.7, (count, 1, 1)) * SIDE**2
    order = rng.random((count, SIDE**2)).argsort(axis=1).reshape(count, SIDE, SIDE)
    return [place(ink) for ink in order < inked]


def printed(paths: Sequence[Path], rough: Network, rng: Generator) -> list[Sample]:
    """Glyphs from those font files that `rough` finds legible."""
    found: dict[str, list[Sample]] = {"bitmap": [], "imported": [], "resized": []}
    for path in paths:
        samples = fonts.imported(path, rough)
        found["bitmap" if fonts.SMALL.search(path.name) else "imported"] += samples
        if samples and path.suffix in fonts.OUTLINES:
            found["resized"] += fonts.resized(path, [str(s.letter) for s in samples], rng)
    return mixed(found, rng)


def mixed(found: dict[str, list[Sample]], rng: Generator) -> list[Sample]:
    """As many from each source as `COUNTS` asks, and some of them again in other styles."""
    chosen = {source: _some(samples, source, rng) for source, samples in found.items()}
    bases = chosen["bitmap"] + [s for s in chosen["imported"] if s.letter in CAPITALS]
    grids = cells([sample.glyph for sample in bases]).reshape(-1, SIDE, SIDE) > 0
    styled = [
        Sample(fit(restyled(crop(ink), rng)), "restyled", sample.letter)
        for sample, ink in zip(bases, grids, strict=True)
    ]
    return _without_collapsed([s for samples in (*chosen.values(), styled) for s in samples])


def _some(samples: Sequence[Sample], source: str, rng: Generator) -> list[Sample]:
    """A shape that many fonts share counts no more than a rare one."""
    distinct = {(s.letter, s.glyph.cornered()): s._replace(font=source) for s in samples}.values()
    chosen: list[Sample] = []
    for kind, count in COUNTS[source].items():
        own = [sample for sample in distinct if kind_of(str(sample.letter)) == kind]
        chosen += (own[index] for index in np.resize(rng.permutation(len(own)), count))
    return chosen


def _without_collapsed(samples: Sequence[Sample]) -> list[Sample]:
    """Drop a letter or digit that is a blob, or has no gap in any row or column but needs one.

    Drop also a narrow V with a long stem, which is a Y.
    """
    ink = cells([sample.glyph for sample in samples]).reshape(-1, SIDE, SIDE)
    height, width = extent(ink)[1], extent(ink.swapaxes(1, 2))[1]
    blob = (height < 3) | (ink.sum(axis=(1, 2)) == height * width) & (height < 2 * width)
    gapless = np.ones(len(ink), bool)
    for lines in (ink, ink.swapaxes(1, 2)):
        runs = lines[..., 0] + (lines[..., 1:] > lines[..., :-1]).sum(axis=2)
        gapless &= runs.max(axis=1) == 1
    collapsed = blob | gapless & [sample.letter not in GAPLESS for sample in samples]
    stemmed = (width == 3) & ((ink.sum(axis=2) == 1).sum(axis=1) >= 3)
    collapsed |= stemmed & [sample.letter == "V" for sample in samples]
    return [
        sample
        for sample, is_collapsed in zip(samples, collapsed, strict=True)
        if not is_collapsed or kind_of(str(sample.letter)) == "others"
    ]
