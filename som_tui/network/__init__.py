"""One competitive network, set up three ways. The learning rule is in `rule.py`.

This file imports no numpy, so that the names are known before the first frame.
"""

from functools import cache
from typing import TYPE_CHECKING

from som_tui.errors import UserError

if TYPE_CHECKING:
    from som_tui.network.base import Network

DEFAULT = "shape"
NETWORKS = {
    "shape": "The best reader. Starts from units trained with labels.",
    "growing": "Sees raw cells, and adds a unit for each new style.",
    "classic": "Sees raw cells, with one unit a letter: plain Kohonen.",
}


@cache
def untrained(name: str) -> "Network":
    """The named network with its starting units, before any sample."""
    if name == "shape":
        from som_tui.network.shape import Shape

        return Shape()
    if name == "growing":
        from som_tui.network.growing import Growing

        return Growing()
    if name == "classic":
        from som_tui.network.classic import Classic

        return Classic()
    raise UserError(f"there is no network {name!r:.40}; use {', '.join(NETWORKS)}")
