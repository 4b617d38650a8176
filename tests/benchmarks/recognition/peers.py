"""MiniSom, nearest neighbour and an SVC, on the capitals of the product's training glyphs.

Each sees the ink cropped, rescaled and blurred. Each tries several settings on a part of the
training glyphs, and keeps the one that errs least on the half that the product was tuned on.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

import numpy as np
from minisom import MiniSom
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from som_tui.characters import CAPITALS
from som_tui.formats.fit import crop
from som_tui.glyph import SIDE
from som_tui.network import untrained
from som_tui.network.base import cells
from som_tui.training.__main__ import SEED, training_glyphs
from tests.benchmarks.recognition.sets import errors, halves, row, unseen

SQUARE = 10  # points to a side, after rescaling
NODES = 28  # to a side of the map
TRIAL = 8_000  # training glyphs for trying a setting
SVC_GLYPHS = 60_000  # Its time grows with the square of their number.
BLURS = (0.3, 0.5, 0.9)  # points


@cache
def _rescaling(size, blur):
    fine = np.eye(size).repeat(SQUARE, axis=0).reshape(SQUARE, size, size).mean(axis=1)
    nearness = np.exp(-0.5 * (np.subtract.outer(range(SQUARE), range(SQUARE)) / blur) ** 2)
    return nearness / nearness.sum(axis=1).max() @ fine


def seen(glyphs, blur):
    inks = map(crop, cells(glyphs).reshape(-1, SIDE, SIDE))
    squares = [_rescaling(len(ink), blur) @ ink @ _rescaling(ink.shape[1], blur).T for ink in inks]
    return np.array(squares, np.float32).reshape(len(glyphs), -1)


class Som:
    """A node takes the commonest letter among the glyphs that it wins."""

    def __init__(self, sigma, learning_rate):
        self.som = MiniSom(NODES, NODES, SQUARE**2, sigma, learning_rate, random_seed=0)

    def fit(self, x, letters):
        self.som.random_weights_init(x)
        self.som.train(x, len(x), random_order=True)
        votes = defaultdict(Counter)
        for a, letter in zip(x, letters, strict=True):
            votes[self.som.winner(a)][letter] += 1
        self.letters = {node: tally.most_common(1)[0][0] for node, tally in votes.items()}
        return self

    def predict(self, x):
        return np.array([self.letters.get(self.som.winner(a), "?") for a in x])


PEERS = {  # its maker, the settings to try, and how many glyphs it can take
    "MiniSom": (Som, {"sigma": (0.4, 0.7, 1.5), "learning_rate": (0.3, 0.7)}, None),
    "nearest neighbour": (KNeighborsClassifier, {"n_neighbors": (1, 5, 11)}, None),
    "SVC": (SVC, {"C": (2, 6), "gamma": (0.04, 0.1, 0.25)}, SVC_GLYPHS),
}


def trained(make, settings, blur, samples):
    """A function from glyphs to letters."""
    x = seen([sample.glyph for sample in samples], blur)
    model = make(**settings).fit(x, [sample.letter for sample in samples])
    return lambda glyphs: model.predict(seen(glyphs, blur))


def peer_errors(read, sets):
    return [
        100 * np.mean(read([s.glyph for s in each]) != [s.letter for s in each])
        for each in sets.values()
    ]


def report(sets):
    """Print each peer's errors, and return the trained peers by name."""
    rng, network = np.random.default_rng(SEED), untrained("shape")
    samples = training_glyphs(rng)
    samples = [samples[n] for n in rng.permutation(len(samples)) if samples[n].letter]
    (tuning, held_out), readers = halves(sets), {}
    novel = {name: unseen(each, samples) for name, each in held_out.items()}
    recurring = [100 * (1 - len(novel[name]) / len(held_out[name])) for name in sets]
    row("share of shapes that recur in training", recurring)
    row("shape, on shapes that are not in training", errors(network, novel))
    samples = [sample for sample in samples if sample.letter in CAPITALS]
    for name, (make, grid, most) in PEERS.items():
        trials = [
            (dict(zip(grid, values, strict=True)), blur)
            for *values, blur in product(*grid.values(), BLURS)
        ]
        scores = [
            sum(peer_errors(trained(make, *each, samples[:TRIAL]), tuning)) for each in trials
        ]
        settings, blur = trials[np.argmin(scores)]
        readers[name] = trained(make, settings, blur, samples[:most])
        row(name, peer_errors(readers[name], held_out))
        print(f"  {len(samples[:most]):,} glyphs, blur {blur}, {settings}")
    return readers
