"""Every font's current glyphs as arrays, so that thousands of fonts can be compared at once."""

import threading
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import LATIN
from som_tui.font import GAP, PREFERRED, Font, Placed, set_text
from som_tui.glyph import Glyph
from som_tui.library.store.query import Query
from som_tui.library.store.records import changed_fonts
from som_tui.library.store.store import Store
from som_tui.sample import Sample

COLUMNS = {character: column for column, character in enumerate(LATIN)}
# The text of a font's specimen. Even its R shows round, slanted and straight strokes.
WORD = "RAGS"
Row = Sequence[object]  # a font, a character, the glyph's bits, its drop, and whether it is a draft
_ROW = ("font", "letter", "glyph", '"drop"', "donor NOTNULL")
# SQL that ranks a font's samples of one character. The one that the font uses ranks highest.
_RANK = f"sequence + (({' OR '.join(PREFERRED)}) << 40)"


class FontTable(NamedTuple):
    """The fonts' glyphs, with a row for each font by name, and a column for each of `LATIN`."""

    names: list[str]
    # These three arrays have the shape (fonts, characters).
    bits: NDArray[np.int64]  # each glyph as in `Glyph.bits`, or 0 where a font lacks one
    drops: NDArray[np.int8]
    drafts: NDArray[np.bool_]  # true for an unchanged draft
    # The bits and drop of each glyph that is outside `LATIN` and not a draft, by font and
    # character.
    others: Mapping[str, Mapping[str, tuple[int, int]]] = {}

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "FontTable":
        """Make a table from rows. Of several for one font and character, the last is taken."""
        columns = list(zip(*rows, strict=True)) or [()] * len(_ROW)
        return cls.of_columns(range(len(columns[0])), *columns)

    @classmethod
    def of_fonts(cls, fonts: Iterable[Font]) -> "FontTable":
        return cls.of(
            (font.name, letter, sample.glyph.bits, sample.drop, bool(sample.donor))
            for font in fonts
            for letter, sample in font.glyphs.items()
        )

    @classmethod
    def of_columns(cls, ranks: Sequence[int], *columns: Sequence[Any]) -> "FontTable":
        """Make a table from a list for each field of `Row`.

        Of several entries for one font and character, the one with the highest of `ranks` is taken.
        """
        fonts, letters, bits, drops, drafts = columns
        names = sorted(set(fonts))
        row_of = {name: row for row, name in enumerate(names)}
        table_rows = np.array([row_of[font] for font in fonts], np.int64)
        table_columns = np.array([COLUMNS.get(letter, -1) for letter in letters], np.int64)
        order = np.argsort(np.array(ranks, np.int64))
        latin = order[table_columns[order] >= 0]

        def array(values: Sequence[Any], kind: type) -> NDArray[Any]:
            filled: NDArray[Any] = np.zeros((len(names), len(COLUMNS)), kind)
            filled[table_rows[latin], table_columns[latin]] = np.array(values, kind)[latin]
            return filled

        current = {
            (fonts[index], letters[index]): index
            for index in order[table_columns[order] < 0].tolist()
        }
        others: dict[str, dict[str, tuple[int, int]]] = {}
        for (font, letter), index in current.items():
            if letter and not drafts[index]:
                others.setdefault(font, {})[letter] = bits[index], drops[index]
        return cls(names, array(bits, np.int64), array(drops, np.int8), array(drafts, bool), others)

    def characters(self) -> list[str]:
        """Return the characters of `LATIN`, and then every other character that a font has."""
        return [*LATIN, *sorted(set().union(*self.others.values()))]

    def widened(self, characters: Sequence[str]) -> "FontTable":
        """Return the table with an extra column for each of these characters outside `LATIN`."""
        if not characters:
            return self
        more = [(0, 0), (0, len(characters))]
        bits, drops = np.pad(self.bits, more), np.pad(self.drops, more)
        for font, glyphs in self.others.items():
            row = bisect_left(self.names, font)
            for column, character in enumerate(characters, len(COLUMNS)):
                if character in glyphs:
                    bits[row, column], drops[row, column] = glyphs[character]
        return self._replace(bits=bits, drops=drops, drafts=np.pad(self.drafts, more))

    def specimens(self, width: int) -> dict[str, list[str]]:
        """Return for each font a short word set in it, as rows of # and . up to `width` long.

        All fonts show the same number of letters. They are those of `WORD`, unless more of the
        fonts have other letters. Only a font that lacks letters shows digits or signs.
        """
        fonts_with = dict(zip(LATIN, np.count_nonzero(self.bits, axis=0).tolist(), strict=False))
        letters = dict.fromkeys(WORD + ascii_uppercase + ascii_lowercase)
        commonest = sorted(letters, key=lambda letter: -fonts_with[letter])
        preferred = list(dict.fromkeys((*commonest, *LATIN)))
        words = [self._placed_word(row, preferred) for row in range(len(self.names))]
        length = len(WORD)
        while length > 1 and any(_width(placed, word[:length]) > width for word, placed in words):
            length -= 1
        pictures = [set_text(placed, word[:length]) for word, placed in words]
        return dict(zip(self.names, pictures, strict=True))

    def _placed_word(self, row: int, preferred: list[str]) -> tuple[str, Mapping[str, Placed]]:
        """Return a word of the first `preferred` characters that a font has, and their glyphs."""
        bits, drops = self.bits[row].tolist(), self.drops[row].tolist()
        word = "".join(letter for letter in preferred if bits[COLUMNS[letter]])[: len(WORD)]
        glyphs = {
            letter: Sample(Glyph(bits[COLUMNS[letter]]), "", letter, drop=drops[COLUMNS[letter]])
            for letter in word
        }
        return word, Font("", glyphs).placed()

    def only(self, fonts: Collection[str]) -> "FontTable":
        """Return the table with the rows of these fonts alone."""
        rows = [n for n, name in enumerate(self.names) if name in fonts]
        names = [self.names[n] for n in rows]
        others = {name: extra for name, extra in self.others.items() if name in fonts}
        return FontTable(names, self.bits[rows], self.drops[rows], self.drafts[rows], others)

    def replaced(self, fonts: Collection[str], new: "FontTable") -> "FontTable":
        """Return the table without the rows of `fonts`, and with the rows of `new`."""
        if not (rows := {name: n for n, name in enumerate(self.names) if name not in fonts}):
            return new
        names = sorted([*rows, *new.names])
        kept = np.array([rows.get(name, -1) for name in names], np.int64)

        def merged(old: NDArray[Any], added: NDArray[Any]) -> NDArray[Any]:
            array = old.take(kept, axis=0)
            array[kept < 0] = added
            return array

        return FontTable(
            names,
            merged(self.bits, new.bits),
            merged(self.drops, new.drops),
            merged(self.drafts, new.drafts),
            {name: extra for name, extra in self.others.items() if name in rows} | dict(new.others),
        )


def _width(placed: Mapping[str, Placed], text: str) -> int:
    return sum(placed[character].advance for character in text) - GAP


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
                changed = changed_fonts(revisions, self._revisions)
                query = Query(fonts=tuple(changed) if self._revisions else None)
                columns = records.columns(query, _RANK, *_ROW)
            self._table = self._table.replaced(changed, FontTable.of_columns(*columns))
            self._revisions = revisions
            return self._table
