"""A two-dimensional Kohonen map: nodes on a sheet, where neighbours come to hold like inputs.

In each epoch every input picks its nearest node, the winner. Then every node moves toward the mean
of the inputs, each weighted by a Gaussian of how far away on the sheet its winner is. The Gaussian
starts wide, which orders the sheet, and shrinks, which fits it to the inputs. No label is used.

Inputs are (inputs, features), and a map's weights are (rows, columns, features).
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats, normalise

Nodes = NDArray[np.intp]  # each is row * columns + column

EPOCHS = 20
LAST_RADIUS = 1.0  # nodes: the Gaussian's final sigma. A smaller one fits closer but tears the map.
# Each epoch's learning rate: the share of the way that a node moves toward its mean.
BOLD = (1.6,) * (EPOCHS - 1) + (1.0,)  # the means keep drifting one way, so overshooting gains
GENTLE = tuple(np.linspace(0.3, 1, EPOCHS).tolist())  # noise fades slowly enough to watch
ENOUGH = 30  # inputs a node, for a steady mean at the last radius
BATCH = 256  # inputs matched at once, so that their scores stay in the processor's cache
FAINTEST = 1e-100  # the Gaussian's floor, so that a node far from every winner still has a mean


class Survey(NamedTuple):
    """How some inputs lie on a map."""

    winners: Nodes  # (inputs,)
    quantisation_error: float  # the mean distance from an input to its winner
    topographic_error: float  # the share of inputs whose two nearest nodes don't touch


def random_start(inputs: Floats, rows: int, columns: int, seed: int = 0) -> Floats:
    """Noise: each node points in a random direction."""
    noise = np.random.default_rng(seed).standard_normal((rows, columns, inputs.shape[1]))
    return normalise(noise).astype(np.float32)


def flat_start(inputs: Floats, rows: int, columns: int) -> Floats:
    """A sheet that is in order already: it lies along the inputs' two principal axes."""
    mean = inputs.mean(axis=0)
    centred = inputs - mean
    variances, axes = np.linalg.eigh(centred.T @ centred / len(inputs))
    second, first = (axes * np.sqrt(variances.clip(0))).T[-2:]
    down, across = (first, second) if rows > columns else (second, first)
    sheet: Floats = mean + np.linspace(-down, down, rows)[:, None]
    return (sheet + np.linspace(-across, across, columns)).astype(np.float32)


def training(
    inputs: Floats, weights: Floats, rates: Sequence[float] = GENTLE, seed: int = 0
) -> Iterator[Floats]:
    """Yield the weights after each epoch. There is an epoch for each rate."""
    rows, columns, _ = weights.shape
    shuffled = np.random.default_rng(seed).permutation(len(inputs))
    first_radius = max(rows / 4, columns / 4, LAST_RADIUS)
    sigmas = np.geomspace(first_radius, LAST_RADIUS, len(rates))
    for sigma, rate in zip(sigmas, rates, strict=True):
        # A wide Gaussian pools many nodes' inputs, so it needs fewer. The last epoch sees all.
        shown = max(len(inputs), ENOUGH * rows * columns) * (LAST_RADIUS / sigma) ** 2
        means = _means(weights, inputs[shuffled[: round(shown)]], sigma)
        weights = (weights + rate * (means - weights)).astype(np.float32, order="C")
        yield weights


def train(inputs: Floats, rows: int, columns: int, seed: int = 0) -> Floats:
    """The finished map, by the quickest way."""
    return deque(training(inputs, flat_start(inputs, rows, columns), BOLD, seed), maxlen=1).pop()


def winners(weights: Floats, inputs: Floats) -> Nodes:
    """Each input's nearest node."""
    return np.concatenate([scores.argmax(axis=1) for _, scores in _scores(weights, inputs)])


def survey(weights: Floats, inputs: Floats) -> Survey:
    columns, features = weights.shape[1:]
    best, distance, torn = [], 0.0, 0
    for batch, scores in _scores(weights, inputs):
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
    handicaps = (nodes * nodes).sum(axis=0) / 2
    for first in range(0, len(inputs), BATCH):
        batch = inputs[first : first + BATCH]
        scores = batch @ nodes
        scores -= handicaps
        yield batch, scores
