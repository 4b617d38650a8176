"""Everything that the app and the commands can do to the samples."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec

from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.library import filing
from som_tui.library.evaluation import Score
from som_tui.library.importing import plan_import
from som_tui.library.plan import Edit, Plan
from som_tui.library.query import EVERYTHING, Branch, Grouping, Query
from som_tui.library.records import Conflict, LogEntry
from som_tui.library.store import Store, default_directory
from som_tui.library.trainer import Trainer
from som_tui.network import DEFAULT, NETWORKS
from som_tui.progress import Progress, no_progress
from som_tui.sample import Sample, counted, font_name, printable

if TYPE_CHECKING:
    from som_tui.network.base import Network

ATTEMPTS = 5  # at a change that other programs keep getting in ahead of
P = ParamSpec("P")


def _retried(change: Callable[P, Edit]) -> Callable[P, Edit]:
    """Plan a change again if its samples changed between planning and storing."""

    @wraps(change)
    def retry(*args: P.args, **kwargs: P.kwargs) -> Edit:
        for _ in range(ATTEMPTS):
            try:
                return change(*args, **kwargs)
            except Conflict:
                continue
        raise UserError("another program keeps changing these samples; try again")

    return retry


class Library:
    """The one door to network and disk. Each change returns an `Edit`, empty if it did nothing.

    Any thread may call it, and other programs may use the same directory at the same time.
    """

    def __init__(self, directory: Path | None = None, network: str | None = None) -> None:
        self.store = Store(directory or default_directory())
        self._trainers = {name: Trainer(self.store, name) for name in NETWORKS}
        chosen = self.setting("network")
        self.network_name: str = network or (chosen if chosen in NETWORKS else DEFAULT)

    def network(self, name: str | None = None, progress: Progress = no_progress) -> "Network":
        """The network as all the samples have trained it."""
        return self._trainers[name or self.network_name].current(progress).network

    def latest_network(self) -> "Network | None":
        """The network as last seen, without touching the disk."""
        trained = self._trainers[self.network_name].latest
        return trained.network if trained else None

    def samples(self, query: Query = EVERYTHING, newest: int | None = None) -> list[Sample]:
        with self.store.reading() as records:
            return records.samples(query, newest)

    def font(self, name: str) -> list[Sample]:
        """The samples of a font that a person has named, which must exist."""
        name = font_name(name)
        if samples := self.samples(Query(font=name)):
            return samples
        fonts = {
            printable(branch.name): branch.name for branch in self.branches(EVERYTHING, "font")
        }
        if name in fonts:  # As `list` spells it.
            return self.samples(Query(font=fonts[name]))
        from difflib import get_close_matches

        close = get_close_matches(name, fonts, n=1)
        hint = f"did you mean '{close[0]}'?" if close else "`som-tui list` shows the fonts"
        raise UserError(printable(f"there is no font named '{name}'; {hint}"))

    def ids(self, query: Query, grouping: Grouping) -> list[int]:
        with self.store.reading() as records:
            return records.ids(query, grouping)

    def ids_of(self, wanted: Sequence[Sample]) -> tuple[int, ...]:
        """The samples that have the font and the glyph of any of these."""
        keys = {(sample.font, sample.glyph) for sample in wanted}
        with self.store.reading() as records:
            held = records.samples_of({font for font, _ in keys})
        return tuple(sample.id for sample in held if (sample.font, sample.glyph) in keys)

    def branches(self, query: Query, grouping: Grouping) -> list[Branch]:
        with self.store.reading() as records:
            return records.branches(query, grouping)

    def log(self) -> list[LogEntry]:
        with self.store.reading() as records:
            return records.log()

    def score(self) -> Score:
        """Taught and confirmed samples, each by its first reading."""
        with self.store.reading() as records:
            rows = records.counts(EVERYTHING, "taught", "letter", "read_as")
        pairs = Counter({(letter, read): n for taught, letter, read, n in rows if taught})
        return Score(pairs, unchecked=sum(row[-1] for row in rows) - pairs.total())

    def setting(self, name: str) -> Any:
        """`network`, `drawing`, or `edition`, which changes whenever the samples do."""
        with self.store.reading() as records:
            return records.get(name)

    def remember(self, name: str, value: object) -> None:
        with self.store.writing() as records:
            records.set(name, value)

    @_retried
    def apply(self, glyph: Glyph, font: str) -> Edit:
        """File a glyph under the letter that the network reads, unless its font holds it."""
        sample, plan = Sample(glyph, font_name(font)), self._plan()
        reading = plan.network.read(glyph)
        if self.samples(Query(font=sample.font, glyph=glyph.bits)):
            return Edit()
        sample = filing.applied(sample, plan.network, reading)
        plan.file([sample])
        return plan.commit(
            lambda: [filing.log_entry(sample, reading, plan.changes.get(reading.letter))]
        )

    @_retried
    def teach(self, glyph: Glyph, font: str, letter: str, edited: int = 0) -> Edit:
        """File a glyph as `letter`. `edited` is the id of the sample that it was drawn from."""
        font, plan = font_name(font), self._plan()
        held = self.samples(Query(font=font, glyph=glyph.bits))
        sample = max(
            held, key=lambda s: (s.letter == letter, s.id == edited), default=Sample(glyph, font)
        )
        original = self.samples(Query(ids=(edited,), font=font, letter=letter))
        plan.removed += [replaced for replaced in original if replaced.id != sample.id]
        return self._give_letters(plan, [(sample, letter)])

    @_retried
    def confirm(self, query: Query, letter: str | None = None) -> Edit:
        """Move samples to `letter`, or agree with the letter that each has or was read as."""
        wanted = [(s, letter or s.letter or str(s.read_as)) for s in self.samples(query)]
        wanted = [(s, given) for s, given in wanted if not (s.confirmed and s.letter == given)]
        plan = self._plan(catch_up=False)
        if letter:  # A glyph that its font already has under that letter is merged with it.
            wanted = list({(s.font, s.glyph): (s, given) for s, given in wanted}.values())
            for sample, _ in wanted:
                twins = self.samples(Query(letter, sample.font, glyph=sample.glyph.bits))
                plan.removed += [twin for twin in twins if twin.id != sample.id]
        return self._give_letters(plan, wanted)

    @_retried
    def rename(self, query: Query, font: str) -> Edit:
        """Give samples another font. Where it has the glyph already, the better sample stays."""
        font, plan = font_name(font), self._plan(catch_up=False)
        moving = [sample for sample in self.samples(query) if sample.font != font]
        by_glyph = defaultdict(list)
        for sample in moving + self.samples(Query(font=font)):
            by_glyph[sample.glyph].append(sample)
        for twins in by_glyph.values():
            twins.sort(key=lambda s: (s.taught, s.confirmed, s.sequence))
            kept = list({s.letter: s for s in twins if s.taught}.values()) or twins[-1:]
            plan.removed += [s for s in twins if s.font != font or s not in kept]
            plan.added += [s._replace(font=font) for s in kept if s.font != font]
        return plan.commit()

    @_retried
    def delete(self, query: Query) -> Edit:
        plan = self._plan(catch_up=False)
        plan.removed = self.samples(query)
        return plan.commit(lambda: [filing.summary_entry(plan.removed, "deleted and forgotten")])

    @_retried
    def import_samples(
        self, samples: Sequence[Sample], unlabelled: bool = False, progress: Progress = no_progress
    ) -> Edit:
        """Store all that is new, or nothing."""
        if unlabelled:
            samples = [Sample(sample.glyph, sample.font) for sample in samples]
        self.store.check()
        plan = self._plan(progress=progress)
        with self.store.reading() as records:
            held = records.samples_of({sample.font for sample in samples})
        units = plan.units()
        plan_import(plan, samples, held, progress)
        progress("Storing", 1, 1)
        grown = counted(plan.units() - units, "new unit")
        return plan.commit(lambda: [filing.summary_entry(plan.added, f"imported; {grown}")])

    def repeat(self, edit: Edit, note: str) -> Edit:
        """Make an edit again, or its inverse to undo it. `note` goes in the log.

        It raises `Conflict` if the edit's samples have changed since.
        """
        plan = self._plan(catch_up=False)
        plan.removed, plan.added = list(edit.before), list(edit.after)
        return plan.commit(lambda: [LogEntry(filing.fonts_of(edit.before + edit.after), note)])

    def _plan(self, catch_up: bool = True, progress: Progress = no_progress) -> Plan:
        """Only a first reading has to wait until every letter is relearnt."""
        trainer = self._trainers[self.network_name]
        trained = trainer.current(progress) if catch_up or not trainer.latest else trainer.latest
        return Plan(self.store, trainer, trained)

    def _give_letters(self, plan: Plan, wanted: Sequence[tuple[Sample, str]]) -> Edit:
        """What a person's word does, whether on the grid or in the tree."""
        readings = plan.network.read_all([sample.glyph for sample, _ in wanted])
        plan.removed += [sample for sample, _ in wanted if sample.id]
        plan.file(
            filing.taught(sample, letter, plan.network, reading)._replace(confirmed=True)
            for (sample, letter), reading in zip(wanted, readings, strict=True)
        )

        def log() -> list[LogEntry]:
            if len(wanted) > 1:
                return [filing.summary_entry(plan.added, "confirmed")]
            sample, letter = plan.added[0], wanted[0][1]
            font, text = filing.log_entry(sample, readings[0], plan.changes.get(letter))
            now = plan.network.read(sample.glyph).letter
            return [LogEntry(font, text if now == letter else f"{text}; still reads as {now}")]

        return plan.commit(log)
