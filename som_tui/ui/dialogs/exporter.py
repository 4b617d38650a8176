"""The `x` key: choose what to export and how, then where."""

import asyncio
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from som_tui import formats
from som_tui.editor.unfinished import left_out_note
from som_tui.errors import UserError
from som_tui.library import Query, StoreError
from som_tui.sample import counted
from som_tui.ui.dialogs.paths import Paths, typed_path, unquoted
from som_tui.ui.page import Page
from som_tui.ui.questions import Choice, Question, one_of, yes_or_no

CLIPBOARD = "-"  # in place of a path
ONLY = " --only "  # after the path; all that follows is its text
CLIPBOARD_LIMIT = 74_000  # bytes; many terminals drop an OSC 52 of more than 100,000 in base 64


async def ask_export(page: Page) -> None:
    font, ask = page.font_name, partial(_ask_where, page)
    samples = await asyncio.to_thread(page.session.library.count, Query(font=font))

    choices = [
        Choice(f"This font as {writer.description}", partial(ask, font, format), writer.key)
        for format, writer in formats.WRITERS.items()
        if samples
    ]
    choices.append(Choice("All fonts as JSON Lines: a backup", partial(ask, None, "jsonl"), "a"))
    choices.append(Choice("All fonts as text", partial(ask, None, "text"), "l"))
    text = f"'{font}' has {counted(samples, 'sample')}. To export another font, go to it first."
    page.ask(one_of("Export", text, choices))


async def _ask_where(page: Page, font: str | None, offered: str) -> None:
    library = page.session.library
    suffix = formats.WRITERS[offered].suffix

    async def write(text: str) -> None:
        where, asked, only = text.partition(ONLY)
        render = partial(library.render, font=font, only=unquoted(only) if asked else None)
        if where.strip() == CLIPBOARD:
            return await _copy(page, await asyncio.to_thread(render, offered), font)
        path = Path(typed_path(where))
        if not (path.suffix or os.path.isdir(path)):  # noqa: PTH112 (Path's can raise)
            path = path.with_name(path.name + suffix)
        is_offered = path.suffix.lower() in ("", suffix)
        format = offered if is_offered else formats.format_for(str(path))
        rendered = await asyncio.to_thread(render, format)

        async def save(force: bool) -> None:
            store = library.store.path
            await asyncio.to_thread(formats.save, path, rendered.data, force, store, pipes=False)
            await _report(page, rendered, str(path.absolute()), font)

        try:
            return await save(force=False)
        except formats.Exists:
            question, replace = f"{path} exists. Replace it?", partial(save, force=True)
            return page.ask(yes_or_no("Export", question, "keep it", "replace it", replace))

    stem = re.sub(r"\W+", "-", font or "som-tui").strip("-")[:60] or "font"
    if suffix == ".h" and offered != "c":  # There are several kinds of header.
        stem += f"-{offered}"
    text = f"Type the file's path, or {CLIPBOARD} to copy it to the clipboard. "
    text += f"For only some characters, add{ONLY}and a text."
    page.ask(Question("Export", text, write, stem + suffix, suggester=Paths()))


async def _copy(page: Page, rendered: formats.Rendered, font: str | None) -> None:
    if len(rendered.text.encode()) > CLIPBOARD_LIMIT:
        raise UserError("this is too much for a terminal's clipboard; give a path")
    page.app.copy_to_clipboard(rendered.text)
    await _report(page, rendered, "your terminal's clipboard", font)


async def _report(page: Page, rendered: formats.Rendered, where: str, font: str | None) -> None:
    """Say what was exported, and which unfinished drawings, of any app, were left out."""
    editor = page.editor

    def left_out() -> str:
        with suppress(StoreError):  # A library on a read-only disk can still be exported.
            editor.save()
        unsaved = [place for place, work in editor.state.works.items() if work.unsaved]
        return left_out_note(editor.library.store, font, unsaved)

    page.say(rendered.note(where, await asyncio.to_thread(left_out)))
