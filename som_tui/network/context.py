"""Chooses `shape`'s winners from all that is known of the glyphs besides their shapes.

`scoring` has the rule. This module gives it the right font for each glyph, and adds what was
taught: a picture that a person taught always reads as taught, and so does a file's picture when it
is read with no font. In a font, a file's picture matches TAUGHT_MATCH and the rule then applies.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from som_tui.network import scoring
from som_tui.network.alphabets import scores_as_alphabet
from som_tui.network.base import Batch, Winners
from som_tui.network.contest import Contest, Flags
from som_tui.network.exact_matches import Teaching
from som_tui.network.heights import HANGING, SURELY_TALL, FontContext, Heights
from som_tui.network.rule import Floats
from som_tui.network.units import Integers

TAUGHT_MATCH = 1.05  # Above 1, so that only a near-perfect match of the expected kind beats it.
PINNED_MATCH = 2  # stays above every other match, whatever penalties it pays
ALIKE = 0.05  # A character that fits this nearly as well as the winner is offered beside it.
EVEN = 0.15  # the share of a font's pictures that must agree on its capitals' height
HANGING_BONUS = 0.25  # how much worse than its capital a g, p, q or y may match if the glyph hangs

Teachings = Mapping[int, Sequence[Teaching]]  # by a glyph's row in the batch, the strongest first


def choose(contest: Contest, matches: Floats, teachings: Teachings, batch: Batch) -> Winners:
    """Choose the winner of each glyph in a batch, from its (glyphs, characters) matches."""
    heights = list(map(Heights.of_glyph, batch.glyphs, batch.drops))
    if batch.context:
        return _in_font(contest, matches, teachings, batch.context, heights)
    winners = _alone(contest, matches, teachings, batch.drops)
    for rows in batch.fonts:
        together = _together(
            contest, matches[rows], _within(teachings, rows), heights[rows], winners.columns[rows]
        )
        if together:
            for whole, part in zip(winners, together, strict=True):
                whole[rows] = part
    return winners


def _alone(
    contest: Contest, matches: Floats, teachings: Teachings, drops: Sequence[int]
) -> Winners:
    """Read glyphs that have no font: capitals are expected, and a letter that hangs is small."""
    scores = scoring.scores_of(matches, contest.capital)
    winners = scores.argmax(axis=1)
    for row, (strongest, *_) in teachings.items():
        scores[row, strongest.column], winners[row] = 1, strongest.column
    kind_is_known = contest.capital[winners]
    may_hang = contest.flags(HANGING.upper())[winners] & (np.array(drops) > 0)
    for row in np.flatnonzero(may_hang).tolist():
        capital, small = winners[row], contest.other_case[winners[row]]
        is_pinned = row in teachings and teachings[row][0].pinned
        if not is_pinned and matches[row, small] > matches[row, capital] - HANGING_BONUS:
            scores[row, [small, capital]] = scores[row, [capital, small]]
            winners[row] = small
    return _judged(contest, scores, winners, kind_is_known, matches, teachings)


def _in_font(
    contest: Contest,
    matches: Floats,
    teachings: Teachings,
    font: FontContext,
    heights: Sequence[Heights],
) -> Winners:
    """Read glyphs by the expected kind and the heights of the font that they are drawn in."""
    expected = scoring.of_kind(contest, font.expected)
    penalties = scoring.height_penalties(contest, font, heights)
    fits = _with_teachings(contest, matches, teachings) - penalties
    scores = scoring.scores_of(fits, expected)
    winners = scores.argmax(axis=1)
    kind_is_known = expected[winners]
    return _judged(
        contest, scores.clip(0, 1), winners, kind_is_known, matches - penalties, teachings
    )


def _together(
    contest: Contest,
    matches: Floats,
    teachings: Teachings,
    heights: Sequence[Heights],
    lone_winners: Integers,
) -> Winners | None:
    """Read the pictures of one font of a file, or return None if they say nothing of each other.

    `lone_winners` are their readings one at a time, from which the font's heights are measured.
    """
    lone = [(contest.letters[x], each) for x, each in zip(lone_winners, heights, strict=True)]
    font = FontContext.measured(lone)
    penalties = scoring.height_penalties(contest, font, heights)
    fits = _with_teachings(contest, matches, teachings) - penalties
    weighted = scoring.weighted_by_kind(fits, contest.capital) if contest.capital.any() else fits
    if (scores := scores_as_alphabet(weighted)) is not None:
        winners = scores.argmax(axis=1)
        kind_is_known, fits = contest.capital[winners], matches - penalties
        found = _judged(contest, scores.clip(0, 1), winners, kind_is_known, fits, teachings)
        return found._replace(repeated=np.bincount(winners)[winners] > 1)
    # Many sizes of S are all still S, so height counts only where the tall letters agree on it.
    agreeing = sum(letter in SURELY_TALL and each == font.capitals for letter, each in lone)
    if agreeing >= EVEN * len(lone):
        return _in_font(contest, matches, teachings, font, heights)
    return None


def _within(teachings: Teachings, rows: slice) -> Teachings:
    """The teachings of a run of rows, numbered from the start of that run."""
    numbers = range(rows.start, rows.stop)
    return {row - rows.start: teachings[row] for row in numbers if row in teachings}


def _with_teachings(contest: Contest, matches: Floats, teachings: Teachings) -> Floats:
    """Raise the match of each character that a glyph's exact picture was taught as."""
    raised = matches.copy()
    for row, ranked in teachings.items():
        for teaching in ranked:
            # The templates are only perfect matches, so a bare bar can be an l as well as an I.
            raised[row, teaching.column] = TAUGHT_MATCH if teaching.sequence else 1
    raised = scoring.shared_between_cases(contest, raised)
    for row, ranked in teachings.items():
        if ranked[0].pinned:
            raised[row, [each.column for each in ranked if each.pinned]] = PINNED_MATCH
    return raised


def _judged(
    contest: Contest,
    scores: Floats,
    winners: Integers,
    kind_is_known: Flags,
    fits: Floats,
    teachings: Teachings,
) -> Winners:
    """Say of each winner whether it is sure, and which characters fit about as well as it does."""
    sure = scoring.are_sure(contest, scores, winners, kind_is_known)
    winning_fits = fits[np.arange(len(winners)), winners]
    for row, (strongest, *_) in teachings.items():
        if strongest.pinned:  # A person's own word is a perfect fit.
            winning_fits[row] = 1
    alike = sure[:, None] & (fits >= winning_fits[:, None] - ALIKE)
    return Winners(scores, winners, sure, alike, repeated=np.zeros(len(winners), bool))
