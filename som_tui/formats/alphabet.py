"""One font with one glyph a letter, measured for setting text. BDF and the C header share it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.sample import Sample, printable

GAP = 1  # cells between letters, and between lines
FONTS_SHOWN = 3  # in the message that asks for one


class Character(NamedTuple):
    rows: list[str]  # in # and ., cropped to the ink; none for the space
    width: int
    advance: int  # cells from this character's left edge to the next one's
    ascent: int  # cells from its top down to the baseline

    @property
    def descent(self) -> int:
        return len(self.rows) - self.ascent


class Alphabet(NamedTuple):
    name: str
    characters: dict[str, Character]  # the space, then the letters in order
    ascent: int
    descent: int


def choose(samples: Sequence[Sample]) -> list[Sample]:
    """One sample a letter, from A to Z: the only one, or else the newest that was taught."""
    fonts = list(dict.fromkeys(sample.font for sample in samples))
    if len(fonts) > 1:
        some = ", ".join(fonts[:FONTS_SHOWN]) + (", ..." if len(fonts) > FONTS_SHOWN else "")
        raise UserError(
            printable(f"this format takes one font, not {len(fonts):,} ({some}); use --font NAME")
        )
    letters = defaultdict(list)
    for sample in samples:
        if sample.letter:
            letters[sample.letter].append(sample)
    if not letters:
        raise UserError(printable(f"every glyph of {fonts[0]} is unsure; teach their letters"))
    chosen, undecided = [], []
    for letter, rivals in sorted(letters.items()):
        taught = [sample for sample in rivals if sample.taught]
        if not taught and len(rivals) > 1:
            undecided.append(letter)
        chosen.append((taught or rivals)[-1])
    if undecided:
        raise UserError(
            f"{printable(fonts[0])} needs a choice for {', '.join(undecided)}: it has several "
            "glyphs and none is taught; in the tree, confirm the one to use"
        )
    return chosen


def measure(samples: Sequence[Sample]) -> Alphabet:
    """Take what `choose` gives. The baseline is under the row on which most letters end."""
    bottoms = Counter(sample.glyph.box()[3] for sample in samples)
    baseline = min(bottoms, key=lambda row: (-bottoms[row], row)) + 1
    letters = {str(sample.letter): _character(sample.glyph, baseline) for sample in samples}
    advances = sorted(character.advance for character in letters.values())
    space = Character([], 0, max(2, advances[len(advances) // 2] * 2 // 3), 0)
    return Alphabet(
        samples[0].font,
        {" ": space, **letters},
        max(character.ascent for character in letters.values()),
        max(character.descent for character in letters.values()),
    )


def packed(cells: str) -> bytes:
    """Eight cells to a byte, the first in the high bit."""
    digits = cells.replace("#", "1").replace(".", "0")
    return bytes(int(digits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(digits), 8))


def _character(glyph: Glyph, baseline: int) -> Character:
    left, top, right, bottom = glyph.box()
    rows = [row[left : right + 1] for row in glyph.rows[top : bottom + 1]]
    return Character(rows, len(rows[0]), len(rows[0]) + GAP, baseline - top)
