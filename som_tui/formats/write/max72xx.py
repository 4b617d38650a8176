"""Write a C header of columns for MD_MAX72XX and MD_Parola, which drive 8x8 LED modules."""

from som_tui.font import GAP, Font, Placed, extent
from som_tui.formats.write.header import FIRST, by_code, identifier, notice, past_ascii

ROWS = 8  # of a module


def write(font: Font) -> str:
    placed = font.placed()
    codes, name = by_code(font, placed), identifier(font.name, ROWS) + "Columns"
    top, characters = _top(placed), ""
    for code, character in codes.items():
        columns = _columns(placed[character], top)
        numbers = "".join(f" 0x{column:02X}," for column in columns)
        characters += f"  {len(columns)},{numbers}  // {code} {character!r}\n"
    return f"""\
{notice(font)}\
// The font {font.name!r}, from som-tui, in MD_MAX72XX's layout.
//
// Put this file beside your sketch. Include it after MD_MAX72xx.h or MD_Parola.h, then:
//
//   display.setFont({name});
//   display.print("HELLO WORLD");  // MD_Parola's, which leaves a column between characters
{past_ascii(codes)}
#ifndef {name}_H
#define {name}_H

// For each character, its width and then its columns from the left. The low bit is the top row.
// A missing character is a space.
MD_MAX72XX::fontType_t {name}[] PROGMEM = {{
  'F', 1, {FIRST}, {max(codes)}, {ROWS},  // the layout's version, first and last character, height
{characters}\
}};

#endif
"""


def moved(font: Font) -> list[str]:
    """The characters that are set higher or lower than they belong, to fit a module whole."""
    placed = font.placed()
    top = _top(placed)
    return [c for c in font.glyphs if not 0 <= top - placed[c].ascent <= ROWS - len(placed[c].rows)]


def _top(placed: dict[str, Placed]) -> int:
    """The module's rows above the baseline: all of the ink's, or what lets most glyphs stay put."""

    def misfits(top: int) -> int:
        return sum(each.ascent > top or each.descent > ROWS - top for each in placed.values())

    return min(range(extent(placed)[0], -1, -1), key=misfits)


def _columns(each: Placed, top: int) -> list[int]:
    """The library adds the gap, so that is left out. Ink that would overhang is kept whole."""
    shift = max(0, min(top - each.ascent, ROWS - len(each.rows)))
    ink = [
        sum(1 << y for y, cell in enumerate(column, shift) if cell == "#")
        for column in zip(*each.rows, strict=True)
    ]
    columns = [0] * each.bearing + ink
    return columns + [0] * (each.advance - GAP - len(columns))
