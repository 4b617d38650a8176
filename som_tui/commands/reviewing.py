"""The commands that look through the library, and weed it: `list`, `clusters` and `remove`."""

import textwrap
from argparse import Namespace
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from som_tui.characters import character_order
from som_tui.commands import console
from som_tui.library import Library, Query
from som_tui.library.changes.filing import spare_ids
from som_tui.sample import Sample, counted

if TYPE_CHECKING:  # This would import numpy, which slows the start of `list`.
    from som_tui.library.compare.clusters import Likeness

PICTURES = 8  # how many of a style's most typical glyphs are printed
EMPTY = "The library is empty. Run `som-tui` to draw, or `som-tui import FILE`."


def list_(options: Namespace) -> None:
    samples = console.open_library(options).samples()
    spares = spare_ids(samples)
    shown = [sample for sample in samples if sample.needs_look or not options.doubtful]
    if not (shown or options.json):
        console.tell("No sample needs a look." if samples else EMPTY)
    branches = defaultdict(list)
    for sample in sorted(shown, key=lambda sample: sample.font.casefold()):
        branches[sample.letter or ""].append(sample)
    for letter in sorted(branches, key=lambda letter: (not letter, character_order(letter))):
        branch = branches[letter]
        if options.json:
            console.print_json(_sample_record(sample, sample.id in spares) for sample in branch)
        else:
            print(f"{letter or 'Unsure'}  {len(branch)}")
            console.print_lines(_sample_line(sample, sample.id in spares) for sample in branch)


def _sample_record(sample: Sample, spare: bool) -> dict[str, object]:
    return console.described(sample) | {
        "read_as": sample.read_as,
        "taught": sample.taught,
        "drop": sample.drop,
        "spare": spare,
        "donor": sample.donor,
        "needs_look": sample.needs_look,
    }


def _sample_line(sample: Sample, spare: bool) -> str:
    notes = [f"read as {sample.read_as}"] if sample.marked else []
    notes += ["perhaps misfiled"] if sample.doubted and not sample.confirmed else []
    notes += [f"draft from {sample.donor}"] if sample.donor else []
    notes += ["spare"] if spare else []
    line = f"    {sample.font}  ({', '.join(notes)})" if notes else f"    {sample.font}"
    return f"{line} !" if sample.needs_look else line


def clusters(options: Namespace) -> None:
    library = console.open_library(options)
    groups = library.clusters(options.character)
    if not groups:
        lacking = f"The library has no {options.character}. `som-tui list` shows what it has."
        console.tell(lacking if library.count() else EMPTY)
    elif options.character is None:
        _families(library, groups, options.json)
    else:
        _styles(groups, options.json)


def _families(library: Library, families: dict[str, list[str]], as_json: bool) -> None:
    likeness = library.likeness()
    for family, fonts in families.items():
        if as_json:
            console.print_json(_font_record(font, family, likeness[font]) for font in fonts)
        else:
            console.print_lines([f"{family}  {counted(len(fonts), 'font')}"])
            console.print_lines(f"    {font}{_note(likeness[font])}" for font in fonts)
    if not as_json:
        _copies(library, likeness)


def _font_record(font: str, family: str, like: "Likeness") -> dict[str, object]:
    record = {"font": font, "family": family, "nearest": like.closest}
    return {**record, "cells": _cells(like), "same_as": like.copies}


def _cells(like: "Likeness") -> float | None:
    """Return the mean number of cells in which a font's glyphs differ from its closest font's."""
    return 0.0 if like.copies else next((round(cells, 2) for _, cells in like.nearest), None)


def _note(like: "Likeness") -> str:
    if like.copies:
        more = f" and {len(like.copies) - 1:,} more" if len(like.copies) > 1 else ""
        return f"  (the same on the 7x7 grid as {like.closest}{more})"
    return f"  (nearest: {like.closest}, {_cells(like)} cells)" if like.nearest else ""


def _copies(library: Library, likeness: dict[str, "Likeness"]) -> None:
    from som_tui.library.compare.clusters import copies, differences

    table = library.backend.font_table()
    if sets := copies(likeness.items()):
        print(f"\nCopies  {counted(len(sets), 'set')} of fonts that are the same on the 7x7 grid")
    sizes = dict(zip(table.names, (table.bits != 0).sum(axis=1), strict=True))
    for fonts in sets:
        fullest = max(fonts, key=sizes.__getitem__)
        texts = (differences(table, fullest, font) for font in fonts)
        console.print_lines([f"    {' = '.join(fonts)}"])
        console.print_lines(f"        {text}" for text in texts if text)


def _styles(styles: dict[str, list[Sample]], as_json: bool) -> None:
    for style, samples in styles.items():
        if as_json:
            console.print_json(console.described(sample) | {"style": style} for sample in samples)
            continue
        pictures = list(dict.fromkeys(sample.glyph.flush_left() for sample in samples))[:PICTURES]
        fonts = ", ".join(dict.fromkeys(sample.font for sample in samples))
        lines = console.side_by_side([glyph.rows for glyph in pictures], 9)
        heading = f"{style}  {counted(len(samples), 'sample')}"
        console.print_lines([heading, *lines, *textwrap.wrap(fonts, console.WIDTH), ""])


def remove(options: Namespace) -> None:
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
