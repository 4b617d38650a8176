"""The lesson that trains 26 units on the 26 capitals, and shows their weights as pictures."""

from rich.style import Style

from som_tui.characters import CAPITALS
from som_tui.glyph import CELLS, SIDE
from som_tui.network import rule
from som_tui.network.base import cells
from som_tui.network.classic import strongest_cells
from som_tui.network.rule import Floats
from som_tui.templates import TEMPLATES
from som_tui.ui.learn.lesson import Lesson, chapters, marks_before, shaded
from som_tui.ui.text import Line, beside, centred, plain
from som_tui.ui.theme import FAINT, GOOD, INK, PLAIN
from som_tui.ui.widgets.pictures import drawn

ACROSS = 9  # pictures in a row, so that the 26 units and the input make three rows
LARGE = 4 * SIDE  # the width, in columns, of the enlarged pictures of the input and the winner
EXPLANATION = (
    "The same rule on the 26 templates. Each picture is one unit's weights. Watch the letters "
    "sharpen out of noise: this is how the classic network starts."
)


def lesson(seed: int, rate: float) -> Lesson:
    patterns = cells(list(TEMPLATES.values()))
    noise = rule.random_weights(len(CAPITALS), CELLS, seed)
    steps = list(rule.training(noise, patterns, rate))

    def picture(frame: int, width: int, height: int) -> list[Line]:
        pitch = (width + 2) // ACROSS
        size = max(SIDE, min(pitch - 2, 2 * SIDE)) if height >= 3 * (SIDE + 1) else SIDE
        step, marks = steps[max(frame - 1, 0)], marks_before(steps, frame, CAPITALS)
        tiles = []
        for number, weights in enumerate(step.after if frame else noise):
            label = f"{number + 1} {marks.get(number, '')}".strip()
            if frame and number == step.winner:
                tiles.append(_tile(weights, size, f"▶ {label}", GOOD))
            else:
                tiles.append(_tile(weights, size, label, PLAIN if number in marks else FAINT))
        tiles.append(_tile(patterns[step.pattern], size, "input", INK))
        gap = max(1, min(pitch - size, 3))
        spaced = height >= 3 * len(tiles[0]) + 2
        lines: list[Line] = []
        for first in range(0, len(tiles), ACROSS):
            if first and spaced:
                lines.append([])
            lines += beside(tiles[first : first + ACROSS], gap)
        if height < len(lines) + LARGE // 2 + 2:
            return lines
        enlarged = [
            _tile(patterns[step.pattern], LARGE, "input", INK),
            _tile(step.before[step.winner], LARGE, "the winner, before", PLAIN),
            _tile(step.after[step.winner], LARGE, "and after", GOOD),
        ]
        above = beside([[], *enlarged], widths=[size + gap, *[5 * (size + gap) // 2] * 3])
        return [*(above if frame else [[]] * len(above)), [], *lines]

    def story(frame: int) -> str:
        if frame == 0:
            return "26 units, each with 49 random weights. No unit means anything yet."
        step = steps[frame - 1]
        letter = CAPITALS[step.pattern]
        text = f"Shown {letter}, unit {step.winner + 1} wins, and moves by {step.change:.4f}. "
        return text + (f"It has settled, and is marked {letter}." if step.settled else "Again.")

    return Lesson(EXPLANATION, 0.08, len(steps) + 1, chapters(steps), picture, story)


def _tile(weights: Floats, size: int, label: str, style: Style) -> list[Line]:
    """Draw weights as shades, `size` columns wide, over a label.

    A picture that is too small for shades shows only the cells with the largest weights.
    """
    if size <= SIDE:
        return plain([*drawn(strongest_cells(weights).rows), centred(label, SIDE)], style)
    rows = shaded(weights / weights.max(), size)
    if size == LARGE:
        rows = [row for row in rows for _ in range(2)]
    return plain([*rows, centred(label, size)], style)
