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
LONGEST = 36  # columns of a bar


def bars(reading: Reading, width: int) -> list[Line]:
    lines: list[Line] = [[] for _ in range(PLACES)]
    for place, match in enumerate(reading.best):
        text = f"{bar(match.score, min(width - 8, LONGEST))}  {match.score:.2f}"
        lines[place] = [
            Segment(fitted(match.letter, 2), BOLD),
            Segment(text, PLAIN if place else GOOD),
        ]
    return lines


def beside_winner(
    glyph: Glyph, whose: str, reading: Reading, network: "Network", width: int, height: int
) -> list[Line]:
    """Two pictures as large as fit `height`, and a line of labels."""
    scale, winner = max(1, min((width - 4) // (2 * SIDE), height * 2 // SIDE, 4)), reading.winner
    own = plain(drawn(glyph.rows, scale), INK) + plain([whose], FAINT)
    unit = plain([*drawn(network.picture(winner).rows, scale), f"winner {winner.unit}"], GOOD)
    return beside([own, unit], gap=4)
