"""The base of every screen and dialog."""

from typing import Any, TypeVar

from textual.screen import Screen
from textual.widget import Widget

Result = TypeVar("Result")


class AlwaysFocused(Screen[Result], inherit_bindings=False):
    AUTO_FOCUS = ""  # Each sets its focus as it is mounted, which is sooner.

    def set_focus(self, widget: Widget | None, *args: Any, **kwargs: Any) -> None:
        """A click on nothing must not leave the keys with nowhere to go."""
        if widget is not None:
            super().set_focus(widget, *args, **kwargs)
