"""A change to the samples. It is worked out first, so that storing it holds the lock briefly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from som_tui.library.query import Query
from som_tui.library.records import LogEntry, Records, learning_order
from som_tui.library.store import Store
from som_tui.library.trainer import Trained, Trainer, replay, trains
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.base import Change

# A change that would replay more samples than this (some 20 ms) leaves its letters stale instead.
QUICK_REPLAY = 300


class Edit(NamedTuple):
    """The samples that a change took out, and those that it put in."""

    before: tuple[Sample, ...] = ()
    after: tuple[Sample, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.before or self.after)

    def inverse(self) -> "Edit":
        return Edit(self.after, self.before)


class Plan:
    def __init__(self, store: Store, trainer: Trainer, trained: Trained) -> None:
        self._store, self._trainer = store, trainer
        self.network, self._revisions = trained
        with store.reading() as records:
            self._sequence = records.last_sequence()
        self.removed: list[Sample] = []
        self.added: list[Sample] = []
        self.changes: dict[str, Change | None] = {}  # by letter: what its newest sample did

    def file(self, samples: Iterable[Sample]) -> None:
        """Add these as the newest samples, and learn from them."""
        lessons = defaultdict(list)
        for sample in samples:
            self._sequence += 1
            self.added.append(sample._replace(sequence=self._sequence))
            if sample.letter and trains(sample, self.network):
                lessons[sample.letter].append(self.added[-1])
        clusters = {}
        for letter, own in lessons.items():
            cluster = self.network.clusters[letter]
            clusters[letter], self.changes[letter] = self.network.learn(cluster, own)
        self.network = self.network.with_clusters(clusters)

    def units(self) -> int:
        return sum(len(cluster.born) for cluster in self.network.clusters.values())

    def commit(self, log: Callable[[], Sequence[LogEntry]] = list) -> Edit:
        """Store samples, weights and log together. Raise `Conflict` if the samples have changed."""
        if not (self.removed or self.added):
            return Edit()
        out, into = Counter(map(_lesson, self.removed)), Counter(map(_lesson, self.added))
        shrunk = {letter for letter, *_ in out - into if letter}
        touched = shrunk | {letter for letter, *_ in into - out if letter}
        with self._store.reading() as records:
            seen = records.revisions()
            # `file` has done all the learning of a letter that was up to date and only gains.
            ready = {
                x for x in self.changes.keys() - shrunk if self._revisions.get(x) == seen.get(x)
            }
            quick = self._quick_replays(records, touched - ready)
        self.changes = {letter: self.changes[letter] for letter in ready}
        clusters = {letter: self.network.clusters[letter] for letter in ready}
        for letter, samples in quick.items():
            clusters[letter], self.changes[letter] = replay(self.network, letter, samples)
        self.network = self.network.with_clusters(clusters)
        entries, revised = log(), {}
        with self._store.writing() as records:
            added = records.replace(self.removed, self.added)
            now = records.revisions()
            for letter in touched:
                revision = records.revise(letter)
                # If another program has got in first, these weights lack its samples.
                if letter in clusters and now.get(letter) == seen.get(letter):
                    self._trainer.save(records, letter, revision, clusters[letter])
                    revised[letter] = revision
            records.write_log(entries)
        self._trainer.adopt({letter: clusters[letter] for letter in revised}, revised)
        return Edit(tuple(self.removed), added)

    def _quick_replays(self, records: Records, letters: set[str]) -> dict[str, list[Sample]]:
        """Each letter's samples as they will be; or none, if there are too many to replay now."""
        coming = [sample for sample in self.added if sample.letter in letters]
        sizes = (len(records.ids(Query(letter), "letter")) for letter in letters)
        if any(work > QUICK_REPLAY for work in accumulate(sizes, initial=len(coming))):
            return {}
        gone = {sample.id for sample in self.removed}
        return {
            letter: [sample for sample in records.samples(Query(letter)) if sample.id not in gone]
            + [sample for sample in coming if sample.letter == letter]
            for letter in letters
        }


def _lesson(sample: Sample) -> tuple[str | None, str | None, object]:
    """All of a sample that learning depends on. A change of font alone relearns nothing."""
    return sample.letter, sample.read_by, learning_order(sample)
