"""The commands that read files: `read`, `identify`, `evaluate` and `import`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from som_tui.commands import console
from som_tui.formats import Loaded
from som_tui.library import Library
from som_tui.library.batch_reading import read_samples
from som_tui.library.store.log import scores
from som_tui.library.views.evaluation import Score
from som_tui.network.reading import Reading
from som_tui.options import Options
from som_tui.progress import no_progress
from som_tui.sample import Sample, counted, font_name

CONFUSIONS = 8  # how many of the commonest misreadings are listed


def read(options: Namespace) -> None:
    library = console.open_library(options)
    samples, network = _load(library, options).samples, console.network(library)
    with console.progress_bar() as progress:
        # Draw no bar if the results go to the terminal, since they appear as they are read.
        progress = no_progress if sys.stdout.isatty() else progress
        readings = read_samples(network, samples, options.characters, progress)
        if options.json:
            console.print_json(map(_record, samples, readings))
        else:
            print(f"Given  Read as   {f'Scores by {network.name}':30} Font")
            console.print_lines(map(_line, samples, readings))


def _record(sample: Sample, reading: Reading) -> dict[str, object]:
    return console.described(sample) | {
        "read_as": reading.letter,
        "sure": reading.sure,
        "unit": reading.winner.unit,
        "activation": round(reading.winner.activation, 6),
        "score": round(reading.winner.score, 6),
    }


def _line(sample: Sample, reading: Reading) -> str:
    verdict = reading.verdict if reading.sure else f"{reading.letter} unsure"
    return f"{sample.letter or '-':6} {verdict:9} {scores(reading):30} {sample.font}"


def identify(options: Namespace) -> None:
    library = console.open_library(options)
    for file in options.files:
        with console.progress_bar() as progress:
            result = library.identify(file, Options.of(options, importing=False), progress)
        for note in result.notes:
            console.tell(note)
        if options.json:
            fonts = [match._asdict() for match in result.fonts]
            record = {"file": file, "text": result.text, "fonts": fonts, "close": result.close}
            console.print_json([record])
            continue
        heading = [f"{file}:"] if len(options.files) > 1 else []
        console.print_lines([*heading, *result.text.split("\n"), "", result.verdict])
        if len(result.fonts) > 1:
            console.print_lines(
                ["Cells  Font", *(f"{match.cells:5.2f}  {match.font}" for match in result.fonts)]
            )
        console.print_lines([""] if heading else [])


def evaluate(options: Namespace) -> None:
    library = console.open_library(options)
    if options.files:
        loaded = _load(library, options)
        with console.progress_bar() as progress:
            score = library.evaluate(loaded, progress=progress)
    else:
        score = library.score(options.characters)
    if options.json:
        record = score.tally()._asdict()
        record["letters"] = {letter: tally._asdict() for letter, tally in score.tallies().items()}
        if options.files:
            record["learnt"] = score.learnt
        else:
            record |= {"filed": score.filed, "corrected": score.corrected}
            record["labelled_first"] = score.labelled_first().tally()._asdict()
        if score.unchecked or not options.files:
            record["unchecked"] = score.unchecked
        if score.unread:
            record["unread"] = score.unread
        console.print_json([record])
        return
    console.print_lines(_table(score))
    if options.files:
        print(f"Read by the {library.network_name} network, as the library has trained it.")
        print(f"It has already learnt {score.learnt:,} of these glyphs.")
    else:
        print("A rate counts only glyphs that came with their letters, as imports do.")
    if score.unchecked or not options.files:
        print(f"{counted(score.unchecked, 'glyph')} unchecked: nobody has given the letter.")
    if score.unread:
        print(f"{counted(score.unread, 'glyph')} left out: a draft, or a character with no units.")


def _table(score: Score) -> Iterator[str]:
    """Yield the lines of a score's report: totals, commonest confusions, and each letter's rate."""
    rated = score.labelled_first()
    overall = rated.tally()
    if score.filed:
        yield f"{score.filing_summary()}."
    if overall.given:
        wrong = overall.given - overall.recognised
        glyphs = counted(overall.given, "labelled glyph" if score.filed else "glyph")
        yield f"{wrong:,} of {glyphs} misread ({1 - overall.share:.1%})."
    if score.filed or overall.given:
        yield ""
    if confusions := score.confusions()[:CONFUSIONS]:
        yield "Commonest confusions"
        yield from (f"  {letter} read as {read} {times:6}" for letter, read, times in confusions)
        yield ""
    if overall.given or not score.filed:
        yield "Letter  Fonts given  Fonts recognised    Rate"
        for letter, tally in [*rated.tallies().items(), ("Overall", overall)]:
            yield f"{letter:7} {tally.given:11} {tally.recognised:17} {tally.percent:>7}"
        yield ""


def import_(options: Namespace) -> None:
    from som_tui.library.changes.importing import ImportSummary

    font = None if options.font is None else font_name(options.font)
    library = console.open_library(options)
    loaded = _load(library, options, importing=True)
    with console.progress_bar() as progress:
        edit = library.import_samples(
            loaded, options.unlabelled, font, options.characters, progress
        )
    summary = ImportSummary.of(edit, len(loaded.samples))
    if options.json:
        record = summary._asdict()
        notes = [*loaded.notes, *record.pop("remarks")]
        more = {"failed": loaded.problems, "passed_over": loaded.passed_over, "notes": notes}
        console.print_json([record | more])
    else:
        print(summary)
    console.network(library)  # Relearn now, so that the next start is quick.


def _load(library: Library, options: Namespace, importing: bool = False) -> Loaded:
    chosen = Options.of(options, importing)
    with console.progress_bar() as progress:
        loaded = library.load(*options.files, options=chosen, progress=progress)
    for note in loaded.problems + loaded.notes:
        console.tell(note)
    return loaded
