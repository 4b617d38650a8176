"""Whether the app is still at work on something.

This is the one place that looks inside Textual, which has no public way to ask. Sending every
widget a message and waiting for the answers would cost milliseconds a key. Textual is held to
one minor version, and tests/ui/terminal/test_order.py fails if these names change.
"""

import asyncio
from typing import Any

from textual.app import App
from textual.message_pump import MessagePump


def handling_messages(app: App[Any], app_task: asyncio.Task[Any]) -> bool:
    """Whether the app or any widget has a message waiting, or is in the middle of one."""
    return _at_work(app, app_task) or any(_at_work(node, node._task) for node in app._registry)


def awaiting_frame(app: App[Any]) -> bool:
    """Whether the next frame will move widgets, or run what `call_after_refresh` has put off."""
    return any(
        screen._layout_required or screen._scroll_required or screen._callbacks
        for screen in app.screen_stack[-1:]
    )


def _at_work(node: MessagePump, task: asyncio.Task[Any] | None) -> bool:
    if task is None or task.done():
        return False
    step: Any = task.get_coro()
    while step is not None:
        if getattr(step, "__name__", "") == "_get_message":
            return node.message_queue_size > 0
        step = getattr(step, "cr_await", None)
    return True
