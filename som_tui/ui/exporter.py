"""The `x` key: choose what to export and how, then where."""

import asyncio
import re
from functools import partial
from typing import TYPE_CHECKING

from som_tui import formats
from som_tui.errors import UserError
from som_tui.formats.reports import export_note
from som_tui.library import Query
from som_tui.sample import counted
from som_tui.ui.paths import Paths, typed_path
from som_tui.ui.text import shortened
from som_tui.ui.widgets.prompt import Choice, Question, yes_or_no

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

CLIPBOARD = "-"  # in place of a path
CLIPBOARD_LIMIT = 74_000  # bytes; many terminals drop an OSC 52 of more than 100,000 in base 64


async def ask(app: "SomApp") -> None:
    font = (app.draw.reviewing and app.draw.font) or app.session.drawing.font
    samples = len(await asyncio.to_thread(app.session.library.ids, Query(font=font), "font"))
    offers: dict[str, tuple[str | None, str]] = {}
    choices = []
    for name, writer in formats.WRITERS.items() if samples else ():
        offers[writer.key] = font, name
        choices.append(Choice(writer.key, f"'{shortened(font, 14)}' as {writer.description}"))
    offers |= {"a": (None, "jsonl"), "l": (None, "text")}
    choices += [Choice("a", "All fonts as JSON Lines: a backup"), Choice("l", "All fonts as text")]

    async def chosen(answer: str) -> None:
        await _ask_where(app, *offers[answer])

    text = f"'{font}' has {counted(samples, 'sample')}. For another font, select it in the tree."
    app.page.ask(Question("Export", text, chosen, choices=choices))


async def _ask_where(app: "SomApp", font: str | None, offered: str) -> None:
    samples = await asyncio.to_thread(app.session.library.samples, Query(font=font))
    rendered = await asyncio.to_thread(formats.render, samples, offered)
    suffix = formats.WRITERS[offered].suffix

    async def write(text: str) -> None:
        if text.strip() == CLIPBOARD:
            if len(rendered.text.encode()) > CLIPBOARD_LIMIT:
                raise UserError("this is too much for a terminal's clipboard; give a path")
            app.copy_to_clipboard(rendered.text)
            app.page.say(export_note(rendered, "your terminal's clipboard"))
            return
        path = typed_path(text)
        if not path.suffix and not path.is_dir():
            path = path.with_suffix(suffix)
        name = formats.format_for(str(path))
        result = (
            rendered if name == offered else await asyncio.to_thread(formats.render, samples, name)
        )

        async def save(force: bool) -> None:
            await asyncio.to_thread(formats.save, path, result.text, force)
            app.page.say(export_note(result, str(path)))

        try:
            await save(force=False)
        except formats.Exists:
            text, replace = f"{path} exists. Replace it?", partial(save, force=True)
            app.page.ask(yes_or_no("Export", text, "keep it", "replace it", replace))

    stem = re.sub(r"\W+", "-", font or "som-tui").strip("-")[:60] or "font"
    text = f"Type the file's path, or {CLIPBOARD} to copy it to the clipboard."
    app.page.ask(Question("Export", text, write, stem + suffix, suggester=Paths()))
