"""Put each character of a font in a box, or cell, of one width, for a PNG sheet or byte array."""

from collections.abc import Mapping
from typing import NamedTuple

from som_tui.font import GAP, Font, Placed
from som_tui.formats.write.header import by_code, recoded

BYTE = 8  # bits in a byte, and so the width of a cell in an 8x8 font


class Cells(NamedTuple):
    """A font's characters, each placed in a box (a cell) of the same width."""

    font: Font
    placed: Mapping[str, Placed]  # each character's ink, with bearings from the cell's left edge
    codes: Mapping[int, str]  # the character that has each one-byte code
    width: int  # the number of columns that every glyph's ink fits in
    advance: int  # `width` plus the gap between characters, if the font leaves one

    @classmethod
    def of(cls, font: Font) -> "Cells":
        """Lay out a font. A fixed-width font keeps its bearings; other glyphs are centred."""
        placed = font.exported()
        inks = {c: ink for c, ink in placed.items() if ink.rows}
        advance, *other_advances = {ink.advance for ink in inks.values()}
        if other_advances:
            advance = max(ink.width for ink in inks.values()) + GAP
            inks = {c: ink.centred(advance) for c, ink in inks.items()}
        left = min(0, *(ink.bearing for ink in inks.values()))
        width = max(advance - GAP, *(ink.bearing + ink.width for ink in inks.values())) - left
        if font.info.spacing == "imported" and advance == BYTE:
            width = max(width, BYTE)  # An 8x8 font's cell includes its gap, so it stays 8 wide.
        placed |= {c: ink._replace(bearing=ink.bearing - left) for c, ink in inks.items()}
        return cls(font, placed, by_code(font, placed), width, max(width, advance))

    def title(self, width: int, height: int, ascent: int) -> list[str]:
        """Return the comment that tells a person, and the importer, each character's size."""
        sentence = (
            f"The font {self.font.name!r}, from som-tui, in cells of {width}x{height} from the "
            f"space, {ascent} rows above the baseline, the grid from row "
            f"{ascent - self.font.pen_row}."
        )
        return [sentence, *recoded(self.codes)]
