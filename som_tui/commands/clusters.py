"""`som-tui clusters`: the families of fonts, or the styles of one character."""

import textwrap
from argparse import Namespace

from som_tui.commands import console
from som_tui.library import Library
from som_tui.sample import Sample, counted

PICTURES = 8  # of a style: the most typical that differ


def run(options: Namespace) -> None:
    library = console.open_library(options)
    groups = library.clusters(options.character)
    if not groups:
        lacking = f"The library has no {options.character}. `som-tui list` shows what it has."
        console.tell(lacking if library.count() else console.EMPTY)
    elif options.character is None:
        _families(library, groups, options.json)
    else:
        _styles(groups, options.json)


def _families(library: Library, families: dict[str, list[str]], as_json: bool) -> None:
    from som_tui.library.clusters import copies  # Only this command waits for numpy.

    likeness = library.likeness()
    for family, fonts in families.items():
        if not as_json:
            print(f"{family}  {counted(len(fonts), 'font')}")
        for font in fonts:
            twins, nearest = likeness[font].twins, likeness[font].closest
            cells = 0.0 if twins else next((round(c, 2) for _, c in likeness[font].nearest), None)
            if as_json:
                record = {"font": font, "family": family, "nearest": nearest, "cells": cells}
                console.print_json([record | {"same_as": twins}])
            else:
                more = f" and {len(twins) - 1:,} more" if len(twins) > 1 else ""
                note = f"same as {nearest}{more}" if twins else f"nearest: {nearest}, {cells} cells"
                console.print_lines([f"    {font}  ({note})" if nearest else f"    {font}"])
    if not as_json and (sets := copies(likeness.items())):
        print(f"\nCopies  {counted(len(sets), 'set')}")
        console.print_lines(f"    {' = '.join(fonts)}" for fonts in sets)


def _styles(styles: dict[str, list[Sample]], as_json: bool) -> None:
    for style, samples in styles.items():
        if as_json:
            console.print_json(console.described(sample) | {"style": style} for sample in samples)
            continue
        pictures = list(dict.fromkeys(sample.glyph.flush_left() for sample in samples))[:PICTURES]
        fonts = ", ".join(dict.fromkeys(sample.font for sample in samples))
        lines = console.side_by_side([glyph.rows for glyph in pictures], 9)
        print(f"{style}  {counted(len(samples), 'sample')}")
        console.print_lines([*lines, *textwrap.wrap(fonts, console.WIDTH), ""])
