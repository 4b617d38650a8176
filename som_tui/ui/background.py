"""The `@background` decorator, which runs a widget's method without making keys wait for it.

A call that may wait for the disk goes in a thread, as `await asyncio.to_thread(...)`. Keys that are
typed meanwhile wait for it and so stay in order, unless the method is marked `@background`.
"""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from textual.dom import DOMNode
from textual.worker import Worker

from som_tui.ui.messages import reporting

Node = TypeVar("Node", bound=DOMNode)
Arguments = ParamSpec("Arguments")


def background(
    group: str, exclusive: bool = True
) -> Callable[
    [Callable[Concatenate[Node, Arguments], Awaitable[None]]],
    Callable[Concatenate[Node, Arguments], Worker[None]],
]:
    """Make a widget's async method start a Textual worker, and return at once.

    A `UserError` that the method raises is shown on the status line. If `exclusive`, a call cancels
    the widget's earlier workers in the same `group`.
    """

    def decorate(
        method: Callable[Concatenate[Node, Arguments], Awaitable[None]],
    ) -> Callable[Concatenate[Node, Arguments], Worker[None]]:
        @wraps(method)
        def start(node: Node, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Worker[None]:
            work = partial(_run_and_report, node, partial(method, node, *args, **kwargs))
            return node.run_worker(work, method.__name__, group, exclusive=exclusive)

        return start

    return decorate


async def _run_and_report(node: DOMNode, work: Callable[[], Awaitable[None]]) -> None:
    with reporting(node):
        await work()
