"""Builds the set of glyphs that the shipped units are trained on.

Here a sample's `font` holds the name of its source, such as "penned" or "bitmap".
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

# How many glyphs to take from each source, by kind of character. If the fonts have too few, they
# are repeated. No units are shipped for punctuation ("others"), but it is trained on so that the
# network's inputs can tell its marks apart when a user teaches them.
COUNTS = {
    "penned": {"capitals": 200_000, "digits": 65_000, "small": 26_000},
    "typeset": {"capitals": 100_000, "digits": 30_000, "small": 56_000},
    # These are typeset with no style applied. Misreading plain letters matters most.
    "plain": {"capitals": 26_000, "digits": 12_000, "small": 26_000},
    # These come from small bitmap fonts. They and the imported capitals are also added restyled.
    "bitmap": {"capitals": 40_000, "digits": 9_000, "small": 18_000, "others": 8_000},
    "imported": {"capitals": 52_000, "digits": 8_000, "small": 12_000, "others": 8_000},
    "resized": {"capitals": 47_000, "digits": 8_000, "small": 12_000},
}
SCRIBBLES = 12_000
TEMPLATE_COPIES = 50
BLOCK_COPIES = 30

# These characters are still legible when no row or column has a gap in its ink.
GAPLESS = tuple("IJLT147fjlrt")


def drawn(rng: Generator) -> list[Sample]:
    """Generate the samples that need no font file. Scribbles and solid blocks get no letter."""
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
    """Return random grids, with ink in 20% to 70% of their cells."""
    inked = rng.uniform(0.2, 0.7, (count, 1, 1)) * SIDE**2
    order = rng.random((count, SIDE**2)).argsort(axis=1).reshape(count, SIDE, SIDE)
    return [place(ink) for ink in order < inked]


def printed(paths: Sequence[Path], rough: Network, rng: Generator) -> list[Sample]:
    """Return training samples from those font files that the network `rough` finds legible."""
    by_source: dict[str, list[Sample]] = {"bitmap": [], "imported": [], "resized": []}
    for path in paths:
        samples = fonts.imported(path, rough)
        by_source["bitmap" if fonts.SMALL.search(path.name) else "imported"] += samples
        if samples and path.suffix in fonts.OUTLINES:
            by_source["resized"] += fonts.resized(path, [str(s.letter) for s in samples], rng)
    return mixed(by_source, rng)


def mixed(by_source: dict[str, list[Sample]], rng: Generator) -> list[Sample]:
    """Pick as many samples from each source as `COUNTS` asks, and add restyled copies of some."""
    chosen = {source: _picked(samples, source, rng) for source, samples in by_source.items()}
    bases = chosen["bitmap"] + [s for s in chosen["imported"] if s.letter in CAPITALS]
    grids = cells([sample.glyph for sample in bases]).reshape(-1, SIDE, SIDE) > 0
    styled = [
        Sample(fit(restyled(crop(ink), rng)), "restyled", sample.letter)
        for sample, ink in zip(bases, grids, strict=True)
    ]
    return _without_collapsed([s for samples in (*chosen.values(), styled) for s in samples])


def _picked(samples: Sequence[Sample], source: str, rng: Generator) -> list[Sample]:
    """Pick `COUNTS[source]` samples at random, counting a shape that many fonts share only once."""
    distinct = {(s.letter, s.glyph.cornered()): s._replace(font=source) for s in samples}.values()
    chosen: list[Sample] = []
    for kind, count in COUNTS[source].items():
        of_kind = [sample for sample in distinct if kind_of(str(sample.letter)) == kind]
        chosen += (of_kind[index] for index in np.resize(rng.permutation(len(of_kind)), count))
    return chosen


def _without_collapsed(samples: Sequence[Sample]) -> list[Sample]:
    """Return the samples without the letters and digits that have become illegible.

    Those are solid blobs, glyphs with no gap in any row or column although their character needs
    one, and any narrow V with a long stem, which looks like a Y.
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
