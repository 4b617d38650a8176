"""Which glyphs the shipped units are trained on, and how many of each kind."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from som_tui.formats.fit import crop, fit, place
from som_tui.glyph import LETTERS, SIDE, Glyph
from som_tui.network.base import Network, cells
from som_tui.network.promises import blobs
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.training import fonts
from som_tui.training.strokes import penned, typeset
from som_tui.training.styles import restyled

# Glyphs of each kind. Where fonts give fewer, they are repeated.
PENNED = 130_000
TYPESET = 90_000
PLAIN = 10_000  # typeset in no style, because these above all must never be misread
SMALL = 30_000  # from small bitmap fonts, and as many again restyled
IMPORTED = 36_000  # from the other fonts
RESIZED = 40_000
SCRIBBLES = 12_000
TEMPLATE = 1_300

GAPLESS = tuple("IJLT")  # the letters that can do without a counter or a notch


def drawn(rng: Generator) -> list[Sample]:
    """All that needs no font. Scribbles have no letter."""
    samples = _some(
        [Sample(g, "template", letter) for letter, g in TEMPLATES.items()], TEMPLATE, rng
    )
    for letter in LETTERS * (PENNED // len(LETTERS)):
        samples.append(Sample(fit(penned(letter, rng)), "penned", letter))
    for letter in LETTERS * (TYPESET // len(LETTERS)):
        samples.append(Sample(fit(restyled(typeset(letter, rng), rng)), "typeset", letter))
    for letter in LETTERS * (PLAIN // len(LETTERS)):
        samples.append(Sample(fit(typeset(letter, rng)), "plain", letter))
    samples += (Sample(glyph, "scribble") for glyph in scribbles(SCRIBBLES, rng))
    return _without_blobs(samples)


def scribbles(count: int, rng: Generator) -> list[Glyph]:
    """Random grids, with ink in 20% to 70% of their cells."""
    inked = rng.uniform(0.2, 0.7, (count, 1, 1)) * SIDE**2
    order = rng.random((count, SIDE**2)).argsort(axis=1).reshape(count, SIDE, SIDE)
    return [place(ink) for ink in order < inked]


def printed(paths: Sequence[Path], draft: Network, rng: Generator) -> list[Sample]:
    """Glyphs from those font files that `draft` finds legible."""
    small: list[Sample] = []
    imported: list[Sample] = []
    resized: list[Sample] = []
    for path in paths:
        samples = fonts.imported(path, draft)
        (small if fonts.SMALL.search(path.name) else imported).extend(samples)
        if samples and path.suffix in fonts.OUTLINES:
            resized += fonts.resized(path, rng)
    small = _some(small, SMALL, rng)
    grids = cells([sample.glyph for sample in small]).reshape(-1, SIDE, SIDE) > 0
    styled = [
        sample._replace(glyph=fit(restyled(crop(ink), rng)))
        for sample, ink in zip(small, grids, strict=True)
    ]
    return _without_blobs(
        small + styled + _some(imported, IMPORTED, rng) + _some(resized, RESIZED, rng)
    )


def _some(samples: Sequence[Sample], count: int, rng: Generator) -> list[Sample]:
    """A shape that many fonts share counts no more than a rare one."""
    distinct = list({(s.letter, s.glyph.cornered()): s for s in samples}.values())
    return [distinct[index] for index in np.resize(rng.permutation(len(distinct)), count)]


def _without_blobs(samples: Sequence[Sample]) -> list[Sample]:
    """Drop what has collapsed: a letter with no gap along any row or column, where it needs one."""
    glyphs = [sample.glyph for sample in samples]
    ink = cells(glyphs).reshape(-1, SIDE, SIDE) > 0
    gapless = np.ones(len(ink), bool)
    for lines in (ink, ink.swapaxes(1, 2)):
        runs = lines[..., 0] + (lines[..., 1:] > lines[..., :-1]).sum(axis=2)
        gapless &= runs.max(axis=1) == 1
    collapsed = blobs(glyphs) | gapless & [sample.letter not in GAPLESS for sample in samples]
    return [sample for sample, is_blob in zip(samples, collapsed, strict=True) if not is_blob]
