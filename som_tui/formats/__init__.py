"""Glyphs in and out of files. `read/` and `write/` each have a module for each format.

Importing this loads neither numpy nor Pillow nor monobit.
"""

from som_tui.formats.read.loading import Loaded, load, numbered
from som_tui.formats.read.text import parse_picture
from som_tui.formats.read.vectors import to_glyph
from som_tui.formats.write import WRITERS, Rendered, format_for, render
from som_tui.formats.write.saving import Exists, is_standard_output, save
from som_tui.formats.write.text import picture

__all__ = [
    "WRITERS",
    "Exists",
    "Loaded",
    "Rendered",
    "format_for",
    "is_standard_output",
    "load",
    "numbered",
    "parse_picture",
    "picture",
    "render",
    "save",
    "to_glyph",
]
