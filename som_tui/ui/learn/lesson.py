"""What the lessons share. Each runs the app's real learning code on a temporary network."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from som_tui.glyph import SIDE
from som_tui.network.rule import Floats, Step
from som_tui.ui.text import Line
from som_tui.ui.widgets.pictures import shade


class Lesson(NamedTuple):
    """A sequence of frames that the user steps through, each with a picture and a caption."""

    explanation: str
    pace: float  # seconds that a frame shows while the lesson runs
    frames: int
    chapters: Sequence[int]  # the frames at which each letter or round begins
    # draws a frame, given its number, width and height
    picture: Callable[[int, int, int], list[Line]]
    story: Callable[[int], str]  # returns the text that says what happens in a frame


def marks_before(steps: list[Step], end: int, names: Sequence[str]) -> dict[int, str]:
    """Return the letter that each unit has been assigned in the steps before `end`, by unit."""
    return {step.winner: names[step.pattern] for step in steps[: max(end, 0)] if step.settled}


def chapters(steps: list[Step]) -> list[int]:
    """Return the frames to skip between: frame 0, and the first frame of each pattern."""
    return [0, 1, *(number + 2 for number, step in enumerate(steps[:-1]) if step.settled)]


def shaded(levels: Floats, width: int) -> list[str]:
    """Draw 49 levels in 0..1 as seven lines of shades."""
    columns = [int((x + 0.5) * SIDE / width) for x in range(width)]
    return ["".join(shade(row[x]) for x in columns) for row in levels.reshape(SIDE, SIDE).tolist()]
