"""Styles and families beside MiniSom and k-means, and their speed with thousands of fonts.

    OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 python -m tests.benchmarks.clusters WHOLE.jsonl

The file holds whole fonts. A figure is the mean number of cells a glyph between a member and the
others of its group; a member that is alone counts as ungrouped. Families are found from some
capitals and measured on the rest. The peers get the same cells and 12 groups, and their figures are
means over five seeds.
"""

import argparse
import json
import tracemalloc
from pathlib import Path

import numpy as np
from minisom import MiniSom
from sklearn.cluster import KMeans

from som_tui.characters import CAPITALS, DIGITS, SMALL
from som_tui.glyph import CELLS, Glyph
from som_tui.library.compare.clusters import all_likeness, closest_font, families, likeness, styles
from som_tui.library.compare.clusters.bits import flush_left
from som_tui.library.compare.font_table import COLUMNS, FontTable
from tests.benchmarks.som import timed

SEEDS = range(5)
PASSES = 30  # MiniSom's, over all inputs, when its groups are measured
TIMED_PASSES = 2  # and when it is timed, which flatters it


def load(path):
    records = map(json.loads, path.read_text().splitlines())
    return FontTable.of(
        (r["font"], r["letter"], Glyph.from_rows(r["rows"]).bits, 0, False) for r in records
    )


def table_of(bits):
    names = [f"font {number:05}" for number in range(len(bits))]
    return FontTable(names, bits, np.zeros(bits.shape, np.int8), np.zeros(bits.shape, bool))


def only(table, characters):
    return table._replace(bits=table.bits * [c in characters for c in COLUMNS])


def cells(table, characters):
    """(fonts, characters * 49), with each glyph against the left edge."""
    bits = flush_left(table.bits[:, [COLUMNS[c] for c in characters]])
    return (bits[..., None] >> np.arange(CELLS) & 1).reshape(len(bits), -1).astype(float)


def labels(clusters):
    found = {member: n for n, group in enumerate(clusters.groups) for member in group.members}
    return np.array([found[member] for member in sorted(found)])


def spread(points, groups):
    apart = (points @ (1 - points).T + (1 - points) @ points.T) * CELLS / points.shape[1]
    mates = (groups[:, None] == groups) & ~np.eye(len(points), dtype=bool)
    mates[~mates.any(axis=1)] = True
    return ((apart * mates).sum(axis=1) / mates.sum(axis=1)).mean()


def minisom(points, seed, passes=PASSES):
    som = MiniSom(3, 4, points.shape[1], sigma=1, learning_rate=0.5, random_seed=seed)
    som.random_weights_init(points)
    som.train(points, passes * len(points), random_order=True)
    return np.array([np.ravel_multi_index(som.winner(point), (3, 4)) for point in points])


def k_means(points, seed):
    return KMeans(12, n_init=10, random_state=seed).fit_predict(points)


def figures(ours, given, measured):
    peers = [[spread(measured, peer(given, s)) for s in SEEDS] for peer in (minisom, k_means)]
    return [spread(measured, labels(ours)), *np.mean(peers, axis=1)]


def style_figures(table, character):
    table = table_of(table.bits[table.bits[:, COLUMNS[character]] != 0])
    glyphs = list(map(Glyph, table.bits[:, COLUMNS[character]].tolist()))
    return figures(styles(glyphs), cells(table, character), cells(table, character))


def family_figures(table, given, measured):
    return figures(families(only(table, given)), cells(table, given), cells(table, measured))


def quality(table):
    rows = {
        f"styles of {name}": np.mean([style_figures(table, c) for c in characters], axis=0)
        for name, characters in (
            ("A to Z", CAPITALS),
            ("B, D, F ... Z", CAPITALS[1::2]),
            ("digits", DIGITS),
            ("small letters", SMALL),
        )
    }
    rows["families: A-M, on N-Z"] = family_figures(table, CAPITALS[:13], CAPITALS[13:])
    rows["families: N-Z, on A-M"] = family_figures(table, CAPITALS[13:], CAPITALS[:13])
    print(f"{'':26}{'som-tui':>9}{'MiniSom':>9}{'k-means':>9}")
    for name, row in rows.items():
        print(f"{name:26}" + "".join(f"{figure:9.2f}" for figure in row))


def finding(table):
    """Add a copy of every font, and then each font's first ten or last ten capitals in turn."""
    count = len(table.names)
    doubled = table_of(np.vstack([table.bits, table.bits]))
    found_copies = [found.copies for found in all_likeness(doubled)[:count]]
    right = sum(names == [doubled.names[count + n]] for n, names in enumerate(found_copies))
    print(f"\nCopies found: {right}")
    for letters in (CAPITALS[:10], CAPITALS[-10:]):
        wider = [table_of(np.vstack([table.bits, part])) for part in only(table, letters).bits]
        right = sum(likeness(t, t.names[-1]).closest == t.names[n] for n, t in enumerate(wider))
        print(f"Whole found from {''.join(letters)}: {right} of {count}")


def speed(table, count):
    """The fonts over and over, with one more cell inked in each glyph."""
    bits = table.bits[np.arange(count) % len(table.names)]
    specks = 1 << np.random.default_rng(0).integers(CELLS, size=bits.shape)
    table = table_of((bits | specks) * (bits != 0))
    glyphs = list(map(Glyph, table.bits[:, COLUMNS["B"]].tolist()))
    jobs = {
        "styles": (styles, glyphs),
        "families": (families, table),
        "MiniSom's families": (minisom, cells(table, CAPITALS + DIGITS + SMALL), 0, TIMED_PASSES),
        "one font's likeness": (likeness, table, table.names[0]),
        "every font's likeness": (all_likeness, table),
        "closest font": (closest_font, table, "B", glyphs[0]),
    }
    print(f"\n{count:,} fonts{'ms':>24}{'MiB':>7}")
    for name, job in jobs.items():
        seconds = min(timed(*job)[0] for _ in range(3))
        tracemalloc.start()
        timed(*job)
        print(f"{name:26}{seconds * 1000:9.2f}{tracemalloc.get_traced_memory()[1] / 2**20:7.0f}")
        tracemalloc.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    table = load(parser.parse_args().file)
    quality(table)
    finding(table)
    for count in (1000, 4000):
        speed(table, count)


if __name__ == "__main__":
    main()
