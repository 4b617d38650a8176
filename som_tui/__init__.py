"""Draw a letter, and watch a Kohonen network read it, learn from it and file it.

`Library` does all that the app does, without a screen:

    library = som_tui.Library("folder")
    library.read(["#..", "#..", "###"]).letter

`KohonenMap` maps any array of numbers:

    som_tui.KohonenMap(rows=10, columns=10).fit(data).winners(data)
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
    from som_tui.network.som import KohonenMap

__all__ = [
    "Glyph",
    "KohonenMap",
    "Library",
    "Options",
    "Query",
    "Sample",
    "UserError",
    "builtin_fonts",
]

_LAZY = {
    "KohonenMap": "network.som",
    "Library": "library",
    "Query": "library",
    "builtin_fonts": "builtin",
}


def __getattr__(name: str) -> object:
    """Import a name in `_LAZY` when it is first used, so that `import som_tui` stays quick."""
    if name not in _LAZY:
        raise AttributeError(f"module 'som_tui' has no attribute {name!r}")
    return getattr(import_module(f"som_tui.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    """List the public names, including those that have not been imported yet."""
    return __all__
