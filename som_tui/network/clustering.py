"""Clusters inputs with a small Kohonen map, whose every node is one cluster.

It is the map of `som.py`, trained until its radius is nearly 0, with two additions. An input may
lack some of its parts, as a font lacks letters. And winners are chosen with some noise, so that
training can escape from a poor start.
"""

from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from som_tui.network.nearest import Nodes
from som_tui.network.rule import Floats
from som_tui.network.som import neighbourhood

# The neighbourhood's radius and the amount of noise for each epoch. The noise is a share of the
# mean distance from an input to its winner.
COOLING = np.geomspace((1.1, 0.3), (0.2, 0.04), 30).tolist()
TRIES = 3  # The best of this many random starts is kept. Large sets of inputs get only one.
SEARCHED = 256  # Each start is trained on this many inputs, which is plenty for a dozen nodes.


def cluster(inputs: Floats, known: Floats, rows: int, columns: int) -> tuple[Nodes, Floats]:
    """Train a small map. Return each input's nearest node, and its squared distance from it.

    `inputs` has the shape (inputs, parts, features), and `known` the shape (inputs, parts). `known`
    is 0 where an input lacks a part, which must then be all zeros and is left out of distances. The
    same inputs always give the same clusters.
    """
    random = np.random.default_rng(0)
    all_inputs = _Parts(
        inputs.reshape(len(inputs), -1), known, np.vecdot(inputs, inputs).sum(axis=1)
    )
    picked = random.permutation(len(inputs))[:SEARCHED]
    subset = _Parts(*(array[picked] for array in all_inputs))
    tries = TRIES if len(inputs) <= 4 * SEARCHED else 1
    _, weights = min(
        (_anneal(subset, rows, columns, random) for _ in range(tries)), key=itemgetter(0)
    )
    winners = all_inputs.distances(weights).argmin(axis=1)
    distances = all_inputs.distances(
        all_inputs.means(_pulls(rows, columns, COOLING[-1][0])[winners])
    )
    return distances.argmin(axis=1), distances.min(axis=1)


class _Parts(NamedTuple):
    """Inputs that may lack some of their parts."""

    inputs: Floats  # shape (inputs, parts * features)
    known: Floats  # 1 where an input has a part, and 0 where not; shape (inputs, parts)
    squares: Floats  # each input's squared length

    def means(self, pulls: Floats) -> Floats:
        """Return each node's weighted mean of the inputs, with the shape (nodes, parts, features).

        `pulls` holds the weights, and has the shape (inputs, nodes).
        """
        totals = (pulls.T @ self.known).clip(1e-9)
        means: Floats = (pulls.T @ self.inputs).reshape(*totals.shape, -1) / totals[:, :, None]
        return means

    def distances(self, weights: Floats) -> Floats:
        """Return each input's squared distance from each node, over the parts that it has."""
        squares = self.squares[:, None] + self.known @ np.vecdot(weights, weights).T
        distances: Floats = squares - 2 * (self.inputs @ weights.reshape(len(weights), -1).T)
        return distances


def _anneal(
    inputs: _Parts, rows: int, columns: int, random: np.random.Generator
) -> tuple[float, Floats]:
    """Train from one random start, lowering the radius and the noise. Return error and weights."""
    parts = inputs.known.sum(axis=1, keepdims=True)
    winners = random.integers(rows * columns, size=len(parts))
    for radius, noise in COOLING:
        pulls = _pulls(rows, columns, radius)[winners]
        weights = inputs.means(pulls)
        distances = inputs.distances(weights) / parts
        # Judge each node as it would be without this input. Otherwise an input never leaves a small
        # node that it has pulled close, and an empty node stays empty.
        total = pulls.sum(axis=0)
        others_pull = (total - pulls).clip(1e-6)
        costs = distances * total**2 / (others_pull * (others_pull + 1))
        error = float(distances.min(axis=1).mean())
        winners = (costs - noise * error * random.gumbel(size=costs.shape)).argmin(axis=1)
    return error, weights


@cache
def _pulls(rows: int, columns: int, radius: float) -> Floats:
    """Return a matrix of how strongly each node, when it wins, pulls each node of the map."""
    pulls = np.kron(neighbourhood(rows, radius), neighbourhood(columns, radius))
    return pulls.clip(1e-9).astype(np.float32)
