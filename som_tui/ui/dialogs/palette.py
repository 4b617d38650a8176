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
KEY_WIDTH = 10  # columns for the key beside each command
_WORD = re.compile(r"[^\W_]+|\S")


class Entry(NamedTuple):
    """A row of the palette."""

    choice: Choice
    names: Sequence[str]  # the texts in which to look for what is typed
    is_command: bool = True  # or else it goes to a character or a font


async def ask_command(page: Page, review: Review) -> None:
    """Open the palette over `page`. `review` is the tree's pane on the Draw screen."""
    library = page.session.library
    filed = await asyncio.to_thread(library.backend.branches, EVERYTHING, "letter")
    characters = sorted({*CAPITALS, *(b.name for b in filed)} - {UNSURE}, key=character_order)
    fonts = sorted(await asyncio.to_thread(library.fonts), key=str.casefold)

    async def go_to(branch: Key) -> None:
        page.post_message(GoToInTree(branch))

    def place(text: str, branch: Key) -> Choice:
        return Choice(f"{'':{KEY_WIDTH}}go to {text}", partial(go_to, branch))

    entries = _commands(page, review)
    if any(branch.name == UNSURE for branch in filed):
        entries.append(Entry(place("Unsure", ("letter", UNSURE)), ["Unsure"], False))
    entries += [Entry(place(f"the font '{x}'", ("font", x)), [x], False) for x in fonts]

    def choices(typed: str) -> list[Choice]:
        """One character goes to that character, or else to its other case."""
        text = typed.strip()
        wanted = [x for x in dict.fromkeys([text, text.swapcase()]) if x in characters]
        return [place(x, ("letter", x)) for x in wanted] + best_first(entries, text)

    async def refuse(typed: str) -> None:
        raise UserError(f"no command, character or font matches '{typed.strip()}'")

    page.ask(Question("Commands", HINT, refuse, field="", choices=choices))


def _commands(page: Page, review: Review) -> list[Entry]:
    """The keys that work now, and on the Draw screen those of the tree, which is one tab away."""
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
    # Keys that share a help text, as the arrows do, move a cursor. They are listed last.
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
    """The first of a node's keys that no pane has taken for another command, if there is one."""
    active = page.active_bindings
    for key in keys:
        is_taken = key in active and active[key].node is not node and active[key].tooltip
        if not is_taken:
            return key_name(key)
    return ""


def best_first(entries: Sequence[Entry], typed: str) -> list[Choice]:
    """The choices of the entries that match what is typed. Equal matches keep their order."""
    if not (wanted := _words(typed)):
        return [entry.choice for entry in entries]
    ranked = []
    for entry in entries:
        ranks = [_rank(wanted, _words(name), entry.is_command) for name in entry.names]
        if found := [rank for rank in ranks if rank is not None]:
            ranked.append((min(found), entry.choice))
    return [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])]


def _rank(wanted: list[str], name: list[str], is_command: bool) -> tuple[int, int] | None:
    """How well the typed words match a name's words. The lowest is best, and None is no match.

    The rank is the number of the first test that the name passes, and then how late it matches.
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
