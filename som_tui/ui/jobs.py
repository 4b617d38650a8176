"""Long work: it runs behind the keys, shows a progress bar, and escape cancels it."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from som_tui.errors import UserError
from som_tui.progress import Cancelled, Progress, progress_line

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

BRIEF = 0.3  # seconds that keys wait for the work before it goes on behind them
UPDATE = 0.1  # seconds between updates of the bar
Result = TypeVar("Result")


async def run_job(
    app: "SomApp", work: Callable[[Progress], Result], finish: Callable[[Result], Awaitable[None]]
) -> None:
    if app.cancel_job:
        raise UserError("a file is still being read; wait for it, or cancel it with escape")
    cancelled, status = threading.Event(), "Reading"

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal status
        if cancelled.is_set():
            raise Cancelled
        status = progress_line(stage, done, total)

    async def follow() -> None:
        pages = set()
        while not running.done():
            pages.add(app.page)
            app.page.say(f"{status}  escape cancels", lasting=True)
            await asyncio.wait([running], timeout=UPDATE)
        app.cancel_job = None
        for page in pages:
            page.notice.show("")
        with app.reporting():
            try:
                await finish(running.result())
            except Cancelled:
                app.page.say("Cancelled. Nothing was stored.")
        app.page.notice.lasting = True  # The person may be typing, and must not miss it.

    running = asyncio.ensure_future(asyncio.to_thread(work, progress))
    await asyncio.wait([running], timeout=BRIEF)
    if running.done():
        await finish(running.result())
    else:
        app.cancel_job = cancelled.set
        app.run_worker(follow())
