"""A reading as lines: the best characters, and the glyph beside a picture of the winner."""

from typing import TYPE_CHECKING

from rich.segment import Segment

from som_tui.glyph import SIDE, Glyph
from som_tui.network.reading import Reading
from som_tui.ui.pictures import drawn
from som_tui.ui.text import Line, bar, beside, fitted, plain
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, PLAIN

if TYPE_CHECKING:
    from som_tui.network.base import Network

PLACES = 3  # bars


def reading_lines(
    glyph: Glyph, reading: Reading, network: "Network", width: int, height: int, whose: str
) -> list[Line]:
    scale = max(1, min((width - 4) // (2 * SIDE), (height - PLACES - 2) * 2 // SIDE, 3))
    length = min(width, 4 + 2 * SIDE * max(scale, 2)) - 8
    lines: list[Line] = [[] for _ in range(PLACES + (scale == 2))]
    for place, match in enumerate(reading.best):
        lines[place] = [
            Segment(fitted(match.letter, 2), BOLD),
            Segment(f"{bar(match.score, length)}  {match.score:.2f}", PLAIN if place else GOOD),
        ]
    winner = reading.winner
    own = plain(drawn(glyph.rows, scale), INK) + plain([whose], FAINT)
    unit = plain([*drawn(network.picture(winner).rows, scale), f"winner {winner.unit}"], GOOD)
    return lines + beside([own, unit], gap=4)
