"""Reading a glyph alone, in its font and as one of an alphabet, and finding wrong labels.

python -m tests.benchmarks.recognition.context FOLDER
"""

import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from som_tui import Library
from som_tui.characters import kind_of
from som_tui.font import Font
from som_tui.library.batch_reading import read_samples
from som_tui.network import untrained
from som_tui.network.heights import FontContext
from tests.benchmarks.recognition.sets import SETS, halves, load_set, row

KINDS = ("capitals", "digits", "small")
SWAPPED = 0.05  # of the labels
REPEATS = 10  # more drawings of one letter, in an alphabet


def grouped(samples, key=lambda sample: sample.font):
    groups = defaultdict(list)
    for sample in samples:
        groups[key(sample)].append(sample)
    return groups


def shuffled(samples):
    return random.Random(0).sample(samples, len(samples))


def error(samples, readings):
    return 100 * np.mean([r.letter != s.letter for s, r in zip(samples, readings, strict=True)])


def alone(samples):
    glyphs, drops = [s.glyph for s in samples], [s.drop for s in samples]
    return error(samples, untrained("shape").read_all(glyphs, None, drops))


def in_font(samples, everything):
    """In a font that has just its A, E and T."""
    given = grouped(s for s in everything if s.letter in "AET")
    capitals = {x: FontContext.of(Font(x, {s.letter: s for s in own})) for x, own in given.items()}
    read = untrained("shape").read
    return error(samples, [read(s.glyph, None, s.drop, capitals.get(s.font)) for s in samples])


def together(samples, among=None):
    samples = shuffled(samples)
    return error(samples, read_samples(untrained("shape"), samples, among))


def with_repeats(samples):
    """Each font with more drawings of one letter, from other fonts."""
    rng, letters, more = random.Random(0), list(grouped(samples, lambda s: s.letter).values()), []
    for font in grouped(samples):
        more += (s._replace(font=font) for s in rng.sample(rng.choice(letters), REPEATS))
    return samples + more


def marks(samples):
    """Swap labels within fonts. The percentages of wrong labels, and of right ones, marked."""
    rng, given = random.Random(0), []
    for font in grouped(samples).values():
        font = rng.sample(font, len(font))
        for first, second in zip(font[::2], font[1::2], strict=False):
            letters = [first.letter, second.letter][:: -1 if rng.random() < SWAPPED else 1]
            given += [(first, letters[0]), (second, letters[1])]
    with tempfile.TemporaryDirectory() as folder:
        edit = Library(folder).import_samples([s._replace(letter=x) for s, x in given])
    marked = {(s.font, s.letter): s.needs_look for s in edit.after}
    wrong = [marked[s.font, letter] for s, letter in given if letter != s.letter]
    right = [marked[s.font, letter] for s, letter in given if letter == s.letter]
    return 100 * np.mean(wrong), 100 * np.mean(right)


def figures(sets):
    whole = [s for s in sets["whole"] if kind_of(s.letter) in KINDS]
    kinds = grouped(whole, lambda s: kind_of(s.letter))
    found = {f"whole, alone: {kind}": alone(kinds[kind]) for kind in KINDS}
    found["whole, alone: h"] = alone([s for s in whole if s.letter == "h"])
    found |= {f"whole, in its font: {kind}": in_font(kinds[kind], whole) for kind in KINDS}
    found["whole, as alphabets"] = together(whole)
    found |= {f"{name}, alone": alone(sets[name]) for name in SETS}
    for name in ("pixel", "zx"):
        found[f"{name}, as alphabets of capitals"] = together(sets[name], "capitals")
    repeating = {
        "hand by writer": sets["hand"],
        "digits by writer": sets["digits"],
        "zx, a font for each letter": [s._replace(font=s.letter) for s in sets["zx"]],
        f"zx, {REPEATS} more of a letter": with_repeats(sets["zx"]),
    }
    found |= {f"{x}: change from alone": together(own) - alone(own) for x, own in repeating.items()}
    found["wrong labels marked"], found["right labels marked"] = marks(whole)
    return found


def report(sets):
    row("\nIn context, in percent", ["tuned on", "not", "all"])
    columns = [figures(each) for each in (*halves(sets), sets)]
    for name in columns[0]:
        row(name, [column[name] for column in columns])


if __name__ == "__main__":
    report({name: load_set(Path(sys.argv[1]), name) for name in (*SETS, "whole", "digits")})
