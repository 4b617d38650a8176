"""The parts of a reading that the Draw screen and the tree's preview both show."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.segment import Segment

from som_tui.glyph import SIDE, Glyph
from som_tui.network.reading import Reading
from som_tui.ui.text import Line, bar, beside, clickable, fitted, plain
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, PLAIN
from som_tui.ui.widgets.pictures import drawn

if TYPE_CHECKING:
    from som_tui.network.base import Network

PLACES = 3  # The number of best-matching characters that get a score bar.
LONGEST_BAR = 36  # The most columns that a score bar may take.
LARGEST_SCALE = 4  # The most terminal columns used for one cell of a glyph's picture.


def bars(reading: Reading, width: int, teach: Callable[[str], str]) -> list[Line]:
    """Draw a bar and a score for each of the best characters.

    A click on one runs the action that `teach` returns for that character.
    """
    lines: list[Line] = [[] for _ in range(PLACES)]
    bar_width = min(width - 8, LONGEST_BAR)
    for rank, match in enumerate(reading.best):
        action = teach(match.letter)
        lines[rank] = [
            Segment(fitted(match.letter, 2), clickable(action, BOLD)),
            Segment(bar(match.score, bar_width), clickable(action, PLAIN if rank else GOOD)),
            Segment(f"  {match.score:.2f}", clickable(action)),
        ]
    return lines


def either(reading: Reading, teach: Callable[[str], str]) -> Line:
    """Return a line such as "O, or 0" if the reading has an alternative, and else an empty one."""
    if not reading.other:
        return []
    first, second = (
        Segment(letter, clickable(teach(letter), BOLD))
        for letter in (reading.letter, reading.other)
    )
    return [first, Segment(", or "), second]


def picture_scale(width: int, height: int) -> int:
    """Return the largest scale, at least 1, at which a glyph fits `width` by `height` cells."""
    return max(1, min(width // SIDE, height * 2 // SIDE, LARGEST_SCALE))


def beside_winner(
    glyph: Glyph, label: str, reading: Reading, network: "Network", width: int, height: int
) -> list[Line]:
    """Draw a glyph beside a picture of the network's winning unit, with a label under each."""
    scale, winner = picture_scale((width - 4) // 2, height), reading.winner
    left = plain(drawn(glyph.rows, scale), INK) + plain([label], FAINT)
    right = plain([*drawn(network.picture(winner).rows, scale), f"winner {winner.unit}"], GOOD)
    return beside([left, right], gap=4)
