"""`som-tui evaluate`: the errors, and the recognition table."""

from argparse import Namespace
from collections.abc import Iterator

from som_tui.commands import console
from som_tui.library.evaluation import Score
from som_tui.sample import counted

CONFUSIONS = 8  # the commonest so many are listed


def run(options: Namespace) -> None:
    library = console.open_library(options)
    if options.files:
        loaded = console.load(library, options)
        with console.progress_bar() as progress:
            score = library.evaluate(loaded, progress=progress)
    else:
        score = library.score(options.characters)
    if options.json:
        record = score.tally()._asdict()
        record["letters"] = {letter: tally._asdict() for letter, tally in score.tallies().items()}
        if options.files:
            record["learnt"] = score.learnt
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
        print("Taught and confirmed samples count, each by its first reading.")
    if score.unchecked or not options.files:
        print(f"{counted(score.unchecked, 'glyph')} unchecked: nobody has given the letter.")
    if score.unread:
        print(f"{counted(score.unread, 'glyph')} left out: a draft, or a character with no units.")


def _table(score: Score) -> Iterator[str]:
    overall = score.tally()
    if overall.given:
        wrong = overall.given - overall.recognised
        yield f"{wrong:,} of {counted(overall.given, 'glyph')} misread ({1 - overall.share:.1%})."
        yield ""
    if confusions := score.confusions()[:CONFUSIONS]:
        yield "Commonest confusions"
        yield from (f"  {letter} read as {read} {times:6}" for letter, read, times in confusions)
        yield ""
    yield "Letter  Fonts given  Fonts recognised    Rate"
    for letter, tally in [*score.tallies().items(), ("Overall", overall)]:
        yield f"{letter:7} {tally.given:11} {tally.recognised:17} {tally.percent:>7}"
    yield ""
