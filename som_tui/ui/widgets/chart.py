"""The Map screen's panes: the nodes, and the two errors."""

from typing import NamedTuple

from som_tui.glyph import LETTERS
from som_tui.network.atlas import Chart
from som_tui.ui.keys import key
from som_tui.ui.pictures import SHADES, shade
from som_tui.ui.text import ACCENT, BOLD, GOOD, MARK, PLAIN, Line, Span, bar, paragraph
from som_tui.ui.widgets.board import Board, Cell, digit
from som_tui.ui.widgets.lines import Pane, Titles

TINTS = (PLAIN, GOOD, MARK, ACCENT, BOLD)  # only to tell neighbouring regions apart


class MapView(NamedTuple):
    title: str
    legend: str
    explanation: str


VIEWS = (
    MapView(
        "Letters",
        "the letter that wins each node",
        "A Kohonen map: a sheet of nodes trained with no labels, so that similar glyphs lie side "
        "by side. The letters were written on afterwards.",
    ),
    MapView(
        "U-matrix",
        f"alike [{SHADES}] unlike its neighbours",
        "The U-matrix shades each node by how unlike its neighbours it is. Open patches are "
        "clusters, and solid ridges are the borders between them.",
    ),
    MapView(
        "Hits",
        "samples won: · none, 1-9, + more",
        "Hits count the samples that each node wins. Draw or import some letters, and they pile "
        "up where their shapes belong.",
    ),
)


class MapPane(Board):
    BINDINGS = [key("enter", "screen.go_to_tile", "go to the node's samples in the tree", "Go to")]

    chart: Chart | None = None
    view = 0

    @property
    def shape(self) -> Cell:
        return (len(self.chart.hits), len(self.chart.hits[0])) if self.chart else (1, 1)

    def titles(self) -> Titles:
        node = self.drawing_node()
        mark = f"{'{ }' if node == self.cursor else '( )'} your drawing" if node else ""
        return Titles(f"Map: {VIEWS[self.view].title}", self.session.library.network_name, mark)

    def drawing_node(self) -> Cell | None:
        glyph = self.session.drawing.glyph
        return self.chart.node_of(glyph) if self.chart and not glyph.blank else None

    def go_to_drawing(self) -> None:
        self.cursor = self.drawing_node() or self.cursor

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.chart:
            return paragraph(" Training the map…", width)
        rows = self.rows(self._cells(self.chart), max(height - 1, 1), marked=self.drawing_node())
        return [*rows.values(), [Span(f" {VIEWS[self.view].legend}")]]

    def _cells(self, chart: Chart) -> list[list[Span]]:
        match VIEWS[self.view].title:
            case "U-matrix":
                low = min(map(min, chart.distances))
                span = max(map(max, chart.distances)) - low or 1
                return [[Span(shade((d - low) / span) * 2) for d in row] for row in chart.distances]
            case "Hits":
                return [[Span(f"{digit(hits)} ") for hits in row] for row in chart.hits]
        tints = {letter: TINTS[number % len(TINTS)] for number, letter in enumerate(LETTERS)}
        return [[Span(f"{letter} ", tints[letter]) for letter in row] for row in chart.letters]


class ErrorsPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.history: list[Chart] = []  # of this training

    def titles(self) -> Titles:
        now = self.history[-1] if self.history else None
        return Titles("Errors", f"epoch {now.epoch} of {now.epochs}" if now else "")

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.history:
            return []
        now, lines = self.history[-1], []
        worst = max(1.0, *(chart.quantisation_error for chart in self.history))
        for name, value, most, means in (
            ("Quantisation", now.quantisation_error, worst, "how far glyphs are from nodes"),
            ("Topographic", now.topographic_error, 1.0, "how often the sheet is tangled"),
        ):
            lines.append(
                [Span(f" {name:13}{value:.3f} "), Span(bar(value / most, width - 21), GOOD)]
            )
            lines.append([Span(f"   {means}")])
        return lines
