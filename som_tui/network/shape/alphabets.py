"""Reading the pictures of one font together, when they arrive in a file.

A font has each character once. So the surest picture chooses first, and a character that has won
is held back by CONSCIENCE for the pictures after it. This is a simple form of DeSieno's conscience.
Pictures that repeat their characters, as a page of handwriting does, are not an alphabet.
"""

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.network.rule import Floats
from som_tui.network.shape.scoring import SURE, margins

CONSCIENCE = 0.16  # for 26 pictures or more; fewer say less of what their font lacks
VARIED = 0.6  # the least share of distinct readings that an alphabet has before that penalty
DISTINCT = 0.9  # and after it
FINISHED = -100  # the scores of a picture that has had its turn, so that it is not chosen again


def scores_as_alphabet(scores: Floats) -> Floats | None:
    """Apply the penalty for repeats to (pictures, characters) scores; None if no alphabet."""
    pictures, characters = scores.shape
    if pictures < 2 or characters < VARIED * pictures:
        return None
    if len(set(scores.argmax(axis=1).tolist())) < VARIED * min(pictures, characters):
        return None
    scores = _with_conscience(scores)
    # Signs that the network doesn't know may read as anything, so they don't count.
    legible = scores.argmax(axis=1)[scores.max(axis=1) >= SURE].tolist()
    return scores if len(set(legible)) >= DISTINCT * len(legible) else None


def _with_conscience(scores: Floats) -> Floats:
    """Let the pictures choose in turn. Return each one's scores as they stood at its turn."""
    pictures, characters = scores.shape
    penalty = CONSCIENCE * min(1, pictures / min(characters, len(CAPITALS)))
    waiting, final, used = scores.copy(), np.empty_like(scores), set()
    for _ in range(pictures):
        ranked = np.sort(waiting, axis=1)
        surest = margins(ranked[:, -1], ranked[:, -2]).argmax()
        final[surest] = waiting[surest]
        waiting[surest] = FINISHED
        if (winner := final[surest].argmax()) not in used:
            used.add(winner)
            waiting[:, winner] -= penalty
    return final
