"""Read yaff, a text format in which each glyph is drawn in . and @ under its labels.

    name: Tiny

    u+004c:
    0x4c:
        @..
        @@@

        right-bearing: 1

A line of three dashes starts another font.
"""

import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.fit import Ink
from som_tui.formats.read.face import Face, Raster, each_face
from som_tui.formats.read.fonts import parsing
from som_tui.formats.read.fonts.encodings import decoder
from som_tui.formats.read.fonts.metadata import Metadata, make_face
from som_tui.formats.read.source import REPORT_EVERY, Source

_SECTION = re.compile(r"(?m)^---.*")
_ENTRY = re.compile(
    r"""^(?: (?P<labels>(?:[^\s\#].*:[ \t]*+\n)++ | :[ \t]*+\n)  # lines that end in a colon
             (?P<body>(?:\n*+[ \t].*\n)*+)                      # the indented lines under them
           | (?P<key>[\w.-]++)[ \t]*+:(?P<value>.*) )""",
    re.MULTILINE | re.VERBOSE,
)
_ROW = re.compile(r"\s*+(?:[.@][.@0-9A-Fa-f]*+|-++)[ \t]*+\n")
# Matches the start of a glyph's label in a yaff font, such as 'A', 0x41 or u+0041. That tells a
# label from the name of a property.
_CODE_LABEL = re.compile(r"['\"\d]|[uU]\+")
_COMMENT = re.compile(r"(?m)^# ?(.*)")


class Entry(NamedTuple):
    """The text of one glyph."""

    labels: list[str]
    body: str  # its rows, and then any properties
    position: int  # where the glyph starts in the file's text


def read(source: Source) -> Iterator[Face | UserError]:
    """Yield each font in a yaff file, or the error that kept it from being read."""
    text = parsing.text_of(source)
    starts = [0]
    for found in _SECTION.finditer(text):
        starts.append(found.end())
        source.check_faces(len(starts) - 1)
    sections = []
    glyph_count = 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        properties, entries = _parse(source, text, start, end)
        glyph_count += len(entries)
        source.check_glyphs(glyph_count)
        if entries:
            sections.append((properties, entries))
    if not sections:
        raise parsing.damaged(source, "it has no label with a glyph indented under it")
    return each_face(source, len(sections), lambda number: _face(source, text, *sections[number]))


def _parse(source: Source, text: str, start: int, end: int) -> tuple[dict[str, str], list[Entry]]:
    """Return the properties and glyphs of one font. Its opening comment is the property "#"."""
    properties: dict[str, str] = {}
    entries: list[Entry] = []
    for count, found in enumerate(_ENTRY.finditer(text, start, end)):
        if count % REPORT_EVERY == 0:
            source.progress(found.start(), len(text))
        # Until the first glyph, all the text so far is the header.
        parsing.check_length(source, found.end() - (found.start() if entries else start))
        source.check_glyphs(count)
        if not count:
            properties["#"] = "\n".join(_COMMENT.findall(text, start, found.start()))
        if found["key"]:
            properties[_key(found["key"])] = _unquoted(found["value"])
            continue
        if not found["body"].strip():
            continue
        labels = [line.rstrip()[:-1].strip() for line in found["labels"].split("\n")[:-1]]
        if _ROW.match(found["body"]) or _CODE_LABEL.match(labels[-1]):
            entries.append(Entry(labels, found["body"], found.start()))
        else:
            lines = textwrap.dedent(found["body"]).strip().split("\n")
            properties[_key(labels[-1])] = "\n".join(map(_unquoted, lines))
    return properties, entries


def _face(source: Source, text: str, properties: dict[str, str], entries: list[Entry]) -> Face:
    """Draw every glyph of one font. Of several glyphs for one character, the first counts."""
    decode = decoder(properties.get("encoding", ""))
    glyphs: dict[str, Raster] = {}
    unnamed = 0
    tops, bottoms = [], []  # each glyph's top and bottom edges, including blank rows
    for count, entry in enumerate(entries):
        if count % REPORT_EVERY == 0:
            source.progress(entry.position, len(text))
        try:
            uncropped = _raster(source, entry.body, properties)
        except ValueError:
            cause = "this glyph needs equal rows of . and @, and whole numbers for its metrics"
            line = parsing.line_number(text, entry.position)
            raise parsing.damaged(source, cause, line) from None
        tops.append(uncropped.top)
        bottoms.append(uncropped.bottom)
        raster = Raster.cropped(*uncropped)
        characters = _characters(entry.labels, decode)
        if raster.inked and all(character is None for character in characters):
            unnamed += 1
        for character in filter(None, characters):
            glyphs.setdefault(character, raster)
    try:
        metadata = _metadata(properties, list(glyphs.values()), min(tops), max(bottoms))
    except ValueError:
        raise parsing.damaged(source, "a size in its header is not a whole number") from None
    return make_face(metadata, glyphs, lambda raster: raster, unnamed)


def _metadata(properties: dict[str, str], glyphs: list[Raster], top: int, bottom: int) -> Metadata:
    """Interpret a font's properties. Its ascent and descent default to those of its ink.

    `top` and `bottom` are the furthest that any glyph's rows reach, blank rows included.
    """
    ascent = int(properties.get("ascent", max([0, *(-glyph.top for glyph in glyphs)])))
    descent = int(properties.get("descent", max([0, *(glyph.bottom for glyph in glyphs)])))
    size = ascent + descent
    line = size + int(properties["leading"]) if "leading" in properties else max(bottom - top, size)
    width, *styles = (properties.get(key, "") for key in ("setwidth", "weight", "slant", "style"))
    return Metadata(
        family=properties.get("family", ""),
        full_name=properties.get("name", ""),
        styles=[width.removeprefix("medium"), *styles],
        pixel_size=size,
        line=int(properties.get("line-height", line)),
        ascent=max(ascent, -top),
        foundry=properties.get("foundry", ""),
        copyright=properties.get("copyright", ""),
        licence=properties.get("notice", ""),
        comment=properties["#"],
    )


def _raster(source: Source, body: str, font: dict[str, str]) -> Raster:
    """Parse a glyph, without cropping it. Its metrics are added to those of the whole font."""
    lines = [line.strip() for line in body.split("\n") if line.strip()]
    rows = list(takewhile(lambda line: ":" not in line, lines))
    pairs = (line.partition(":") for line in lines[len(rows) :])
    properties = {_key(key): value for key, _, value in pairs}
    ink = _ink(source, rows, int(font.get("levels", 2)))
    left, right, shift_up = map(sum, zip(_metrics(font), _metrics(properties), strict=True))
    return Raster(ink, left, -shift_up - len(ink), left + ink.shape[1] + right)


def _metrics(properties: dict[str, str]) -> tuple[int, int, int]:
    """Return the left and right bearings and the upward shift, under their new or old names."""
    offset_x, offset_y, *_ = [*properties.get("offset", "").replace(",", " ").split(), "0", "0"]
    return (
        int(properties.get("left-bearing", offset_x)),
        int(properties.get("right-bearing", properties.get("tracking", "0"))),
        int(properties.get("shift-up", offset_y)),
    )


def _ink(source: Source, rows: list[str], levels: int) -> Ink:
    """Return the (rows, columns) pixels of a glyph, or raise ValueError.

    A font with more than two `levels` of ink has hex digits for the greys, two to a pixel if it
    has more than 16. The darker half count as ink. Dashes stand for a glyph with no pixels.
    """
    if not rows or len({len(row) for row in rows}) > 1:
        raise ValueError("the rows are missing or unequal")
    if not "".join(rows).strip("-"):
        return np.zeros((len(rows) - 1, len(rows[0]) - 1), bool)
    digits = 2 if levels > 16 else 1
    parsing.check_size(source, len(rows[0]) // digits, len(rows))
    pixels = "".join(row[::digits] for row in rows).upper()
    greys = "123456789ABCDEF"[: max(0, min(levels - 2, 15))]
    if not set(pixels) <= {".", "@", *greys, *("0" if digits == 2 else "")}:
        raise ValueError("a pixel is neither ink nor paper")
    dark = "@" + greys[(min(levels, 16) - 1) // 2 :]
    return np.array([pixel in dark for pixel in pixels]).reshape(len(rows), -1)


def _characters(labels: list[str], decode: Callable[[int], str | None]) -> list[str | None]:
    """Return the characters that a glyph's labels name, or else those that its codes stand for.

    A character is written as 'A', A or u+0041, and a code as 65, 0x41 or, byte by byte, as
    0x81, 0x40. Any other label is only a tag. `decode` may give "" or None for a code.
    """
    named: list[str | None] = []
    coded = []
    for label in labels:
        with suppress(ValueError, OverflowError):
            if len(label) > 2 and label[0] == label[-1] == "'":
                named.append(label[1:-1])
            elif label.lower().startswith("u+"):
                named.append(chr(int(label[2:], 16)))
            elif "0" <= label[:1] <= "9":
                coded.append(decode(_code(label)))
            elif len(label) == 1:
                named.append(label)
    return named or coded


def _code(label: str) -> int:
    numbers = [int(part, 10 if part.strip().isdecimal() else 0) for part in label.split(",")]
    return numbers[0] if len(numbers) == 1 else int.from_bytes(bytes(numbers))


def _key(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value
