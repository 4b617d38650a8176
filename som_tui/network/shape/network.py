"""The default network. It sees the edges of strokes, and ships with units trained on labels.

Reading. A unit's activation is its cosine with the glyph. A character's match is

    match = max(s, c, (s + g) / 2 - DISCOUNT, g ** POWER)

where s is the best activation of its shipped units, c the best of those that a person's
corrections added, and g the best of all that it has grown. Each is 0 if it is negative or there is
no such unit. So shipped units and corrections count in full. Any other grown unit lifts the match
about halfway, or nearly all the way if it is very near. In a font, g doesn't count for letters and
digits of a kind that is not expected. `scoring.py` turns matches into scores.

Learning. Shipped units never move. A correction adds a unit halfway between the character's
nearest unit and the glyph, and only the character's newest MAX_CORRECTIONS count in full. Any other
sample is learnt gently. If a grown unit's activation is at least CLOSE, that unit moves toward the
glyph by Kohonen's rule. Otherwise the glyph becomes a new unit. Once MAX_GROWN units have grown, a
new one replaces the oldest.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np

from som_tui.characters import SMALL, kind_of
from som_tui.glyph import SIDE, Glyph
from som_tui.network.base import Batch, Network, Winners, cells
from som_tui.network.contest import Contest
from som_tui.network.heights import CASE_PAIRS, FontContext, Heights
from som_tui.network.reading import Change, Match
from som_tui.network.rule import Floats, normalise, pull
from som_tui.network.shape import context, scoring
from som_tui.network.shape.exact_matches import exact_matches, recorded
from som_tui.network.shape.features import PLACEMENT, features, placement
from som_tui.network.shape.shipped import Shipped
from som_tui.network.units import Integers, Units
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

# This is taken off a character's similarity if units learnt from the library raised it. Without it,
# a character would win merely by having more units than its rivals.
DISCOUNT = 0.045
# The discount on learnt units is larger when reading in a font, where a drawing shares its style
# with all the units learnt from that font.
DISCOUNT_IN_FONT = 0.1
# The activation of a unit learnt from the library is raised to this power, so that it wins alone
# only when very near.
POWER = 4
CORRECTION_RATE = 0.5  # how far a correction's unit lies from the nearest unit toward the glyph
# Only this many of a character's corrections count in full, as more make other fonts harder to
# read.
MAX_CORRECTIONS = 3
# A glyph with no font is probably someone else's, so only this many of the library's most recent
# corrections count in full for it.
NEWEST_CORRECTIONS = 20
CLOSE = 0.95  # A glyph that activates a learnt unit this much moves that unit, and adds none.
MAX_GROWN = 300  # the most units that a character may learn, which limits the time to read

UNLIKE = 0.4  # `case_of` chooses the capital if the small letter scores less than this.

# Inputs are rounded to multiples of this for learning, so that tiny float errors don't change it.
ROUNDING = 2.0**-20

# Plain vertical bars count as taught to be I, as the templates do for their capitals. Otherwise an
# imported font's | or l would make every such bar read as that character.
BARS = [
    Glyph.from_rows([row] * height + ["......."] * (7 - height))
    for row in ("#......", "##.....")
    for height in (5, 6, 7)
]


def _matches(
    contest: Contest, activations: Floats, font: FontContext | None = None
) -> tuple[Floats, Floats]:
    """Return the glyphs' similarity to each character: by all units, and by pre-trained ones.

    Both arrays have the shape (glyphs, characters). The module's docstring gives the formula.
    """
    s, g = contest.best(activations)
    c = contest.best_correction(activations, None if font else NEWEST_CORRECTIONS)
    if font:
        # Ignore learnt units of kinds of character that the font doesn't expect, or a user's newly
        # filed O would also win their 0.
        has_no_shipped_units = contest.runs[:, 0] == 0
        g = g * (contest.of_kind(font.expected) | has_no_shipped_units)
    discount = DISCOUNT_IN_FONT if font else DISCOUNT
    matches = np.maximum.reduce([s, c, (s + g) / 2 - discount, g**POWER])
    return matches, s


class Shape(Network):
    name = "shape"
    together = 256

    def __init__(self, shipped: Shipped | None = None) -> None:
        self.shipped = shipped = shipped or Shipped.load()
        # Pad the pre-trained units with zeros for the inputs that encode the ink's size and
        # position.
        unplaced = np.zeros((len(shipped.weights), PLACEMENT), np.float32)
        weights = normalise(np.hstack([shipped.weights, unplaced]))
        start = {}
        for letter in dict.fromkeys(map(chr, shipped.letters.tolist())):
            rows = shipped.letters == ord(letter)
            start[letter] = Units(
                weights[rows], np.zeros(rows.sum(), np.int64), shipped.pictures[rows]
            )
        for letter, glyph in [*TEMPLATES.items(), *(("I", bar) for bar in BARS)]:
            taught = recorded(start[letter].taught, [Sample(glyph, "", letter, taught=True)])
            start[letter] = start[letter]._replace(taught=taught)
        super().__init__(start)

    def inputs(self, glyphs: Sequence[Glyph], drops: Sequence[int] | None = None) -> Floats:
        return self._inputs(cells(glyphs), [0] * len(glyphs) if drops is None else drops)

    def _inputs(self, grids: Floats, drops: Sequence[int]) -> Floats:
        shape = normalise((features(grids) - self.shipped.mean) @ self.shipped.projection)
        return normalise(np.hstack([shape, placement(grids, np.array(drops))]))

    def scores(self, contest: Contest, activations: Floats) -> Floats:
        matches, _ = _matches(contest, activations)
        return scoring.lone_scores(contest, scoring.shared_between_cases(contest, matches))

    def choose_winners(self, contest: Contest, activations: Floats, batch: Batch) -> Winners:
        matches, shipped_matches = _matches(contest, activations, batch.context)
        teachings = exact_matches(contest, batch.glyphs, batch.drops, shipped_matches)
        for row, ranked in teachings.items():
            # A character that this bitmap was also trained as, but that ranks lower, has a unit
            # that matches it perfectly. Ignore that unit, and use the character's pre-trained units
            # alone.
            overruled = [column for teaching in ranked for column in teaching.overruled]
            matches[row, overruled] = shipped_matches[row, overruled]
        matches = scoring.shared_between_cases(contest, matches)
        return context.choose(contest, matches, teachings, batch)

    def case_of(self, letter: str, glyph: Glyph, drop: int, font: FontContext | None) -> str:
        """Return the small letter `letter` or its capital, whichever suits a glyph better.

        In doubt, return the capital. An accented letter is judged by its base letter, and one that
        is not Latin by its height in the font.
        """
        capital, unaccented = letter.upper(), unicodedata.normalize("NFD", letter)[0]
        if unaccented not in SMALL:
            is_short = font and font.tallness(Heights.of_glyph(glyph, drop)) < 0
            return letter if is_short else capital
        if (read_as := self.read(glyph, None, drop, font).letter) in (letter, capital):
            return read_as
        both = Contest(
            {case: self.units[case] for case in (unaccented, unaccented.upper())}, self._start
        )
        (reading,) = self._read(both, Batch([glyph], [drop], font))
        is_small = reading.letter == unaccented and reading.winner.score >= UNLIKE
        return letter if is_small else capital

    def better_case(self, letter: str, glyph: Glyph, drop: int, font: FontContext) -> str | None:
        """Return the other case of a letter if a glyph clearly suits that better, or else None.

        Unlike `case_of`, this never answers for a tie, or for a glyph that is like neither case.
        """
        small = letter.lower()
        if len(small) != 1 or small == small.upper() or letter not in (small, small.upper()):
            return None
        if (better := self.case_of(small, glyph, drop, font)) == letter:
            return None
        # Only its height can show that a glyph such as o or s is a capital.
        if small in CASE_PAIRS and better != small:
            heights = Heights.of_glyph(glyph, drop)
            is_tall = font.tallness(heights) > 0 if font.capitals else heights.rows == SIDE
            if not is_tall:
                return None
        if not self.knows(better):
            return better
        best = self.read(glyph, kind_of(better), drop).winner
        return better if best.letter == better and best.score >= scoring.SURE else None

    def learns(self, letter: str) -> bool:
        return True

    def learn(self, units: Units, samples: Sequence[Sample]) -> tuple[Units, Change]:
        # Work in float64: in float32, a glyph's inputs would vary slightly with the batch's size.
        grids = cells([sample.glyph for sample in samples]).astype(np.float64)
        precise = self._inputs(grids, [sample.drop for sample in samples])
        inputs = ((precise / ROUNDING).round() * ROUNDING).astype(np.float32)
        growth = _Growth(units, self.start(str(samples[0].letter)).count, room=len(samples))
        for sample, a in zip(samples, inputs, strict=True):
            learn_sample = growth.learn_correction if sample.is_correction else growth.learn_gently
            change = learn_sample(sample, a)
        return growth.units(taught=recorded(units.taught, samples)), change

    def picture(self, match: Match) -> Glyph:
        return Glyph(int(self.units[match.letter].pictures[match.number - 1]))

    def batch_size(self, done: int) -> int:
        return min(1024, 1 + done // 16)


class _Growth:
    """A working copy of one character's units, which learns one sample after another."""

    def __init__(self, units: Units, shipped: int, room: int) -> None:
        """Copy the units, with `room` for more. The first `shipped` are pre-trained and fixed."""
        self._shipped, self._count = shipped, units.count
        rows = units.count + min(room, MAX_GROWN)
        self._weights = np.resize(units.weights, (rows, units.weights.shape[1]))
        self._born, self._pictures = np.resize(units.born, rows), np.resize(units.pictures, rows)
        self._corrections: list[int] = units.corrections.tolist()

    def units(self, taught: Integers) -> Units:
        used, corrections = slice(self._count), np.array(self._corrections, np.int64)
        weights = self._weights[used].copy()
        return Units(weights, self._born[used], self._pictures[used], taught, corrections)

    def learn_correction(self, sample: Sample, a: Floats) -> Change:
        """Learn a person's correction: add a unit halfway from the nearest one to the input `a`."""
        weights = self._weights[: self._count]
        unit = pull(weights[(weights @ a).argmax()], a, CORRECTION_RATE) if self._count else a
        row = self._add(unit, sample)
        self._corrections = [*self._corrections, row][-MAX_CORRECTIONS:]
        return Change(added=row + 1, is_correction=True)

    def learn_gently(self, sample: Sample, a: Floats) -> Change:
        """Move a learnt unit that is close to the input `a`, or else add the input as a unit."""
        activations = self._weights[self._shipped : self._count] @ a
        for row in self._corrections:  # A correction's unit never moves.
            activations[row - self._shipped] = 0
        if activations.max(initial=0) < CLOSE:
            return Change(added=self._add(a, sample) + 1)
        row = self._shipped + int(activations.argmax())
        self._weights[row] = pull(self._weights[row], a)
        return Change(moved=(row + 1,))

    def _add(self, unit: Floats, sample: Sample) -> int:
        """Store a unit and return its row. Past MAX_GROWN, it replaces the oldest learnt unit."""
        if self._count - self._shipped < MAX_GROWN:
            row = self._count
            self._count += 1
        else:
            born = self._born[: self._count].astype(np.float64)
            # Pre-trained units, and those from a person's corrections, are never replaced.
            born[: self._shipped] = born[self._corrections] = np.inf
            row = int(born.argmin())
        self._weights[row], self._born[row] = unit, sample.sequence
        self._pictures[row] = sample.glyph.bits
        return row
