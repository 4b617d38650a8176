"""What stands around the Font screen's grid: the chart, the drafts and the line of text."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from som_tui.characters import character_order, kind_of
from som_tui.drawing import Drawing
from som_tui.font import Font, set_text
from som_tui.glyph import SIDE, Glyph
from som_tui.library.drafts import Draft
from som_tui.sample import Sample, counted
from som_tui.ui.grid import tool_buttons
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.pictures import drawn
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

CHOICES = 3  # drafts of a character
SHIFT_KEYS = {"◀": "less_than_sign", "▲": "circumflex_accent", "▼": "v", "▶": "greater_than_sign"}
ACROSS = 10  # characters in a row of the chart


def chart(
    letters: Sequence[str],
    has: Mapping[str, Sample],
    selected: str,
    dots: bool,
    width: int,
    height: int,
) -> list[Line]:
    """The page that has the selected character. With `dots`, a dot follows each that is lacking."""
    pitch = max((width - 1) // ACROSS, 2)
    double = height >= 2 * (len(letters) // ACROSS + 1)
    rows: list[list[str]] = []
    for _, group in groupby(letters, kind_of):
        kind = list(group)
        for start in range(0, len(kind), ACROSS):
            if rows and (double or start == 0):
                rows.append([])
            rows.append(kind[start : start + ACROSS])
    first = next(y for y, row in enumerate(rows) if selected in row) // height * height
    lines = []
    for row in rows[first : first + height]:
        line = [Segment(" " * ((width - 1 - pitch * (ACROSS - 1)) // 2))]
        for letter in row:
            style = FAINT if letter not in has else PLAIN if has[letter].donor else INK + BOLD
            style = clickable(f"screen.go({letter!r})", style)
            after = "·" * (dots and letter not in has)
            if letter == selected:
                line[-1:] = Segment(line[-1].text[:-1], line[-1].style), Segment("[", BOLD)
                line += [Segment(letter, style), Segment("]".ljust(pitch - 1), BOLD)]
            else:
                line.append(Segment((letter + after).ljust(pitch), style))
        lines.append(line)
    return lines


class DraftsPane(Lines):
    """The drafts, then the verdicts on the drawing, then the buttons."""

    BORDER_TITLE = "Drafts"
    offers: Sequence[Draft] | None = None  # None while they are being found
    drawing = Drawing()
    font = Font("", {})
    lacking = 0
    alike: tuple[str, str] | None = None  # the pair that is easiest to confuse
    has_text = False  # If so, only the text's characters were compared.
    verdicts: Sequence[Line] = ()
    close: Sequence[str] = ()  # characters that the drawing could be mistaken for

    def lines(self, width: int, height: int) -> list[Line]:
        scale = max(min((width + 2) // (CHOICES * (SIDE + 1)), (height - 7) // SIDE), 1)
        column = (width + 1) // CHOICES
        label = f"a Accept {counted(self.lacking, 'draft')}"
        accept = button(label, "screen.accept", PRIMARY)
        top = (self._drafts(width, column, scale) + [[]] * height)[: (SIDE * scale + 1) // 2 + 2]
        if self.alike and not self.lacking:
            label = "m Closest in text" if self.has_text else "m Most alike"
            accept = button(f"{label}: {' '.join(self.alike)}", "screen.most_alike")
        top.append([accept] if self.lacking or self.alike else [])
        top += [[], *self.verdicts] if height > 20 else self.verdicts
        buttons = self._buttons()
        room = height - len(buttons)
        if room - len(top) > SIDE * scale // 2 + 2:
            glyphs = [(c, self.font.glyphs[c].glyph) for c in self.close[:CHOICES]]
            blocks = [_picture(glyph, c, column, scale, PLAIN) for c, glyph in glyphs]
            top += [[], *beside(blocks, widths=[column] * len(blocks))]
        return (top + [[]] * room)[: max(room, SIDE)] + buttons

    def _drafts(self, width: int, column: int, scale: int) -> list[Line]:
        if not self.offers:
            text = "Finding drafts." if self.offers is None else "No other font has this character."
            return paragraph(text, width, FAINT)
        blocks = []
        for number, draft in enumerate(self.offers):
            style = INK if draft.glyph == self.drawing.glyph else PLAIN
            click = clickable(f"screen.draft({number})", style)
            blocks.append(_picture(draft.glyph, short_name(draft.donor), column, scale, click))
        return beside(blocks, widths=[column] * len(blocks))

    def _buttons(self) -> list[Line]:
        shifts = [Segment(arrow, _pressing(key)) for arrow, key in SHIFT_KEYS.items()]
        spacing = Segment(self.font.info.spacing, clickable("screen.spacing", BOLD))
        row = button("Clear", "app.simulate_key('c')"), button("Undo", "app.undo")
        return [
            [Segment("S Spacing: ", clickable("screen.spacing", FAINT)), spacing],
            [*tool_buttons(self.drawing), Segment("Drop", _pressing("V"))],
            spaced([*row, *shifts]),
        ]


def _pressing(key: str) -> Style:
    return clickable(f"app.simulate_key({key!r})", BOLD)


@lru_cache(maxsize=32)
def _picture(glyph: Glyph, name: str, column: int, scale: int, style: Style) -> list[Line]:
    first, *rest = wrapped(name, column - 1)
    names = [fitted(text, column - 1) for text in (first, " ".join(rest))]
    return plain(drawn(glyph.rows, scale), style) + plain(names, style + FAINT)


class TextPane(Lines):
    """A text as `show` sets it. One that is too wide is scrolled to the selected character."""

    def set_text(self, font: Font, own_text: str, letter: str) -> None:
        """Without a text of the person's own, it shows the character among its neighbours."""
        text, placed = own_text or _neighbours(font, letter), font.placed()
        rows = set_text(placed, text) or [""]
        reach = sum(placed.get(c, placed[" "]).advance for c in text[: text.find(letter) + 1])
        note = f" ─ {counted(len(rows[0]), 'cell')} wide" if rows[0] else ""
        if lacking := font.lacking(text):
            note += f" ─ lacks {shortened(' '.join(lacking), 24)}"
        title = own_text or "s sets your own text"
        set_titles(self, shortened(title, self.app.size.width - len(note) - 8) + note)
        self.show(partial(_text, rows, reach))


def _neighbours(font: Font, letter: str) -> str:
    letters = sorted({letter, *font.glyphs}, key=character_order)
    return "".join(c for c in letters[max(letters.index(letter) - 4, 0) :][:9] if c in font.glyphs)


def _text(rows: list[str], reach: int, width: int, height: int) -> list[Line]:
    if not (length := len(rows[0])):
        return paragraph(
            "The text shows here in your font, and follows every stroke.", width, FAINT
        )
    scale = max(min(width // length, 2 * height // len(rows), 4), 1)
    start = max(min(reach + SIDE, length) - width, 0)
    lines = drawn([row[start : start + width] for row in rows], scale)
    if start + width < length:
        lines = [line[:-2] + " ›" for line in lines]
    lines = [" " * (length * scale < width) + line for line in lines]
    return [[]] * ((height - len(lines)) // 2) + plain(lines, clickable("screen.text", INK))
