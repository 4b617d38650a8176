"""List the ways in which pictures could be read, when their file leaves something unsaid."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from som_tui.characters import CAPITALS, DIGITS
from som_tui.formats.fit import padded
from som_tui.formats.read.paper import negatives_of
from som_tui.formats.read.source import Picture
from som_tui.formats.read.tables.table import COURSE_WIDTHS, sizes_of
from som_tui.options import Options

# For each set that class numbers may count: its characters, and the numbers that they may start at.
CLASSES = {"capitals": (CAPITALS, (0, 1, 10, 65)), "digits": (DIGITS, (0, 1, 48))}

_NEGATIVE = str.maketrans("#.", ".#")


class Folding(NamedTuple):
    """How to reshape a flat list of pixels into a bitmap."""

    width: int
    height: int
    by_columns: bool = False  # The pixels run down the first column, then down the second.
    skipped: int = 0  # leading values to skip, which are a label of 0 or 1 and not pixels

    def rows(self, vector: str) -> list[str]:
        """Cut a flat string of pixels into the bitmap's rows."""
        cells = vector[self.skipped :][: self.width * self.height]
        if self.by_columns:
            return [cells[y :: self.height] for y in range(self.height)]
        return [cells[start : start + self.width] for start in range(0, len(cells), self.width)]

    def __str__(self) -> str:
        order = "down the columns" if self.by_columns else "along the rows"
        return f"{self.width} cells wide and {self.height} high, {order}"


class Way(NamedTuple):
    """One way to decode bitmaps: how to reshape them, invert them and read their class numbers."""

    folding: Folding | None = None
    is_negative: bool = False
    classes: str = ""  # the key in `CLASSES` of the characters that class numbers stand for
    first_class: int = 0  # the number of the first of those characters

    def read(self, picture: Picture) -> Picture:
        """Return the picture in rows with # as ink, and with a character for its class number."""
        rows = self.folding.rows(picture.rows[0]) if self.folding else picture.rows
        if self.is_negative:
            rows = [row.translate(_NEGATIVE) for row in padded(rows)]
        form = "folded" if self.folding else picture.form
        result = Picture(
            picture.sample, picture.origin, rows, "", form, picture.line, picture.column_labels
        )
        return result.with_label(self.character(picture)) if picture.origin == "class" else result

    def character(self, picture: Picture) -> str | None:
        """Return the character that a picture's class number stands for, if there is one."""
        characters = CLASSES[self.classes][0] if self.classes else ()
        index = float(picture.sample.letter or 0) - self.first_class
        return characters[int(index)] if 0 <= index < len(characters) else None


def ways_for(pictures: Sequence[Picture], options: Options) -> list[Way]:
    """List the possible decodings of bitmaps about which a file leaves the same facts unsaid.

    The plainest way comes first. With --force, only the plainest size, order and class numbers are
    listed.
    """
    foldings: Sequence[Folding | None] = [None]
    if pictures[0].form == "vector":
        foldings = foldings_of(len(pictures[0].rows[0]), options.size)
    in_rows = [Way(foldings[0]).read(picture)._replace(tone=picture.tone) for picture in pictures]
    negatives = negatives_of(in_rows, options)
    classes, first_classes = "", [0]
    if pictures[0].origin == "class" and options.characters in CLASSES:
        classes = options.characters
        first_classes = _first_classes(pictures, classes)
    if options.force:
        foldings, first_classes = foldings[:1], first_classes[:1]
    return [Way(*parts) for parts in product(foldings, negatives, [classes], first_classes)]


def _first_classes(pictures: Sequence[Picture], classes: str) -> list[int]:
    """Return each number that classes could count from, so that all of them are characters."""
    ways = [Way(classes=classes, first_class=first) for first in CLASSES[classes][1]]
    return [way.first_class for way in ways if all(map(way.character, pictures))] or [0]


def foldings_of(cells: int, size: tuple[int, int] | None) -> list[Folding]:
    """List the ways to reshape a flat list of `cells` pixels to a bitmap, the usual first."""
    sizes = [size] if size else sizes_of(cells)
    foldings = [Folding(*each, by_columns) for each in sizes for by_columns in (False, True)]
    width = COURSE_WIDTHS.get(cells - 1)
    if width and foldings and not size:  # 8x8 may really be 7x9 and a label.
        foldings += [Folding(width, (cells - 1) // width, skipped=skipped) for skipped in (0, 1)]
    return foldings
