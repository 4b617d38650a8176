"""How `shape` chooses among characters that look alike, as O, o and 0 do. One rule scores them:

    score = (match - height penalty) * (1 if the character's kind is expected, else OTHER_KIND)

The height penalty is up to WRONG_HEIGHT. A tall character pays it if the glyph is shorter than its
font's capitals. A low letter, such as a, o or y, pays it if the glyph is as tall as they are.

The expected kind is that of the last character that a person filed in the font. For a glyph with
no font it is capitals, and there is no height penalty. If another kind wins all the same, the
scores are shown without OTHER_KIND.

A reading is sure if its score is at least SURE, and has gone more than LEAD of the way from the
next best score to 1. If the expected kind has won, only that kind can cast doubt.

In this module `matches`, `fits` (the matches less the penalty) and `scores` are arrays of
(glyphs, characters).
"""

from collections.abc import Sequence

import numpy as np

from som_tui.characters import LISTED
from som_tui.network.contest import Contest, Flags
from som_tui.network.heights import CASE_PAIRS, LOW, TALL, FontContext, Heights
from som_tui.network.rule import Floats
from som_tui.network.units import Integers

OTHER_KIND = 0.82
OTHER_KIND_ALONE = 0.885  # With no font, capitals are only a guess.
WRONG_HEIGHT = 0.25
SURE = 0.55  # scribbles seldom score this much
LEAD = 0.18  # a share of the way, since high scores lie closer together than low ones


def shared_between_cases(contest: Contest, matches: Floats) -> Floats:
    """Give both letters of a case pair, such as o and O, the better of their two matches."""
    paired = contest.flags(CASE_PAIRS + CASE_PAIRS.upper())
    return np.maximum(matches, matches[:, contest.other_case] * paired)


def height_penalties(contest: Contest, font: FontContext, heights: Sequence[Heights]) -> Floats:
    """What each character pays for not suiting the height of each glyph of a font."""
    tallness = np.array([font.tallness(each) for each in heights], np.float32)[:, None]
    too_tall, too_short = tallness.clip(min=0), (-tallness).clip(min=0)
    return WRONG_HEIGHT * (too_tall * contest.flags(LOW) + too_short * contest.flags(TALL))


def of_kind(contest: Contest, kind: str) -> Flags:
    """(characters,) true for the capitals, the digits or the small letters."""
    return contest.flags("".join(LISTED[kind]))


def weighted_by_kind(fits: Floats, expected: Flags, weight: float) -> Floats:
    """Multiply the fits of the characters that are not expected by `weight`."""
    return np.where(expected, fits, fits * weight)


def lone_scores(contest: Contest, matches: Floats) -> Floats:
    """The scores of glyphs with no font. If no capital wins, they are the plain matches."""
    weighted = weighted_by_kind(matches, contest.capital, OTHER_KIND_ALONE)
    capital_wins = contest.capital[weighted.argmax(axis=1)]
    return np.where(capital_wins[:, None], weighted, matches)


def margins(best: Floats, second: Floats) -> Floats:
    """How far the best score is above the least that would be sure, given the second best."""
    return best - second - LEAD * (1 - second)


def are_sure(contest: Contest, scores: Floats, winners: Integers, kind_is_known: Flags) -> Flags:
    """For each glyph, whether its winner is sure. Where the kind is known, no other kind counts."""
    rows = np.arange(len(scores))
    rivals = np.where(kind_is_known[:, None] & contest.unlike(winners), 0, scores)
    rivals[rows, winners] = 0
    best = scores[rows, winners]
    sure: Flags = (best == 1) | (best >= SURE) & (margins(best, rivals.max(axis=1)) > 0)
    return sure
