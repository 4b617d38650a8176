"""The classic and growing algorithms, a line for each line of their pseudo-code, in plain Python.

It is slow, and shares nothing with the product but numpy's random numbers.
"""

from math import sqrt

import numpy as np


def random_weights(units, cells, seed):
    generator = np.random.default_rng(seed)
    return [[generator.random() for _ in range(cells)] for _ in range(units)]


def cells(glyph):
    return [1 if cell == "#" else 0 for row in glyph.rows for cell in row]


def activation(w, a):
    return sum(w[i] * a[i] for i in range(len(w)))


def normalised(w):
    length = sqrt(activation(w, w))
    return [weight / length for weight in w]


def cosine(w, a):
    return activation(w, normalised(a))


def moved(w, a, rate):
    return normalised([w[i] + rate * (a[i] - w[i]) for i in range(len(w))])


def train(weights, patterns, rate=0.1):
    """Each pattern's marked unit, and the winner of every update."""
    marks, winners = [], []
    for a in patterns:
        while True:
            weights = [normalised(w) for w in weights]
            s = [activation(w, a) for w in weights]
            unmarked = [unit for unit in range(len(weights)) if unit not in marks]
            winner = max(unmarked, key=s.__getitem__)
            old = weights[winner]
            weights[winner] = moved(old, a, rate)
            winners.append(winner)
            if all(abs(weights[winner][i] - old[i]) <= 0.01 for i in range(len(a))):
                break
        marks.append(winner)
    return [weights[unit] for unit in marks], winners


class Classic:
    def __init__(self, templates, seed=0):
        patterns = [cells(glyph) for glyph in templates.values()]
        trained, _ = train(random_weights(len(patterns), 49, seed), patterns)
        self.start = dict(zip(templates, trained, strict=True))
        self.units = {letter: [w] for letter, w in self.start.items()}

    def read(self, glyph):
        """The winner's cosine, letter and number."""
        a = cells(glyph)
        return max(
            (cosine(w, a), letter, number)
            for letter, units in self.units.items()
            for number, w in enumerate(units, 1)
        )

    def file(self, sample):
        units = self.units[sample.letter]
        units[0] = moved(units[0], cells(sample.glyph), 0.1)


class Growing(Classic):
    def file(self, sample):
        units, a = self.units[sample.letter], cells(sample.glyph)
        ranked = sorted(range(len(units)), key=lambda unit: -activation(units[unit], a))
        far_off = cosine(units[ranked[0]], a) < 0.9
        rate = 0.1
        for unit in ranked:
            units[unit] = moved(units[unit], a, rate)
            rate /= 2
        at_start = max(self.start, key=lambda letter: activation(self.start[letter], a))
        correction = sample.taught and (sample.corrected or at_start != sample.letter)
        if far_off or correction:
            trained, _ = train(random_weights(1, 49, sample.glyph.bits), [a])
            units.append(trained[0])
