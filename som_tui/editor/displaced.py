"""Filing an unfinished drawing under Unsure, when another app's drawing takes its place."""

from som_tui.editor.work import Work
from som_tui.font import FontInfo
from som_tui.library.changes.filing import with_notices
from som_tui.library.store.log import LogEntry
from som_tui.library.store.query import UNSURE, Query
from som_tui.library.store.records import Records
from som_tui.network import DEFAULT, recognise
from som_tui.sample import Sample

REMEMBERED = 100  # how many displaced drawings are tracked; only those of running apps matter
FILED = "Another app's drawing took the place of an unfinished one, which is now under Unsure."


class Displaced:
    """The record of drawings that were filed under Unsure when another app's replaced them."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # For each drawing's version, the id of its sample, or 0 if its font had that glyph already.
        self.versions: dict[str, int] = records.get("displaced") or {}

    def file(self, version: str | None, work: Work, font: str) -> None:
        """File a drawing in a font, under Unsure. `version` is None if an old release stored it."""
        records, (glyph, drop) = self._records, work.drawing.picture
        sample_id = 0
        if not records.count(Query(font=font, glyph=glyph.bits)):
            ((letter, _),) = recognise([glyph], "all")
            sample = Sample(glyph, font, read_as=letter, read_by=DEFAULT, drop=drop)
            added = [sample._replace(sequence=records.last_sequence() + 1)]
            records.replace([], added)  # An unsure sample trains nothing, so no network changes.
            sample_id = added[0].id
            if work.draft:
                info = records.infos([font]).get(font, FontInfo())
                records.set_infos({font: with_notices(info, [work.draft.notice])})
            records.write_log([LogEntry(font, FILED)])
        if version:
            self.versions[version] = sample_id
            records.set("displaced", dict(list(self.versions.items())[-REMEMBERED:]))

    def withdraw(self, version: str | None) -> bool:
        """Delete the sample that a version was filed as, and return whether there was one.

        A sample that a person has since given a letter stays.
        """
        ids = (self.versions.get(version or "", 0),)
        if samples := self._records.samples(Query(UNSURE, ids=ids)):
            self._records.replace(samples, [])
        return bool(samples)
