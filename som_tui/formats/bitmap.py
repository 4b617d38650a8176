"""BDF, PCF, PSF, hex and yaff fonts, decoded by monobit."""

import re
from io import BufferedReader, BytesIO
from statistics import mode
from typing import Any

import numpy as np

from som_tui.formats.decoding import decoding, quietly
from som_tui.formats.face import Capital, capital, to_samples
from som_tui.formats.source import Source
from som_tui.formats.subset import SUBSETS
from som_tui.glyph import LETTERS
from som_tui.sample import Sample

with quietly():  # Even importing it logs.
    import monobit

# monobit is always told the format: left to guess, it makes glyphs out of any file.
_FORMATS = {".hex": "unifont", ".psfu": "psf"}
_SIZE = re.compile(r"\dx\d")


def read(source: Source) -> list[Sample]:
    suffix = source.path.suffix.lower()
    format = _FORMATS.get(suffix, suffix[1:])
    with decoding(source, f"a {suffix} font"):
        data = SUBSETS[format](source)
        fonts = monobit.load(BufferedReader(BytesIO(data)), format=format)
        faces = [_face(font) for font in fonts]
    return [sample for face in faces for sample in to_samples(source, *face)]


def _face(font: Any) -> tuple[str, dict[str, Capital]]:
    glyphs = {char: glyph for glyph in font.glyphs for char in _characters(glyph)}
    capitals, advances = {}, []
    for letter in sorted(glyphs.keys() & LETTERS):
        glyph = glyphs[letter]
        ink = np.array(glyph.as_matrix()) >= glyph.levels / 2
        if found := capital(ink, -glyph.shift_up - glyph.height):
            capitals[letter] = found
            advances.append(glyph.advance_width)
    return _name(font, mode(advances or [0])), capitals


def _characters(glyph: Any) -> list[str]:
    """A font that doesn't say which characters it holds is taken to follow ASCII."""
    named = [char.value for char in glyph.chars]
    return named or [bytes(code).lstrip(b"\0").decode("latin-1") for code in glyph.codepoints]


def _name(font: Any, advance: int) -> str:
    """A family comes in several sizes, which must not share a name."""
    name: str = font.get_defined("name") or ""
    if not font.get_defined("family"):
        return name
    words = [font.setwidth.removeprefix("medium"), font.weight, font.slant, font.style]
    style = [word.title() for word in words if word not in ("", "normal", "regular", "roman")]
    name = name or " ".join([font.family, *style])
    return f"{name} {advance}x{font.pixel_size}" if advance and not _SIZE.search(name) else name
