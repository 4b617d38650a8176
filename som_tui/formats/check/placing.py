"""Put the characters of one face on the grid together, keeping their heights on the line.

A face that was drawn in about as many pixels as the grid has cells keeps every glyph that fits, and
its spacing. A larger one is scaled as a whole, until its capitals are as high as the grid.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.formats.fit import SMALL, Ink, crop, fit, place, shrunk, squeezed, strokes, width_for
from som_tui.formats.read.face import Raster
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import MAX_OFFSET, Sample

# Small letters are scaled to this many rows, the fewest that hold the three bars of a, e and s.
X_HEIGHT = 5
DOT = 2  # A dot that is narrower than this many cells becomes one cell, so that it is not a dash.
# If a font's x is this share of a capital's height, the font has no true small letters.
AS_CAPITALS = 0.88


class Placer(NamedTuple):
    """A typeface's measurements, for putting its glyphs on the grid. Heights count downwards."""

    foot: int  # the lower edge of most capitals
    capital: int  # the height of most capitals
    x_height: int
    grid_top: int  # where the grid's first row is, unless the face is scaled
    baseline: int  # how many of the grid's rows stand above the baseline
    is_fixed: bool  # every capital has the same advance

    @classmethod
    def measure(cls, guides: Mapping[str, Raster], has_baseline: bool) -> "Placer":
        """Measure a typeface from the capitals among the glyphs `guides`, or else from them all."""
        upright = [guides[c] for c in CAPITALS if c in guides] or list(guides.values())
        spans = Counter((each.top, each.bottom) for each in upright) or Counter([(-SIDE, 0)])
        usual_top, foot = spans.most_common(1)[0][0]
        low = [(top, bottom) for top, bottom in spans if bottom - top <= SIDE]
        top = min((top for top, _ in low), default=usual_top)
        bottom = max((bottom for _, bottom in low), default=foot)
        if bottom - top > SIDE or foot - usual_top > SIDE:
            top, bottom = max(usual_top, foot - SIDE), foot
        grid_top = top - (SIDE - (bottom - top)) // 2
        origin = 0 if has_baseline and foot - usual_top < SMALL else foot
        x_height = foot - guides["x"].top if "x" in guides else 0
        is_fixed = len({each.advance for each in upright}) == 1
        baseline = within_limit(origin - grid_top)
        return cls(foot, foot - usual_top, x_height, grid_top, baseline, is_fixed)

    @property
    def is_scaled(self) -> bool:
        """Whether the face is so large that it is scaled as a whole."""
        return self.capital >= SMALL

    def sample(self, raster: Raster, font: str, character: str) -> Sample:
        """Make a 7x7 sample of one character, with its vertical offset and any unscaled spacing."""
        rows, columns = raster.ink.shape
        is_large = columns > SIDE or min(rows, self.capital) > SIDE
        is_huge = not self.is_scaled and max(rows, columns) > 4 * SIDE
        if is_huge or (is_large and character in CAPITALS):  # It fills the grid.
            glyph = fit(raster.ink)
            height = _size(glyph)[1]
            is_level = self.capital > SIDE and not is_huge  # A Q starts as high as an O.
            below = 0 if is_level else round((raster.bottom - self.foot) * height / rows)
            top = self.foot + below - height
        elif self.is_scaled:
            glyph, top = self._scaled(raster)
        else:
            glyph, top = self._squeezed(raster)
        row = top - self.grid_top
        glyph = glyph.shifted(0, row - glyph.box()[1])
        sample = Sample(glyph, font, character, True, drop=within_limit(row - glyph.box()[1]))
        if self.is_scaled:
            return sample
        lost = columns - _size(glyph)[0]
        left = raster.left + (lost // 2 if self.is_fixed else 0)
        advance = max(0, raster.advance - (0 if self.is_fixed else lost))
        return sample._replace(bearing=within_limit(left), advance=within_limit(advance))

    def _squeezed(self, raster: Raster) -> tuple[Glyph, int]:
        """Remove rows and columns until the ink fits. Returns the glyph and its new top."""
        if max(raster.ink.shape) <= SIDE:
            return place(raster.ink), raster.top
        height = SIDE
        if self.x_height > SIDE:  # Small letters shrink too, so keep them lower than a b.
            height = min(SIDE, round(self._cells(raster.bottom)) - round(self._cells(raster.top)))
        ink, kept = squeezed(raster.ink, max(1, height))
        above = range(min(len(raster.ink), self.foot - raster.top))
        return place(squeezed(ink.T, SIDE)[0].T), raster.top + len(set(above) - set(kept))

    def _scaled(self, raster: Raster) -> tuple[Glyph, int]:
        """Scale the ink as the capitals are scaled. Returns the glyph and its new top."""
        top, bottom = self._cells(raster.top), self._cells(raster.bottom)
        height = max(1, round(bottom) - round(top))
        if height > SIDE:
            bottom, height = bottom * SIDE / height, SIDE
        elif bottom - top < DOT:  # A dot or a dash is one row, wherever its edges fall.
            bottom, height = bottom if abs(bottom) < 0.5 else (top + bottom + 1) / 2, 1
        ink = crop(_shrunk_in_parts(raster.ink, height, self.capital / SIDE))
        return place(ink), self.foot + round(bottom) - len(ink)

    def _cells(self, y: int) -> float:
        """Convert a height in pixels to grid rows below the capitals' lower edge.

        The scale is bent so that small letters are `X_HEIGHT` cells high.
        """
        pixels, cells = [-9 * self.capital, -self.capital], [-9 * SIDE, -SIDE]
        if self.capital / 2 < self.x_height < AS_CAPITALS * self.capital:
            pixels, cells = [*pixels, -self.x_height], [*cells, -X_HEIGHT]
        return float(np.interp(y - self.foot, [*pixels, 0, self.capital], [*cells, 0, SIDE]))


def within_limit(cells: int) -> int:
    """Clamp a glyph's offset or advance width to what the library can store."""
    return max(-MAX_OFFSET, min(cells, MAX_OFFSET))


def _size(glyph: Glyph) -> tuple[int, int]:
    """Return the width and height of a glyph's ink."""
    left, top, right, bottom = glyph.box()
    return right - left + 1, bottom - top + 1


def _shrunk_in_parts(ink: Ink, height: int, cell: float) -> Ink:
    """Shrink ink to `height` rows, keeping a blank row between the parts of i, é, ! or =.

    `cell` is a cell's side in pixels.
    """
    parts = np.split(ink, np.flatnonzero(np.diff(ink.any(axis=1))) + 1)
    if len(parts) > SIDE:
        parts = [ink]
    height = max(height, len(parts), 3 if strokes(ink.T).max() > 1 else 1)  # A ° keeps its hole.
    heights = [1] * len(parts)
    for _ in range(height - len(parts)):
        heights[max(range(len(parts)), key=lambda n: len(parts[n]) / (heights[n] + 0.5))] += 1
    if ink.shape[1] < DOT * cell and strokes(ink).max() == 1 and max(heights) == 1:
        width = 1
    else:
        width = width_for(ink, min(len(ink) / cell, SIDE))
    return np.vstack(
        [
            shrunk(part, rows, width) if part.any() else np.zeros((rows, width), bool)
            for part, rows in zip(parts, heights, strict=True)
        ]
    )
