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

CHUNK = 2048  # samples between two reports of progress


class FontReader:
    """Reads samples in their order, but each together with the others of its font."""

    def __init__(self, samples: Sequence[Sample], sets: Iterable[str | None], most: int) -> None:
        """`sets` names, for each sample, the characters to read it among; None leaves it unread.

        A font of more than `most` samples is read in parts.
        """
        fonts = defaultdict(list)
        for place, (sample, among) in enumerate(zip(samples, sets, strict=True)):
            if among:
                fonts[sample.font, among].append(place)
        self._samples = samples
        self._parts = {  # by their first places
            places[first]: (among, places[first : first + most])
            for (_, among), places in fonts.items()
            for first in range(0, len(places), most)
        }
        self._ahead: dict[int, Reading] = {}  # by place: read with an earlier sample

    def read(self, network: "Network", places: range) -> list[Reading | None]:
        """Each call goes on from where the last one ended."""
        parts = defaultdict(list)
        for among, part in (self._parts.pop(place) for place in places if place in self._parts):
            parts[among].append(part)
        for among, own in parts.items():
            fonts = ([self._samples[place] for place in part] for part in own)
            self._ahead.update(zip(chain(*own), network.read_fonts(fonts, among), strict=True))
        return [self._ahead.pop(place, None) for place in places]


def read_samples(
    network: "Network",
    samples: Sequence[Sample],
    among: str | None = None,
    progress: Progress = no_progress,
) -> Iterator[Reading]:
    """Read each picture with the others of its font. Its label plays no part."""
    return filter(None, _read(network, samples, [among or "all"] * len(samples), progress))


def read_within_kinds(
    network: "Network", samples: Sequence[Sample], progress: Progress = no_progress
) -> Iterator[Reading | None]:
    """Read each among the kind of its letter. A draft, or a character with no units, gets None."""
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
