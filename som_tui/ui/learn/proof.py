"""The lesson that shows the `growing` network learning without labels, a letter at a time."""

from functools import cache

from rich.segment import Segment

from som_tui.characters import CAPITALS
from som_tui.glyph import SIDE, Glyph
from som_tui.network.growing import FAR_OFF
from som_tui.network.proof import Proof, prove
from som_tui.network.reading import Reading, unit_name
from som_tui.templates import TEMPLATES
from som_tui.ui.learn.lesson import Lesson
from som_tui.ui.text import Line, beside, clickable, plain
from som_tui.ui.theme import BOLD, CHOSEN, FAINT, GOOD, INK, MARK
from som_tui.ui.widgets.pictures import drawn

LABELS = 9  # the width, in columns, of the row labels at the left
EXPLANATION = (
    "No teacher, but helpful drawings: we make those in between by turning the wide template "
    "into the narrow letter, one row at a time from the top."
)


@cache
def _frames() -> list[tuple[Proof, int]]:
    """Return each frame's proof and stage. A proof's stages are before, each step, and after."""
    return [(p, stage) for p in map(prove, CAPITALS) for stage in range(len(p.steps) + 2)]


def lesson() -> Lesson:
    frames = _frames()
    chapters = [number for number, (_, stage) in enumerate(frames) if stage == 0]

    def picture(frame: int, width: int, height: int) -> list[Line]:
        proof, stage = frames[frame]
        letters = [
            Segment(f"[{letter}]", CHOSEN)
            if letter == proof.letter
            else Segment(f" {letter}", clickable(f"screen.go({first})", FAINT))
            for letter, first in zip(CAPITALS, chapters, strict=True)
        ]
        count = len(proof.steps) + 2
        room = (width - LABELS) // count
        scale = max(1, min(room // (SIDE + 1), (height - 7) // SIDE))
        tall = len(drawn(proof.glyph.rows, scale))
        drawing, unit = _halfway_down("drawing", tall), _halfway_down("its unit", tall)
        names = ["", *drawing, "classic", "growing", *unit, ""]
        columns = _columns(proof, scale)[: stage + 1] + [[]] * (count - stage - 1)
        widths = [LABELS] + [min(room, SIDE * scale + 8)] * count
        table = beside([plain(names, FAINT), *columns], widths=widths)
        indent = Segment(" " * ((sum(widths) - Segment.get_line_length(letters)) // 2))
        blank: list[Line] = [[]] if height > len(table) + 1 else []
        return [[indent, *letters], *blank, *table]

    return Lesson(EXPLANATION, 1.0, len(frames), chapters, picture, lambda n: _story(*frames[n]))


def _halfway_down(label: str, height: int) -> list[str]:
    return [label if y == height // 2 else "" for y in range(height)]


def _columns(proof: Proof, scale: int) -> list[list[Line]]:
    """Draw a column for each stage of a proof: the drawing, both readings, and a unit."""

    def read(reading: Reading) -> Line:
        right = reading.letter == proof.letter
        text = f"{reading.winner.unit} {reading.winner.activation:.2f} {'✓' if right else 'x'}"
        return [Segment(text, GOOD if right else MARK)]

    def column(name: str, glyph: Glyph, unit: Glyph, about: str, *readings: Reading) -> list[Line]:
        shown = [[Segment(name, BOLD)], *plain(drawn(glyph.rows, scale), INK)]
        return [*shown, *map(read, readings), *plain([*drawn(unit.rows, scale), about], GOOD)]

    # Both networks start from the same units, so they read the form alike at first.
    form, before, after = proof.glyph, proof.before, proof.after
    columns = [column("before", form, proof.winners[0], before.winner.unit, before, before)]
    for number, (step, classic) in enumerate(zip(proof.steps, proof.classic_steps, strict=True), 1):
        growing, about = step.reading, f"{step.reading.winner.unit} moved"
        if step.change.added:
            about = f"new {unit_name(growing.letter, step.change.added)}"
        columns.append(column(f"step {number}", step.glyph, step.unit, about, classic, growing))
    last = column("after", form, proof.winners[1], after.winner.unit, proof.classic_after, after)
    return [*columns, last]


def _story(proof: Proof, stage: int) -> str:
    letter = proof.letter
    if stage == 0:
        return (
            f"This narrow {letter} is read as {proof.before.letter}. Both networks compare cells "
            f"one by one, and too few of its cells lie where the wide template {letter} has ink."
        )
    if stage <= len(proof.steps):
        step = proof.steps[stage - 1]
        rows = zip(step.glyph.rows, TEMPLATES[letter].rows, strict=True)
        last = max(number for number, (row, wide) in enumerate(rows, 1) if row != wide)
        best = step.reading.winner.activation
        learnt = (
            f"No unit matches it by {FAR_OFF:.2f} (the best by {best:.3f}), so growing adds one."
            if step.change.added
            else f"The winner matches it by {FAR_OFF:.2f} or more, so it only moves nearer."
        )
        return (
            f"Down to row {last} this is the narrow {letter}, and below that the template. "
            f"Nobody names it. It is read and filed as {step.reading.letter}. {learnt}"
        )
    form, template = proof.classic_after.letter, proof.classic_template.letter
    return (
        f"Now growing reads the narrow {letter} as {proof.after.letter}. classic has only one unit "
        f"for {letter}. After the same run it {'reads' if form == letter else 'still misreads'} "
        f"it as {form}, and it {'still reads' if template == letter else 'now misreads'} its "
        f"template as {template} ({proof.classic_template.winner.activation:.2f})."
    )
