"""Reading many samples, each together with the other samples of its font."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from som_tui.characters import kind_of
from som_tui.network.reading import Reading
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Network

CHUNK = 2048  # how many samples are read between two reports of progress


class FontReader:
    """A reader that returns readings in the samples' order, but reads each font as a whole."""

    def __init__(self, samples: Sequence[Sample], sets: Iterable[str | None], most: int) -> None:
        """Group the samples by font, splitting a font of more than `most` samples into parts.

        For each sample, `sets` names the set of characters to read it among, or is None to skip it.
        """
        fonts = defaultdict(list)
        for index, (sample, among) in enumerate(zip(samples, sets, strict=True)):
            if among:
                fonts[sample.font, among].append(index)
        self._samples = samples
        # Each part's set of characters and sample indices, by the index of its first sample.
        self._parts = {
            indices[first]: (among, indices[first : first + most])
            for (_, among), indices in fonts.items()
            for first in range(0, len(indices), most)
        }
        # Readings that were made with an earlier sample of their font, by index, until asked for.
        self._ahead: dict[int, Reading] = {}

    def read(self, network: "Network", indices: range) -> list[Reading | None]:
        """Return the readings of the samples at `indices`, which must follow the last call's."""
        parts = defaultdict(list)
        for among, part in (self._parts.pop(index) for index in indices if index in self._parts):
            parts[among].append(part)
        for among, parts_in_set in parts.items():
            fonts = ([self._samples[index] for index in part] for part in parts_in_set)
            self._ahead.update(
                zip(chain(*parts_in_set), network.read_fonts(fonts, among), strict=True)
            )
        return [self._ahead.pop(index, None) for index in indices]


def read_samples(
    network: "Network",
    samples: Sequence[Sample],
    among: str | None = None,
    progress: Progress = no_progress,
) -> Iterator[Reading]:
    """Read each sample together with the others of its font, ignoring any label that it has."""
    return filter(None, _read(network, samples, [among or "all"] * len(samples), progress))


def read_within_kinds(
    network: "Network", samples: Sequence[Sample], progress: Progress = no_progress
) -> Iterator[Reading | None]:
    """Read each sample among the characters of its label's kind, such as the digits.

    A draft, or a character that the network doesn't know, gets None.
    """
    kinds = (
        kind_of(s.letter) if s.letter and network.knows(s.letter) and not s.donor else None
        for s in samples
    )
    return _read(network, samples, kinds, progress)


def _read(
    network: "Network", samples: Sequence[Sample], sets: Iterable[str | None], progress: Progress
) -> Iterator[Reading | None]:
    reader = FontReader(samples, sets, network.together)
    for first in range(0, len(samples), CHUNK):
        progress("Reading", first, len(samples))
        yield from reader.read(network, range(first, min(first + CHUNK, len(samples))))
