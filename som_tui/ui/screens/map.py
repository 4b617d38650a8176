"""The Map screen: a two-dimensional Kohonen map of the library."""

import asyncio
from contextlib import suppress

from textual.geometry import Region

from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.network.atlas import Atlas, Chart
from som_tui.sample import counted
from som_tui.ui.jobs import BRIEF
from som_tui.ui.keys import BACK, key
from som_tui.ui.screens.page import Page, Places
from som_tui.ui.sheets import MOST, sample_tile, unit_tile
from som_tui.ui.text import ACCENT
from som_tui.ui.widgets.chart import VIEWS, ErrorsPane, MapPane
from som_tui.ui.widgets.lines import Caption
from som_tui.ui.widgets.sheet import Contents, Sheet, Tile

EPOCH_TIME = 0.3  # seconds that each epoch of a replay shows
ERRORS_BOTTOM = Caption.HEIGHT + 6  # the row below their pane
REPLAYING = (
    "Each glyph pulls the node most like it, and its neighbours, toward itself. "
    "The neighbourhood shrinks at each epoch, and the letters sort themselves."
)


class MapPage(Page):
    BINDINGS = [
        key("v", "view", "show the letters, the U-matrix or the hits", "View"),
        key("r", "replay", "replay the training from random weights; again, stop it", "Replay"),
        BACK,
    ]

    def __init__(self) -> None:
        self.map, self.errors, self.sheet, self.caption = (
            MapPane(),
            ErrorsPane(),
            Sheet(),
            Caption(),
        )
        super().__init__(self.map, self.errors, self.sheet, self.caption)
        self.sheet.can_focus = False
        self._atlas: Atlas | None = None
        self._source: object = None  # what the atlas was made from
        self._replaying = False
        self._trained = asyncio.Event()

    @staticmethod
    def _shape(width: int, height: int) -> tuple[int, int]:
        """Rows and columns: as many as fit, and never so few that letters crowd each other out."""
        rows = min(max(height - Caption.HEIGHT - 3, 12), 40)
        return rows, min(max((width - 40) // 2, 12), rows + 4)

    def places(self, width: int, height: int) -> Places:
        left = min(2 * self._shape(width, height)[1] + 3, width)
        places: Places = {self.map: Region(0, 0, left, height)}
        if width - left >= 12 and height > ERRORS_BOTTOM + 2:
            right = Region(left, 0, width - left, height)
            places[self.errors], places[self.sheet] = right.split_horizontal(ERRORS_BOTTOM)
        text = REPLAYING if self._replaying else VIEWS[self.map.view].explanation
        return self.captioned(self.caption, text, places)

    def on_resize(self) -> None:
        self._retrain()

    def on_board_moved(self) -> None:
        self.redraw()

    async def library_changed(self) -> None:
        """Keys typed ahead wait a moment for the map, but not for a large one."""
        self._retrain()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._trained.wait(), BRIEF)

    def _retrain(self) -> None:
        self._trained.clear()
        self._replaying = False
        self.in_background(self._train)

    async def _train(self) -> None:
        library, nodes = (
            self.session.library,
            self._shape(*self.room),
        )
        network = await asyncio.to_thread(library.network)
        source = network, nodes, await asyncio.to_thread(library.setting, "edition")
        if source != self._source or not self.map.chart:
            self.map.chart = None
            self.redraw()
            self._atlas = atlas = await asyncio.to_thread(
                lambda: Atlas(network, library.samples(), *nodes)
            )
            self.errors.history.clear()
            self._show(await asyncio.to_thread(atlas.trained))
            self._source = source
        self.map.go_to_drawing()
        self._trained.set()
        self.redraw()

    async def _replay(self) -> None:
        assert self._atlas
        self._source = None  # It ends on a map of its own, so the next visit trains afresh.
        self.errors.history.clear()
        epochs = self._atlas.replay()
        while chart := await asyncio.to_thread(next, epochs, None):
            self._show(chart)
            await asyncio.sleep(EPOCH_TIME)
        self._replaying = False
        self.redraw()

    def _show(self, chart: Chart) -> None:
        self.map.chart = chart
        self.map.move_to(*self.map.cursor)  # This map may be smaller than the last.
        self.errors.history.append(chart)
        self.redraw()

    def before_redraw(self) -> None:
        self.sheet.show(self._node_contents())

    def _node_contents(self) -> Contents:
        if not (self.map.chart and self._atlas):
            return Contents("Node")
        row, column = self.map.cursor
        samples, units = (
            self.map.chart.samples_at(row, column),
            self.map.chart.units_at(row, column),
        )
        here = self.map.drawing_node() == self.map.cursor
        tiles = [Tile(self.session.drawing.glyph, "yours", ACCENT)] if here else []
        tiles += [sample_tile([sample]) for sample in samples[:MOST]]
        tiles += [unit_tile(self._atlas.network, match) for match in units[:MOST]]
        below = f"{counted(len(samples), 'sample')}, {counted(len(units), 'unit')}"
        note = "" if tiles else "Nothing lands here. The node lies between its neighbours."
        return Contents(f"Node {row + 1}, {column + 1}", note, [tiles] if tiles else [], below)

    def action_view(self) -> None:
        self.map.view = (self.map.view + 1) % len(VIEWS)
        self.redraw()

    def action_replay(self) -> None:
        if self._replaying:
            self.workers.cancel_node(self)
            self._replaying = False
            self.redraw()
        elif self.map.chart:
            self._replaying = True
            self.in_background(self._replay)

    async def action_go_to_tile(self) -> None:
        samples = self.map.chart.samples_at(*self.map.cursor) if self.map.chart else []
        if not samples:
            raise UserError("no sample is on this node; the Hits view shows where they are")
        await self.shell.show_in_tree(Query(ids=tuple(s.id for s in samples)), "On the node")
