"""The lesson in which a small Kohonen map learns the 26 capitals, one step at a time."""

from copy import copy
from typing import NamedTuple

import numpy as np
from rich.segment import Segment

from som_tui.characters import CAPITALS
from som_tui.glyph import CELLS, SIDE
from som_tui.network.base import cells
from som_tui.network.rule import Floats
from som_tui.network.som import KohonenMap, shrinking
from som_tui.templates import TEMPLATES
from som_tui.ui.learn.lesson import Lesson, shaded
from som_tui.ui.text import Line, beside, plain
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, PLAIN
from som_tui.ui.widgets.pictures import drawn

ROWS, COLUMNS = 4, 6
ROUNDS = 8  # how many times each capital is shown to the map
RATE, RADIUS = 0.5, (2.0, 0.4)
# How far a starting weight may be from the templates' mean. With much more noise, the first few
# nodes to learn would be nearest to every letter, and at a radius of 0 no other node would ever
# win.
NOISE = 0.3
NAMED = 3  # A node is labelled with a letter if their pictures differ in at most this many cells.
PATTERNS = cells(list(TEMPLATES.values()))
PANEL = 22  # the width, in columns, of the panel beside the map
EXPLANATION = "A Kohonen map: the winner's neighbours learn too, so like letters gather."
START = (
    f"{ROWS * COLUMNS} nodes on a sheet, each drawn as its {CELLS} random weights. Press space to "
    "show them a letter, or enter to run. n sets the neighbourhood's radius."
)


class Frame(NamedTuple):
    """One step of the map's training."""

    sheet: KohonenMap  # the map after the step
    letter: str = ""  # the capital that the map was shown
    winner: tuple[int, int] | None = None
    radius: float = 0
    moves: Floats = np.zeros((ROWS, COLUMNS))  # the share of the way that each node went


def lesson(seed: int, rate: float, radius: tuple[float, float]) -> Lesson:
    random = np.random.default_rng(seed)
    sheet = KohonenMap(ROWS, COLUMNS)
    sheet.weights = PATTERNS.mean(axis=0) + random.uniform(-NOISE, NOISE, (ROWS, COLUMNS, CELLS))
    order = np.concatenate([random.permutation(len(PATTERNS)) for _ in range(ROUNDS)])
    frames = [Frame(copy(sheet))]
    for shown, step_radius in zip(order, shrinking(*radius, len(order)), strict=True):
        winner = sheet.step(PATTERNS[shown], step_radius, rate)
        moves = rate * sheet.pulls(winner, step_radius)
        frames.append(Frame(copy(sheet), CAPITALS[shown], winner, step_radius, moves))

    def picture(number: int, width: int, height: int) -> list[Line]:
        size = min((width - PANEL) // COLUMNS - 2, 3 * SIDE) // SIDE * SIDE
        if height < ROWS * (SIDE + 1):
            size = SIDE
        return beside([_sheet(frames[number], size), _panel(frames[number], size)])

    def story(number: int) -> str:
        if number == 0:
            return START
        return _ending(frames) if number == len(order) else _step(frames[number])

    rounds = range(0, len(frames), len(PATTERNS))
    return Lesson(EXPLANATION, 0.15, len(frames), rounds, picture, story)


def _weights(weights: Floats, size: int) -> list[str]:
    """Draw weights as shades, `size` columns wide, or as ink above 0.5 if that is too small."""
    if size > SIDE:
        return [*shaded(weights, size), ""]
    rows = weights.reshape(SIDE, SIDE) > 0.5
    return drawn(["".join("#" if ink else "." for ink in row) for row in rows])


def _sheet(frame: Frame, size: int) -> list[Line]:
    lines = []
    for row, nodes in enumerate(frame.sheet.weights):
        wins = [(row, column) == frame.winner for column in range(COLUMNS)]
        lines += beside([_node(w, size, won) for w, won in zip(nodes, wins, strict=True)])
    return lines


def _node(weights: Floats, size: int, won: bool) -> list[Line]:
    """Draw one node, with the letter that it resembles, if any, and a pointer if it has won."""
    differences = ((weights > 0.5) != PATTERNS).sum(axis=1)
    name = CAPITALS[differences.argmin()] if differences.min() <= NAMED else ""
    margin = plain([f" {name}"], FAINT) + plain([" ▶" if won else "  "], GOOD)
    return beside([margin, plain(_weights(weights, size), GOOD if won else PLAIN)])


def _panel(frame: Frame, size: int) -> list[Line]:
    """Draw the side panel: the input, how far each node moved, and the two errors."""
    shown = PATTERNS[CAPITALS.index(frame.letter)] if frame.letter else np.zeros(CELLS)
    lines = plain([f"Input {frame.letter}"], BOLD) + plain(_weights(shown, size), INK)
    lines += plain(["", "Moved, % of the way"], BOLD)
    for row, moves in enumerate(frame.moves):
        line = []
        for column, move in enumerate(moves):
            style = GOOD + BOLD if (row, column) == frame.winner else PLAIN
            percent = round(100 * move)
            line.append(Segment(f"{percent:3}", style) if percent else Segment("  ·", FAINT))
        lines.append(line)
    errors = frame.sheet.errors(PATTERNS)
    lines += plain(["", "Errors"], BOLD)
    lines += plain([f"{name:14}{error:4.2f}" for name, error in errors._asdict().items()])
    return [[Segment("   "), *line] for line in lines]


def _step(frame: Frame) -> str:
    text = f"The node most like this {frame.letter} wins, and moves toward it. "
    if round(100 * np.sort(frame.moves, axis=None)[-2]) == 0:
        return text + "No neighbour follows."
    return text + f"The radius is {frame.radius:.1f}: the further a node is, the less it moves."


def _ending(frames: list[Frame]) -> str:
    text = "Quantisation: a letter's mean distance from its winner. Topographic: the share of "
    text += "letters whose best two nodes don't touch."
    idle = int((np.sum([frame.moves for frame in frames], axis=0) < 0.01).sum())
    return f"{text} {idle} nodes never moved." if idle else text
