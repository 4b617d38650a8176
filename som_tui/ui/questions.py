"""What the app can ask: a text, one of some choices, or a character. `prompt.py` shows it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from textual.suggester import Suggester

Act = Callable[[], Awaitable[None]]
Answered = Callable[[str], Awaitable[None]]


async def ignored(answer: str = "") -> None:
    """Do nothing with an answer, as for a No, or a dialog that only shows an error."""


class Choice(NamedTuple):
    text: str
    act: Act
    key: str = ""


class Question(NamedTuple):
    """What the prompt asks. With no `field` and no `choices`, it asks for one character.

    If acting on the answer raises `UserError`, the question is asked again with that `error`.
    """

    title: str
    text: str
    answered: Answered = ignored
    field: str | None = None  # what its text field offers; typing replaces that
    choices: Callable[[str], Sequence[Choice]] | None = None  # for the text that has been typed
    chosen: int = 0  # the choice that enter takes at first
    suggester: "Suggester | None" = None
    typed: Callable[[str], object] | None = None  # told of each change to the field
    hint: str = ""
    error: str = ""


def one_of(title: str, text: str, choices: Sequence[Choice], chosen: int = 0) -> Question:
    """A question with a fixed list of choices and no text field."""
    return Question(title, text, choices=lambda typed: choices, chosen=chosen)


def yes_or_no(title: str, text: str, no: str, yes: str, then: Act) -> Question:
    """Ask before running `then`. No is the first choice, so that enter alone does no harm."""
    return one_of(
        title, text, [Choice(f"No, {no}", ignored, "n"), Choice(f"Yes, {yes}", then, "y")]
    )
