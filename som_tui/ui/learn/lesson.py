"""What the lessons share. Each runs the product's own learning on a scratch network."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from som_tui.glyph import SIDE
from som_tui.network.rule import Floats, Step
from som_tui.ui.pictures import shade
from som_tui.ui.text import Line


class Lesson(NamedTuple):
    """A row of frames to step through."""

    explanation: str
    pace: float  # seconds that a frame shows while the lesson runs
    frames: int
    chapters: Sequence[int]  # the frames at which each letter or round begins
    picture: Callable[[int, int, int], list[Line]]  # of a frame, for a width and a height
    story: Callable[[int], str]  # what happens in a frame


def marks_before(steps: list[Step], end: int, names: Sequence[str]) -> dict[int, str]:
    """The letter of each unit that the steps before `end` have marked."""
    return {step.winner: names[step.pattern] for step in steps[: max(end, 0)] if step.settled}


def chapters(steps: list[Step]) -> list[int]:
    """Return frame 0, and the first frame of each pattern after a unit has been marked."""
    return [0, 1, *(number + 2 for number, step in enumerate(steps[:-1]) if step.settled)]


def shaded(levels: Floats, width: int) -> list[str]:
    """Draw 49 levels in 0..1 as seven lines of shades."""
    columns = [int((x + 0.5) * SIDE / width) for x in range(width)]
    return ["".join(shade(row[x]) for x in columns) for row in levels.reshape(SIDE, SIDE).tolist()]
