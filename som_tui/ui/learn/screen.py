"""The Learn screen."""

from textual.app import ComposeResult

from som_tui.ui.page import Page


class LearnPage(Page):
    TAB = "learn"

    def panes(self) -> ComposeResult:
        yield from ()
