"""Chooses the `shape` network's winners, using each glyph's font and what has been taught.

The scoring rule is in `scoring.py`. This module tells it about each glyph's font, and adds what was
taught. A picture that a person taught always reads as taught. A picture that a file taught does so
too if it is read with no font. In a font, it gets the match TAUGHT_MATCH, and the scoring rule then
applies.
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

# The similarity given to a character if an imported file labelled this exact bitmap as it. It is
# above 1, so that only a very good match of the kind that the font expects beats it.
TAUGHT_MATCH = 1.05
# The similarity given to a character if a person labelled this exact bitmap as it. It wins despite
# any penalty.
PINNED_MATCH = 2
# Glyphs that are not an alphabet are judged by height only if at least this share of them are
# clearly tall, and at least this share are clearly low.
CLEAR_HEIGHT = 0.05
# A glyph below the line reads as g, p, q or y unless the capital matches better by this much.
HANGING_BONUS = 0.25

# For each glyph's index in a batch, the labels that its exact bitmap was trained with, best first.
Teachings = Mapping[int, Sequence[Teaching]]


def choose(contest: Contest, matches: Floats, teachings: Teachings, batch: Batch) -> Winners:
    """Choose each glyph's character, from its similarity to every character in `matches`."""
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
            for batch_field, font_field in zip(winners, together, strict=True):
                batch_field[rows] = font_field
    return winners


def _alone(
    contest: Contest, matches: Floats, teachings: Teachings, drops: Sequence[int]
) -> Winners:
    """Read glyphs that have no font. Capitals are favoured, unless a glyph hangs below the line."""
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
    # Compare the winner only with its kind (capitals, small letters or digits) to see if it is
    # sure. A close rival of another kind, as 0 is to O, is offered as an alternative instead.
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
    """Read one font's glyphs together, or return None if their separate readings should stand.

    `lone_winners` are those separate readings, which are used to measure the font's heights.
    """
    lone = [
        (contest.letters[column], size) for column, size in zip(lone_winners, heights, strict=True)
    ]
    font = FontContext.measured(lone)
    weights = scoring.lone_weights(contest)
    penalties = scoring.height_penalties(contest, font, heights)
    if font.capitals:  # In a file, a glyph that floats above the baseline is not a low letter.
        penalties[[size.bottom < font.capitals.bottom for size in heights]] = 0
    fits = _with_teachings(contest, matches, teachings) - penalties
    if (scores := scores_as_alphabet(fits * weights)) is not None:
        winners, scores = scores.argmax(axis=1), scores.clip(0, 1)
        sure = scoring.are_sure(contest, scores, winners, kind_is_known=contest.capital[winners])
        alike = _alternatives(contest, matches - penalties, weights, winners, teachings)
        return Winners(scores, winners, sure, alike, repeated=np.bincount(winners)[winners] > 1)
    # The glyphs are not an alphabet. They may be one letter in many sizes, so use their heights
    # only if they fall clearly into tall characters and low letters.
    tall = sum(letter in SURELY_TALL and size == font.capitals for letter, size in lone)
    low = sum(letter in LOW and font.tallness(size) < 0 for letter, size in lone)
    if min(tall, low) >= CLEAR_HEIGHT * len(lone):
        return _in_font(contest, matches, teachings, weights, penalties)
    return None


def _offering_by_grid(contest: Contest, winners: Winners, heights: Sequence[Heights]) -> Winners:
    """Adjust the alternatives for glyphs whose font has no capitals to compare heights with.

    A glyph that fills the grid's height is not offered as a low letter, such as a or o. A zero is
    always allowed as the alternative to an O.
    """
    fills_grid = np.array([size == Heights(0, SIDE - 1) for size in heights])
    alike = winners.alike & ~np.outer(fills_grid, contest.flags(LOW))
    alike |= np.outer(contest.flags("O")[winners.columns], contest.flags("0"))
    return winners._replace(alike=alike)


def _within(teachings: Teachings, rows: slice) -> Teachings:
    """Return the entries for a slice of the batch's glyphs, renumbered from the slice's start."""
    numbers = range(rows.start, rows.stop)
    return {row - rows.start: teachings[row] for row in numbers if row in teachings}


def _with_teachings(contest: Contest, matches: Floats, teachings: Teachings) -> Floats:
    """Raise each glyph's similarity to any character that its exact bitmap was trained as."""
    raised = matches.copy()
    for row, ranked in teachings.items():
        for teaching in ranked:
            # Built-in bitmaps (sequence 0) get only 1, so that a plain bar can be an l or an I.
            raised[row, teaching.column] = TAUGHT_MATCH if teaching.sequence else 1
    raised = scoring.shared_between_cases(contest, raised)
    for row, ranked in teachings.items():
        if ranked[0].pinned:
            raised[row, [teaching.column for teaching in ranked if teaching.pinned]] = PINNED_MATCH
    return raised


def _alternatives(
    contest: Contest, fits: Floats, weights: Floats, winners: Integers, teachings: Teachings
) -> Flags:
    """Return a mask of the characters that are real alternatives to each glyph's winner.

    If a person taught the glyph, its winner counts as a perfect fit, which leaves few alternatives.
    """
    pinned = [row for row, ranked in teachings.items() if ranked[0].pinned]
    fits = fits.copy()
    fits[pinned, winners[pinned]] = 1
    return scoring.are_alike(contest, fits, weights, winners)
