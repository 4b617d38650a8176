"""Clusters as the nodes of a small Kohonen map, which is fitted until its radius is nearly 0.

It is the map of `som.py` with two additions. An input may lack some of its parts, as a font lacks
letters. And winners are chosen with some noise, so that training can escape from a poor start.
"""

from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from som_tui.network.nearest import Nodes
from som_tui.network.rule import Floats
from som_tui.network.som import neighbourhood

# Each epoch's radius and its noise, as a share of the mean distance to a winner.
COOLING = np.geomspace((1.1, 0.3), (0.2, 0.04), 30).tolist()
TRIES = 3  # random starts, of which the best is kept; with thousands of inputs, one is enough
SEARCHED = 256  # inputs that each start is trained on, which is plenty for a dozen nodes


def cluster(inputs: Floats, known: Floats, rows: int, columns: int) -> tuple[Nodes, Floats]:
    """Train a small map. Return each input's winner, and its squared distance from that node.

    Inputs are (inputs, parts, features). `known` is (inputs, parts): 0 where an input lacks a part,
    which is then all zeros and left out of its distance. The same inputs give the same clusters.
    """
    random = np.random.default_rng(0)
    every = _Parts(inputs.reshape(len(inputs), -1), known, np.vecdot(inputs, inputs).sum(axis=1))
    some = random.permutation(len(inputs))[:SEARCHED]
    few = _Parts(*(array[some] for array in every))
    tries = TRIES if len(inputs) <= 4 * SEARCHED else 1
    _, weights = min((_anneal(few, rows, columns, random) for _ in range(tries)), key=itemgetter(0))
    won = every.distances(weights).argmin(axis=1)
    distances = every.distances(every.means(_pulls(rows, columns, COOLING[-1][0])[won]))
    return distances.argmin(axis=1), distances.min(axis=1)


class _Parts(NamedTuple):
    """Inputs that may lack some of their parts."""

    inputs: Floats  # (inputs, parts * features)
    known: Floats  # (inputs, parts)
    squares: Floats  # (inputs,) |a|^2

    def means(self, pulls: Floats) -> Floats:
        """Return (nodes, parts, features): the inputs' means, weighted by (inputs, nodes) pulls."""
        totals = (pulls.T @ self.known).clip(1e-9)
        means: Floats = (pulls.T @ self.inputs).reshape(*totals.shape, -1) / totals[:, :, None]
        return means

    def distances(self, weights: Floats) -> Floats:
        """(inputs, nodes): |a - w|^2 over the parts that each input has."""
        squares = self.squares[:, None] + self.known @ np.vecdot(weights, weights).T
        distances: Floats = squares - 2 * (self.inputs @ weights.reshape(len(weights), -1).T)
        return distances


def _anneal(
    inputs: _Parts, rows: int, columns: int, random: np.random.Generator
) -> tuple[float, Floats]:
    """Train from one random start, lowering the radius and the noise. Return error and weights."""
    parts = inputs.known.sum(axis=1, keepdims=True)
    won = random.integers(rows * columns, size=len(parts))
    for radius, noise in COOLING:
        pulls = _pulls(rows, columns, radius)[won]
        weights = inputs.means(pulls)
        distances = inputs.distances(weights) / parts
        # Judge each node as it would be without this input. Otherwise an input never leaves a small
        # node that it has pulled close, and an empty node stays empty.
        total = pulls.sum(axis=0)
        others = (total - pulls).clip(1e-6)
        costs = distances * total**2 / (others * (others + 1))
        error = float(distances.min(axis=1).mean())
        won = (costs - noise * error * random.gumbel(size=costs.shape)).argmin(axis=1)
    return error, weights


@cache
def _pulls(rows: int, columns: int, radius: float) -> Floats:
    """(nodes, nodes): the neighbourhood on the whole sheet."""
    pulls = np.kron(neighbourhood(rows, radius), neighbourhood(columns, radius))
    return pulls.clip(1e-9).astype(np.float32)
