"""The command palette: run any key's action by name, or go to a character or a font in the tree.

It uses the app's prompt. Textual's palette searches in a worker, so an enter that was typed
ahead would arrive before there was a match to run.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode

from som_tui.characters import CAPITALS, character_order
from som_tui.errors import UserError
from som_tui.library.store.query import EVERYTHING, UNSURE
from som_tui.library.views.tree import Key
from som_tui.ui.keys import key_name
from som_tui.ui.messages import GoToInTree, reporting
from som_tui.ui.page import Page
from som_tui.ui.questions import Choice, Question
from som_tui.ui.review.review import Review

HINT = "Type a command, a character or a font's name. The arrows choose."
KEY_WIDTH = 10  # The columns kept for the key that is shown beside each command.
_WORD = re.compile(r"[^\W_]+|\S")


class Entry(NamedTuple):
    """A row of the palette."""

    choice: Choice
    names: Sequence[str]  # The texts that are searched for what the user types.
    is_command: bool = True  # False for a row that goes to a character or a font.


async def ask_command(page: Page, review: Review) -> None:
    """Open the palette over `page`. `review` is the tree's pane on the Draw screen."""
    library = page.session.library
    filed = await asyncio.to_thread(library.backend.branches, EVERYTHING, "letter")
    characters = sorted(
        {*CAPITALS, *(branch.name for branch in filed)} - {UNSURE}, key=character_order
    )
    fonts = sorted(await asyncio.to_thread(library.fonts), key=str.casefold)

    async def go_to(branch: Key) -> None:
        page.post_message(GoToInTree(branch))

    def go_to_choice(text: str, branch: Key) -> Choice:
        return Choice(f"{'':{KEY_WIDTH}}go to {text}", partial(go_to, branch))

    entries = _commands(page, review)
    if any(branch.name == UNSURE for branch in filed):
        entries.append(Entry(go_to_choice("Unsure", ("letter", UNSURE)), ["Unsure"], False))
    for font in fonts:
        entries.append(Entry(go_to_choice(f"the font '{font}'", ("font", font)), [font], False))

    def choices(typed: str) -> list[Choice]:
        """Return the matching rows. If one character is typed, it and its other case come first."""
        text = typed.strip()
        letters = [case for case in dict.fromkeys([text, text.swapcase()]) if case in characters]
        letter_choices = [go_to_choice(letter, ("letter", letter)) for letter in letters]
        return letter_choices + best_first(entries, text)

    async def refuse(typed: str) -> None:
        raise UserError(f"no command, character or font matches '{typed.strip()}'")

    page.ask(Question("Commands", HINT, refuse, field="", choices=choices))


def _commands(page: Page, review: Review) -> list[Entry]:
    """Return a palette row for each key that works now, and on the Draw screen for the tree's."""
    in_focus = (page.focused or page).ancestors_with_self
    in_tree = [review.browser, review] if review.screen is page and review not in in_focus else []

    async def run(node: DOMNode, action: str) -> None:
        if node in in_tree:
            with reporting(page):
                await review.browser.next_pane()
        await page.app.run_action(action, node)

    bindings = [
        (node, binding)
        for node in [*in_focus, *in_tree]
        for binding in node.BINDINGS
        if isinstance(binding, Binding) and binding.tooltip and binding.action != "palette"
    ]
    # List last the keys that share a help text, such as the arrows, since they only move a cursor.
    uses = Counter(binding.tooltip for _, binding in bindings)
    bindings.sort(key=lambda pair: uses[pair[1].tooltip] > 1)
    entries = []
    for node, binding in bindings:
        keys = binding.key.split(",")
        key = f"tab {key_name(keys[0])}" if node in in_tree else _working_key(page, node, keys)
        choice = Choice(f"{key:{KEY_WIDTH}}{binding.tooltip}", partial(run, node, binding.action))
        entries.append(Entry(choice, [binding.description, binding.tooltip]))
    return entries


def _working_key(page: Page, node: DOMNode, keys: Sequence[str]) -> str:
    """Return the first of `keys` that the focused pane hasn't bound to another command, or ""."""
    active = page.active_bindings
    for key in keys:
        is_taken = key in active and active[key].node is not node and active[key].tooltip
        if not is_taken:
            return key_name(key)
    return ""


def best_first(entries: Sequence[Entry], typed: str) -> list[Choice]:
    """Return the choices that match the typed text, best first. Equal matches keep their order."""
    if not (wanted := _words(typed)):
        return [entry.choice for entry in entries]
    ranked = []
    for entry in entries:
        ranks = [_rank(wanted, _words(name), entry.is_command) for name in entry.names]
        if matches := [rank for rank in ranks if rank is not None]:
            ranked.append((min(matches), entry.choice))
    return [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]


def _rank(wanted: list[str], name: list[str], is_command: bool) -> tuple[int, int] | None:
    """Rank how well the typed words, `wanted`, match the words of a name, or return None.

    The rank is the index of the first test that passes, and then the position of the match in the
    name. A lower rank is better.
    """
    phrase, text = " ".join(wanted), " ".join(name)
    tests = [
        is_command and name == wanted,
        is_command and name[: len(wanted)] == wanted,
        name == wanted,
        text.startswith(phrase),
        f" {phrase}" in text,
        all(f" {word}" in f" {text}" for word in wanted),
        all(word in text for word in wanted),
    ]
    return (tests.index(True), text.find(wanted[0])) if any(tests) else None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
