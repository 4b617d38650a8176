"""`som-tui remove`: delete a font, and forget it."""

from argparse import Namespace

from som_tui.commands import console
from som_tui.library import Query
from som_tui.sample import counted, printable


def run(options: Namespace) -> None:
    library = console.open_library(options)
    samples = library.font(options.font)
    font = samples[0].font
    if not options.force:
        question = f"Delete '{font}' and its {counted(len(samples), 'sample')}?"
        console.require_yes(question, "nothing was deleted")
    removed = len(library.delete(Query(ids=tuple(sample.id for sample in samples))).before)
    if options.json:
        console.print_json([{"font": font, "removed": removed}])
    else:
        print(printable(f"Deleted '{font}' and forgot its {counted(removed, 'sample')}."))
    console.network(library)
