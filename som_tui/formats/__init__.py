"""Import glyphs from files, and export them to files.

`read/` parses each format and lists the ways in which a file could be read. `check/` chooses
among those ways and puts the pictures on the grid. `loading` runs both over files and folders.
`write/` has a module for each format that can be exported.

Importing this package loads neither numpy nor any image or font library.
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
