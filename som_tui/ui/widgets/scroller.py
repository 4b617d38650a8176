"""A pane that scrolls by keys, used by the help and by the overview of a font."""

from textual.containers import VerticalScroll

from som_tui.ui.keys import SCROLLING


class Scroller(VerticalScroll, inherit_bindings=False):
    BINDINGS = [*SCROLLING]
    DEFAULT_CSS = "Scroller { scrollbar-size-vertical: 1; }"
