"""Kohonen's learning rule: the unit most like the input wins, and moves toward it.

A unit is a row of weights `w`, of length 1. An input is a vector `a`. Nothing here knows the size
of the grid, so the same code runs the 3x3 model and the 7x7 one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

RATE = 0.1  # the share of the way that a winner moves toward its input
SETTLED = 0.01  # training on a pattern stops once no weight moves by more than this
# Rates halve at each rank, so past this many the move is smaller than a float32 can hold.
RANKS = 24


class Step(NamedTuple):
    """One update, with every number that went into it."""

    pattern: int  # which pattern was shown
    before: Floats  # (units, cells) normalised weights
    activations: Floats  # (units,) each unit's S
    winner: int
    after: Floats  # (units, cells) the winner has moved and is normalised again
    change: float  # the furthest that any weight moved
    settled: bool  # the stop test passed, so the winner is marked with this pattern


def normalise(vectors: Floats) -> Floats:
    """Scale each vector to length 1."""
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return vectors / lengths


def pull(w: Floats, a: Floats, rate: float | Floats = RATE) -> Floats:
    """The rule itself."""
    return normalise(w + rate * (a - w))


def training(weights: Floats, patterns: Floats, rate: float = RATE) -> Iterator[Step]:
    """Give each of (patterns, cells) a unit of its own, starting from (units, cells) weights."""
    weights = normalise(weights)
    marked = np.zeros(len(weights), bool)
    for number, a in enumerate(patterns):
        settled = False
        while not settled:
            activations = weights @ a
            winner = int(np.where(marked, -np.inf, activations).argmax())
            after = weights.copy()
            after[winner] = pull(weights[winner], a, rate)
            change = float(np.abs(after - weights).max())
            settled = change <= SETTLED
            yield Step(number, weights, activations, winner, after, change, settled)
            weights = after
        marked[winner] = True


def train(weights: Floats, patterns: Floats, rate: float = RATE) -> Floats:
    """Run `training` to its end. Return each pattern's marked unit: (patterns, cells)."""
    steps = [step for step in training(weights, patterns, rate) if step.settled]
    return steps[-1].after[[step.winner for step in steps]]


def random_weights(units: int, cells: int, seed: int) -> Floats:
    """Where training starts: (units, cells) numbers in 0..1."""
    return np.random.default_rng(seed).random((units, cells))


_RANKED_RATES = (RATE / 2 ** np.arange(RANKS, dtype=np.float32))[:, None]


def pull_ranked(weights: Floats, a: Floats, activations: Floats) -> NDArray[np.intp]:
    """Move one letter's units in place, the rate halving at each rank. Return them, best first."""
    ranking = activations.argsort(kind="stable")[::-1][:RANKS]
    weights[ranking] = pull(weights[ranking], a, _RANKED_RATES[: len(ranking)])
    return ranking
