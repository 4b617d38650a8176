"""The values that reading and learning return. They are plain, and need no numpy."""

from typing import NamedTuple


class Match(NamedTuple):
    """How well one character matches a glyph, and which of its units is the nearest."""

    letter: str
    number: int  # which of the character's units is nearest the glyph, counting from 1
    activation: float  # the cosine between the nearest unit and the glyph
    score: float  # the character's score, from 0 to 1

    @property
    def unit(self) -> str:
        return unit_name(self.letter, self.number)


class Reading(NamedTuple):
    """The result of reading a glyph: the best characters, and whether the network is sure."""

    best: tuple[Match, ...]  # up to three characters, the highest score first
    sure: bool
    other: str | None = None  # one of `best` that fits about as well as the winner, as 0 fits an O
    repeated: bool = False  # whether another glyph of the same font reads as the same character

    @property
    def winner(self) -> Match:
        return self.best[0]

    @property
    def letter(self) -> str:
        return self.best[0].letter

    @property
    def verdict(self) -> str:
        """Return the reading as text, such as "L", or "O, or 0" if it has an alternative."""
        return f"{self.letter}, or {self.other}" if self.other else self.letter


class Change(NamedTuple):
    """What learning one sample did to its character's units, which are given by number."""

    moved: tuple[int, ...] = ()  # the units that moved toward the sample, the furthest first
    added: int | None = None
    is_correction: bool = False  # whether the added unit is for a user's correction


def unit_name(letter: str, number: int) -> str:
    """Name a unit, such as `B4`. Non-letters get a #, as in `7#4`, so as not to look like 74."""
    return f"{letter}{number}" if letter.isalpha() else f"{letter}#{number}"
