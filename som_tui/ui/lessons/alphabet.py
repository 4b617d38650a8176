"""The same rule on the 26 templates, with the weights as pictures."""

from som_tui.glyph import CELLS, LETTERS, SIDE
from som_tui.network import rule
from som_tui.network.base import cells
from som_tui.network.classic import strongest_cells
from som_tui.network.rule import Floats
from som_tui.templates import TEMPLATES
from som_tui.ui import pictures
from som_tui.ui.lessons import Lesson
from som_tui.ui.lessons.model import chapters, marks_before
from som_tui.ui.text import BOLD, GOOD, PLAIN, Line, beside, paragraph, plain

ACROSS = 9  # 26 units and the input make three rows


def lesson(seed: int, rate: float) -> Lesson:
    patterns = cells(list(TEMPLATES.values()))
    noise = rule.random_weights(len(LETTERS), CELLS, seed)
    steps = list(rule.training(noise, patterns, rate))

    def lines(frame: int, width: int, height: int) -> list[Line]:
        def picture(weights: Floats) -> list[str]:
            if height < 3 * (SIDE + 1) + 3:
                return pictures.small(strongest_cells(weights))
            return pictures.shaded(weights.tolist(), SIDE, 2 if width >= ACROSS * 16 else 1)

        step, marks = (
            steps[frame - 1] if frame else None,
            marks_before(steps, frame, "".join(LETTERS)),
        )
        tiles = []
        for number, weights in enumerate(step.after if step else noise):
            wins = step and number == step.winner
            label = f"{'▶' if wins else ''}{number + 1} {marks.get(number, '')}"
            tiles.append(plain([*picture(weights), label], GOOD + BOLD if wins else PLAIN))
        text = "26 units, each with 49 random weights. No unit means anything yet."
        if step:
            letter = LETTERS[step.pattern]
            tiles.append(plain([*picture(patterns[step.pattern]), "input"], BOLD))
            text = f"Shown {letter}, unit {step.winner + 1} wins, and moves by {step.change:.4f}. "
            text += f"It has settled, and is marked {letter}." if step.settled else "Again."
        gap = 2 if width >= ACROSS * (SIDE + 2) else 1
        rows = (beside(tiles[at : at + ACROSS], gap) for at in range(0, len(tiles), ACROSS))
        return [*(line for row in rows for line in [*row, []]), *paragraph(text, width)]

    explanation = (
        "The same rule on the 26 templates. Each picture is one unit's weights. Watch the letters "
        "sharpen out of noise: this is how the classic network starts."
    )
    return Lesson("26 templates", explanation, 0.08, len(steps) + 1, chapters(steps), lines)
