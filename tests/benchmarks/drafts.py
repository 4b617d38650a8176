"""How near drafts come to real fonts, given each font's A, E, O, R and S, and what they cost.

    python -m tests.benchmarks.drafts WHOLE.jsonl

The constants in `drafts.py` and `donors.py` were chosen on the file's first, third, fifth... fonts.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from som_tui.characters import ASCII, CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph
from som_tui.library import Library
from som_tui.library.compare.font_table import FontTable
from som_tui.library.drafts.drafts import drafts
from som_tui.network import untrained
from som_tui.sample import Sample
from tests.driving import APP
from tests.pty import Terminal

GIVEN = "AEORS"
WANTED = [letter for letter in CAPITALS + DIGITS if letter not in GIVEN]
MANY = 4000  # fonts in the library that is timed


def load(path):
    fonts = defaultdict(dict)
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        glyph, name, letter = Glyph.from_rows(row["rows"]), row["font"], row["letter"]
        fonts[name][letter] = Sample(glyph, name, letter, True, drop=row.get("drop", 0))
    return [Font(name, glyphs) for name, glyphs in fonts.items()]


def begun(font):
    return font._replace(glyphs={letter: font.glyphs[letter] for letter in GIVEN})


def reads(glyphs, among="capitals"):
    return [reading.letter for reading in untrained("shape").read_all(glyphs, among)]


def measure(fonts, table, check):
    cells, legible, level = [], [], []
    for font in fonts:
        first = {c: found[0] for c, found in drafts(begun(font), table, WANTED, 1, check).items()}
        cells += [draft.glyph.apart(font.glyphs[c].glyph) for c, draft in first.items()]
        capitals = [c for c in first if c in CAPITALS]
        legible += map(str.__eq__, capitals, reads([first[c].glyph for c in capitals], "all"))
        lines = {(d.glyph.box()[1] + d.drop, d.glyph.box()[3] + d.drop) for d in first.values()}
        level.append(len(lines) == 1)
    return f"{mean(cells):.2f} cells off, {mean(legible):.1%} legible, {mean(level):.0%} level"


def slanted(font, steps):
    """Its capitals and digits with the rows moved right at these heights, if they all then fit."""
    glyphs = {}
    for letter in CAPITALS + DIGITS:
        glyph = font.glyphs[letter].glyph.flush_left()
        shifts = [sum(font.baseline - y > step for step in steps) for y in range(SIDE)]
        rows = ["." * shift + row for shift, row in zip(shifts, glyph.rows, strict=True)]
        if any("#" in row[SIDE:] for row in rows):
            return None
        glyph = Glyph.from_rows(row[:SIDE] for row in rows)
        glyphs[letter] = font.glyphs[letter]._replace(glyph=glyph)
    return font._replace(glyphs=glyphs)


def warnings(fonts, table):
    """How many fonts are told that no donor is near, and how far off their drafts are."""
    told = [font for font in fonts if drafts(begun(font), table, "B", 1)["B"][0].note]
    rest = [font for font in fonts if font not in told]
    return f"{len(told)} told, {measure(told, table, reads)}; others {measure(rest, table, reads)}"


def milliseconds(font, table, letters):
    start = time.process_time()
    drafts(font, table, letters, 3, reads)
    return (time.process_time() - start) * 1000


def cost(terminal, keys):
    """The median bytes and milliseconds of some keys, each sent alone."""
    outputs = []
    for key in keys:
        terminal.send(key)
        outputs.append(terminal.settle(0.15, expect_output=True))
    size, seconds = median(o.size for o in outputs), median(o.last for o in outputs)
    return f"{size:.0f} bytes, {seconds * 1000:.1f} ms"


def on_a_terminal(fonts):
    """Strokes on the same T on both screens, in a library of `fonts`' capitals."""
    with tempfile.TemporaryDirectory() as folder:
        Library(folder).import_samples(
            [font.glyphs[c]._replace(font=font.name) for font in fonts for c in CAPITALS]
        )
        with Terminal([*APP, "--data-dir", folder]) as terminal:
            terminal.wait_for("Grid")
            for screen, keys in (
                ("Draw", "lLLLLhhJJJJJJkkkh"),
                ("Font", "5fSign\rsTemp 21°C 12:45\rgTjjjll"),
            ):
                terminal.send(keys)
                terminal.settle(5)
                flip, move = cost(terminal, " " * 30), cost(terminal, "hl" * 15)
                print(f"{screen}, {len(fonts)} fonts: a flip {flip}; a move {move}")
            print(f"the next character, with its drafts: {cost(terminal, ']' * 30)}")


def main():
    fonts = load(Path(sys.argv[1]))
    for half, some in (("tuned on", fonts[::2]), ("not tuned on", fonts[1::2]), ("all", fonts)):
        for library, table in (
            ("empty", FontTable.of_fonts([])),
            ("full", FontTable.of_fonts(fonts)),
        ):
            for check in (reads, None):
                note = "" if check else ", unchecked by the network"
                print(f"{half}, {library} library{note}: {measure(some, table, check)}")
    empty = FontTable.of([])
    print(f"not tuned on, no donor near: {warnings(fonts[1::2], empty)}")
    for steps in ((3,), (2, 5)):
        some = [each for font in fonts[1::2] if (each := slanted(font, steps))]
        print(f"not tuned on, {len(some)} slanted at {steps}: {measure(some, empty, reads)}")
    many = [fonts[n % len(fonts)]._replace(name=str(n)) for n in range(MANY)]
    table = FontTable.of_fonts(many)
    for name, letters in (("one character", "B"), ("all of ASCII", ASCII)):
        few = median(milliseconds(begun(font), table, letters) for font in fonts[:9])
        whole = median(milliseconds(font, table, letters) for font in fonts[:9])
        print(f"{name}, {MANY} fonts: {few:.0f} ms from five glyphs, {whole:.0f} from a whole font")
    on_a_terminal([])
    on_a_terminal(many)


if __name__ == "__main__":
    main()
