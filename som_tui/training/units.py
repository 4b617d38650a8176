"""Find the starting units: competitive learning within each letter, then soft LVQ between them."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from som_tui.glyph import LETTERS
from som_tui.network.base import cells
from som_tui.network.cluster import Integers
from som_tui.network.features import features
from som_tui.network.rule import Floats, normalise
from som_tui.network.shipped import Shipped
from som_tui.sample import Sample

NO_LETTER = -1
UNITS = 32  # a letter
INPUTS = 80  # dimensions left after the projection
ROUNDS = 10  # of competitive learning
STEPS = 24_000  # of each tuning
BATCH = 256  # glyphs a step
RATE = 6e-3  # Adam's first step; it falls to nothing along a cosine
SHARPNESS = 20  # how strongly the likeliest units take the blame or the credit
MARGIN = 0.05  # of activation, by which a glyph's own letter should win
FLOOR = 0.46  # the activation that letters should pass, and scribbles should not
EVENING = 0.12  # 0 leaves the dimensions as they were trained; 0.5 gives all the same spread


def train(samples: Sequence[Sample], rng: Generator, steps: int = STEPS) -> Shipped:
    """A sample with no letter is a scribble, which should excite no unit."""
    labels = np.array([LETTERS.index(s.letter) if s.letter else NO_LETTER for s in samples])
    x = features(cells([sample.glyph for sample in samples]))
    mean = x.mean(axis=0, dtype=np.float64).astype(np.float32)
    x -= mean
    projection = np.linalg.eigh(x.T @ x)[1][:, -INPUTS:].copy()
    _tune(x, labels, projection, rng, steps, projection_rate=RATE)
    # Tuning fades the dimensions that tell one style of a letter from another. Grown units need
    # those, so they are partly restored, and the units are then found afresh.
    inputs = normalise(x @ projection)
    variances, axes = np.linalg.eigh(inputs.T @ inputs / len(inputs))
    projection = projection @ axes * variances**-EVENING
    weights = _tune(x, labels, projection, rng, steps, projection_rate=0)
    weights = normalise(weights).reshape(len(LETTERS), UNITS, INPUTS)

    bits = np.array([sample.glyph.bits for sample in samples])
    pictures = [
        bits[labels == n][_typical(normalise(x[labels == n] @ projection), weights, n)]
        for n in range(len(LETTERS))
    ]
    return Shipped(mean, projection, weights, np.array(pictures))


def _typical(inputs: Floats, weights: Floats, letter: int) -> Integers:
    """For each unit of a letter, the rightly read input nearest to the middle of those it wins."""
    readings = (inputs @ weights.reshape(-1, INPUTS).T).argmax(axis=1) // UNITS
    right = np.flatnonzero(readings == letter)
    nearness = inputs[right] @ _moved(weights[letter], inputs[right]).T
    typical: Integers = right[nearness.argmax(axis=0)]
    return typical


def _tune(
    x: Floats,
    labels: Integers,
    projection: Floats,
    rng: Generator,
    steps: int,
    projection_rate: float,
) -> Floats:
    """Return (units, INPUTS) weights. The projection is altered in place."""
    weights = np.vstack(
        [_compete(normalise(x[labels == n] @ projection), rng) for n in range(len(LETTERS))]
    )
    for_projection, for_weights = _Adam(projection), _Adam(weights)
    for step in range(1, steps + 1):
        batch = rng.integers(len(x), size=BATCH)
        projection_slope, weights_slope = slopes(x[batch], labels[batch], projection, weights)
        fade = float(1 + np.cos(np.pi * step / steps)) / 2
        for_projection.descend(projection_slope, projection_rate * fade, step)
        for_weights.descend(weights_slope, RATE * fade, step)
    return weights


def _compete(inputs: Floats, rng: Generator) -> Floats:
    weights = inputs[rng.choice(len(inputs), UNITS, replace=False)]
    for _ in range(ROUNDS):
        weights = _moved(weights, inputs)
    return weights


def _moved(weights: Floats, inputs: Floats) -> Floats:
    """Each unit goes to the middle of the inputs that it wins."""
    won = (inputs @ weights.T).argmax(axis=1) == np.arange(len(weights))[:, None]
    return normalise(weights + won @ inputs)


def slopes(
    x: Floats, labels: Integers, projection: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """How the loss changes with the projection and the weights. Own units attract; rivals repel.

    Each unit has a share of a glyph that grows with its activation, and "no letter" has a share of
    1. The loss is minus the logarithm of the part of all the shares that is in the right hands.
    """
    raw = x @ projection
    a, w = normalise(raw), normalise(weights)
    own = np.arange(len(w)) // UNITS == labels[:, None]
    share = np.exp(SHARPNESS * (a @ w.T - FLOOR - np.float32(MARGIN) * own))
    total = 1 + share.sum(axis=1, keepdims=True)
    right = (share * own).sum(axis=1, keepdims=True) + (labels == NO_LETTER)[:, None]
    blame = share * (1 / total - own / right)
    return x.T @ _through_normalise(blame @ w, raw), _through_normalise(blame.T @ a, weights)


def _through_normalise(slope: Floats, vectors: Floats) -> Floats:
    """The chain rule: a change along a vector's own direction is lost when it is normalised."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    along = (slope * vectors).sum(axis=1, keepdims=True) / lengths**2
    across: Floats = (slope - along * vectors) / lengths
    return across


class _Adam:
    """Kingma and Ba's descent, which alters `values` in place."""

    def __init__(self, values: Floats) -> None:
        self.values, self.mean, self.square = values, np.zeros_like(values), np.zeros_like(values)

    def descend(self, slope: Floats, rate: float, step: int) -> None:
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.001 * (slope * slope - self.square)
        spread = np.sqrt(self.square / (1 - 0.999**step)) + 1e-8
        self.values -= rate / (1 - 0.9**step) * self.mean / spread
