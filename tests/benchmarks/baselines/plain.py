"""A drawing screen built from stock parts, with a widget for each cell: the baseline for a key."""

import numpy as np
from textual.app import App
from textual.containers import Container, Horizontal, Vertical
from textual.widgets import Footer, Header, Input, RichLog, Static, Tree

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
UNITS = np.random.default_rng(1).random((26, 49)) ** 4


class Cells(Container, can_focus=True):
    BINDINGS = [
        ("left", "go(-1)", "Left"),
        ("right", "go(1)", "Right"),
        ("up", "go(-7)", "Up"),
        ("down", "go(7)", "Down"),
        ("space", "flip", "Flip"),
    ]
    at = 0

    def compose(self):
        yield Static(classes="here")
        yield from (Static() for _ in range(48))

    def action_go(self, step):
        self.children[self.at].remove_class("here")
        self.at = (self.at + step) % 49
        self.children[self.at].add_class("here")

    def action_flip(self):
        self.children[self.at].toggle_class("inked")
        cells = np.array([cell.has_class("inked") for cell in self.children])
        scores = UNITS @ cells / max(cells.sum(), 1)
        best = scores.argsort()[:-4:-1]
        text = "\n".join(f"{LETTERS[n]} {scores[n]:.2f} {'█' * int(16 * scores[n])}" for n in best)
        self.screen.query_one("#reading", Static).update(text)


class Baseline(App):
    AUTO_FOCUS = "Cells"
    CSS = """
    Tree { width: 20; }
    #work { height: 14; }
    #reading { width: 1fr; }
    Cells { layout: grid; grid-size: 7; width: 28; height: 14; }
    Cells > Static { height: 2; background: $panel; }
    Cells > .inked { background: $foreground; }
    Cells > .here { background: $accent; }
    Cells > .here.inked { background: $success; }
    """

    def compose(self):
        tree = Tree("Letters")
        for letter in LETTERS:
            tree.root.expand().add_leaf(letter)
        work = Horizontal(Cells(), Static("Draw a letter", id="reading"), id="work")
        yield Header()
        yield Horizontal(tree, Vertical(work, RichLog(), Input()))
        yield Footer()


Baseline().run()
