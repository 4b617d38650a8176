"""Glyphs in and out of files. `read/` and `write/` each have a module for each format.

`loading` hands each file to its reader, and what that found to `check/`.
Importing this loads neither numpy nor Pillow nor FreeType.
"""

from som_tui.formats.loading import Loaded, load, parse_picture, to_glyph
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
    "parse_picture",
    "picture",
    "render",
    "save",
    "to_glyph",
]
