"""Keeps a network equal to a replay of the samples, and replays as little as it can."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from som_tui.library.store.query import Query
from som_tui.library.store.records import Records
from som_tui.library.store.store import Store, StoreError
from som_tui.network import untrained
from som_tui.network.reading import Change
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

if TYPE_CHECKING:  # numpy must not delay the first frame.
    from som_tui.network.base import Network
    from som_tui.network.units import Units

BATCH = 128  # samples learnt at once, which bounds memory and lets other threads run
CACHE_LOCK_WAIT = 0.1  # seconds to wait for a lock, when all that is to be saved is a cache


class Trained(NamedTuple):
    """A network, and the revision of each letter that it has learnt."""

    network: "Network"
    revisions: Mapping[str, int]


def trains(sample: Sample, network: "Network") -> bool:
    """A taught sample trains every network; an applied one, only the network that filed it."""
    if sample.letter is None or sample.donor or not network.learns(sample.letter):
        return False
    return sample.taught or sample.read_by == network.name


def learn(
    network: "Network",
    samples: Iterable[Sample],
    afresh: Iterable[str] = (),
    report: Callable[[], None] = lambda: None,
) -> tuple["Network", dict[str, Change]]:
    """Go on learning from samples, in order. The letters `afresh` first go back to their start.

    With the new network comes, for each letter, what its last sample changed. `report` is called
    before each batch.
    """
    by_letter = defaultdict(list)
    for sample in samples:
        if trains(sample, network):
            by_letter[str(sample.letter)].append(sample)
    units, changes = {letter: network.start(letter) for letter in afresh}, {}
    for letter, own in by_letter.items():
        units.setdefault(letter, network.units_of(letter))
        for first in range(0, len(own), BATCH):
            report()
            units[letter], changes[letter] = network.learn(
                units[letter], own[first : first + BATCH]
            )
    return network.with_units(units) if units else network, changes


class Trainer:
    def __init__(self, store: Store, name: str) -> None:
        self.name = name
        self.latest: Trained | None = None  # as last seen; the store may have changed since
        self._store = store
        self._catching_up = threading.Lock()
        self._updating = threading.Lock()

    def current(self, progress: Progress = no_progress) -> Trained:
        """Catch up with the store: load what is saved, and replay what is stale."""
        with self._catching_up:
            network, known = self.latest or Trained(untrained(self.name), {})
            with self._store.reading() as records:
                now = dict.fromkeys(known, 0) | records.revisions()
                changed = [x for x in sorted(now) if now[x] != known.get(x) and network.learns(x)]
                saved = {x: records.weights(self.name, network.fingerprint, x) for x in changed}
            units = {letter: own for letter, data in saved.items() if (own := _loaded(data))}
            stale = [letter for letter in changed if letter not in units]
            for number, letter in enumerate(stale):
                report = partial(progress, "Relearning", number, len(stale))
                report()
                # If it changes meanwhile, so does its revision, and the next call relearns it.
                with self._store.reading() as records:
                    samples = records.samples(Query(letter))
                units[letter] = learn(network, samples, [letter], report)[0].units_of(letter)
            trained = self.update(units, {letter: now[letter] for letter in changed})
            if to_save := [letter for letter in stale if now[letter]]:
                # A cache that can't be written is no reason to stop reading.
                with suppress(StoreError), self._store.writing(CACHE_LOCK_WAIT) as records:
                    for letter in to_save:
                        self.save(records, letter, now[letter], units[letter])
            return trained

    def update(self, units: Mapping[str, "Units"], revisions: Mapping[str, int]) -> Trained:
        with self._updating:
            network, known = self.latest or (untrained(self.name), {})
            if units or not self.latest:
                self.latest = Trained(network.with_units(units), {**known, **revisions})
            return self.latest

    def save(self, records: Records, letter: str, revision: int, units: "Units") -> None:
        fingerprint = untrained(self.name).fingerprint
        records.save_weights(self.name, fingerprint, letter, revision, units.to_bytes())


def _loaded(data: bytes | None) -> "Units | None":
    from som_tui.network.units import Units

    with suppress(ValueError):
        return Units.from_bytes(data) if data else None
    return None
