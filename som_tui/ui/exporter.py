"""The `x` key: choose what to export and how, then where."""

import asyncio
import re
from typing import TYPE_CHECKING

from som_tui import formats
from som_tui.errors import UserError
from som_tui.formats.reports import export_note
from som_tui.library import Query
from som_tui.sample import counted
from som_tui.ui.paths import Paths, typed_path
from som_tui.ui.text import shortened
from som_tui.ui.widgets.prompt import Choice, Question

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

CLIPBOARD = "-"  # in place of a path
CLIPBOARD_LIMIT = 74_000  # bytes; many terminals drop an OSC 52 of more than 100,000 in base 64


async def ask(app: "SomApp") -> None:
    font = _font_in_view(app)
    samples = len(await asyncio.to_thread(app.session.library.ids, Query(font=font), "font"))
    offers: dict[str, tuple[str | None, str]] = {}
    choices = []
    for name, writer in formats.WRITERS.items() if samples else ():
        offers[name[0]] = font, name
        choices.append(Choice(name[0], f"'{shortened(font, 14)}' as {writer.description}"))
    offers |= {"a": (None, "jsonl"), "l": (None, "text")}
    choices += [Choice("a", "All fonts as JSON Lines: a backup"), Choice("l", "All fonts as text")]

    async def chosen(answer: str) -> None:
        await _ask_where(app, *offers[answer])

    text = f"'{font}' has {counted(samples, 'sample')}. For another font, select it in the tree."
    app.page.ask(Question("Export", text, chosen, choices=choices))


def _font_in_view(app: "SomApp") -> str:
    """The font that is selected in the tree, or else the one in hand."""
    draw = app.draw
    if draw.reviewing and draw.sample and draw.sample.id > 0:
        return draw.sample.font
    if draw.reviewing and draw.letters.row and draw.letters.outline.view.grouping == "font":
        return draw.letters.row.branch.name or app.session.drawing.font
    return app.session.drawing.font


async def _ask_where(app: "SomApp", font: str | None, offered: str) -> None:
    samples = await asyncio.to_thread(app.session.library.samples, Query(font=font))
    rendered = await asyncio.to_thread(formats.render, samples, offered)
    suffix = formats.WRITERS[offered].suffix

    async def write(text: str) -> None:
        if text.strip() == CLIPBOARD:
            if len(rendered.text.encode()) > CLIPBOARD_LIMIT:
                raise UserError("this is too much for a terminal's clipboard; give a path")
            app.copy_to_clipboard(rendered.text)
            return app.page.say(export_note(rendered, "your terminal's clipboard"))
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

        async def replace(answer: str) -> None:
            if answer == "y":
                await save(force=True)

        try:
            return await save(force=False)
        except formats.Exists:
            choices = [Choice("n", "No, keep it"), Choice("y", "Yes, replace it")]
            return app.page.ask(
                Question("Export", f"{path} exists. Replace it?", replace, choices=choices)
            )

    stem = re.sub(r"\W+", "-", font or "som-tui").strip("-")[:60] or "font"
    text = f"Type the file's path, or {CLIPBOARD} to copy it to the clipboard."
    app.page.ask(Question("Export", text, write, stem + suffix, suggester=Paths()))
