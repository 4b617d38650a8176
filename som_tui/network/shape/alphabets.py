"""Improves the readings of a whole font from a file, since a font has each character only once.

The glyph with the surest reading chooses its character first. That character's score is then
lowered for the remaining glyphs. This is a simple form of DeSieno's conscience. It is not used on
glyphs that repeat their characters, as a page of handwriting does.
"""

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.network.rule import Floats
from som_tui.network.shape.scoring import SURE, margins

# The score that a character loses once it has won. With fewer than 26 glyphs the penalty is scaled
# down, as a few glyphs are weaker evidence that a font has no repeats.
CONSCIENCE = 0.16
# Glyphs count as an alphabet if at least VARIED of their readings are distinct before the penalty,
# and at least DISTINCT of them after it.
VARIED = 0.6
DISTINCT = 0.9
FINISHED = -100  # A glyph that has had its turn gets this score, so that it is not chosen again.


def scores_as_alphabet(scores: Floats) -> Floats | None:
    """Return the scores with a penalty for repeats, or None if the glyphs are not an alphabet.

    `scores` has a row for each glyph of one font, and a column for each character.
    """
    glyphs, characters = scores.shape
    if glyphs < 2 or characters < VARIED * glyphs:
        return None
    if len(set(scores.argmax(axis=1).tolist())) < VARIED * min(glyphs, characters):
        return None
    scores = _with_conscience(scores)
    # Count only the glyphs that score well, as signs that the network doesn't know may repeat.
    legible = scores.argmax(axis=1)[scores.max(axis=1) >= SURE].tolist()
    return scores if len(set(legible)) >= DISTINCT * len(legible) else None


def _with_conscience(scores: Floats) -> Floats:
    """Let the glyphs choose characters, surest first, and penalise each character once chosen.

    Return each glyph's scores as they stood when it chose.
    """
    glyphs, characters = scores.shape
    penalty = CONSCIENCE * min(1, glyphs / min(characters, len(CAPITALS)))
    waiting, final, used = scores.copy(), np.empty_like(scores), set()
    for _ in range(glyphs):
        ranked = np.sort(waiting, axis=1)
        surest = margins(ranked[:, -1], ranked[:, -2]).argmax()
        final[surest] = waiting[surest]
        waiting[surest] = FINISHED
        if (winner := final[surest].argmax()) not in used:
            used.add(winner)
            waiting[:, winner] -= penalty
    return final
