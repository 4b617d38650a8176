"""The capitals of one face of a font file, put on the grid together."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from som_tui.formats.fit import Ink, crop, fit
from som_tui.formats.source import Source
from som_tui.glyph import SIDE, Glyph
from som_tui.network import untrained
from som_tui.sample import Sample

LATIN_SHARE = 0.25  # of its capitals must be recognised, or the face holds symbols
BOX = 8  # letters: a picture that this many share only stands in for missing ones


class Capital(NamedTuple):
    ink: Ink  # cropped
    top: int  # rows from the baseline down to its first row, so usually negative

    @property
    def bottom(self) -> int:
        return self.top + len(self.ink)


def capital(ink: Ink, top: int) -> Capital | None:
    """Crop a decoder's bitmap, whose first row is at `top`. A blank one is no capital."""
    return Capital(crop(ink), top + int(np.argmax(ink.any(axis=1)))) if ink.any() else None


def to_samples(source: Source, name: str, capitals: Mapping[str, Capital]) -> list[Sample]:
    """A taught sample for each letter, unless the face has boxes or symbols in their place."""
    font = source.font_called(name)
    uses = Counter(each.ink.tobytes() for each in capitals.values())
    glyphs = _together({k: each for k, each in capitals.items() if uses[each.ink.tobytes()] < BOX})
    if not glyphs:
        raise source.error(f"{font} has no Latin capitals; use a font that has A to Z")
    readings = untrained("shape").read_all(list(glyphs.values()))
    right = sum(reading.letter == letter for reading, letter in zip(readings, glyphs, strict=True))
    if right < LATIN_SHARE * len(glyphs):
        raise source.error(
            f"{font} seems to be a symbol font, as only {right} of its {len(glyphs)} capitals "
            "look like their letters; use a font of Latin letters"
        )
    return [Sample(glyph, font, letter, taught=True) for letter, glyph in glyphs.items()]


def _together(capitals: Mapping[str, Capital]) -> dict[str, Glyph]:
    """Capitals that are low enough for the grid keep their baseline, as far as there is room."""
    glyphs = {letter: fit(each.ink) for letter, each in capitals.items()}
    low = {letter: each for letter, each in capitals.items() if len(each.ink) <= SIDE}
    spans = Counter((each.top, each.bottom) for each in low.values())
    if spans:
        top, bottom = min(top for top, _ in spans), max(bottom for _, bottom in spans)
        if bottom - top > SIDE:
            top, bottom = spans.most_common(1)[0][0]
        baseline = (SIDE - (bottom - top)) // 2 - top
        for letter, each in low.items():
            glyph = glyphs[letter]
            glyphs[letter] = glyph.shifted(0, baseline + each.top - glyph.box()[1])
    return glyphs
