"""Reading a file that a person names: to import it, to identify its font, or to score it."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn

from som_tui.errors import UserError
from som_tui.formats import Loaded
from som_tui.library import Edit
from som_tui.library.changes.importing import ImportSummary
from som_tui.library.compare.identify import Identified
from som_tui.options import Options, add_file_options
from som_tui.progress import Progress
from som_tui.sample import counted
from som_tui.ui.dialogs.paths import Paths, typed_path
from som_tui.ui.jobs import Result, run_job
from som_tui.ui.page import Page
from som_tui.ui.questions import Question
from som_tui.ui.text import listed, shortened

WHICH = "Type the path of a font, an image, a file of letters or a folder; tab completes it."
OPTIONS = "--characters SET, --size WxH, --ink dark, --ink light or --force"
MOST_TEXT = 160  # characters of notes, or of a picture's text, that the status line shows


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; after the path, add --unlabelled, --font NAME, {OPTIONS}")


def parsed(text: str) -> Namespace:
    """Parse what was typed: a path, which may have spaces, then options of `som-tui import`."""
    path, *rest = re.split(r" (?=--[a-z]{4})", text.strip(), maxsplit=1)
    parser = _Parser(add_help=False)
    add_file_options(parser, importing=True)
    try:
        return parser.parse_args(shlex.split("".join(rest)), Namespace(path=typed_path(path)))
    except ValueError as error:
        parser.error(str(error))


async def load(
    page: Page,
    options: Namespace,
    work: Callable[[Loaded, Progress], Result],
    finish: Callable[[Result], Awaitable[str]],
    importing: bool = False,
) -> None:
    """Load the path in `options` and run `work` on its glyphs, as one background job.

    `finish` makes the status message from the result, and the load's notes are added to it.
    """
    file_options = Options.of(options, importing)._replace(pipes=False)

    def load_and_work(progress: Progress) -> tuple[Loaded, Result]:
        loaded = page.session.library.load(options.path, options=file_options, progress=progress)
        return loaded, work(loaded, progress)

    async def message_with_notes(done: tuple[Loaded, Result]) -> str:
        loaded, result = done
        page.session.notes = notes = loaded.problems + loaded.notes
        if len(" ".join(notes)) > MOST_TEXT:  # The help has room for them all.
            failed = f"{counted(len(loaded.problems), 'file')} failed. " if loaded.problems else ""
            notes = [f"{failed}Press ? for {counted(len(notes), 'note')} on what was read."]
        return " ".join([await finish(result), *notes])

    await run_job(page, load_and_work, message_with_notes)


def ask_import(page: Page) -> None:
    """Ask for a path, and import it."""

    async def start(text: str) -> None:
        options = parsed(text)

        def work(loaded: Loaded, progress: Progress) -> tuple[Edit, int]:
            edit = page.session.library.import_samples(
                loaded, options.unlabelled, options.font, options.characters, progress
            )
            return edit, len(loaded.samples)

        await load(page, options, work, finish, importing=True)

    async def finish(result: tuple[Edit, int]) -> str:
        edit, given = result
        await page.session.record_import(edit)
        summary = ImportSummary.of(edit, given)
        return f"{summary} ] starts the review." if summary.to_look_at else str(summary)

    text = f"{WHICH} After it, --unlabelled lets the network sort the glyphs by itself; "
    text += f"or add --font NAME, {OPTIONS}."
    page.ask(Question("Import", text, start, "", suggester=Paths()))


def ask_identify(page: Page) -> None:
    """Ask for a screenshot, and show its text and its font."""

    async def start(text: str) -> None:
        options = parsed(text)
        file_options = Options.of(options, importing=False)._replace(pipes=False)
        await run_job(
            page, partial(page.session.library.identify, options.path, file_options), finish
        )

    async def finish(found: Identified) -> str:
        text = shortened(" / ".join(found.text.splitlines()), MOST_TEXT)
        others = [f"{font} ({cells:g})" for font, cells in found.fonts[1:]]
        then = [f"Then {listed(others, 3)}."] if others else []
        return " ".join([f'It says "{text}".', found.verdict, *then, *found.notes])

    text = "Type the path of a screenshot of pixel text; tab completes it. Nothing is stored."
    page.ask(Question("Identify", text, start, "", suggester=Paths()))
