"""Cut pixel text at its blank rows and columns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

import numpy as np

from som_tui.formats.fit import Ink
from som_tui.formats.read.face import Raster
from som_tui.formats.read.images.pieces import LINE

# A band of rows this many times lower than the tallest band holds only dots or an underscore.
THIN = 3
# When a line's baseline is found, this share of its glyphs may end above it, as a quote mark does.
RAISED = 0.2
# In fixed-width text, each character may take up this many more columns than the widest glyph.
SLACK = 3

Span = tuple[int, int]  # the first row or column, and the one after the last


def lines_in(ink: Ink) -> Iterator[tuple[int, list[Raster]]]:
    """Yield each line's first row, and its glyphs from the left, measured from its baseline."""
    for top, end in _with_dots(_spans(ink)):
        band = ink[top:end]
        glyphs = [Raster.cropped(band[:, left:right], left) for left, right in _spans(band.T)]
        tallest = max(len(glyph.ink) for glyph in glyphs)
        feet = sorted(glyph.bottom for glyph in glyphs if 2 * len(glyph.ink) > tallest)
        baseline = feet[int(RAISED * len(feet))]
        yield top, [glyph._replace(top=glyph.top - baseline) for glyph in glyphs]


def layout(line: Sequence[Raster]) -> str:
    """Write a line as a # for each glyph, with a space between words."""
    spans = [(glyph.left, glyph.left + glyph.ink.shape[1]) for glyph in line]
    gaps = [right[0] - left[1] for left, right in pairwise(spans)]
    if cells := _fixed_cells(spans):
        spaces = [right - left > 1 for left, right in pairwise(cells)]
    else:
        usual, width = median_low(gaps or [0]), median_low(end - start for start, end in spans)
        wide = min(max(gaps, default=0), usual + width)
        spaces = [gap >= usual + 2 and 2 * gap > usual + wide for gap in gaps]
    return "#" + "".join(" #" if space else "#" for space in spaces)


def _spans(ink: Ink) -> list[Span]:
    """Return the runs of rows that have ink."""
    edges = np.flatnonzero(np.diff(ink.any(axis=1), prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _with_dots(bands: list[Span]) -> list[Span]:
    """Join bands of rows that belong to one line, such as the dots of i and their stems.

    The nearest bands are joined first. In a tie, dots go with the band below them.
    """
    tallest = max(end - top for top, end in bands)
    gaps = [(below[0] - above[1], -n) for n, (above, below) in enumerate(pairwise(bands), 1)]
    starts = list(range(len(bands)))  # the first band of each line
    for gap, band in sorted(gaps):
        at = starts.index(-band)
        top, end = bands[starts[at - 1]][0], bands[[*starts, len(bands)][at + 1] - 1][1]
        lower = min(bands[-band - 1][1] - top, end - bands[-band][0])
        if end - top <= LINE or (THIN * lower <= tallest and 2 * gap <= tallest):
            del starts[at]
    return [(bands[first][0], bands[end - 1][1]) for first, end in pairwise([*starts, len(bands)])]


def _fixed_cells(spans: Sequence[Span]) -> list[int] | None:
    """Return each glyph's character position in the line, if the glyphs stand at equal steps.

    In such a fixed-width font, the wide gap beside an i is not a space.
    """
    widest = max(end - start for start, end in spans)
    for pitch in range(widest + 1, widest + SLACK + 1):
        for origin in range(spans[0][1] - pitch, spans[0][0] + 1):
            cells = [(start - origin) // pitch for start, _ in spans]
            ends = [(end - origin) // pitch for _, end in spans]  # A position ends with a gap.
            if cells == ends and len(set(cells)) == len(cells) > 2 * SLACK:
                return cells
    return None
