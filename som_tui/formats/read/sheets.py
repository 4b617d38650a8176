"""List the ways in which one large picture could be cut into pictures of one character each."""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from som_tui.formats.fit import ink_of, padded
from som_tui.formats.pixels import zoom_of
from som_tui.formats.read.labels import Label, labelled
from som_tui.formats.read.source import Picture, Source


class Cut(NamedTuple):
    pictures: list[Picture]  # including blank ones, as their positions may give labels
    part: str = ""  # "column" or "line", if each of those is a picture; empty for tiles


def cuts_by_size(sheet: Picture, width: int, height: int, source: Source) -> list[Cut]:
    """Cut a sheet into tiles, left to right and then down; or take each column as a picture."""
    if sheet.form == "image" and (zoom := gcd(zoom_of(ink_of(sheet.rows)), width, height)) > 1:
        sheet = sheet._replace(rows=[row[::zoom] for row in sheet.rows[::zoom]])
        width, height = width // zoom, height // zoom
    sheet_width, sheet_height = max(map(len, sheet.rows)), len(sheet.rows)
    source.check_glyphs(sheet_width * sheet_height // (width * height))
    cuts = []
    papers = ".#" if sheet.tone else "."
    if tiles := next(filter(None, (_tiles(sheet.rows, width, height, p) for p in papers)), None):
        cuts.append(Cut([sheet._replace(rows=tile, form="drawn") for tile in tiles]))
    if sheet.form == "drawn" and sheet_height == width * height:
        if len(sheet.column_labels) == sheet_width:
            return [into_columns(sheet)]
        cuts.append(into_columns(sheet))
    if not cuts:
        raise source.error(
            f"{sheet_width}x{sheet_height} cells can't be cut into pictures of {width}x{height}; "
            "give --size the width and height of one, with any gap after it",
            sheet.line,
        )
    return cuts


def into_columns(table: Picture) -> Cut:
    """Take each column of a table as a flattened bitmap, as in MATLAB's data sets.

    If the table's header row has a label for each column, the vectors get those labels.
    """
    columns = list(map("".join, zip(*padded(table.rows), strict=True)))
    bases = [table] * len(columns)
    if len(table.column_labels) == len(columns):
        bases = [labelled(table, Label(text, "written")) for text in table.column_labels]
    vectors = [
        Picture(base.sample, base.origin, [column], table.tone, "vector", table.line)
        for base, column in zip(bases, columns, strict=True)
    ]
    return Cut(vectors, "column")


def into_rows(table: Picture) -> Cut:
    """Take each row of a table as a flattened bitmap."""
    vectors = [table._replace(rows=[row], form="vector") for row in padded(table.rows)]
    return Cut(vectors, "line")


def _tiles(rows: Sequence[str], width: int, height: int, paper: str) -> list[list[str]]:
    """Return the rows of each tile, or nothing if the sheet is not a whole number of tiles.

    The sheet may lack the gap, filled with the character `paper`, after its last row or column of
    tiles.
    """
    sheet_width = max(map(len, rows))
    is_ragged = min(map(len, rows)) < sheet_width
    last_width, last_height = sheet_width % width or width, len(rows) % height or height
    gaps_right = (row[x::width] for x in range(last_width, width) for row in rows)
    gaps_below = (row for y, row in enumerate(rows) if y % height >= last_height)
    gaps = "".join(gaps_below) + ("" if is_ragged else "".join(gaps_right))
    if gaps.strip(paper):
        return []
    whole = [*rows, *[""] * (-len(rows) % height)]
    return [
        [row[left : left + width].ljust(width, paper) for row in whole[top : top + height]]
        for top in range(0, len(rows), height)
        for left in range(0, sheet_width, width)
    ]
