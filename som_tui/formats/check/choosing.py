"""Choose among the ways in which a file could be read. Every guess about a file is checked here.

Glyphs are scored by the `shape` network in its pre-trained state, so a file is read in the same way
whatever the library has learnt.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Generic, TypeVar

from som_tui.characters import kind_of
from som_tui.glyph import Glyph

# For each glyph, the character of the named set that it is most like, and that character's score.
Recognise = Callable[[Sequence[Glyph], str], Sequence[tuple[str, float]]]
# A glyph's best capital, best digit and best small letter, each with its score.
Matches = dict[str, float]
Item = TypeVar("Item")

# The kinds of character that glyphs are compared with, to judge whether a file was read rightly.
KINDS = ("capitals", "digits", "small")
# A file is read in an unusual way, such as sideways, only if this many pictures look better so.
# With fewer, that could be chance.
FEWEST = 4
JUDGED = 48  # A file is judged by at most this many of its pictures.
# A file is read in an unusual way only if its glyphs' mean score beats the default way's by this
# much, or by less if they show many different characters.
LEAD = 0.2
TIE = 0.03  # Mean scores that differ by less than this count as equal.
# The least mean score of legible glyphs. Real ones reach 0.6 to 0.9, and scrambled ones about 0.45.
LEGIBLE = 0.55
# A glyph that matches its label only in the other case gets this share of its score.
OTHER_CASE = 0.7
# If this share of the glyphs match their labels in the default way of reading a file, no other way
# is tried.
CONVINCING = 0.9


class Judge:
    """Scores how much glyphs look like each character, and caches the answers."""

    def __init__(self, recognise: Recognise) -> None:
        self._recognise = recognise
        self._known: dict[Glyph, Matches] = {Glyph(): {}}

    def matches(self, glyphs: Sequence[Glyph]) -> list[Matches]:
        """Return each glyph's best capital, best digit and best small letter, with their scores."""
        if new := [glyph for glyph in dict.fromkeys(glyphs) if glyph not in self._known]:
            by_kind = [self._recognise(new, kind) for kind in KINDS]
            self._known.update(zip(new, map(dict, zip(*by_kind, strict=True)), strict=True))
        return [self._known[glyph] for glyph in glyphs]

    def best_match(self, glyph: Glyph) -> str:
        """Return the character that a glyph is most like. The glyph must not be blank."""
        return best_character(self.matches([glyph])[0])

    def legibility(self, glyphs: Sequence[Glyph]) -> float:
        """Return how much the glyphs look like letters or digits, on average, from 0 to 1."""
        return mean([best_score(matches) for matches in self.matches(glyphs)])


@dataclass(frozen=True)
class Trial(Generic[Item]):
    """One way of reading a file, with some of the glyphs and labels that it gives."""

    way: Item
    glyphs: Sequence[Glyph]
    labels: Sequence[str | None]


@dataclass(frozen=True)
class Verdict(Generic[Item]):
    """How legible a file's glyphs are when it is read in one particular way."""

    way: Item
    scores: Sequence[float] = ()  # for each glyph: its legibility, plus its label's score
    labelled: int = 0  # glyphs whose labels are characters that the network knows
    agreed: int = 0  # labelled glyphs that look like their labels
    variety: int = 0  # different characters that the glyphs are most like

    @property
    def score(self) -> float:
        return mean(self.scores)

    @property
    def disagrees(self) -> bool:
        """Whether most of the glyphs don't look like their labels."""
        return 2 * self.agreed < self.labelled


@dataclass(frozen=True)
class Choice(Generic[Item]):
    taken: Verdict[Item]
    rival: Verdict[Item] | None = None  # It scored higher than `taken`, but not clearly enough.

    @property
    def lacks_pictures(self) -> bool:
        """Whether a rejected way of reading is far more legible, but had too few glyphs to win."""
        if not self.rival or not 1 < len(self.rival.scores) < FEWEST:
            return False
        return self.rival.score > max(LEGIBLE, self.taken.score + LEAD)


def choose(
    trials: Iterable[Trial[Item]], judge: Judge | None, fewest: int = FEWEST
) -> Choice[Item]:
    """Pick the first way of reading a file, unless another clearly wins on `fewest` glyphs or more.

    There must be at least one trial. With no judge, the first is taken.
    """
    remaining = iter(trials)
    first = next(remaining)
    plainest = verdict_on(first, judge)
    if not judge or plainest.agreed >= max(fewest, CONVINCING * len(first.glyphs)):
        return Choice(plainest)
    others = (verdict_on(trial, judge) for trial in remaining)
    best = max(others, key=lambda verdict: verdict.score, default=plainest)
    if best.score <= plainest.score + TIE:
        return Choice(plainest)
    better_pictures = sum(score > plainest.score for score in best.scores)
    # One letter may be more legible on its side by chance, but a whole alphabet won't be.
    lead = LEAD / sqrt(best.variety)
    if best.score > max(plainest.score + lead, LEGIBLE) and better_pictures >= fewest:
        return Choice(best)
    return Choice(plainest, rival=best)


def verdict_on(trial: Trial[Item], judge: Judge | None) -> Verdict[Item]:
    """Score the glyphs from one way of reading a file, and count those that match their labels."""
    if not judge:
        return Verdict(trial.way)
    scores, labelled, agreed = [], 0, 0
    all_matches = judge.matches(trial.glyphs)
    for matches, label in zip(all_matches, trial.labels, strict=True):
        agreement = 0.0
        if label and kind_of(label) in KINDS:
            agreement = label_score(label, matches)
            labelled += 1
            agreed += agreement > 0
        scores.append(best_score(matches) + agreement)
    variety = len({best_character(matches) for matches in all_matches if matches})
    return Verdict(trial.way, scores, labelled, agreed, variety)


def label_score(label: str, matches: Matches) -> float:
    """Return a glyph's score for its label, or 0 if another character of that kind beats it.

    A letter in the other case counts for less, and only if no other letter matches better.
    """
    if label in matches:
        return matches[label]
    other_case = matches.get(label.swapcase(), 0)
    if other_case and all(other_case >= score for c, score in matches.items() if c.isalpha()):
        return OTHER_CASE * other_case
    return 0


def best_character(matches: Matches) -> str:
    return max(matches, key=matches.__getitem__)


def best_score(matches: Matches) -> float:
    return max(matches.values(), default=0)


def mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers) if numbers else 0


def some_of(items: Sequence[Item], most: int = JUDGED) -> list[Item]:
    """Return at most `most` items, spread evenly, since a file may be sorted by label."""
    count = min(most, len(items))
    return [items[number * len(items) // count] for number in range(count)]
