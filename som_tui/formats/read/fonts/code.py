"""Read the fonts in C or Python source.

A font whose packing of pixels is known comes back as a `Face`. Any other table of numbers comes
back as an array of bytes, which may or may not be a font.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.fit import Ink
from som_tui.formats.read.face import CELLS, Face, Raster, exported_face, exported_name
from som_tui.formats.read.fonts import gfx, lexer
from som_tui.formats.read.layouts import Array, Layout
from som_tui.formats.read.source import MAX_FACES, NOT_UTF8, OtherKind, Source

# The most bytes in a source file. 7,000 Chinese characters of 16x16 take about 1.5 MB in C.
MAX_CODE = 2**21
# An array in source code needs this many bytes to be a font, unless its glyphs have labels.
FEWEST_BYTES = 20
# An array in source code needs this many unlabelled rows for each row to be taken as a glyph.
FEWEST_ROWS = 5
SHORTEST_GLYPH, LONGEST_GLYPH = 3, 128  # the fewest and the most numbers in one glyph
# This many characters at the start of a source file are searched for the font's name and encoding.
MAX_COMMENTS = 2**15
# An array's short rows are padded to its longest only if the result has at most this many bytes for
# each character of the array's source code. This limits the memory that a file can take.
MOST_PADDING = 4
# An MD_MAX72XX table's header is these two bytes, the first and last codes, and the height.
MAX72XX_START, MAX72XX_HEADER = b"F\x01", 5
NO_FONT = "it has no GFXfont, and no array of bytes that could be a font"

_SOME_BYTES = re.compile(rb",\s*+(?:(?:0[xXbB]|B(?=[01]{8}))\w++[\s,{}()\[\]]++){4}")


def read(source: Source) -> Iterator[Face | Array | UserError]:
    """Yield the faces in a source file, or else its arrays, the longest first."""
    if source.folder and not _may_hold_font(source):
        raise OtherKind(source.error(NO_FONT))
    if len(source.data) > MAX_CODE:
        limit = f"{MAX_CODE >> 20} MB, the limit for source code"
        raise source.error(f"it is larger than {limit}; put the font in a file by itself")
    if b"\0" in source.data:
        raise source.error(NOT_UTF8)
    text = "\n".join(map(str.rstrip, source.data.decode("utf-8-sig", "replace").splitlines()))
    if "GFXfont" in text and (faces := list(gfx.read(source, text))):
        yield from faces
        return
    notice = gfx.opening_comment(text)
    tables = lexer.tables(source, text)
    if (stated := CELLS.search(text)) and (table := next(tables, None)):
        layout = Layout(int(stated["width"]), 1, columns=True, bits="little")
        yield exported_face(layout.bits_of(_array(table).data), text, notice)
        return
    arrays, has_branches = [], False
    for table in filter(_may_be_font, tables):
        if table.has_branches:
            has_branches = True
        else:
            arrays.append(_array(table)._replace(notice=notice))
    if not arrays and not has_branches:
        raise OtherKind(source.error(NO_FONT))
    if has_branches:
        yield source.error(gfx.HAS_BRANCHES)
    for array in sorted(arrays, key=lambda array: -len(array.data))[:MAX_FACES]:
        yield _max72xx_face(array, text) or array


def _may_be_font(table: lexer.Table) -> bool:
    """Return whether a table is long enough for a font, or has keys that show it is one."""
    has_characters = any(isinstance(key, str) and len(key) == 1 for key in table.keys.values())
    has_glyph = has_characters and len(table.numbers) >= SHORTEST_GLYPH * len(table.keys)
    is_max72xx = table.literals.get(0) == "F"
    return len(table.numbers) * _word(table) >= FEWEST_BYTES or has_glyph or is_max72xx


def _word(table: lexer.Table) -> int:
    """Return how many bytes each of a table's numbers needs."""
    bits = max(0, *table.numbers).bit_length()
    return 1 if bits <= 8 else 2 if bits <= 16 else 4 if bits <= 32 else 8


def _may_hold_font(source: Source) -> bool:
    """Return whether a file is worth searching, which most of a folder's source is not."""
    is_named = "font" in source.path.name.lower() or b"GFXfont" in source.data
    has_escapes = source.data.count(b"\\x") >= FEWEST_BYTES
    return is_named or has_escapes or bool(_SOME_BYTES.search(source.data))


def _array(table: lexer.Table) -> Array:
    """Turn a table's numbers into bytes. If its rows are glyphs, pad them to one length."""
    rows, keys = _rows(table)
    word = _word(table)
    longest = max(map(len, rows))
    is_affordable = len(rows) * longest * word <= MOST_PADDING * (table.end - table.start)
    has_glyphs = (keys or len(rows) >= FEWEST_ROWS) and longest <= LONGEST_GLYPH and is_affordable
    mask = 256**word - 1  # It turns a negative number into its two's complement.
    numbers = []
    for row in rows:
        numbers += [number & mask for number in row]
        numbers += [0] * (longest - len(row) if has_glyphs else 0)
    data = np.array(numbers, f">u{word}").tobytes()
    if not has_glyphs:
        return Array(table.name, data, None, word)
    array = Array(table.name, data, longest * word, word)
    if not any(characters := tuple(map(_character, keys))):
        return array
    are_numbers = all(isinstance(key, int) for key in keys)
    return array._replace(keys=characters, keys_are_numbers=are_numbers)


def _rows(table: lexer.Table) -> tuple[list[list[int]], list[str | int]]:
    """Return a table's rows, and their keys if every row has one.

    If there are many character literals, they are the keys of the rows after them, as in {'A',
    0x7E, ...}. A few are numbers in a header, as in {5, 7, ' ', ...}.
    """
    labels = table.keys
    are_keys = len(table.literals) >= FEWEST_ROWS
    if are_keys:
        labels = table.literals | labels
    rows, keys = [], []
    for index, (start, end) in enumerate(pairwise([*table.row_starts, len(table.numbers)])):
        row = table.numbers[start:end]
        if index in table.literals and not are_keys:
            row[:0] = table.literals[index].encode("latin-1", "ignore")
        if row or index in table.keys:
            rows.append(row)
            keys += [labels[index]] if index in labels else []
    return rows, keys if len(keys) == len(rows) else []


def _character(key: str | int) -> str:
    """Return the character that a key stands for, or "" if it is a word or is no valid code."""
    if isinstance(key, int):
        return chr(key) if 0 <= key < 0x110000 else ""
    return key if len(key) == 1 else ""


def _columns(data: bytes) -> Ink:
    """Return the (8, columns) pixels of bytes that are each a column, the low bit on top."""
    return np.unpackbits(np.frombuffer(data, np.uint8)[None], axis=0, bitorder="little") > 0


def _max72xx_face(array: Array, text: str) -> Face | None:
    """Return the face in a table for the MD_MAX72XX library, or None if it is no such table.

    After a header, each character has its width and then that many columns.
    """
    data = array.data
    if not data.startswith(MAX72XX_START) or len(data) < MAX72XX_HEADER:
        return None
    first, last, height = data[2:MAX72XX_HEADER]
    by_code = {}
    position = MAX72XX_HEADER
    for code in range(first, last + 1):
        if position >= len(data):
            return None
        width = data[position]
        ink = _columns(data[position + 1 : position + 1 + width])
        by_code[code] = Raster.cropped(ink, 0, 0, width + 1)  # The library adds a blank column.
        position += 1 + width
    if position != len(data):
        return None
    comments = text[:MAX_COMMENTS]
    characters = gfx.characters(comments)
    rasters = {characters[code]: by_code[code] for code in by_code if code in characters}
    unnamed = sum(by_code[code].inked for code in by_code if code not in characters)
    name = exported_name(comments)
    face = Face(name or array.name, rasters, rasters.__getitem__, height, array.notice)
    return face._replace(has_baseline=False, is_exported=bool(name), unnamed=unnamed, ascent=0)
