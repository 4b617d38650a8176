"""The table of the app's screens. To add one, write a `Page` subclass and give it a row here.

Its tab, its number key and its entry in the palette all follow from that row. Each class is
imported when its screen is first opened, so that only the Draw screen delays the first frame.
"""

from collections.abc import Callable

from som_tui.ui.page import Page


def _draw() -> type[Page]:
    from som_tui.ui.draw.screen import DrawPage

    return DrawPage


def _map() -> type[Page]:
    from som_tui.ui.map.screen import MapPage

    return MapPage


def _learn() -> type[Page]:
    from som_tui.ui.learn.screen import LearnPage

    return LearnPage


def _score() -> type[Page]:
    from som_tui.ui.score.screen import ScorePage

    return ScorePage


def _font() -> type[Page]:
    from som_tui.ui.font.screen import FontPage

    return FontPage


# This maps each tab's name, which is its class's `TAB`, to a function that imports the class. The
# tabs appear in this order.
SCREENS: dict[str, Callable[[], type[Page]]] = {
    "draw": _draw,
    "map": _map,
    "learn": _learn,
    "score": _score,
    "font": _font,
}
