"""`som-tui evaluate`: the recognition table."""

from argparse import Namespace
from collections.abc import Iterator

from som_tui.commands import console
from som_tui.library.evaluation import Score, evaluate
from som_tui.sample import counted

CONFUSIONS = 8  # the commonest so many are listed


def run(options: Namespace) -> None:
    library = console.open_library(options)
    if options.files:
        samples = console.load(options.files).samples
        with console.progress_bar() as progress:
            score, _ = evaluate(library.network(progress=progress), samples, progress)
    else:
        score = library.score()
    if options.json:
        record = score.tally()._asdict()
        record["letters"] = {letter: score.tally(letter)._asdict() for letter in score.letters()}
        if score.unchecked or not options.files:
            record["unchecked"] = score.unchecked
        console.print_json([record])
        return
    console.print_lines(_table(score))
    if options.files:
        print(f"\nRead by the {library.network_name} network, as the library has trained it.")
    else:
        print("\nTaught and confirmed samples count, each by its first reading.")
    if score.unchecked or not options.files:
        print(f"{counted(score.unchecked, 'glyph')} unchecked: nobody has given the letter.")


def _table(score: Score) -> Iterator[str]:
    yield "Letter  Fonts given  Fonts recognised    Rate"
    for letter in [*score.letters(), None]:
        tally = score.tally(letter)
        yield f"{letter or 'Overall':7} {tally.given:11} {tally.recognised:17} {tally.percent:>7}"
    if confusions := score.confusions()[:CONFUSIONS]:
        yield "\nCommonest confusions"
        yield from (f"  {letter} read as {read} {times:6}" for letter, read, times in confusions)
