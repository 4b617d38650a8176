"""Find the starting units: competitive learning within each character, then soft LVQ between."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from som_tui.characters import character_order, kind_of
from som_tui.network.base import cells
from som_tui.network.rule import Floats, normalise
from som_tui.network.shape.features import features
from som_tui.network.shape.shipped import Shipped
from som_tui.network.units import Integers
from som_tui.sample import Sample

NO_LETTER = 0  # a scribble's label; any other is its character's code point
UNITS = {"capitals": 32, "digits": 32, "small": 18, "others": 3}  # a character
DIMENSIONS = 112  # left after the projection
ROUNDS = 10  # of competitive learning
STEPS = 60_000  # of each tuning
BATCH = 256  # glyphs a step
RATE = 6e-3  # Adam's first step; it falls to nothing along a cosine
SHARPNESS = 20  # how strongly the likeliest units take the blame or the credit
MARGIN = 0.05  # of activation, by which a glyph's own character should win
FLOOR = 0.46  # the activation that characters should pass, and scribbles should not
ROUNDING = 0.01  # of activation: a lead that survives storing the weights as float16
EVENING = 0.12  # 0 leaves the dimensions as they were trained; 0.5 gives all the same spread


class Examples(NamedTuple):
    x: Floats  # (glyphs, features)
    labels: Integers  # (glyphs,)


def train(samples: Sequence[Sample], rng: Generator, steps: int = STEPS) -> Shipped:
    """A sample with no letter is a scribble, which should excite no unit."""
    labels = np.array([ord(s.letter) if s.letter else NO_LETTER for s in samples])
    letters = sorted({s.letter for s in samples if s.letter}, key=character_order)
    owners = np.array([ord(letter) for letter in letters for _ in range(UNITS[kind_of(letter)])])
    x = features(cells([sample.glyph for sample in samples]))
    mean = x.mean(axis=0, dtype=np.float64).astype(np.float32)
    x -= mean
    examples = Examples(x, labels)
    projection = np.linalg.eigh(x.T @ x)[1][:, -DIMENSIONS:].copy()
    _tune(examples, owners, projection, rng, steps, projection_rate=RATE)
    # Tuning fades the dimensions that tell one style of a letter from another. Grown units need
    # those, so they are partly restored, and the units are then found afresh.
    inputs = normalise(x @ projection)
    variances, axes = np.linalg.eigh(inputs.T @ inputs / len(inputs))
    projection = projection @ axes * variances**-EVENING
    weights = normalise(_tune(examples, owners, projection, rng, steps, projection_rate=0))

    kept = [kind_of(chr(owner)) != "others" for owner in owners]
    weights, owners = weights[kept], owners[kept]
    inputs, bits = normalise(x @ projection), np.array([sample.glyph.bits for sample in samples])
    pictures = [
        bits[labels == label][_typical(inputs[labels == label], weights, owners, label)]
        for label in dict.fromkeys(owners)
    ]
    return Shipped(mean, projection, weights.astype(np.float16), owners, np.concatenate(pictures))


def _typical(inputs: Floats, weights: Floats, owners: Integers, label: int) -> Integers:
    """For each of a character's units, the rightly read input nearest the middle of its wins."""
    rivals = [kind_of(chr(owner)) == kind_of(chr(label)) for owner in owners]
    activations, own = inputs @ weights[rivals].T, owners[rivals] == label
    lead = activations[:, own].max(axis=1) - activations[:, ~own].max(axis=1)
    right = np.flatnonzero(lead > ROUNDING)
    nearness = inputs[right] @ _moved(weights[owners == label], inputs[right]).T
    typical: Integers = right[nearness.argmax(axis=0)]
    return typical


def _tune(
    examples: Examples,
    owners: Integers,
    projection: Floats,
    rng: Generator,
    steps: int,
    projection_rate: float,
) -> Floats:
    """Return (units, DIMENSIONS) weights. The projection is altered in place."""
    x, labels = examples
    weights = np.vstack(
        [
            _compete(normalise(x[labels == label] @ projection), (owners == label).sum(), rng)
            for label in dict.fromkeys(owners)
        ]
    )
    for_projection, for_weights = _Adam(projection), _Adam(weights)
    for step in range(1, steps + 1):
        batch = rng.integers(len(x), size=BATCH)
        slope = slopes(Examples(x[batch], labels[batch]), owners, projection, weights)
        fade = float(1 + np.cos(np.pi * step / steps)) / 2
        if projection_rate:
            for_projection.descend(slope[0], projection_rate * fade, step)
        for_weights.descend(slope[1], RATE * fade, step)
    return weights


def _compete(inputs: Floats, units: int, rng: Generator) -> Floats:
    weights = inputs[rng.choice(len(inputs), units, replace=False)]
    for _ in range(ROUNDS):
        weights = _moved(weights, inputs)
    return weights


def _moved(weights: Floats, inputs: Floats) -> Floats:
    """Each unit goes to the middle of the inputs that it wins."""
    won = (inputs @ weights.T).argmax(axis=1) == np.arange(len(weights))[:, None]
    return normalise(weights + won @ inputs)


def slopes(
    examples: Examples, owners: Integers, projection: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """How the loss changes with the projection and the weights. Own units attract; rivals repel.

    Each unit has a share of a glyph that grows with its activation, and "no letter" has a share of
    1. The loss is minus the logarithm of the part of all the shares that is in the right hands.
    """
    x, labels = examples
    raw = x @ projection
    a, w = normalise(raw), normalise(weights)
    is_own = labels[:, None].astype(np.uint8) == owners.astype(np.uint8)  # Bytes compare faster.
    own = np.divmod(np.flatnonzero(is_own), len(owners))  # glyphs, units
    share = SHARPNESS * a @ w.T - SHARPNESS * FLOOR
    share[own] -= SHARPNESS * MARGIN
    np.exp(share, out=share)
    right = np.bincount(own[0], share[own], len(x)) + (labels == NO_LETTER)
    blame = share / (1 + share.sum(axis=1, keepdims=True))
    blame[own] -= share[own] / right[own[0]]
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
