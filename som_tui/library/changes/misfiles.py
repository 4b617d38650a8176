"""The first readings of glyphs that come with their characters, which show up wrong labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from som_tui.characters import kind_of
from som_tui.library.batch_reading import CHUNK, read_within_kinds
from som_tui.network import DEFAULT, untrained
from som_tui.network.reading import Reading
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, printable

if TYPE_CHECKING:
    from som_tui.network.base import Network

TWO_SHAPES = frozenset("ABDEGHQRTabdeghqrt")  # letters whose two cases look nothing alike
FEWEST = 4  # of those, to judge a font's case by
MOSTLY = 0.6  # of them must read as their other case
WEAK = 0.55  # A glyph that scores less than this among its kind is out of place
BETTER = 0.25  # if it scores this much more as another kind.
NAMED = 3  # fonts in a remark

_REMARKS = {
    "small": "The small letters of {} are drawn as capitals.",
    "capitals": "The capitals of {} are drawn as small letters.",
}


def swapped_cases(
    samples: Iterable[Sample], progress: Progress = no_progress
) -> list[tuple[str, str]]:
    """Each font and kind whose letters are drawn as their other case.

    The shipped units judge, since a library may have learnt those very letters.
    """
    telling = [sample for sample in samples if sample.letter in TWO_SHAPES and sample.taught]
    judge, swapped = untrained(DEFAULT), defaultdict(list)
    for chunk in _chunks(telling, progress):
        letters = judge.letters_of(judge.inputs([sample.glyph for sample in chunk]))
        for sample, letter in zip(chunk, letters, strict=True):
            given = str(sample.letter)
            swapped[sample.font, kind_of(given)].append(letter == given.swapcase())
    return [key for key, own in swapped.items() if sum(own) >= max(FEWEST, MOSTLY * len(own))]


def remarks(swapped: Sequence[tuple[str, str]]) -> list[str]:
    """A sentence for each kind that `swapped_cases` found."""
    sentences = []
    for kind, sentence in _REMARKS.items():
        if fonts := [f"'{printable(font)}'" for font, own in swapped if own == kind]:
            more = f" and {len(fonts) - NAMED:,} more" if len(fonts) > NAMED else ""
            sentences.append(sentence.format(", ".join(fonts[:NAMED]) + more))
    return sentences


def first_readings(
    network: "Network",
    samples: Sequence[Sample],
    swapped: Iterable[tuple[str, str]],
    progress: Progress,
) -> list[Reading | None]:
    """Read each within its kind, or within the other case if it is drawn as that.

    Signs and accented letters get no reading: no shipped unit knows them, and what other fonts
    have taught would mark one right label in ten.
    """
    swapped = {key for key in swapped if network.knows("a")}
    as_drawn = {
        place: s._replace(letter=s.letter.swapcase()) if (s.font, kind) in swapped else s
        for place, s in enumerate(samples)
        if s.letter and (kind := kind_of(s.letter)) != "others"
    }
    found: list[Reading | None] = [None] * len(samples)
    readings = read_within_kinds(network, list(as_drawn.values()), progress)
    for (place, drawn), reading in zip(as_drawn.items(), readings, strict=True):
        found[place] = _in_other_case(reading) if reading and drawn != samples[place] else reading
    return found


def _in_other_case(reading: Reading) -> Reading:
    best = tuple(match._replace(letter=match.letter.swapcase()) for match in reading.best)
    return reading._replace(best=best)


def of_another_kind(
    network: "Network",
    samples: Sequence[Sample],
    readings: Sequence[Reading | None],
    progress: Progress,
) -> set[int]:
    """The places of those that pass among their own kind, but are clearly another character.

    A K that is labelled 3 would otherwise be read as the one digit that its font lacks.
    """
    weak = {
        place: reading.winner.score
        for place, reading in enumerate(readings)
        if reading and reading.winner.score < WEAK and reading.letter == samples[place].letter
    }
    among_all = []
    for chunk in _chunks([samples[place] for place in weak], progress):
        among_all += network.read_all([s.glyph for s in chunk], None, [s.drop for s in chunk])
    return {
        place
        for place, reading in zip(weak, among_all, strict=True)
        if reading.winner.score > weak[place] + BETTER
        and reading.letter.lower() != str(samples[place].letter).lower()
    }


def _chunks(samples: Sequence[Sample], progress: Progress) -> Iterator[Sequence[Sample]]:
    for first in range(0, len(samples), CHUNK):
        progress("Checking", first, len(samples))
        yield samples[first : first + CHUNK]
