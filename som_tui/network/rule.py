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
# `pull_ranked` moves only this many units. The rate halves for each, so any later unit's move would
# be too small for a float32.
RANKS = 24


class Step(NamedTuple):
    """One update, with every number that went into it."""

    pattern: int  # the index of the pattern that was shown
    before: Floats  # the normalised weights before the update; shape (units, cells)
    activations: Floats  # each unit's activation, S = w . a
    winner: int
    after: Floats  # the weights after the winner has moved and been normalised again
    change: float  # the furthest that any weight moved
    # whether the change was small enough to stop, and mark the winner as this pattern's
    settled: bool


def normalise(vectors: Floats) -> Floats:
    """Scale each vector to length 1."""
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return vectors / lengths


def pull(w: Floats, a: Floats, rate: float | Floats = RATE) -> Floats:
    """Move the weights `w` a share `rate` of the way toward the input `a`, and normalise them."""
    return normalise(w + rate * (a - w))


def training(weights: Floats, patterns: Floats, rate: float = RATE) -> Iterator[Step]:
    """Train one unit for each pattern, and yield every update.

    A pattern is shown until its winner stops moving. That unit is then marked, and can't win later
    patterns. `weights` has the shape (units, cells), and `patterns` the shape (patterns, cells).
    """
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
    """Run `training` to its end, and return the weights of each pattern's unit, one to a row."""
    steps = [step for step in training(weights, patterns, rate) if step.settled]
    return steps[-1].after[[step.winner for step in steps]]


def random_weights(units: int, cells: int, seed: int) -> Floats:
    """Return random starting weights from 0 to 1, with the shape (units, cells)."""
    return np.random.default_rng(seed).random((units, cells))


_RANKED_RATES = (RATE / 2 ** np.arange(RANKS, dtype=np.float32))[:, None]


def pull_ranked(weights: Floats, a: Floats, activations: Floats) -> NDArray[np.intp]:
    """Move one letter's units toward `a` in place, and return their indices, most active first.

    The most active unit moves by `RATE`, and each of the others half as far as the one before.
    """
    ranking = activations.argsort(kind="stable")[::-1][:RANKS]
    weights[ranking] = pull(weights[ranking], a, _RANKED_RATES[: len(ranking)])
    return ranking
