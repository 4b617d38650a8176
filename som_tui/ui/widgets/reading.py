"""The pane beside the grid: what the drawing reads as, its font, and the buttons."""

from functools import lru_cache
from typing import TYPE_CHECKING

from som_tui.glyph import Glyph
from som_tui.ui import pictures
from som_tui.ui.text import (
    BOLD,
    GOOD,
    MARK,
    PLAIN,
    REVERSE,
    Line,
    Span,
    bar,
    beside,
    button,
    paragraph,
    plain,
    shortened,
)
from som_tui.ui.widgets.lines import Pane, Titles

if TYPE_CHECKING:
    from som_tui.network.base import Network, Reading

WELCOME = (
    "Draw a capital letter.",
    "Arrows move, space inks a cell, or drag the mouse.",
    "The network reads it as you draw. Press enter to file it under a font.",
)
WIDEST = 44  # columns that the bars may take
LARGE_PICTURES = (34, 13)  # the columns and rows that they need


class ReadingPane(Pane):
    def titles(self) -> Titles:
        return Titles("Reads as", self.session.library.network_name)

    def lines(self, width: int, height: int) -> list[Line]:
        drawing, network = self.session.drawing, self.session.library.latest_network()
        controls = self._controls(width - 2)
        room = height - len(controls)
        if drawing.glyph.blank:
            heading, *rest = WELCOME
            top = paragraph(heading, width - 2, BOLD)
            top += [line for text in rest for line in [[], *paragraph(text, width - 2)]]
        elif network:
            top = reading_lines(drawing.glyph, network, width - 2, room, "yours")
        else:
            top = paragraph("The network is getting ready. Draw on.", width - 2)
        return [[Span(" "), *line] for line in (top + [[]] * room)[: max(room, 3)] + controls]

    def _controls(self, width: int) -> list[Line]:
        drawing = self.session.drawing

        def tool(name: str) -> Span:
            label = f"[{name.title()}]" if drawing.tool == name else f" {name.title()} "
            return Span(label, BOLD, f"screen.pick({name!r})")

        def press(label: str, action: str) -> Line:
            return [Span(f" {label} ", BOLD, action)]

        font = shortened(drawing.font, width - 8)
        return [
            [Span("Font: ", action="screen.name_font"), button(font, "screen.name_font")],
            [],
            [tool("pen"), Span("  "), tool("eraser"), *press(" Clear", "screen.clear")],
            [
                *press("Undo ", "app.undo"),
                *press("Redo   ", "app.redo"),
                *press("Teach", "screen.teach"),
            ],
            [Span("Apply and name this font", REVERSE, "screen.apply")],
        ]


@lru_cache(1)
def read(network: "Network", glyph: Glyph) -> "Reading":
    """Panes are redrawn more often than their glyph changes."""
    return network.read(glyph)


def reading_lines(
    glyph: Glyph, network: "Network", width: int, height: int, whose: str
) -> list[Line]:
    """The three best letters, then the glyph beside a picture of the winning unit."""
    reading = read(network, glyph)
    lines = bars(reading, min(width, WIDEST))
    lines.append([] if reading.sure else [Span("Unsure: t teaches it", MARK)])
    roomy = width >= LARGE_PICTURES[0] and height >= LARGE_PICTURES[1]
    draw = pictures.large if roomy else pictures.small
    own = plain([*draw(glyph), whose])
    unit = plain(draw(network.picture(reading.winner)), GOOD) + plain(
        [f"winner {reading.winner.unit}"]
    )
    return lines + beside([own, unit], gap=4)


def bars(reading: "Reading", width: int) -> list[Line]:
    return [
        [
            Span(f"{match.letter} ", BOLD),
            Span(bar(match.activation, width - 7), PLAIN if place else GOOD),
            Span(f" {match.activation:.2f}"),
        ]
        for place, match in enumerate(reading.best)
    ]
