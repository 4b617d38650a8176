"""A reading as lines: the best characters, and the glyph beside a picture of the winner."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.segment import Segment

from som_tui.glyph import SIDE, Glyph
from som_tui.network.reading import Reading
from som_tui.ui.pictures import drawn
from som_tui.ui.text import Line, bar, beside, clickable, fitted, plain
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, PLAIN

if TYPE_CHECKING:
    from som_tui.network.base import Network

PLACES = 3  # bars
LONGEST = 36  # columns of a bar


def bars(reading: Reading, width: int, teach: Callable[[str], str]) -> list[Line]:
    """A click on a character runs the action that `teach` gives for it."""
    lines: list[Line] = [[] for _ in range(PLACES)]
    bar_width = min(width - 8, LONGEST)
    for place, match in enumerate(reading.best):
        action = teach(match.letter)
        lines[place] = [
            Segment(fitted(match.letter, 2), clickable(action, BOLD)),
            Segment(bar(match.score, bar_width), clickable(action, PLAIN if place else GOOD)),
            Segment(f"  {match.score:.2f}", clickable(action)),
        ]
    return lines


def either(reading: Reading, teach: Callable[[str], str]) -> Line:
    """`O, or 0`, where two kinds of character share the picture."""
    if not reading.other:
        return []
    first, second = (Segment(x, clickable(teach(x), BOLD)) for x in (reading.letter, reading.other))
    return [first, Segment(", or "), second]


def beside_winner(
    glyph: Glyph, whose: str, reading: Reading, network: "Network", width: int, height: int
) -> list[Line]:
    """Two pictures as large as fit `height`, and a line of labels."""
    scale, winner = max(1, min((width - 4) // (2 * SIDE), height * 2 // SIDE, 4)), reading.winner
    own = plain(drawn(glyph.rows, scale), INK) + plain([whose], FAINT)
    unit = plain([*drawn(network.picture(winner).rows, scale), f"winner {winner.unit}"], GOOD)
    return beside([own, unit], gap=4)
