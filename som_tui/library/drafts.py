"""Drafts: whole glyphs for the characters that a font lacks.

An accented letter is built from the font's own base letter. Any other glyph is taken from a donor,
a similar font, and is given the font's slant.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from som_tui.builtin import builtin_fonts
from som_tui.characters import CAPITALS, DIGITS, ON_BASELINE
from som_tui.font import GAP, Font, FontInfo, Placed
from som_tui.glyph import SIDE, Glyph
from som_tui.library import accents
from som_tui.library.donors import (
    GUIDES,
    Donors,
    Offer,
    boldness,
    built_in_table,
    lendable_characters,
    nearest_distances,
)
from som_tui.library.font_table import COLUMNS, FontTable
from som_tui.library.reshaping import SLANTS, UPRIGHT, Slant, narrowed
from som_tui.sample import Sample

Reads = Callable[[Sequence[Glyph]], Sequence[str]]  # the capital that each glyph reads as

CHECKED = 6  # the best glyphs for a capital, which are read in case one is illegible
BATCH = 256  # characters whose donors are found at once; it bounds the memory
NARROWEST = 3  # cells: no alphabet can be drawn in fewer
OWN_DIGITS = 2  # A font with this many has its digits drafted from them alone.
ONE_WIDTH = 3  # This many capitals or digits of one width, and none of another, set the width.
# A font is slanted if setting it upright leaves at most this share of its distance from the
# nearest donor, and saves this many cells in all.
SLANT_SHARE, SLANT_CELLS = 0.8, 10


class Draft(NamedTuple):
    """A glyph that is suggested for one character of a font."""

    letter: str
    glyph: Glyph  # placed as the font's own glyphs are
    drop: int
    donor: str
    built_in: bool  # whether the donor is a built-in font, and not one in the library
    note: str = ""  # any warning for the person, in sentences
    notice: str = ""  # the donor's copyright notice, which goes wherever the glyph does


def drafts(
    font: Font,
    table: FontTable,
    characters: Sequence[str],
    choices: int = 3,
    reads: Reads | None = None,
) -> dict[str, list[Draft]]:
    """Return up to `choices` different drafts for each character that has any, the best first."""
    style, characters = _Style.of(font, table), draftable(font, table, characters)
    bases = [base for c in characters if (base := accents.base_of(c))]
    lacking = font.lacking(bases + [base.lower() for base in bases])
    found = _borrowed(style, table, list(dict.fromkeys(characters + lacking)), choices, reads)
    for letter in filter(accents.base_of, characters):
        offers = _accented(style, letter, found)
        if letter.isupper():  # An Ö that is shortened to five rows may be the font's ö.
            small = [draft.glyph for draft in _accented(style, letter.lower()[0], found)[:1]]
            offers.sort(key=lambda draft: draft.glyph in small)
        found[letter] = _different(offers + found[letter])[:choices]
    return {letter: found[letter] for letter in characters}


def with_notice(draft: Draft, infos: Mapping[str, FontInfo]) -> Draft:
    """Give a draft its donor's copyright notice. `infos` are those of the library's fonts."""
    if draft.built_in or draft.donor not in infos:
        return draft
    return draft._replace(notice=infos[draft.donor].notice)


def draftable(font: Font, table: FontTable, characters: Iterable[str]) -> list[str]:
    """Return the characters that a donor has, or whose base letter the font or a donor has."""
    lent = lendable_characters(table, font.name)
    bases = lent.union(font.glyphs)
    return [c for c in characters if c in lent or accents.base_of(c) in bases]


class _Columns(NamedTuple):
    """The grid's columns in which a font centres its glyphs. A width of 0 sets them flush left."""

    left: int
    width: int

    def left_of(self, glyph: Glyph) -> int:
        return self.left + max(self.width - glyph.width, 0) // 2


class _Style(NamedTuple):
    """The slant, weight, width and placing of a font, which its drafts must match."""

    font: Font
    guide: Font  # the glyphs that show its style, set upright
    slant: Slant
    is_bold: bool
    widest: int  # cells of ink in a first draft, or in any draft of a fixed font
    baseline: int
    columns: _Columns

    @classmethod
    def of(cls, font: Font, table: FontTable) -> "_Style":
        # Drafts are not usually a guide to a font's style, but a fresh copy has nothing else.
        drawn = {c: sample for c, sample in font.glyphs.items() if not sample.donor} or font.glyphs
        drawn = drawn or builtin_fonts()["Plain"].glyphs
        others = islice((c for c in drawn if c not in COLUMNS), GUIDES)
        drawn = {c: drawn[c] for c in (*COLUMNS, *others) if c in drawn}
        standing = {c: font.glyphs[c] for c in ON_BASELINE if c in font.glyphs}
        baseline = font._replace(glyphs=standing).baseline
        slant = _slant([drawn[c] for c in standing if c in drawn], baseline, table, font.name)
        guide = {c: _upright(s, slant, baseline) for c, s in drawn.items()} if slant.lean else drawn
        glyphs = {c: sample.glyph for c, sample in drawn.items()}
        return cls(
            font,
            Font(font.name, guide),
            slant,
            boldness(np.array([glyph.bits for glyph in glyphs.values()])).mean() > 0.5,
            _widest(font, glyphs),
            baseline,
            _usual_columns(list(glyphs.values())),
        )

    def draft(self, letter: str, ink: Placed, donor: str, built_in: bool, note: str) -> Draft:
        glyph, drop = _on_grid(ink, self.baseline, self.columns)
        return Draft(letter, glyph, drop, donor, built_in, note.strip())


def _borrowed(
    style: _Style, table: FontTable, letters: list[str], choices: int, reads: Reads | None
) -> dict[str, list[Draft]]:
    """Draft letters from donors. Digits get separate donors, as they often differ in style."""
    digits = {c: sample for c, sample in style.guide.glyphs.items() if c in DIGITS}
    apart = [c for c in letters if c in DIGITS and len(digits) >= OWN_DIGITS]
    rest = [c for c in letters if c not in apart]
    batches = [(style.guide, rest[start : start + BATCH]) for start in range(0, len(rest), BATCH)]
    batches += [(style.guide._replace(glyphs=digits), apart)] if apart else []
    found: dict[str, list[Draft]] = {}
    for guide, batch in batches:
        donors = Donors(guide, table, batch)
        found |= {letter: _best(style, donors, letter, choices, reads) for letter in batch}
    return found


def _best(
    style: _Style, donors: Donors, letter: str, choices: int, reads: Reads | None
) -> list[Draft]:
    """Return the donors' best glyphs for a letter, preferring those no wider than the font's."""
    reads = reads if letter in CAPITALS else None
    fitting: list[Offer] = []
    too_wide: list[Offer] = []  # glyphs that rank above every one that fits
    for offer in donors.offers(letter):
        offer = offer._replace(ink=style.slant.applied(offer.ink))
        if offer.ink.width <= style.widest:
            fitting.append(offer)
        elif not fitting:
            too_wide.append(offer)
        if len(fitting) == max(choices, CHECKED if reads else 0):
            break
    note = "" if donors.is_near(letter) else "No donor is near this font."
    errors = {
        style.draft(letter, o.ink, o.donor, o.built_in, note): o.height_error for o in fitting
    }
    best = list(errors)
    if reads and best:
        read = dict(zip(best, reads([draft.glyph for draft in best]), strict=True))
        best.sort(key=lambda draft: (errors[draft], read[draft] != letter))
    # A glyph that is too wide is offered second: a 3x5 font may well want an M of five columns.
    cell = style.widest if style.font.pitch else SIDE
    wide = []
    for ink, donor, built_in, _ in too_wide[: 1 if best else choices]:
        if ink.width <= cell:
            wide.append(style.draft(letter, ink, donor, built_in, note))
        elif not best:
            said = f"It is narrowed to fit the cell. {note}"
            wide.append(style.draft(letter, narrowed(ink, cell), donor, built_in, said))
    return _different(best[:1] + wide + best[1:])[:choices]


def _accented(style: _Style, letter: str, borrowed: dict[str, list[Draft]]) -> list[Draft]:
    """Draft an accented letter by adding its marks to the font's base letter, or to its draft."""
    base = accents.base_of(letter) or ""
    if sample := style.font.glyphs.get(base):
        start = Draft(base, sample.glyph, sample.drop, f"own {base}", True)
    elif borrowed.get(base):
        start = borrowed[base][0]
    else:
        return []
    ink = Placed.of(Sample(start.glyph, "", drop=start.drop), style.baseline)
    ways = accents.accented(letter, ink, style.widest, style.is_bold, style.slant.lean)
    return [
        style.draft(letter, marked, start.donor, start.built_in, f"{note} {start.note}")
        for marked, note in ways
    ]


def _different(offers: Iterable[Draft]) -> list[Draft]:
    firsts: dict[Glyph, Draft] = {}
    for draft in offers:
        firsts.setdefault(draft.glyph, draft)
    return list(firsts.values())


def _slant(standing: list[Sample], baseline: int, table: FontTable, name: str) -> Slant:
    """Find a font's slant: the one whose removal brings its glyphs much nearer a built-in font."""
    if not (guides := {str(sample.letter): sample for sample in standing[:GUIDES]}):
        return UPRIGHT
    given = {c: [sample.glyph.bits] for c, sample in guides.items()}
    before = min(nearest_distances(given, each, name)[0] for each in (built_in_table(), table))
    if before * len(guides) < SLANT_CELLS:
        return UPRIGHT
    undone = {c: _all_undone(sample, baseline) for c, sample in guides.items()}
    after = nearest_distances(undone, built_in_table(), name)
    saved = (before - after.min()) * len(guides)
    is_slanted = after.min() < SLANT_SHARE * before and saved >= SLANT_CELLS
    return SLANTS[after.argmin()] if is_slanted else UPRIGHT


@lru_cache(maxsize=256)
def _all_undone(sample: Sample, baseline: int) -> list[int]:
    return [_upright(sample, slant, baseline).glyph.bits for slant in SLANTS]


def _upright(sample: Sample, slant: Slant, baseline: int) -> Sample:
    glyph, drop = _on_grid(slant.undone(Placed.of(sample, baseline)), baseline, _Columns(0, 0))
    return sample._replace(glyph=glyph, drop=drop)


def _widest(font: Font, glyphs: Mapping[str, Glyph]) -> int:
    """Return the most columns that a draft should have.

    That is a fixed font's cell. Otherwise it is the widest glyph, if the font has an M or a W or
    its letters share one width, and else the whole grid.
    """
    widths = [glyphs[c].width for c in CAPITALS + DIGITS if c in glyphs and c not in "I1"]
    has_one_width = len(widths) >= ONE_WIDTH and len(set(widths)) == 1
    if font.pitch:
        widest = font.pitch - GAP
    elif has_one_width or "M" in glyphs or "W" in glyphs:
        widest = max(glyph.width for glyph in glyphs.values())
    else:
        widest = SIDE
    return max(NARROWEST, min(widest, SIDE))


def _on_grid(ink: Placed, baseline: int, columns: _Columns) -> tuple[Glyph, int]:
    """Put ink on the grid, and return the glyph and its drop."""
    ink = narrowed(ink, SIDE) if ink.width > SIDE else ink
    rows = ink.rows + [""] * (SIDE - len(ink.rows))
    shape = Glyph.from_rows(row.ljust(SIDE, ".") for row in rows)
    top = baseline - ink.ascent
    glyph = shape.shifted(columns.left_of(shape), top)
    return glyph, top - glyph.box()[1]


def _usual_columns(glyphs: Sequence[Glyph]) -> _Columns:
    """Find how most glyphs are placed: centred on the grid or in fewer columns, or flush left.

    Centring wins a tie, because with fixed spacing a glyph stands in its cell as on the grid.
    """
    (left, width), _ = Counter((glyph.box()[0], glyph.width) for glyph in glyphs).most_common(1)[0]
    ways = _Columns(0, SIDE), _Columns(left, width), _Columns(left, 0)
    return max(ways, key=lambda way: sum(way.left_of(g) == g.box()[0] for g in glyphs))
