"""Every font's current glyphs as arrays, so that thousands of fonts can be compared at once."""

import threading
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import LATIN
from som_tui.font import GAP, Font, set_text
from som_tui.glyph import Glyph
from som_tui.library.query import Query
from som_tui.library.store import Store
from som_tui.sample import Sample

COLUMNS = {character: column for column, character in enumerate(LATIN)}
WORD = "GRAB"  # shows a font's round, slanted and straight strokes
Row = Sequence[object]  # a font, a character, the glyph's bits, its drop, and whether it is a draft
_ROW = ("font", "letter", "glyph", '"drop"', "donor NOTNULL")
_RANK = "sequence + ((taught OR edited) << 40)"  # the highest is current, as in `current_glyphs`


class FontTable(NamedTuple):
    """A row for each font, in the order of their names, and a column for each of `LATIN`."""

    names: list[str]
    bits: NDArray[np.int64]  # (fonts, characters) as in `Glyph`; 0 where a font lacks one
    drops: NDArray[np.int8]  # (fonts, characters)
    drafts: NDArray[np.bool_]  # (fonts, characters) true for an unchanged draft

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "FontTable":
        """Of several rows for one font and character, the last counts."""
        columns = list(zip(*rows, strict=True)) or [()] * len(_ROW)
        return cls.of_columns(range(len(columns[0])), *columns)

    @classmethod
    def of_columns(cls, ranks: Sequence[int], *columns: Sequence[Any]) -> "FontTable":
        """From each part of the rows. Of rows for one font and character, the top rank counts."""
        fonts, letters, *values = columns
        names = sorted(set(fonts))
        places = {name: place for place, name in enumerate(names)}
        y = np.array([places[font] for font in fonts], np.int64)
        x = np.array([COLUMNS.get(letter, -1) for letter in letters], np.int64)
        order = np.argsort(np.array(ranks, np.int64))
        order = order[x[order] >= 0]
        arrays: list[Any] = [np.zeros((len(names), len(COLUMNS)), t) for t in ("i8", "i1", "?")]
        for array, own in zip(arrays, values, strict=True):
            array[y[order], x[order]] = np.array(own, array.dtype)[order]
        return cls(names, *arrays)

    def word(self, row: int, width: int) -> list[str]:
        """`WORD` set in a font, as much of it as fits. What it lacks, its first characters fill."""
        bits, drops = self.bits[row].tolist(), self.drops[row].tolist()
        word = "".join(x for x in dict.fromkeys((*WORD, *LATIN)) if bits[COLUMNS[x]])[: len(WORD)]
        glyphs = {x: Sample(Glyph(bits[COLUMNS[x]]), "", x, drop=drops[COLUMNS[x]]) for x in word}
        placed = Font("", glyphs).placed()
        while len(word) > 1 and sum(placed[x].advance for x in word) - GAP > width:
            word = word[:-1]
        return set_text(placed, word)

    def only(self, fonts: Collection[str]) -> "FontTable":
        rows = [n for n, name in enumerate(self.names) if name in fonts]
        names = [self.names[n] for n in rows]
        return FontTable(names, self.bits[rows], self.drops[rows], self.drafts[rows])

    def replaced(self, fonts: Collection[str], new: "FontTable") -> "FontTable":
        """The table without `fonts`, and with the rows of `new`."""
        rows = {name: n for n, name in enumerate(self.names) if name not in fonts}
        names = sorted([*rows, *new.names])
        kept = np.array([rows.get(name, -1) for name in names], np.int64)
        arrays: list[Any] = [array.take(kept, axis=0) for array in (self if rows else new)[1:]]
        for array, own in zip(arrays, new[1:], strict=True):
            array[kept < 0] = own
        return FontTable(names, *arrays)


class CachedFontTable:
    """A store's `FontTable`. Only the fonts that have changed are fetched again."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._table = FontTable.of([])
        self._revisions: dict[str, int] = {}

    def current(self) -> FontTable:
        with self._lock:
            with self._store.reading() as records:
                revisions = records.font_revisions()
                if revisions == self._revisions:
                    return self._table
                changed = {font for font, _ in revisions.items() ^ self._revisions.items()}
                query = Query(fonts=tuple(changed) if self._revisions else None)
                columns = records.columns(query, _RANK, *_ROW)
            self._table = self._table.replaced(changed, FontTable.of_columns(*columns))
            self._revisions = revisions
            return self._table
