"""The two lines at the foot of every screen: the latest message, and the keys that work now."""

from rich.style import Style

from som_tui.errors import UserError
from som_tui.library import StoreError
from som_tui.ui.text import BAD, BOLD, REVERSE, Line, Span, fitted, width_of, wrapped
from som_tui.ui.widgets.lines import Lines

ALWAYS_SHOWN = ("help", "quit")  # actions; others give way when the line is short


class Footer(Lines):
    def lines(self, width: int, height: int) -> list[Line]:
        hints: dict[str, Line] = {}
        last: Line = []
        for name, (_, binding, *_) in self.screen.active_bindings.items():
            if binding.show and binding.description not in hints:
                press = f"app.press({name!r})"
                hint = [
                    Span(f" {binding.key_display}", BOLD, press),
                    Span(f" {binding.description} ", action=press),
                ]
                if binding.action in ALWAYS_SHOWN:
                    last += hint
                else:
                    hints[binding.description] = hint
        line: Line = []
        for hint in hints.values():
            if width_of(line + hint + last) <= width + 1:
                line += hint
        return [line + last]


class Notice(Lines):
    """It lies over the foot of the panes, so nothing moves when it comes and goes."""

    def __init__(self) -> None:
        super().__init__()
        self.message = ""
        self.lasting = False  # It stays through further keys, until escape or another message.
        self.seen = False  # A key has been pressed since it came.
        self._style: Style = REVERSE

    def show(self, message: str | UserError, lasting: bool = False) -> None:
        self.message = sentence(message) if isinstance(message, UserError) else message
        self.lasting = lasting or isinstance(message, StoreError)
        self.seen = False
        self._style = REVERSE + BAD if isinstance(message, UserError) else REVERSE

    def lines(self, width: int, height: int = 0) -> list[Line]:
        lines = wrapped(self.message, width - 2) if self.message else []
        return [[Span(fitted(f" {line}", width), self._style)] for line in lines]


def sentence(error: UserError) -> str:
    """An error as the app shows it. One that starts with a file's name keeps its case."""
    text = str(error)
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.replace("'", "").isalpha() else text
    return text if text.endswith((".", "?")) else f"{text}."
