"""Long work: it runs behind the keys, shows a progress bar, and escape cancels it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from som_tui.errors import UserError
from som_tui.progress import Cancelled, Job, Progress
from som_tui.ui.messages import reporting
from som_tui.ui.page import Page

KEYS_WAIT = 0.3  # seconds that keys wait for the work before it goes on behind them
UPDATE = 0.1  # seconds between updates of the bar
Result = TypeVar("Result")


async def run_job(
    page: Page, work: Callable[[Progress], Result], finish: Callable[[Result], Awaitable[str]]
) -> None:
    """`work` runs in a thread. `finish` then shows its result, and returns what to say."""
    if page.session.job:
        raise UserError("a file is still being read; wait for it, or cancel it with escape")
    job = Job()

    async def follow() -> None:
        while not running.done():
            page.say(f"{job.status}  escape cancels", lasting=True)
            await asyncio.wait([running], timeout=UPDATE)
        page.session.job = None
        try:  # The person may be typing, and must not miss what is said.
            with reporting(page):
                page.say(await finish(running.result()), lasting=True)
        except Cancelled:
            page.say("Cancelled. Nothing was stored.")

    running = asyncio.ensure_future(asyncio.to_thread(work, job))
    await asyncio.wait([running], timeout=KEYS_WAIT)
    if running.done():
        page.say(await finish(running.result()))
    else:
        page.session.job = job
        page.run_worker(follow(), group="job")
