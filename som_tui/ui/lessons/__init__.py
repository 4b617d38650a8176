"""The parts of the Learn screen. Each runs the product's own learning on a scratch network."""

from collections.abc import Callable
from typing import NamedTuple

from som_tui.ui.text import Line


class Lesson(NamedTuple):
    """A row of frames to step through."""

    title: str
    explanation: str
    pace: float  # seconds that a frame shows while the lesson runs
    frames: int
    chapters: list[int]  # the frames at which each letter begins
    lines: Callable[[int, int, int], list[Line]]  # of a frame, given the width and the height
