"""Reading files in the background, with a progress bar that escape cancels."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from som_tui.errors import UserError
from som_tui.progress import Cancelled, Job, Progress
from som_tui.ui.background import background
from som_tui.ui.page import Page

# The seconds for which keys wait for a job, before the job moves to the background.
KEYS_WAIT = 0.3
UPDATE = 0.1  # The seconds between updates of the progress bar.
Result = TypeVar("Result")


async def run_job(
    page: Page, work: Callable[[Progress], Result], finish: Callable[[Result], Awaitable[str]]
) -> None:
    """Run `work` in a thread. `finish` then shows its result, and returns the status message.

    Quick work ends before the next key acts. Slower work goes on in the background.
    """
    if page.session.job:
        raise UserError("a file is still being read; wait for it, or cancel it with escape")
    job = Job()

    @background("job", exclusive=False)
    async def show_progress(page: Page) -> None:
        while not running.done():
            page.say(f"{job.status}  escape cancels", lasting=True)
            await asyncio.wait([running], timeout=UPDATE)
        page.session.job = None
        try:
            page.say(await finish(running.result()), logged=True)
        except Cancelled:
            page.say("Cancelled. Nothing was stored.")

    running = asyncio.ensure_future(asyncio.to_thread(work, job))
    await asyncio.wait([running], timeout=KEYS_WAIT)
    if running.done():
        page.say(await finish(running.result()))
    else:
        page.session.job = job
        show_progress(page)
