"""The three competitive networks that read glyphs. Their learning rule is in `rule.py`.

This file doesn't import numpy, so that the app can list the networks without a slow import.
"""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple, cast

from som_tui.errors import UserError
from som_tui.glyph import Glyph

if TYPE_CHECKING:
    from som_tui.network.base import Network
    from som_tui.network.shape.network import Shape


class NetworkEntry(NamedTuple):
    class_path: str  # "module:Class", imported on first use because it needs numpy
    description: str


DEFAULT = "shape"
NETWORKS = {
    "shape": NetworkEntry(
        "som_tui.network.shape.network:Shape",
        "The best reader. Starts from units trained with labels.",
    ),
    "growing": NetworkEntry(
        "som_tui.network.growing:Growing", "Sees raw cells, and adds a unit for each new style."
    ),
    "classic": NetworkEntry(
        "som_tui.network.classic:Classic", "Sees raw cells, with one unit a letter: plain Kohonen."
    ),
}


def checked_network(name: object) -> str:
    """Return the name if it is one of `NETWORKS`, and otherwise raise `UserError`."""
    if not isinstance(name, str) or name not in NETWORKS:
        raise UserError(f"there is no network {name!r:.40}; use {', '.join(NETWORKS)}")
    return name


@cache
def untrained(name: str) -> "Network":
    """Return the named network with its starting units, before it has learnt any sample."""
    network_class = resolve_name(NETWORKS[checked_network(name)].class_path)
    return cast("Network", network_class())


def shipped_shape() -> "Shape":
    """Return the `shape` network as shipped, for readings that mustn't depend on a library."""
    return cast("Shape", untrained("shape"))


def recognise(glyphs: Sequence[Glyph], among: str) -> list[tuple[str, float]]:
    """Return the best character and its score for each glyph, from the set named `among`."""
    return [(r.letter, r.winner.score) for r in shipped_shape().read_all(glyphs, among)]
