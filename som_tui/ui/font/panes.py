"""The Font screen's panes for the drafts and for the line of sample text."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rich.segment import Segment
from rich.style import Style

from som_tui.characters import character_order
from som_tui.editor import Editor
from som_tui.font import Font, set_text
from som_tui.glyph import SIDE, Glyph
from som_tui.library.drafts.drafts import Draft
from som_tui.sample import counted
from som_tui.ui.text import (
    Line,
    beside,
    button,
    clickable,
    fitted,
    paragraph,
    plain,
    short_name,
    shortened,
    spaced,
    wrapped,
)
from som_tui.ui.theme import BOLD, FAINT, INK, PLAIN, PRIMARY
from som_tui.ui.widgets.grid import on_grid, tool_buttons
from som_tui.ui.widgets.lines import Lines
from som_tui.ui.widgets.pictures import drawn

CHOICES = 3  # The number of drafts offered for a character.
SHIFTS = {"◀": (-1, 0), "▲": (0, -1), "▼": (0, 1), "▶": (1, 0)}
# What the text pane says while it has no ink to show.
NO_TEXT = " s sets a text, which shows here in your font."
NONE_DRAWN = " Your text will show here as you draw its characters."


class DraftsPane(Lines):
    """A pane with drafts of the character from other fonts, checks of the drawing, and buttons."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(classes="pane")
        self._editor = editor
        # The drafts of the current character, or None while they are being found.
        self.offers: Sequence[Draft] | None = None
        self.draftable = 0  # The number of the font's missing characters that have a draft.
        self.alike: tuple[str, str] | None = None  # The two characters that are easiest to confuse.
        # If True, `alike` was chosen among the sample text's characters only.
        self.has_text = False
        self.verdicts: Callable[[int], list[Line]] = lambda width: []
        self.close: Sequence[str] = ()  # The characters that the drawing could be mistaken for.

    def lines(self, width: int, height: int) -> list[Line]:
        scale = max(min((width + 2) // (CHOICES * (SIDE + 1)), (height - 7) // SIDE), 1)
        column = (width + 1) // CHOICES
        picture_height = (SIDE * scale + 1) // 2 + 2  # Two lines are for the name.
        top = (self._drafts(width, column, scale) + [[]] * height)[:picture_height]
        top.append(self._next_step())
        if height > 20:
            top.append([])
        top += self.verdicts(width)
        buttons = self._buttons()
        room = height - len(buttons)
        if room - len(top) >= picture_height:
            glyphs = self._editor.font.glyphs
            close = [letter for letter in self.close[:CHOICES] if letter in glyphs]
            blocks = [
                _picture(glyphs[letter].glyph, letter, column, scale, PLAIN) for letter in close
            ]
            top += [[], *beside(blocks, widths=[column] * len(blocks))]
        return (top + [[]] * room)[: max(room, SIDE)] + buttons

    def _next_step(self) -> Line:
        """Draw a button that accepts the drafts, or else one that goes to the most alike pair."""
        if self.draftable:
            return [
                button(f"a Accept {counted(self.draftable, 'draft')}", "screen.accept", PRIMARY)
            ]
        if self.alike:
            label = "m Closest in text" if self.has_text else "m Most alike"
            return [button(f"{label}: {' '.join(self.alike)}", "screen.most_alike")]
        return []

    def _drafts(self, width: int, column: int, scale: int) -> list[Line]:
        if not self.offers:
            text = "Finding drafts." if self.offers is None else "No other font has this character."
            return paragraph(text, width, FAINT)
        blocks = []
        for number, draft in enumerate(self.offers):
            style = INK if draft.glyph == self._editor.drawing.glyph else PLAIN
            click = clickable(f"screen.draft({number})", style)
            blocks.append(_picture(draft.glyph, short_name(draft.donor), column, scale, click))
        return beside(blocks, widths=[column] * len(blocks))

    def _buttons(self) -> list[Line]:
        spacing = self._editor.font.info.spacing
        settings = [
            Segment("S Spacing: ", clickable("screen.spacing", FAINT)),
            Segment(spacing, clickable("screen.spacing", BOLD)),
        ]
        drop = Segment("Drop", clickable(on_grid("lower"), BOLD))
        row = [button("Clear", on_grid("clear")), button("Undo", "app.undo")]
        row += [
            Segment(arrow, clickable(on_grid(f"shift{step}"), BOLD))
            for arrow, step in SHIFTS.items()
        ]
        return [settings, [*tool_buttons(self._editor.drawing), drop], spaced(row)]


@lru_cache(maxsize=32)
def _picture(glyph: Glyph, name: str, column: int, scale: int, style: Style) -> list[Line]:
    first, *rest = wrapped(name, column - 1)
    names = [fitted(text, column - 1) for text in (first, " ".join(rest))]
    return plain(drawn(glyph.rows, scale), style) + plain(names, style + FAINT)


class TextPane(Lines):
    """A pane that shows sample text in the font, scrolled to the selected character."""

    def set_text(self, font: Font, user_text: str, letter: str) -> str:
        """Show the person's text, or if there is none, the letter among its neighbours.

        Return a short caption that gives the text's width, or the characters that the font lacks.
        """
        text, placed = user_text or _neighbours(font, letter), font.placed()
        rows = set_text(placed, text) or [""]
        letter_end = sum(
            placed.get(character, placed[" "]).advance
            for character in text[: text.find(letter) + 1]
        )
        if_blank = NONE_DRAWN if user_text else NO_TEXT
        self.show(partial(_text, rows, letter_end, if_blank))
        if lacking := font.lacking(text):
            return shortened(f"Text lacks {' '.join(lacking)}", 20)
        return f"Text: {counted(len(rows[0]), 'cell')} wide" if user_text else ""


def _neighbours(font: Font, letter: str) -> str:
    """Return the font's characters around `letter`, up to nine, as a default sample text."""
    letters = sorted({letter, *font.glyphs}, key=character_order)
    first = max(letters.index(letter) - 4, 0)
    return "".join(other for other in letters[first : first + 9] if other in font.glyphs)


def _text(rows: list[str], letter_end: int, if_blank: str, width: int, height: int) -> list[Line]:
    """Draw the pixel `rows` of a text as large as fits, scrolled to show column `letter_end`."""
    if not any("#" in row for row in rows):
        return [[], *paragraph(if_blank, width, FAINT)]
    length = len(rows[0])
    scale = max(min(width // length, 2 * height // len(rows), 4), 1)
    start = max(min(letter_end + SIDE, length) - width, 0)
    lines = drawn([row[start : start + width] for row in rows], scale)
    if start + width < length:
        lines = [line[:-2] + " ›" for line in lines]
    margin = " " if length * scale < width else ""
    lines = [margin + line for line in lines]
    return [[]] * ((height - len(lines)) // 2) + plain(lines, clickable("screen.text", INK))
