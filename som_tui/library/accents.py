"""An accented letter, built from a font's own base letter and a mark."""

import unicodedata
from collections.abc import Iterator, Sequence

from som_tui.font import Placed
from som_tui.glyph import SIDE
from som_tui.library.reshaping import of_cells, shortened

# Each mark's forms, with a space between rows. The one that sits best on a letter is taken.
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
MOST_MARKS = 2  # of two rows each, which leaves three for the letter
DOTTED = "ij\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}"  # A mark replaces their dot.


def base_of(character: str) -> str | None:
    """Return an accented letter's base letter, or None if it has no marks that can be drawn."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    known = all(mark in ABOVE or mark in BELOW for mark in marks)
    return base if known and 0 < len(marks) <= MOST_MARKS else None


def accented(
    character: str, base: Placed, widest: int, bold: bool, lean: int
) -> Iterator[tuple[Placed, str]]:
    """Yield ways to fit an accented letter on the grid, best first, each with any warning."""
    letter, *marks = list(unicodedata.normalize("NFD", character))
    over = [ABOVE[mark] for mark in marks if mark in ABOVE]
    under = [BELOW[mark] for mark in marks if mark in BELOW]
    if over and letter in DOTTED:
        base = _undotted(base)
    tall = sum(len(forms[0].split()) for forms in over + under)  # rows of marks
    # Each way is the gap under the mark, and the most rows that a mark may have.
    ways = [(0, 2), (0, 1)]
    if over and (tall == 1 or len(base.rows) + tall < SIDE):  # Dots need their gap the most.
        ways.insert(0, (1, 2))
    elif not over and len(base.rows) + tall > SIDE:  # One row will do for a tail.
        ways.reverse()
    for gap, most in ways:
        room = SIDE - gap - min(tall, most * len(marks))
        ink = body = shortened(base, room)
        for forms in over:
            mark = _form(forms, ink, gap, widest, bold)[:most]
            ink = _marked(ink, mark, -ink.ascent - gap * (ink is body) - len(mark), base, lean)
        for forms in under:
            mark = _form(forms, ink, 1, widest, bold)[-most:]
            ink = _marked(ink, mark, ink.descent, base, -lean)
        if len(body.rows) < len(base.rows):
            yield ink, f"The {letter} is shortened to fit the mark."
        else:
            yield ink, "The gap under the mark is closed." if over and not gap else ""


def _undotted(base: Placed) -> Placed:
    blanks = [y for y, row in enumerate(base.rows[: len(base.rows) // 2]) if "#" not in row]
    top = (blanks[0] if blanks else 0) - base.ascent
    return of_cells((x, y) for x, y in base.ink(0, 0) if y >= top)


def _form(forms: Sequence[str], base: Placed, gap: int, widest: int, bold: bool) -> list[str]:
    """Choose the form of a mark that fits the cell and the letter, clears its ink and centres."""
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
    """Add a mark to the ink, centred on the base letter, or a cell aside in a slanted font."""
    spare = base.width - len(mark[0])
    left = (spare + 1) // 2
    left = max(0, min(left + lean, spare)) if spare > 0 else spare // 2
    return of_cells(ink.ink(0, 0) | Placed(mark, left, -top, 0).ink(0, 0))
