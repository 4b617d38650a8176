"""Which fonts are copies of each other, and what one has that its copy lacks.

Fonts are compared on the 7x7 grid, so the files of two copies may differ.
Two fonts are copies when they share at least `FEWEST` letters and digits, which are most of the
smaller one's, and those are all the same, whatever else either has. Fonts of fewer letters are
copies when they have the same ASCII characters and differ in nothing that they share.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from som_tui.characters import ASCII, CAPITALS, DIGITS, LATIN, SMALL, kind_of
from som_tui.library.compare.clusters.bits import Bits, flush_left
from som_tui.library.compare.font_table import FontTable
from som_tui.sample import counted

# the letters and digits, which are a font table's first columns
COMPARED = CAPITALS + DIGITS + SMALL
FEWEST = 10  # the fewest shared letters and digits that make two fonts copies by those alone
FEWEST_SHARED = 3  # the fewest characters that two fonts must share to be compared at all
SPELT_OUT = 5  # the most characters of one kind that a message lists; more are only counted
NOUNS = {
    "capitals": "capital",
    "digits": "digit",
    "small": "small letter",
    "others": "other character",
}


def copies_of(bits: Bits, font: int) -> NDArray[np.intp]:
    """Return the indices of the fonts that are copies of the one at index `font`.

    `bits` has the shape (characters, fonts). Its glyphs are flush left, and a missing one is 0.
    """
    ours = bits[:, [font]]
    characters = np.flatnonzero(ours)
    # To save time, first rule out fonts that differ in an early character, or match in none.
    first = bits[characters[:FEWEST]]
    agree = ((first == first[:, [font]]) | (first == 0)).all(axis=0)
    agree[font] = False
    others: NDArray[np.intp] = np.flatnonzero(agree)
    others = others.compress((bits[np.ix_(characters, others)] == ours[characters]).any(axis=0))
    if not len(others):
        return others
    theirs = bits[:, others]
    we_have, they_have = ours != 0, theirs != 0
    shared = we_have & they_have
    differ = shared & (theirs != ours)

    letters = slice(len(COMPARED))
    common = shared[letters].sum(axis=0)
    smaller = np.minimum(we_have[letters].sum(), they_have[letters].sum(axis=0))
    same_letters = (common >= FEWEST) & (2 * common > smaller) & ~differ[letters].any(axis=0)

    needed = np.minimum(we_have.sum(), they_have.sum(axis=0)).clip(1, FEWEST_SHARED)
    same_set = (we_have == they_have)[: len(ASCII)].all(axis=0) & (shared.sum(axis=0) >= needed)
    return others.compress(same_letters | (same_set & ~differ.any(axis=0)))


def originals(fonts: Bits) -> NDArray[np.intp]:
    """Return for each font the index of the one font that stands for it and all its copies.

    That is the one with the most characters. A copy of a copy counts too. `fonts` has the shape
    (fonts, characters).
    """
    sizes = np.count_nonzero(fonts, axis=1)
    bits = np.ascontiguousarray(fonts.T)
    original = np.arange(len(fonts))
    for font in range(len(fonts)):
        if len(copies := copies_of(bits, font)):
            joined = np.unique(original[[font, *copies]])
            original[np.isin(original, joined)] = joined[sizes[joined].argmax()]
    return original


def sets_of_copies(fonts: Iterable[tuple[str, Sequence[str]]]) -> list[tuple[str, ...]]:
    """Group fonts into sets in which every font is a copy of all the others.

    `fonts` pairs each font with its copies. A partial font can be a copy of two fonts that differ
    elsewhere, and is then in two sets.
    """
    copies = {font: set(same) for font, same in fonts}
    paired: dict[str, set[str]] = defaultdict(set)
    sets = []
    for font in sorted(copies):
        while unpaired := copies[font] - paired[font]:
            members = {font}
            for other in [min(unpaired), *sorted(copies[font])]:
                if members <= copies[other]:
                    members.add(other)
            for member in members:
                paired[member] |= members
            sets.append(tuple(sorted(members)))
    return sorted(sets)


def differences(table: FontTable, font: str, copy: str) -> str:
    """Describe the characters in which two copies of a font differ. Return "" if there are none."""
    ours, theirs = (flush_left(table.bits[table.names.index(name)]) for name in (font, copy))
    sentences = []
    if (only_ours := (ours != 0) & (theirs == 0)).any():
        sentences.append(f"{font} has {_listed(only_ours)} that {copy} lacks.")
    if (only_theirs := (ours == 0) & (theirs != 0)).any():
        sentences.append(f"{copy} has {_listed(only_theirs)} that {font} lacks.")
    if (unlike := (ours != 0) & (theirs != 0) & (ours != theirs)).any():
        sentences.append(f"{font} and {copy} differ in {_listed(unlike)}.")
    return " ".join(sentences)


def _listed(which: NDArray[np.bool_]) -> str:
    """Describe the flagged characters of `LATIN`, as in `2 capitals (Q Z) and 10 digits`."""
    kinds = defaultdict(list)
    for column in np.flatnonzero(which):
        kinds[kind_of(LATIN[column])].append(LATIN[column])
    parts = []
    for kind, characters in kinds.items():
        spelt = f" ({' '.join(characters)})" if len(characters) <= SPELT_OUT else ""
        parts.append(counted(len(characters), NOUNS[kind]) + spelt)
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
