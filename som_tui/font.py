"""A font: one current glyph for each character, and how they stand on a line of text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from som_tui.characters import CAPITALS, DIGITS, character_order
from som_tui.glyph import SIDE
from som_tui.sample import Sample

Spacing = Literal["proportional", "fixed", "imported"]
SPACINGS: tuple[Spacing, ...] = ("proportional", "fixed", "imported")
GAP = 1  # cells between letters, and between lines


class FontInfo(NamedTuple):
    """What a font has besides its glyphs. What is None is worked out from them."""

    spacing: Spacing = "proportional"  # "imported" keeps each glyph's own bearing and advance
    spaces: Mapping[str, int] = {}  # from a font file: the advance of each character with no ink
    baseline: int | None = None  # how many of the grid's rows stand above it
    line: int | None = None  # from a font file: cells from one baseline to the next
    notice: str = ""  # its copyright
    source: str = ""  # a digest of the file and face that it came from


class Placed(NamedTuple):
    """A character's ink, and where it goes from a pen that is on the baseline."""

    rows: list[str]  # in # and ., cropped to the ink; none for a space
    bearing: int  # cells from the pen to its left edge
    ascent: int  # cells from its top down to the baseline
    advance: int  # cells that the pen then moves

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def descent(self) -> int:
        return len(self.rows) - self.ascent


def current_glyphs(samples: Iterable[Sample]) -> dict[str, Sample]:
    """From one font's samples, oldest first: for each character the newest taught or edited.

    Any other applied drawing may have been misread, so it counts only where there is none.
    """
    ranked = sorted(samples, key=lambda sample: sample.taught or sample.edited)
    current = {sample.letter: sample for sample in ranked if sample.letter}
    return {letter: current[letter] for letter in sorted(current, key=character_order)}


class Font(NamedTuple):
    name: str
    glyphs: Mapping[str, Sample]  # the current ones, by character
    info: FontInfo = FontInfo()

    @property
    def baseline(self) -> int:
        """How many of the grid's rows stand above it: most capitals and digits end there.

        That holds for a font file too, though some set all their letters a row above the pen.
        """
        upright = [self.glyphs[c] for c in CAPITALS + DIGITS if c in self.glyphs]
        if self.info.baseline is not None and not (self.info.source and upright):
            return self.info.baseline
        ends = Counter(s.glyph.box()[3] + s.drop + 1 for s in upright or self.glyphs.values())
        return min(ends, key=lambda row: (-ends[row], row), default=SIDE)

    @property
    def line(self) -> int:
        """Cells from one baseline to the next."""
        return self.info.line or sum(extent(self.placed())) + GAP

    def spaced(self, spacing: Spacing | None) -> "Font":
        return self._replace(info=self.info._replace(spacing=spacing)) if spacing else self

    def placed(self) -> dict[str, Placed]:
        """The spaces, and then every character. Text and every export are set from this."""
        baseline = self.baseline if self.info.baseline is None else self.info.baseline
        spacing = self.info.spacing
        inks = {letter: _cropped(sample, baseline) for letter, sample in self.glyphs.items()}
        widest = max((ink.width for ink in inks.values()), default=SIDE)
        widest_digit = max((inks[c].width for c in DIGITS if c in inks), default=0)
        own = {
            letter: inks[letter]._replace(bearing=sample.bearing or 0, advance=sample.advance)
            for letter, sample in self.glyphs.items()
            if spacing == "imported" and sample.advance is not None
        }
        # A glyph that is added to an imported font of one width takes that width too.
        pitches = {ink.advance for ink in own.values()}
        pitch = widest + GAP if spacing == "fixed" else min(pitches) if len(pitches) == 1 else 0
        for letter, ink in inks.items():
            room = max(pitch - GAP if pitch else widest_digit * (letter in DIGITS), ink.width)
            centred = ink._replace(bearing=(room - ink.width) // 2, advance=room + GAP)
            inks[letter] = own.get(letter, centred)
        advances = sorted(ink.advance for ink in inks.values()) or [SIDE]
        spaces = {" ": pitch or max(2, advances[len(advances) // 2] * 2 // 3)}
        spaces |= self.info.spaces if spacing == "imported" else {}
        return {letter: Placed([], 0, 0, advance) for letter, advance in spaces.items()} | inks

    def lacking(self, text: Iterable[str]) -> list[str]:
        """The characters of a text that it has no glyph for, each once."""
        wanted = dict.fromkeys(unicodedata.normalize("NFC", "".join(text)))
        return [c for c in wanted if c not in self.glyphs and not c.isspace()]

    def set_text(self, text: str) -> list[str]:
        return set_text(self.placed(), text)


def extent(placed: Mapping[str, Placed]) -> tuple[int, int]:
    """How far a font's ink reaches above its baseline, and how far below."""
    return max(p.ascent for p in placed.values()), max(p.descent for p in placed.values())


def set_text(placed: Mapping[str, Placed], text: str) -> list[str]:
    """Rows of # and ., as high as the whole font. A character that it lacks is a space."""
    ascent, descent = extent(placed)
    ink, pen = set(), 0
    for character in unicodedata.normalize("NFC", text):
        each = placed.get(character, placed[" "])
        for y, row in enumerate(each.rows, ascent - each.ascent):
            ink |= {(x, y) for x, cell in enumerate(row, pen + each.bearing) if cell == "#"}
        pen += each.advance
    xs = [x for x, _ in ink]
    columns = range(min([0, *xs]), max([pen - GAP - 1, *xs]) + 1)
    return ["".join(".#"[(x, y) in ink] for x in columns) for y in range(ascent + descent)]


def _cropped(sample: Sample, baseline: int) -> Placed:
    left, top, right, bottom = sample.glyph.box()
    rows = [row[left : right + 1] for row in sample.glyph.rows[top : bottom + 1]]
    return Placed(rows, 0, baseline - top - sample.drop, len(rows[0]) + GAP)
