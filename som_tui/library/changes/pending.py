"""A change to the samples. It is worked out first, so that storing it holds the lock briefly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.font import FontInfo
from som_tui.library.changes.trainer import Trained, Trainer, learn
from som_tui.library.store.log import LogEntry
from som_tui.library.store.query import Query
from som_tui.library.store.records import Records, learning_order
from som_tui.library.store.store import Store
from som_tui.network.reading import Change
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.network.units import Units

# The most samples that a change relearns at once (about 20 ms). With more, its letters are relearnt
# when the network is next needed.
QUICK_REPLAY = 300


class Edit(NamedTuple):
    """A stored change: the samples and font settings that it removed, and those that it added."""

    before: tuple[Sample, ...] = ()
    after: tuple[Sample, ...] = ()
    infos_before: Mapping[str, FontInfo] = {}
    infos_after: Mapping[str, FontInfo] = {}
    remarks: tuple[str, ...] = ()  # sentences for the person, even if nothing changed
    sequence: int = 0  # the sequence number of the library's newest sample, after the change
    # The kind of character that each font expected next, before and after the change.
    expected_before: Mapping[str, str] = {}
    expected_after: Mapping[str, str] = {}

    def __bool__(self) -> bool:
        return any((self.before, self.after, self.infos_before, self.infos_after))

    def inverse(self) -> "Edit":
        """Return the edit that undoes this one."""
        return Edit(
            before=self.after,
            after=self.before,
            infos_before=self.infos_after,
            infos_after=self.infos_before,
            sequence=self.sequence,
            expected_before=self.expected_after,
            expected_after=self.expected_before,
        )


class PendingEdit:
    """A change that is being worked out. Nothing is stored until `commit` is called."""

    def __init__(self, store: Store, trainer: Trainer, trained: Trained) -> None:
        self._store, self._trainer = store, trainer
        self.network, self._revisions = trained
        with store.reading() as records:
            self._sequence = records.last_sequence()
        self.removed: list[Sample] = []
        self.added: list[Sample] = []
        self.infos: dict[str, FontInfo] = {}  # the new settings of each font
        self.expected: dict[str, str] = {}  # the kind of character that each font is to expect
        # For each letter, how its newest sample changed the network's units.
        self.changes: dict[str, Change] = {}
        self.remarks: list[str] = []
        # `commit` calls this for the log's entries, once the learning is done.
        self.log: Callable[[], Sequence[LogEntry]] = lambda: []

    def stored(self, query: Query, newest: int | None = None) -> list[Sample]:
        with self._store.reading() as records:
            return records.samples(query, newest)

    def stored_infos(self, fonts: Iterable[str]) -> dict[str, FontInfo]:
        with self._store.reading() as records:
            return defaultdict(FontInfo, records.infos(fonts))

    def stored_expected_kinds(self) -> dict[str, str]:
        with self._store.reading() as records:
            return records.expected_kinds()

    def fonts_added_to(self, fonts: Iterable[str], since: int) -> set[str]:
        """Return those of the fonts that hold a sample whose sequence number is past `since`."""
        with self._store.reading() as records:
            names, sequences = records.columns(Query(fonts=tuple(fonts)), "font", "sequence")
        return {name for name, sequence in zip(names, sequences, strict=True) if sequence > since}

    def fonts_by_source(self) -> dict[str, str]:
        with self._store.reading() as records:
            return records.fonts_by_source()

    def file(self, samples: Iterable[Sample], relearnt: Container[str | None] = ()) -> None:
        """Add samples as the library's newest, and have the network learn them.

        Samples of the letters in `relearnt` are not learnt now, as those letters will be relearnt
        whole.
        """
        first = len(self.added)
        for sample in samples:
            self._sequence += 1
            self.added.append(sample._replace(sequence=self._sequence))
        self._learn(sample for sample in self.added[first:] if sample.letter not in relearnt)

    def _learn(self, samples: Iterable[Sample], afresh: Iterable[str] = ()) -> None:
        self.network, changes = learn(self.network, samples, afresh)
        self.changes |= changes

    def commit(self) -> Edit:
        """Store samples, weights and log together. Raise `Conflict` if the samples have changed."""
        old_infos = self.stored_infos(self.infos) if self.infos else {}
        infos = {font: info for font, info in self.infos.items() if info != old_infos[font]}
        if not (self.removed or self.added or infos):
            return Edit(remarks=tuple(self.remarks))
        changed, to_relearn = self._changed_letters()
        with self._store.writing() as records:
            records.replace(self.removed, self.added)
            records.set_infos(infos)
            expected_before = records.set_expected_kinds(self.expected)
            learnt = self._finish_learning(records, changed, to_relearn)
            revisions = {letter: records.revise(letter) for letter in changed}
            for letter, units in learnt.items():
                self._trainer.save(records, letter, revisions[letter], units)
            records.write_log(self.log())
        self._trainer.update(learnt, {letter: revisions[letter] for letter in learnt})
        return Edit(
            before=tuple(self.removed),
            after=tuple(self.added),
            infos_before={font: old_infos[font] for font in infos},
            infos_after=infos,
            remarks=tuple(self.remarks),
            sequence=self._sequence,
            expected_before=expected_before,
            expected_after={font: self.expected[font] for font in expected_before},
        )

    def _changed_letters(self) -> tuple[set[str], set[str]]:
        """Return the letters whose training samples change, and those of them that lose a sample.

        A letter that loses a sample must be relearnt from the start.
        """
        lost, grown = Counter(map(_learning_key, self.removed)), set()
        for key in map(_learning_key, self.added):
            if key in lost:
                lost[key] -= 1
            elif key[0]:
                grown.add(key[0])
        shrunk = {key[0] for key, count in lost.items() if count and key[0]}
        return grown | shrunk, shrunk

    def _finish_learning(
        self, records: Records, changed: set[str], to_relearn: set[str]
    ) -> dict[str, "Units"]:
        """Return the new units of the `changed` letters, but for those too slow to relearn now."""
        revisions = records.revisions()
        # `self.file` has already learnt each letter that was up to date and only gains samples.
        ready = {
            letter
            for letter in self.changes.keys() - to_relearn
            if self._revisions.get(letter) == revisions.get(letter)
        }
        self.changes = {letter: self.changes[letter] for letter in ready}
        stale = [letter for letter in changed - ready if self.network.learns(letter)]
        if stale and sum(records.count(Query(letter)) for letter in stale) <= QUICK_REPLAY:
            samples = (sample for letter in stale for sample in records.samples(Query(letter)))
            self._learn(samples, afresh=stale)
            ready.update(stale)
        return {letter: self.network.units_of(letter) for letter in ready}


def _learning_key(sample: Sample) -> tuple[str | None, object]:
    """Return the letter that a sample trains, and its other fields that affect learning.

    The font's name is not among them, so renaming a font needs no relearning.
    """
    letter = None if sample.donor else sample.letter
    how = sample.read_by, sample.drop, sample.pinned, sample.is_correction, learning_order(sample)
    return letter, how
