"""Lay a font out in cells of one width, starting at the space, for a PNG sheet or a byte array."""

from collections.abc import Mapping
from typing import NamedTuple

from som_tui.font import GAP, Font, Placed
from som_tui.formats.write.header import by_code, recoded

BYTE = 8  # bits


class Cells(NamedTuple):
    font: Font
    placed: Mapping[str, Placed]  # with bearings from the cell's left edge
    codes: Mapping[int, str]  # the character in each cell
    width: int  # columns that hold every glyph's ink
    advance: int  # that width plus the gap between characters, if the font leaves one

    @classmethod
    def of(cls, font: Font) -> "Cells":
        """Lay out a font. A fixed-width font keeps its bearings; other glyphs are centred."""
        placed = font.exported()
        inks = {c: each for c, each in placed.items() if each.rows}
        advance, *others = {each.advance for each in inks.values()}
        if others:
            advance = max(each.width for each in inks.values()) + GAP
            inks = {c: each.centred(advance) for c, each in inks.items()}
        left = min(0, *(each.bearing for each in inks.values()))
        width = max(advance - GAP, *(each.bearing + each.width for each in inks.values())) - left
        if font.info.spacing == "imported" and advance == BYTE:
            width = max(width, BYTE)  # An 8x8 font's cell includes its gap, so it stays 8 wide.
        placed |= {c: each._replace(bearing=each.bearing - left) for c, each in inks.items()}
        return cls(font, placed, by_code(font, placed), width, max(width, advance))

    def title(self, width: int, height: int, ascent: int) -> list[str]:
        """Return the comment that tells a person, and the importer, how the cells are laid out."""
        sentence = (
            f"The font {self.font.name!r}, from som-tui, in cells of {width}x{height} from the "
            f"space, {ascent} rows above the baseline, the grid from row "
            f"{ascent - self.font.pen_row}."
        )
        return [sentence, *recoded(self.codes)]
