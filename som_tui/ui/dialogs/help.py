"""The help screen, which lists the keys, a glossary, and notes on the files read last."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from som_tui.sample import printable
from som_tui.ui.keys import key
from som_tui.ui.theme import BOLD, INK
from som_tui.ui.widgets.scroller import Scroller

# A section of the help is a heading and rows of (term, explanation).
Section = tuple[str, Sequence[tuple[str, str]]]

WORDS = [
    ("glyph, sample", "a 7x7 picture; a glyph stored with its font and character"),
    ("spare", "a sample that its font doesn't use; space in the tree makes the font use it"),
    ("kind", "capitals, small letters or digits; a chooses which to expect"),
    ("draft", "a suggested glyph for a font, made from a similar font"),
    ("shape", "the default network; w chooses another"),
    ("unit", "a neuron that stores one way to write a character: B4 is a unit of B, 7#4 of 7"),
    ("activation", "how well a unit matches the drawing; 1.00 is perfect"),
    ("score", "how well a character matches, from its units' activations"),
    ("winner", "the best unit of the character that is read"),
    ("apply, teach", "file a drawing as the network reads it, or as you say"),
    ("style, family", "a cluster of one letter's glyphs; a cluster of whole fonts"),
    ("node", "one cell of a Kohonen map; similar glyphs share a node"),
    ("quantisation error", "the mean distance from a glyph to its nearest node"),
    ("topographic error", "the share of glyphs whose two nearest nodes are not neighbours"),
    ("mouse", "click or drag to paint; the right button erases"),
]


class Help(ModalScreen[None], inherit_bindings=False):
    BINDINGS = [key("escape enter q ?", "dismiss", "", "Close")]
    DEFAULT_CSS = """
    Help, Help:ansi { background: $surface; }
    Help > Scroller { padding: 0 1; }
    """

    def __init__(self, sections: Sequence[Section]) -> None:
        super().__init__()
        self._sections = [*sections, ("Words", WORDS)]

    def compose(self) -> ComposeResult:
        with Scroller(classes="pane") as article:
            article.border_title = "Help"
            for heading, rows in self._sections:
                table = Table.grid(padding=(0, 2))
                table.add_column(width=18 if rows[0][0] else 0, style=BOLD)
                table.add_column(overflow="fold")
                for term, text in [*rows, ("", "")]:
                    table.add_row(Text(term), Text(printable(text)))
                yield Static(Text(heading, INK + BOLD))
                yield Static(table)
        yield Footer(compact=True)
