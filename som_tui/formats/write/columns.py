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
    top, characters = _rows_above_baseline(font), ""
    for code, character in codes.items():
        ink = placed[character]
        columns = _columns(ink, top, ink.advance - GAP)  # MD_MAX72XX adds the gap itself.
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
    top, characters = _rows_above_baseline(font), ""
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


def _fits(ink: Placed, top: int) -> bool:
    """Return whether a glyph fits in the 8 rows, if `top` of them are above the baseline."""
    return not ink.rows or (ink.ascent <= top and ink.descent <= ROWS - top)


def _moved(placed: Mapping[str, Placed], top: int) -> str:
    """Return the characters that must be raised or lowered to fit in the 8 rows."""
    return "".join(character for character, ink in placed.items() if not _fits(ink, top))


def _rows_above_baseline(font: Font) -> int:
    """Return how many of the 8 rows to put above the baseline, so that the most glyphs fit."""
    placed, (ascent, _) = font.placed(), font.cell_rows
    tops = range(ascent, -1, -1)
    return max(tops, key=lambda top: sum(_fits(ink, top) for ink in placed.values()))


def _columns(ink: Placed, top: int, width: int) -> list[int]:
    """Return a byte for each of a glyph's columns, padded with zeros to at least `width`.

    `top` is the number of rows above the baseline. A glyph that would stick out is moved to fit.
    """
    shift = max(0, min(top - ink.ascent, ROWS - len(ink.rows)))
    inked = [
        sum(1 << y for y, cell in enumerate(column, shift) if cell == "#")
        for column in zip(*ink.rows, strict=True)
    ]
    columns = [0] * ink.bearing + inked
    return columns + [0] * (width - len(columns))


def _listed(columns: list[int]) -> str:
    return "".join(f" 0x{column:02X}," for column in columns)
