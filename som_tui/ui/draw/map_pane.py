"""The Kohonen map that the Draw screen shows in a large window."""

import asyncio

from som_tui.library import Library
from som_tui.ui.background import background
from som_tui.ui.cell_table import Position
from som_tui.ui.lines import set_titles
from som_tui.ui.map_view import MapView

MOST_ROWS, MOST_COLUMNS = 30, 40  # of nodes; a larger map takes too long to train again and again
RETRAIN_DELAY = 1.0  # seconds after a change, so that the change itself is drawn first


class MapPane(MapView):
    """The Map screen's widget, which is only looked at here. A click opens the Map screen."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._library = library
        set_titles(self, "Kohonen map", "( ) the node most like your drawing")

    def wanted_shape(self) -> Position:
        rows, columns = super().wanted_shape()
        return min(rows, MOST_ROWS), min(columns, MOST_COLUMNS)

    @background("update")
    async def update_soon(self) -> None:
        """Train the map if it shows and is out of date. Only the first map starts at once.

        Nothing starts before the network has loaded, so the map never delays the first reading.
        """
        if self.state:
            await asyncio.sleep(RETRAIN_DELAY)
        if self.size and self._library.latest_network():
            await self.update_map()

    def on_show(self) -> None:
        self.update_soon()

    def stop(self) -> None:
        self.workers.cancel_group(self, "update")
        super().stop()

    async def on_click(self) -> None:
        await self.app.run_action("open('map')")
