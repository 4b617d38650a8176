"""Keeps a network equal to a replay of the samples, and replays as little as it can."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from som_tui.glyph import LETTERS
from som_tui.library.query import Query
from som_tui.library.records import Records, learning_order
from som_tui.library.store import Store, StoreError
from som_tui.network import untrained
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Change, Network
    from som_tui.network.cluster import Cluster

BATCH = 128  # samples replayed at once: memory stays small, and keys get their turn


class Trained(NamedTuple):
    """A network, and the revision of each letter that it has learnt."""

    network: "Network"
    revisions: Mapping[str, int]


def trains(sample: Sample, network: "Network") -> bool:
    """A taught sample trains every network; an applied one, only the network that filed it."""
    return sample.letter is not None and (sample.taught or sample.read_by == network.name)


def replay(
    network: "Network", letter: str, samples: Iterable[Sample]
) -> tuple["Cluster", "Change | None"]:
    """Learn one letter afresh from its starting units."""
    lessons = sorted((s for s in samples if trains(s, network)), key=learning_order)
    cluster, change = network.start[letter], None
    for first in range(0, len(lessons), BATCH):
        cluster, change = network.learn(cluster, lessons[first : first + BATCH])
    return cluster, change


class Trainer:
    def __init__(self, store: Store, name: str) -> None:
        self.name = name
        self.latest: Trained | None = None  # There at once, but perhaps behind the store.
        self._store = store
        self._catching_up = threading.Lock()
        self._adopting = threading.Lock()

    def current(self, progress: Progress = no_progress) -> Trained:
        """Catch up with the store: load what is saved, and replay what is stale."""
        with self._catching_up:
            trained = self.latest or Trained(untrained(self.name), {})
            with self._store.reading() as records:
                revisions = records.revisions()
            clusters, learnt, unsaved = {}, {}, []
            for number, letter in enumerate(LETTERS):
                if revisions.get(letter, 0) != trained.revisions.get(letter, 0):
                    progress("Relearning", number, len(LETTERS))
                    clusters[letter], learnt[letter], saved = self._fetch(trained.network, letter)
                    if learnt[letter] and not saved:
                        unsaved.append(letter)
            trained = self.adopt(clusters, learnt)
            if unsaved:
                # A cache that can't be written is no reason to stop reading.
                with suppress(StoreError), self._store.writing() as records:
                    now = records.revisions()
                    for letter in unsaved:
                        if now.get(letter) == learnt[letter]:
                            self.save(records, letter, learnt[letter], clusters[letter])
            return trained

    def adopt(self, clusters: Mapping[str, "Cluster"], revisions: Mapping[str, int]) -> Trained:
        with self._adopting:
            network, known = self.latest or (untrained(self.name), {})
            if clusters or not self.latest:
                self.latest = Trained(network.with_clusters(clusters), {**known, **revisions})
            return self.latest

    def save(self, records: Records, letter: str, revision: int, cluster: "Cluster") -> None:
        fingerprint = untrained(self.name).fingerprint
        records.save_weights(self.name, fingerprint, letter, revision, cluster.to_bytes())

    def _fetch(self, network: "Network", letter: str) -> tuple["Cluster", int, bool]:
        """A letter's cluster, its revision, and whether it was found saved."""
        from som_tui.network.cluster import Cluster  # numpy must not delay the first frame.

        with self._store.reading() as records:
            revision = records.revisions().get(letter, 0)
            if saved := records.weights(self.name, untrained(self.name).fingerprint, letter):
                with suppress(ValueError):
                    return Cluster.from_bytes(saved), revision, True
            samples = records.samples(Query(letter=letter))
        return replay(network, letter, samples)[0], revision, False
