"""Draw a letter, and watch a Kohonen network read it, learn from it and file it.

library = som_tui.Library("folder")
library.read(["#..", "#..", "###"]).letter
"""

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.sample import Sample

__all__ = ["Glyph", "Library", "Options", "Query", "Sample", "UserError"]


def __getattr__(name: str) -> object:
    """The rest is imported when it is first asked for."""
    if name in ("Library", "Query"):
        from som_tui.library import Library, Query

        return Library if name == "Library" else Query
    if name == "Options":
        from som_tui.formats import Options

        return Options
    raise AttributeError(f"module 'som_tui' has no attribute {name!r}")
