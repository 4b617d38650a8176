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

# A change that would replay more samples than this (some 20 ms) leaves its letters stale instead.
QUICK_REPLAY = 300


class Edit(NamedTuple):
    """The samples that a change took out and those that it put in, and the same of fonts' infos."""

    before: tuple[Sample, ...] = ()
    after: tuple[Sample, ...] = ()
    infos_before: Mapping[str, FontInfo] = {}
    infos_after: Mapping[str, FontInfo] = {}
    remarks: tuple[str, ...] = ()  # sentences for the person, even if nothing changed
    sequence: int = 0  # of the library's newest sample, once the change was stored
    expected_before: Mapping[str, str] = {}  # by font, the kind of character that it expected
    expected_after: Mapping[str, str] = {}

    def __bool__(self) -> bool:
        return any((self.before, self.after, self.infos_before, self.infos_after))

    def inverse(self) -> "Edit":
        """The edit that undoes this one."""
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
    def __init__(self, store: Store, trainer: Trainer, trained: Trained) -> None:
        self._store, self._trainer = store, trainer
        self.network, self._revisions = trained
        with store.reading() as records:
            self._sequence = records.last_sequence()
        self.removed: list[Sample] = []
        self.added: list[Sample] = []
        self.infos: dict[str, FontInfo] = {}  # by font, as they are to be
        self.expected: dict[str, str] = {}  # by font, the kind of character that it is to expect
        self.changes: dict[str, Change] = {}  # by letter: what its newest sample did
        self.remarks: list[str] = []
        self.log: Callable[[], Sequence[LogEntry]] = lambda: []  # called once the learning is done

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
        """Add these as the newest samples, and learn them but for letters to be `relearnt`."""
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
        held = self.stored_infos(self.infos) if self.infos else {}
        infos = {font: info for font, info in self.infos.items() if info != held[font]}
        if not (self.removed or self.added or infos):
            return Edit(remarks=tuple(self.remarks))
        touched, shrunk = self._changed_letters()
        with self._store.writing() as records:
            records.replace(self.removed, self.added)
            records.set_infos(infos)
            expected_before = records.set_expected_kinds(self.expected)
            learnt = self._finish_learning(records, touched, shrunk)
            revisions = {letter: records.revise(letter) for letter in touched}
            for letter, units in learnt.items():
                self._trainer.save(records, letter, revisions[letter], units)
            records.write_log(self.log())
        self._trainer.update(learnt, {letter: revisions[letter] for letter in learnt})
        return Edit(
            before=tuple(self.removed),
            after=tuple(self.added),
            infos_before={font: held[font] for font in infos},
            infos_after=infos,
            remarks=tuple(self.remarks),
            sequence=self._sequence,
            expected_before=expected_before,
            expected_after={font: self.expected[font] for font in expected_before},
        )

    def _changed_letters(self) -> tuple[set[str], set[str]]:
        """The letters whose training changes, and those of them that do more than gain samples."""
        lost, grown = Counter(map(_learning_key, self.removed)), set()
        for key in map(_learning_key, self.added):
            if key in lost:
                lost[key] -= 1
            elif key[0]:
                grown.add(key[0])
        shrunk = {key[0] for key, count in lost.items() if count and key[0]}
        return grown | shrunk, shrunk

    def _finish_learning(
        self, records: Records, touched: set[str], shrunk: set[str]
    ) -> dict[str, "Units"]:
        """The new units of the touched letters, but for those that are left stale."""
        now = records.revisions()
        # `file` has done all the learning of a letter that was up to date and only gains.
        ready = {x for x in self.changes.keys() - shrunk if self._revisions.get(x) == now.get(x)}
        self.changes = {letter: self.changes[letter] for letter in ready}
        stale = [letter for letter in touched - ready if self.network.learns(letter)]
        if stale and sum(records.count(Query(letter)) for letter in stale) <= QUICK_REPLAY:
            self._learn((s for x in stale for s in records.samples(Query(x))), afresh=stale)
            ready.update(stale)
        return {letter: self.network.units_of(letter) for letter in ready}


def _learning_key(sample: Sample) -> tuple[str | None, object]:
    """The letter that it trains, and all else that learning depends on. Its font is no part."""
    letter = None if sample.donor else sample.letter
    how = sample.read_by, sample.drop, sample.pinned, sample.is_correction, learning_order(sample)
    return letter, how
