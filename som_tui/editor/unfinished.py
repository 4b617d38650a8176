"""Storing the unfinished drawings, so that they outlive the app.

The store holds one drawing for each `Place`, and several apps may share it. A drawing that loses
its place to another app's is filed under Unsure. If the app that drew it is still running, and goes
on to change, keep or clear it, that app takes the copy out of Unsure again.
"""

import os
import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from som_tui.drawing import Drawing
from som_tui.editor.displaced import Displaced
from som_tui.editor.work import FIRST_FONT, Place, State, Work
from som_tui.glyph import Glyph
from som_tui.library.store.records import Records
from som_tui.library.store.store import Store
from som_tui.sample import Sample, printable

# The setting "unfinished". It holds the current font, the id of the last sample filed, and an entry
# for each drawing, under its `_key`. An entry gets a new random "version" whenever it changes.
Entries = dict[str, Any]
MOST_NAMED = 3  # the most fonts that are named in the note on what an export leaves out


class Unfinished:
    """One app's view of the stored drawings. It writes only the entries that it has changed."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        # A random id for this process. It starts the stamp on each drawing that the process stores,
        # to tell those from the drawings of other running copies of the app.
        self._app = os.urandom(8).hex()
        with store.reading() as records:
            self._saved = _stored(records)  # the entries as this app last read or wrote them

    def load(self) -> tuple[State, int]:
        """Return the editor's saved state, and the id of the last sample that was filed.

        The Font screen is set to the character of the current font's newest unfinished drawing.
        """
        works = dict(map(_work, _drawings(self._saved).values()))
        font, has_named_font = self._saved.get("font", ""), self._saved.get("has_named_font", False)
        state = State(named_font=font, works=works, has_named_font=has_named_font)
        letters = [state.letter, *(place.letter for place in works if place.font == state.font)]
        return state._replace(letter=letters[-1]), self._saved.get("last_filed", 0)

    def save(self, state: State, last_filed: int) -> None:
        """Store whatever has changed since the last save. Any thread may call this."""
        with self._lock:
            entries = self._entries(state, last_filed)
            drawn_here = {
                _key(place)
                for place, work in state.works.items()
                if work.unsaved and work.unsaved.stroke
            }
            if self._needs_writing(entries, drawn_here):
                with self._store.writing() as records:
                    self._write(records, entries, drawn_here)
            self._saved = entries

    def take_back(self, place: Place) -> bool:
        """Delete the backup made when another app overwrote this drawing; False if none exists."""
        with self._lock:
            version = self._saved.get(_key(place), {}).get("version")
            with self._store.reading() as records:
                if version not in Displaced(records).versions:
                    return False
            with self._store.writing() as records:
                return Displaced(records).withdraw(version)

    def _entries(self, state: State, last_filed: int) -> Entries:
        """Return what this app has to store. An unchanged drawing keeps its saved entry."""
        entries: Entries = {"last_filed": last_filed} if last_filed else {}
        if state.named_font:
            entries |= {"font": state.named_font, "has_named_font": state.has_named_font}
        for place, work in state.works.items():
            if work.unsaved:
                entry, saved = _entry(place, work.unsaved), self._saved.get(_key(place))
                if saved and entry == _entry(*_work(saved)):
                    entries[_key(place)] = saved
                else:
                    version = self._app + os.urandom(8).hex()
                    origin = {"version": version, "drawn_in": place.font or state.font}
                    entries[_key(place)] = entry | origin
        return entries

    def _needs_writing(self, entries: Entries, drawn_here: set[str]) -> bool:
        if entries != self._saved:
            return True
        with self._store.reading() as records:
            stored, displaced = _stored(records), Displaced(records)
        return any(_is_lost(entries[key], stored.get(key), displaced) for key in drawn_here)

    def _write(self, records: Records, entries: Entries, drawn_here: set[str]) -> None:
        stored, displaced = _stored(records), Displaced(records)

        def file_under_unsure(entry: Entries) -> None:
            font = entry.get("drawn_in") or entry["font"] or stored.get("font") or FIRST_FONT
            displaced.file(entry.get("version"), _work(entry)[1], font)

        # Release 1.0 or 2.0 may have left a drawing in the place of a later release's.
        for key, entry in _drawings(records.get("unfinished") or {}).items():
            if _differ(entry, stored[key]):
                file_under_unsure(entry)

        for key, saved in self._saved.items():
            if saved != entries.get(key):  # This app has changed it, or has finished with it.
                if _is_drawing(key) and saved.get("version", "").startswith(self._app):
                    displaced.withdraw(saved["version"])
                if stored.get(key) == saved:
                    del stored[key]

        for key, entry in entries.items():
            other = stored.get(key)
            if entry != self._saved.get(key):
                if _is_drawing(key) and other and _differ(entry, other):
                    file_under_unsure(other)
                stored.pop(key, None)
                # Entries are kept in order of age, so the changed one moves to the end.
                stored[key] = entry
            elif key in drawn_here and _is_lost(entry, other, displaced):
                # An app that started later loaded this drawing, and has replaced or removed it.
                if other:
                    file_under_unsure(entry)
                else:
                    stored[key] = entry
        records.set("unfinished", stored)
        records.set("drawing", None)


def left_out_note(store: Store, font: str | None, unsaved: Iterable[Place] = ()) -> str:
    """Return a sentence on the unfinished drawings that an export of a font, or of all, leaves out.

    It is empty if there are none. `unsaved` adds places that the store may not hold.
    """
    with store.reading() as records:
        stored = [_place(entry) for entry in _drawings(_stored(records)).values()]
    letters_by_font = defaultdict(list)
    for place in sorted({*stored, *unsaved}):
        if font in (None, place.font):
            letters_by_font[place.font].append(place.letter)
    on_draw_screen = letters_by_font.pop("", None)
    parts = [f"{' '.join(letters)} in '{name}'" for name, letters in letters_by_font.items()]
    if len(parts) > MOST_NAMED:
        parts[MOST_NAMED:] = ["some in other fonts"]
    if on_draw_screen:
        parts.append("the one on the Draw screen")
    return printable(f"It lacks your unfinished drawings: {', '.join(parts)}.") if parts else ""


def _is_lost(entry: Entries, stored: Entries | None, displaced: Displaced) -> bool:
    """Return whether a drawing is neither stored in its place nor has been filed under Unsure."""
    is_in_place = stored is not None and not _differ(entry, stored)
    return not is_in_place and entry.get("version") not in displaced.versions


def _differ(entry: Entries, other: Entries) -> bool:
    return (entry["glyph"], entry["drop"]) != (other["glyph"], other["drop"])


def _stored(records: Records) -> Entries:
    """Read the stored entries, converting any that an earlier release left."""
    entries: Entries = records.get("unfinished") or {}
    if old := records.get("drawing"):
        entries |= _from_release_2(old)
    if font := entries.get("font"):
        # Release 3.0 didn't store this flag, so any font but the default counts as named.
        entries.setdefault("has_named_font", font != FIRST_FONT)
    return entries


def _from_release_2(old: Entries) -> Entries:
    """Convert the setting "drawing", in which releases 1.0 and 2.0 kept their drawings."""
    font = old.get("own_font") or old["font"]
    entries = {"font": "" if font == FIRST_FONT else font, "last_filed": old.get("last_filed", 0)}
    for drawing in filter(None, (old, old.get("editing"))):
        place = Place(drawing["font"], drawing["letter"]) if "letter" in drawing else Place()
        source = (
            Sample(Glyph(), drawing["font"], id=drawing["source"]) if drawing["source"] else None
        )
        if drawing["glyph"]:
            work = Work(Drawing(Glyph(drawing["glyph"]), drawing.get("drop", 0)), source)
            entries[_key(place)] = _entry(place, work)
    return entries


def _key(place: Place) -> str:
    return f":{place.letter}{place.font}"


def _is_drawing(key: str) -> bool:
    return key.startswith(":")


def _drawings(entries: Entries) -> Entries:
    return {key: entry for key, entry in entries.items() if _is_drawing(key)}


def _place(entry: Entries) -> Place:
    return Place(entry["font"], entry["letter"])


def _entry(place: Place, work: Work) -> Entries:
    """Return a drawing as JSON values. `_work` reads them back."""
    entry: Entries = place._asdict() | {"glyph": work.drawing.glyph.bits, "drop": work.drawing.drop}
    if old := work.source_sample:
        entry["began"] = {"glyph": old.glyph.bits, "font": old.font, "drop": old.drop, "id": old.id}
    if work.draft:
        entry["draft"] = work.draft._asdict() | {"glyph": work.draft.glyph.bits}
    return entry


def _work(entry: Entries) -> tuple[Place, Work]:
    source, draft = None, None
    if old := entry.get("began"):
        source = Sample(Glyph(old["glyph"]), old["font"], drop=old["drop"], id=old["id"])
    if fields := entry.get("draft"):
        # This import is late because it loads numpy, which would slow the app's start.
        from som_tui.library.drafts.drafts import Draft

        draft = Draft(**fields | {"glyph": Glyph(fields["glyph"])})
    return _place(entry), Work(Drawing(Glyph(entry["glyph"]), entry["drop"]), source, draft)
