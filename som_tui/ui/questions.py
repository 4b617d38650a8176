"""Questions for the prompt dialog, which asks for a text, a choice from a list, or a character."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from textual.suggester import Suggester

Act = Callable[[], Awaitable[None]]
Answered = Callable[[str], Awaitable[None]]


async def ignored(answer: str = "") -> None:
    """Do nothing with an answer, as for a No, or a dialog that only shows an error."""


class Choice(NamedTuple):
    """A row in the prompt's list: its text, what choosing it runs, and a key that chooses it."""

    text: str
    act: Act
    key: str = ""


class Question(NamedTuple):
    """A question for the prompt. With no `field` and no `choices`, it asks for one character.

    If acting on the answer raises `UserError`, the question is asked again with that `error`.
    """

    title: str
    text: str
    answered: Answered = ignored
    field: str | None = None  # The initial text of the text field, or None for no field.
    # This function returns the choices to list for the text typed so far.
    choices: Callable[[str], Sequence[Choice]] | None = None
    chosen: int = 0  # The index of the choice that is highlighted at first.
    suggester: "Suggester | None" = None
    # This is called with the field's text after each edit.
    typed: Callable[[str], object] | None = None
    hint: str = ""
    error: str = ""


def one_of(title: str, text: str, choices: Sequence[Choice], chosen: int = 0) -> Question:
    """Return a question with a fixed list of choices and no text field."""
    return Question(title, text, choices=lambda typed: choices, chosen=chosen)


def yes_or_no(title: str, text: str, no: str, yes: str, then: Act) -> Question:
    """Return a question that runs `then` on Yes. No comes first, so that enter alone is safe."""
    return one_of(
        title, text, [Choice(f"No, {no}", ignored, "n"), Choice(f"Yes, {yes}", then, "y")]
    )
