"""The widget that shows the library's Kohonen map, on the Map screen and on the Draw screen.

It trains the map in a thread. Nothing here imports numpy until then, so the first frame of a screen
doesn't wait for it.
"""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.message import Message

from som_tui.drawing import Drawing
from som_tui.library import Library
from som_tui.progress import Job, Progress
from som_tui.ui.background import background
from som_tui.ui.text import Line, paragraph
from som_tui.ui.theme import BOLD, FAINT
from som_tui.ui.widgets.cell_table import CellTable, Position, digit
from som_tui.ui.widgets.pictures import SHADES, shade

if TYPE_CHECKING:
    from som_tui.library.views.letter_map import LetterMap, MapState

PROGRESS_INTERVAL = 0.3  # seconds between updates of the progress bar
TRAINING = "Training the map…"
LEGENDS = {
    "Letters": "the letter that wins each node",
    "U-matrix": f"alike [{SHADES}] unlike its neighbours",
    "Hits": "samples won: · none, 1-9, + more",
}
# Tints only tell regions apart. Each sets both colours, so it suits dark and light terminals.
TINTS = [
    Style(color="color(231)", bgcolor=f"color({number})")
    for number in (24, 95, 29, 60, 94, 240, 31, 131, 64, 97)
]


class MapData:
    """The inputs of one library's map. They are read once for each change, for all the widgets."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.Lock()  # Reading can't be stopped halfway, so reads take turns.
        self._loaded: tuple[object, LetterMap] | None = None

    def revision(self) -> object:
        """Return a value that changes whenever the samples or the chosen network do."""
        return self._library.network_name, self._library.backend.revision()

    def load(self, progress: Progress) -> "LetterMap":
        """Return the inputs as they are now. This may be slow, so call it in a thread."""
        from som_tui.library.views.letter_map import LetterMap

        with self._lock:
            progress("Reading", 0, 1)
            revision, library = self.revision(), self._library
            if not self._loaded or self._loaded[0] != revision:
                self._loaded = revision, LetterMap(library.network(), library.samples(), progress)
            return self._loaded[1]


@lru_cache(maxsize=1)
def _shared_data(library: Library) -> MapData:
    return MapData(library)


class MapView(CellTable, can_focus=False):
    """A map of as many nodes as fit the widget, with brackets on the winner of a drawing.

    The screen calls `update_map` when it opens and when the library changes, `mark` when the
    drawing changes, and `stop` when it is left.
    """

    class Trained(Message):
        """A newly trained map is showing."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.view = "Letters"  # a key of `LEGENDS`
        self.state: MapState | None = None  # what is showing, which may be an epoch of a replay
        self.trained: MapState | None = None  # the finished map, unless one is being trained
        self.marked: Position | None = None  # the winner of the drawing
        self.ready = asyncio.Event()  # set while `trained` is up to date
        self._data = _shared_data(library)
        self._revision: object = None  # of the data that `trained` is, or will be, trained on
        self._drawing = Drawing()
        self._cells: list[Line] = []
        self._waiting_text = TRAINING

    def wanted_shape(self) -> Position:
        """Return the rows and columns of nodes that fit above the legend."""
        width, height = self.size
        return max(height - 1, 1), max((width - 1) // 2, 1)

    async def update_map(self) -> None:
        """Start training if the library has changed. The old map shows until the new is ready."""
        revision = await asyncio.to_thread(self._data.revision)
        if revision != self._revision:
            self._revision = revision
            self._restart()

    def fit_to_size(self) -> None:
        """Start training again if another number of nodes now fits."""
        if self._revision and self.shape != self.wanted_shape():
            self._restart()

    def on_resize(self) -> None:
        self.fit_to_size()

    def stop(self) -> None:
        """Stop training. If a map was unfinished, the next `update_map` starts it again."""
        self.workers.cancel_group(self, "map")
        if not self.trained:
            self._revision = None

    def mark(self, drawing: Drawing) -> None:
        """Put brackets on a drawing's winner. It never waits, and repaints only if they move."""
        is_new_picture = drawing.picture != self._drawing.picture
        self._drawing = drawing
        if is_new_picture and (winner := self._winner()) != self.marked:
            self.marked = winner
            self.redraw()

    def show_state(self, state: "MapState | None") -> None:
        """Draw a map in the chosen `view`, or with None, say that one is being trained."""
        self.state, self._waiting_text = state, TRAINING
        self._cells = node_cells(state, self.view) if state else []
        self.marked = self._winner()
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        if not self._cells:
            return paragraph(self._waiting_text, width)
        rows = self.rows(self._cells, max(height - 1, 1), marked=self.marked)
        return [*rows.values(), [Segment(f" {LEGENDS[self.view]}", FAINT)]]

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """Give a thread a `Progress` that shows while there is no map, and stops it on leaving."""

        def show() -> None:
            if not self.state:
                self._waiting_text = job.status
                self.redraw()

        job, timer = Job(), self.set_interval(PROGRESS_INTERVAL, show)
        try:
            yield job
        finally:
            job.cancelled = True
            timer.stop()

    def _winner(self) -> Position | None:
        glyph, drop = self._drawing.picture
        return self.state.node_of(glyph, drop) if self.state and not glyph.blank else None

    def _restart(self) -> None:
        self.trained, self.shape = None, self.wanted_shape()
        self.ready.clear()
        if self.state and self.state.shape != self.shape:
            self.show_state(None)
        self._train()

    @background("map")
    async def _train(self) -> None:
        with self.progress() as progress:
            source = await asyncio.to_thread(self._data.load, progress)
            self.trained = await asyncio.to_thread(source.trained, *self.shape, progress)
            self.show_state(self.trained)
            self.post_message(self.Trained())
            self.ready.set()


def node_cells(state: "MapState", view: str) -> list[Line]:
    """Draw each node as two columns, in one of the views named in `LEGENDS`."""
    letters = [[x if cell_len(x) == 1 else "*" for x in row] for row in state.letters]
    if view == "U-matrix":
        return _u_matrix(state.distances, letters)
    tint = _tints(letters)
    texts = [list(map(digit, row)) for row in state.hits] if view == "Hits" else letters
    return [
        [Segment(f"{text} ", tint[letters[y][x]]) for x, text in enumerate(row)]
        for y, row in enumerate(texts)
    ]


def _u_matrix(distances: list[list[float]], letters: list[list[str]]) -> list[Line]:
    """Shade each node by its distance. A letter is written once, on the lightest of its nodes."""
    low, high = min(map(min, distances)), max(map(max, distances))
    cells = [
        [Segment(shade((distance - low) / (high - low or 1)) * 2, FAINT) for distance in row]
        for row in distances
    ]
    nodes = [(distance, y, x) for y, row in enumerate(distances) for x, distance in enumerate(row)]
    lightest = {letters[y][x]: (y, x) for _, y, x in sorted(nodes, reverse=True)}
    for letter, (y, x) in lightest.items():
        cells[y][x] = Segment(f"{letter} ", BOLD)
    return cells


def _tints(letters: list[list[str]]) -> dict[str, Style]:
    """Give each letter a tint: its usual one, or the next that no neighbouring letter has."""
    at = {(y, x): letter for y, row in enumerate(letters) for x, letter in enumerate(row)}
    beside: dict[str, set[str]] = defaultdict(set)
    for (y, x), letter in at.items():
        beside[letter] |= {at.get((y + dy, x + dx), "") for dy, dx in product((-1, 0, 1), repeat=2)}
    chosen: dict[str, Style] = {}
    for letter in sorted(beside, key=lambda letter: -len(beside[letter])):
        taken = [chosen.get(other) for other in beside[letter]]
        usual = ord(letter) % len(TINTS)
        chosen[letter] = min(TINTS[usual:] + TINTS[:usual], key=taken.count)
    return chosen
