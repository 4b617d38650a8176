"""The recognition scores that the `evaluate` command and the Score screen show."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.characters import character_order, in_set
from som_tui.errors import UserError
from som_tui.library.batch_reading import read_within_kinds
from som_tui.library.store.query import EVERYTHING
from som_tui.library.store.records import Records
from som_tui.progress import Progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Network


class Tally(NamedTuple):
    """How many labelled glyphs were given to the network, and how many of them it read right."""

    given: int
    recognised: int

    @property
    def share(self) -> float:
        return self.recognised / max(self.given, 1)

    @property
    def percent(self) -> str:
        return f"{self.share:.1%}" if self.given else "-"


class Score(NamedTuple):
    """The results of reading a file's labelled glyphs, or the library's samples."""

    pairs: Counter[tuple[str, str]]  # how often each letter was read as each letter
    unchecked: int = 0  # glyphs left out because nobody has given their letter
    unread: int = 0  # glyphs left out because their character had no units, or they are drafts
    learnt: int = 0  # how many of a file's scored glyphs the network had learnt already
    samples: Sequence[Sample] = ()  # a file's scored glyphs, each with its `read_as` set
    # A person usually gives a drawing its letter because it was misread, so a rate that counted
    # those samples would be far too high. The library's score keeps them apart.
    filed: int = 0  # samples that were read first, and only then filed or taught
    corrected: int = 0  # how many of the `filed` samples a person gave another character
    reviewed: Counter[tuple[str, str]] = Counter()  # the part of `pairs` from `filed` samples

    def labelled_first(self) -> "Score":
        """Return the score of only those glyphs that had their letters before they were read."""
        return Score(self.pairs - self.reviewed)

    def filing_summary(self) -> str:
        """Return a phrase such as "44 filed, 7 corrected", or "" if nothing was filed."""
        return f"{self.filed:,} filed, {self.corrected:,} corrected" if self.filed else ""

    def letters(self) -> list[str]:
        return sorted({letter for letter, _ in self.pairs}, key=character_order)

    def tally(self) -> Tally:
        """Return the counts for all letters together."""
        recognised = sum(self.pairs[letter, letter] for letter in self.letters())
        return Tally(self.pairs.total(), recognised)

    def tallies(self) -> dict[str, Tally]:
        """Return the counts for each letter, in the order of the letters."""
        given = Counter(letter for letter, _ in self.pairs.elements())
        return {
            letter: Tally(given[letter], self.pairs[letter, letter]) for letter in self.letters()
        }

    def confusions(self) -> list[tuple[str, str, int]]:
        """Return each misreading as (letter, what it was read as, how often), commonest first."""
        wrong = [(letter, read, n) for (letter, read), n in self.pairs.items() if letter != read]
        return sorted(wrong, key=lambda confusion: (-confusion[2], confusion))


def of_first_readings(records: Records, among: str) -> Score:
    """Score the library's samples in the set of characters `among`, by how each was first read."""
    pairs, reviewed = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    unchecked = unread = filed = corrected = 0
    groups = records.counts(EVERYTHING, "taught", "pinned", "edited", "letter", "read_as")
    for taught, pinned, edited, letter, read_as, count in groups:
        if not in_set(letter or read_as, among):
            continue
        was_read_first = pinned or edited or not taught
        if was_read_first:
            filed += count
            corrected += count if pinned and read_as != letter else 0
        if not taught:
            unchecked += count
        elif not read_as:
            unread += count
        else:
            pairs[letter, read_as] += count
            reviewed[letter, read_as] += count if was_read_first else 0
    return Score(pairs, unchecked, unread, filed=filed, corrected=corrected, reviewed=reviewed)


def evaluate(
    network: "Network", samples: Sequence[Sample], learnt: Sequence[Sample], progress: Progress
) -> Score:
    """Score a network on a file's labelled samples. `learnt` are the samples that trained it."""
    # A letter that only a network gave may be wrong, so it doesn't count.
    labelled = [sample for sample in samples if sample.taught]
    if not labelled:
        raise UserError("no glyph here comes with its letter, so there is nothing to score")
    readings = read_within_kinds(network, labelled, progress)
    read = [s._replace(read_as=r.letter) for s, r in zip(labelled, readings, strict=True) if r]
    shapes = {(sample.letter, sample.glyph.cornered()) for sample in learnt}
    return Score(
        Counter((str(sample.letter), str(sample.read_as)) for sample in read),
        unchecked=len(samples) - len(labelled),
        unread=len(labelled) - len(read),
        learnt=sum((s.letter, s.glyph.cornered()) in shapes for s in read) if shapes else 0,
        samples=read,
    )
