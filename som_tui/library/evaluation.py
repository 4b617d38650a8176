"""Reading many samples, and the recognition table that `evaluate` and the Score screen show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.characters import character_order, in_set, kind_of
from som_tui.errors import UserError
from som_tui.library.query import EVERYTHING
from som_tui.library.records import Records
from som_tui.network.reading import Reading
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Network

CHUNK = 2048  # samples between two reports of progress


class Tally(NamedTuple):
    given: int
    recognised: int

    @property
    def share(self) -> float:
        return self.recognised / max(self.given, 1)

    @property
    def percent(self) -> str:
        return f"{self.share:.1%}" if self.given else "-"


class Score(NamedTuple):
    pairs: Counter[tuple[str, str]]  # how often each letter was read as each letter
    unchecked: int = 0  # glyphs left out because nobody has given their letter
    unread: int = 0  # glyphs left out because their character had no units, or they are drafts
    learnt: int = 0  # of a file's glyphs that count: those that the network has learnt already
    samples: Sequence[Sample] = ()  # a file's glyphs that count, each with what it was read as

    def letters(self) -> list[str]:
        return sorted({letter for letter, _ in self.pairs}, key=character_order)

    def tally(self) -> Tally:
        """That of all letters together."""
        return Tally(self.pairs.total(), sum(self.pairs[x, x] for x in self.letters()))

    def tallies(self) -> dict[str, Tally]:
        """Every letter's, in order."""
        given = Counter(letter for letter, _ in self.pairs.elements())
        return {x: Tally(given[x], self.pairs[x, x]) for x in self.letters()}

    def confusions(self) -> list[tuple[str, str, int]]:
        """Letter, what it was read as and how often, the commonest first."""
        wrong = [(letter, read, n) for (letter, read), n in self.pairs.items() if letter != read]
        return sorted(wrong, key=lambda confusion: (-confusion[2], confusion))


def of_first_readings(records: Records, among: str) -> Score:
    """The score of a library's own samples."""
    rows = records.counts(EVERYTHING, "taught", "letter", "read_as")
    rows = [row for row in rows if in_set(row[1] or row[2], among)]
    pairs = Counter({(letter, read): n for taught, letter, read, n in rows if taught and read})
    unchecked = sum(n for taught, *_, n in rows if not taught)
    return Score(pairs, unchecked, unread=sum(n for *_, n in rows) - unchecked - pairs.total())


def read_samples(
    network: "Network",
    samples: Sequence[Sample],
    among: str | None = None,
    progress: Progress = no_progress,
) -> Iterator[Reading]:
    """Read each picture. Its label plays no part."""
    for first in range(0, len(samples), CHUNK):
        progress("Reading", first, len(samples))
        chunk = samples[first : first + CHUNK]
        yield from network.read_all([s.glyph for s in chunk], among, [s.drop for s in chunk])


def read_within_kinds(
    network: "Network", samples: Sequence[Sample], progress: Progress = no_progress
) -> Iterator[Reading | None]:
    """Read each among the kind of its letter. A draft, or a character with no units, gets None."""
    for first in range(0, len(samples), CHUNK):
        progress("Reading", first, len(samples))
        chunk, kinds = samples[first : first + CHUNK], defaultdict(list)
        for place, sample in enumerate(chunk):
            if sample.letter and network.knows(sample.letter) and not sample.donor:
                kinds[kind_of(sample.letter)].append(place)
        readings: dict[int, Reading] = {}
        for kind, places in kinds.items():
            found = read_samples(network, [chunk[place] for place in places], kind)
            readings.update(zip(places, found, strict=True))
        yield from map(readings.get, range(len(chunk)))


def evaluate(
    network: "Network", samples: Sequence[Sample], learnt: Sequence[Sample], progress: Progress
) -> Score:
    """Score a file's glyphs. `learnt` is what has trained the network."""
    # A letter that only a network gave may be wrong, so it doesn't count.
    given = [sample for sample in samples if sample.taught]
    if not given:
        raise UserError("no glyph here comes with its letter, so there is nothing to score")
    readings = read_within_kinds(network, given, progress)
    read = [s._replace(read_as=r.letter) for s, r in zip(given, readings, strict=True) if r]
    shapes = {(sample.letter, sample.glyph.cornered()) for sample in learnt}
    return Score(
        Counter((str(sample.letter), str(sample.read_as)) for sample in read),
        unchecked=len(samples) - len(given),
        unread=len(given) - len(read),
        learnt=sum((s.letter, s.glyph.cornered()) in shapes for s in read) if shapes else 0,
        samples=read,
    )
