"""The recognition table, which `evaluate` prints and the Score screen shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.errors import UserError
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Network, Reading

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
    unchecked: int  # glyphs left out because nobody has given their letter

    def letters(self) -> list[str]:
        return sorted({letter for letter, _ in self.pairs})

    def tally(self, letter: str | None = None) -> Tally:
        """One letter's, or that of all together."""
        own = [(pair, n) for pair, n in self.pairs.items() if letter in (None, pair[0])]
        return Tally(sum(n for _, n in own), sum(n for pair, n in own if pair[0] == pair[1]))

    def confusions(self) -> list[tuple[str, str, int]]:
        """Letter, what it was read as and how often, the commonest first."""
        wrong = [(letter, read, n) for (letter, read), n in self.pairs.items() if letter != read]
        return sorted(wrong, key=lambda confusion: (-confusion[2], confusion))


def read_samples(
    network: "Network", samples: Sequence[Sample], progress: Progress = no_progress
) -> Iterator["Reading"]:
    for first in range(0, len(samples), CHUNK):
        progress("Reading", first, len(samples))
        yield from network.read_all([sample.glyph for sample in samples[first : first + CHUNK]])


def evaluate(
    network: "Network", samples: Sequence[Sample], progress: Progress = no_progress
) -> tuple[Score, list[Sample]]:
    """Score a file's glyphs. Those that count come back too, each with what it was read as."""
    # A letter that only a network gave doesn't count: it must not mark its own work.
    given = [sample for sample in samples if sample.taught]
    if not given:
        raise UserError("no glyph here comes with its letter, so there is nothing to score")
    readings = read_samples(network, given, progress)
    read = [s._replace(read_as=r.letter) for s, r in zip(given, readings, strict=True)]
    pairs = Counter((str(sample.letter), str(sample.read_as)) for sample in read)
    return Score(pairs, unchecked=len(samples) - len(given)), read
