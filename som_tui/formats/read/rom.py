"""Raw fonts, as in a ROM: nothing but each glyph's bytes. `.F16` has 16 to a glyph."""

from collections.abc import Iterator

from som_tui.formats.read.fonts.code import Array
from som_tui.formats.read.source import Source


def read(source: Source) -> Iterator[Array]:
    number = source.path.suffix.lower().lstrip(".chf")
    yield Array("", source.data, int(number) if number.isdecimal() else None)
