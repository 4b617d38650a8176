"""The Learn screen: step through the lessons, or let them run."""

import asyncio
import math

from rich.segment import Segment
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from som_tui.errors import UserError
from som_tui.network.rule import RATE
from som_tui.ui.keys import BACK, key
from som_tui.ui.learn import alphabet, drift, model, proof
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.page import Page
from som_tui.ui.prompts import TextPrompt
from som_tui.ui.session import Session
from som_tui.ui.text import Line, button, paragraph, spaced
from som_tui.ui.theme import BOLD, INK, PLAIN, PRIMARY

PARTS = {
    "The rule": model.lesson,
    "26 templates": alphabet.lesson,
    "The proof": proof.lesson,
    "The catch": drift.lesson,
}
SEEDED = 2  # So many parts, from the first, start from random weights.
RATES = (0.01, 1.0)  # Below this nothing moves at all, and above it a unit overshoots its input.


class LessonPane(Lines, can_focus=True):
    DEFAULT_CSS = "LessonPane { height: 1fr; padding: 0 1; }"


class LearnPage(Page):
    TAB = "learn"
    BINDINGS = [
        key("space right l", "step(1)", "take one step", "Step"),
        key("left h", "step(-1)", "go one step back"),
        key("enter", "run", "run, or pause", "Run"),
        key("tab", "part", "next part: the rule, the 26 templates, the proof, the catch", "Part"),
        key("r home", "go(0)", "start this part again"),
        key("s", "seed", "change the seed of the random weights", "Seed"),
        key("a", "rate", "change the learning rate", "Rate"),
        key("down j", "skip(1)", "skip to the next or the previous letter"),
        key("up k", "skip(-1)", "skip to the next or the previous letter"),
        key("end", "go(1000000)", "go to the end"),
        BACK,
    ]
    DEFAULT_CSS = "LearnPage > #parts { height: 1; }"

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.parts, self.stage = Lines(id="parts"), LessonPane(classes="pane")
        self.caption = Static(classes="caption")
        self.seed, self.rate = 0, RATE
        self.part, self.frame, self.playing = 0, 0, False
        self.lesson = model.lesson(self.seed, self.rate)

    def panes(self) -> ComposeResult:
        yield from (self.parts, self.stage, self.caption)

    def on_mount(self) -> None:
        self.set_focus(self.stage, scroll_visible=False)
        self.action_part(0)

    def fit(self, width: int, height: int) -> None:
        self.caption.display = height >= 24

    async def leaving(self) -> None:
        self.action_go(self.frame, playing=False)

    def _parts_line(self, width: int, height: int) -> list[Line]:
        line = [Segment(" ")]
        for number, title in enumerate(PARTS):
            chosen = number == self.part
            label = f"{'▶' if chosen else '·'} {title}"
            line.append(button(label, f"screen.part({number})", INK + BOLD if chosen else PLAIN))
        run = button("Pause" if self.playing else " Run ", "screen.run", PRIMARY)
        back, on = button("◀", "screen.step(-1)"), button("▶", "screen.step(1)")
        buttons = spaced([button("|◀", "screen.go(0)"), back, run, on])
        room = width - Segment.get_line_length(line + buttons) - 1
        return [[*line, Segment(" " * room), *buttons]]

    def _stage_lines(self, width: int, height: int) -> list[Line]:
        """The picture in the middle, and its story below."""
        story = paragraph(self.lesson.story(self.frame), width)
        picture = self.lesson.picture(self.frame, width, max(height - 2, 0))
        indent = (width - max(map(Segment.get_line_length, picture), default=0)) // 2
        lines: list[Line] = [[]] * ((height - 3 - len(picture)) // 2)
        lines += [[Segment(" " * indent), *line] for line in picture] + [[]] * height
        return lines[: max(height - len(story), 0)] + story

    def action_go(self, frame: int, playing: bool = False) -> None:
        last = self.lesson.frames - 1
        self.frame = max(0, min(frame, last))
        self.playing = playing and self.frame < last
        title = f"Learn {self.part + 1}/{len(PARTS)}: {list(PARTS)[self.part]}"
        running = "running, " if self.playing else ""
        seeded = f"seed {self.seed}, rate {self.rate:g}, " if self.part < SEEDED else ""
        set_titles(self.stage, title, f"{running}{seeded}step {self.frame} of {last}")
        self.stage.show(self._stage_lines)
        self.parts.show(self._parts_line)

    def action_step(self, frames: int) -> None:
        self.action_go(self.frame + frames)

    def action_skip(self, direction: int) -> None:
        chapters = self.lesson.chapters[::direction]
        beyond = (frame for frame in chapters if (frame - self.frame) * direction > 0)
        self.action_go(next(beyond, self.frame))

    def action_run(self) -> None:
        async def run() -> None:
            while self.playing:
                self.action_go(self.frame + 1, playing=True)
                await asyncio.sleep(self.lesson.pace)

        at_end = self.frame == self.lesson.frames - 1
        self.action_go(0 if at_end else self.frame, not self.playing)
        self.in_background(run)

    def action_part(self, number: int | None = None) -> None:
        self.part = (self.part + 1) % len(PARTS) if number is None else number
        self.lesson = list(PARTS.values())[self.part](self.seed, self.rate)
        self.caption.update(Content(self.lesson.explanation))
        self.action_go(0)

    def action_seed(self) -> None:
        async def seeded(text: str) -> None:
            if not (text.strip().isdecimal() and len(text.strip()) < 10):
                raise UserError("a seed is a whole number of up to 9 digits, such as 7")
            self.seed = int(text)
            self.action_part(self.part if self.part < SEEDED else 0)

        text = "Each seed gives the first two parts other random weights to start from."
        self.ask(TextPrompt("Seed", text, seeded, str(self.seed)))

    def action_rate(self) -> None:
        limits = f"from {RATES[0]} to {RATES[1]:g}"

        async def rated(text: str) -> None:
            try:
                rate = float(text.replace(",", "."))
            except ValueError:
                rate = math.nan
            if not RATES[0] <= rate <= RATES[1]:
                raise UserError(f"the rate is a number {limits}")
            self.rate = rate
            self.action_part(self.part if self.part < SEEDED else 0)

        text = f"How far the winner moves toward the input in the first two parts: {limits}."
        self.ask(TextPrompt("Learning rate", text, rated, f"{self.rate:g}"))
