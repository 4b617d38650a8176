"""Trains the units that `shape` ships with.

Competitive learning spreads each character's units over its glyphs. Soft learning vector
quantisation (LVQ) then tunes them to tell the characters apart.
"""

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

NO_LETTER = 0  # the label of a scribble; every other glyph's label is its character's code point
UNITS = {"capitals": 32, "digits": 32, "small": 18, "others": 3}  # units for each character
DIMENSIONS = 112  # the number of inputs that the projection reduces the features to
ROUNDS = 10  # rounds of competitive learning
STEPS = 60_000  # steps of gradient descent in each of the two calls of `_tune`
BATCH = 256  # glyphs in each step of gradient descent
RATE = 6e-3  # Adam's learning rate at the first step; it falls to 0 along a cosine
# The factor on activations in the softmax. The higher it is, the more the best units dominate.
SHARPNESS = 20
MARGIN = 0.05  # the lead in activation that a glyph's true character is trained to have
FLOOR = 0.46  # the activation that characters are trained to exceed, and scribbles to stay below
# A glyph counts as read correctly only if its character's activation leads by this much, so that it
# still wins once the weights are stored as float16.
ROUNDING = 0.01
# How much the variances of the projection's dimensions are evened out after the first tuning. 0
# leaves them as they were trained, and 0.5 makes them all equal.
EVENING = 0.12


class Examples(NamedTuple):
    x: Floats  # a row of features for each glyph
    labels: Integers  # each glyph's code point, or NO_LETTER


def train(samples: Sequence[Sample], rng: Generator, steps: int = STEPS) -> Shipped:
    """Train the projection and the units on samples.

    A sample with no letter is a scribble, for which no unit should be active.
    """
    labels = np.array([ord(s.letter) if s.letter else NO_LETTER for s in samples])
    letters = sorted({s.letter for s in samples if s.letter}, key=character_order)
    owners = np.array([ord(letter) for letter in letters for _ in range(UNITS[kind_of(letter)])])
    x = features(cells([sample.glyph for sample in samples]))
    mean = x.mean(axis=0, dtype=np.float64).astype(np.float32)
    x -= mean
    examples = Examples(x, labels)
    projection = np.linalg.eigh(x.T @ x)[1][:, -DIMENSIONS:].copy()
    _tune(examples, owners, projection, rng, steps, projection_rate=RATE)
    # Tuning shrinks the dimensions that tell one style of a letter from another. The units that a
    # user's samples add later need those, so partly restore them, and then train the units again.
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
    """Choose a typical glyph for each of one character's units, and return their indices.

    `inputs` are that character's glyphs. Among those that are read correctly, a unit's typical one
    is the nearest to the mean of the inputs that the unit wins.
    """
    rivals = [kind_of(chr(owner)) == kind_of(chr(label)) for owner in owners]
    activations, is_this_character = inputs @ weights[rivals].T, owners[rivals] == label
    lead = activations[:, is_this_character].max(axis=1) - activations[:, ~is_this_character].max(
        axis=1
    )
    correct = np.flatnonzero(lead > ROUNDING)
    nearness = inputs[correct] @ _moved(weights[owners == label], inputs[correct]).T
    typical: Integers = correct[nearness.argmax(axis=0)]
    return typical


def _tune(
    examples: Examples,
    owners: Integers,
    projection: Floats,
    rng: Generator,
    steps: int,
    projection_rate: float,
) -> Floats:
    """Train units by competitive learning and then gradient descent, and return their weights.

    `owners` gives each unit's character. Unless `projection_rate` is 0, `projection` is trained
    too, in place.
    """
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
    """Return the weights of `units` units that competitive learning has spread over the inputs."""
    weights = inputs[rng.choice(len(inputs), units, replace=False)]
    for _ in range(ROUNDS):
        weights = _moved(weights, inputs)
    return weights


def _moved(weights: Floats, inputs: Floats) -> Floats:
    """Return the weights with each unit moved to the mean direction of the inputs that it wins."""
    won = (inputs @ weights.T).argmax(axis=1) == np.arange(len(weights))[:, None]
    return normalise(weights + won @ inputs)


def slopes(
    examples: Examples, owners: Integers, projection: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """Return the gradients of the loss with respect to the projection and the weights.

    The loss is the cross-entropy of a softmax over all the units, plus one entry for "no letter"
    with a share of 1. So the units of a glyph's true character move toward it, and the others away.
    """
    x, labels = examples
    raw = x @ projection
    a, w = normalise(raw), normalise(weights)
    # Compare the labels as bytes, which is faster. They are all ASCII.
    is_true_unit = labels[:, None].astype(np.uint8) == owners.astype(np.uint8)
    # the indices of the glyphs, and of the units
    true_units = np.divmod(np.flatnonzero(is_true_unit), len(owners))
    share = SHARPNESS * a @ w.T - SHARPNESS * FLOOR
    share[true_units] -= SHARPNESS * MARGIN
    np.exp(share, out=share)
    true_share = np.bincount(true_units[0], share[true_units], len(x)) + (labels == NO_LETTER)
    blame = share / (1 + share.sum(axis=1, keepdims=True))
    blame[true_units] -= share[true_units] / true_share[true_units[0]]
    return x.T @ _through_normalise(blame @ w, raw), _through_normalise(blame.T @ a, weights)


def _through_normalise(slope: Floats, vectors: Floats) -> Floats:
    """Turn a gradient with respect to normalised vectors into one for the vectors themselves.

    The part along each vector is removed, because normalising undoes any change in length.
    """
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    along = (slope * vectors).sum(axis=1, keepdims=True) / lengths**2
    across: Floats = (slope - along * vectors) / lengths
    return across


class _Adam:
    """The Adam optimiser of Kingma and Ba, which updates `values` in place."""

    def __init__(self, values: Floats) -> None:
        self.values, self.mean, self.square = values, np.zeros_like(values), np.zeros_like(values)

    def descend(self, slope: Floats, rate: float, step: int) -> None:
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.001 * (slope * slope - self.square)
        spread = np.sqrt(self.square / (1 - 0.999**step)) + 1e-8
        self.values -= rate / (1 - 0.9**step) * self.mean / spread
