"""The export dialogs, opened by `x`, which ask for a format and then for a path."""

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

CLIPBOARD = "-"  # Typing this instead of a path exports to the clipboard.
# Text typed after the path and this option limits the export to that text's characters.
ONLY = " --only "
# The most bytes to copy. Many terminals ignore a clipboard request that is over 100,000 bytes in
# base 64.
CLIPBOARD_LIMIT = 74_000


async def ask_export(page: Page) -> None:
    """Ask which format to export the current font in, or whether to export the whole library."""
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


async def _ask_where(page: Page, font: str | None, chosen_format: str) -> None:
    """Ask for a path and export `font` there, or all fonts if it is None.

    The format is `chosen_format`, unless the path's suffix names another.
    """
    library = page.session.library
    suffix = formats.WRITERS[chosen_format].suffix

    async def write(text: str) -> None:
        where, has_only, only = text.partition(ONLY)
        render = partial(library.render, font=font, only=unquoted(only) if has_only else None)
        if where.strip() == CLIPBOARD:
            return await _copy(page, await asyncio.to_thread(render, chosen_format), font)
        path = Path(typed_path(where))
        if not (path.suffix or os.path.isdir(path)):  # noqa: PTH112 (Path.is_dir can raise)
            path = path.with_name(path.name + suffix)
        suffix_agrees = path.suffix.lower() in ("", suffix)
        format = chosen_format if suffix_agrees else formats.format_for(str(path))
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
    # Several formats write .h files, so put the format in the file's name.
    if suffix == ".h" and chosen_format != "c":
        stem += f"-{chosen_format}"
    text = f"Type the file's path, or {CLIPBOARD} to copy it to the clipboard. "
    text += f"For only some characters, add{ONLY}and a text."
    page.ask(Question("Export", text, write, stem + suffix, suggester=Paths()))


async def _copy(page: Page, rendered: formats.Rendered, font: str | None) -> None:
    if len(rendered.text.encode()) > CLIPBOARD_LIMIT:
        raise UserError("this is too much for a terminal's clipboard; give a path")
    page.app.copy_to_clipboard(rendered.text)
    await _report(page, rendered, "your terminal's clipboard", font)


async def _report(page: Page, rendered: formats.Rendered, where: str, font: str | None) -> None:
    """Say what was exported, and list the unfinished drawings that the export left out."""
    editor = page.editor

    def left_out() -> str:
        with suppress(StoreError):  # A library on a read-only disk can still be exported.
            editor.save()
        unsaved = [place for place, work in editor.state.works.items() if work.unsaved]
        return left_out_note(editor.library.store, font, unsaved)

    page.say(rendered.note(where, await asyncio.to_thread(left_out)))
