"""The labelled glyphs, their halves, and the table's rows."""

import numpy as np

from som_tui.formats import load

SETS = ("pixel", "zx", "hand")
LABEL = 44  # columns


def load_set(folder, name):
    return load([str(folder / f"{name}.jsonl")]).samples


def load_sets(folder):
    return {name: load_set(folder, name) for name in SETS}


def halves(sets):
    """Every other font or writer. Whatever was tuned was tuned on the first half."""
    split = {}, {}
    for name, samples in sets.items():
        places = {font: n for n, font in enumerate(dict.fromkeys(s.font for s in samples))}
        for side, half in enumerate(split):
            half[name] = [sample for sample in samples if places[sample.font] % 2 == side]
    return split


def together(sets):
    return [sample for samples in sets.values() for sample in samples]


def unseen(samples, seen):
    """Leave out the shapes of `seen`, wherever on the grid they are."""
    shapes = {sample.glyph.cornered() for sample in seen}
    return [sample for sample in samples if sample.glyph.cornered() not in shapes]


def misread(network, samples, among=None):
    readings = network.read_all([s.glyph for s in samples], among, [s.drop for s in samples])
    return sum(r.letter != sample.letter for r, sample in zip(readings, samples, strict=True))


def errors(network, sets, among=None):
    """In percent, for each set."""
    return np.array([100 * misread(network, each, among) / len(each) for each in sets.values()])


def row(label, figures):
    cells = (f"{each:>9}" if isinstance(each, str) else f"{each:9.2f}" for each in figures)
    print(label.ljust(LABEL + label.count("\n")), *cells, sep="", flush=True)
