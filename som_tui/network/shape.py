"""The growing network made to work on real letters, and guarded so that learning does no harm.

Its starting units were trained with labels, by `som_tui.training`. They stay on a leash. A grown
unit is a glyph that was learnt; it never moves, and it backs its letter's shipped units.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.glyph import LETTERS, Glyph
from som_tui.network import promises
from som_tui.network.backing import Backing
from som_tui.network.base import Change, Contest, Match, Network, cells
from som_tui.network.cluster import Cluster, Integers
from som_tui.network.features import features
from som_tui.network.rule import Floats, normalise, pull_ranked
from som_tui.network.shipped import Shipped
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

SURE = 0.58  # the least activation of a sure winner
LEAD = 0.18  # and the least share of the way that it has gone from the next letter's to 1
DEAD_HEAT = 0.01  # a lead that is never enough, even between two nearly perfect matches

FAR_OFF = 0.95  # a glyph with no unit at this cosine grows one
FALLOFF = 60  # k in a grown unit's claim, 1 - k * (1 - cos): it claims little but its own glyph
CORRECTION_FALLOFF = 3.5  # k for a letter's first correction, so that similar drawings follow it
ROOM = 400  # grown units a letter, which bounds the time to read; a new one replaces the oldest
CORRECTION_ROOM = 200  # the same for corrections, which only other corrections replace
LEASH = 0.2  # the share of the way that a shipped unit goes toward its free copy
GRAIN = 2.0**-20  # inputs are rounded to this for learning, far above float64's own errors


class Shape(Network):
    name = "shape"

    def __init__(self, shipped: Shipped | None = None) -> None:
        self.shipped = shipped = shipped or Shipped.load()
        self._shipped_units = units = shipped.weights.shape[1]
        super().__init__(
            {
                letter: Cluster(
                    weights,
                    born=np.zeros(units, np.int64),
                    falloff=np.ones(units, np.float32),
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

    def picture(self, match: Match) -> Glyph:
        return Glyph(int(self.clusters[match.letter].pictures[match.number - 1]))

    def batch_size(self, done: int) -> int:
        return min(1024, 1 + done // 16)

    def compete(self, inputs: Floats, clusters: Mapping[str, Cluster]) -> Contest:
        """A letter's unit is its nearest. Its grown units lift it part of the way to 1."""
        shipped = self._shipped_units
        backing = Backing.among([len(cluster.born) - shipped for cluster in clusters.values()])
        shape = (len(LETTERS), len(inputs))
        base, nearest, falloff, first, second = np.zeros((5, *shape), np.float32)
        units, born = np.empty((2, *shape), np.int64)
        every = np.arange(len(inputs))
        for row, letter in enumerate(LETTERS):
            cluster = clusters[letter]
            cosines = inputs @ cluster.weights.T
            units[row] = best = cosines.argmax(axis=1)
            born[row] = cluster.born[best]
            base[row] = nearest[row] = cosines[every, best]
            if len(cluster.born) > shipped:
                base[row], falloff[row] = cosines[:, :shipped].max(axis=1), cluster.falloff[best]
                first[row], second[row] = _top_two(cosines[:, shipped : shipped + backing.quota])
        claim = np.where(units >= shipped, 1 - falloff * (1 - nearest), 0)
        lift = np.maximum(claim, backing.lift(first, second, base)).clip(0, 1)
        return Contest((base + lift * (1 - base)).clip(max=1).T, units.T, born.T)

    def judge(self, glyphs: Sequence[Glyph], contest: Contest) -> NDArray[np.bool_]:
        second, first = np.sort(contest.activations, axis=1)[:, -2:].T
        sure = (first >= SURE) & (first - second >= np.maximum(LEAD * (1 - second), DEAD_HEAT))
        return promises.keep(glyphs, self.clusters, contest, sure)

    def learn(self, cluster: Cluster, samples: Sequence[Sample]) -> tuple[Cluster, Change]:
        letter = str(samples[0].letter)
        # In float32, a glyph's last digits would depend on how many others came with it.
        precise = self._project(cells([sample.glyph for sample in samples]).astype(np.float64))
        inputs = ((precise / GRAIN).round() * GRAIN).astype(np.float32)
        misread = self.misread_at_start(inputs, letter).tolist()

        home, free = self.start[letter].weights, cluster.free.copy()
        count = len(cluster.born)
        weights, size = np.vstack([cluster.weights, inputs]), count + len(samples)  # room to grow
        born, pictures = np.resize(cluster.born, size), np.resize(cluster.pictures, size)
        falloff = np.resize(cluster.falloff, size)
        weights[: len(home)] = home
        for sample, a, wrong in zip(samples, inputs, misread, strict=True):
            correction = sample.taught and (sample.corrected or wrong)
            # What the starting units misread moves none of them, and grows one only if taught.
            agreed = not (wrong or correction)
            moved = pull_ranked(free, a, free @ a).tolist() if agreed else []
            added = None
            if correction or (agreed and (weights[:count] @ a).max() < FAR_OFF):
                unit, k = _place(born[:count], falloff[:count], correction)
                weights[unit], falloff[unit] = a, k
                born[unit], pictures[unit] = sample.sequence, sample.glyph.bits
                added = unit + 1
                count = max(count, added)
        weights[: len(home)] = normalise(home + LEASH * (free - home))

        learnt = Cluster(
            weights[:count].copy(),
            born[:count],
            falloff[:count],
            free,
            pictures[:count],
            promises.recorded(cluster.taught, samples),
        )
        return learnt, Change(tuple(unit + 1 for unit in moved), added)


def _top_two(cosines: Floats) -> tuple[Floats, Floats]:
    """The two highest of each row, which is spoilt. A row of one has -1 as its second."""
    best = np.arange(len(cosines)), cosines.argmax(axis=1)
    first = cosines[best]
    cosines[best] = -1
    return first, cosines.max(axis=1)


def _place(born: Integers, falloff: Floats, correction: bool) -> tuple[int, float]:
    """A new unit's index and k. Corrections narrow as they add up, or they would crowd rivals."""
    kind = (falloff > 1) & (falloff < FALLOFF) if correction else falloff == FALLOFF
    alike = kind.nonzero()[0]
    full = len(alike) >= (CORRECTION_ROOM if correction else ROOM)
    unit = int(alike[born[alike].argmin()]) if full else len(born)
    return unit, CORRECTION_FALLOFF * math.sqrt(len(alike) + 1) if correction else FALLOFF
