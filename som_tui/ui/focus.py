"""The base class of the screens and the prompt, which keeps some widget focused at all times."""

from typing import Any, TypeVar

from textual.screen import Screen
from textual.widget import Widget

Result = TypeVar("Result")


class AlwaysFocused(Screen[Result], inherit_bindings=False):
    # Turn off automatic focus. Each subclass sets its focus sooner, when it is mounted.
    AUTO_FOCUS = ""

    def set_focus(self, widget: Widget | None, *args: Any, **kwargs: Any) -> None:
        """Focus `widget`, but ignore None, so that a click on empty space keeps the focus."""
        if widget is not None:
            super().set_focus(widget, *args, **kwargs)
