"""Choose the reader of a bitmap font by the suffix of its file."""

from collections.abc import Iterator

from som_tui.errors import UserError
from som_tui.formats.read.face import Face
from som_tui.formats.read.fonts import bdf, psf, unifont, yaff
from som_tui.formats.read.source import Source


def read(source: Source) -> Iterator[Face | UserError]:
    """Yield each face of a bitmap font file, or the error that kept it from being read."""
    match source.path.suffix.lower():
        case ".bdf":
            yield bdf.read(source)
        case ".psf" | ".psfu":
            yield psf.read(source)
        case ".hex":
            yield unifont.read(source)
        case ".yaff":
            yield from yaff.read(source)
        case _:
            yield from read_binary(source)


def read_binary(source: Source) -> Iterator[Face | UserError]:
    """Read a font with FreeType, which is loaded only now because it is in the `fonts` extra."""
    try:
        from som_tui.formats.read.fonts import binary
    except RuntimeError:  # freetype-py brings the library only where it has a wheel.
        raise source.error("it needs the FreeType library; install that, or use a .bdf") from None
    return binary.read(source)
