"""Suggests whole glyphs, called drafts, for the characters that a font lacks.

An accented letter is built from the font's base letter. Any other glyph is taken from a donor,
which is a similar font, and is given the font's slant.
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
from som_tui.library.compare.font_table import COLUMNS, FontTable
from som_tui.library.drafts import accents
from som_tui.library.drafts.donors import (
    GUIDES,
    Donors,
    Offer,
    boldness,
    built_in_table,
    lendable_characters,
    nearest_distances,
)
from som_tui.library.drafts.reshaping import SLANTS, UPRIGHT, Slant, narrowed
from som_tui.sample import Sample

# A function that returns the capital that the network reads in each of some glyphs.
Reads = Callable[[Sequence[Glyph]], Sequence[str]]

# How many of the best glyphs for a capital the network reads, so that illegible ones rank last.
CHECKED = 6
# Fonts to borrow from are found for this many characters at once, which limits the memory used.
BATCH = 256
NARROWEST = 3  # Drafts may always be this many cells wide, as no alphabet fits in fewer.
# If a font has this many digits, only they are compared to find fonts that can lend the rest.
ENOUGH_DIGITS = 2
# If a font has this many capitals or digits, all of one width, glyphs suggested for it must be no
# wider.
ONE_WIDTH = 3
# A font counts as slanted if setting it upright cuts its distance from the most similar other font
# to SLANT_SHARE of what it was, and by SLANT_CELLS cells over all the glyphs compared.
SLANT_SHARE, SLANT_CELLS = 0.8, 10


class Draft(NamedTuple):
    """A glyph that is suggested for one character of a font."""

    letter: str
    glyph: Glyph  # the picture, positioned on the grid like the font's other glyphs
    drop: int
    donor: str
    built_in: bool  # whether the font that lent the glyph is built in, and not in the library
    note: str = ""  # a warning to show the user, such as that the glyph was narrowed
    notice: str = ""  # the lending font's copyright notice, stored and exported with the glyph


def drafts(
    font: Font,
    table: FontTable,
    characters: Sequence[str],
    choices: int = 3,
    reads: Reads | None = None,
) -> dict[str, list[Draft]]:
    """Suggest up to `choices` different glyphs for each missing character, the best first.

    `table` holds the library's fonts. If `reads` is given, it is used to rank legible capitals
    first.
    """
    style, characters = _Style.of(font, table), draftable(font, table, characters)
    bases = [base for c in characters if (base := accents.base_of(c))]
    lacking = font.lacking(bases + [base.lower() for base in bases])
    by_letter = _borrowed(style, table, list(dict.fromkeys(characters + lacking)), choices, reads)
    for letter in filter(accents.base_of, characters):
        accented = _accented(style, letter, by_letter)
        if letter.isupper():
            # An Ö that was shortened to fit may look just like the font's ö. Rank such drafts last.
            small_glyphs = [
                draft.glyph for draft in _accented(style, letter.lower()[0], by_letter)[:1]
            ]
            accented.sort(key=lambda draft: draft.glyph in small_glyphs)
        by_letter[letter] = _different(accented + by_letter[letter])[:choices]
    return {letter: by_letter[letter] for letter in characters}


def with_notice(draft: Draft, infos: Mapping[str, FontInfo]) -> Draft:
    """Return a copy with the copyright notice of the font that lent it, from `infos`."""
    if draft.built_in or draft.donor not in infos:
        return draft
    return draft._replace(notice=infos[draft.donor].notice)


def draftable(font: Font, table: FontTable, characters: Iterable[str]) -> list[str]:
    """Return the characters that can be borrowed from another font, or built with an accent."""
    lendable = lendable_characters(table, font.name)
    bases = lendable.union(font.glyphs)
    return [c for c in characters if c in lendable or accents.base_of(c) in bases]


class _Columns(NamedTuple):
    """The grid's columns in which a font centres its glyphs. A width of 0 sets them flush left."""

    left: int
    width: int

    def left_of(self, glyph: Glyph) -> int:
        """Return the column in which a glyph's ink starts when it is centred in these columns."""
        return self.left + max(self.width - glyph.width, 0) // 2


class _Style(NamedTuple):
    """The slant, weight, width and position of a font's glyphs, which new glyphs must match."""

    font: Font
    guide: Font  # the font's glyphs, with any slant removed, to compare with other fonts
    slant: Slant
    is_bold: bool
    # The most columns of ink in a character's first draft, or in any draft of a fixed-width font.
    widest: int
    baseline: int
    columns: _Columns

    @classmethod
    def of(cls, font: Font, table: FontTable) -> "_Style":
        """Measure a font's style from its glyphs. An empty font gets the style of "Plain"."""
        # Leave out glyphs that were borrowed from other fonts, unless the font has no others.
        drawn = {c: sample for c, sample in font.glyphs.items() if not sample.donor} or font.glyphs
        drawn = drawn or builtin_fonts()["Plain"].glyphs
        others = islice((c for c in drawn if c not in COLUMNS), GUIDES)
        drawn = {c: drawn[c] for c in (*COLUMNS, *others) if c in drawn}
        on_baseline = {c: font.glyphs[c] for c in ON_BASELINE if c in font.glyphs}
        baseline = font._replace(glyphs=on_baseline).baseline
        slant = _slant([drawn[c] for c in on_baseline if c in drawn], baseline, table, font.name)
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
        """Make a `Draft` by putting ink on the grid, in line with the font's glyphs."""
        glyph, drop = _on_grid(ink, self.baseline, self.columns)
        return Draft(letter, glyph, drop, donor, built_in, note.strip())


def _borrowed(
    style: _Style, table: FontTable, letters: list[str], choices: int, reads: Reads | None
) -> dict[str, list[Draft]]:
    """Return glyphs borrowed from similar fonts, by letter.

    Digits are borrowed separately, as a font's digits often differ in style from its letters.
    """
    digits = {c: sample for c, sample in style.guide.glyphs.items() if c in DIGITS}
    wanted_digits = [c for c in letters if c in DIGITS and len(digits) >= ENOUGH_DIGITS]
    rest = [c for c in letters if c not in wanted_digits]
    batches = [(style.guide, rest[start : start + BATCH]) for start in range(0, len(rest), BATCH)]
    batches += [(style.guide._replace(glyphs=digits), wanted_digits)] if wanted_digits else []
    by_letter: dict[str, list[Draft]] = {}
    for guide, batch in batches:
        donors = Donors(guide, table, batch)
        by_letter |= {letter: _best(style, donors, letter, choices, reads) for letter in batch}
    return by_letter


def _best(
    style: _Style, donors: Donors, letter: str, choices: int, reads: Reads | None
) -> list[Draft]:
    """Return similar fonts' best glyphs for a letter, preferring those that aren't too wide."""
    reads = reads if letter in CAPITALS else None
    fitting: list[Offer] = []
    too_wide: list[Offer] = []  # glyphs that are too wide, but rank above all those that fit
    for offer in donors.offers(letter):
        offer = offer._replace(ink=style.slant.applied(offer.ink))
        if offer.ink.width <= style.widest:
            fitting.append(offer)
        elif not fitting:
            too_wide.append(offer)
        if len(fitting) == max(choices, CHECKED if reads else 0):
            break
    note = "" if donors.is_near(letter) else "No donor is near this font."
    height_errors = {
        style.draft(letter, fit.ink, fit.donor, fit.built_in, note): fit.height_error
        for fit in fitting
    }
    best = list(height_errors)
    if reads and best:
        read_as = dict(zip(best, reads([draft.glyph for draft in best]), strict=True))
        best.sort(key=lambda draft: (height_errors[draft], read_as[draft] != letter))
    # Offer a glyph that is too wide as the second choice: a 3x5 font may want a five-column M.
    most_columns = style.widest if style.font.pitch else SIDE
    wide = []
    for ink, donor, built_in, _ in too_wide[: 1 if best else choices]:
        if ink.width <= most_columns:
            wide.append(style.draft(letter, ink, donor, built_in, note))
        elif not best:
            warning = f"It is narrowed to fit the cell. {note}"
            wide.append(style.draft(letter, narrowed(ink, most_columns), donor, built_in, warning))
    return _different(best[:1] + wide + best[1:])[:choices]


def _accented(style: _Style, letter: str, borrowed: dict[str, list[Draft]]) -> list[Draft]:
    """Suggest glyphs for an accented letter by adding accents to the font's base letter.

    If the font lacks the base letter, its best draft in `borrowed` is used.
    """
    base = accents.base_of(letter) or ""
    if sample := style.font.glyphs.get(base):
        base_draft = Draft(base, sample.glyph, sample.drop, f"own {base}", True)
    elif borrowed.get(base):
        base_draft = borrowed[base][0]
    else:
        return []
    ink = Placed.of(Sample(base_draft.glyph, "", drop=base_draft.drop), style.baseline)
    versions = accents.accented(letter, ink, style.widest, style.is_bold, style.slant.lean)
    return [
        style.draft(
            letter, marked, base_draft.donor, base_draft.built_in, f"{note} {base_draft.note}"
        )
        for marked, note in versions
    ]


def _different(offers: Iterable[Draft]) -> list[Draft]:
    """Return the drafts in order, keeping only the first of those with the same glyph."""
    first_by_glyph: dict[Glyph, Draft] = {}
    for draft in offers:
        first_by_glyph.setdefault(draft.glyph, draft)
    return list(first_by_glyph.values())


def _slant(samples: list[Sample], baseline: int, table: FontTable, name: str) -> Slant:
    """Return a font's slant: the one whose removal makes its glyphs much more like a built-in font.

    `samples` are the font's glyphs that stand on the baseline, and `name` is the font's name.
    """
    if not (guides := {str(sample.letter): sample for sample in samples[:GUIDES]}):
        return UPRIGHT
    as_drawn = {c: [sample.glyph.bits] for c, sample in guides.items()}
    before = min(nearest_distances(as_drawn, fonts, name)[0] for fonts in (built_in_table(), table))
    if before * len(guides) < SLANT_CELLS:
        return UPRIGHT
    unslanted = {c: _bits_without_each_slant(sample, baseline) for c, sample in guides.items()}
    after = nearest_distances(unslanted, built_in_table(), name)
    cells_saved = (before - after.min()) * len(guides)
    is_slanted = after.min() < SLANT_SHARE * before and cells_saved >= SLANT_CELLS
    return SLANTS[after.argmin()] if is_slanted else UPRIGHT


@lru_cache(maxsize=256)
def _bits_without_each_slant(sample: Sample, baseline: int) -> list[int]:
    """Return the bits that a sample's glyph would have with each of `SLANTS` removed."""
    return [_upright(sample, slant, baseline).glyph.bits for slant in SLANTS]


def _upright(sample: Sample, slant: Slant, baseline: int) -> Sample:
    glyph, drop = _on_grid(slant.undone(Placed.of(sample, baseline)), baseline, _Columns(0, 0))
    return sample._replace(glyph=glyph, drop=drop)


def _widest(font: Font, glyphs: Mapping[str, Glyph]) -> int:
    """Return the most columns of ink that a glyph suggested for a font should have.

    For a fixed-width font, that is the width of its cell. If a font has an M or a W, or its letters
    all have one width, it is the width of the widest glyph. Otherwise it is the whole grid.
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
    """Put ink on the 7x7 grid. Return the glyph, and the rows to lower it by in text (its drop)."""
    ink = narrowed(ink, SIDE) if ink.width > SIDE else ink
    rows = ink.rows + [""] * (SIDE - len(ink.rows))
    shape = Glyph.from_rows(row.ljust(SIDE, ".") for row in rows)
    top = baseline - ink.ascent
    glyph = shape.shifted(columns.left_of(shape), top)
    return glyph, top - glyph.box()[1]


def _usual_columns(glyphs: Sequence[Glyph]) -> _Columns:
    """Find how most glyphs are placed: centred on the grid or in fewer columns, or flush left.

    Centring on the grid wins a tie, because a fixed-width font is exported with each glyph where it
    was drawn, so an off-centre draft would be off-centre in text too.
    """
    (left, width), _ = Counter((glyph.box()[0], glyph.width) for glyph in glyphs).most_common(1)[0]
    layouts = _Columns(0, SIDE), _Columns(left, width), _Columns(left, 0)
    return max(layouts, key=lambda layout: sum(layout.left_of(g) == g.box()[0] for g in glyphs))
