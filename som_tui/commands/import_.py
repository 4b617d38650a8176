"""`som-tui import`: file and learn the glyphs of files."""

from argparse import Namespace

from som_tui.commands import console
from som_tui.library import ImportSummary
from som_tui.sample import font_name


def run(options: Namespace) -> None:
    font = None if options.font is None else font_name(options.font)
    library = console.open_library(options)
    samples, problems, passed_over = console.load(options.files)
    if font:
        samples = [sample._replace(font=font) for sample in samples]
    with console.progress_bar() as progress:
        edit = library.import_samples(samples, options.unlabelled, progress)
    summary = ImportSummary.of(edit, len(samples))
    if options.json:
        console.print_json([summary._asdict() | {"failed": problems, "passed_over": passed_over}])
    else:
        print(summary)
    console.network(library)
