"""Read the text in a picture, and find the library's fonts that are most like it.

Fonts are ranked before anything is read. Each glyph in the picture is compared with every glyph of
a font, and counts the cells by which it differs from the nearest. If the best font is close, its
glyphs say which characters the picture has. The network reads any that are left.
"""

import re
from collections.abc import Callable, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from som_tui.builtin import builtin_fonts
from som_tui.characters import LATIN, in_set, kind_of
from som_tui.formats import Loaded
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.library.compare.clusters.bits import flush_left
from som_tui.library.compare.font_table import FontTable
from som_tui.network.reading import Reading
from som_tui.sample import Sample, counted

# A function that reads samples together, as the alphabet of one font.
Reader = Callable[[Sequence[Sample]], Sequence[Reading]]

LISTED = 5  # how many fonts are listed, unless more than that tie for first
# A font is close if its glyphs differ by at most this many cells on average. An unrelated font
# seldom comes within 2.
CLOSE = 1.0
FEWEST = 3  # the fewest different glyphs that can tell a font; almost any font matches one or two
NEAR = 2  # the most cells by which a glyph may differ from a close font's, and be read as that
COMPARED = 200  # the most different glyphs that are used to choose the fonts to list
LEAST_DISTANCE = 0.001  # the least distance, in cells, shown for a match that isn't exact
# A glyph is punctuation if its ink all lies below, or all above, this many rows over the baseline.
SPECK = 2
SIGNS = ".,:;!?'\"-+=/()%#*&<>_"
# Characters that often look the same at 7x7. The other letters of the word decide between them.
LOOKALIKES = {"O": "O0", "0": "0O", "I": "Il1", "l": "lI1", "1": "1Il"}


class FontMatch(NamedTuple):
    """A font of the library, and how far the picture's glyphs are from it."""

    font: str
    cells: float  # the mean number of cells by which a glyph differs from the font's nearest


class Identified(NamedTuple):
    """The text in a picture, and the fonts that are nearest to it."""

    text: str  # the text that was read, with its spaces and line ends
    fonts: list[FontMatch]  # the nearest first, with all that tie for first
    notes: Sequence[str] = ()  # sentences on how the file was read
    pictures: int = FEWEST  # the number of different glyphs that were compared

    @property
    def close(self) -> bool:
        """Whether the first font is within `CLOSE` cells, over enough glyphs for that to count."""
        return self.pictures >= FEWEST and bool(self.fonts) and self.fonts[0].cells <= CLOSE

    @property
    def verdict(self) -> str:
        """Name the font if it matches cell for cell, or else give the nearest and its distance."""
        if not self.fonts:
            return "The library has no fonts to compare it with."
        if self.pictures < FEWEST:
            return f"It takes {FEWEST} different glyphs to tell a font, and it has {self.pictures}."
        font, cells = self.fonts[0]
        ties = sum(match.cells == cells for match in self.fonts) - 1
        also = f" (or {counted(ties, 'other font')})" if ties else ""
        if cells == 0:
            return f"The font is {font}{also}, cell for cell."
        finding = "matches exactly" if self.close else "is close"
        distance = f"{cells:g} {'cell' if cells == 1 else 'cells'}"
        nearest = f"The nearest, {font}{also}, differs by {distance} in an average glyph."
        return f"No font of the library {finding}. {nearest}"


def identify(
    loaded: Loaded, table: FontTable, read: Reader, characters: str | None = None
) -> Identified:
    """Read the glyphs that one file gave as text, and rank the fonts in `table` against them.

    Any labels in the file are ignored. `characters` names the set that the text is limited to.
    """
    samples, wanted = loaded.samples, characters or "all"
    pictures = list(dict.fromkeys(sample.glyph.cornered().bits for sample in samples))
    fonts = _ranked(pictures[:COMPARED], table)
    if fonts and len(pictures) > COMPARED:  # Rank the listed fonts again, on every glyph.
        fonts = _ranked(pictures, table.only([match.font for match in fonts]))

    # For each sample, the characters that it may be, the likeliest first.
    candidates: dict[Sample, str] = {}
    if fonts and fonts[0].cells <= CLOSE:
        candidates = _read_by_font(samples, table.only([fonts[0].font]), wanted)
    if not candidates.keys() >= set(samples):
        signs = _read_signs(samples) if in_set(".", wanted) else {}
        candidates = _read_by_network(samples, read, wanted) | signs | candidates

    layout = loaded.layout if loaded.layout.count("#") == len(samples) else "#" * len(samples)
    in_order = (candidates[sample] for sample in samples)
    text = re.sub("#+", lambda word: _spell([next(in_order) for _ in word[0]]), layout)
    return Identified(text.rstrip("\n"), fonts, loaded.problems + loaded.notes, len(pictures))


def _ranked(pictures: Sequence[int], table: FontTable) -> list[FontMatch]:
    """Return the fonts that are nearest to `pictures`, which are the bits of cornered glyphs."""
    glyphs = _cornered(table.bits[:, table.bits.any(axis=0)])
    totals = np.zeros(len(glyphs), int)
    for bits in pictures:
        totals += np.bitwise_count(glyphs ^ bits).min(axis=1, initial=CELLS)
    order = [row for row in np.argsort(totals, kind="stable").tolist() if glyphs[row].any()]
    count = max(LISTED, sum(totals[row] == totals[order[0]] for row in order))
    means = np.maximum((totals / len(pictures)).round(3), LEAST_DISTANCE * (totals > 0))
    return [FontMatch(table.names[row], float(means[row])) for row in order[:count]]


def _cornered(bits: NDArray[np.int64]) -> NDArray[np.int64]:
    """Move each glyph in an array to the grid's top left corner, as `Glyph.cornered` does."""
    for _ in range(SIDE - 1):
        bits = np.where(bits >> (CELLS - SIDE), bits, bits << SIDE)
    return flush_left(bits)


def _read_by_font(samples: Sequence[Sample], table: FontTable, wanted: str) -> dict[Sample, str]:
    """Return the characters that each sample may be, going by the only font in `table`.

    A sample that is near none of the font's glyphs in the set `wanted` is left out.
    """
    columns = zip(LATIN, table.bits[0].tolist(), table.drops[0].tolist(), strict=True)
    font = [
        Sample(Glyph(bits), "", character, drop=drop)
        for character, bits, drop in columns
        if bits and in_set(character, wanted)
    ]
    shapes = _cornered(np.array([known.glyph.bits for known in font], np.int64))
    matches = {
        sample: glyphs
        for sample in dict.fromkeys(samples)
        if (glyphs := _nearest(sample, font, shapes))
    }
    # The text may stand higher or lower on the grid than the font does.
    offsets = [_top(sample) - _top(glyph) for sample in matches for glyph in matches[sample]]
    offset = mode(offsets or [0])
    return {sample: _at_height(_top(sample) - offset, matches[sample]) for sample in matches}


def _read_by_network(samples: Sequence[Sample], read: Reader, wanted: str) -> dict[Sample, str]:
    """Return the network's reading of each sample, and then its look-alikes in the set `wanted`."""
    candidates = {}
    for sample, reading in zip(samples, read(samples), strict=True):
        lookalikes = LOOKALIKES.get(reading.letter, reading.letter)
        candidates[sample] = "".join(letter for letter in lookalikes if in_set(letter, wanted))
    return candidates


def _read_signs(samples: Sequence[Sample]) -> dict[Sample, str]:
    """Return the sign for each sample that is punctuation, going by the built-in fonts.

    The network can't do this, since it knows no punctuation until it is taught some.
    """
    baseline = mode(map(_bottom, samples))
    glyphs = [
        sample._replace(drop=sample.drop + baseline - font.baseline)
        for font in builtin_fonts().values()
        for sample in font.glyphs.values()
        if str(sample.letter).isalnum() or str(sample.letter) in SIGNS
    ]
    shapes = _cornered(np.array([known.glyph.bits for known in glyphs]))
    tops = np.array([_top(known) for known in glyphs])
    is_sign = np.array([str(known.letter) in SIGNS for known in glyphs])
    signs = {}
    for sample in dict.fromkeys(samples):
        rows_apart = abs(tops - _top(sample))
        distances = np.bitwise_count(shapes ^ sample.glyph.cornered().bits) + rows_apart
        to_sign, to_letter = distances[is_sign].min(), distances[~is_sign].min()
        is_speck = _top(sample) >= baseline - SPECK or _bottom(sample) <= baseline - SPECK
        if is_speck or (to_sign <= NEAR and to_sign + 1 < to_letter):
            # Signs such as , and ' differ only in their height, so that counts twice.
            nearest = np.where(is_sign, distances + rows_apart, np.inf).argmin()
            signs[sample] = str(glyphs[int(nearest)].letter)
    return signs


def _nearest(sample: Sample, glyphs: Sequence[Sample], shapes: NDArray[np.int64]) -> list[Sample]:
    """Return the glyphs that tie for nearest to the sample, if they are within `NEAR` cells.

    `shapes` has the bits of each of `glyphs`, moved to the top left corner.
    """
    distances = np.bitwise_count(shapes ^ sample.glyph.cornered().bits)
    is_nearest = distances == distances.min(initial=NEAR)
    return [glyphs[index] for index in np.flatnonzero(is_nearest).tolist()]


def _at_height(top: int, glyphs: Sequence[Sample]) -> str:
    """Return the characters of the glyphs whose ink starts nearest to the row `top`.

    This tells apart characters that have one shape, such as the comma and the apostrophe.
    """
    least = min(abs(_top(glyph) - top) for glyph in glyphs)
    return "".join(str(glyph.letter) for glyph in glyphs if abs(_top(glyph) - top) == least)


def _top(sample: Sample) -> int:
    """Return the first row of the sample's ink, where it stands on its line of text."""
    return sample.glyph.box()[1] + sample.drop


def _bottom(sample: Sample) -> int:
    """Return the row below the sample's ink, where it stands on its line of text."""
    return sample.glyph.box()[3] + sample.drop + 1


def _spell(word: Sequence[str]) -> str:
    """Choose one character for each glyph of a word, given each glyph's candidates.

    If the word's certain characters are all capitals, all digits or all small letters, a glyph
    with several candidates takes one of that kind. Otherwise it takes its first. A word's first
    letter is left out of this, since it may be a capital before small letters.
    """
    first = next((index for index, choices in enumerate(word) if choices[0].isalnum()), 0)
    certain = {
        index: choices
        for index, choices in enumerate(word)
        if len(choices) == 1 and choices.isalnum()
    }
    kinds = {
        kind_of(character)
        for index, character in certain.items()
        if index > first or character.isdigit()
    }
    is_mostly_certain = 2 * len(certain) >= len(word) - first
    usual_kind = kinds.pop() if len(kinds) == 1 and is_mostly_certain else None
    spelt = [next((c for c in choices if kind_of(c) == usual_kind), choices[0]) for choices in word]
    if usual_kind == "small":
        spelt[first] = next((c for c in word[first] if c.isalpha()), word[first][0])
    return "".join(spelt)
