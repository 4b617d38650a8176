"""A two-dimensional Kohonen map: a sheet of nodes, on which neighbours learn similar inputs.

An input's nearest node is its winner. In Kohonen's rule, `step`, every node moves toward the input:

    w += rate * exp(-d^2 / (2 * radius^2)) * (a - w)

where `d` is the node's distance from the winner on the sheet. `fit` uses the batch form of that
rule: in each epoch, every node becomes the mean of the inputs, each weighted by the same Gaussian.
Its radius starts wide, which orders the sheet, and shrinks, which fits it. No label is used.
"""

# Annotations stay as written, so that help() shows "ArrayLike" and not its long definition.
from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from math import ceil
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from som_tui.errors import UserError
from som_tui.network.nearest import Nodes, batches, nearest_roughly, nearest_two, suits_float32
from som_tui.network.numbers import checked_array, checked_labels, checked_number, checked_whole
from som_tui.network.rule import Floats
from som_tui.progress import Progress, no_progress

# A neighbourhood's radius, measured in nodes: one fixed number, or the first and last epochs'.
Radius = float | tuple[float, float]

EPOCHS = 30
# The default radius in the last epoch. A smaller one fits the data more closely, but puts similar
# inputs on nodes that are far apart.
LAST_RADIUS = 1.0
NO_RADIUS = 0.01  # This stands in for a radius of 0. It is too small to move any neighbour.
# In epoch n, a node moves n * RATE_RISE of the way to its new weights, and at most the whole way.
# The slow start lets a replay show the random weights fading.
RATE_RISE = 0.3
# Every epoch but the last trains on a sample of at most EPOCH_INPUTS inputs, or
# EPOCH_INPUTS_PER_NODE for each node if that is more.
EPOCH_INPUTS, EPOCH_INPUTS_PER_NODE = 5000, 12
BLENDED = 256  # The starting weights are random blends of this many inputs.
LONGEST_SIDE, MOST_EPOCHS = 500, 100_000
FAINTEST = 1e-100  # A node whose total pull from the inputs is weaker than this doesn't move.


class Errors(NamedTuple):
    quantisation: float  # the mean distance from an input to its winner
    topographic: float  # the share of inputs whose two nearest nodes don't touch


class Survey(NamedTuple):
    """The nearest node of each of some inputs, and the measures that follow from those nodes."""

    shape: tuple[int, int]  # the map's rows and columns
    winners: Nodes
    errors: Errors

    def hits(self) -> NDArray[np.intp]:
        """Return how many inputs each node wins, in an array of shape (rows, columns)."""
        rows, columns = self.shape
        return np.bincount(self.winners, minlength=rows * columns).reshape(self.shape)

    def labels(self, labels: Iterable[Hashable]) -> NDArray[np.object_]:
        """Return a (rows, columns) array of each node's commonest label, or None if it has none."""
        checked = checked_labels(labels, len(self.winners))
        counts: dict[int, Counter[Hashable]] = defaultdict(Counter)
        for node, label in zip(self.winners.tolist(), checked, strict=True):
            if label is not None:
                counts[node][label] += 1
        commonest = np.full(self.shape, None, object)
        for node, count in counts.items():
            commonest[divmod(node, self.shape[1])] = count.most_common(1)[0][0]
        return commonest


class KohonenMap:
    """A self-organising map for any numeric data. The same seed and data give the same map.

    Scale the data's columns alike first. Otherwise the column that varies most decides the map
    alone.
    """

    def __init__(self, rows: int = 10, columns: int = 10, seed: int = 0) -> None:
        self.rows = checked_whole("rows", rows, 1, LONGEST_SIDE)
        self.columns = checked_whole("columns", columns, 1, LONGEST_SIDE)
        self.seed = checked_whole("seed", seed, 0, 2**64)
        self._weights: Floats | None = None

    @property
    def weights(self) -> Floats:
        """Return the nodes' weights, with the shape (rows, columns, features).

        Learning replaces this array and never alters it, so it is safe to keep.
        """
        if self._weights is None:
            raise UserError("the map has no weights yet; call fit or step first")
        return self._weights

    @weights.setter
    def weights(self, weights: ArrayLike) -> None:
        shape = self.rows, self.columns, "features"
        self._weights = checked_array("weights", weights, shape).astype(float)

    def step(self, vector: ArrayLike, radius: float = 1, rate: float = 0.1) -> tuple[int, int]:
        """Learn one input by Kohonen's rule, and return its winner's row and column.

        A map that has no weights yet starts from random ones in 0..1.
        """
        radius, rate = checked_number("radius", radius), checked_number("rate", rate, 1)
        if self._weights is None:
            shape = self.rows, self.columns, len(checked_array("vector", vector, ("features",)))
            self._weights = np.random.default_rng(self.seed).random(shape)
        w = self.weights
        a = checked_array("vector", vector, w.shape[2:])
        winner = divmod(int(np.linalg.norm(a - w, axis=2).argmin()), self.columns)
        self._weights = w + rate * self.pulls(winner, radius)[:, :, None] * (a - w)
        return winner

    def pulls(self, winner: tuple[int, int], radius: float) -> Floats:
        """Return how far each node moves as a share of the winner's move, by row and column."""
        row, column = checked_array("winner", winner, (2,)).tolist()
        if row not in range(self.rows) or column not in range(self.columns):
            raise UserError(f"winner is {winner!r}; give a row and a column of the map, from 0")
        radius = checked_number("radius", radius)
        down, across = neighbourhood(self.rows, radius), neighbourhood(self.columns, radius)
        return np.outer(down[int(row)], across[int(column)])

    def fit(self, data: ArrayLike, radius: Radius | None = None, epochs: int = EPOCHS) -> Self:
        """Train a new map on data of the shape (inputs, features), and return it.

        The radius shrinks from half the map's side to 1, unless it is given: as the first and the
        last, as one fixed number, or as 0 for no neighbourhood. Weights start at random, and
        always lie within the data's range. With much data, all epochs but the last use a sample.
        """
        for _ in self.training(data, radius, epochs):
            pass
        return self

    def training(
        self, data: ArrayLike, radius: Radius | None = None, epochs: int = EPOCHS
    ) -> Iterator[int]:
        """Train as `fit` does, yielding 0 at the start and then each finished epoch's number."""
        data = checked_array("data", data, ("inputs", "features"))
        radii = self._radii(radius, checked_whole("epochs", epochs, 1, MOST_EPOCHS))
        random = np.random.default_rng(self.seed)
        lowest, highest = data.min(axis=0), data.max(axis=0)
        inputs = data[random.permutation(len(data))]
        centre = np.median(inputs[:BLENDED].astype(float), axis=0)
        inputs = inputs - centre  # Centre the data, as distances are most precise near 0.
        if suits_float32(inputs):
            inputs = inputs.astype(np.float32)  # float32 trains about twice as fast.
        start = _random_weights(self.rows, self.columns, inputs[:BLENDED], random)
        for epoch, weights in enumerate(_epochs(start, inputs, radii)):
            # Clip the weights, as rounding could push one just outside the data's range.
            self._weights = (centre + weights).clip(lowest, highest)
            yield epoch

    def winners(self, data: ArrayLike) -> NDArray[np.intp]:
        """Return the row and column of each input's nearest node, with the shape (inputs, 2)."""
        return np.column_stack(np.divmod(self.survey(data).winners, self.columns))

    def errors(self, data: ArrayLike) -> Errors:
        """Return the quantisation error and the topographic error."""
        return self.survey(data).errors

    def hits(self, data: ArrayLike) -> NDArray[np.intp]:
        """Return how many of the inputs each node wins, in an array of shape (rows, columns)."""
        return self.survey(data).hits()

    def labels(self, data: ArrayLike, labels: Iterable[Hashable]) -> NDArray[np.object_]:
        """Return a (rows, columns) array of the commonest label among each node's inputs.

        Give one label for each input, or None if it has none. A node with no labelled input gets
        None. In a tie, the label that comes first in the data wins.
        """
        return self.survey(data).labels(labels)

    def survey(self, data: ArrayLike, progress: Progress = no_progress) -> Survey:
        """Find each input's winner, and measure the errors."""
        nodes = self.weights.reshape(self.rows * self.columns, -1)
        data = checked_array("data", data, ("inputs", nodes.shape[1]))
        winners: list[Nodes] = []
        placed, distance, topographic_errors = 0, 0.0, 0
        for batch, (first, second) in zip(batches(data), nearest_two(nodes, data), strict=True):
            progress("Placing", placed, len(data))
            apart = np.subtract(np.divmod(first, self.columns), np.divmod(second, self.columns))
            topographic_errors += int((np.abs(apart).max(axis=0) > 1).sum())
            gaps = batch - nodes[first]
            distance += float(np.sqrt(np.vecdot(gaps, gaps)).sum())
            winners.append(first)
            placed += len(batch)
        errors = Errors(distance / len(data), topographic_errors / len(data))
        return Survey((self.rows, self.columns), np.concatenate(winners), errors)

    def u_matrix(self) -> Floats:
        """Return each node's mean distance from its neighbours, scaled so that the largest is 1.

        The array has the shape (rows, columns). High values mark the borders between clusters.
        """
        framed = np.pad(self.weights, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
        shifts = product(range(3), repeat=2)
        around = [framed[y : y + self.rows, x : x + self.columns] for y, x in shifts]
        distances = np.array([np.linalg.norm(nodes - self.weights, axis=2) for nodes in around])
        neighbours = np.isfinite(distances).sum(axis=0) - 1  # A node is not its own neighbour.
        means: Floats = np.nansum(distances, axis=0) / neighbours.clip(1)
        return means / (means.max() or 1)

    def _radii(self, radius: Radius | None, epochs: int) -> list[float]:
        if radius is None:
            radius = max(self.rows / 2, self.columns / 2, LAST_RADIUS), LAST_RADIUS
        ends = radius if isinstance(radius, tuple | list) and len(radius) == 2 else (radius, radius)
        first, last = (checked_number("radius", end) for end in ends)
        return shrinking(first, last, epochs)


def shrinking(first: float, last: float, steps: int) -> list[float]:
    """Return radii that shrink by the same factor at each step. A single step gets `last`."""
    growing = np.geomspace(max(last, NO_RADIUS), max(first, NO_RADIUS), steps)
    return list(reversed(growing.tolist()))


def neighbourhood(nodes: int, radius: float) -> Floats:
    """Return a matrix of the Gaussian pull between every two nodes in a line of `nodes` nodes.

    On a two-dimensional map, the pull between two nodes is the vertical pull times the horizontal.
    """
    apart = np.subtract.outer(np.arange(nodes), np.arange(nodes))
    pulls: Floats = np.exp(-0.5 * (apart / max(radius, NO_RADIUS)) ** 2)
    return pulls


def _random_weights(rows: int, columns: int, inputs: Floats, random: np.random.Generator) -> Floats:
    """Return random starting weights, with the shape (rows, columns, features).

    Each node is a random blend of the inputs, kept within their range, so that few nodes start far
    from any input.
    """
    mean = inputs.mean(axis=0)
    blends = random.standard_normal((rows, columns, len(inputs)), np.float32) / len(inputs) ** 0.5
    weights: Floats = (mean + blends @ (inputs - mean)).clip(inputs.min(axis=0), inputs.max(axis=0))
    return weights


def _epochs(weights: Floats, inputs: Floats, radii: list[float]) -> Iterator[Floats]:
    """Yield the weights at the start, and after each epoch. The inputs must be shuffled."""
    yield weights
    rows, columns, _ = weights.shape
    most = max(EPOCH_INPUTS, EPOCH_INPUTS_PER_NODE * rows * columns)
    first = 0
    for epoch, radius in enumerate(radii[:-1], 1):
        # A wide radius averages the inputs of many nodes, so a smaller sample is enough.
        widening = max(radius, 1) / max(radii[-1], 1)
        count = min(ceil(most / widening**2), len(inputs))
        sample = inputs.take(np.arange(first, first + count), axis=0, mode="wrap")
        first = (first + count) % len(inputs)
        means, rate = _means(weights, sample, radius), RATE_RISE * epoch
        weights = means if rate >= 1 else weights + rate * (means - weights)
        yield weights
    yield _means(weights, inputs, radii[-1])


def _means(weights: Floats, inputs: Floats, radius: float) -> Floats:
    """Return the weights after one epoch of the batch rule.

    Each node becomes the mean of the inputs, each weighted by how near its winner is to that node.
    """
    rows, columns, features = weights.shape
    nodes = weights.reshape(-1, features)
    if inputs.dtype == np.float32:
        winners = nearest_roughly(nodes, inputs)
    else:
        winners = np.concatenate([first for first, _ in nearest_two(nodes, inputs)])
    hits = np.bincount(winners, minlength=rows * columns)
    starts = (hits.cumsum() - hits)[hits > 0]  # where each node's inputs begin, once sorted
    sums = np.zeros((rows * columns, features))
    sums[hits > 0] = np.add.reduceat(inputs[winners.argsort(kind="stable")], starts)

    down, across = neighbourhood(rows, radius), neighbourhood(columns, radius)
    pulled = across @ (down @ sums.reshape(rows, -1)).reshape(weights.shape)
    pulls = (down @ hits.reshape(rows, columns) @ across)[:, :, None]
    # A node that nothing pulls on stays where it is.
    means: Floats = np.divide(pulled, pulls, out=weights.astype(float), where=pulls > FAINTEST)
    return means
