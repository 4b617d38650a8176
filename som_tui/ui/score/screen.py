"""The Score screen."""

from textual.app import ComposeResult

from som_tui.ui.page import Page


class ScorePage(Page):
    TAB = "score"

    def panes(self) -> ComposeResult:
        yield from ()
