"""The remarks on the drawing that the Font screen shows under the drafts."""

from rich.segment import Segment

from som_tui.characters import kind_of
from som_tui.editor import Editor
from som_tui.sample import counted
from som_tui.ui.font.checks import Close, off_baseline
from som_tui.ui.text import Line, paragraph
from som_tui.ui.theme import FAINT, GOOD, MARK

HINT = "Draw it, or d takes a draft. Drafts follow the letters you keep."
CLEARED = "The font keeps its {} until you draw another. D deletes it."
NAMED = 3  # The most look-alike characters that are listed.


def verdicts(editor: Editor, baseline: int | None, close: list[Close], width: int) -> list[Line]:
    """Return remarks on the drawing: its baseline, its state, its reading and its look-alikes."""
    font, letter, work = editor.font, editor.state.letter, editor.work
    drawing, network = work.drawing, editor.library.backend.latest_network()
    if drawing.glyph.blank:
        return paragraph(CLEARED.format(letter) if letter in font.glyphs else HINT, width, FAINT)
    warning = off_baseline(baseline, letter, drawing)
    lines = [[Segment(warning, MARK)]] if warning else []
    if work.shows(work.draft):
        lines.append([Segment("A draft: enter keeps it", FAINT)])
    elif work.is_original and not editor.is_drawn_on:
        lines.append([Segment("Not kept: enter keeps it", MARK)])
    if network and network.knows(letter):
        read = network.read(drawing.glyph, kind_of(letter), drawing.drop).letter
        lines.append([Segment("Reads as "), Segment(read, GOOD if read == letter else MARK)])
    for number, (other, cells) in enumerate(close[:NAMED]):
        text = f"Close to {other}: {counted(len(cells), 'cell')}"
        mark = Segment(" ×" if number == 0 else "", MARK)
        lines.append([Segment(text), mark] if cells else [Segment(f"Same as {other}", MARK)])
    return lines
