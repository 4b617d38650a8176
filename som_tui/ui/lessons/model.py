"""The rule on a 3x3 grid with two units, with every number shown."""

import numpy as np

from som_tui.network import rule
from som_tui.network.rule import Floats, Step
from som_tui.ui.lessons import Lesson
from som_tui.ui.pictures import shaded
from som_tui.ui.text import BOLD, GOOD, MARK, PLAIN, Line, Span, beside, paragraph, plain

NAMES = "AC"
PATTERNS = np.array([[0, 1, 0, 1, 1, 1, 1, 0, 1], [0, 1, 1, 1, 0, 0, 0, 1, 1]], float)
DAMAGED_A = np.array([0, 1, 0, 1, 0, 1, 1, 0, 1], float)
LABEL_WIDTH, UNIT_WIDTH = 22, 26  # columns


def lesson(seed: int, rate: float) -> Lesson:
    noise = rule.random_weights(len(PATTERNS), PATTERNS.shape[1], seed)
    steps = list(rule.training(noise, PATTERNS, rate))

    def lines(frame: int, width: int, height: int) -> list[Line]:
        marks = marks_before(steps, frame - 1, NAMES)
        if frame == 0:
            text = (
                "Each unit starts with 9 random weights, one for each cell. So that none wins by "
                "size alone, they are normalised: scaled until their squares add up to 1. Press "
                "space to normalise them and show the units an A."
            )
            units = [_unit(number, weights, marks) for number, weights in enumerate(noise)]
            return [*_row([], units), [], *paragraph(text, width)]
        if frame > len(steps):
            return _test(steps[-1].after, marks, width)
        return _update(steps[frame - 1], marks, rate, width)

    explanation = (
        "The rule, on a 3x3 grid with two units. The unit whose weights best match the input "
        "wins, and moves a little toward it. Repeat until it stops moving."
    )
    return Lesson(
        "The rule", explanation, 0.8, len(steps) + 2, [*chapters(steps), len(steps) + 1], lines
    )


def marks_before(steps: list[Step], end: int, names: str) -> dict[int, str]:
    """The letter of each unit that the steps before `end` have marked."""
    return {step.winner: names[step.pattern] for step in steps[: max(end, 0)] if step.settled}


def chapters(steps: list[Step]) -> list[int]:
    """Frame 0 is the noise, and each pattern's first frame follows the last one's marking."""
    return [0, 1, *(number + 2 for number, step in enumerate(steps[:-1]) if step.settled)]


def _update(step: Step, marks: dict[int, str], rate: float, width: int) -> list[Line]:
    name, a, winner = NAMES[step.pattern], PATTERNS[step.pattern], step.winner

    def under_winner(block: list[Line]) -> list[list[Line]]:
        return [block if number == winner else [] for number in range(len(step.before))]

    change = _numbers(rate * (a - step.before[winner]), "+z.2f", [" " * 6] * 3)
    if step.settled:
        verdict = f"not more than {rule.SETTLED}, so stop. Unit {winner + 1} is marked {name}."
    else:
        verdict = f"more than {rule.SETTLED}, so show {name} again."
    return [
        *_contest(name, a, step.before, winner, marks),
        [],
        *_row(plain(["The winner's change", f"{rate:g} * (a - w)"]), under_winner(change)),
        [],
        *_row(
            plain(["Its new weights,", "normalised again"]),
            under_winner(_weights(step.after[winner])),
        ),
        [],
        *paragraph(
            f"Stop test: the largest move was {step.change:.4f}, {verdict}",
            width,
            MARK if step.settled else PLAIN,
        ),
    ]


def _test(weights: Floats, marks: dict[int, str], width: int) -> list[Line]:
    winner = int((weights @ DAMAGED_A).argmax())
    text = (
        "Training is over, and now any unit may win. The network has never seen this damaged A. "
        f"Unit {winner + 1} has the higher S, so it reads as {marks[winner]}."
    )
    return [*_contest("damaged A", DAMAGED_A, weights, winner, marks), [], *paragraph(text, width)]


def _contest(
    name: str, a: Floats, weights: Floats, winner: int, marks: dict[int, str]
) -> list[Line]:
    given = [[Span(f"Input a: {name}", BOLD)], *_numbers(a, ".0f", shaded(a.tolist(), 3, 2))]
    scores = [
        [[Span(f"S = {s:.3f}"), Span("  ◀ winner" * (number == winner), GOOD + BOLD)]]
        for number, s in enumerate(weights @ a)
    ]
    units = [_unit(number, own, marks) for number, own in enumerate(weights)]
    return [
        *_row(given, units),
        *_row([], [plain(["weights w, normalised"])] * len(weights)),
        *_row(plain(["Activation S = w . a"]), scores),
    ]


def _unit(number: int, weights: Floats, marks: dict[int, str]) -> list[Line]:
    mark = f", marked {marks[number]}" if number in marks else ""
    return [[Span(f"Unit {number + 1}{mark}", BOLD)], *_weights(weights)]


def _weights(weights: Floats) -> list[Line]:
    return _numbers(weights, "5.2f", shaded(weights.tolist(), 3, 2))


def _numbers(values: Floats, form: str, picture: list[str]) -> list[Line]:
    rows = (" ".join(f"{value:{form}}" for value in row) for row in values.reshape(3, 3))
    return plain([f"{shades} {row}" for shades, row in zip(picture, rows, strict=True)])


def _row(label: list[Line], units: list[list[Line]]) -> list[Line]:
    return beside([label, *units], widths=[LABEL_WIDTH] + [UNIT_WIDTH + 1] * len(units))
