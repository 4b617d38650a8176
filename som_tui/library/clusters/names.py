"""Names for styles and families, such as `6x7 bold`. Each word is true of most of the members."""

from math import ceil

import numpy as np

from som_tui.glyph import SIDE
from som_tui.library.clusters.nearest import Bits
from som_tui.network.rule import Floats

MEASURED = 50  # members of a group at most, spread from the most typical to the least
MOST = 0.6  # the share of them that a word must fit
PLAIN = 0.1  # standard deviations: the least difference that earns a word
STRIKING = 0.6  # a difference that names a group better than `mixed` does
# Each word's measure and its range. Neighbouring weights overlap, as they do to the eye.
WORDS = {
    "italic": ("lean", 0.09, np.inf),
    "serif": ("serifs", 0.2, 1),
    "heavy": ("very thick", 0.45, 1),
    "bold": ("thick", 0.5, 1),
    "light": ("thick", 0, 0.2),
    "medium": ("thick", 0.15, 0.6),
}
# The words for less and for more of a measure than is usual, and how readily the eye sees it.
CONTRASTS = {
    "corners": ("round", "square", 2),
    "lean": ("upright", "leaning", 1),
    "width": ("narrow", "wide", 1),
    "thick": ("thin", "thick", 1),
    "middle": ("open", "dense", 0.6),
    "balance": ("top-heavy", "low-set", 0.6),
}
_CELLS = np.arange(1 << SIDE)[:, None] >> np.arange(SIDE)[::-1] & 1  # of each pattern of a row


def distinct_names(groups: list[Bits]) -> list[str]:
    """Each group is (members, characters), the most typical first. Its name has that one's size.

    Groups that would share a name are told apart by how they differ, or failing that by numbers.
    """
    groups = [group[:: ceil(len(group) / MEASURED)] for group in groups]
    found = _measures(np.vstack(groups))
    group_of = np.repeat(range(len(groups)), [len(group) for group in groups])
    words, names = [], []
    for n in range(len(groups)):
        own = {measure: values[group_of == n] for measure, values in found.items()}
        words.append([word for word in WORDS if _fits_most(word, own)])
        names.append(f"{own['w'][0]:.0f}x{own['h'][0]:.0f} {words[n][0] if words[n] else 'mixed'}")

    scores = np.column_stack([found[measure] for measure in CONTRASTS])
    scores = (scores - np.median(scores, axis=0)) / (scores.std(axis=0) + 1e-6)
    offers = []
    for n, name in enumerate(names):
        size = name.split()[0]
        # Its rivals have its name or, if no weight fits it, its width.
        alike = np.strings.startswith(names, name if words[n] else size[0])
        gaps = _contrasts(scores[group_of == n], scores[alike[group_of] & (group_of != n)])
        offers += [(gap, n, f"{size} {word}") for word, gap in _fitting(gaps, words[n]).items()]

    # The plainest difference is named first, and the last group that is left with a name keeps it.
    for gap, n, offer in sorted(offers, reverse=True):
        needed = names.count(names[n]) > 1 or ("mixed" in names[n] and gap > STRIKING)
        if needed and gap > PLAIN and offer not in names:
            names[n] = offer
    repeats = [names[:n].count(name) for n, name in enumerate(names)]
    return [f"{name} #{n + 1}" if n else name for name, n in zip(names, repeats, strict=True)]


def _fits_most(word: str, members: dict[str, Floats]) -> bool:
    measure, low, high = WORDS[word]
    return bool(np.mean((low <= members[measure]) & (members[measure] <= high)) >= MOST)


def _contrasts(own: Floats, rivals: Floats) -> dict[str, float]:
    """For each word, how far most of a group go beyond both its rivals and the usual member."""
    if not len(rivals):
        return {}
    gaps = {}
    for column, (less, more, visibility) in enumerate(CONTRASTS.values()):
        for word, sign in ((less, -1), (more, 1)):
            reached = np.sort(sign * own[:, column])[int(len(own) * (1 - MOST))]
            gaps[word] = visibility * float(reached - max(0, sign * rivals[:, column].mean()))
    return gaps


def _fitting(gaps: dict[str, float], words: list[str]) -> dict[str, float]:
    """The contrasts that may replace a group's first word. A light group is never called thick."""
    wrong = "thick" if "light" in words else "thin" if "bold" in words else ""
    gaps = {word: gap for word, gap in gaps.items() if word != wrong}
    if words and words[0] in ("italic", "serif"):  # That stays, after its weight or else its width.
        gaps |= {word: rank for word, rank in (("bold", 99), ("light", 98)) if word in words}
        return {f"{w} {words[0]}": gaps[w] for w in ("bold", "light", "thick", "wide") if w in gaps}
    return gaps


def _measures(bits: Bits) -> dict[str, Floats]:
    """Each member's means over its glyphs, which lie against the left edge."""
    held, found = bits[:, bits.any(axis=0)] != 0, {}
    measures, straight = _glyph_measures(bits[bits != 0])
    for name, values in measures.items():
        table = np.full(held.shape, np.nan)
        table[held] = values
        if name in CONTRASTS and name != "thick":
            # A Z leans and a T is top-heavy in any font, so these count from the letter's median.
            table -= np.sort(table, axis=0)[(held.sum(axis=0) - 1) // 2, range(held.shape[1])]
            table[held] *= ~straight | (name != "lean")
        found[name] = np.nanmean(table, axis=1)
    return found | {"corners": found["corners"] * (found["lean"] < 0.04)}  # leaning cuts corners


def _glyph_measures(bits: Bits) -> tuple[dict[str, Floats], np.ndarray]:
    """Also whether each has an upright side: then it doesn't lean, wherever its ink lies."""
    ys, each = np.arange(SIDE)[:, None], np.arange(len(bits))
    rows = bits >> SIDE * ys[::-1] & (1 << SIDE) - 1  # (rows, glyphs)
    ink, inked, xs = np.bitwise_count(rows), rows > 0, _CELLS * ys.T
    left, right = _CELLS.argmax(axis=1)[rows], xs.max(axis=1)[rows]
    top, bottom, last = inked.argmax(axis=0), (inked * ys).max(axis=0), right.max(axis=0)
    rise = np.average(ys * inked, axis=0, weights=ink) - ys  # from the ink's centre
    # A serif juts out to the left at both ends of a straight stem.
    stem, inner = left[(top + bottom) // 2, each], (top < ys) & (ys < bottom)
    serifs = (left[[top, bottom], each] < stem).all(axis=0) & (bottom - top > 3)
    flush = (right == last).all(axis=0, where=inked & (ys < bottom))  # as in J and ]
    serifs &= (left == stem).all(axis=0, where=inner & (ys > top + 1)) & ~flush
    return {
        "w": last + 1,
        "h": bottom - top + 1,
        "thick": _in_strokes(rows, 2, (-1, 0, 1)).sum(axis=0) / ink.sum(axis=0),
        "very thick": _in_strokes(rows, 3, (0,)).sum(axis=0) / ink.sum(axis=0),
        "serifs": serifs,
        "lean": (xs.sum(axis=1)[rows] * rise).sum(axis=0) / (ink * rise**2).sum(axis=0).clip(1),
        "corners": sum(_CELLS[rows[y, each], x] for y in (top, bottom) for x in (0, last)),
        "width": last + (right - left).mean(axis=0, where=inked),
        "middle": (_CELLS[rows, last // 2] * inner).sum(axis=0) / (bottom - top + 1),
        "balance": rise[0] - (top + bottom) / 2,
    }, serifs | ((left == stem).mean(axis=0, where=inked) > 0.8) | flush


def _in_strokes(rows: Bits, width: int, steps: tuple[int, ...]) -> np.ndarray:
    """Each row's cells in strokes of a width, that move sideways by a step from row to row."""
    ends = np.bitwise_and.reduce([rows >> n for n in range(width)])
    kept = np.zeros_like(rows)
    for step in steps:
        kept[1:] |= ends[1:] & ends[:-1] << 1 >> 1 + step
        kept[:-1] |= ends[:-1] & ends[1:] << 1 >> 1 - step
    return np.array(np.bitwise_count(np.bitwise_or.reduce([kept << n for n in range(width)])))
