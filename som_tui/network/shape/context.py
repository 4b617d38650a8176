"""Chooses `shape`'s winners from all that is known of the glyphs besides their shapes.

`scoring` has the rule. This module gives it the right font for each glyph, and adds what was
taught: a picture that a person taught always reads as taught, and so does a file's picture when it
is read with no font. In a font, a file's picture matches TAUGHT_MATCH and the rule then applies.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from som_tui.glyph import SIDE
from som_tui.network.base import Batch, Winners
from som_tui.network.contest import Contest, Flags
from som_tui.network.heights import HANGING, LOW, SURELY_TALL, FontContext, Heights
from som_tui.network.rule import Floats
from som_tui.network.shape import scoring
from som_tui.network.shape.alphabets import scores_as_alphabet
from som_tui.network.shape.exact_matches import Teaching
from som_tui.network.units import Integers

TAUGHT_MATCH = 1.05  # Above 1, so that only a very good match of the expected kind beats it.
PINNED_MATCH = 2  # stays above every other match, whatever penalties it pays
CLEAR_HEIGHT = 0.05  # the share of a font's pictures that must show each of its two heights
HANGING_BONUS = 0.25  # how much worse than its capital a g, p, q or y may match if the glyph hangs

Teachings = Mapping[int, Sequence[Teaching]]  # by a glyph's row in the batch, the strongest first


def choose(contest: Contest, matches: Floats, teachings: Teachings, batch: Batch) -> Winners:
    """Choose the winner of each glyph in a batch, from its (glyphs, characters) matches."""
    heights = list(map(Heights.of_glyph, batch.glyphs, batch.drops))
    if font := batch.context:
        weights = scoring.kind_weights(contest, font.expected, scoring.OTHER_KIND)
        penalties = scoring.height_penalties(contest, font, heights)
        winners = _in_font(contest, matches, teachings, weights, penalties)
        return winners if font.capitals else _offering_by_grid(contest, winners, heights)
    winners = _offering_by_grid(contest, _alone(contest, matches, teachings, batch.drops), heights)
    for rows in batch.fonts:
        together = _together(
            contest, matches[rows], _within(teachings, rows), heights[rows], winners.columns[rows]
        )
        if together:
            for all_glyphs, these_glyphs in zip(winners, together, strict=True):
                all_glyphs[rows] = these_glyphs
    return winners


def _alone(
    contest: Contest, matches: Floats, teachings: Teachings, drops: Sequence[int]
) -> Winners:
    """Read glyphs that have no font: capitals are expected, and a letter that hangs is small."""
    scores = scoring.lone_scores(contest, matches)
    winners = scores.argmax(axis=1)
    for row, (strongest, *_) in teachings.items():
        scores[row, strongest.column], winners[row] = 1, strongest.column
    capital_won = contest.capital[winners]
    may_hang = contest.flags(HANGING.upper())[winners] & (np.array(drops) > 0)
    for row in np.flatnonzero(may_hang).tolist():
        capital, small = winners[row], contest.other_case[winners[row]]
        is_pinned = row in teachings and teachings[row][0].pinned
        if not is_pinned and matches[row, small] > matches[row, capital] - HANGING_BONUS:
            scores[row, [small, capital]] = scores[row, [capital, small]]
            winners[row] = small
    sure = scoring.are_sure(contest, scores, winners, kind_is_known=capital_won)
    alike = _alternatives(contest, matches, scoring.lone_weights(contest), winners, teachings)
    return Winners(scores, winners, sure, alike, repeated=np.zeros_like(sure))


def _in_font(
    contest: Contest, matches: Floats, teachings: Teachings, weights: Floats, penalties: Floats
) -> Winners:
    """Read glyphs by the scoring rule, given each character's weight and its height penalties."""
    fits = _with_teachings(contest, matches, teachings) - penalties
    scores = fits * weights
    winners = scores.argmax(axis=1)
    # Doubt between two kinds is offered as an alternative, so it doesn't make a reading unsure.
    sure = scoring.are_sure(contest, fits.clip(0, 1), winners, np.ones(len(winners), bool))
    alike = _alternatives(contest, matches - penalties, weights, winners, teachings)
    return Winners(scores.clip(0, 1), winners, sure, alike, repeated=np.zeros_like(sure))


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
    weights = scoring.lone_weights(contest)
    penalties = scoring.height_penalties(contest, font, heights)
    fits = _with_teachings(contest, matches, teachings) - penalties
    if (scores := scores_as_alphabet(fits * weights)) is not None:
        winners, scores = scores.argmax(axis=1), scores.clip(0, 1)
        sure = scoring.are_sure(contest, scores, winners, kind_is_known=contest.capital[winners])
        alike = _alternatives(contest, matches - penalties, weights, winners, teachings)
        return Winners(scores, winners, sure, alike, repeated=np.bincount(winners)[winners] > 1)
    # Many sizes of S are all still S, so height counts only if the font has two clear heights.
    tall = sum(letter in SURELY_TALL and each == font.capitals for letter, each in lone)
    low = sum(letter in LOW and font.tallness(each) < 0 for letter, each in lone)
    if min(tall, low) >= CLEAR_HEIGHT * len(lone):
        return _in_font(contest, matches, teachings, weights, penalties)
    return None


def _offering_by_grid(contest: Contest, winners: Winners, heights: Sequence[Heights]) -> Winners:
    """Adjust the alternatives of glyphs that have no capitals to be compared with.

    A glyph that fills the grid's height is not offered as a low letter, and any O may be a zero.
    """
    fills_grid = np.array([each == Heights(0, SIDE - 1) for each in heights])
    alike = winners.alike & ~np.outer(fills_grid, contest.flags(LOW))
    alike |= np.outer(contest.flags("O")[winners.columns], contest.flags("0"))
    return winners._replace(alike=alike)


def _within(teachings: Teachings, rows: slice) -> Teachings:
    """The teachings of a run of rows, numbered from the start of that run."""
    numbers = range(rows.start, rows.stop)
    return {row - rows.start: teachings[row] for row in numbers if row in teachings}


def _with_teachings(contest: Contest, matches: Floats, teachings: Teachings) -> Floats:
    """Raise the match of each character that a glyph's exact picture was taught as."""
    raised = matches.copy()
    for row, ranked in teachings.items():
        for teaching in ranked:
            # A template is only a perfect match, so that a bare bar can be an l as well as an I.
            raised[row, teaching.column] = TAUGHT_MATCH if teaching.sequence else 1
    raised = scoring.shared_between_cases(contest, raised)
    for row, ranked in teachings.items():
        if ranked[0].pinned:
            raised[row, [each.column for each in ranked if each.pinned]] = PINNED_MATCH
    return raised


def _alternatives(
    contest: Contest, fits: Floats, weights: Floats, winners: Integers, teachings: Teachings
) -> Flags:
    """Mark the characters that each glyph could well be. A person's teaching is a perfect fit."""
    pinned = [row for row, ranked in teachings.items() if ranked[0].pinned]
    fits = fits.copy()
    fits[pinned, winners[pinned]] = 1
    return scoring.are_alike(contest, fits, weights, winners)
