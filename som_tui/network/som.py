"""A two-dimensional Kohonen map: nodes on a sheet, where neighbours come to hold like inputs.

In each epoch every input picks its nearest node, the winner. Then every node moves toward the mean
of the inputs, each weighted by a Gaussian of how far away on the sheet its winner is. The Gaussian
starts wide, which orders the sheet, and shrinks, which fits it to the inputs. No label is used.

`training` fits a large map, with weights of (rows, columns, features), to (inputs, features).
`cluster` fits a small one so closely that each node is a cluster.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats, normalise
from som_tui.progress import Progress, no_progress

Nodes = NDArray[np.intp]  # each is row * columns + column

EPOCHS = 20
LAST_RADIUS = 1.0  # nodes: the Gaussian's final sigma. A smaller one fits closer but tears the map.
# Each epoch's learning rate: the share of the way that a node moves toward its mean. It starts low,
# so that a person can watch the noise fade. Then it overshoots, as the means keep drifting one way.
RATES = (*np.linspace(0.3, 3, EPOCHS - 1).clip(max=1.6).tolist(), 1.0)
ENOUGH = 30  # inputs a node, for a steady mean at the last radius
BATCH = 256  # inputs matched at once, so that their scores stay in the processor's cache
FAINTEST = 1e-100  # the Gaussian's floor, so that a node far from every winner still has a mean

# For `cluster`, each epoch's sigma and its noise, as a share of the mean distance to a winner.
COOLING = np.geomspace((1.1, 0.3), (0.2, 0.04), 30).tolist()
TRIES = 3  # With thousands of inputs, what is best for a few is little better, so one try does.
SEARCHED = 256  # inputs that the tries see, which is plenty for a dozen nodes


class Survey(NamedTuple):
    """How some inputs lie on a map."""

    winners: Nodes  # (inputs,)
    quantisation_error: float  # the mean distance from an input to its winner
    topographic_error: float  # the share of inputs whose two nearest nodes don't touch


def random_start(inputs: Floats, rows: int, columns: int, seed: int = 0) -> Floats:
    """Noise: each node points in a random direction."""
    noise = np.random.default_rng(seed).standard_normal((rows, columns, inputs.shape[1]))
    return normalise(noise).astype(np.float32)


def training(inputs: Floats, weights: Floats, seed: int = 0) -> Iterator[Floats]:
    """Yield the weights after each epoch."""
    rows, columns, _ = weights.shape
    shuffled = np.random.default_rng(seed).permutation(len(inputs))
    first_radius = max(rows / 4, columns / 4, LAST_RADIUS)
    sigmas = np.geomspace(first_radius, LAST_RADIUS, EPOCHS)
    for sigma, rate in zip(sigmas, RATES, strict=True):
        # A wide Gaussian pools many nodes' inputs, so it needs fewer. The last epoch sees all.
        shown = max(len(inputs), ENOUGH * rows * columns) * (LAST_RADIUS / sigma) ** 2
        means = _means(weights, inputs[shuffled[: round(shown)]], sigma)
        weights = (weights + rate * (means - weights)).astype(np.float32, order="C")
        yield weights


def cluster(inputs: Floats, known: Floats, rows: int, columns: int) -> tuple[Nodes, Floats]:
    """Each input's winner on a small map, and its squared distance from it.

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


def winners(weights: Floats, inputs: Floats) -> Nodes:
    """Each input's nearest node."""
    return np.concatenate([scores.argmax(axis=1) for _, scores in _scores(weights, inputs)])


def survey(weights: Floats, inputs: Floats, progress: Progress = no_progress) -> Survey:
    columns, features = weights.shape[1:]
    best: list[Nodes] = []
    distance, torn = 0.0, 0
    for batch, scores in _scores(weights, inputs):
        progress("Placing", len(best) * BATCH, len(inputs))
        first = scores.argmax(axis=1)
        scores[np.arange(len(batch)), first] = -np.inf
        second = scores.argmax(axis=1)
        apart = np.abs(np.subtract(np.divmod(first, columns), np.divmod(second, columns)))
        torn += int((apart.max(axis=0) > 1).sum())
        misses = batch - weights.reshape(-1, features)[first]
        distance += float(np.linalg.norm(misses, axis=1).sum())
        best.append(first)
    return Survey(np.concatenate(best), distance / len(inputs), torn / len(inputs))


def hits(weights: Floats, won: Nodes) -> NDArray[np.intp]:
    """(rows, columns): how often each node is among the winners."""
    rows, columns, _ = weights.shape
    return np.bincount(won, minlength=rows * columns).reshape(rows, columns)


def u_matrix(weights: Floats) -> Floats:
    """(rows, columns): each node's mean distance from those that it touches. The largest is 1."""
    rows, columns, _ = weights.shape
    framed = np.pad(weights, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
    around = [framed[y : y + rows, x : x + columns] for y, x in product(range(3), repeat=2)]
    distances = np.array([np.linalg.norm(nodes - weights, axis=2) for nodes in around])
    neighbours = np.isfinite(distances).sum(axis=0) - 1  # a node is no neighbour of its own
    means: Floats = np.nansum(distances, axis=0) / neighbours.clip(1)
    return means / (means.max() or 1)


def _means(weights: Floats, inputs: Floats, sigma: float) -> Floats:
    """Where each node is pulled: the inputs' mean, by their winners' nearness on the sheet."""
    rows, columns, _ = weights.shape
    won = winners(weights, inputs)
    sums = [np.bincount(won, feature, rows * columns) for feature in inputs.T]
    planes = np.vstack([*sums, hits(weights, won).ravel()]).reshape(-1, rows, columns)
    # A Gaussian on the sheet is one down the rows times one across the columns.
    spread = _gaussian(rows, sigma) @ planes @ _gaussian(columns, sigma)
    means: Floats = np.moveaxis(spread[:-1] / spread[-1], 0, -1)
    return means


def _gaussian(nodes: int, sigma: float) -> Floats:
    """(nodes, nodes): how strongly each node of a line pulls on each other."""
    apart = np.subtract.outer(np.arange(nodes), np.arange(nodes))
    pulls: Floats = np.exp(-0.5 * (apart / sigma) ** 2).clip(FAINTEST)
    return pulls


def _scores(weights: Floats, inputs: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Batches of inputs, each with (inputs, nodes) scores that are higher for a nearer node.

    |a - w|^2 is least where w . a - |w|^2 / 2 is greatest, and that is one matrix product.
    """
    nodes = np.ascontiguousarray(weights.reshape(-1, weights.shape[2]).T)
    half_squares = (nodes * nodes).sum(axis=0) / 2
    for first in range(0, len(inputs), BATCH):
        batch = inputs[first : first + BATCH]
        scores = batch @ nodes
        scores -= half_squares
        yield batch, scores


class _Parts(NamedTuple):
    """Inputs that may lack some of their parts."""

    inputs: Floats  # (inputs, parts * features)
    known: Floats  # (inputs, parts)
    squares: Floats  # (inputs,) |a|^2

    def means(self, pulls: Floats) -> Floats:
        """(nodes, parts, features), from each input's pull on each node."""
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
    """One try: its error and its weights. Noise in the choice of winners undoes a poor start."""
    parts = inputs.known.sum(axis=1, keepdims=True)
    won = random.integers(rows * columns, size=len(parts))
    for sigma, noise in COOLING:
        pulls = _pulls(rows, columns, sigma)[won]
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
def _pulls(rows: int, columns: int, sigma: float) -> Floats:
    """(nodes, nodes): the Gaussian on the whole sheet."""
    return np.kron(_gaussian(rows, sigma), _gaussian(columns, sigma)).clip(1e-9).astype(np.float32)
