"""The messages that a widget or a screen can post to make the app do something."""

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
    """A request to show text on the status line. `Status.say` explains the fields."""

    text: str | UserError
    lasting: bool = False
    logged: bool = False


@dataclass
class Ask(Message):
    """A request to open the prompt dialog with a question."""

    question: Question


@dataclass
class ShowInTree(Message):
    """A request to show the Draw screen's tree with only the samples that match `query`."""

    query: Query
    title: str


@dataclass
class GoToInTree(Message):
    """A request to show the Draw screen's tree with its cursor on a character or a font."""

    branch: Key


@contextmanager
def reporting(node: MessagePump) -> Iterator[None]:
    """Catch a `UserError` in the `with` block, and show it on the status line.

    Message handlers need this. Actions and `@background` methods are already wrapped in it.
    """
    try:
        yield
    except UserError as error:
        node.post_message(Say(error))
