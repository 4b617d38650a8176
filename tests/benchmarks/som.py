"""Train a Kohonen map beside XPySom, MiniSom and somoclu, whichever are installed.

    OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 python -m tests.benchmarks.som FOLDER

FOLDER holds .jsonl files of glyphs. Every peer gets the same inputs, the product's own random
starting weights, and the same 20 epochs of a Gaussian that shrinks from 5 nodes to 1, or as near
as it allows. One function measures the errors of all, on all of the inputs.
"""

import argparse
import json
import time
import tracemalloc
from collections import deque
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from som_tui.glyph import CELLS, Glyph
from som_tui.library.letter_map import LetterMap
from som_tui.network import som, untrained
from som_tui.sample import Sample

GLYPHS = 10_000
MANY = 100_000
NODES = 20  # a side
RADIUS = NODES / 4
REPEATS = 3


def product(inputs, start):
    return deque(som.training(inputs, start), 1).pop()


def xpysom(inputs, start):
    from xpysom import XPySom

    # std_coeff=1 makes its sigma the Gaussian's own. Its decay stops an epoch short of sigmaN.
    last = som.LAST_RADIUS * (som.LAST_RADIUS / RADIUS) ** (1 / (som.EPOCHS - 1))
    peer = XPySom(*start.shape, sigma=RADIUS, sigmaN=last, std_coeff=1, n_parallel=500, xp=np)
    peer.get_weights()[:] = start
    peer.train(inputs, som.EPOCHS)
    return peer.get_weights()


def minisom(inputs, start):
    from minisom import MiniSom

    # Online training is its quickest. It gets two passes, not 20, which flatters its time.
    peer = MiniSom(
        *start.shape,
        sigma=RADIUS,
        decay_function="linear_decay_to_zero",
        sigma_decay_function="linear_decay_to_one",
        random_seed=0,
    )
    peer.get_weights()[:] = start
    peer.train(inputs, 2 * len(inputs), random_order=True)
    return peer.get_weights()


def somoclu(inputs, start):
    from somoclu import Somoclu

    codebook = start.reshape(NODES * NODES, -1)
    peer = Somoclu(NODES, NODES, initialcodebook=codebook, compactsupport=False, std_coeff=1)
    peer.train(inputs, som.EPOCHS, RADIUS, som.LAST_RADIUS, radiuscooling="exponential")
    return peer.codebook


def load(folder):
    lines = [
        line for path in sorted(folder.glob("*.jsonl")) for line in path.read_text().split("\n")
    ]
    glyphs = [Glyph.from_rows(json.loads(line)["rows"]) for line in lines if line]
    return [glyphs[index] for index in np.random.default_rng(0).permutation(len(glyphs))[:GLYPHS]]


def timed(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def compare(name, glyphs):
    inputs = untrained(name).inputs(glyphs)
    start = som.random_start(inputs, NODES, NODES)
    print(f"\n{len(inputs):,} glyphs as `{name}` sees them, {NODES}x{NODES} nodes")
    print(f"{'':10}{'seconds':>9}{'times':>8}{'quantisation':>14}{'topographic':>13}")
    peers = [peer for peer in (xpysom, minisom, somoclu) if find_spec(peer.__name__)]
    trainers = [product, *peers]
    # In turns, so that a busy spell on the machine slows all alike.
    rounds = [[timed(train, inputs, start.copy()) for train in trainers] for _ in range(REPEATS)]
    best = [min(runs, key=lambda run: run[0]) for runs in zip(*rounds, strict=True)]
    for train, (seconds, weights) in zip(trainers, best, strict=True):
        _, quantisation, topographic = som.survey(weights, inputs)
        print(
            f"{train.__name__:10}{seconds:9.3f}{seconds / best[0][0]:8.1f}"
            f"{quantisation:14.4f}{topographic:13.4f}"
        )


def scale(glyphs):
    """The Map screen's work for a large library: the glyphs over and over, with a cell inked."""
    specks = np.random.default_rng(0).integers(CELLS, size=MANY).tolist()
    samples = [
        Sample(Glyph(glyphs[index % len(glyphs)].bits | 1 << speck), "Specked")
        for index, speck in enumerate(specks)
    ]
    gathering, letter_map = timed(LetterMap, untrained("shape"), samples, NODES, NODES)
    training, _ = timed(letter_map.trained)
    replaying, _ = timed(deque, letter_map.replay(), 1)
    tracemalloc.start()
    LetterMap(untrained("shape"), samples, NODES, NODES).trained()
    print(
        f"\n{MANY:,} samples: inputs {gathering:.2f} s, map {training:.2f} s,"
        f" replay {replaying:.2f} s, peak {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    glyphs = load(parser.parse_args().folder)
    for name in ("shape", "classic"):
        compare(name, glyphs)
    scale(glyphs)


if __name__ == "__main__":
    main()
