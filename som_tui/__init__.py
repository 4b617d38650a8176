"""Draw a letter, and watch a Kohonen network read it, learn from it and file it.

`Library` is all of it without a screen:

    library = som_tui.Library("folder")
    library.read(["#..", "#..", "###"]).letter
"""

from importlib import import_module
from typing import TYPE_CHECKING

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.options import Options
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.builtin import builtin_fonts
    from som_tui.library import Library, Query

__all__ = ["Glyph", "Library", "Options", "Query", "Sample", "UserError", "builtin_fonts"]

_LAZY = {"Library": "library", "Query": "library", "builtin_fonts": "builtin"}


def __getattr__(name: str) -> object:
    """These are imported when they are first asked for."""
    if name not in _LAZY:
        raise AttributeError(f"module 'som_tui' has no attribute {name!r}")
    return getattr(import_module(f"som_tui.{_LAZY[name]}"), name)
