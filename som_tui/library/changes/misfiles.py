"""Finding wrong labels in an import, by reading each labelled glyph before it is learnt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from som_tui.characters import kind_of
from som_tui.library.batch_reading import CHUNK, read_within_kinds
from som_tui.network import shipped_shape
from som_tui.network.reading import Reading
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, printable

if TYPE_CHECKING:
    from som_tui.network.base import Network

TWO_SHAPES = frozenset("ABDEGHQRTabdeghqrt")  # letters whose two cases look nothing alike
FEWEST = 4  # A font's cases count as swapped if at least this many of those letters,
MOSTLY = 0.6  # and at least this share of them, read as their other case.
# A label is doubted if its glyph scores under `WEAK` among the label's kind (such as the digits),
# and over `BETTER` more as a character of another kind.
WEAK, BETTER = 0.55, 0.25
NAMED = 3  # the most fonts that one remark names

_REMARKS = {
    "small": "The small letters of {} are drawn as capitals.",
    "capitals": "The capitals of {} are drawn as small letters.",
}


def swapped_cases(
    samples: Iterable[Sample], progress: Progress = no_progress
) -> list[tuple[str, str]]:
    """Return (font, "small" or "capitals") for each font that draws that case as the other one.

    An untrained network judges, since the library's may have learnt those very letters.
    """
    telling = [sample for sample in samples if sample.letter in TWO_SHAPES and sample.taught]
    judge, verdicts = shipped_shape(), defaultdict(list)
    for chunk in _chunks(telling, progress):
        letters = judge.letters_of(judge.inputs([sample.glyph for sample in chunk]))
        for sample, read_as in zip(chunk, letters, strict=True):
            label = str(sample.letter)
            verdicts[sample.font, kind_of(label)].append(read_as == label.swapcase())
    return [
        font_and_case
        for font_and_case, are_swapped in verdicts.items()
        if sum(are_swapped) >= max(FEWEST, MOSTLY * len(are_swapped))
    ]


def remarks(swapped: Sequence[tuple[str, str]]) -> list[str]:
    """Return sentences that tell the user which fonts draw one case of letters as the other."""
    sentences = []
    for kind, sentence in _REMARKS.items():
        if fonts := [f"'{printable(font)}'" for font, case in swapped if case == kind]:
            more = f" and {len(fonts) - NAMED:,} more" if len(fonts) > NAMED else ""
            sentences.append(sentence.format(", ".join(fonts[:NAMED]) + more))
    return sentences


def first_readings(
    network: "Network",
    samples: Sequence[Sample],
    swapped: Iterable[tuple[str, str]],
    progress: Progress,
) -> list[Reading | None]:
    """Read each sample among the characters of its label's kind, such as the digits.

    Where `swapped` says that a font draws one case as the other, its letters are read among that
    other case. Signs and accented letters get None: the untrained network knows none, and what
    other fonts have taught it would cast doubt on one right label in ten.
    """
    swapped = {key for key in swapped if network.knows("a")}
    as_drawn = {
        index: sample._replace(letter=sample.letter.swapcase())
        if (sample.font, kind) in swapped
        else sample
        for index, sample in enumerate(samples)
        if sample.letter and (kind := kind_of(sample.letter)) != "others"
    }
    results: list[Reading | None] = [None] * len(samples)
    readings = read_within_kinds(network, list(as_drawn.values()), progress)
    for (index, drawn), reading in zip(as_drawn.items(), readings, strict=True):
        results[index] = _in_other_case(reading) if reading and drawn != samples[index] else reading
    return results


def _in_other_case(reading: Reading) -> Reading:
    best = tuple(match._replace(letter=match.letter.swapcase()) for match in reading.best)
    return reading._replace(best=best)


def of_another_kind(
    network: "Network",
    samples: Sequence[Sample],
    readings: Sequence[Reading | None],
    progress: Progress,
) -> set[int]:
    """Return the indices of the samples that are clearly a character of another kind.

    `readings` were made among each label's kind. A K that is labelled 3 can pass there, as the one
    digit that its font lacks, so each weak reading is checked against all characters.
    """
    weak_scores = {
        index: reading.winner.score
        for index, reading in enumerate(readings)
        if reading and reading.winner.score < WEAK and reading.letter == samples[index].letter
    }
    among_all = []
    for chunk in _chunks([samples[index] for index in weak_scores], progress):
        among_all += network.read_all([s.glyph for s in chunk], None, [s.drop for s in chunk])
    return {
        index
        for index, reading in zip(weak_scores, among_all, strict=True)
        if reading.winner.score > weak_scores[index] + BETTER
        and reading.letter.lower() != str(samples[index].letter).lower()
    }


def _chunks(samples: Sequence[Sample], progress: Progress) -> Iterator[Sequence[Sample]]:
    for first in range(0, len(samples), CHUNK):
        progress("Checking", first, len(samples))
        yield samples[first : first + CHUNK]
