"""TrueType, OpenType and WOFF fonts, drawn by FreeType through Pillow."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from statistics import mode

import numpy as np
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from som_tui.characters import CAPITALS, LATIN
from som_tui.errors import UserError
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import MAX_FACES, Face, Raster, each_face
from som_tui.formats.read.source import MAX_BYTES, TOO_MANY_BYTES, Source

EM = 160  # pixels: enough to show a hairline, and the cells of a pixel font
PIXEL_FONT_CELLS = range(3, 13)  # along a side of a pixel font's usual capital
NO_CHARACTER = "\U0010ffff"  # No font has it, so it shows the box for a missing letter.
PANOSE_SYMBOLS = 5  # the kind of family, in the OS/2 table
FEWEST_BYTES = 256  # of outlines; a font of bitmaps may have one for its missing characters
KIND = "a font of outlines"

# The maps to try if fontTools finds no characters: FreeType's name, and each character's code.
MAPS = {
    "": {chr(code): chr(code) for code in range(0x3000)},  # Unicode's alphabets
    "armn": {bytes([code]).decode("mac_roman"): chr(code) for code in range(0x20, 0x100)},
    "symb": {c: chr(0xF000 + ord(c)) for c in (" ", *LATIN)},
}


def read(source: Source) -> Iterator[Face | UserError]:
    signature = source.data[:4]
    if signature in (b"wOFF", b"wOF2") and int.from_bytes(source.data[16:20]) > MAX_BYTES:
        raise source.error(f"{TOO_MANY_BYTES}; use a smaller one")
    faces = int.from_bytes(source.data[8:12]) if signature == b"ttcf" else 1
    if not 1 <= faces <= MAX_FACES:
        raise source.error(f"it claims {faces:,} faces, so it is damaged; get a fresh copy")
    if _has_only_bitmaps(source):
        from som_tui.formats.read.fonts import binary

        return binary.read(source)
    return each_face(source, faces, partial(_face, source))


def _has_only_bitmaps(source: Source) -> bool:
    with suppress(Exception):  # It is reported when its faces are read.
        tables = TTFont(BytesIO(source.data), fontNumber=0, lazy=True).reader.tables
        outlines = sum(tables[name].length for name in ("glyf", "CFF ") if name in tables)
        return outlines < FEWEST_BYTES and ("EBDT" in tables or "bdat" in tables)
    return False


def _face(source: Source, index: int) -> Face:
    def opened(encoding: str) -> ImageFont.FreeTypeFont:
        data = BytesIO(source.data)
        return ImageFont.FreeTypeFont(data, EM, index, encoding, ImageFont.Layout.BASIC)

    with decoding(source, KIND):
        font = opened("")
        codes, notice, whole_family, symbols = _listed(source, index)
        for encoding, to_try in MAPS.items():
            if not codes:
                with suppress(OSError):  # It has no such map.
                    font = opened(encoding)
                    codes = _present(font, to_try)
        family, style = font.getname()
        line = font.font.height
    if family and "?" in family:  # FreeType puts that for any character past ASCII.
        family = whole_family or family
    words = (family or source.font_name()).split()
    name = " ".join(words + [word for word in (style or "").split() if word not in words])
    capitals = {c: _drawn(source, font, codes[c]) for c in CAPITALS if c in codes}
    cell = _cell([each for each in capitals.values() if each.inked])

    def draw(character: str) -> Raster:
        drawn = capitals.get(character) or _drawn(source, font, codes[character])
        return _in_cells(drawn, *cell) if cell else drawn

    line = round(line / cell[0]) if cell else line
    return Face(name, codes, draw, line, notice, declares_symbols=symbols)


def _listed(source: Source, index: int) -> tuple[dict[str, str], str, str | None, bool]:
    """What Pillow doesn't tell: its characters, copyright and family, and if it is of symbols."""
    with suppress(Exception):  # FreeType reads some fonts that fontTools can't.
        font = TTFont(BytesIO(source.data), fontNumber=index, lazy=True)
        font.setGlyphOrder([".notdef", *map(str, range(1, 2**16))])  # Their names take long.
        mapped, names = font.getBestCmap() or {}, font["name"]
        codes = {chr(code): chr(code) for code, name in mapped.items() if name != ".notdef"}
        symbols = "OS/2" in font and font["OS/2"].panose.bFamilyType == PANOSE_SYMBOLS
        return codes, names.getDebugName(0) or "", names.getBestFamilyName(), symbols
    return {}, "", None, False


def _present(font: ImageFont.FreeTypeFont, codes: Mapping[str, str]) -> dict[str, str]:
    """Those of the characters that are not drawn as the box for a missing one."""
    small = font.font_variant(size=16)
    box = bytes(small.getmask(NO_CHARACTER))
    return {c: at for c, at in codes.items() if c.isprintable() and bytes(small.getmask(at)) != box}


def _drawn(source: Source, font: ImageFont.FreeTypeFont, code: str) -> Raster:
    with decoding(source, KIND):
        left, top, right, bottom = map(int, font.getbbox(code, anchor="ls"))
        source.check_pixels(right - left, bottom - top)
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), code, 255, font, anchor="ls")
        return Raster.cropped(np.asarray(image) > 127, left, top, round(font.getlength(code)))


def _cell(capitals: list[Raster]) -> tuple[float, float] | None:
    """The height and width of a pixel font's cells. Any other font has none."""
    inks = [each.ink for each in capitals]
    if not inks:
        return None
    tall, wide = mode(ink.shape for ink in inks)
    height = cell_height(inks, (tall / cells for cells in PIXEL_FONT_CELLS))
    if height is None:
        return None
    # Cells are square if they can be, but those of some old screens were not.
    widths = [height, *(wide / cells for cells in PIXEL_FONT_CELLS)]
    width = cell_height([ink.T for ink in inks], widths)
    return (height, width) if width else None


def _in_cells(drawn: Raster, height: float, width: float) -> Raster:
    left, advance = round(drawn.left / width), round(drawn.advance / width)
    cells = cells_of(drawn.ink, height, width)
    return Raster.cropped(cells, left, round(drawn.top / height), advance)
