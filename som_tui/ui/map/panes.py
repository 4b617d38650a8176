"""The Map screen's side pane, which shows the glyphs that are nearest to one node of the map."""

from collections import defaultdict

from som_tui.glyph import SIDE, Glyph
from som_tui.library.views.letter_map import MapState
from som_tui.sample import counted
from som_tui.ui.review.sheets import sample_tile
from som_tui.ui.theme import FAINT
from som_tui.ui.widgets.cell_table import Position
from som_tui.ui.widgets.sheet import Contents, Tile

MOST = 500  # The most samples, and the most units, that are shown for one node.


def node_contents(state: MapState, node: Position, drawing: Glyph | None) -> Contents:
    """Return tiles for the samples and units nearest to a map node, after the user's `drawing`."""
    samples, units = state.samples_at(*node), state.units_at(*node)
    tiles = [Tile(drawing.rows, "yours")] if drawing else []
    by_glyph = defaultdict(list)
    for sample in samples[:MOST]:
        by_glyph[sample.glyph].append(sample)
    tiles += map(sample_tile, by_glyph.values())
    picture = state.source.network.picture
    tiles += [Tile(picture(match).rows, f"unit {match.unit}", FAINT) for match in units[:MOST]]
    notes = [] if tiles else ["No sample or unit is nearest to this node."]
    below = f"{counted(len(samples), 'sample')}, {counted(len(units), 'unit')}"
    return Contents(f"Node {node[0] + 1}, {node[1] + 1}", notes, tiles, below, label_width=SIDE + 3)
