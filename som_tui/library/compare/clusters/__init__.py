"""Finding which glyphs and fonts are alike. They aren't scaled, so size and weight count."""

from som_tui.library.compare.clusters.copy_search import differences
from som_tui.library.compare.clusters.groups import Clusters, Group, families, nearest_style, styles
from som_tui.library.compare.clusters.nearest import (
    Likeness,
    all_likeness,
    closest_font,
    copies,
    likeness,
)

__all__ = [
    "Clusters",
    "Group",
    "Likeness",
    "all_likeness",
    "closest_font",
    "copies",
    "differences",
    "families",
    "likeness",
    "nearest_style",
    "styles",
]
