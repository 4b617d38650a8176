"""Reading in bulk and singly, replaying a letter, and starting the command."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from som_tui.formats import picture
from som_tui.network import untrained
from tests.benchmarks.recognition.learning import after
from tests.benchmarks.recognition.sets import row, together

BULK = 4_000  # glyphs read, or samples replayed
STARTS = 21


def seconds(job, repeat=3):
    return min(timeit.repeat(job, number=1, repeat=repeat))


def start_up(glyph):
    """The median time of `som-tui read`, as a multiple of that of importing numpy."""
    with tempfile.TemporaryDirectory() as folder:
        read = [Path(sys.executable).with_name("som-tui"), "--data-dir", folder, "read", "-"]
        # An installed package has its bytecode, whatever the checkout has.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        ours, floor = [], []
        for _ in range(STARTS):
            for times, command in ((ours, read), (floor, [sys.executable, "-c", "import numpy"])):
                start = time.perf_counter()
                subprocess.run(
                    command,
                    input=picture(glyph),
                    text=True,
                    capture_output=True,
                    check=True,
                    env=env,
                )
                times.append(time.perf_counter() - start)
    return statistics.median(ours) / statistics.median(floor)


def report(sets, whole, peers):
    samples = together(sets)
    glyphs = [sample.glyph for sample in samples[:BULK]]
    networks = {"shape": untrained("shape"), "shape, taught the capitals": after(samples)}
    networks["shape, taught whole.jsonl"] = after(whole)
    for name, read in ({name: each.read_all for name, each in networks.items()} | peers).items():
        row(f"{name}: µs a glyph in bulk", [1e6 * seconds(partial(read, glyphs)) / len(glyphs)])
    for name, network in networks.items():
        row(f"{name}: ms for one glyph", [1e3 * seconds(partial(network.read, glyphs[0]), 50)])

    own = islice(cycle(sample for sample in samples if sample.letter == "E"), BULK)
    lessons = [sample._replace(sequence=n) for n, sample in enumerate(own, 1)]
    replay = partial(networks["shape"].learn, networks["shape"].start("E"), lessons)
    row(f"seconds to replay {BULK:,} samples", [seconds(replay)])
    row("som-tui read, over importing numpy", [start_up(glyphs[0])])
