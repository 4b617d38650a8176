"""What `shape` holds to whatever its units say: a taught shape stays taught, and a blob is unsure.

Each cluster has a table of the shapes taught as its letter, with their sequence numbers. The
templates are in it from the start, at sequence 0.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import LETTERS, SIDE, Glyph
from som_tui.network.base import Contest, cells
from som_tui.network.cluster import Cluster, Integers
from som_tui.network.features import extent
from som_tui.sample import Sample

Flags = NDArray[np.bool_]


def recorded(taught: Integers, samples: Sequence[Sample]) -> Integers:
    """Add to a table. It is sorted by shape, and one shape's latest teaching comes last."""
    new = [(sample.glyph.cornered().bits, sample.sequence) for sample in samples if sample.taught]
    table = np.vstack([taught, np.array(new, np.int64).reshape(-1, 2)])
    return table[table[:, 0].argsort(kind="stable")]


def keep(
    glyphs: Sequence[Glyph], clusters: Mapping[str, Cluster], contest: Contest, sure: Flags
) -> Flags:
    """Lift a taught letter to 1 unless it is the sure winner already. Return which are sure now."""
    taught = _taught_as(glyphs, clusters)
    rows = np.flatnonzero((taught >= 0) & ~(sure & (contest.activations.argmax(axis=1) == taught)))
    contest.activations[rows, taught[rows]] = 1
    contest.born[rows, taught[rows]] = contest.born[rows].max(axis=1) + 1  # so that it wins a tie
    kept: Flags = (sure | (taught >= 0)) & ~blobs(glyphs)
    return kept


def _taught_as(glyphs: Sequence[Glyph], clusters: Mapping[str, Cluster]) -> Integers:
    """The index of the letter that each shape was last taught as, or -1."""
    shapes = np.array([glyph.cornered().bits for glyph in glyphs], np.int64)
    tables = (clusters[letter].taught for letter in LETTERS)
    found = np.array([table[table[:, 0].searchsorted(shapes, "right") - 1] for table in tables])
    when = np.where(found[..., 0] == shapes, found[..., 1], -1)
    return np.where(when.max(axis=0) >= 0, when.argmax(axis=0), -1)


def blobs(glyphs: Sequence[Glyph]) -> Flags:
    """Which are a dot, a dash or a solid block. An upright bar is none of these, but an I."""
    ink = cells(glyphs).reshape(-1, SIDE, SIDE)
    height, width = extent(ink)[1], extent(ink.swapaxes(1, 2))[1]
    solid: Flags = ink.sum(axis=(1, 2)) == height * width
    return solid & (height < np.maximum(2 * width, 3))
