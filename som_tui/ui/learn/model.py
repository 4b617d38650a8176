"""The lesson that runs the learning rule on a 3x3 grid with two units, and shows every number."""

import numpy as np
from rich.segment import Segment
from rich.style import Style

from som_tui.network import rule
from som_tui.network.rule import Floats
from som_tui.ui.learn.lesson import Lesson, chapters, marks_before
from som_tui.ui.text import Line, beside
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK
from som_tui.ui.widgets.pictures import shade

NAMES = "AC"
PATTERNS = np.array([[0, 1, 0, 1, 1, 1, 1, 0, 1], [0, 1, 1, 1, 0, 0, 0, 1, 1]], float)
DAMAGED_A = np.array([0, 1, 0, 1, 0, 1, 1, 0, 1], float)
EXPLANATION = (
    "The rule, on a 3x3 grid with two units. The unit whose weights best match the input wins, "
    "and moves a little toward it. Repeat until it stops moving."
)
START = (
    "Each unit starts with 9 random weights, one for each cell. So that none wins by size alone, "
    "they are normalised: scaled until their squares add up to 1. Press space to normalise them "
    "and show the units an A."
)


def lesson(seed: int, rate: float) -> Lesson:
    noise = rule.random_weights(len(PATTERNS), PATTERNS.shape[1], seed)
    steps = list(rule.training(noise, PATTERNS, rate))
    trained = steps[-1].after
    damaged_winner = int((trained @ DAMAGED_A).argmax())

    def picture(frame: int, width: int, height: int) -> list[Line]:
        cell = max(1, min((width // 3 - 12) // 6, (height - 5) // 6))  # a cell's height, in lines
        step = steps[frame - 1] if 0 < frame <= len(steps) else None
        if step:
            name, a = NAMES[step.pattern], PATTERNS[step.pattern]
            weights, winner = step.before, step.winner
        elif frame:
            name, a = "damaged A", DAMAGED_A
            weights, winner = trained, damaged_winner
        else:
            name, a = "A", PATTERNS[0]
            weights, winner = noise, -1
        contest = [_block(cell, f"Input a: {name}", a, form=".0f")]
        contest[0].append([Segment("Activation S = w . a" if frame else "", FAINT)])
        marks = marks_before(steps, frame - 1, NAMES)
        for number, w in enumerate(weights):
            style = GOOD + BOLD if number == winner else BOLD
            title = f"Unit {number + 1}" + (f", marked {marks[number]}" if number in marks else "")
            arrow = "  ◀ winner" if number == winner else ""
            activation = f"S = {w @ a:.3f}{arrow}" if frame else ""
            contest.append([*_block(cell, title, w, style), [Segment(activation, style)]])
        update: list[list[Line]] = [[[]] * (3 * cell + 1)] * 3
        if step:
            change = rate * (a - weights[winner])
            update = [
                _block(cell, "The winner's weights w", weights[winner]),
                _block(cell, f"+ {rate:g} * (a - w)", change, form="+z.2f"),
                _block(cell, "= new w, normalised", step.after[winner], GOOD + BOLD),
            ]
        widths = [max(6 * cell + 12, 25)] * 3
        return [*beside(contest, widths=widths), [], *beside(update, widths=widths)]

    def story(frame: int) -> str:
        if frame == 0:
            return START
        if frame > len(steps):
            return (
                "Training is over, and now any unit may win. The network has never seen this "
                f"damaged A. Unit {damaged_winner + 1} has the higher S, so it reads as "
                f"{marks_before(steps, frame, NAMES)[damaged_winner]}."
            )
        step = steps[frame - 1]
        name, unit = NAMES[step.pattern], step.winner + 1
        text = f"Stop test: the largest move was {step.change:.4f}, "
        if step.settled:
            text += f"not more than {rule.SETTLED}, so stop. Unit {unit} is marked {name}."
        else:
            text += f"more than {rule.SETTLED}, so show {name} again."
        return f"{text} A marked unit can't win until training is over." if step.pattern else text

    end = len(steps) + 1
    return Lesson(EXPLANATION, 0.8, end + 1, [*chapters(steps), end], picture, story)


def _block(
    cell: int, title: str, values: Floats, style: Style = BOLD, form: str = ".2f"
) -> list[Line]:
    """Draw nine values as a titled 3x3 block of shaded cells, each `cell` lines high.

    The numbers are written inside the cells if there is room, and otherwise beside them.
    """
    lines = [[Segment(title, style)]]
    for row in values.reshape(3, 3).tolist():
        shades = [shade(value / values.max()) for value in row]
        numbers = [f" {value:{form}}" for value in row]
        if cell == 1:
            lines.append([Segment("".join(2 * s for s in shades), INK), Segment("".join(numbers))])
            continue
        for y in range(cell):
            lines.append([])
            for number, fill in zip(numbers, shades, strict=True):
                text = f"{number} " if y == cell // 2 else ""
                room = 2 * cell + 3 - len(text)
                left, right = fill * (room // 2), fill * (room - room // 2)
                lines[-1] += Segment(left, INK), Segment(text), Segment(right, INK)
    return lines
