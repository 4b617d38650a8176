"""Glyphs in and out of files. To add a format, write a module and give it a line in `table.py`.

Importing this loads neither numpy nor Pillow nor monobit.
"""

from som_tui.formats.loading import Loaded, load
from som_tui.formats.saving import Exists, Rendered, format_for, render, save
from som_tui.formats.table import WRITERS
from som_tui.formats.text import parse_picture, picture

__all__ = [
    "WRITERS",
    "Exists",
    "Loaded",
    "Rendered",
    "format_for",
    "load",
    "parse_picture",
    "picture",
    "render",
    "save",
]
