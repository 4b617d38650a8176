"""The lesson that shows that, without labels, a network also learns its mistakes."""

from rich.segment import Segment

from som_tui.builtin import NAMES
from som_tui.characters import CAPITALS
from som_tui.glyph import SIDE
from som_tui.network.drift import after, held_out
from som_tui.ui.learn.lesson import Lesson
from som_tui.ui.text import Line, bar, beside, centred, plain
from som_tui.ui.theme import BOLD, FAINT, GOOD, INK, MARK, PLAIN
from som_tui.ui.widgets.pictures import drawn

COMPARED = ("growing", "shape")
ACROSS = 3  # how many misread glyphs are shown side by side
# If the share read correctly changes by less than this, the lesson says that it held.
STEADY = 0.02
EXPLANATION = (
    "No teacher, and no helpful drawings: both networks are fed whole fonts with no labels, and "
    "learn each glyph as the letter that they read, right or wrong."
)


def lesson() -> Lesson:
    """Make the lesson. Each frame, when first shown, feeds the networks one more font."""
    frames = len(NAMES) + 1
    return Lesson(EXPLANATION, 1.5, frames, range(frames), _picture, _story)


def _picture(frame: int, width: int, height: int) -> list[Line]:
    scale = max(1, min(width // 50, height // 12))
    glyphs = ACROSS * (SIDE + 1) * scale + 2
    blocks = _chart(frame, width - glyphs, height), _misfiled(frame, scale, height)
    return beside(blocks, widths=[max(width - glyphs, 0), glyphs])


def _chart(frame: int, width: int, height: int) -> list[Line]:
    """Draw a bar chart of each network's accuracy after each font, up to this frame."""
    length = max((width - 11) // len(COMPARED) - 6, 1)
    pitch = max(1, (height - 3) // (len(NAMES) + 1))
    lines = plain(["Test glyphs read rightly"], BOLD)
    lines += plain([f"{'Fed':9}" + "".join(name.ljust(length + 6) for name in COMPARED)])
    for fonts, font in enumerate(["nothing", *(f"+ {name}" for name in NAMES)]):
        style = BOLD if fonts == frame else PLAIN if fonts < frame else FAINT
        line = [Segment(font.ljust(9), style)]
        for name in COMPARED if fonts <= frame else ():
            right = after(name, fonts).right
            line += [Segment(f"{right:4.0%} ", style), Segment(f"{bar(right, length)} ", GOOD)]
        lines += [[]] * (pitch - 1) + [line]
    return lines


def _misfiled(frame: int, scale: int, height: int) -> list[Line]:
    """Draw the glyphs that `growing` misread in the last font, or test glyphs in frame 0."""
    title = "Misfiled by growing"
    labelled = [(s, f"{s.letter} as {s.read_as}") for s in after("growing", frame).misfiled]
    if not frame:
        title, labelled = "Some test glyphs", [(s, str(s.letter)) for s in held_out()[::41]]
    tiles = [
        plain(drawn(sample.glyph.rows, scale), INK)
        + plain([centred(label, SIDE * scale), ""], MARK if frame else FAINT)
        for sample, label in labelled
    ]
    rows = max(height // ((SIDE * scale + 1) // 2 + 2), 1)
    lines = plain([title], BOLD)
    for first in range(0, rows * ACROSS, ACROSS):
        lines += beside(tiles[first : first + ACROSS], scale + 1)
    return (lines + [[]] * height)[:height]


def _story(frame: int) -> str:
    growing, shape = (after(name, frame) for name in COMPARED)
    if frame == 0:
        return (
            f"The test is {len(held_out())} bolder, wider or shorter capitals, which are never "
            f"fed. growing knows only its templates, and reads {growing.right:.0%}. shape was "
            f"trained with labels, and reads {shape.right:.0%}. Press space to feed both a font."
        )
    text = (
        f"Of the {len(CAPITALS)} capitals of {NAMES[frame - 1]}, growing learnt "
        f"{len(growing.misfiled)} as the wrong letter, and shape {len(shape.misfiled)}. "
    )
    for name in COMPARED:
        first, now = after(name, 0).right, after(name, frame).right
        verb = "held" if abs(now - first) < STEADY else "fallen" if now < first else "risen"
        text += f"{name} has {verb}: {first:.0%} to {now:.0%}. "
    letter, count = growing.answers.most_common(1)[0]
    return f"{text}growing now calls {count / len(held_out()):.0%} of all the test glyphs {letter}."
