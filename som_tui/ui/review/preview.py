"""The preview that is shown beside the tree when one sample is selected."""

from typing import TYPE_CHECKING

from rich.segment import Segment

from som_tui.network.heights import FontContext
from som_tui.sample import Sample
from som_tui.ui.text import Line, button, paragraph, spaced
from som_tui.ui.theme import BOLD, FAINT, MARK, PRIMARY
from som_tui.ui.widgets.reading import bars, beside_winner, either

if TYPE_CHECKING:
    from som_tui.network.base import Network


def how_filed(sample: Sample) -> str:
    """Describe how a sample got its letter, such as "taught as B, first read as R"."""
    if not sample.letter:
        return f"unsure; the best guess was {sample.read_as}"
    if sample.donor:
        return f"a draft of {sample.letter}, from {sample.donor}"
    how = "confirmed" if sample.confirmed else "taught" if sample.taught else "applied"
    if sample.doubted and sample.needs_look:
        if sample.taught:
            doubt = f"it is a poor match for {sample.letter}, and more like another character"
        else:
            doubt = f"another glyph of its font was read as {sample.letter} too"
        return f"{how} as {sample.letter}, but {doubt}"
    first = f", first read as {sample.read_as}" if sample.marked else ""
    return f"{how} as {sample.letter}{first}"


def _in_review(action: str) -> str:
    return f"screen.run_on('review', {action!r})"


def _teach_as(letter: str) -> str:
    return _in_review(f"teach_as({letter!r})")


def preview_lines(
    sample: Sample,
    spare: bool,
    network: "Network | None",
    context: FontContext,
    width: int,
    height: int,
) -> list[Line]:
    """Draw a sample's preview: buttons, how it was filed, and how the network reads it now.

    `spare` says that the sample's font uses another sample for this character.
    """
    buttons = [
        button("Display selected font", "screen.run_on('letters', 'enter')", PRIMARY),
        button("Rename", _in_review("rename")),
        button("Delete", _in_review("delete")),
        button("Back", "app.back"),
    ]
    how = how_filed(sample)
    if spare:
        how += ". Its font uses another glyph for this; space makes it use this one"
    if sample.drop > 0:
        how += f". It hangs {sample.drop} lower on the line"
    lines = [spaced(buttons), [], *paragraph(sample.font, width, BOLD)]
    lines += paragraph(f"{how[0].upper()}{how[1:]}.", width)
    reading = network.read(sample.glyph, None, sample.drop, context) if network else None
    if sample.needs_look:
        letter = sample.letter or sample.read_as
        advice = f"Is it {letter}? If so, press space. If not, press t and the right character."
        if reading and reading.letter != letter:
            current_letter = reading.letter
            advice = (
                f"Press space for {letter}, or t and then {current_letter} for {current_letter}."
            )
        lines += paragraph(advice, width, MARK)
    if network and reading:
        room = min(height - len(lines) - 7, 12)
        lines += [[], *beside_winner(sample.glyph, "sample", reading, network, width, room)]
        lines += [[], [Segment("It now reads as: ", FAINT), *either(reading, _teach_as)]]
        lines += bars(reading, width, _teach_as)
    return lines
