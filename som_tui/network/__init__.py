"""One competitive network, set up three ways. The learning rule is in `rule.py`.

This file imports no numpy, so that the names are known before the first frame.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from som_tui.network.base import Network

DEFAULT = "shape"
NETWORKS = {
    "shape": "Sees strokes, at any size or position. The best reader.",
    "growing": "Sees raw cells, and adds a unit for each new style.",
    "classic": "Sees raw cells, with one unit a letter: plain Kohonen.",
}


@cache
def untrained(name: str) -> "Network":
    """The named network with its starting units, before any sample."""
    network: Network = getattr(import_module(f"{__name__}.{name}"), name.title())()
    return network
