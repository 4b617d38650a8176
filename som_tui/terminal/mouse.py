"""Turning the terminal's mouse reports into Textual's mouse events."""

from textual import events

_MOTION, _WHEEL, _EXTRA_BUTTON = 32, 64, 128  # These are flags in a mouse report's button code.
_WHEEL_EVENTS = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)


class Mouse:
    """A parser of mouse reports. It remembers the pressed button, which an X10 release omits."""

    def __init__(self) -> None:
        self._x = self._y = self._pressed_button = 0

    def report(self, code: int, column: int, line: int, released: bool) -> list[events.Event]:
        """Return the event for a mouse report, whose column and line count from 1.

        Movement with no button down gives no event.
        """
        button = (code + 1) & 3  # The left button is 1, the middle 2, the right 3, and none is 0.
        if code < 0 or code >= _EXTRA_BUTTON:
            return []
        kind: type[events.MouseEvent]
        if code & _WHEEL:
            kind, button = _WHEEL_EVENTS[code & 3], 0
        elif code & _MOTION:
            if not button:
                return []
            kind = events.MouseMove
        elif released or not button:
            kind, button = events.MouseUp, button or self._pressed_button
        else:
            kind, self._pressed_button = events.MouseDown, button
        x, y = column - 1, line - 1
        # The pointer is beyond what the terminal can report. Keep only a release, to end the drag.
        if x < 0 or y < 0:
            if kind is not events.MouseUp:
                return []
            x, y = self._x, self._y
        self._x, self._y = x, y
        return [kind(None, x, y, 0, 0, button, shift=False, meta=False, ctrl=False)]
