"""How well and how fast `shape` reads, and what learning gains, beside three peers.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.recognition FOLDER

FOLDER holds pixel.jsonl, zx.jsonl, hand.jsonl, whole.jsonl, digits.jsonl, people.jsonl and
writers.jsonl. It needs the extra
`bench`. The peers that learn the product's own training glyphs also need the Debian packages that
`som_tui.training` names, and take some ten minutes; `--no-peers` leaves them out.
"""

import argparse
from pathlib import Path

import numpy as np

from som_tui.network import untrained
from som_tui.training.corpus import scribbles
from tests.benchmarks.recognition import characters, context, drawing, learning, peers, speed
from tests.benchmarks.recognition.sets import errors, halves, load_set, load_sets, row

SCRIBBLES = 10_000


def doubt(network, sets):
    readings = {name: network.read_all([s.glyph for s in each]) for name, each in sets.items()}
    sure = [[s for s, r in zip(sets[name], readings[name], strict=True) if r.sure] for name in sets]
    row(
        "sure",
        [100 * len(some) / len(each) for some, each in zip(sure, sets.values(), strict=True)],
    )
    row("wrong, of the sure", errors(network, dict(zip(sets, sure, strict=True))))
    random = network.read_all(scribbles(SCRIBBLES, np.random.default_rng(1)))
    row("sure, of random grids", [100 * np.mean([reading.sure for reading in random])])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    sets, network = load_sets(arguments.folder), untrained("shape")
    whole, digits = (load_set(arguments.folder, name) for name in ("whole", "digits"))
    held_out = halves(sets)[1]

    row("Error, in percent, on the half not tuned on", ["shape", "SVC", "nearest"])
    characters.report(sets, whole, digits)
    row("\nError on capitals, on that half", sets)
    row("shape", errors(network, held_out))
    row("shape, among capitals", errors(network, held_out, "capitals"))
    row("classic", errors(untrained("classic"), held_out))
    rivals = {} if arguments.no_peers else peers.report(sets)
    context.report(sets | {"whole": whole, "digits": digits})
    drawing.report(arguments.folder)
    row("\nDoubt, in percent", sets)
    doubt(network, held_out)
    row("\nChange in error, in points", [*sets, "of mean"])
    learning.report(sets)
    print("\nSpeed")
    speed.report(sets, whole, rivals)


if __name__ == "__main__":
    main()
