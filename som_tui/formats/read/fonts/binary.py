"""Read X11's PCF fonts, Windows bitmap fonts and TrueType fonts of bitmaps, through FreeType.

freetype-py has no wrappers for two of FreeType's functions, so those are called through ctypes.
"""

import ctypes
from collections.abc import Iterator
from io import BytesIO

import numpy as np

from som_tui.errors import UserError
from som_tui.formats.read.decoding import decoding
from som_tui.formats.read.face import Face, Raster, each_face
from som_tui.formats.read.fonts import parsing, x11
from som_tui.formats.read.fonts.encodings import by_character
from som_tui.formats.read.fonts.metadata import Metadata, make_face
from som_tui.formats.read.source import Source

try:
    import freetype
except RuntimeError:  # freetype-py brings the library only where it has a wheel.
    raise UserError("this font needs the FreeType library; install that, or use a .bdf") from None

SUBPIXELS = 64  # FreeType gives lengths in 64ths of a pixel.
METRICS_ONLY = 1 << 22  # FT_LOAD_BITMAP_METRICS_ONLY, which freetype-py doesn't name
DEPTHS = {1: 1, 2: 8, 3: 2, 4: 4}  # the bits in a pixel, for each of FreeType's pixel modes
COPYRIGHT, FAMILY, FULL_NAME, LICENCE = 0, 1, 4, 13  # entries in a TrueType font's name table
SYMBOL_CODES = 0xF000  # A TrueType symbol font adds this to each of its codes.

# The names of a Windows font's weights, by their hundreds.
WEIGHTS = {1: "thin", 2: "extra-light", 3: "light", 5: "medium", 6: "semi-bold", 7: "bold"}
WEIGHTS |= {8: "extra-bold", 9: "heavy"}
# The encoding for each number of a character set in a Windows font.
CODE_PAGES = {0: "cp1252", 77: "mac-roman", 128: "cp932", 129: "cp949", 130: "cp1361"}
CODE_PAGES |= {134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254", 163: "cp1258"}
CODE_PAGES |= {177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874"}
CODE_PAGES |= {238: "cp1250"}


class _Property(ctypes.Structure):
    """FreeType's BDF_PropertyRec. `text` is valid only if `kind` is `TEXT`."""

    TEXT = 1
    _fields_ = [("kind", ctypes.c_int), ("text", ctypes.c_char_p)]


class _WindowsHeader(ctypes.Structure):
    """The start of FreeType's FT_WinFNT_HeaderRec, and room for the rest."""

    _fields_ = [
        ("version", ctypes.c_ushort),
        ("file_size", ctypes.c_ulong),
        ("copyright", ctypes.c_char * 60),
        ("type_points_and_resolution", ctypes.c_ushort * 4),
        ("ascent", ctypes.c_ushort),
        ("internal_leading", ctypes.c_ushort),
        ("external_leading", ctypes.c_ushort),
        ("italic", ctypes.c_ubyte),
        ("underline_and_strike_out", ctypes.c_ubyte * 2),
        ("weight", ctypes.c_ushort),
        ("charset", ctypes.c_ubyte),
        ("pixel_width", ctypes.c_ushort),
        ("pixel_height", ctypes.c_ushort),
        ("pitch_and_family", ctypes.c_ubyte),
        ("rest", ctypes.c_ubyte * 256),
    ]


def read(source: Source) -> Iterator[Face | UserError]:
    """Yield a face for each size of each font in the file, or the error that it gave."""
    sizes: list[tuple[int, int]] = []  # the index of a font in the file, and of a size in the font
    with decoding(source, _kind(source)):
        for index in range(_open(source, 0).num_faces):
            sizes += [(index, size) for size in range(_open(source, index).num_fixed_sizes)]
            source.check_faces(max(index, len(sizes)))
    if not sizes:
        raise parsing.damaged(source, "it has no bitmaps")
    return each_face(source, len(sizes), lambda number: _face(source, *sizes[number]))


def _kind(source: Source) -> str:
    return f"a {source.path.suffix.lower()} font"


def _open(source: Source, index: int) -> freetype.Face:
    return freetype.Face(BytesIO(source.data), index)


def _face(source: Source, index: int, size: int) -> Face:
    """Return one size of one font. It keeps a FreeType face of its own, set to that size."""

    def decode(glyph: int) -> Raster:
        with decoding(source, _kind(source)):
            return _raster(source, font, glyph)

    with decoding(source, _kind(source)):
        font = _open(source, index)
        font.select_size(size)
        if not font.charmap._FT_Charmap:  # noqa: SLF001 (FreeType chooses only a Unicode map.)
            font.set_charmap(font.charmaps[0])
        codes = _codes(font)
        if font.is_sfnt:
            metadata, encoding = _describe_truetype(font)
            if font.charmap.encoding == freetype.FT_ENCODING_MS_SYMBOL:
                codes = [(code % SYMBOL_CODES, glyph) for code, glyph in codes]
        elif font.get_format() == b"Windows FNT":
            metadata, encoding = _describe_windows(font)
        else:
            properties = {name: _x11_property(font, name) for name in x11.PROPERTIES}
            metadata, encoding = x11.describe(properties, *_extent(font))
    source.check_glyphs(len(codes))
    glyphs, unnamed = by_character(source, codes, encoding)
    return make_face(metadata, glyphs, decode, unnamed)


def _codes(font: freetype.Face) -> list[tuple[int, int]]:
    """Return each code in the font's character map, with the index of its glyph."""
    codes = dict(font.get_chars())
    first_page = next(iter(codes)) & ~0xFF  # FreeType 2.13 skips this code in a PCF font.
    codes[first_page] = font.get_char_index(first_page)
    return [(code, glyph) for code, glyph in codes.items() if glyph]


def _raster(source: Source, font: freetype.Face, glyph: int) -> Raster:
    """Return the bitmap of the glyph that has this index in the font."""
    # Measure it first: FreeType can't load the pixels of a Windows glyph that has no width.
    font.load_glyph(glyph, METRICS_ONLY)
    slot = font.glyph
    width, height = slot.bitmap.width, slot.bitmap.rows
    parsing.check_size(source, width, height)
    ink = np.zeros((0, 0), bool)
    if width and height:
        font.load_glyph(glyph, freetype.FT_LOAD_DEFAULT)
        bitmap = slot.bitmap
        ink = parsing.unpack_rows(bytes(bitmap.buffer), width, height, DEPTHS[bitmap.pixel_mode])
    advance = round(slot.advance.x / SUBPIXELS)
    return Raster.cropped(ink, slot.bitmap_left, -slot.bitmap_top, advance)


def _extent(font: freetype.Face) -> tuple[int, int]:
    """Return the ascent and the descent of the size that is selected, in pixels."""
    return font.size.ascender // SUBPIXELS, -font.size.descender // SUBPIXELS


def _x11_property(font: freetype.Face, name: str) -> str:
    """Return a property of a PCF font, or "" if it is missing or is a number."""
    found = _Property()
    handle = font._FT_Face  # noqa: SLF001
    failed = freetype.raw.FT_Get_BDF_Property(handle, name.encode(), ctypes.byref(found))
    if failed or found.kind != _Property.TEXT:
        return ""
    text: bytes = found.text or b""
    return text.decode("latin-1")


def _describe_windows(font: freetype.Face) -> tuple[Metadata, str]:
    """Return the metadata of a Windows font, and the name of its encoding."""
    header = _WindowsHeader()
    freetype.raw.FT_Get_WinFNT_Header(font._FT_Face, ctypes.byref(header))  # noqa: SLF001
    metadata = Metadata(
        family=(font.family_name or b"").decode("latin-1"),
        styles=[
            WEIGHTS.get(round(header.weight / 100), ""),
            "italic" if header.italic else "",
        ],
        pixel_size=header.pixel_height - header.internal_leading,
        line=header.pixel_height + header.external_leading,
        ascent=header.ascent,
        copyright=header.copyright.decode("latin-1"),
    )
    return metadata, CODE_PAGES.get(header.charset, "")


def _describe_truetype(font: freetype.Face) -> tuple[Metadata, str]:
    """Return the metadata of a TrueType font of bitmaps, and the name of its encoding."""
    ascent, descent = _extent(font)
    metadata = Metadata(
        family=_truetype_name(font, FAMILY),
        full_name=_truetype_name(font, FULL_NAME),
        styles=(font.style_name or b"").decode("latin-1").lower().split(),
        pixel_size=ascent + descent,
        line=ascent + descent,
        ascent=ascent,
        has_baseline=True,
        copyright=_truetype_name(font, COPYRIGHT),
        licence=_truetype_name(font, LICENCE),
    )
    encodings = {
        freetype.FT_ENCODING_UNICODE: "unicode",
        freetype.FT_ENCODING_APPLE_ROMAN: "mac-roman",
    }
    return metadata, encodings.get(font.charmap.encoding, "")


def _truetype_name(font: freetype.Face, name_id: int) -> str:
    """Return an entry of a TrueType font's name table, in English if it can, or else ""."""
    macintosh, us_english = 1, 0x409
    names = [font.get_sfnt_name(index) for index in range(font.sfnt_name_count)]
    names = [name for name in names if name.name_id == name_id]
    if not names:
        return ""
    best = max(names, key=lambda name: name.language_id == us_english)
    text: bytes = best.string
    return text.decode("mac-roman" if best.platform_id == macintosh else "utf-16-be", "replace")
