"""How many capitals of outline fonts the shipped units misread, once they are fitted to the grid.

    python -m tests.benchmarks.outlines FONT_OR_FOLDER...

Give it fonts that the training doesn't use. The target is at most 2.5%.
"""

import argparse
import time
from collections import Counter

from som_tui.formats import load
from som_tui.network import untrained
from som_tui.options import Options

SHOWN = 8  # of the worst fonts, and of the commonest confusions


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", metavar="FONT_OR_FOLDER")
    paths = parser.parse_args().paths
    start = time.perf_counter()
    loaded = load(paths, Options(characters="capitals"))
    seconds = time.perf_counter() - start
    samples = list(dict.fromkeys(loaded.samples))  # A face often comes in several formats.
    readings = untrained("shape").read_all([sample.glyph for sample in samples])
    misread = [
        (sample, reading)
        for sample, reading in zip(samples, readings, strict=True)
        if reading.letter != sample.letter
    ]
    for problem in loaded.problems:
        print("Refused:", problem)
    fonts = Counter(sample.font for sample, _ in misread)
    confusions = Counter(f"{sample.letter} as {reading.letter}" for sample, reading in misread)
    for title, counts in (("Worst fonts", fonts), ("Confusions", confusions)):
        print(f"{title}:", ", ".join(f"{key} ({n})" for key, n in counts.most_common(SHOWN)))
    print(f"{len({sample.font for sample in samples})} fonts read in {seconds:.1f} s")
    print(f"{len(misread)} of {len(samples)} capitals misread: {len(misread) / len(samples):.2%}")


if __name__ == "__main__":
    main()
