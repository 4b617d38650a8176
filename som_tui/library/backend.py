"""The machinery behind `Library`, and the parts of it that only the app and the commands use.

Nothing here checks its arguments: a user's program calls `Library`, which does.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, current_glyphs
from som_tui.glyph import Glyph
from som_tui.library.changes.pending import Edit, PendingEdit
from som_tui.library.changes.trainer import Trainer
from som_tui.library.store.query import Branch, Grouping, Query
from som_tui.library.store.records import Conflict
from som_tui.library.store.store import Store
from som_tui.network import DEFAULT, NETWORKS, recognise, shipped_shape
from som_tui.network.heights import FIRST_KIND, FontContext
from som_tui.sample import Sample

if TYPE_CHECKING:  # These need numpy, so they are imported on first use and not at start-up.
    from som_tui.library.compare.clusters import Clusters
    from som_tui.library.compare.font_table import CachedFontTable, FontTable
    from som_tui.library.drafts.drafts import Draft
    from som_tui.network.base import Network

ATTEMPTS = 5  # how often a change is tried while other programs keep changing the same samples


class Backend:
    """One library's store, a trainer for each network, and the cached table of its fonts."""

    def __init__(self, directory: Path) -> None:
        self.store = Store(directory)
        self.store.repair_rows()
        self.trainers = {name: Trainer(self.store, name) for name in NETWORKS}
        remembered = str(self.setting("network"))
        self.network_name = remembered if remembered in NETWORKS else DEFAULT
        # The glyphs of the font that was last read, under its name and the samples' revision.
        self._last_font: dict[tuple[str, int | None], dict[str, Sample]] = {}

    def latest_network(self) -> "Network | None":
        """Return the network as it was last loaded, if it has been, without touching the disk."""
        trained = self.trainers[self.network_name].latest
        return trained.network if trained else None

    def setting(self, name: str) -> Any:
        """Return a stored setting, such as "network", or None if it has never been stored."""
        with self.store.reading() as records:
            return records.get(name)

    def remember(self, name: str, value: object) -> None:
        """Store a setting, whose value may be anything that JSON can hold."""
        with self.store.writing() as records:
            records.set(name, value)

    def revision(self) -> int | None:
        """Return a number that changes whenever the samples do. A new library has None."""
        with self.store.reading() as records:
            return records.samples_revision()

    def samples(self, query: Query, newest: int | None = None) -> list[Sample]:
        """Return the samples that match a query, oldest first. `newest` limits their number."""
        with self.store.reading() as records:
            return records.samples(query, newest)

    def branches(self, query: Query, grouping: Grouping) -> list[Branch]:
        """Count the samples that match a query, for each letter or for each font."""
        with self.store.reading() as records:
            return records.branches(query, grouping)

    def font(self, name: str) -> Font:
        """Return a font with its current glyphs. A font that doesn't exist has none.

        One key press asks for the same font several times, so the last font's glyphs are cached.
        """
        with self.store.reading() as records:
            revision, infos = records.samples_revision(), records.infos([name])
            glyphs = self._last_font.get((name, revision))
            if glyphs is None or revision is None:
                glyphs = current_glyphs(records.samples(Query(font=name)))
                self._last_font = {(name, revision): glyphs}
        return Font(name, dict(glyphs), infos.get(name, FontInfo()))

    def font_context(self, name: str) -> FontContext:
        """Return the kind of character that a font expects next, and the heights of its letters."""
        with self.store.reading() as records:
            expected = records.expected_kinds().get(name, FIRST_KIND)
        return FontContext.of(self.font(name), expected)

    def better_case(self, glyph: Glyph, letter: str, drop: int, font: str) -> str | None:
        """Return the other case of a letter if a glyph clearly suits that better, or else None.

        Call this before the glyph is taught, since teaching it can change the font's heights.
        """
        return shipped_shape().better_case(letter, glyph, drop, FontContext.of(self.font(font)))

    def remark(self, name: str) -> str:
        """Return a sentence if a font's small letters are drawn as capitals, or the reverse."""
        from som_tui.library.changes import misfiles

        swapped = misfiles.swapped_cases(self.font(name).glyphs.values())
        return " ".join(misfiles.remarks(swapped))

    @cached_property
    def _cached_font_table(self) -> "CachedFontTable":
        from som_tui.library.compare.font_table import CachedFontTable

        return CachedFontTable(self.store)

    def font_table(self) -> "FontTable":
        """Return every font's current glyphs as arrays: the same object until a font changes."""
        return self._cached_font_table.current()

    def families(self) -> tuple["FontTable", "Clusters"]:
        """Return the table of fonts, and their families, whose members are rows of that table."""
        from som_tui.library.compare.clusters import families

        table = self.font_table()
        return table, families(table)

    def drafts(self, font: Font, letters: Iterable[str], choices: int) -> dict[str, list["Draft"]]:
        """Return, for each letter, up to `choices` glyphs of like fonts that would suit a font."""
        from som_tui.library.drafts.drafts import drafts, with_notice

        def read_as_capitals(glyphs: Sequence[Glyph]) -> list[str]:
            return [letter for letter, _ in recognise(glyphs, "capitals")]

        offers = drafts(font, self.font_table(), list(letters), choices, read_as_capitals)
        with self.store.reading() as records:
            infos = records.infos({draft.donor for ranked in offers.values() for draft in ranked})
        return {
            letter: [with_notice(draft, infos) for draft in ranked]
            for letter, ranked in offers.items()
        }

    def draftable(self, font: Font, letters: Iterable[str]) -> list[str]:
        """Return those of the letters for which `drafts` would offer a glyph."""
        from som_tui.library.drafts.drafts import draftable

        return draftable(font, self.font_table(), list(letters))

    def new_edit(self, catch_up: bool = False) -> PendingEdit:
        """Begin a change. One that depends on a reading needs `catch_up`, which relearns first."""
        trainer = self.trainers[self.network_name]
        trained = trainer.current() if catch_up or not trainer.latest else trainer.latest
        return PendingEdit(self.store, trainer, trained)

    def change(self, work_out: Callable[[PendingEdit], None], catch_up: bool = False) -> Edit:
        """Work out a change and store it. Start again if another program changed its samples."""
        for _ in range(ATTEMPTS):
            edit = self.new_edit(catch_up)
            work_out(edit)
            with suppress(Conflict):
                return edit.commit()
        raise UserError("another program keeps changing these samples; try again")
