"""Glyphs in and out of files. `read/` and `write/` each have a module for each format.

Importing this loads neither numpy nor Pillow nor monobit.
"""

from som_tui.formats.read.loading import Loaded, load, numbered
from som_tui.formats.read.pictures import parse_size
from som_tui.formats.read.single import parse_picture, to_glyph
from som_tui.formats.read.source import Judge, Options
from som_tui.formats.write import (
    WRITERS,
    Exists,
    Rendered,
    format_for,
    is_standard_output,
    picture,
    render,
    save,
)

__all__ = [
    "WRITERS",
    "Exists",
    "Judge",
    "Loaded",
    "Options",
    "Rendered",
    "format_for",
    "is_standard_output",
    "load",
    "numbered",
    "parse_picture",
    "parse_size",
    "picture",
    "render",
    "save",
    "to_glyph",
]
