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

PROGRESS_INTERVAL = 0.3  # The seconds between updates of the progress bar.
TRAINING = "Training the map…"
LEGENDS = {
    "Letters": "the letter that wins each node",
    "U-matrix": f"alike [{SHADES}] unlike its neighbours",
    "Hits": "samples won: · none, 1-9, + more",
}
# These background colours tell neighbouring letters' regions apart. Each sets the text colour too,
# so that it suits both dark and light terminals.
TINTS = [
    Style(color="color(231)", bgcolor=f"color({number})")
    for number in (24, 95, 29, 60, 94, 240, 31, 131, 64, 97)
]


class MapData:
    """A cache of the data that the map is trained on, shared by all the map widgets."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.Lock()  # The lock lets only one thread load the data at a time.
        self._loaded: tuple[object, LetterMap] | None = None

    def revision(self) -> object:
        """Return a value that changes whenever the samples or the chosen network do."""
        return self._library.network_name, self._library.backend.revision()

    def load(self, progress: Progress) -> "LetterMap":
        """Return the map's training data, reloading it if it is stale. Call this in a thread."""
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
    """A Kohonen map with as many nodes as fit, and brackets on the node most like the drawing.

    The screen calls `update_map` when it opens and when the library changes, `mark` when the
    drawing changes, and `stop` when it is left.
    """

    class Trained(Message):
        """A message that training has finished, and the new map is showing."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.view = "Letters"  # The way that nodes are drawn, which is a key of `LEGENDS`.
        # The map on screen. While training is being replayed, this is a partly trained map.
        self.state: MapState | None = None
        self.trained: MapState | None = None  # The fully trained map, or None during training.
        self.marked: Position | None = None  # The node that is most like the drawing.
        self.ready = asyncio.Event()  # This event is set while `trained` is up to date.
        self._data = _shared_data(library)
        # The revision of the data for which training was last started.
        self._revision: object = None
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
        """Train the map again if a resize has changed the number of nodes that fit."""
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
        """Put brackets on the node most like `drawing`, and repaint only if they have moved."""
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
        """Yield a progress callback for a worker thread, and cancel its work when the block ends.

        The progress is shown in the widget for as long as there is no map to show.
        """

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
    letters = [
        [letter if cell_len(letter) == 1 else "*" for letter in row] for row in state.letters
    ]
    if view == "U-matrix":
        return _u_matrix(state.distances, letters)
    tints = _tints(letters)
    texts = [list(map(digit, row)) for row in state.hits] if view == "Hits" else letters
    return [
        [Segment(f"{text} ", tints[letters[y][x]]) for x, text in enumerate(row)]
        for y, row in enumerate(texts)
    ]


def _u_matrix(distances: list[list[float]], letters: list[list[str]]) -> list[Line]:
    """Shade each node by its distance from its neighbours, and label each letter once."""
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
    """Choose a background colour for each letter, avoiding those of the letters next to it."""
    letter_at = {(y, x): letter for y, row in enumerate(letters) for x, letter in enumerate(row)}
    neighbours: dict[str, set[str]] = defaultdict(set)
    for (y, x), letter in letter_at.items():
        neighbours[letter] |= {
            letter_at.get((y + dy, x + dx), "") for dy, dx in product((-1, 0, 1), repeat=2)
        }
    tints: dict[str, Style] = {}
    for letter in sorted(neighbours, key=lambda letter: -len(neighbours[letter])):
        taken = [tints.get(other) for other in neighbours[letter]]
        usual = ord(letter) % len(TINTS)
        tints[letter] = min(TINTS[usual:] + TINTS[:usual], key=taken.count)
    return tints
