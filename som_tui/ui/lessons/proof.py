"""The proof that the growing network needs no teacher, a letter at a time."""

from som_tui.glyph import LETTERS, Glyph
from som_tui.network.base import Reading
from som_tui.network.growing import FAR_OFF
from som_tui.network.proof import Proof, prove
from som_tui.ui import pictures
from som_tui.ui.lessons import Lesson
from som_tui.ui.text import (
    ACCENT,
    BAD,
    BOLD,
    GOOD,
    REVERSE,
    Line,
    Span,
    beside,
    paragraph,
    plain,
)

LARGE = (112, 26)  # the columns and rows that large pictures need


def lesson(seed: int, rate: float) -> Lesson:
    """It runs the networks as they are shipped, so the seed and the rate play no part."""
    proofs = [prove(letter) for letter in LETTERS]
    frames = [(proof, stage) for proof in proofs for stage in range(len(proof.steps) + 2)]

    def lines(frame: int, width: int, height: int) -> list[Line]:
        proof, stage = frames[frame]
        letters = [
            Span(f"[{letter}]", REVERSE) if letter == proof.letter else Span(f" {letter}")
            for letter in LETTERS
        ]
        table = _table(proof, stage, large=width >= LARGE[0] and height >= LARGE[1])
        return [letters, [], *table, [], *paragraph(_story(proof, stage), width)]

    explanation = (
        "No teacher: growing misreads a narrow letter, files some in-between drawings by itself, "
        "and then reads that letter, which it has never learnt from."
    )
    chapters = [number for number, (_, stage) in enumerate(frames) if stage == 0]
    return Lesson("The proof", explanation, 1.0, len(frames), chapters, lines)


def _table(proof: Proof, stage: int, large: bool) -> list[Line]:
    draw = pictures.large if large else pictures.small

    def read(reading: Reading) -> Line:
        right = reading.letter == proof.letter
        text = f"{reading.winner.unit} {reading.winner.activation:.2f} {'✓' if right else 'x'}"
        return [Span(text, GOOD if right else BAD)]

    def column(
        name: str, glyph: Glyph, readings: tuple[Reading, Reading], unit: Glyph, about: str
    ) -> list[Line]:
        pictured = plain([*draw(unit), about], ACCENT)
        return [[Span(name, BOLD)], *plain(draw(glyph)), *map(read, readings), *pictured]

    # Both networks start from the same units, so they read the form alike at first.
    before, after = proof.before, proof.after
    columns = [
        column("before", proof.glyph, (before, before), proof.winners[0], before.winner.unit)
    ]
    for number, (step, classic) in enumerate(zip(proof.steps, proof.classic_steps, strict=True), 1):
        added, winner = step.change.added, step.reading.winner
        learnt = f"new {winner.letter}{added}" if added else f"{winner.unit} moved"
        columns.append(
            column(f"step {number}", step.glyph, (classic, step.reading), step.unit, learnt)
        )
    readings = proof.classic_after, after
    columns.append(column("after", proof.glyph, readings, proof.winners[1], after.winner.unit))
    gap = [""] * len(draw(proof.glyph))
    names = plain(["", *gap, "classic", "growing", *gap, "its unit"])
    return beside([names, *columns[: stage + 1]], gap=2)


def _story(proof: Proof, stage: int) -> str:
    letter = proof.letter
    if stage == 0:
        return (
            f"This narrow {letter} is read as {proof.before.letter}. Both networks compare cells "
            f"one by one, and too few of its cells lie where the wide template {letter} has ink."
        )
    if stage <= len(proof.steps):
        step = proof.steps[stage - 1]
        learnt = (
            f"No unit matches it by {FAR_OFF:.2f}, so growing adds one that does."
            if step.change.added
            else f"The winner matches it by {FAR_OFF:.2f} or more, so it only moves nearer."
        )
        return f"Nobody names this drawing. It is read and filed as {step.reading.letter}. {learnt}"
    form, template = proof.classic_after.letter, proof.classic_template.letter
    return (
        f"Now growing reads the narrow {letter} as {proof.after.letter}. classic has only one unit "
        f"for {letter}. After the same run it {'reads' if form == letter else 'still misreads'} "
        f"it as {form}, and it {'still reads' if template == letter else 'now misreads'} its "
        f"template as {template} ({proof.classic_template.winner.activation:.2f})."
    )
