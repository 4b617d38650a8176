"""The font picker, opened by `f`, which opens a font or starts a new one."""

import asyncio
from functools import partial
from itertools import chain, count

from som_tui.builtin import builtin_fonts
from som_tui.editor import Editor
from som_tui.font import Font
from som_tui.sample import font_name
from som_tui.ui.page import Page
from som_tui.ui.questions import Choice, Question

HINT = "Type a name. The arrows choose among the fonts that have it."


async def ask_font(page: Page) -> None:
    """Open the prompt that lists the library's fonts and the ways to start a new one."""
    session, current = page.session, page.session.editor.font
    unfinished = {place.font for place in session.editor.unfinished()}
    names = sorted(
        unfinished.union(await asyncio.to_thread(session.library.fonts)), key=str.casefold
    )
    originals: dict[str, Font | str] = {}
    if current.glyphs:
        originals[f"a copy of '{current.name}'"] = current.name
    for font in builtin_fonts().values():
        letter_o = font.placed()["O"]
        originals[f"built-in {font.name}, {letter_o.width}x{letter_o.ascent}"] = font

    async def go(name: str, original: Font | str | None = None) -> None:
        await session.change(Editor.open_font, font_name(name), original)

    def choices(typed: str) -> list[Choice]:
        """Return the choices for a typed name. The first opens or starts exactly that font."""
        name = typed.strip()
        wanted = "" if name == current.name else name.casefold()
        exact = f"Open '{name}'" if name in names else f"Start '{name}', empty"
        rows = [Choice(exact if name else "Type a name", partial(go, name))]
        for other in names:
            if wanted in other.casefold() and other != name:
                rows.append(Choice(f"Open '{other}'", partial(go, other)))
        for source, original in originals.items():
            original_name = original if isinstance(original, str) else original.name
            new = _unused(name if wanted else original_name, names)
            rows.append(Choice(f"Start '{new}' from {source}", partial(go, new, original)))
        return rows

    page.ask(Question("Font", HINT, field=current.name, choices=choices))


def _unused(stem: str, names: list[str]) -> str:
    """Return the first of `stem`, `stem 2`, `stem 3` and so on that is not among `names`."""
    numbered = (f"{stem} {number}" for number in count(2))
    return next(name for name in chain([stem], numbered) if name not in names)
