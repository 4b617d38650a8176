"""How far a letter's grown units back its shipped ones, in the `shape` network.

A glyph that is rather like one learnt as B is the likelier to be a B. But no letter may win merely
by having been learnt more, so backing is weighed against what the other letters have learnt.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from som_tui.network.rule import Floats

STRENGTH = 0.9  # the lift from a perfect match, once every letter has grown a unit
QUOTA = 4  # a letter's backers are at most this many times the median letter's grown units
CHANCE = 0.15  # the cosine that one grown unit has with any glyph
CROWDING = 0.06  # what that gains as the units grow e-fold, since the best of many is nearer
GAP = 0.15  # the furthest that the second backer counts as being behind the first
BENEFIT = 0.35  # of its shipped activation is the cosine that a letter is granted without backers


class Backing(NamedTuple):
    strength: float
    quota: int  # how many of each letter's grown units may back it
    chance: float  # a cosine this low is no backing

    @classmethod
    def among(cls, grown: Sequence[int]) -> "Backing":
        """From the number of units that each letter has grown."""
        median = max(sorted(grown)[len(grown) // 2], 1)
        share = max(sum(map(bool, grown)) - 1, 0) / (len(grown) - 1)  # of a letter's rivals
        return cls(
            STRENGTH * math.sqrt(share), QUOTA * median, CHANCE + CROWDING * math.log(median)
        )

    def lift(self, first: Floats, second: Floats, shipped: Floats) -> Floats:
        """The share of the way to 1, from the cosines of a letter's best units.

        Two backers are averaged, so that one odd glyph counts for less than two that agree.
        """
        backers = (first + np.maximum(second, first - GAP)) / 2
        cosine: Floats = np.maximum(backers, BENEFIT * shipped)
        return (cosine - self.chance) * (self.strength / (1 - self.chance))
