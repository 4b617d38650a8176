"""The Map screen: a Kohonen map of the library's glyphs, and one of its fonts."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.letter_map import LetterMap, MapState
from som_tui.progress import Job, Progress
from som_tui.ui.cell_table import CellTable, Position
from som_tui.ui.jobs import KEYS_WAIT
from som_tui.ui.keys import BACK, key
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.map.panes import family_contents, node_cells, node_contents
from som_tui.ui.messages import ShowInTree, reporting
from som_tui.ui.page import Page
from som_tui.ui.pictures import SHADES
from som_tui.ui.session import Outcome, Session
from som_tui.ui.sheet import Contents, Sheet
from som_tui.ui.text import Line, button, paragraph, spaced
from som_tui.ui.theme import CHOSEN, FAINT, PLAIN

EPOCH_TIME = 0.3  # seconds that each epoch of a replay shows
SIDE_WIDTH = 37  # columns that are kept for the node's glyphs
LEGENDS = {
    "Letters": "the letter that wins each node",
    "U-matrix": f"alike [{SHADES}] unlike its neighbours",
    "Hits": "samples won: · none, 1-9, + more",
}
CAPTIONS = {
    "Letters": "A Kohonen map: nodes trained with no labels, so that like glyphs lie side by side. "
    "The letters were written on afterwards.",
    "U-matrix": "The U-matrix shades each node by how unlike its neighbours it is. Open patches "
    "are clusters, and solid ridges are their borders.",
    "Hits": "Hits count the samples that each node wins. Draw or import some letters, and they "
    "pile up where their shapes belong.",
    "Fonts": "A Kohonen map of whole fonts. Each node is a family, drawn in its typical fonts. "
    "Like families lie side by side.",
}
REPLAYING = (
    "Each glyph pulls the node most like it, and a shrinking ring of neighbours, toward itself. "
    "The errors say how far glyphs are from nodes, and how often the sheet is tangled."
)


class Nodes(CellTable):
    BINDINGS = [key("enter", "screen.go_to", "go to the node's samples in the tree", "Go to")]

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Line] = []
        self.legend = ""  # with no cells, it says what is being waited for
        self.marked: Position | None = None

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.cells:
            return paragraph(self.legend, width)
        rows = self.rows(self.cells, max(height - 1, 1), marked=self.marked)
        return [*rows.values(), [Segment(f" {self.legend}", FAINT)]]


class MapPage(Page):
    TAB = "map"
    BINDINGS = [
        key("v", "next_view", "show the letters, the U-matrix, the hits or whole fonts", "View"),
        key("r", "replay", "replay the training from random weights; again, stop it", "Replay"),
        BACK,
    ]
    DEFAULT_CSS = """
    MapPage #views { height: 1; }
    MapPage Nodes, MapPage Sheet { height: 1fr; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.views, self.nodes = Lines("views"), Nodes()
        self.sheet = Sheet()  # the cursor's node, or the whole of the Fonts view
        self.sheet.can_focus = False
        self.caption = Static(classes="caption")
        self.side = Vertical(self.sheet, self.caption)
        self.view = "Letters"
        self.state: MapState | None = None  # the one on the screen
        self._shape: Position = (1, 1)  # of the map that fits the window
        self._edition: object = None  # of the network and the samples that `_source` is made of
        self._source: LetterMap | None = None
        self._trained: MapState | None = None
        self._ready, self._loading = asyncio.Event(), threading.Lock()
        self._replaying = False

    def panes(self) -> ComposeResult:
        yield self.views
        yield Horizontal(self.nodes, self.side)

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {"Map screen": [*Nodes.BINDINGS, *self.BINDINGS]}

    def on_mount(self) -> None:
        self.set_focus(self.nodes)
        self._show(None)

    def fit(self, width: int, height: int) -> None:
        self._fit_panes(width, height)
        if self.view == "Fonts":
            self.in_background(self._show_fonts, "fonts")

    def _fit_panes(self, width: int, height: int) -> None:
        """As many nodes as fit, and never so few that letters crowd each other out."""
        rows = min(max(height - 6, 12), 50)
        shape = rows, min(max((width - SIDE_WIDTH - 3) // 2, 12), rows + 4)
        narrow = width < 2 * shape[1] + 23
        self.nodes.styles.width = "1fr" if narrow else 2 * shape[1] + 3
        self.nodes.display = self.view != "Fonts"
        self.side.display = self.view == "Fonts" or not narrow
        if shape != self._shape:
            self._shape = shape
            self._restart()

    async def library_changed(self, outcome: Outcome | None = None) -> None:
        """Keys that were typed ahead wait a moment for the map, but not for a large one."""
        library = self.session.library
        edition = library.network_name, await asyncio.to_thread(library.setting, "edition")
        if edition != self._edition:
            self._edition, self._source, self._trained = edition, None, None
            self.in_background(self._load, "load")
            self._restart()
        elif not self._replaying:
            self._show(self.state, follow=True)
        self.fit(*self.app.size)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ready.wait(), KEYS_WAIT)

    async def leaving(self) -> None:
        """Stop all work. What is unfinished starts again on coming back."""
        for group in ("page", "load", "map"):
            self.workers.cancel_group(self, group)
        self._replaying = False
        if self._trained:
            self._show(self._trained)
        else:
            self._edition = None

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """`leaving` is also called before a prompt, after which this screen stays."""
        if self._edition is None:
            self.in_background(self.library_changed)

    # Training

    @contextmanager
    def _progress(self) -> Iterator[Progress]:
        """For work in a thread: it is shown, and it stops when its worker is cancelled."""

        def show() -> None:
            if not self.state:
                self.nodes.legend = job.status
                self.nodes.redraw()

        job, timer = Job(), self.set_interval(KEYS_WAIT, show)
        try:
            yield job
        finally:
            job.cancelled = True
            timer.stop()

    async def _load(self) -> None:
        def load(progress: Progress) -> LetterMap:
            with self._loading:  # Fetching can't be stopped halfway, so fetches must not pile up.
                progress("Reading", 0, 1)
                library = self.session.library
                return LetterMap(library.network(), library.samples(), 1, 1, progress)

        with self._progress() as progress:
            self._source = await asyncio.to_thread(load, progress)
        self._restart()

    def _restart(self) -> None:
        self._replaying, self._trained = False, None
        self._ready.clear()
        if self.is_mounted:
            self._show(None)
            self.in_background(self._train, "map")

    async def _train(self) -> None:
        if self._source:
            with self._progress() as progress:
                source = self._source.resized(*self._shape, progress)
                self._trained = await asyncio.to_thread(source.trained)
            self._show(self._trained, follow=True)
            self._ready.set()

    async def _replay(self, source: LetterMap) -> None:
        with self._progress() as progress:
            states = source.resized(*self._shape, progress).replay()
            while state := await asyncio.to_thread(next, states, None):
                self._replaying = state.epoch < state.epochs
                self._show(state)
                await asyncio.sleep(EPOCH_TIME)

    # Showing

    def _show(self, state: MapState | None, follow: bool = False) -> None:
        """With `follow`, the cursor goes to the drawing that is on the grid."""
        self.state, nodes, drawing = state, self.nodes, self.session.drawing
        self.views.show(self._view_line)
        replay_shows = self._replaying and self.view != "Fonts"
        caption = Content(REPLAYING if replay_shows else CAPTIONS[self.view])
        if caption != self.caption.content:
            self.caption.update(caption)
        nodes.cells, nodes.legend, nodes.marked = [], "Training the map…", None
        if state:
            nodes.cells, nodes.legend = node_cells(state, self.view), LEGENDS.get(self.view, "")
            nodes.shape = state.source.rows, state.source.columns
            if not drawing.glyph.blank:
                nodes.marked = state.node_of(drawing.glyph, drawing.drop)
        nodes.move_to(*(nodes.marked if follow and nodes.marked else nodes.cursor))

    def on_cell_table_moved(self) -> None:
        if self.view == "Fonts":
            return
        nodes, state = self.nodes, self.state
        here = nodes.marked == nodes.cursor
        mark = f"{'{ }' if here else '( )'} your drawing" if nodes.marked else ""
        epoch = f", epoch {state.epoch} of {state.epochs}" if state else ""
        set_titles(nodes, f"Map: {self.view}{epoch}", mark)
        yours = self.session.drawing.glyph if here else None
        self.sheet.show(node_contents(state, nodes.cursor, yours) if state else Contents("Node"))

    def _view_line(self, width: int, height: int) -> list[Line]:
        """A button for each view, and the map's two errors."""
        styles = {name: CHOSEN if name == self.view else PLAIN for name in CAPTIONS}
        buttons = [button(name, f"screen.view({name!r})", style) for name, style in styles.items()]
        line = [Segment(" "), *spaced(buttons)]
        if (state := self.state) and self.view != "Fonts":
            errors = f" Quantisation error {state.quantisation_error:.3f}"
            errors += f", topographic {state.topographic_error:.3f}"
            line.append(Segment(errors.rjust(width - Segment.get_line_length(line)), FAINT))
        return [line]

    async def _show_fonts(self) -> None:
        table, families = await asyncio.to_thread(self.session.library.families)
        width, height = self.app.size
        if self.view == "Fonts":  # It may have been changed during that wait.
            self.sheet.show(family_contents(table, families, width - 3, height - 7))

    # Actions

    async def action_view(self, name: str) -> None:
        self.view = name
        self.sheet.can_focus = name == "Fonts"
        self._fit_panes(*self.app.size)
        self.set_focus(self.sheet if name == "Fonts" else self.nodes, scroll_visible=False)
        self._show(self.state)
        if name == "Fonts":  # The next key may be meant for a family.
            await self._show_fonts()

    async def action_next_view(self) -> None:
        names = list(CAPTIONS)
        await self.action_view(names[(names.index(self.view) + 1) % len(names)])

    async def action_replay(self) -> None:
        if self._replaying:
            self.workers.cancel_group(self, "map")
            self._replaying = False
        elif self._trained:
            self._replaying = True
            self.in_background(partial(self._replay, self._trained.source), "map")
        await self.action_view("Letters" if self.view == "Fonts" else self.view)

    def action_go_to(self) -> None:
        samples = self.state.samples_at(*self.nodes.cursor) if self.state else []
        if not samples:
            raise UserError("no sample is on this node; the Hits view shows where they are")
        self.post_message(ShowInTree(Query(ids=tuple(s.id for s in samples)), "On the node"))

    def on_sheet_chosen(self) -> None:
        if self.view != "Fonts":
            with reporting(self):
                self.action_go_to()
        elif (tile := self.sheet.tile) and tile.target:
            name, fonts = tile.target
            self.post_message(ShowInTree(Query(fonts=fonts), name))
