"""Choosing the font to work on: one of the library's, an empty one, or a copy."""

from collections.abc import Awaitable, Callable
from itertools import chain, count
from string import ascii_lowercase

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.font import Font
from som_tui.sample import font_name
from som_tui.ui.page import Page
from som_tui.ui.prompts import ChoicePrompt, TextPrompt

Open = Callable[[str, Font | None], Awaitable[None]]  # takes a name, and what to copy into it


async def ask_fonts(page: Page, current: Font, open_font: Open) -> None:
    names = await page.session.wait_for(page.session.library.fonts)
    originals = {str(number): font for number, font in enumerate(builtin_fonts().values(), 1)}
    choices = {"o": "Open a font of the library"} if names else {}
    choices["n"] = "Start an empty font"
    if current.glyphs:
        choices["c"] = f"Copy '{current.name}'"
    for number, font in originals.items():
        ring = font.placed()["O"]
        choices[number] = f"Start from {font.name}, {ring.width}x{ring.ascent}"

    async def chosen(choice: str) -> None:
        if choice == "o":
            _ask_which(page, names, open_font)
        else:
            _ask_new_name(page, names, (originals | {"c": current}).get(choice), open_font)

    page.ask(ChoicePrompt("Fonts", "", chosen, choices))


def _ask_which(page: Page, names: list[str], open_font: Open) -> None:
    keys = chain(ascii_lowercase, map(str, count(len(ascii_lowercase) + 1)))
    choices = dict(zip(keys, names, strict=False))

    async def chosen(choice: str) -> None:
        await open_font(choices[choice], None)

    at = names.index(page.font_name) if page.font_name in names else 0
    page.ask(ChoicePrompt("Open", "", chosen, choices, at))


def _ask_new_name(page: Page, names: list[str], original: Font | None, open_font: Open) -> None:
    async def named(name: str) -> None:
        if font_name(name) in names:
            raise UserError("there is a font of that name already; give another")
        await open_font(font_name(name), original)

    stem = original.name if original else "New font"
    numbered = (f"{stem} {number}" for number in count(2))
    free = next(name for name in chain([stem], numbered) if name not in names)
    page.ask(TextPrompt("New font", "Name it:", named, free))
