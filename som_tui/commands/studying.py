"""The commands for a student: `map`, and `demo`, in which `growing` learns with no teacher."""

from argparse import Namespace

from som_tui.characters import CAPITALS
from som_tui.commands import console
from som_tui.library.views.letter_map import LetterMap
from som_tui.network.proof import Proof, prove
from som_tui.sample import counted

ROWS, COLUMNS = 18, 20  # the size of the map, which with its captions fills a window of 80x24


def map_(options: Namespace) -> None:
    library = console.open_library(options)
    with console.progress_bar() as progress:
        network = library.network(progress=progress)
        source = LetterMap(network, library.samples(), progress)
        chart = source.trained(ROWS, COLUMNS, progress)
    if options.json:
        record = {
            "rows": ROWS,
            "columns": COLUMNS,
            "letters": ["".join(row) for row in chart.letters],
            "u_matrix": chart.distances,
            "hits": chart.hits,
            "quantisation_error": chart.errors.quantisation,
            "topographic_error": chart.errors.topographic,
        }
        console.print_json([record])
        return
    console.print_lines(" ".join(row) for row in chart.letters)
    inputs = f"{counted(len(source.samples), 'sample')} and {counted(len(source.units), 'unit')}"
    print(f"\nThe letter that wins each node. Trained with no labels on {inputs}.")
    print(f"Quantisation error {chart.errors.quantisation:.3f}")
    print(f"Topographic error  {chart.errors.topographic:.3f}")


def demo(options: Namespace) -> None:
    proofs = [prove(letter) for letter in CAPITALS]
    if options.json:
        console.print_json(map(_record, proofs))
        return
    print("A fresh growing network misreads each form. It files the steps by itself, with no")
    print("labels, and then reads the form, which it has never learnt from.")
    for proof in proofs:
        console.print_lines(_lines(proof))
    learnt = sum(p.before.letter != p.letter == p.after.letter for p in proofs)
    by_classic = sum(p.classic_after.letter == p.letter for p in proofs)
    print(f"\ngrowing learnt {learnt} of {len(proofs)} forms, and classic {by_classic}.")


def _record(proof: Proof) -> dict[str, object]:
    return {
        "letter": proof.letter,
        "rows": proof.glyph.rows,
        "before": proof.before.letter,
        "steps": [step.glyph.rows for step in proof.steps],
        "after": proof.after.letter,
        "classic_after": proof.classic_after.letter,
        "classic_template": proof.classic_template.letter,
    }


def _lines(proof: Proof) -> list[str]:
    glyphs = [proof.glyph, *(step.glyph for step in proof.steps), proof.glyph]
    names = ["before", *(f"step {n + 1}" for n in range(len(proof.steps))), "after"]
    growing = [proof.before, *(step.reading for step in proof.steps), proof.after]
    classic = [proof.before, *proof.classic_steps, proof.classic_after]
    table = [
        [proof.letter, *names],
        *(["", *rows] for rows in zip(*(glyph.rows for glyph in glyphs), strict=True)),
        ["growing", *(reading.winner.unit for reading in growing)],
        ["classic", *(reading.winner.unit for reading in classic)],
    ]
    table[-1].append(f"template: {proof.classic_template.letter}")
    return ["", *("".join(cell.ljust(10) for cell in row).rstrip() for row in table)]
