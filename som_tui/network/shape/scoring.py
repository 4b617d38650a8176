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

OTHER_KIND = 0.82  # the factor on the score of a character that is not of the expected kind
OTHER_KIND_ALONE = 0.885  # the same factor for a glyph with no font, whose kind is less certain
WRONG_HEIGHT = 0.25  # the largest penalty for a character whose height doesn't suit the glyph
SURE = 0.55  # the least score for a sure reading; scribbles seldom score this much
# A sure winner beats the runner-up by this share of the gap between the runner-up and 1. It is a
# share because high scores lie closer together than low ones.
LEAD = 0.18
ALIKE = 0.02  # A character that fits within this much of the winner is offered as an alternative.


def shared_between_cases(contest: Contest, matches: Floats) -> Floats:
    """Give both letters of a case pair, such as o and O, the better of their two matches."""
    paired = contest.flags(CASE_PAIRS + CASE_PAIRS.upper())
    return np.maximum(matches, matches[:, contest.other_case] * paired)


def height_penalties(contest: Contest, font: FontContext, heights: Sequence[Heights]) -> Floats:
    """Return the penalty for each glyph and character whose heights don't suit each other."""
    tallness = np.array([font.tallness(size) for size in heights], np.float32)[:, None]
    too_tall, too_short = tallness.clip(min=0), (-tallness).clip(min=0)
    mismatch: Floats = too_tall * contest.flags(LOW) + too_short * contest.flags(TALL)
    return WRONG_HEIGHT * mismatch


def kind_weights(contest: Contest, expected: str, other_kind: float) -> Floats:
    """Return a weight for each character: 1 if its kind is expected, and else `other_kind`."""
    weights: Floats = np.where(contest.of_kind(expected), 1, other_kind).astype(np.float32)
    return weights


def lone_weights(contest: Contest) -> Floats:
    """Return each character's weight for a glyph with no font. Capitals are favoured."""
    return kind_weights(contest, "capitals", OTHER_KIND_ALONE if contest.capital.any() else 1)


def lone_scores(contest: Contest, matches: Floats) -> Floats:
    """Return the scores of glyphs that have no font, with capitals favoured.

    If a glyph's winner is not a capital even so, its scores are its unweighted matches.
    """
    weighted = matches * lone_weights(contest)
    capital_wins = contest.capital[weighted.argmax(axis=1)]
    return np.where(capital_wins[:, None], weighted, matches)


def margins(best: Floats, second: Floats) -> Floats:
    """Return by how much the best score exceeds the lead that it needs over the second best."""
    return best - second - LEAD * (1 - second)


def are_sure(contest: Contest, scores: Floats, winners: Integers, kind_is_known: Flags) -> Flags:
    """Return, for each glyph, whether its winner scores and leads by enough to be sure.

    Where `kind_is_known`, the winner need only lead the characters of the same kind.
    """
    rows = np.arange(len(scores))
    rivals = np.where(kind_is_known[:, None] & contest.unlike(winners), 0, scores)
    rivals[rows, winners] = 0
    best = scores[rows, winners]
    sure: Flags = (best == 1) | (best >= SURE) & (margins(best, rivals.max(axis=1)) > 0)
    return sure


def are_alike(contest: Contest, fits: Floats, weights: Floats, winners: Integers) -> Flags:
    """Return a (glyphs, characters) mask of the real alternatives to each glyph's winner."""
    rows, scores = np.arange(len(winners)), fits * weights
    fits_as_well = fits >= fits[rows, winners, None] - ALIKE
    is_too_close = margins(scores[rows, winners, None], scores) <= 0
    alike: Flags = fits_as_well | (is_too_close & contest.unlike(winners))
    return alike
