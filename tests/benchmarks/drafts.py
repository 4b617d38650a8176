"""How near drafts come to real fonts, given each font's A, E, O, R and S.

    python -m tests.benchmarks.drafts WHOLE.jsonl

The constants in `drafts.py` were chosen on the file's first, third, fifth... fonts.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from som_tui.characters import ASCII, CAPITALS, DIGITS
from som_tui.font import Font
from som_tui.glyph import Glyph
from som_tui.library.drafts import drafts
from som_tui.library.font_table import FontTable
from som_tui.network import untrained
from som_tui.sample import Sample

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


def reads(glyphs):
    return [reading.letter for reading in untrained("shape").read_all(glyphs)]


def measure(fonts, table, check):
    cells, legible, level = [], [], []
    for font in fonts:
        first = {c: found[0] for c, found in drafts(begun(font), table, WANTED, 1, check).items()}
        cells += [draft.glyph.apart(font.glyphs[c].glyph) for c, draft in first.items()]
        capitals = [c for c in first if c in CAPITALS]
        legible += map(str.__eq__, capitals, reads([first[c].glyph for c in capitals]))
        lines = {(d.glyph.box()[1] + d.drop, d.glyph.box()[3] + d.drop) for d in first.values()}
        level.append(len(lines) == 1)
    return f"{mean(cells):.2f} cells off, {mean(legible):.1%} legible, {mean(level):.0%} level"


def table_of(fonts):
    return FontTable.of(
        (font.name, letter, sample.glyph.bits, sample.drop, False)
        for font in fonts
        for letter, sample in font.glyphs.items()
    )


def milliseconds(font, table, letters):
    start = time.process_time()
    drafts(font, table, letters, 3, reads)
    return (time.process_time() - start) * 1000


def main():
    fonts = load(Path(sys.argv[1]))
    for half, some in (("tuned on", fonts[::2]), ("not tuned on", fonts[1::2]), ("all", fonts)):
        for library, table in (("empty", table_of([])), ("full", table_of(fonts))):
            for check in (reads, None):
                note = "" if check else ", unchecked by the network"
                print(f"{half}, {library} library{note}: {measure(some, table, check)}")
    table = table_of(fonts[n % len(fonts)]._replace(name=str(n)) for n in range(MANY))
    for name, letters in (("one character", "B"), ("all of ASCII", ASCII)):
        few = median(milliseconds(begun(font), table, letters) for font in fonts[:9])
        whole = median(milliseconds(font, table, letters) for font in fonts[:9])
        print(f"{name}, {MANY} fonts: {few:.0f} ms from five glyphs, {whole:.0f} from a whole font")


if __name__ == "__main__":
    main()
