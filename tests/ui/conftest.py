import os
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events
from textual._context import visible_screen_stack
from textual.keys import _character_to_key

from som_tui.library import Library
from som_tui.sample import Sample
from som_tui.ui.app import SomApp
from tests.driving import ROUND_O, SCRAWL, SLAB_L, THIN_T, alphabet, strokes
from tests.ui import keys

KEY_NAMES = {
    " ": "space",
    keys.ENTER: "enter",
    keys.TAB: "tab",
    keys.ESCAPE: "escape",
    keys.BACKSPACE: "backspace",
    keys.ARROW_DOWN: "down",
}


class Person:
    """Someone at the app, by way of Textual's pilot."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *names):
        """Press keys by Textual's names for them, such as "enter", in one burst."""
        for key in names:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def type(self, *pieces):
        """Type text and actions from `keys` in one burst, and only then wait for the app."""
        for character in "".join(pieces):
            name = KEY_NAMES.get(character) or _character_to_key(character)
            self.app.post_message(events.Key(name, None if name == "down" else character))
        await self.settle()

    async def draw(self, glyph, then=""):
        """Draw a glyph on the blank grid. The keys in `then` follow in the same burst."""
        await self.type(strokes(glyph), then)

    async def apply(self, glyph=None, name=""):
        """Draw a glyph, if one is given, and apply it. `name` answers the prompt, if one opens."""
        await self.type(strokes(glyph) if glyph else "", keys.APPLY)
        if self.is_asked:
            await self.type(keys.answer(name))

    async def teach(self, character, glyph=None):
        """Draw a glyph, if one is given, and teach it or else the selected sample."""
        await self.type(strokes(glyph) if glyph else "", keys.teach(character))

    async def open_font(self, name):
        await self.type(keys.open_font(name))

    async def undo(self):
        await self.type(keys.UNDO)

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.click_at(line.index(text), y)

    async def click_at(self, x, y, button=1):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
        await self.settle()

    async def drag(self, *places):
        kinds = [events.MouseDown, *[events.MouseMove] * (len(places) - 2), events.MouseUp]
        for kind, (x, y) in zip(kinds, places, strict=True):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def settle(self):
        await self.app.settled()

    async def at_rest(self):
        """The screen, once the work that goes on behind the keys is done."""
        for _ in range(2):
            await self.settle()
            await self.pilot.pause(0.2)
            while any(w.group != "default" and w.is_running for w in self.app.workers):
                await self.pilot.pause(0.02)
        await self.settle()
        return self.screen

    async def sees(self, text):
        for _ in range(500):
            if text in self.screen:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"no {text!r} in:\n{self.screen}")

    async def matches(self, snapshot):
        """After a change that is meant, run with UPDATE_SNAPSHOTS=1, and look at the files."""
        screen = await self.at_rest()
        path = Path(__file__).with_name("snapshots") / f"{snapshot}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(screen, "utf-8")
        assert screen == path.read_text("utf-8")

    async def select(self, *names):
        """Go down the tree from its top to the row of each name in turn, opening those before."""
        tree = self.app.draw.browser.letters
        if not tree.has_focus:
            await self.press("tab")
        await self.press("home")
        for name in names:
            while tree.row[1].name != name:
                assert tree.cursor_line < tree.last_line, f"no {name!r} in:\n{self.screen}"
                await self.press("down")
            if name != names[-1] and not tree.cursor_node.is_expanded:
                await self.press("right")

    @property
    def lines(self):
        visible_screen_stack.set(self.app.screen_stack[:-1])  # They show through a dialog.
        strips = self.app.screen._compositor.render_strips()  # noqa: SLF001
        return [strip.text.rstrip() for strip in strips]

    @property
    def screen(self):
        return "\n".join(self.lines) + "\n"

    @property
    def drawing(self):
        return self.app.session.drawing

    @property
    def state(self):
        return self.app.session.editor.state

    @property
    def message(self):
        """The whole text of the status line."""
        return self.app.page.status.message

    @property
    def is_asked(self):
        """Whether a dialog is open."""
        return self.app.screen is not self.app.page

    @property
    def error(self):
        """The error that the open prompt shows."""
        return self.app.screen.question.error


@pytest.fixture
def open_app(data_dir):
    @asynccontextmanager
    async def opened(size=(80, 24), network=None):
        library = Library(data_dir, network)
        library.network()
        async with SomApp(library).run_test(size=size) as pilot:
            person = Person(pilot)
            while not pilot.app.loaded:
                await pilot.pause(0.01)
            await person.settle()
            yield person

    return opened


@pytest.fixture
def stocked(library):
    """A library with the alphabet 'Wide', and 'Odd', which has three samples to review."""
    odd = [
        Sample(ROUND_O, "Odd", "X", True),
        Sample(THIN_T, "Odd", "M", True),
        Sample(SCRAWL, "Odd"),
    ]
    library.import_samples([*alphabet("Wide"), *odd, Sample(SLAB_L, "Odd", "L", True)])
    return library
