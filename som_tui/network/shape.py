"""The growing network made to work on real letters, and guarded so that learning does no harm.

Its starting units were trained with labels, by `som_tui.training`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import LETTERS, SIDE, Glyph
from som_tui.network.base import Change, Contest, Match, Network, cells
from som_tui.network.cluster import Cluster, Integers
from som_tui.network.features import extent, features
from som_tui.network.rule import Floats, normalise, pull_ranked
from som_tui.network.shipped import Shipped
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

SURE = 0.57  # the least activation of a sure winner
LEAD = 0.08  # and how far it is ahead of the next letter
FAR_OFF = 0.8  # a glyph whose letter is less active than this grows a unit
LEASH = 0.1  # the share of the way that a shipped unit goes toward its free copy
FALLOFF = 2  # k for a grown unit, which so claims only glyphs that are near it
CORRECTION_FALLOFF = 4  # k for one that stands among another letter's units
GRAIN = 2.0**-20  # inputs are rounded to this for learning, far above float64's own errors


class Shape(Network):
    name = "shape"

    def __init__(self, shipped: Shipped | None = None) -> None:
        self.shipped = shipped = shipped or Shipped.load()
        super().__init__(
            {
                letter: Cluster(
                    weights,
                    born=np.zeros(len(weights), np.int64),
                    falloff=np.ones(len(weights), np.float32),
                    free=weights,
                    pictures=pictures,
                    taught=np.array([[TEMPLATES[letter].cornered().bits, 0]], np.int64),
                )
                for letter, weights, pictures in zip(
                    LETTERS, shipped.weights, shipped.pictures, strict=True
                )
            }
        )

    def inputs(self, glyphs: Sequence[Glyph]) -> Floats:
        return self._project(cells(glyphs))

    def _project(self, grids: Floats) -> Floats:
        return normalise((features(grids) - self.shipped.mean) @ self.shipped.projection)

    def activations(self, cluster: Cluster, inputs: Floats) -> Floats:
        return 1 - cluster.falloff * (1 - inputs @ cluster.weights.T)

    def picture(self, match: Match) -> Glyph:
        return Glyph(int(self.clusters[match.letter].pictures[match.number - 1]))

    def batch_size(self, done: int) -> int:
        return min(1024, 1 + done // 16)

    def learn(self, cluster: Cluster, samples: Sequence[Sample]) -> tuple[Cluster, Change]:
        letter = samples[0].letter or ""
        # In float32, a glyph's last digits would depend on how many others came with it.
        precise = self._project(cells([sample.glyph for sample in samples]).astype(np.float64))
        inputs = ((precise / GRAIN).round() * GRAIN).astype(np.float32)
        misread = self.misread_at_start(inputs, letter).tolist()

        home, free = self.start[letter].weights, cluster.free.copy()
        count = len(cluster.born)
        weights = np.vstack([cluster.weights, inputs])  # with room to grow
        falloff = np.concatenate([cluster.falloff, np.empty(len(samples), np.float32)])
        weights[: len(home)] = home
        grown = []
        for sample, a, wrong in zip(samples, inputs, misread, strict=True):
            correction = sample.taught and (sample.corrected or wrong)
            best = (1 - falloff[:count] * (1 - weights[:count] @ a)).max()
            moved = [] if wrong or correction else pull_ranked(free, a, free @ a).tolist()
            grows = correction or best < FAR_OFF
            if grows:
                weights[count], falloff[count] = a, CORRECTION_FALLOFF if correction else FALLOFF
                grown.append((sample.sequence, sample.glyph.bits))
                count += 1
        weights[: len(home)] = normalise(home + LEASH * (free - home))

        born, pictures = np.array(grown, np.int64).reshape(-1, 2).T
        learnt = Cluster(
            weights[:count].copy(),
            np.concatenate([cluster.born, born]),
            falloff[:count].copy(),
            free,
            np.concatenate([cluster.pictures, pictures]),
            _with_taught(cluster.taught, samples),
        )
        return learnt, Change(tuple(unit + 1 for unit in moved), count if grows else None)

    def judge(self, glyphs: Sequence[Glyph], contest: Contest) -> NDArray[np.bool_]:
        """A taught shape reads as it was taught, even where the units alone would not have it."""
        activations = contest.activations
        second, first = np.sort(activations, axis=1)[:, -2:].T
        sure: NDArray[np.bool_] = (first >= SURE) & (first - second >= LEAD)
        taught = self._taught_as(glyphs)
        rows = np.flatnonzero((taught >= 0) & ~(sure & (activations.argmax(axis=1) == taught)))
        activations[rows] = activations[rows].clip(max=1)
        activations[rows, taught[rows]] = 1
        contest.born[rows, taught[rows]] = contest.born[rows].max(axis=1) + 1  # wins any tie
        sure[rows] = True
        return sure & ~blobs(cells(glyphs))

    def _taught_as(self, glyphs: Sequence[Glyph]) -> Integers:
        """The index of the letter that each shape was last taught as, or -1."""
        shapes = np.array([glyph.cornered().bits for glyph in glyphs], np.int64)
        tables = (self.clusters[letter].taught for letter in LETTERS)
        nearest = np.array(
            [table[table[:, 0].searchsorted(shapes, "right") - 1] for table in tables]
        )
        when = np.where(nearest[..., 0] == shapes, nearest[..., 1], -1)
        return np.where(when.max(axis=0) >= 0, when.argmax(axis=0), -1)


def _with_taught(taught: Integers, samples: Sequence[Sample]) -> Integers:
    """Add to a table of (shape, sequence). It is sorted, so a shape's latest teaching is last."""
    new = [(sample.glyph.cornered().bits, sample.sequence) for sample in samples if sample.taught]
    table = np.vstack([taught, np.array(new, np.int64).reshape(-1, 2)])
    return table[table[:, 0].argsort(kind="stable")]


def blobs(grids: Floats) -> NDArray[np.bool_]:
    """Which of (glyphs, 49) are a dot, a dash or a solid block. An upright bar is an I."""
    ink = grids.reshape(-1, SIDE, SIDE)
    height, width = extent(ink.any(axis=2))[1], extent(ink.any(axis=1))[1]
    solid: NDArray[np.bool_] = grids.sum(axis=1) == height * width
    return solid & (height < np.maximum(2 * width, 3))
