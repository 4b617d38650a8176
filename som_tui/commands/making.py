"""The commands for a font's maker: `show`, `draft` and `export`."""

import sys
from argparse import Namespace
from pathlib import Path

from som_tui.commands import console
from som_tui.editor.unfinished import left_out_note
from som_tui.errors import UserError
from som_tui.sample import counted

ACROSS, COLUMN = 5, 16  # how many drafts are printed side by side, and the width of each


def show(options: Namespace) -> None:
    font = console.open_library(options).font(options.font).spaced(options.spacing)
    rows = font.set_text(options.text)
    if lacking := font.lacking(options.text):
        console.tell(f"'{font.name}' lacks {' '.join(lacking)}; each is set as a space.")
    if options.json:
        console.print_json([{"rows": rows, "width": max(map(len, rows), default=0)}])
    else:
        console.print_lines(rows)


def draft(options: Namespace) -> None:
    library = console.open_library(options)
    font, characters = library.font(options.font).name, options.characters or "ascii"
    drafts = library.draft(font, characters)
    accepted = library.accept(font, drafts).after if options.accept else ()
    if options.json:
        console.print_json(
            {
                "letter": offer.letter,
                "rows": offer.glyph.rows,
                "drop": offer.drop,
                "donor": offer.donor,
            }
            | ({"note": offer.note} if offer.note else {})
            for offer in drafts
        )
        return
    columns = []
    for offer in drafts:
        title = f"{offer.letter}  drop {offer.drop}" if offer.drop else offer.letter
        columns.append([title, *offer.glyph.rows, offer.donor[: COLUMN - 1], ""])
    for first in range(0, len(columns), ACROSS):
        console.print_lines(console.side_by_side(columns[first : first + ACROSS], COLUMN))
    for note in dict.fromkeys(offer.note for offer in drafts if offer.note):
        letters = [offer.letter for offer in drafts if offer.note == note]
        is_general = len(letters) == len(drafts)
        console.print_lines([note if is_general else f"{' '.join(letters)}: {note}"])
    if not drafts:
        summary = f"'{font}' lacks nothing in the set '{characters}' that can be drafted."
    elif options.accept:
        summary = f"Added {counted(len(accepted), 'draft')} to '{font}'."
    else:
        summary = f"{counted(len(drafts), 'draft')}, each above its donor. --accept adds them."
    console.print_lines([summary])


def export(options: Namespace) -> None:
    from som_tui.formats import Exists, format_for, is_standard_output, save

    library, file = console.open_library(options), options.file
    name = format_for(file, options.format)
    rendered = library.render(name, options.font, options.spacing, options.characters, options.only)
    font = None if options.font is None else library.font(options.font).name
    left_out = left_out_note(library.store, font)
    if is_standard_output(file):  # The font's data goes to stdout, so any note must go to stderr.
        if name == "png" and sys.stdout.isatty():
            raise UserError("a terminal can't show a PNG's bytes; give a file's name")
        sys.stdout.buffer.write(rendered.data)
        if rendered.missing or rendered.moved or rendered.cell or left_out:
            console.tell(rendered.note("standard output", left_out))
        return
    try:
        save(Path(file), rendered.data, options.force, library.store.path)
    except Exists:
        console.require_yes(f"{file} exists. Replace it?", "the file is as it was")
        save(Path(file), rendered.data, True, library.store.path)
    if options.json:
        summary = {"file": file, "format": name, "glyphs": rendered.glyphs}
        if rendered.cell:
            summary["cell"] = rendered.cell
        if sheet := rendered.sheet:
            codes = min(sheet.characters), max(sheet.characters)
            summary |= {"columns": sheet.columns, "rows": sheet.rows, "codes": codes}
        console.print_json([summary | {"missing": list(rendered.missing)}])
        if left_out:
            console.tell(rendered.note(file, left_out))
    else:
        console.print_lines([rendered.note(file, left_out)])
