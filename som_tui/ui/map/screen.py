"""The Map screen: a Kohonen map of the library's glyphs."""

import asyncio
from contextlib import suppress

from rich.segment import Segment
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size, clamp
from textual.widgets import Static

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.views.letter_map import EPOCHS, LetterMap, MapState
from som_tui.ui.background import background
from som_tui.ui.jobs import KEYS_WAIT
from som_tui.ui.keys import BACK, key
from som_tui.ui.map.panes import node_contents
from som_tui.ui.messages import ShowInTree, reporting
from som_tui.ui.page import Page
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.text import Line, button, spaced
from som_tui.ui.theme import CHOSEN, FAINT, PLAIN
from som_tui.ui.widgets.cell_table import Position
from som_tui.ui.widgets.lines import Lines, set_titles
from som_tui.ui.widgets.map_view import MapView
from som_tui.ui.widgets.sheet import Contents, Sheet

EPOCH_TIME = 0.3  # The seconds for which each epoch is shown when training is replayed.
# The columns and lines of the window that are kept for everything but the map's nodes.
MARGINS = Size(40, 7)
# The limits on the map's size in nodes. A smaller map has no room for every letter.
FEWEST_ROWS, MOST_ROWS = 12, 50
CAPTIONS = {
    "Letters": "A Kohonen map: nodes trained with no labels, so that like glyphs lie side by side. "
    "The letters were added afterwards. For clusters, press tab on the Draw screen: it shows a "
    "letter's styles, and g the fonts' families.",
    "U-matrix": "The U-matrix shades each node by how unlike its neighbours it is. Open patches "
    "are clusters, and solid ridges are their borders.",
    "Hits": "Hits count the samples that each node wins. Draw or import some letters, and they "
    "pile up where their shapes belong.",
}
REPLAYING = (
    "Each glyph pulls the node most like it, and a shrinking ring of neighbours, toward itself. "
    "The errors say how far glyphs are from nodes, and how often the map is folded."
)


def shape_for(window: Size) -> Position:
    """Return as many rows and columns of nodes as fit the window, in a nearly square sheet."""
    rows = clamp(window.height - MARGINS.height, FEWEST_ROWS, MOST_ROWS)
    return rows, clamp((window.width - MARGINS.width) // 2, FEWEST_ROWS, rows + 4)


class Nodes(MapView, can_focus=True):
    """The map widget with a cursor. Its number of nodes follows the size of the window."""

    BINDINGS = [key("enter", "screen.go_to", "go to the node's samples in the tree", "Go to")]

    def wanted_shape(self) -> Position:
        return shape_for(self.app.size)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        _, columns = shape_for(viewport)
        return 2 * columns + 1


class MapPage(Page):
    TAB = "map"
    BINDINGS = [
        key("v", "next_view", "show the letters, the U-matrix or the hits", "View"),
        key("r", "replay", "replay the training from random weights; again, stop it", "Replay"),
        BACK,
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (47, "wide")]
    DEFAULT_CSS = """
    MapPage #views { height: 1; }
    MapPage Nodes { width: auto; height: 1fr; }
    MapPage Sheet { height: 1fr; }
    MapPage.narrow Nodes { width: 1fr; }
    MapPage.narrow Vertical { display: none; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.views, self.nodes, self.sheet = Lines("views"), Nodes(session.library), Sheet()
        self.sheet.can_focus = False
        self.caption = Static(classes="caption")
        self._replaying = False

    def panes(self) -> ComposeResult:
        yield self.views
        yield Horizontal(self.nodes, Vertical(self.sheet, self.caption))

    def key_groups(self) -> dict[str, list[BindingType]]:
        return {"Map screen": [*Nodes.BINDINGS, *self.BINDINGS]}

    def on_mount(self) -> None:
        self.set_focus(self.nodes)

    def on_resize(self) -> None:
        self.nodes.fit_to_size()
        self._show_if_training()

    async def show_change(self, change: LibraryChanged) -> None:
        """Retrain the map if the library has changed. Keys typed ahead wait briefly for it."""
        if change.only_relearnt:
            return
        self.nodes.mark(self.session.drawing)
        await self.nodes.update_map()
        self._show_if_training()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.nodes.ready.wait(), KEYS_WAIT)
        if not self._replaying:
            self._show(self.nodes.state, follow=True)

    def on_map_view_trained(self) -> None:
        self._show(self.nodes.trained, follow=True)

    async def leaving(self) -> None:
        """Stop any training or replay. Unfinished training restarts when the screen is reopened."""
        self._stop_replay()
        self.nodes.stop()
        self.nodes.show_state(self.nodes.trained)

    def _show_if_training(self) -> None:
        """Hide the old map while a new one is being trained, since its samples may be deleted."""
        if not self.nodes.trained:
            self._stop_replay()
            self._show(None)

    def _stop_replay(self) -> None:
        self.workers.cancel_group(self, "replay")
        self._replaying = False

    @background("replay")
    async def _replay(self, source: LetterMap) -> None:
        with self.nodes.progress() as progress:
            states = source.replay(*self.nodes.shape, progress)
            while state := await asyncio.to_thread(next, states, None):
                self._replaying = state.epoch < EPOCHS
                self._show(state)
                await asyncio.sleep(EPOCH_TIME)

    def _show(self, state: MapState | None, follow: bool = False) -> None:
        """Show a map. With `follow`, move the cursor to the node most like the drawing."""
        nodes = self.nodes
        nodes.show_state(state)
        self.views.show(self._view_line)
        caption = Content(REPLAYING if self._replaying else CAPTIONS[nodes.view])
        if caption != self.caption.content:
            self.caption.update(caption)
        nodes.move_to(*(nodes.marked if follow and nodes.marked else nodes.cursor))

    def on_cell_table_moved(self) -> None:
        nodes, state = self.nodes, self.nodes.state
        on_drawing = nodes.marked == nodes.cursor
        mark = f"{'{ }' if on_drawing else '( )'} your drawing" if nodes.marked else ""
        epoch = f", epoch {state.epoch} of {EPOCHS}" if state else ""
        set_titles(nodes, f"Map: {self.nodes.view}{epoch}", mark)
        drawing = self.session.drawing.glyph if on_drawing else None
        self.sheet.show(node_contents(state, nodes.cursor, drawing) if state else Contents("Node"))

    def _view_line(self, width: int, height: int) -> list[Line]:
        """Draw a button for each view, and the map's quantisation and topographic errors."""
        styles = {name: CHOSEN if name == self.nodes.view else PLAIN for name in CAPTIONS}
        buttons = [button(name, f"screen.view({name!r})", style) for name, style in styles.items()]
        line = [Segment(" "), *spaced(buttons)]
        if self.nodes.state:
            quantisation, topographic = self.nodes.state.errors
            errors = f" Quantisation error {quantisation:.3f}, topographic {topographic:.3f}"
            line.append(Segment(errors.rjust(width - Segment.get_line_length(line)), FAINT))
        return [line]

    def action_view(self, name: str) -> None:
        self.nodes.view = name
        self._show(self.nodes.state)

    def action_next_view(self) -> None:
        names = list(CAPTIONS)
        self.action_view(names[(names.index(self.nodes.view) + 1) % len(names)])

    def action_replay(self) -> None:
        if self._replaying:
            self._stop_replay()
        elif self.nodes.trained:
            self._replaying = True
            self._replay(self.nodes.trained.source)
        self._show(self.nodes.state)

    def action_go_to(self) -> None:
        state = self.nodes.state
        samples = state.samples_at(*self.nodes.cursor) if state else []
        if not samples:
            raise UserError("no sample is on this node; the Hits view shows where they are")
        self.post_message(
            ShowInTree(Query(ids=tuple(sample.id for sample in samples)), "On the node")
        )

    def on_sheet_chosen(self) -> None:
        with reporting(self):
            self.action_go_to()
