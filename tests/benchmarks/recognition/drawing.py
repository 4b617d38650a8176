"""A person draws one character after another, and teaches each that is misread or unsure.

    python -m tests.benchmarks.recognition.drawing FOLDER

FOLDER holds people.jsonl, whole.jsonl, writers.jsonl, pixel.jsonl and zx.jsonl. Each font or writer
starts with an empty library, and everything goes through `Library`.
"""

import random
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from som_tui import Library
from som_tui.characters import kind_of
from som_tui.glyph import SIDE, Glyph
from som_tui.network import untrained
from som_tui.network.heights import CASE_PAIRS
from tests.benchmarks.recognition.context import KINDS, grouped
from tests.benchmarks.recognition.sets import errors, load_set, row

FONT = "Mine"
NEAR_COPIES = 3  # of each corrected drawing


class Attempt(NamedTuple):
    """How one drawing was read."""

    half: int  # 0 for the fonts and writers that were tuned on, 1 for the others
    wrong: bool
    plainly_sure: bool = False  # it was sure, and no alternative was offered
    corrected_before: bool = False  # its character had been corrected in this font


@contextmanager
def empty_library():
    with tempfile.TemporaryDirectory() as folder:
        yield Library(folder)


def draw(library, glyph, drop, letter):
    """Read a drawing, then apply it if it is surely right and teach it otherwise."""
    reading = library.read(glyph, drop=drop, font=FONT)
    if reading.sure and reading.letter == letter:
        library.apply(glyph, FONT, drop)
    else:
        library.teach(glyph, FONT, letter, drop)
    return reading


def fonts_of(folder, name):
    samples = [s for s in load_set(folder, name) if kind_of(s.letter) in KINDS]
    return list(grouped(samples).values())


def in_runs(font, length):
    """Shuffle a font, but keep `length` characters of a kind together, as words and numbers do."""
    rng = random.Random(0)
    shuffled = rng.sample(font, len(font))
    by_kind = [[s for s in shuffled if kind_of(s.letter) == kind] for kind in KINDS]
    runs = [kind[n : n + length] for kind in by_kind for n in range(0, len(kind), length)]
    return [sample for run in rng.sample(runs, len(runs)) for sample in run]


def attempts(fonts):
    found = []
    for number, font in enumerate(fonts):
        corrected = set()
        with empty_library() as library:
            for sample in font:
                reading = draw(library, sample.glyph, sample.drop, sample.letter)
                wrong = reading.letter != sample.letter
                plainly_sure = reading.sure and not reading.other
                found.append(Attempt(number % 2, wrong, plainly_sure, sample.letter in corrected))
                if wrong:
                    corrected.add(sample.letter)
    return found


def attempts_alone(fonts):
    """The baseline: each glyph is read with no font, and nothing is learnt."""
    read = untrained("shape").read
    return [
        Attempt(number % 2, read(sample.glyph, None, sample.drop).letter != sample.letter)
        for number, font in enumerate(fonts)
        for sample in font
    ]


def near_copies(glyph, rng):
    """Glyphs that differ from one in a single cell, on its ink or beside it."""
    ink = {(y, x) for y, line in enumerate(glyph.rows) for x, c in enumerate(line) if c == "#"}
    steps = (0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)
    near = {(y + down, x + across) for y, x in ink for down, across in steps}
    on_grid = sorted(cell for cell in near if min(cell) >= 0 and max(cell) < SIDE)
    for cell in rng.sample(on_grid, NEAR_COPIES):
        copy = ink ^ {cell}
        yield Glyph.from_rows(
            ["".join(".#"[(y, x) in copy] for x in range(SIDE)) for y in range(SIDE)]
        )


def attempts_near_corrections(fonts):
    """Correct a drawing in an empty library, and read near copies after and before that."""
    rng, found, uncorrected = random.Random(0), [], []
    for number, font in enumerate(fonts):
        for sample in (sample for sample in font if sample.letter not in CASE_PAIRS):
            copies = list(near_copies(sample.glyph, rng))
            with empty_library() as library:
                before = read_all(library, copies, sample.letter, number % 2)
                if draw(library, sample.glyph, 0, sample.letter).letter != sample.letter:
                    found += read_all(library, copies, sample.letter, number % 2)
                    uncorrected += before
    return found, uncorrected


def read_all(library, glyphs, letter, half):
    return [Attempt(half, library.read(glyph, font=FONT).letter != letter) for glyph in glyphs]


def percentages(label, found, field="wrong"):
    groups = [[a for a in found if a.half in halves] for halves in ((0,), (1,), (0, 1))]
    row(label, [100 * np.mean([getattr(a, field) for a in group] or np.nan) for group in groups])


def harm_to_other_fonts(fonts, others, within_kind):
    """Teach every glyph that an empty library misreads. Return the points that other sets lose."""
    shipped = untrained("shape")
    with empty_library() as library:
        for sample in (sample for font in fonts for sample in font):
            among = kind_of(sample.letter) if within_kind else None
            if shipped.read(sample.glyph, among, sample.drop).letter != sample.letter:
                library.teach(sample.glyph, sample.font, sample.letter, sample.drop)
        return errors(library.network(), others) - errors(shipped, others)


def report(folder):
    people, whole, writers = (fonts_of(folder, name) for name in ("people", "whole", "writers"))
    row("\nDrawing and correcting: misread, in percent", ["tuned on", "not", "all"])
    percentages("people, in their own order", attempts(people))
    percentages("whole, one kind at a time", attempts([in_runs(font, 26) for font in whole]))
    percentages("whole, each read alone", attempts_alone(whole))
    percentages("whole, in any order", attempts([in_runs(font, 1) for font in whole]))
    in_fours = attempts([in_runs(font, 4) for font in whole])
    percentages("whole, in runs of four", in_fours)
    percentages("  sure, with no alternative", in_fours, "plainly_sure")
    percentages("  wrong, of those", [each for each in in_fours if each.plainly_sure])
    written = attempts([in_runs(font, 4) for font in writers])
    percentages("writers, in runs of four", written)
    percentages("  once corrected", [each for each in written if each.corrected_before])
    corrected, uncorrected = attempts_near_corrections(people)
    percentages("one cell from a correction", corrected)
    percentages("  before that correction", uncorrected)
    others = {name: load_set(folder, name) for name in ("pixel", "zx")}
    row("\nPoints lost by correcting every misreading in", others)
    for name, fonts in (("people", people), ("whole", whole)):
        row(f"{name}, read among all kinds", harm_to_other_fonts(fonts, others, False))
        row(f"{name}, read among its own kind", harm_to_other_fonts(fonts, others, True))


if __name__ == "__main__":
    report(Path(sys.argv[1]))
