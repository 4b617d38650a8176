"""What tests and benchmarks use to work the product from outside."""

import random
import sys

from som_tui import formats
from som_tui.glyph import CELLS, LETTERS, SIDE, Glyph
from som_tui.network import NETWORKS, untrained
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES, from_sheet

APP = [sys.executable, "-m", "som_tui"]

SLAB_L, THIN_T, ROUND_O, SCRAWL = from_sheet("""
.##.... ....... ..###.. #.#..#.
..#.... .#####. .#...#. ...#..#
..#.... ...#... .#...#. .#...#.
..#.... ...#... .#...#. #..#...
..#.... ...#... .#...#. ..#..##
..#..#. ...#... .#...#. #...#..
.#####. ....... ..###.. .#.#..#
""")


def strokes(glyph: Glyph) -> str:
    """The keys that draw a glyph on a blank grid, starting from the top left."""
    keys = ""
    for y in range(SIDE):
        row = range(SIDE) if y % 2 == 0 else reversed(range(SIDE))
        keys += "lh"[y % 2].join(" " * glyph.ink(x, y) for x in row) + "j"
    return keys


def alphabet(font: str) -> list[Sample]:
    """The templates, as a file would give them."""
    return [Sample(glyph, font, letter, taught=True) for letter, glyph in TEMPLATES.items()]


def smudged(count: int, seed: int = 0, fonts: int = 10) -> list[Sample]:
    """Templates with three cells flipped at random."""
    rng, samples = random.Random(seed), []
    for number in range(count):
        letter = rng.choice(LETTERS)
        smudges = sum(1 << cell for cell in rng.sample(range(CELLS), 3))
        glyph = Glyph(TEMPLATES[letter].bits ^ smudges)
        samples.append(Sample(glyph, f"Smudge {seed}.{number % fonts}", letter, taught=True))
    return samples


def write_samples(path, samples):
    path.write_text(formats.render(samples, "jsonl").text, encoding="utf-8")
    return path


def assert_equal_to_a_replay(library, names=tuple(NETWORKS)):
    """Its networks are what the samples, learnt one at a time from the start, would give."""
    samples = library.samples()
    for name in names:
        network = untrained(name)
        clusters = dict(network.start)
        for sample in samples:
            if sample.letter and (sample.taught or sample.read_by == name):
                clusters[sample.letter], _ = network.learn(clusters[sample.letter], [sample])
        for letter, cluster in library.network(name).clusters.items():
            assert cluster.to_bytes() == clusters[letter].to_bytes(), (name, letter)
