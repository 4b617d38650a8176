"""Train `KohonenMap` beside MiniSom and XPySom.

    OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 python -m tests.benchmarks.som FOLDER

FOLDER holds .jsonl files of glyphs. Each map starts from its own random weights, and `KohonenMap`
has its defaults. One function measures the errors of all, on all of the inputs. Errors are means
over the seeds, and a time is the least of them, in processor time.
"""

import argparse
import json
import time
import tracemalloc
from collections import deque
from pathlib import Path

import numpy as np
from minisom import MiniSom

from som_tui import KohonenMap
from som_tui.glyph import CELLS, Glyph
from som_tui.library.views.letter_map import LetterMap
from som_tui.network import untrained
from som_tui.sample import Sample

GLYPHS = 10_000
EPOCHS = 20  # XPySom's
MANY = 100_000
SEEDS = range(100, 110)  # not among those that the defaults were tuned on


def product(inputs, side, seed):
    return KohonenMap(side, side, seed).fit(inputs).weights


def product_from_5(inputs, side, seed):
    return KohonenMap(side, side, seed).fit(inputs, radius=(5, 1), epochs=EPOCHS).weights


def xpysom(inputs, side, seed):
    """A Gaussian that shrinks from 5 nodes to 1, in 20 epochs."""
    from xpysom import XPySom

    # std_coeff=1 makes its sigma the Gaussian's own. Its decay stops an epoch short of sigmaN.
    radii = {"sigma": 5, "sigmaN": (1 / 5) ** (1 / (EPOCHS - 1)), "std_coeff": 1}
    peer = XPySom(side, side, inputs.shape[1], random_seed=seed, n_parallel=500, xp=np, **radii)
    peer.train(inputs, EPOCHS)
    return peer.get_weights()


def minisom(inputs, side, seed):
    """Sigma 3 and ten epochs."""
    peer = MiniSom(side, side, inputs.shape[1], sigma=3, random_seed=seed)
    peer.train(inputs, 10 * len(inputs), random_order=True)
    return peer.get_weights()


def load(folder):
    files = sorted(folder.glob("*.jsonl"))
    lines = [line for path in files for line in path.read_text().split("\n") if line]
    glyphs = [Glyph.from_rows(json.loads(line)["rows"]) for line in lines]
    return [glyphs[index] for index in np.random.default_rng(1).permutation(len(glyphs))[:GLYPHS]]


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def compare(title, inputs, side, trainers):
    def run(train, seed):
        judge = KohonenMap(side, side)
        seconds, judge.weights = timed(train, inputs, side, seed)
        return seconds, *judge.errors(inputs)

    # In turns, so that a busy spell on the machine slows all alike.
    runs = np.array([[run(train, seed) for train in trainers] for seed in SEEDS])
    times, errors = runs[:, :, 0].min(axis=0), runs[:, :, 1:].mean(axis=0)
    print(f"\n{title}, {side}x{side} nodes")
    print(f"{'':16}{'seconds':>9}{'times':>8}{'quantisation':>14}{'topographic':>13}")
    for train, seconds, (quantisation, topographic) in zip(trainers, times, errors, strict=True):
        speed = f"{seconds:9.3f}{seconds / times[0]:8.1f}"
        print(f"{train.__name__:16}{speed}{quantisation:14.4f}{topographic:13.4f}")


def scale(glyphs):
    """The Map screen's work for a large library: the glyphs over and over, with a cell inked."""
    specks = np.random.default_rng(0).integers(CELLS, size=MANY).tolist()
    samples = [
        Sample(Glyph(glyphs[index % len(glyphs)].bits | 1 << speck), "Specked")
        for index, speck in enumerate(specks)
    ]
    gathering, letter_map = timed(LetterMap, untrained("shape"), samples)
    training, _ = timed(letter_map.trained, 20, 20)
    replaying, _ = timed(deque, letter_map.replay(20, 20), 1)
    tracemalloc.start()
    LetterMap(untrained("shape"), samples).trained(20, 20)
    print(
        f"\n{MANY:,} samples: inputs {gathering:.2f} s, map {training:.2f} s,"
        f" replay {replaying:.2f} s, peak {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB"
    )


def main():
    from sklearn.datasets import load_digits

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    glyphs = load(parser.parse_args().folder)
    compare("scikit-learn's digits", load_digits().data, 10, [product, minisom])
    for name in ("shape", "classic"):
        title = f"{len(glyphs):,} glyphs as `{name}` sees them"
        compare(title, untrained(name).inputs(glyphs), 20, [product, product_from_5, xpysom])
    scale(glyphs)


if __name__ == "__main__":
    main()
