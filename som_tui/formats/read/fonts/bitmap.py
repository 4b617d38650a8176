"""BDF, PCF, PSF, hex, yaff, Windows and bitmap-only TrueType fonts, decoded by monobit."""

import re
import struct
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BufferedReader, BytesIO
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np

from som_tui.characters import CAPITALS, DIGITS, in_set
from som_tui.errors import UserError
from som_tui.formats.read.decoding import decoding, quietly
from som_tui.formats.read.face import MAX_FACES, Face, Raster, each_face
from som_tui.formats.read.fonts.pcf import Pcf
from som_tui.formats.read.source import MAX_GLYPHS, Source
from som_tui.formats.write.bdf import FOUNDRY, exact
from som_tui.options import MAX_SIDE

with quietly():  # Even importing it logs.
    import monobit
    from monobit.storage.fontformats.xlfd.xlfd import parse_xlfd_properties

BATCH = 2**16  # bytes of glyphs that monobit gets at once: it is slow, and can't be cancelled
MAX_PART = 2**20  # bytes in a font's header, or in one glyph
MAX_PSF = 2**20  # bytes in a console font, which monobit must get whole; most have under 2**15
MAX_WHOLE = 2**22  # bytes in a Windows or TrueType font of bitmaps, which it must get whole too
MAX_PSF_GLYPHS = 2**14  # The console itself takes 512.

# monobit is always told the format: left to guess, it makes glyphs out of any file.
_FORMATS = {".hex": "unifont", ".psfu": "psf", ".fon": "mzfon", ".fnt": "win", ".otb": "sfnt"}
_GLYPH = {  # A match is a glyph if its group is there.
    "bdf": re.compile(rb"(?m)^(STARTCHAR)\b.*\n(?:(?!STARTCHAR|ENDCHAR).*\n)*+(?:ENDCHAR)?"),
    "unifont": re.compile(rb"(?m)^([0-9A-Fa-f]{2,6}):[0-9A-Fa-f]{2,}.*"),
    "yaff": re.compile(
        rb"(?m)^(?:[^\s#].*:[ \t]*\n)++"  # labels
        rb"([ \t]+[-.@0-9A-Fa-f]+[ \t]*$(?:\s*\n(?:[ \t].*|[\w-]+:[ \t]*\S.*))*+)?"  # what is under
    ),
}
_SIZE = re.compile(r"\dx\d")
_LEGAL = re.compile(r"(?i)copyright|licen[cs]e|public domain|©")


def read(source: Source) -> Iterator[Face | UserError]:
    suffix = source.path.suffix.lower()
    format = _FORMATS.get(suffix, suffix[1:])
    if format in ("mzfon", "win", "sfnt"):
        return read_whole(source, format)
    if format == "pcf":
        return each_face(source, 1, lambda number: _pcf_face(source))
    faces = [source.data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")]
    if format == "yaff":
        sections = re.split(rb"(?m)^---.*", faces[0], maxsplit=MAX_FACES)
        faces = [each for each in sections if any(_glyphs_in(each, format))] or faces
    return each_face(source, len(faces), lambda number: _face(source, format, faces[number]))


def read_whole(source: Source, format: str) -> Iterator[Face | UserError]:
    """A file with a face for each size."""
    if len(source.data) > MAX_WHOLE:
        limit = f"{MAX_WHOLE // 2**20} MB, the limit for a font of this kind"
        raise source.error(f"it is larger than {limit}; use its .bdf or .pcf form")
    kind = "a Windows bitmap font" if format in ("mzfon", "win") else "a font of bitmaps"
    with decoding(source, kind):
        fonts = monobit.load(BufferedReader(BytesIO(source.data)), format=format)

    def face_at(number: int) -> Face:
        with decoding(source, kind):
            return _gathered(source, format, [fonts[number]])

    return each_face(source, len(fonts), face_at)


def _face(source: Source, format: str, data: bytes) -> Face:
    with decoding(source, f"a {source.path.suffix.lower()} font"):
        batches = [_checked_psf(source)] if format == "psf" else _batches(source, format, data)
        fonts = (monobit.load(BufferedReader(BytesIO(each)), format=format)[0] for each in batches)
        face = _gathered(source, format, fonts)
    name, notice = exact(data[:MAX_PART]) or (face.name, face.notice)
    return face._replace(name=name, notice=notice)


def _gathered(source: Source, format: str, parts: Iterable[Any]) -> Face:
    """Of several glyphs for a character, the first counts. Later ones are italic or inverted."""
    wanted = source.options.characters or source.options.from_fonts
    glyphs: dict[str, Any] = {}
    for font in parts:
        for character, glyph in _labelled(font, format):
            # A large font's other glyphs would fill the memory, and are never drawn.
            is_needed = character < "\u0100" or character.isspace() or in_set(character, wanted)
            glyphs.setdefault(character, glyph if is_needed else None)

    @cache
    def draw(character: str) -> Raster:
        with decoding(source, f"a {source.path.suffix.lower()} font"):
            return _drawn(glyphs[character])

    return _described(font, format, glyphs, draw)


def _pcf_face(source: Source) -> Face:
    def draw(character: str) -> Raster:
        with decoding(source, "a .pcf font"):
            bitmap, layout = pcf.glyph(indices[character])
            _check_size(source, layout["width"], layout["height"])
            return _drawn(monobit.Glyph.from_bytes(bitmap, **layout))

    with decoding(source, "a .pcf font"):
        pcf = Pcf(source.data)
        properties = pcf.properties()
        font = monobit.Font(**parse_xlfd_properties(properties, properties.pop("FONT", "")))
        decode = _decoder(font, "pcf")
        indices = {decode(code): index for code, index in reversed(pcf.indices().items())}
        return _described(font, "pcf", indices, draw)


def _described(
    font: Any, format: str, characters: Collection[str], draw: Callable[[str], Raster]
) -> Face:
    advance = mode([draw(c).advance for c in CAPITALS if c in characters] or [0])
    is_x11 = format in ("bdf", "pcf", "sfnt", "ttcf")
    if format == "psf":  # monobit would measure every glyph's ink to find the same.
        line = font.glyphs[0].height
    else:
        line = font.ascent + font.descent if is_x11 else font.line_height
    return Face(_name(font, advance), characters, draw, line, _notice(font), has_baseline=is_x11)


def _labelled(font: Any, format: str) -> Iterator[tuple[str, Any]]:
    """Each character, and its glyph."""
    decode = _decoder(font, format)
    has_table = format == "psf" and any(glyph.chars for glyph in font.glyphs)
    for glyph in font.glyphs:
        named = [char.value for char in glyph.chars]
        coded = [] if named or has_table else [decode(int(code)) for code in glyph.codepoints]
        yield from ((character, glyph) for character in named + coded)
    # monobit drops the digits from a console font's table. They stand in their ASCII places.
    if has_table and any(monobit.Char("A") in glyph.chars for glyph in font.glyphs[65:66]):
        yield from ((digit, font.glyphs[ord(digit)]) for digit in DIGITS)


def _decoder(font: Any, format: str) -> Callable[[int], str]:
    """A function from a code to its character. With no known encoding, Unicode is assumed."""
    with suppress(KeyError):
        table = monobit.encodings[font.encoding]
        return lambda code: table.char(monobit.Codepoint(code)).value
    is_latin = not font.encoding and format in ("bdf", "pcf")  # Others follow some code page.
    return lambda code: chr(code) if code < 128 or is_latin or 255 < code < 0x110000 else ""


def _glyphs_in(data: bytes, format: str) -> Iterator[re.Match[bytes]]:
    return (found for found in _GLYPH[format].finditer(data) if found[1])


def _batches(source: Source, format: str, data: bytes) -> Iterator[bytes]:
    """Split a font in a text format into small fonts, each with the header and some glyphs."""
    batch: list[bytes] = []
    header, size = b"", 0
    source.check_glyphs(sum(1 for _ in islice(_glyphs_in(data, format), MAX_GLYPHS + 1)))
    for count, found in enumerate(_glyphs_in(data, format), 1):
        if max(len(found[0]), found.start() if count == 1 else 0) > MAX_PART:
            raise source.error("its header or a glyph is larger than 1 MB, the limit")
        for width, height in re.findall(rb"\nBBX +(\d+) +(\d+)", found[0]):
            _check_size(source, int(width), int(height))
        if count == 1:
            header = data[: found.start()]
        if size > BATCH:
            yield _joined(format, header, batch)
            source.progress(found.start(), len(data))
            batch, size = [], 0
        batch.append(found[0])
        size += len(found[0])
    if not batch or (format == "bdf" and b"ENDFONT" not in data[found.end() :]):
        next(source.lines(), None)  # This raises a better error if it is not UTF-8.
        raise ValueError("it has no glyphs, or was cut short")
    yield _joined(format, header, batch)


def _joined(format: str, header: bytes, glyphs: list[bytes]) -> bytes:
    """Tidy a batch: monobit fails on trailing spaces, and on a BDF with no CHARS before glyphs."""
    if format == "bdf":
        header = header.partition(b"\nCHARS ")[0] + b"\nCHARS %d\n" % len(glyphs)
    lines = (header + b"\n\n".join(glyphs)).split(b"\n")
    return b"".join(line.rstrip() + b"\n" for line in lines if line.strip() or format != "bdf")


def _checked_psf(source: Source) -> bytes:
    """A console font's header may promise more than the file holds."""
    glyphs = 0
    if source.data.startswith(b"\x72\xb5\x4a\x86"):  # version 2
        glyphs, _, height, width = struct.unpack_from("<4I", source.data, 16)
        if not 0 < glyphs * height * -(-width // 8) <= len(source.data):
            raise ValueError("the glyphs are not all there")
        _check_size(source, width, height)
    if glyphs > MAX_PSF_GLYPHS or len(source.data) > MAX_PSF:
        limit = f"{MAX_PSF_GLYPHS:,} glyphs or {MAX_PSF // 2**20} MB, the limit for a console font"
        raise source.error(f"it has more than {limit}; use its .bdf or .hex form")
    return source.data


def _check_size(source: Source, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise source.error(f"a glyph has more than {MAX_SIDE:,} pixels to a side, the limit")


def _drawn(glyph: Any) -> Raster:
    ink = np.array(glyph.as_matrix()) >= glyph.levels / 2
    return Raster.cropped(
        ink, glyph.left_bearing, -glyph.shift_up - glyph.height, glyph.advance_width
    )


def _name(font: Any, advance: int) -> str:
    """Add the style and size to the family, unless som-tui wrote the file and its whole name."""
    name: str = font.family if font.foundry == FOUNDRY else font.get_defined("name") or ""
    if font.foundry == FOUNDRY or not font.get_defined("family"):
        return name
    words = [font.setwidth.removeprefix("medium"), font.weight, font.slant, font.style]
    style = [word.title() for word in words if word not in ("", "normal", "regular", "roman")]
    name = name or " ".join([font.family, *style])
    return f"{name} {advance}x{font.pixel_size}" if advance and not _SIZE.search(name) else name


def _notice(font: Any) -> str:
    """Its copyright and notice, and its opening comment if that is where the terms are."""
    comment = font.get_comment().strip()
    comment = comment if font.foundry == FOUNDRY or _LEGAL.search(comment) else ""
    words = " ".join(comment.split())
    parts = [part for part in (font.copyright, font.notice) if " ".join(part.split()) not in words]
    return "\n".join([*parts, comment])
