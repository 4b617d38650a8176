"""The Kohonen map that the Draw screen shows in a large window."""

import asyncio
from typing import NamedTuple

from som_tui.characters import kind_of
from som_tui.library import Library, Query
from som_tui.ui.background import background
from som_tui.ui.widgets.cell_table import Position
from som_tui.ui.widgets.lines import set_titles
from som_tui.ui.widgets.map_view import MapView

# The most rows and columns of nodes. A larger map would be slow to train and to redraw.
MOST_ROWS, MOST_COLUMNS = 30, 40
# The seconds to wait after a change before retraining, so that the change is drawn first.
RETRAIN_DELAY = 0.5
# The number of samples must change by more than both of these before the map is trained again.
FEW_SAMPLES, SMALL_SHARE = 25, 0.1


class LibrarySummary(NamedTuple):
    """A summary of a library, used to decide whether it has changed enough to retrain the map."""

    network: str
    # The kinds of character in the library, such as "digits". Each sign or accented letter counts
    # as a separate kind.
    kinds: frozenset[str]
    samples: int

    @classmethod
    def of(cls, library: Library) -> "LibrarySummary":
        letters = library.backend.branches(Query(), "letter")
        names = [letter.name for letter in letters if letter.name]
        kinds = {name if kind_of(name) == "others" else kind_of(name) for name in names}
        samples = sum(letter.samples for letter in letters)
        return cls(library.network_name, frozenset({"capitals", *kinds}), samples)

    def is_much_like(self, earlier: "LibrarySummary") -> bool:
        """Return whether the network and kinds are the same, and the sample count is close."""
        most_change = max(FEW_SAMPLES, SMALL_SHARE * earlier.samples)
        is_same_size = abs(self.samples - earlier.samples) <= most_change
        return is_same_size and (self.network, self.kinds) == (earlier.network, earlier.kinds)


class MapPane(MapView):
    """The Map screen's widget, with no cursor. A click on it opens the Map screen.

    Each training lays the letters out differently. So that a person can learn where they lie, this
    map is trained again only after a large change to the library, and not after every drawing.
    """

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._library = library
        self._trained_on: LibrarySummary | None = None
        set_titles(self, "Kohonen map", "( ) the node most like your drawing")

    def wanted_shape(self) -> Position:
        rows, columns = super().wanted_shape()
        return min(rows, MOST_ROWS), min(columns, MOST_COLUMNS)

    @background("update")
    async def update_soon(self) -> None:
        """Train the map if it is visible and the library has changed much since it was trained.

        Nothing starts before the network has loaded, so the map never delays the first reading.
        """
        if self.state:
            await asyncio.sleep(RETRAIN_DELAY)
        if not (self.size and self._library.backend.latest_network()):
            return
        contents = await asyncio.to_thread(LibrarySummary.of, self._library)
        if not (self.trained and self._trained_on and contents.is_much_like(self._trained_on)):
            await self.update_map()
            self._trained_on = contents

    def on_show(self) -> None:
        self.update_soon()

    def stop(self) -> None:
        self.workers.cancel_group(self, "update")
        super().stop()

    async def on_click(self) -> None:
        await self.app.run_action("open('map')")
