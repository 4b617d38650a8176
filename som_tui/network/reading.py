"""What reading and learning return. These are plain values, which need no numpy."""

from typing import NamedTuple


class Match(NamedTuple):
    """How well one character matches a glyph, and which of its units is the nearest."""

    letter: str
    number: int  # of the unit, from 1
    activation: float  # that unit's cosine with the glyph
    score: float  # the character's, from 0 to 1

    @property
    def unit(self) -> str:
        return unit_name(self.letter, self.number)


class Reading(NamedTuple):
    """What a network makes of a glyph."""

    best: tuple[Match, ...]  # up to three characters, the highest score first
    sure: bool
    other: str | None = None  # one of `best` that fits about as well as the winner, as 0 fits an O
    repeated: bool = False  # in its alphabet, another picture reads as the same character

    @property
    def winner(self) -> Match:
        return self.best[0]

    @property
    def letter(self) -> str:
        return self.best[0].letter

    @property
    def verdict(self) -> str:
        """`L`, or `O, or 0`."""
        return f"{self.letter}, or {self.other}" if self.other else self.letter


class Change(NamedTuple):
    """What learning one sample did to its character's units, which are given by number."""

    moved: tuple[int, ...] = ()  # the furthest first
    added: int | None = None
    is_correction: bool = False  # the added unit competes at full strength


def unit_name(letter: str, number: int) -> str:
    """`B4`, but `7#4`, which would otherwise look like a number."""
    return f"{letter}{number}" if letter.isalpha() else f"{letter}#{number}"
