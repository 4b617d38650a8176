"""Asking for a name, a letter or a choice. While it asks, no key is a command."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from som_tui.errors import UserError
from som_tui.glyph import LETTERS
from som_tui.library import StoreError
from som_tui.sample import printable
from som_tui.ui.keys import key
from som_tui.ui.text import BAD, PLAIN, REVERSE, Line, Span, button, fitted, paragraph
from som_tui.ui.widgets.footer import sentence
from som_tui.ui.widgets.lines import Pane, Titles

Answered = Callable[[str], Awaitable[None]]
FIELD_INDENT = 4  # columns of frame and ">" before the field
BUTTONS = [Span(" "), button("OK", "screen.answer"), Span(" "), button("Cancel", "screen.cancel")]


class Choice(NamedTuple):
    key: str
    text: str


class Question(NamedTuple):
    """With a `value` it has a field, and with `choices` a list. Otherwise one key answers it."""

    title: str
    text: str
    answered: Answered
    value: str | None = None  # offered in the field; typing replaces it
    choices: Sequence[Choice] = ()
    chosen: int = 0
    keys: str = ""  # offered to the mouse
    typed: Answered | None = None  # told each change of the field; cancelling then answers ""
    suggester: Suggester | None = None
    error: str = ""  # why the last answer wouldn't do


def letter_question(title: str, text: str, answered: Answered) -> Question:
    async def checked(answer: str) -> None:
        if not (answer.isascii() and answer.upper() in LETTERS):
            raise UserError("press a letter from A to Z, or escape")
        await answered(answer.upper())

    return Question(title, text, checked, keys="".join(LETTERS))


def yes_or_no(
    title: str, text: str, no: str, yes: str, then: Callable[[], Awaitable[None]]
) -> Question:
    """No comes first, so that enter alone does no harm."""

    async def answered(answer: str) -> None:
        if answer == "y":
            await then()

    return Question(
        title, text, answered, choices=[Choice("n", f"No, {no}"), Choice("y", f"Yes, {yes}")]
    )


class Field(Input):
    BINDINGS = [
        key("enter", "screen.answer", "", "OK"),
        key("escape", "screen.cancel", "", "Cancel"),
        key("tab", "complete", ""),
    ]

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False

    def action_complete(self) -> None:
        self.action_end()
        self.action_cursor_right()


class Prompt(Pane, can_focus=True):
    BINDINGS = [
        key("up", "choose(-1)", "", "Choose", "arrows"),
        key("down", "choose(1)", ""),
        key("enter", "screen.answer", "", "OK"),
        key("escape", "screen.cancel", "", "Cancel"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.question: Question | None = None
        self.field = Field()  # The page lays it over the last line.

    def ask(self, question: Question) -> None:
        self.question = question
        if question.value is not None:
            self.field.suggester = question.suggester
            with self.field.prevent(Input.Changed):
                self.field.value = printable(question.value)
            self.field.select_all()
        self.page.set_focus(self if question.value is None else self.field, scroll_visible=False)
        self.page.redraw()

    @contextmanager
    def refusing(self, title: str, value: str | None = None) -> Iterator[None]:
        """If a question can't be asked, show why in its place: its answer may be on its way."""

        async def ignored(answer: str) -> None:
            pass

        try:
            yield
        except UserError as error:
            self.ask(Question(title, "", ignored, value, error=sentence(error)))

    async def typed(self, text: str) -> None:
        if self.question and self.question.typed:
            await self.question.typed(text)

    async def answer(self, answer: str) -> None:
        if not (question := self.question):
            return
        if question.value is not None:
            untouched = self.field.value == printable(question.value)
            answer = question.value if untouched else self.field.value
            question = question._replace(value=answer)
        elif question.choices:
            answer = answer.lower() or question.choices[question.chosen].key
            if answer not in dict(question.choices):
                return
        self._close()
        try:
            await question.answered(answer)
        except StoreError as error:
            self.page.say(error)
        except UserError as error:  # Ask again, so that the next keys are still no commands.
            self.ask(question._replace(error=sentence(error)))

    async def cancel(self) -> None:
        if question := self.question:
            self._close()
            if question.typed:
                with self.page.shell.reporting():
                    await question.answered("")

    def _close(self) -> None:
        self.question = None
        self.page.focus_on(self.page.pane)

    def titles(self) -> Titles:
        return Titles(self.question.title if self.question else "")

    def lines(self, width: int, height: int = 0) -> list[Line]:
        """The last line is the one that takes the answer."""
        if not (question := self.question):
            return []
        lines = paragraph(question.error, width - 2, BAD) if question.error else []
        lines += paragraph(question.text, width - 2) if question.text else []
        for number, (name, text) in enumerate(question.choices):
            mark, style = ("▶", REVERSE) if number == question.chosen else (" ", PLAIN)
            row = f"{mark} {name}  {text}"
            lines.append([Span(fitted(row, width - 2), style, f"screen.answer({name!r})")])
        if question.value is not None:
            lines.append([Span(">".ljust(self.field_width(width + 2) + 2)), *BUTTONS])
        elif question.keys:
            lines.append([Span(f"{k} ", action=f"screen.answer({k!r})") for k in question.keys])
            lines[-1] += BUTTONS[-2:]
        return [[Span(" "), *line] for line in (lines[-height:] if height else lines)]

    @staticmethod
    def field_width(width: int) -> int:
        return max(width - FIELD_INDENT - 16, 8)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key == "tab" or (character is not None and character.isprintable())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self.question and self.question.choices)

    def action_choose(self, step: int) -> None:
        if question := self.question:
            chosen = (question.chosen + step) % len(question.choices)
            self.question = question._replace(chosen=chosen)
            self.redraw()

    async def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            await self.answer(event.character)
        elif event.key == "tab":
            event.stop()
