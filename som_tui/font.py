"""A font, which has one current glyph for each character, and its layout on a line of text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from som_tui.characters import CAPITALS, DIGITS, character_order
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import MAX_OFFSET, Sample

Spacing = Literal["proportional", "fixed", "imported"]
SPACINGS: tuple[Spacing, ...] = ("proportional", "fixed", "imported")
GAP = 1  # blank cells between letters, and between lines
# A character's current glyph, the one that the font uses, is its newest sample with one of these
# flags. A sample with neither may have been misread, so it is used only if there is no other.
PREFERRED = ("taught", "edited")
_PREFERRED_FLAGS = attrgetter(*PREFERRED)


class FontInfo(NamedTuple):
    """A font's spacing, metrics and origin. A metric that is None is derived from the glyphs."""

    spacing: Spacing = "proportional"  # "imported" keeps the file's bearings and advances.
    spaces: Mapping[str, int] = {}  # from a font file: the advance of each character with no ink
    baseline: int | None = None  # how many of the grid's rows are above the baseline
    line: int | None = None  # from a font file: cells from one baseline to the next
    notice: str = ""  # the font's copyright notice
    source: str = ""  # a digest of the file and typeface that the font was imported from
    ascent: int | None = None  # from a font file: rows from the top of its line to the baseline


class Placed(NamedTuple):
    """A character's ink, with its position relative to a pen that moves along the baseline."""

    rows: list[str]  # the picture in # and ., cropped to the ink; empty for a space
    bearing: int  # cells from the pen to the ink's left edge
    ascent: int  # cells from the ink's top down to the baseline
    advance: int  # cells that the pen moves to the right after this character

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def descent(self) -> int:
        return len(self.rows) - self.ascent

    @classmethod
    def of(cls, sample: Sample, baseline: int) -> "Placed":
        """Crop a sample to its ink, and space it proportionally.

        `baseline` is the number of the grid's rows that are above the baseline.
        """
        left, top, right, bottom = sample.glyph.box()
        rows = [row[left : right + 1] for row in sample.glyph.rows[top : bottom + 1]]
        return cls(rows, 0, baseline - top - sample.drop, len(rows[0]) + GAP)

    def ink(self, pen: int, baseline: int) -> set[tuple[int, int]]:
        """Return the x and y of each inked cell, for a pen at x = `pen` and y = `baseline`."""
        return {
            (x, y)
            for y, row in enumerate(self.rows, baseline - self.ascent)
            for x, cell in enumerate(row, pen + self.bearing)
            if cell == "#"
        }

    def in_cell(self, advance: int, bearing: int) -> "Placed":
        """Return the ink in a cell `advance` wide, as near to `bearing` as keeps it inside.

        If the ink is wider than the cell, the cell is widened.
        """
        if self.width > advance:
            return self._replace(bearing=0, advance=self.width + GAP)
        return self._replace(bearing=_clamp(bearing, 0, advance - self.width), advance=advance)

    def centred(self, advance: int) -> "Placed":
        """Return the ink centred in a cell `advance` wide, not counting the gap at its right."""
        return self.in_cell(advance, (advance - GAP - self.width) // 2)


def in_place_of(original: Sample, new: Sample) -> Sample:
    """Return the edited sample `new`, with the spacing of the imported sample that it replaces.

    The bearing changes by as much as the ink has moved on the grid. If the glyph's width has
    changed, the advance becomes None, and `Font.placed` works one out.
    """
    if original.bearing is None:
        return new
    bearing = original.bearing + new.glyph.box()[0] - original.glyph.box()[0]
    advance = original.advance if new.glyph.width == original.glyph.width else None
    if advance is not None and new.glyph.cornered() != original.glyph.cornered():
        # A new shape may have been drawn anywhere on the grid, so it is kept inside the cell.
        leftmost = min(0, original.bearing)
        rightmost = max(advance - new.glyph.width, original.bearing)
        bearing = _clamp(bearing, leftmost, rightmost)
    return new._replace(bearing=_clamp(bearing, -MAX_OFFSET, MAX_OFFSET), advance=advance)


def _clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def is_preferred(sample: Sample) -> bool:
    """Return whether a sample was taught or edited, so that its letter can be trusted."""
    return any(_PREFERRED_FLAGS(sample))


def current_samples(samples: Iterable[Sample]) -> dict[tuple[str, str], Sample]:
    """Return the sample that each font uses for each character, keyed by (font, character).

    `samples` must be oldest first. The newest taught or edited sample is used, or else the newest.
    """
    return {(s.font, s.letter): s for s in sorted(samples, key=is_preferred) if s.letter}


def current_glyphs(samples: Iterable[Sample]) -> dict[str, Sample]:
    """Return the sample that one font uses for each character, in character order."""
    current = {letter: sample for (_, letter), sample in current_samples(samples).items()}
    return {letter: current[letter] for letter in sorted(current, key=character_order)}


class Font(NamedTuple):
    """A named set of glyphs, with the spacing and metrics that are needed to set text in it."""

    name: str
    glyphs: Mapping[str, Sample]  # the sample that the font uses for each character
    info: FontInfo = FontInfo()
    only: frozenset[str] | None = None  # the characters to export, if not all

    @property
    def baseline(self) -> int:
        """Return how many grid rows are above the line that most capitals and digits end on.

        In an imported font this may differ from `pen_row`, as some files set every letter a row
        above the baseline that they declare.
        """
        full_height = [self.glyphs[c] for c in CAPITALS + DIGITS if c in self.glyphs]
        if self.info.baseline is not None and not (self.info.source and full_height):
            return self.info.baseline
        ends = Counter(s.glyph.box()[3] + s.drop + 1 for s in full_height or self.glyphs.values())
        return min(ends, key=lambda row: (-ends[row], row), default=SIDE)

    @property
    def pen_row(self) -> int:
        """Return the baseline that text is set on: the stored one if any, or else `baseline`."""
        return self.baseline if self.info.baseline is None else self.info.baseline

    @property
    def line(self) -> int:
        """Return the number of cells from one baseline to the next."""
        return self.info.line or sum(extent(self.placed())) + GAP

    @property
    def cell_rows(self) -> tuple[int, int]:
        """Return the rows that a character cell needs above and below the baseline to fit all ink.

        A font that was imported with fixed cells keeps all their rows, even those that have no ink.
        """
        ascent, descent = extent(self.placed())
        if self.pitch and self.info.ascent is not None:
            ascent = max(ascent, self.info.ascent)
        return ascent, max(descent, self.line - ascent)

    def spaced(self, spacing: Spacing | None) -> "Font":
        """Return the font with another kind of spacing, or unchanged if `spacing` is None."""
        return self._replace(info=self.info._replace(spacing=spacing)) if spacing else self

    @property
    def pitch(self) -> int | None:
        """Return the advance that every glyph shares, or None if the font is proportional."""
        if self.info.spacing == "fixed":
            return max((sample.glyph.width for sample in self.glyphs.values()), default=SIDE) + GAP
        advances = {sample.advance for sample in self._imported().values()}
        return advances.pop() if len(advances) == 1 else None

    def with_drawing(self, letter: str, glyph: Glyph, drop: int = 0) -> "Font":
        """Return the font as it would be if a drawing were kept as one of its characters."""
        if glyph.blank:
            return self
        new = Sample(glyph, self.name, letter, drop=drop)
        if old := self.glyphs.get(letter):
            new = in_place_of(old, new)
        return self._replace(glyphs={**self.glyphs, letter: new})

    def placed(self) -> dict[str, Placed]:
        """Return the ink and spacing of every character, spaces first.

        Previews of text and all exports use this, so that they agree.
        """
        baseline, pitch, imported = self.pen_row, self.pitch, self._imported()
        inks = {letter: Placed.of(sample, baseline) for letter, sample in self.glyphs.items()}
        digit_advance = max((inks[c].advance for c in DIGITS if c in inks), default=0)
        bearings = self._bearings_in_cell(pitch) if pitch else {}
        for letter, ink in inks.items():
            if sample := imported.get(letter):
                bearing, advance = sample.bearing or 0, sample.advance or 0
                inks[letter] = ink._replace(bearing=bearing, advance=advance)
            elif pitch:
                inks[letter] = ink.in_cell(pitch, bearings[letter])
            elif letter in DIGITS:
                inks[letter] = ink.centred(digit_advance)
        advances = sorted(ink.advance for ink in inks.values()) or [SIDE]
        spaces = {" ": pitch or max(2, advances[len(advances) // 2] * 2 // 3)}
        if self.info.spacing == "imported":
            spaces |= self.info.spaces
        # A clock's colon alternates with a space, so the two get the same width.
        if ":" in inks and ":" not in imported and not pitch:
            width = max(spaces[" "], inks[":"].advance)
            inks[":"] = inks[":"].centred(width)
            if not imported:
                spaces[" "] = width
        return {letter: Placed([], 0, 0, advance) for letter, advance in spaces.items()} | inks

    def exported(self) -> dict[str, Placed]:
        """Return the ink and spacing of the characters to export: those in `only`, and a space."""
        placed = self.placed()
        return {c: placed[c] for c in placed if c == " " or self.only is None or c in self.only}

    def lacking(self, text: Iterable[str]) -> list[str]:
        """Return the characters of a text that the font has no glyph for, each once."""
        wanted = dict.fromkeys(unicodedata.normalize("NFC", "".join(text)))
        return [c for c in wanted if c not in self.glyphs and not c.isspace()]

    def set_text(self, text: str) -> list[str]:
        return set_text(self.placed(), text)

    def _bearings_in_cell(self, pitch: int) -> dict[str, int]:
        """Return how far each glyph is drawn from the left edge of a fixed-width font's cell.

        The cell's position on the grid is taken from the imported glyphs. If there are none, it is
        the position at which the glyphs that fit wholly inside have the greatest total width.
        """
        boxes = {letter: sample.glyph.box() for letter, sample in self.glyphs.items()}
        if imported := self._imported():
            lefts = Counter(boxes[c][0] - (sample.bearing or 0) for c, sample in imported.items())
            cell_left = lefts.most_common(1)[0][0]
        else:
            spans = [(left, right + 1) for left, _, right, _ in boxes.values()]

            def width_inside(start: int) -> int:
                end = start + pitch - GAP
                return sum(right - left for left, right in spans if start <= left and right <= end)

            cell_left = max(range(SIDE), key=width_inside)
        bearings = {letter: box[0] - cell_left for letter, box in boxes.items()}
        # An imported glyph that was edited to a new width has no advance, but still has a bearing.
        if imported:
            bearings |= {c: s.bearing for c, s in self.glyphs.items() if s.bearing is not None}
        return bearings

    def _imported(self) -> dict[str, Sample]:
        """Return the glyphs that are set with the bearing and advance from their file."""
        if self.info.spacing != "imported":
            return {}
        return {c: sample for c, sample in self.glyphs.items() if sample.advance is not None}


def extent(placed: Mapping[str, Placed]) -> tuple[int, int]:
    """Return how many rows a font's ink reaches above its baseline, and how many below."""
    return max(p.ascent for p in placed.values()), max(p.descent for p in placed.values())


def set_text(placed: Mapping[str, Placed], text: str) -> list[str]:
    """Set a text as rows of # and ., as high as the whole font. Missing characters are spaces."""
    ascent, descent = extent(placed)
    ink, pen = set(), 0
    for character in unicodedata.normalize("NFC", text):
        glyph = placed.get(character, placed[" "])
        ink |= glyph.ink(pen, ascent)
        pen += glyph.advance
    inked_columns = [x for x, _ in ink]
    columns = range(min([0, *inked_columns]), max([pen - GAP - 1, *inked_columns]) + 1)
    return ["".join(".#"[(x, y) in ink] for x in columns) for y in range(ascent + descent)]
