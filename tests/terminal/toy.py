"""A small app on the terminal layer. `python -m tests.terminal.toy FILE` saves to FILE."""

import asyncio
import json
import sys
import time
from pathlib import Path

from som_tui.terminal import prepare

if __name__ == "__main__":
    prepare()

from rich.segment import Segment
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, OptionList, Static, Tree

from som_tui.terminal.app import TerminalApp

LONG = 600  # Seconds: longer than any test.


class Board(Widget, can_focus=True):
    DEFAULT_CSS = "Board { width: 30; height: 16; border: solid $primary; margin-left: 22 }"
    BINDINGS = [
        ("left,h", "move(-1, 0)"),
        ("right,l", "move(1, 0)"),
        ("up,k", "move(0, -1)"),
        ("down,j", "move(0, 1)"),
        ("space", "flip"),
    ]

    class Changed(Message):
        pass

    def __init__(self):
        super().__init__(id="board")
        self.cursor, self.ink = (0, 0), set()

    def action_move(self, right, down):
        self.touch()
        self.cursor = (self.cursor[0] + right) % 7, (self.cursor[1] + down) % 7
        self.touch()

    def action_flip(self):
        self.ink ^= {self.cursor}
        self.touch()
        self.post_message(self.Changed())

    def touch(self):
        self.refresh(Region(4 * self.cursor[0], 2 * self.cursor[1], 4, 2))

    def render_line(self, y):
        def cell(place):
            inked = place in self.ink
            if place == self.cursor:
                return "[██]" if inked else "[  ]"
            return "████" if inked else "    " if y % 2 else " ·  "

        return Strip([Segment("".join(cell((x, y // 2)) for x in range(7)), self.rich_style)])


class Field(Input):
    BINDINGS = [("escape", "app.focus('board')")]

    class Named(Message):
        def __init__(self, name):
            super().__init__()
            self.name = name

    async def on_input_submitted(self, event):
        await asyncio.to_thread(time.sleep, 0.005)
        self.post_message(self.Named(event.value))


class Question(ModalScreen):
    BINDINGS = [("escape", "dismiss('no answer')")]

    def compose(self):
        answer = Input(id="answer")
        answer.cursor_blink = False
        yield answer

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class OneCharacter(ModalScreen):
    def check_consume_key(self, key, character):
        return True

    def on_key(self, event):
        event.stop()
        self.dismiss(f"character {event.key}")


class Menu(ModalScreen):
    def compose(self):
        yield OptionList("one", "two", "three")

    async def on_option_list_option_selected(self, event):
        await asyncio.to_thread(time.sleep, 0.002)
        self.dismiss(f"option {event.option_index}")


class Other(Screen):
    """Textual's own widgets, whose handlers wait for threads, open dialogs and move things."""

    DEFAULT_CSS = "#banner { height: 3; display: none } Tree { width: 30 }"
    BINDINGS = [
        ("b", "app.switch_mode('main')", "Back"),
        ("x", "app.note('other x')", "Note"),
        ("m", "menu", "Menu"),
        ("t", "character", "Teach"),
        ("v", "banner", "Banner"),
    ]

    class Chosen(Message):
        def __init__(self, choice):
            super().__init__()
            self.choice = choice

    def compose(self):
        tree = Tree("root")
        for branch in "ABC":
            node = tree.root.add(branch)
            for leaf in range(12):
                node.add_leaf(f"{branch}{leaf}")
        tree.root.expand()
        button = Button("Apply")
        button.active_effect_duration = 0  # Or it would ignore a second click for a while.
        yield Static("banner", id="banner")
        yield Horizontal(tree, Vertical(button, OptionList("red", "green", "blue")))
        yield Footer()

    def action_menu(self):
        self.app.push_screen(Menu(), self.note_slowly)

    def action_character(self):
        self.app.push_screen(OneCharacter(), self.note_slowly)

    def action_banner(self):
        self.query_one("#banner").display ^= True

    async def note_slowly(self, note):
        await asyncio.to_thread(time.sleep, 0.002)
        self.post_message(self.Chosen(note))

    async def on_button_pressed(self):
        await asyncio.to_thread(time.sleep, 0.002)
        await self.app.push_screen(Question(), self.note_slowly)

    async def on_tree_node_highlighted(self, event):
        await self.note_slowly(f"at {event.node.label}")

    def on_tree_node_selected(self, event):
        if not event.node.children:
            self.action_menu()

    async def on_option_list_option_selected(self, event):
        await self.note_slowly(f"colour {event.option_index}")
        self.query_one(Tree).focus()


class Main(Screen):
    BINDINGS = [
        ("enter", "app.focus('field')"),
        ("a", "ask"),
        ("f", "focus_after_frame"),
        ("o", "app.switch_mode('other')"),
        ("r", "remove_board"),
        ("s", "slow(0.1)"),
        ("x", "app.note('x')"),
        ("escape", "app.note('escape')"),
        ("S", f"slow({LONG})"),
        ("B", "block"),
        ("P", "compute(2)"),
        ("E", f"compute({LONG})"),
        ("W", "work"),
        ("F", "flood"),
        ("X", "crash"),
        ("C", "copy('copied')"),
        ("L", "copy('long ', 1000)"),
    ]

    def compose(self):
        self.board = Board()
        yield self.board
        field = Field(id="field", select_on_focus=False)
        field.cursor_blink = False
        yield field
        yield Static("ready", id="status", markup=False)
        yield Static("0 inked", id="reading")

    def on_board_changed(self):
        self.query_one("#reading").update(f"{len(self.board.ink)} inked", layout=False)

    async def on_field_named(self, event):
        await asyncio.to_thread(time.sleep, 0.005)
        self.app.action_note(f"{event.name} {sorted(self.board.ink)}")
        self.query_one(Field).clear()
        self.query(Board).focus()

    def on_click(self, event):
        self.app.action_note(f"click {event.screen_x},{event.screen_y}")

    def on_paste(self, event):
        self.app.action_note(f"paste {event.text}")

    def action_ask(self):
        self.app.push_screen(Question(), self.app.action_note)

    def action_focus_after_frame(self):
        self.refresh()
        self.call_after_refresh(self.query_one(Field).focus)

    def action_remove_board(self):
        self.board.remove()

    async def action_slow(self, seconds):
        await asyncio.to_thread(time.sleep, seconds)
        self.app.action_note("slow")

    def action_block(self):
        time.sleep(LONG)

    def action_compute(self, seconds):
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            pass

    def action_work(self):
        self.run_worker(lambda: time.sleep(LONG), thread=True)

    def action_flood(self):
        self.app.copy_to_clipboard("x" * 1_000_000)

    def action_crash(self):
        raise RuntimeError("broken on purpose")

    def action_copy(self, text, times=1):
        self.app.copy_to_clipboard(text * times)


class Toy(TerminalApp):
    MODES = {"main": Main, "other": Other}
    DEFAULT_MODE = "main"
    BINDINGS = [Binding("q", "quit"), Binding("D", "break_save"), Binding("T", "stick_save")]

    def __init__(self, path=None, ascii_only=False):
        super().__init__(ascii_only)
        self.path, self.notes, self.saves = path, [], 0
        self.before_save = lambda: None

    def action_note(self, note):
        self.notes.append(note)
        status = self.get_screen_stack("main")[0].query_one("#status")
        status.update(f"{len(self.notes)}: {note}", layout=False)

    async def on_other_chosen(self, event):
        await asyncio.to_thread(time.sleep, 0.002)
        self.notes.append(event.choice)

    def action_break_save(self):
        self.before_save = lambda: 1 / 0

    def action_stick_save(self):
        self.before_save = lambda: time.sleep(LONG)

    def save(self):
        self.before_save()
        self.saves += 1
        if self.path:
            self.path.write_text(json.dumps(self.notes))


if __name__ == "__main__":
    sys.exit(Toy(Path(sys.argv[1]), "--ascii" in sys.argv).run_to_end())
