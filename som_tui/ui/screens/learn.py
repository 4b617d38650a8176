"""The Learn screen: step through the lessons, or let them run."""

import asyncio
import math

from textual.geometry import Region

from som_tui.errors import UserError
from som_tui.network.rule import RATE
from som_tui.ui.keys import BACK, key
from som_tui.ui.lessons import alphabet, model, proof
from som_tui.ui.screens.page import Page, Places
from som_tui.ui.text import Line, Span
from som_tui.ui.widgets.lines import Caption, Pane, Titles
from som_tui.ui.widgets.prompt import Question

PARTS = (model, alphabet, proof)
RATES = (0.01, 1.0)  # Below this nothing moves at all, and above it a unit overshoots its input.


class Stage(Pane, can_focus=True):
    BINDINGS = [
        key("space right l", "step(1)", "take one step", "Step"),
        key("left h", "step(-1)", "go one step back"),
        key("enter", "run", "run, or pause", "Run"),
        key("tab", "next_part", "next part: the rule, the 26 templates, the proof", "Part"),
        key("r home", "restart", "start this part again", "Restart"),
        key("s", "seed", "change the seed of the random weights", "Seed"),
        key("a", "rate", "change the learning rate", "Rate"),
        BACK,
        key("down j", "skip(1)", "skip to the next or the previous letter", "Letter"),
        key("up k", "skip(-1)", "skip to the next or the previous letter"),
        key("end", "step(1000000)", "go to the end"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.part, self.seed, self.rate = 0, 0, RATE
        self.frame, self.running = 0, False
        self.lesson = model.lesson(self.seed, self.rate)

    def titles(self) -> Titles:
        settings = "" if PARTS[self.part] is proof else f"seed {self.seed}, rate {self.rate:g}"
        progress = f"{'running, ' * self.running}step {self.frame} of {self.lesson.frames - 1}"
        return Titles(
            f"Learn {self.part + 1}/{len(PARTS)}: {self.lesson.title}", settings, progress
        )

    def lines(self, width: int, height: int) -> list[Line]:
        return [[Span(" "), *line] for line in self.lesson.lines(self.frame, width - 2, height)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("seed", "rate") or PARTS[self.part] is not proof

    def go(self, frame: int, running: bool = False) -> None:
        self.frame = max(0, min(frame, self.lesson.frames - 1))
        self.running = running and self.frame < self.lesson.frames - 1
        self.page.redraw()

    def action_step(self, frames: int) -> None:
        self.go(self.frame + frames)

    def action_skip(self, direction: int) -> None:
        chapters = self.lesson.chapters[::direction]
        beyond = (frame for frame in chapters if (frame - self.frame) * direction > 0)
        self.go(next(beyond, self.frame))

    def action_run(self) -> None:
        async def run() -> None:
            while self.running and self.page.is_current:
                self.go(self.frame + 1, running=True)
                await asyncio.sleep(self.lesson.pace)
            self.running = False

        self.go(0 if self.frame == self.lesson.frames - 1 else self.frame, not self.running)
        self.page.in_background(run)

    def action_restart(self) -> None:
        self.lesson = PARTS[self.part].lesson(self.seed, self.rate)
        self.go(0)

    def action_next_part(self) -> None:
        self.part = (self.part + 1) % len(PARTS)
        self.action_restart()

    def action_seed(self) -> None:
        async def seeded(text: str) -> None:
            if not (text.strip().isdecimal() and len(text.strip()) < 10):
                raise UserError("a seed is a whole number of up to 9 digits, such as 7")
            self.seed = int(text)
            self.action_restart()

        text = "Each seed gives other random weights to start from."
        self.page.ask(Question("Seed", text, seeded, str(self.seed)))

    def action_rate(self) -> None:
        async def rated(text: str) -> None:
            try:
                rate = float(text.replace(",", "."))
            except ValueError:
                rate = math.nan
            if not RATES[0] <= rate <= RATES[1]:
                raise UserError(f"the rate is a number from {RATES[0]} to {RATES[1]:g}")
            self.rate = rate
            self.action_restart()

        text = (
            f"How far the winner moves toward the input at each step: {RATES[0]} to {RATES[1]:g}."
        )
        self.page.ask(Question("Learning rate", text, rated, f"{self.rate:g}"))


class LearnPage(Page):
    def __init__(self) -> None:
        self.stage, self.caption = Stage(), Caption()
        super().__init__(self.stage, self.caption)

    def places(self, width: int, height: int) -> Places:
        return self.captioned(
            self.caption, self.stage.lesson.explanation, {self.stage: Region(0, 0, width, height)}
        )
