"""Read TrueType, OpenType and WOFF fonts. Pillow draws the glyphs, and fontTools lists them.

Pillow's build of FreeType is used here, because the one in freetype-py can't open WOFF2.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from io import BytesIO
from statistics import mode
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from som_tui.characters import CAPITALS, LATIN
from som_tui.errors import UserError
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import Face, Raster, each_face
from som_tui.formats.read.fonts.metadata import CACHED
from som_tui.formats.read.source import MAX_BYTES, MAX_FACES, TOO_MANY_BYTES, Source

EM = 160  # the size to draw at, in pixels: enough to show a hairline, and a pixel font's squares
# The heights and widths, in design pixels, that are tried for a capital when a TrueType or OpenType
# font is checked for being made of square pixels.
PIXEL_FONT_CELLS = range(3, 13)
# A character that no font has. Drawing it shows the box that a font uses for missing characters.
NO_CHARACTER = "\U0010ffff"
PANOSE_SYMBOLS = 5  # the kind of family that a symbol font gives in its OS/2 table
FEWEST_BYTES = 256  # A font with fewer bytes of outlines than this is taken as a font of bitmaps.
KIND = "a font of outlines"

# The character maps to try if fontTools lists no characters. Each has FreeType's name for the map,
# and for each character the text that makes Pillow draw it.
MAPS = {
    "": {chr(code): chr(code) for code in range(0x3000)},  # Unicode's alphabets
    "armn": {bytes([code]).decode("mac_roman"): chr(code) for code in range(0x20, 0x100)},
    "symb": {c: chr(0xF000 + ord(c)) for c in (" ", *LATIN)},
}


class Listing(NamedTuple):
    """What fontTools can tell about a face and Pillow can't."""

    codes: Mapping[str, str] = {}  # for each character, the text that makes Pillow draw it
    copyright: str = ""
    family: str | None = None
    declares_symbols: bool = False


def read(source: Source) -> Iterator[Face | UserError]:
    """Yield each face in the file, or the error that kept it from being read."""
    signature = source.data[:4]
    if signature in (b"wOFF", b"wOF2"):
        unpacked_size = int.from_bytes(source.data[16:20])
        if unpacked_size > MAX_BYTES:
            raise source.error(f"{TOO_MANY_BYTES}; use a smaller one")
    faces = int.from_bytes(source.data[8:12]) if signature == b"ttcf" else 1
    if not 1 <= faces <= MAX_FACES:
        raise source.error(f"it claims {faces:,} faces, so it is damaged; get a fresh copy")
    if bitmaps := _font_of_bitmaps(source.data):
        from som_tui.formats.read.fonts import binary  # It loads a second copy of FreeType.

        return binary.read(source._replace(data=bitmaps))
    return each_face(source, faces, partial(_face, source))


def _font_of_bitmaps(data: bytes) -> bytes | None:
    """Return the font, unpacked if it is a WOFF2, if it has bitmaps and next to no outlines."""
    with suppress(Exception):  # Damage is reported when the faces are read.
        font = TTFont(BytesIO(data), fontNumber=0, lazy=True, recalcBBoxes=False)
        tables = font.reader.tables
        outlines = sum(tables[name].length for name in ("glyf", "CFF ") if name in tables)
        if outlines >= FEWEST_BYTES or not ("EBDT" in tables or "bdat" in tables):
            return None
        if font.flavor != "woff2":
            return data
        font.flavor = None
        font.save(unpacked := BytesIO())
        return unpacked.getvalue()
    return None


def _face(source: Source, index: int) -> Face:
    """Load one typeface of the file. If its outlines imitate pixels, each becomes one pixel."""

    def opened(character_map: str) -> ImageFont.FreeTypeFont:
        data = BytesIO(source.data)
        return ImageFont.FreeTypeFont(data, EM, index, character_map, ImageFont.Layout.BASIC)

    with decoding(source, KIND):
        font = opened("")
        listing = _listing(source, index)
        codes = listing.codes
        for character_map, candidates in MAPS.items():
            if not codes:
                with suppress(OSError):  # The font has no such map.
                    font = opened(character_map)
                    codes = _present(font, candidates)
        family, style = font.getname()
        line = font.font.height
    if family and "?" in family:  # FreeType puts a ? for each character past ASCII.
        family = listing.family or family
    words = (family or source.font_name()).split()
    name = " ".join(words + [word for word in (style or "").split() if word not in words])

    @lru_cache(CACHED)
    def full_size(character: str) -> Raster:
        return _raster(source, font, codes[character])

    capitals = [full_size(capital) for capital in CAPITALS if capital in codes]
    cell = _cell_size([raster for raster in capitals if raster.inked])

    def draw(character: str) -> Raster:
        return _in_cells(full_size(character), *cell) if cell else full_size(character)

    line = round(line / cell[0]) if cell else line
    face = Face(name, codes, draw, line, listing.copyright)
    return face._replace(declares_symbols=listing.declares_symbols)


def _listing(source: Source, index: int) -> Listing:
    """Read a face's tables with fontTools. If that fails, the listing is empty."""
    with suppress(Exception):  # FreeType reads some fonts that fontTools can't.
        font = TTFont(BytesIO(source.data), fontNumber=index, lazy=True)
        # Reading the glyphs' real names takes long, and only the first is needed.
        font.setGlyphOrder([".notdef", *map(str, range(1, font["maxp"].numGlyphs))])
        glyph_names, names = font.getBestCmap() or {}, font["name"]
        codes = {chr(code): chr(code) for code, name in glyph_names.items() if name != ".notdef"}
        has_symbols = "OS/2" in font and font["OS/2"].panose.bFamilyType == PANOSE_SYMBOLS
        return Listing(codes, names.getDebugName(0) or "", names.getBestFamilyName(), has_symbols)
    return Listing()


def _present(font: ImageFont.FreeTypeFont, codes: Mapping[str, str]) -> dict[str, str]:
    """Return the entries of `codes` that the font draws as something other than its missing box."""
    small = font.font_variant(size=16)
    box = bytes(small.getmask(NO_CHARACTER))
    return {
        character: code
        for character, code in codes.items()
        if character.isprintable() and bytes(small.getmask(code)) != box
    }


def _raster(source: Source, font: ImageFont.FreeTypeFont, code: str) -> Raster:
    """Draw one character at the font's size. A pixel that is at least half covered is ink."""
    with decoding(source, KIND):
        left, top, right, bottom = map(int, font.getbbox(code, anchor="ls"))
        source.check_pixels(right - left, bottom - top)
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), code, 255, font, anchor="ls")
        return Raster.cropped(np.asarray(image) > 127, left, top, round(font.getlength(code)))


def _cell_size(capitals: list[Raster]) -> tuple[float, float] | None:
    """Return the drawn height and width of the squares that a pixel font is made of, or None."""
    inks = [raster.ink for raster in capitals]
    if not inks:
        return None
    usual_height, usual_width = mode(ink.shape for ink in inks)
    height = cell_height(inks, (usual_height / cells for cells in PIXEL_FONT_CELLS))
    if height is None:
        return None
    # Square cells are tried first, but the pixels of some old screens were not square.
    widths = [height, *(usual_width / cells for cells in PIXEL_FONT_CELLS)]
    width = cell_height([ink.T for ink in inks], widths)
    return (height, width) if width else None


def _in_cells(raster: Raster, height: float, width: float) -> Raster:
    """Reduce a pixel font's glyph to one pixel for each block of `height` by `width` pixels."""
    left, advance = round(raster.left / width), round(raster.advance / width)
    cells = cells_of(raster.ink, height, width)
    return Raster.cropped(cells, left, round(raster.top / height), advance)
