"""Keeping a network as if it had learnt all the stored samples in order, with little relearning."""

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
CACHE_LOCK_WAIT = 0.1  # seconds to wait for the store's lock before not caching the weights


class Trained(NamedTuple):
    """A network, and for each letter the revision (version number) of the samples it has learnt."""

    network: "Network"
    revisions: Mapping[str, int]


def trains(sample: Sample, network: "Network") -> bool:
    """Return whether a network learns from a sample.

    A taught sample trains every network. One that a network filed by itself trains only that
    network. Drafts and unsure samples train none.
    """
    if sample.letter is None or sample.donor or not network.learns(sample.letter):
        return False
    return sample.taught or sample.read_by == network.name


def learn(
    network: "Network",
    samples: Iterable[Sample],
    afresh: Iterable[str] = (),
    report: Callable[[], None] = lambda: None,
) -> tuple["Network", dict[str, Change]]:
    """Return the network after it learns the samples in order, and each letter's last change.

    The letters in `afresh` are first reset to their untrained units. `report` is called before each
    batch.
    """
    by_letter = defaultdict(list)
    for sample in samples:
        if trains(sample, network):
            by_letter[str(sample.letter)].append(sample)
    units, changes = {letter: network.start(letter) for letter in afresh}, {}
    for letter, letter_samples in by_letter.items():
        units.setdefault(letter, network.units_of(letter))
        for first in range(0, len(letter_samples), BATCH):
            report()
            units[letter], changes[letter] = network.learn(
                units[letter], letter_samples[first : first + BATCH]
            )
    return network.with_units(units) if units else network, changes


class Trainer:
    """The keeper of one network, which brings it up to date with the samples in a store."""

    def __init__(self, store: Store, name: str) -> None:
        self.name = name
        # The network as last trained. The store may have changed since.
        self.latest: Trained | None = None
        self._store = store
        self._catching_up = threading.Lock()
        self._updating = threading.Lock()

    def current(self, progress: Progress = no_progress) -> Trained:
        """Return the network, up to date with the store.

        A letter whose samples have changed takes its cached weights, or else is relearnt.
        """
        with self._catching_up:
            network, learnt_revisions = self.latest or Trained(untrained(self.name), {})
            with self._store.reading() as records:
                revisions = dict.fromkeys(learnt_revisions, 0) | records.revisions()
                changed = {
                    letter: revision
                    for letter, revision in sorted(revisions.items())
                    if revision != learnt_revisions.get(letter) and network.learns(letter)
                }
                cache = {
                    letter: records.weights(self.name, network.fingerprint, letter)
                    for letter in changed
                }
            units = {letter: loaded for letter in cache if (loaded := _loaded(cache[letter]))}
            stale = [letter for letter in changed if letter not in units]
            for number, letter in enumerate(stale):
                report = partial(progress, "Relearning", number, len(stale))
                report()
                # If another program changes this letter's samples meanwhile, the letter gets a new
                # revision, so the next call relearns it.
                with self._store.reading() as records:
                    samples = records.samples(Query(letter))
                units[letter] = learn(network, samples, [letter], report)[0].units_of(letter)
            trained = self.update(units, changed)
            if to_save := [letter for letter in stale if revisions[letter]]:
                # The saved weights are only a cache, so a failure to write them is ignored.
                with suppress(StoreError), self._store.writing(CACHE_LOCK_WAIT) as records:
                    for letter in to_save:
                        self.save(records, letter, revisions[letter], units[letter])
            return trained

    def update(self, units: Mapping[str, "Units"], revisions: Mapping[str, int]) -> Trained:
        """Replace some letters' units in the latest network, and note their samples' revisions."""
        with self._updating:
            network, known = self.latest or (untrained(self.name), {})
            if units or not self.latest:
                self.latest = Trained(network.with_units(units), {**known, **revisions})
            return self.latest

    def save(self, records: Records, letter: str, revision: int, units: "Units") -> None:
        fingerprint = untrained(self.name).fingerprint
        records.save_weights(self.name, fingerprint, letter, revision, units.to_bytes())


def _loaded(data: bytes | None) -> "Units | None":
    """Return the units that `data` holds, or None if it is missing or damaged."""
    from som_tui.network.units import Units

    with suppress(ValueError):
        return Units.from_bytes(data) if data else None
    return None
