"""Find the nearest nodes of many inputs at once, for `KohonenMap`.

|a - w|^2 is least where the score w . a - |w|^2 / 2 is greatest, and one matrix product gives all
the scores. A score is the difference of two large numbers, though, so rounding can hide which of
two close nodes is nearer. `nearest_two` checks for that; `nearest_roughly` is faster and doesn't.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from som_tui.network.rule import Floats

Nodes = NDArray[np.intp]  # nodes of a map, each numbered as row * columns + column

BATCH = 256  # Inputs are matched this many at a time, so that their scores stay in the CPU's cache.
# float32 is used only if the usual gap between inputs is this many times its rounding error.
MARGIN = 1000


def batches(inputs: Floats) -> Iterator[Floats]:
    return (inputs[first : first + BATCH] for first in range(0, len(inputs), BATCH))


def nearest_two(nodes: Floats, inputs: Floats) -> Iterator[tuple[Nodes, Nodes]]:
    """Yield the nearest and second nearest node of each input, for one batch at a time.

    `nodes` and `inputs` have one vector in each row. An input's result doesn't depend on the other
    inputs.
    """
    centre = np.median(nodes, axis=0)  # Centre the data, as scores are most precise near 0.
    centred_nodes = nodes - centre
    squares = np.vecdot(centred_nodes, centred_nodes)
    # This is a bound on a score's rounding error, as a share of the vectors' squared lengths.
    rounding = 8 * (nodes.shape[1] + 2) * np.finfo(float).eps
    for batch in batches(inputs):
        centred = batch - centre
        scores = centred @ centred_nodes.T
        scores -= squares / 2
        first, second, lead = _best_two(scores)
        is_too_close = lead < rounding * (np.vecdot(centred, centred) + squares[first])
        for row in np.flatnonzero(is_too_close):
            # Score this input again with the origin on its winner, where rounding is least.
            origin = nodes[first[row]]
            moved = nodes - origin
            exact = moved @ (batch[row] - origin) - np.vecdot(moved, moved) / 2
            (first[row],), (second[row],), _ = _best_two(exact[None])
        yield first, second


def nearest_roughly(nodes: Floats, inputs: Floats) -> Nodes:
    """Return each input's nearest node by float32 scores, for data that `suits_float32`."""
    half_squares = (np.vecdot(nodes, nodes) / 2).astype(np.float32)
    transposed = np.ascontiguousarray(nodes.T, np.float32)
    winners = []
    for batch in batches(inputs):
        scores = batch @ transposed
        scores -= half_squares
        winners.append(scores.argmax(axis=1))
    return np.concatenate(winners)


def suits_float32(inputs: Floats) -> bool:
    """Return whether float32 scores are precise enough to tell close inputs apart.

    They aren't if some inputs lie very far from the rest, or if squared lengths leave float32's
    range. `inputs` must be centred on 0 and shuffled.
    """
    subset = inputs[:BATCH].astype(float)
    squares = np.vecdot(subset, subset)
    gaps = squares[:, None] + squares - 2 * subset @ subset.T  # squared distances between inputs
    np.fill_diagonal(gaps, np.inf)
    usual_gap = float(np.median(gaps.min(axis=1)))
    with np.errstate(over="ignore"):
        largest = float(np.vecdot(inputs, inputs).max())
    rounding = float(np.finfo(np.float32).eps) * largest
    return 1e-20 < largest < 1e20 and usual_gap > MARGIN * rounding


def _best_two(scores: Floats) -> tuple[Nodes, Nodes, Floats]:
    """Return each row's best and second best column, and the difference between their scores.

    This overwrites the best scores in `scores`.
    """
    rows = np.arange(len(scores))
    first = scores.argmax(axis=1)
    best = scores[rows, first]
    scores[rows, first] = -np.inf
    second = scores.argmax(axis=1)
    return first, second, best - scores[rows, second]
