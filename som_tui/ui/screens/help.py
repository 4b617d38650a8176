"""The help screen: the keys, the words, and any files that could not be read."""

from collections.abc import Sequence

from textual.geometry import Region

from som_tui.ui.keys import explained, key
from som_tui.ui.screens.page import Page, Places
from som_tui.ui.text import ACCENT, BOLD, Line, Span, beside, paragraph
from som_tui.ui.widgets.reader import Reader

KEY_COLUMN = 16
Section = tuple[str, Sequence[tuple[str, str]]]  # a heading, and rows of a term and its text

INTRODUCTION = [
    ("unit", "a stored idea of one way to write a letter, such as B4"),
    ("activation", "how well a unit matches the drawing; 1.00 is perfect"),
    ("winner", "the unit with the highest activation; it gives the letter"),
    ("apply, teach", "file a drawing as the network reads it, or as you say"),
    ("mouse", "click or drag to paint; the right button erases"),
]


class Article(Reader):
    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__(title)
        self._sections = sections

    def text(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for heading, rows in self._sections:
            lines += paragraph(heading, width - 2, ACCENT + BOLD)
            for term, text in rows:
                column = KEY_COLUMN if term else 0
                terms = [*paragraph(term, KEY_COLUMN, BOLD), [Span(" " * column)]]
                block = beside([terms, paragraph(text, width - column - 4)], gap=2)
                lines += [line for line in block if any(span.text.strip() for span in line)]
            lines.append([])
        return [[Span(" "), *line] for line in lines[:-1]]


class TextPage(Page):
    BINDINGS = [key("escape enter q ?", "app.close_text", "", "Close")]

    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__(Article(title, sections))

    def places(self, width: int, height: int) -> Places:
        return {self.pane: Region(0, 0, width, height)}


def key_sections(page: Page) -> list[Section]:
    """The keys of a page, pane by pane, and then those that work anywhere."""
    sections = [(name, explained(bindings)) for name, bindings in page.key_groups().items()]
    return [*sections, ("Anywhere", explained(page.app.BINDINGS)), ("Words", INTRODUCTION)]
