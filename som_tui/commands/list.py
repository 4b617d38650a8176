"""`som-tui list`: the tree of letters and fonts."""

from argparse import Namespace
from itertools import groupby

from som_tui.commands import console
from som_tui.sample import Sample, printable


def run(options: Namespace) -> None:
    samples = console.open_library(options).samples()
    samples.sort(key=lambda sample: (sample.letter is None, sample.letter, sample.font.casefold()))
    if options.json:
        console.print_json(
            console.described(sample) | {"read_as": sample.read_as, "taught": sample.taught}
            for sample in samples
        )
        return
    if not samples:
        console.tell("The library is empty. Run `som-tui` to draw, or `som-tui import FILE`.")
    for letter, group in groupby(samples, key=lambda sample: sample.letter):
        lines = [_line(sample) for sample in group]
        console.print_lines([f"{letter or 'Unsure'}  {len(lines)}", *lines])


def _line(sample: Sample) -> str:
    note = f"  (read as {sample.read_as})" if sample.marked else ""
    return f"    {printable(sample.font)}{note}"
