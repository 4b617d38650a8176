"""Saving an unfinished drawing as an unsure sample when another running app overwrites it."""

from som_tui.editor.work import Work
from som_tui.font import FontInfo
from som_tui.library.changes.filing import with_notices
from som_tui.library.store.log import LogEntry
from som_tui.library.store.query import UNSURE, Query
from som_tui.library.store.records import Records
from som_tui.network import DEFAULT, recognise
from som_tui.sample import Sample

REMEMBERED = 100  # how many overwritten drawings are tracked; only those of running apps matter
FILED = "Another app's drawing took the place of an unfinished one, which is now under Unsure."


class Displaced:
    """The unfinished drawings that another running app overwrote, now kept as unsure samples."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # Maps the random id of each overwritten drawing to the id of the sample that it was saved
        # as, or to 0 if its font had that glyph already.
        self.versions: dict[str, int] = records.get("displaced") or {}

    def file(self, version: str | None, work: Work, font: str) -> None:
        """Save a drawing as an unsure sample. `version` is its random id, if it has one."""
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
        """Delete the sample saved from the drawing with this id; return whether there was one.

        A sample that a person has since given a letter stays.
        """
        ids = (self.versions.get(version or "", 0),)
        if samples := self._records.samples(Query(UNSURE, ids=ids)):
            self._records.replace(samples, [])
        return bool(samples)
