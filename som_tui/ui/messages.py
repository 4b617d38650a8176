"""What any widget or screen can ask of the app, by posting a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from textual.message import Message
from textual.message_pump import MessagePump

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.views.tree import Key
from som_tui.ui.questions import Question


@dataclass
class Say(Message):
    """Show a message on the status line. The fields are those of `Status.say`."""

    text: str | UserError
    lasting: bool = False
    logged: bool = False


@dataclass
class Ask(Message):
    """Open the prompt with a question."""

    question: Question


@dataclass
class ShowInTree(Message):
    """Go to the tree, and narrow it to some samples under a title."""

    query: Query
    title: str


@dataclass
class GoToInTree(Message):
    """Go to the tree, and put its cursor on a character's or a font's branch."""

    branch: Key


@contextmanager
def reporting(node: MessagePump) -> Iterator[None]:
    """Show a `UserError`. Actions and background work get this already; handlers don't."""
    try:
        yield
    except UserError as error:
        node.post_message(Say(error))
