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
    "shape": "Looks at stroke directions, so size and position don't matter. The best reader.",
    "growing": "Compares raw cells, and adds a unit for each new style of a letter.",
    "classic": "Compares raw cells, with one unit a letter. The plain Kohonen network.",
}


@cache
def untrained(name: str) -> "Network":
    """The named network with its starting units, before any sample."""
    network: Network = getattr(import_module(f"{__name__}.{name}"), name.title())()
    return network
