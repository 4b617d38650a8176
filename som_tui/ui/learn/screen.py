"""The Learn screen: step through the lessons, or let them run."""

import asyncio
from collections.abc import Callable
from typing import Any

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from som_tui.network.rule import RATE
from som_tui.ui.background import background
from som_tui.ui.keys import BACK, key
from som_tui.ui.learn import alphabet, drift, kohonen, model, proof
from som_tui.ui.learn.lesson import Lesson
from som_tui.ui.learn.settings import SETTINGS
from som_tui.ui.page import Page
from som_tui.ui.questions import Question
from som_tui.ui.session import Session
from som_tui.ui.text import Line, button, paragraph, spaced
from som_tui.ui.theme import CHOSEN, PLAIN, PRIMARY
from som_tui.ui.widgets.lines import Lines

PARTS: dict[str, Callable[..., Lesson]] = {
    "The rule": model.lesson,
    "26 templates": alphabet.lesson,
    "The proof": proof.lesson,
    "The catch": drift.lesson,
    "The map": kohonen.lesson,
}


class Stage(Lines, can_focus=True):
    DEFAULT_CSS = "Stage { height: 1fr; padding: 0 1; border-subtitle-align: left; }"


class LearnPage(Page):
    TAB = "learn"
    BINDINGS = [
        key("space right l", "step(1)", "take one step", "Step"),
        key("left h", "step(-1)", "go one step back"),
        key("enter", "run", "run, or pause"),
        key("tab", "part", "next part: the rule, 26 templates, proof, catch, map", "Part"),
        key("r home", "go(0)", "start this part again"),
        key("s", "set('seed')", "change the seed of the random weights", "Seed"),
        key("a", "set('rate')", "change the learning rate", "Rate"),
        key("n", "set('radius')", "change the radius of the map's neighbourhood", "Radius"),
        key("down j", "skip(1)", "skip to the next letter or round"),
        key("up k", "skip(-1)", "skip back to the previous letter or round"),
        key("end", "end", "go to the end"),
        BACK,
    ]
    VERTICAL_BREAKPOINTS = [(0, "tiny"), (12, "low"), (24, "usual")]
    DEFAULT_CSS = "LearnPage.tiny .caption, LearnPage.low .caption { display: none; }"

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.stage, self.caption = Stage(classes="pane"), Static(classes="caption")
        of_rule = {"seed": 0, "rate": RATE}  # The first two lessons share these settings.
        of_map = {"seed": 0, "rate": kohonen.RATE, "radius": kohonen.RADIUS}
        self.settings: list[dict[str, Any]] = [of_rule, of_rule, {}, {}, of_map]
        self.part, self.frame, self.playing = 0, 0, False
        self.lesson = model.lesson(**self.settings[0])

    def panes(self) -> ComposeResult:
        yield self.stage
        yield self.caption

    def on_mount(self) -> None:
        self.set_focus(self.stage, scroll_visible=False)
        self.action_part(0)

    async def leaving(self) -> None:
        self.action_go(self.frame)

    def _parts(self) -> Line:
        return [
            button(title, f"screen.part({number})", CHOSEN if number == self.part else PLAIN)
            for number, title in enumerate(PARTS)
        ]

    def _controls(self) -> Line:
        settings = self.settings[self.part].items()
        facts = [f"step {self.frame} of {self.lesson.frames - 1}"]
        facts += [f"{name} {SETTINGS[name].shown(value)}" for name, value in settings]
        run = button("enter Pause" if self.playing else " enter Run ", "screen.run", PRIMARY)
        back, on = button("◀", "screen.step(-1)"), button("▶", "screen.step(1)")
        return spaced([back, run, on, Segment(", ".join(facts))])

    def _stage_lines(self, width: int, height: int) -> list[Line]:
        """Draw the current frame: its picture centred, and its text at the bottom."""
        story = paragraph(self.lesson.story(self.frame), width)
        picture = self.lesson.picture(self.frame, width, max(height - 2, 0))
        indent = (width - max(map(Segment.get_line_length, picture), default=0)) // 2
        lines: list[Line] = [[]] * ((height - 3 - len(picture)) // 2)
        lines += [[Segment(" " * indent), *line] for line in picture]
        lines += [[]] * height
        return lines[: max(height - len(story), 0)] + story

    def action_go(self, frame: int, playing: bool = False) -> None:
        last = self.lesson.frames - 1
        self.frame = max(0, min(frame, last))
        self.playing = playing and self.frame < last
        self.stage.border_subtitle = _title(self._controls())
        self.stage.show(self._stage_lines)

    def action_step(self, frames: int) -> None:
        self.action_go(self.frame + frames)

    def action_end(self) -> None:
        self.action_go(self.lesson.frames - 1)

    def action_skip(self, direction: int) -> None:
        chapters = self.lesson.chapters[::direction]
        beyond = (frame for frame in chapters if (frame - self.frame) * direction > 0)
        self.action_go(next(beyond, self.frame))

    def action_run(self) -> None:
        at_end = self.frame == self.lesson.frames - 1
        self.action_go(0 if at_end else self.frame, playing=not self.playing)
        self._play()

    @background("default")
    async def _play(self) -> None:
        while self.playing:
            self.action_go(self.frame + 1, playing=True)
            await asyncio.sleep(self.lesson.pace)

    def action_part(self, number: int | None = None) -> None:
        self.part = (self.part + 1) % len(PARTS) if number is None else number
        self.lesson = list(PARTS.values())[self.part](**self.settings[self.part])
        self.stage.border_title = _title(self._parts())
        self.caption.update(Content(self.lesson.explanation))
        self.action_go(0)

    def action_set(self, name: str) -> None:
        """Ask for a new value of a setting, and restart the lesson with it.

        If the current lesson has no such setting, switch to the first lesson that has.
        """
        parts = [number for number, settings in enumerate(self.settings) if name in settings]
        part, setting = self.part if self.part in parts else parts[0], SETTINGS[name]

        async def answered(text: str) -> None:
            self.settings[part][name] = setting.read(text.strip())
            self.action_part(part)

        self.action_go(self.frame)
        offered = setting.shown(self.settings[part][name])
        self.ask(Question(setting.title, setting.question, answered, offered))


def _title(line: Line) -> Text:
    return Text.assemble(*((segment.text, segment.style or PLAIN) for segment in line))
