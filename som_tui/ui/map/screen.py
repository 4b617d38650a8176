"""The Map screen."""

from textual.app import ComposeResult

from som_tui.ui.page import Page


class MapPage(Page):
    TAB = "map"

    def panes(self) -> ComposeResult:
        yield from ()
