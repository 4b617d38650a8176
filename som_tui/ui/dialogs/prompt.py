"""The prompt dialog, which asks all the app's questions. While it is open, no key is a command."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input

from som_tui.characters import ASCII, checked_character
from som_tui.sample import printable
from som_tui.ui.focus import AlwaysFocused
from som_tui.ui.keys import key
from som_tui.ui.questions import Act, Choice, Question
from som_tui.ui.text import Line, button, clickable, fitted, paragraph, spaced
from som_tui.ui.theme import BOLD, CHOSEN, ERROR, FAINT, PLAIN, PRIMARY
from som_tui.ui.widgets.lines import GrowingLines, set_titles

MOST_ROWS = 12  # The most choices that show at once. A longer list scrolls.


class Answer(NamedTuple):
    """The result of the prompt. `act` carries out what the user answered."""

    act: Act
    again: Question  # The question, filled in with the answer, to ask again if `act` fails.


class Field(Input):
    BINDINGS = [key("enter", "screen.answer", ""), key("tab", "complete", "")]
    DEFAULT_CSS = """
    Field, Field:focus { background: $surface; background-tint: transparent; color: $primary; }
    Field > .input--cursor, Field > .input--selection {
        color: ansi_default !important; background: ansi_default !important;
        text-style: reverse !important; }
    Field > .input--suggestion { color: $faint !important; text-style: underline; }
    """

    def replace(self, text: str, start: int, end: int) -> None:
        """Replace part of the text, as `Input` does, but keep a selected path if a space is typed.

        The space goes after the path, so that the user can add an option to it.
        """
        if self.suggester and text.startswith(" ") and abs(end - start) == len(self.value):
            start = end = len(self.value)
        super().replace(text, start, end)

    async def action_complete(self) -> None:
        """Complete the typed path, or in a list move to the next choice.

        This asks the suggester directly, since after fast typing the suggestion on screen may be
        out of date.
        """
        if not self.suggester:
            await self.run_action("screen.move(1)")
        elif completed := await self.suggester.get_suggestion(self.value):
            self.value = completed
        self.action_end()


class Options(GrowingLines, can_focus=True):
    """The lower part of the prompt, which shows the choices or the characters, and the buttons."""


class Prompt(ModalScreen[Answer | None], AlwaysFocused[Answer | None], inherit_bindings=False):
    BINDINGS = [
        key("escape", "cancel", ""),
        key("enter", "answer", ""),
        key("up", "move(-1)", ""),
        key("down", "move(1)", ""),
        key("pageup", f"move({-MOST_ROWS})", ""),
        key("pagedown", f"move({MOST_ROWS})", ""),
    ]
    DEFAULT_CSS = """
    Prompt, Prompt:ansi { background: transparent; }
    Prompt > VerticalGroup { dock: bottom; max-height: 100%; border: heavy $border; padding: 0 1;
        border-title-color: ansi_default; border-title-style: bold; background: $surface; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.question = Question("", "")
        self._choices: Sequence[Choice] = ()
        self._chosen = 0
        self._heading, self._options = GrowingLines(), Options()
        self._field = Field(compact=True, select_on_focus=False)
        self._field.cursor_blink = False
        self._box = VerticalGroup(self._heading, self._field, self._options)

    def compose(self) -> ComposeResult:
        yield self._box

    def pose(self, question: Question) -> None:
        """Show `question` in the prompt, replacing any earlier question."""
        self.question, field = question, self._field
        set_titles(self._box, question.title)
        field.display = question.field is not None
        self._options.can_focus = not field.display
        field.suggester = question.suggester
        with field.prevent(Input.Changed):
            field.value = printable(question.field or "")
        field.select_all()
        self.set_focus(field if field.display else self._options, scroll_visible=False)
        self._heading.show(self._heading_lines)
        self._offer(question.chosen)

    @property
    def _typed(self) -> str:
        """Return the field's text, or if it is unedited, the exact text that it was given."""
        offered = self.question.field or ""
        return offered if self._field.value == printable(offered) else self._field.value

    @property
    def _wants_character(self) -> bool:
        return self.question.field is None and not self.question.choices

    def _offer(self, chosen: int) -> None:
        """List the choices for the text typed so far, and highlight the one at index `chosen`."""
        self._choices = self.question.choices(self._typed) if self.question.choices else ()
        self._chosen = chosen
        self._options.show(self._option_lines)

    def _heading_lines(self, width: int, height: int) -> list[Line]:
        parts = (self.question.error, ERROR), (self.question.text, PLAIN)
        return [line for text, style in parts if text for line in paragraph(text, width, style)]

    def _option_lines(self, width: int, height: int) -> list[Line]:
        buttons = [button("esc Cancel", "screen.cancel"), Segment(self.question.hint, FAINT)]
        if self._wants_character:
            cells = [
                Segment(f"{character} ", clickable(f"screen.pick({character!r})", BOLD))
                for character in (*ASCII, "°")
            ]
            across = max(width // 2, 1)
            # Capitals with digits, small letters, and signs each start a new line.
            groups = cells[:36], cells[36:62], cells[62:]
            lines = [
                group[start : start + across]
                for group in groups
                for start in range(0, len(group), across)
            ]
            return [*lines[: max(self.app.size.height - 6, len(groups))], spaced(buttons)]
        # A list that is filtered keeps its height, so that the field stays where it is.
        rows = MOST_ROWS if self._field.display and self.question.choices else len(self._choices)
        rows = min(rows, MOST_ROWS, max(self.app.size.height - 6, 1))
        first = max(min(self._chosen - rows // 2, len(self._choices) - rows), 0)
        lines = [self._choice_line(number, width) for number in range(first, first + rows)]
        return [*lines, spaced([button("enter OK", "screen.answer", PRIMARY), *buttons])]

    def _choice_line(self, number: int, width: int) -> Line:
        if number >= len(self._choices):
            return []
        choice, is_chosen = self._choices[number], number == self._chosen
        text = f"{'>' if is_chosen else ' '}{choice.key}{'  ' if choice.key else ' '}{choice.text}"
        style = clickable(f"screen.choose({number})", CHOSEN if is_chosen else PLAIN)
        return [Segment(fitted(text, width), style)]

    def on_input_changed(self) -> None:
        self._offer(chosen=0)
        if self.question.typed:
            self.question.typed(self._typed)

    def on_key(self, event: events.Key) -> None:
        if self._field.display or not (event.is_printable and event.character):
            return
        event.stop()
        keys = [choice.key for choice in self._choices]
        if self._wants_character:
            self.action_pick(event.character)
        elif event.character.lower() in keys:
            self.action_choose(keys.index(event.character.lower()))

    def on_paste(self, event: events.Paste) -> None:
        if self._wants_character:
            self.action_pick(event.text.strip())

    def action_move(self, step: int) -> None:
        self._chosen = max(min(self._chosen + step, len(self._choices) - 1), 0)
        self._options.redraw()

    def action_pick(self, character: str) -> None:
        answered = self.question.answered
        self._close(lambda: answered(checked_character(character)))

    def action_choose(self, number: int) -> None:
        self._chosen = number
        self._close(self._choices[number].act)

    def action_answer(self) -> None:
        if self._choices:
            self.action_choose(self._chosen)
        elif not self._wants_character:
            self._close(partial(self.question.answered, self._typed))

    def action_cancel(self) -> None:
        """Close the prompt. If it was a live search, answer with "" to clear the search."""
        self._close(partial(self.question.answered, "") if self.question.typed else None)

    def _close(self, act: Act | None) -> None:
        field = self._typed if self._field.display else None
        again = self.question._replace(field=field, chosen=self._chosen)
        if self.is_active:
            self.dismiss(Answer(act, again) if act else None)
