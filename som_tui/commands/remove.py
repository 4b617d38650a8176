"""`som-tui remove`: delete fonts, and forget them."""

from argparse import Namespace
from collections import Counter

from som_tui.commands import console
from som_tui.library import Query
from som_tui.sample import counted


def run(options: Namespace) -> None:
    library = console.open_library(options)
    fonts = tuple(dict.fromkeys(library.font(name).name for name in options.fonts))
    samples = library.samples(Query(fonts=fonts))
    if not options.force:
        whose = f"'{fonts[0]}' and its" if len(fonts) == 1 else f"{len(fonts):,} fonts and their"
        question = f"Delete {whose} {counted(len(samples), 'sample')}?"
        console.require_yes(question, "nothing was deleted")
    edit = library.delete(Query(ids=tuple(sample.id for sample in samples)))
    removed = Counter(sample.font for sample in edit.before)
    if options.json:
        console.print_json({"font": font, "removed": removed[font]} for font in fonts)
    else:
        console.print_lines(
            f"Deleted '{font}' and forgot its {counted(removed[font], 'sample')}." for font in fonts
        )
    console.network(library)  # Relearn now, so that the next start is quick.
