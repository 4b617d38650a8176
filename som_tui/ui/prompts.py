"""Dialogs that ask for a name, a choice or a character. While one is open, no key is a command."""

from collections.abc import Awaitable, Callable, Mapping
from string import ascii_lowercase
from typing import Self

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, OptionList, Static

from som_tui.characters import ASCII, checked_character
from som_tui.sample import printable
from som_tui.ui.focus import AlwaysFocused
from som_tui.ui.keys import key
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.text import Line, button, clickable, spaced
from som_tui.ui.theme import BOLD, FAINT, PRIMARY

Answered = Callable[[str], Awaitable[None]]


async def ignored(answer: str) -> None:
    """For a question that can't be asked. It opens all the same, as its answer may be coming."""


class Prompt(ModalScreen[str | None], AlwaysFocused[str | None], inherit_bindings=False):
    """The app calls `answered` once this has closed, and asks again if that raises `UserError`."""

    BINDINGS = [key("escape", "cancel", ""), key("enter", "answer", "")]
    DEFAULT_CSS = """
    Prompt, Prompt:ansi { background: transparent; }
    Prompt > VerticalGroup { dock: bottom; max-height: 100%; border: heavy $border; padding: 0 1;
        border-title-color: ansi_default; border-title-style: bold; background: $surface; }
    Prompt #error { color: $error; text-style: bold; }
    Prompt #buttons { height: 1; }
    """

    def __init__(self, title: str, text: str, answered: Answered, error: str = "") -> None:
        super().__init__()
        self.heading, self.text, self.answered, self.error = title, text, answered, error

    def again(self, answer: str, error: str) -> Self:
        raise NotImplementedError

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> list[Segment]:
        ok = button("enter OK", "screen.answer", PRIMARY)
        return [ok, button("esc Cancel", "screen.cancel")]

    def compose(self) -> ComposeResult:
        with VerticalGroup() as box:
            set_titles(box, self.heading)
            for id, text in (("error", self.error), ("text", self.text)):
                if text:
                    yield Static(Content(printable(text)), id=id)
            yield from self.fields()
            yield (buttons := Lines(id="buttons"))
        buttons.show(lambda width, height: [spaced(self.buttons())])

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None), scroll_visible=False)

    def action_cancel(self) -> None:
        self.close(None)

    def close(self, answer: str | None) -> None:
        if self.is_active:
            self.dismiss(answer)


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
        """No path starts with a space, so that adds an option to the path that is offered."""
        if self.suggester and text.startswith(" ") and abs(end - start) == len(self.value):
            start = end = len(self.value)
        super().replace(text, start, end)

    async def action_complete(self) -> None:
        """It asks afresh, since a tab that was typed ahead comes before the suggestion shows."""
        if self.suggester and (completed := await self.suggester.get_suggestion(self.value)):
            self.value = completed
        self.action_end()


class TextPrompt(Prompt):
    """Typing replaces the `value` that it offers. `typed` is told of each change."""

    def __init__(
        self,
        title: str,
        text: str,
        answered: Answered,
        value: str = "",
        suggester: Suggester | None = None,
        typed: Callable[[str], None] | None = None,
        error: str = "",
    ) -> None:
        super().__init__(title, text, answered, error)
        self.value, self.suggester, self.typed = value, suggester, typed
        self.field = Field(
            printable(value), suggester=suggester, compact=True, select_on_focus=False
        )
        self.field.cursor_blink = False

    def again(self, answer: str, error: str) -> Self:
        return type(self)(
            self.heading, self.text, self.answered, answer, self.suggester, self.typed, error
        )

    def fields(self) -> ComposeResult:
        yield self.field

    def on_mount(self) -> None:
        self.field.select_all()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.typed:
            self.typed(event.value)

    def action_cancel(self) -> None:
        """What has been typed has had its effect already, so an empty answer takes it back."""
        self.close("" if self.typed else None)

    def action_answer(self) -> None:
        untouched = self.field.value == printable(self.value)
        self.close(self.value if untouched else self.field.value)


class Choices(OptionList, inherit_bindings=False):
    BINDINGS = [key("up", "cursor_up", ""), key("down", "cursor_down", "")]
    DEFAULT_CSS = """
    Choices, Choices:focus { max-height: 12; background-tint: transparent; background: $surface;
        text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1; }
    Choices > .option-list--option-highlighted {
        color: ansi_black !important; background: $primary !important;
        text-style: underline !important; }
    Choices:nocolor > .option-list--option-highlighted { text-style: bold underline !important; }
    """

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()


class ChoicePrompt(Prompt):
    """`choices` gives the text for each key. enter takes the one that is highlighted."""

    def __init__(
        self,
        title: str,
        text: str,
        answered: Answered,
        choices: Mapping[str, str],
        chosen: int = 0,
        error: str = "",
    ) -> None:
        super().__init__(title, text, answered, error)
        self.choices = choices
        rows = (Content.assemble((f" {k}  ", "bold"), printable(t)) for k, t in choices.items())
        self.options = Choices(*rows, compact=True)
        self._chosen = chosen

    def again(self, answer: str, error: str) -> Self:
        chosen = list(self.choices).index(answer)
        return type(self)(self.heading, self.text, self.answered, self.choices, chosen, error)

    def fields(self) -> ComposeResult:
        yield self.options

    def on_mount(self) -> None:
        self.options.highlighted = self._chosen

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            if event.character.lower() in self.choices:
                self.close(event.character.lower())

    def on_option_list_option_selected(self) -> None:
        self.action_answer()

    def action_answer(self) -> None:
        self.close(list(self.choices)[self.options.highlighted or 0])


def yes_or_no(
    title: str, text: str, no: str, yes: str, then: Callable[[], Awaitable[None]]
) -> Prompt:
    """No comes first, so that enter alone does no harm."""

    async def answered(answer: str) -> None:
        if answer == "y":
            await then()

    return ChoicePrompt(title, text, answered, {"n": f"No, {no}", "y": f"Yes, {yes}"})


class Characters(Lines, can_focus=True):
    """The characters that a mouse can choose from. It takes every printable key."""

    DEFAULT_CSS = "Characters { height: 3; }"

    def lines(self, width: int, height: int) -> list[Line]:
        cells = [Segment(f"{c} ", clickable(f"screen.pick({ord(c)})", BOLD)) for c in (*ASCII, "°")]
        return [cells[:36], cells[36:62], cells[62:]]

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()


class CharacterPrompt(Prompt):
    """One key answers it. Unless it is `exact`, a to z stand for the capitals."""

    def __init__(
        self, title: str, text: str, answered: Answered, exact: bool = True, error: str = ""
    ) -> None:
        async def checked(answer: str) -> None:
            await answered(checked_character(answer))

        super().__init__(title, text, checked, error)
        self.exact = exact

    def again(self, answer: str, error: str) -> Self:
        return type(self)(self.heading, self.text, self.answered, self.exact, error)

    def fields(self) -> ComposeResult:
        yield Characters()

    def buttons(self) -> list[Segment]:
        hint = " A typed letter is its capital. For a small one, start with T."
        return [*super().buttons()[1:], Segment("" if self.exact else hint, FAINT)]

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and (typed := event.character):
            event.stop()
            self.close(typed.upper() if typed in ascii_lowercase and not self.exact else typed)

    def on_paste(self, event: events.Paste) -> None:
        self.close(event.text.strip())

    def action_pick(self, code: int) -> None:
        self.close(chr(code))

    def action_answer(self) -> None:
        """enter is no character."""
