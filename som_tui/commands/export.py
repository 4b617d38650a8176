"""`som-tui export`: write the library, or one font."""

import sys
from argparse import Namespace
from pathlib import Path

from som_tui import formats
from som_tui.commands import console
from som_tui.formats.reports import export_note
from som_tui.sample import printable


def run(options: Namespace) -> None:
    name = formats.format_for(options.file, options.format)
    library = console.open_library(options)
    samples = library.samples() if options.font is None else library.font(options.font)
    rendered = formats.render(samples, name)
    if options.file == "-":
        sys.stdout.buffer.write(rendered.text.encode())
        if rendered.missing:
            console.tell(export_note(rendered, "standard output"))
        return
    try:
        formats.save(Path(options.file), rendered.text, options.force)
    except formats.Exists:
        console.require_yes(f"{options.file} exists. Replace it?", "the file is as it was")
        formats.save(Path(options.file), rendered.text, force=True)
    if options.json:
        summary = {"file": options.file, "format": name, "glyphs": rendered.glyphs}
        console.print_json([summary | {"missing": list(rendered.missing)}])
    else:
        print(printable(export_note(rendered, options.file)))
