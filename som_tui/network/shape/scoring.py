"""How `shape` chooses among characters that look alike, as O, o and 0 do. One rule scores them:

    score = (match - height penalty) * (1 if the character's kind is expected, else OTHER_KIND)

The height penalty is up to WRONG_HEIGHT. A tall character pays it if the glyph is shorter than its
font's capitals. A low letter, such as a, o or y, pays it if the glyph is as tall as they are.

The expected kind is that of the last character that a person filed in the font. A glyph with no
font has no height penalty, and capitals are expected, but less firmly: see `lone_scores`.

A reading is sure if the winner reaches SURE, and has gone more than LEAD of the way from the next
best character of its kind to 1. An alternative is offered if it fits within ALIKE of the winner, or
if it is of another kind and the winner doesn't have that lead over it.

In this module `matches`, `fits` (the matches less the penalty) and `scores` are arrays of
(glyphs, characters).
"""

from collections.abc import Sequence

import numpy as np

from som_tui.network.contest import Contest, Flags
from som_tui.network.heights import CASE_PAIRS, LOW, TALL, FontContext, Heights
from som_tui.network.rule import Floats
from som_tui.network.units import Integers

OTHER_KIND = 0.82
OTHER_KIND_ALONE = 0.885  # With no font, capitals are only a guess.
WRONG_HEIGHT = 0.25
SURE = 0.55  # scribbles seldom score this much
LEAD = 0.18  # a share of the way, since high scores lie closer together than low ones
ALIKE = 0.02


def shared_between_cases(contest: Contest, matches: Floats) -> Floats:
    """Give both letters of a case pair, such as o and O, the better of their two matches."""
    paired = contest.flags(CASE_PAIRS + CASE_PAIRS.upper())
    return np.maximum(matches, matches[:, contest.other_case] * paired)


def height_penalties(contest: Contest, font: FontContext, heights: Sequence[Heights]) -> Floats:
    """What each character pays for not suiting the height of each glyph of a font."""
    tallness = np.array([font.tallness(each) for each in heights], np.float32)[:, None]
    too_tall, too_short = tallness.clip(min=0), (-tallness).clip(min=0)
    return WRONG_HEIGHT * (too_tall * contest.flags(LOW) + too_short * contest.flags(TALL))


def kind_weights(contest: Contest, expected: str, other_kind: float) -> Floats:
    """(characters,) 1 for each character of the expected kind, and `other_kind` for the rest."""
    weights: Floats = np.where(contest.of_kind(expected), 1, other_kind).astype(np.float32)
    return weights


def lone_weights(contest: Contest) -> Floats:
    """The weights for glyphs with no expected kind. They favour capitals, if any compete."""
    return kind_weights(contest, "capitals", OTHER_KIND_ALONE if contest.capital.any() else 1)


def lone_scores(contest: Contest, matches: Floats) -> Floats:
    """The scores of glyphs with no font. Where no capital wins, they are the plain matches."""
    weighted = matches * lone_weights(contest)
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


def are_alike(contest: Contest, fits: Floats, weights: Floats, winners: Integers) -> Flags:
    """(glyphs, characters) true for the characters that are real alternatives to each winner."""
    rows, scores = np.arange(len(winners)), fits * weights
    fits_as_well = fits >= fits[rows, winners, None] - ALIKE
    is_too_close = margins(scores[rows, winners, None], scores) <= 0
    alike: Flags = fits_as_well | (is_too_close & contest.unlike(winners))
    return alike
