"""The status line. It shows the latest message, or else which drawings are unfinished."""

from collections import defaultdict

from textual.message import Message

from som_tui.editor import Editor
from som_tui.errors import UserError
from som_tui.library import StoreError
from som_tui.ui.text import Line, listed, paragraph, plain, sentence, shortened, wrapped
from som_tui.ui.theme import BOLD, ERROR, MARK
from som_tui.ui.widgets.lines import GrowingLines

MOST_LINES = 2
SEE_LOG = "… (see the log)"


class Status(GrowingLines):
    """One line above the footer, which grows to two for a long message.

    A message that needs more than two lines is cut short, and goes whole into the log.
    """

    DEFAULT_CSS = "Status { dock: bottom; margin-bottom: 1; padding: 0 1; }"
    message = ""
    lasting = False  # If True, the message stays when a key is pressed, as a progress bar must.
    shown = 0  # The number of messages so far, by which the app tells whether an action showed one.

    class Logged(Message):
        """A message has been added to the editor's log."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(classes="idle")
        self._editor, self._style = editor, BOLD

    def say(self, message: str | UserError, lasting: bool = False, logged: bool = False) -> None:
        """Show a message until the next key, or with `lasting` until the next message.

        `logged` also puts it in the log, for news that may come while the person is typing.
        """
        self.message = sentence(message) if isinstance(message, UserError) else message.strip()
        self._style = ERROR if isinstance(message, UserError) else BOLD
        self.lasting = lasting
        self.shown += 1
        height = len(wrapped(self.message, self.app.size.width - 2))
        is_cut = height > MOST_LINES
        if logged or isinstance(message, StoreError) or (is_cut and not lasting):
            self._editor.add_to_log(self.message)
            self.post_message(self.Logged())
        self.update_classes({"idle": not self.message, "long": height > 1}, animate=False)
        self.redraw()

    def clear_unless_lasting(self) -> None:
        if self.message and not self.lasting:
            self.say("")
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.message:
            return paragraph(shortened(self.unfinished(), width), width, MARK)
        lines = list(wrapped(self.message, width))
        if len(lines) > MOST_LINES:
            last = wrapped(lines[MOST_LINES - 1], width - len(SEE_LOG))[0]
            lines[MOST_LINES - 1 :] = [last + SEE_LOG]
        return plain(lines, self._style)

    def unfinished(self) -> str:
        """Describe the Font screen's unfinished drawings, or return "" if there are none."""
        editor, letters_by_font = self._editor, defaultdict(list)
        on_grid = editor.state.place
        for place in sorted(editor.unfinished()):
            if place != on_grid:
                letters_by_font[place.font].append(place.letter)
            elif not (editor.is_drawn_on or editor.work.covered):
                return f"This {on_grid.letter} is unfinished: enter keeps it, and c discards it."
        fonts = [
            f"{listed(letters, 8, ' ')} in '{font}'" for font, letters in letters_by_font.items()
        ]
        return f"Unfinished on the Font screen: {listed(fonts, 2)}." if fonts else ""
