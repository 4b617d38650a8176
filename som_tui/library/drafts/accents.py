"""Builds an accented letter, such as é, from a font's base letter and a picture of the mark."""

import unicodedata
from collections.abc import Iterator, Sequence

from som_tui.font import Placed
from som_tui.glyph import SIDE
from som_tui.library.drafts.reshaping import of_cells, shortened

# Each accent has one or more bitmaps, written with a space between rows. The picture that fits a
# letter best is used.
ABOVE = {
    "\N{COMBINING GRAVE ACCENT}": ("#.. .#.",),
    "\N{COMBINING ACUTE ACCENT}": ("..# .#.",),
    "\N{COMBINING CIRCUMFLEX ACCENT}": (".#. #.#", ".##. #..#"),
    "\N{COMBINING TILDE}": (".##.# #..#.", ".#.# #.#.", ".## ##."),
    "\N{COMBINING MACRON}": ("###", "####"),
    "\N{COMBINING BREVE}": ("#...# .###.", "#.# ###"),
    "\N{COMBINING DOT ABOVE}": ("#",),
    "\N{COMBINING DIAERESIS}": ("#.#", "#..#", "#...#"),
    "\N{COMBINING HOOK ABOVE}": ("##. .#.",),
    "\N{COMBINING RING ABOVE}": ("### #.#", "## ##"),
    "\N{COMBINING DOUBLE ACUTE ACCENT}": (".#..# #..#.", "#.# #.#"),
    "\N{COMBINING CARON}": ("#.# .#.", "#..# .##."),
}
BELOW = {
    "\N{COMBINING DOT BELOW}": ("... .#.",),
    "\N{COMBINING COMMA BELOW}": (".#. #..",),
    "\N{COMBINING CEDILLA}": (".#. ##.",),
    "\N{COMBINING OGONEK}": (".#. .##",),
}
# The most marks on one letter. Two marks take four rows, which leaves three for the letter.
MOST_MARKS = 2
# These letters lose their dot when a mark is put above them.
DOTTED = "ij\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}"


def base_of(character: str) -> str | None:
    """Return an accented letter's base letter, or None if it has no marks that can be drawn."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    known = all(mark in ABOVE or mark in BELOW for mark in marks)
    return base if known and 0 < len(marks) <= MOST_MARKS else None


def accented(
    character: str, base: Placed, widest: int, bold: bool, lean: int
) -> Iterator[tuple[Placed, str]]:
    """Yield ways to draw an accented letter, best first, each as its ink and a warning or "".

    `base` is the base letter's ink, `widest` is the most columns that a mark should have, and
    `lean` is 1 or -1 in a slanted font.
    """
    letter, *marks = list(unicodedata.normalize("NFD", character))
    over = [ABOVE[mark] for mark in marks if mark in ABOVE]
    under = [BELOW[mark] for mark in marks if mark in BELOW]
    if over and letter in DOTTED:
        base = _undotted(base)
    mark_rows = sum(len(forms[0].split()) for forms in over + under)
    # Each layout is a pair: the blank rows between the letter and a mark above it, and the rows per
    # mark.
    layouts = [(0, 2), (0, 1)]
    # Prefer a gap if there is room. Dots always get one, or they would merge with the letter.
    if over and (mark_rows == 1 or len(base.rows) + mark_rows < SIDE):
        layouts.insert(0, (1, 2))
    elif not over and len(base.rows) + mark_rows > SIDE:
        layouts.reverse()  # Cut a mark below to one row, rather than shorten the letter.
    for gap, rows_per_mark in layouts:
        room = SIDE - gap - min(mark_rows, rows_per_mark * len(marks))
        ink = body = shortened(base, room)
        for forms in over:
            mark = _form(forms, ink, gap, widest, bold)[:rows_per_mark]
            gap_below = gap if ink is body else 0  # A second mark sits directly on the first.
            ink = _marked(ink, mark, -ink.ascent - gap_below - len(mark), base, lean)
        for forms in under:
            mark = _form(forms, ink, 1, widest, bold)[-rows_per_mark:]
            ink = _marked(ink, mark, ink.descent, base, -lean)
        if len(body.rows) < len(base.rows):
            yield ink, f"The {letter} is shortened to fit the mark."
        else:
            yield ink, "The gap under the mark is closed." if over and not gap else ""


def _undotted(base: Placed) -> Placed:
    """Remove the dot of an i or a j, which is any ink above a blank row in its upper half."""
    blanks = [y for y, row in enumerate(base.rows[: len(base.rows) // 2]) if "#" not in row]
    top = (blanks[0] if blanks else 0) - base.ascent
    return of_cells((x, y) for x, y in base.ink(0, 0) if y >= top)


def _form(forms: Sequence[str], base: Placed, gap: int, widest: int, bold: bool) -> list[str]:
    """Choose the best bitmap of an accent for a letter, and return its rows.

    In order of importance, the picture should be at most `widest` wide, be no wider than the
    letter, not merge with the letter's ink, and centre exactly on the letter.
    """
    pictures = [form.split() for form in forms]
    if bold:
        pictures[:0] = [["".join(2 * cell for cell in row) for row in pictures[0]]]

    def faults(rows: list[str]) -> tuple[bool, bool, bool, int]:
        width = len(rows[0])
        under = base.rows[0][max(base.width - width + 1, 0) // 2 :]
        merges = not gap and len(rows) == 1 and ("#", "#") in zip(rows[0], under, strict=False)
        return width > widest, width > max(base.width, 3), merges, (base.width - width) % 2

    return min(pictures, key=faults)


def _marked(ink: Placed, mark: list[str], top: int, base: Placed, lean: int) -> Placed:
    """Add a mark whose first row is at y = `top`, centred on the base letter.

    In a slanted font the mark is moved one cell in the direction of `lean`, if there is room.
    """
    slack = base.width - len(mark[0])
    left = (slack + 1) // 2
    left = max(0, min(left + lean, slack)) if slack > 0 else slack // 2
    return of_cells(ink.ink(0, 0) | Placed(mark, left, -top, 0).ink(0, 0))
