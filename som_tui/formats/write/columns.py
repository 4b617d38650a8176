"""Write C headers with a byte for each column of 8 rows, the low bit on top.

One is for MD_MAX72XX and MD_Parola, which drive 8x8 LED modules. The other is a plain array.
"""

from collections.abc import Mapping

from som_tui.font import GAP, Font, Placed
from som_tui.formats.write.cells import Cells
from som_tui.formats.write.header import (
    FIRST,
    Written,
    by_code,
    comment,
    example,
    identifier,
    notice,
    past_ascii,
)

ROWS = 8


def write_max72xx(font: Font) -> Written:
    placed = font.exported()
    codes, name = by_code(font, placed), identifier(font.name, ROWS) + "Columns"
    top, characters = _top(font), ""
    for code, character in codes.items():
        each = placed[character]
        columns = _columns(each, top, each.advance - GAP)  # The library adds the gap.
        characters += f"  {len(columns)},{_listed(columns)}  // {code} {character!r}\n"
    text = f"""\
{notice(font)}\
// The font {font.name!r}, from som-tui, in MD_MAX72XX's layout.
//
// Put this file beside your sketch. Include it after MD_MAX72xx.h or MD_Parola.h, then:
//
//   display.setFont({name});
//   display.print({example(codes)});  // MD_Parola's, which leaves a column between characters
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
    return Written(text.encode(), _moved(placed, top))


def write_bytes(font: Font) -> Written:
    cells, name = Cells.of(font), identifier(font.name, ROWS) + "Bytes"
    top, characters = _top(font), ""
    for code, character in cells.codes.items():
        columns = _columns(cells.placed[character], top, cells.width)
        characters += f" {_listed(columns)}  // 0x{code:02X} {character!r}\n"
    text = f"""\
{notice(font)}\
{comment(cells.title(cells.width, ROWS, top))}\
//
// Each byte is a column, from the left, and its low bit is the top row. The character c starts
// at byte (c - FIRST) * WIDTH. Leave GAP empty columns after it. A missing character is blank.

#ifndef {name}_H
#define {name}_H

#define {name}_WIDTH {cells.width}
#define {name}_GAP {cells.advance - cells.width}
#define {name}_FIRST {FIRST}
#define {name}_LAST {max(cells.codes)}

#ifndef PROGMEM  // It keeps the array in an AVR's flash, where pgm_read_byte reads it.
#define PROGMEM
#endif

const unsigned char {name}[] PROGMEM = {{
{characters}\
}};

#endif
"""
    return Written(text.encode(), _moved(cells.placed, top), (cells.width, ROWS))


def _fits(each: Placed, top: int) -> bool:
    return not each.rows or (each.ascent <= top and each.descent <= ROWS - top)


def _moved(placed: Mapping[str, Placed], top: int) -> str:
    return "".join(character for character, each in placed.items() if not _fits(each, top))


def _top(font: Font) -> int:
    """Return how many rows stand above the baseline: the most that lets the most glyphs fit."""
    placed, (ascent, _) = font.placed(), font.cell_rows
    tops = range(ascent, -1, -1)
    return max(tops, key=lambda top: sum(_fits(each, top) for each in placed.values()))


def _columns(each: Placed, top: int, width: int) -> list[int]:
    """Return a byte for each of at least `width` columns. `top` rows are above the baseline."""
    shift = max(0, min(top - each.ascent, ROWS - len(each.rows)))
    ink = [
        sum(1 << y for y, cell in enumerate(column, shift) if cell == "#")
        for column in zip(*each.rows, strict=True)
    ]
    columns = [0] * each.bearing + ink
    return columns + [0] * (width - len(columns))


def _listed(columns: list[int]) -> str:
    return "".join(f" 0x{column:02X}," for column in columns)
