"""Every font's current glyphs as arrays, so that thousands of fonts can be compared at once."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import LATIN

COLUMNS = {character: column for column, character in enumerate(LATIN)}
Row = Sequence[object]  # a font, a character, the glyph's bits, its drop, and whether it is a draft


class FontTable(NamedTuple):
    """A row for each font, in the order of their names, and a column for each of `LATIN`."""

    names: list[str]
    bits: NDArray[np.int64]  # (fonts, characters) as in `Glyph`; 0 where a font lacks one
    drops: NDArray[np.int8]  # (fonts, characters)
    drafts: NDArray[np.bool_]  # (fonts, characters) true for an unchanged draft

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "FontTable":
        """Of several rows for one font and character, the last counts."""
        rows = [row for row in rows if row[1] in COLUMNS]
        names = sorted({str(row[0]) for row in rows})
        arrays = np.zeros((3, len(names), len(COLUMNS)), np.int64)
        if rows:
            fonts, characters, *values = zip(*rows, strict=True)
            places = {name: place for place, name in enumerate(names)}
            arrays[:, [places[font] for font in fonts], [COLUMNS[c] for c in characters]] = values
        return cls(names, arrays[0].copy(), arrays[1].astype(np.int8), arrays[2] > 0)

    def replaced(self, fonts: Collection[str], new: "FontTable") -> "FontTable":
        """The table without `fonts`, and with the rows of `new`."""
        names = self.names + new.names
        kept = [n for n, name in enumerate(names) if n >= len(self.names) or name not in fonts]
        kept.sort(key=names.__getitem__)
        bits, drops, drafts = (
            np.vstack(pair)[kept] for pair in zip(self[1:], new[1:], strict=True)
        )
        return FontTable([names[n] for n in kept], bits, drops, drafts)
