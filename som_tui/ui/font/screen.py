"""The Font screen."""

from textual.app import ComposeResult

from som_tui.ui.page import Page


class FontPage(Page):
    TAB = "font"

    def panes(self) -> ComposeResult:
        yield from ()
