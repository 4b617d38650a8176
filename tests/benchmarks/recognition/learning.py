"""Learn from one half of the fonts and writers, through the library, and measure on the other."""

import random
import tempfile
from pathlib import Path

import numpy as np

from som_tui import Library
from som_tui.characters import CAPITALS
from som_tui.network import untrained
from tests.benchmarks.recognition.sets import errors, halves, misread, row, together, unseen

LOPSIDED = 500  # glyphs of one letter
ALPHABETS = 10  # that are tried on other people's letters


def after(samples, unlabelled=False):
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder), "shape")
        library.import_samples(samples, unlabelled=unlabelled)
        return library.network()


def change(samples, sets, unlabelled=False):
    """Each set's change in points, then the mean's in percent, on shapes that were not learnt."""
    fresh = {name: unseen(each, samples) for name, each in sets.items()}
    before, now = errors(untrained("shape"), fresh), errors(after(samples, unlabelled), fresh)
    return [*(now - before), 100 * (now.mean() / before.mean() - 1)]


def alphabets(samples):
    """Each writer's first glyph of each letter, and all of that writer's glyphs."""
    writers = {}
    for sample in samples:
        writers.setdefault(sample.font, []).append(sample)
    return [(list({s.letter: s for s in own[::-1]}.values()), own) for own in writers.values()]


def report(sets):
    first, second = halves(sets)
    in_order = together(first)
    shuffled = random.Random(0).sample(in_order, len(in_order))
    for kind, unlabelled in (("unlabelled", True), ("taught", False)):
        for order, samples, others in (
            ("in file order", in_order, second),
            ("shuffled", shuffled, second),
            ("with the halves swapped", together(second), first),
        ):
            *points, mean = change(samples, others, unlabelled)
            row(f"{kind}, {order}", [*points, f"{mean:+.1f}%"])

    # Half has too few of any one letter, so the rest are made up from the other half.
    everything = in_order + together(second)
    lopsided = [
        change([s for s in everything if s.letter == letter][:LOPSIDED], second)[:-1]
        for letter in CAPITALS
    ]
    row(f"lopsided: up to {LOPSIDED} of a letter, the worst", np.max(lopsided, axis=0))

    writers = alphabets(second["hand"])
    before = now = 0
    for alphabet, own in writers:
        others = unseen(own, alphabet)
        before += misread(untrained("shape"), others)
        now += misread(after(alphabet), others)
    row("personal: one alphabet, on its writer", ["", "", "", f"{100 * (now / before - 1):+.1f}%"])
    strangers = [change(alphabet, first)[:-1] for alphabet, _ in writers[:ALPHABETS]]
    row("the same, on everyone else", np.mean(strangers, axis=0))
