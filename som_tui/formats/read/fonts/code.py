"""Arrays of bytes in C or Python source. Whether one is a font, and in what layout, is unknown."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.read.decoding import quietly
from som_tui.formats.read.face import CELLS, Face, exported_face
from som_tui.formats.read.fonts import gfx
from som_tui.formats.read.source import NOT_UTF8, OtherKind, Source

MAX_CODE = 2**22  # bytes; a GFX font's offsets reach only 64 KB of bitmaps, or 400 KB of text
FEWEST_BYTES = 20  # in an array that may be a font
FEWEST_ENTRIES = 5  # in an array whose inner brackets are its glyphs
LONGEST_GLYPH = 128  # numbers
NO_FONT = "it has no GFXfont, and no array of bytes that could be a font"

_INTEGER = r"(?:0[xX][0-9a-fA-F]{1,16}|0?[bB][01_]{1,64}|\d{1,20})"
_TOKEN = re.compile(
    rf"""(?P<branch>\#[ \t]*el(?:se|if)\b)
    | //.* | /\*(?s:.*?)(?:\*/|\Z) | \#.* | (?s:\"{{3}}.*?\"{{3}} | '{{3}}.*?'{{3}})
    | (?P<key>\[\s*(?:'\\?.'|{_INTEGER})[^][\n]{{0,20}}\]\s*=(?=\s*\{{)  # ['A' - 32] = {{
        | (?:u?(?P<quote>['"])\\?.(?P=quote) | \b{_INTEGER})(?=\s*:))
    | (?P<string>b?(?:'(?:\\.|[^'\\\n])*+' | "(?:\\.|[^"\\\n])*+"))(?P<last>\s*,)?
    | (?P<number>-?\b{_INTEGER})[uUlL]*\b | (?P<word>\w+) | (?P<mark>[][(){{}}=;])""",
    re.VERBOSE,
)
_SOME_BYTES = re.compile(rb",\s*+(?:(?:0[xXbB]|B(?=[01]{8}))\w+[\s,{}()\[\]]++){4}")
_DECORATIONS = {"PROGMEM", "const", "bytes", "bytearray", "memoryview", "array"}


class Array(NamedTuple):
    name: str
    data: bytes
    stride: int | None = None  # bytes to a glyph, if the file suggests that
    has_keys: bool = False  # so that its glyphs may stand in any order
    word: int = 1  # bytes in each of its numbers
    notice: str = ""


def read(source: Source) -> Iterator[Face | Array | UserError]:
    if len(source.data) > MAX_CODE:
        limit = f"{MAX_CODE // 2**20} MB, the limit for source code"
        raise OtherKind(source.error(f"it is larger than {limit}"))
    if b"\0" in source.data:
        raise source.error(NOT_UTF8)
    if source.folder and not _may_hold_font(source):
        raise OtherKind(source.error(NO_FONT))
    text = "\n".join(source.data.decode("utf-8-sig", "replace").splitlines())
    if "GFXfont" in text and (faces := list(gfx.read(source, text))):
        yield from faces
        return
    arrays = list(_arrays(text, source))
    if arrays and (stated := CELLS.search(text)):
        data, width = arrays[-1].data, int(stated["width"])
        columns = np.frombuffer(data[: len(data) // width * width], np.uint8).reshape(-1, 1, width)
        cells = np.unpackbits(columns, axis=1, bitorder="little").astype(bool)
        yield exported_face(cells, text, gfx.opening_comment(text))
        return
    arrays = [array for array in arrays if len(array.data) >= FEWEST_BYTES]
    if not arrays:
        raise OtherKind(source.error(NO_FONT))
    notice = gfx.opening_comment(text)
    for array in sorted(arrays, key=lambda array: -len(array.data)):
        yield array._replace(notice=notice)


def _may_hold_font(source: Source) -> bool:
    """Most of a folder's source is passed over this quickly."""
    is_named = "font" in source.path.name.lower() or b"GFXfont" in source.data
    has_escapes = source.data.count(b"\\x") >= FEWEST_BYTES
    return is_named or has_escapes or bool(_SOME_BYTES.search(source.data))


def _arrays(text: str, source: Source) -> Iterator[Array]:
    """One for each name that is given numbers. A row is those in an inner pair of brackets."""
    name, depth, keys = "", 0, 0
    rows: list[list[int]] = []  # none until the =
    for token in _TOKEN.finditer(f"{text}\n;"):
        kind, mark = token.lastgroup, token["mark"] or ""
        is_name = kind == "word" and token[0] not in _DECORATIONS
        if mark == ";" or (is_name and not depth):
            if any(rows):
                source.progress(token.start(), len(text) + 2)
                yield _array(name, list(filter(None, rows)), keys >= FEWEST_ENTRIES)
            in_brackets = text.endswith("[", 0, token.start())  # font[SIZE]
            name = name if in_brackets else token[0]
            depth, keys, rows = 0, 0, []
        elif not rows:
            rows = [[]] if token[0].endswith("=") and kind else []
        elif kind == "number":
            rows[-1].append(_number(token["number"]))
        elif kind == "branch" and depth:
            raise OtherKind(source.error(gfx.HAS_BRANCHES))
        elif (string := token["string"]) and (string[0] == "b" or "\\x" in string):
            rows[-1] += _bytes(string)
        elif mark:
            depth = max(0, depth + (mark in "([{") - (mark in ")]}"))
        keys += kind == "key"
        if rows and rows[-1] and (kind in ("key", "last") or mark):
            rows.append([])


def _array(name: str, rows: list[list[int]], has_keys: bool) -> Array:
    """Glyphs of different lengths are padded. Wide numbers become bytes, the high one first."""
    longest = max(map(len, rows))
    if has_glyphs := len(rows) >= FEWEST_ENTRIES and longest <= LONGEST_GLYPH:
        rows = [row + [0] * (longest - len(row)) for row in rows]
    numbers = list(chain.from_iterable(rows))
    size = next((n for n in (1, 2, 4) if max(numbers) < 256**n), 8)
    data = np.array([number % 256**size for number in numbers], f">u{size}").tobytes()
    return Array(name, data, longest * size if has_glyphs else None, has_keys, size)


def _number(text: str) -> int:
    """Decimal, 0x1F, 0b101 or Arduino's B101."""
    digits = text.lower().replace("_", "")
    base = 16 if "x" in digits else 2 if "b" in digits else 10
    return int(digits.replace("b", "0") if base == 2 else digits, base)


def _bytes(string: str) -> bytes:
    with quietly():
        text = string.removeprefix("b")[1:-1].encode().decode("unicode_escape", "ignore")
    return text.encode("latin-1", "ignore")
