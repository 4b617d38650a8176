"""Storing the unfinished drawings, so that they outlive the app, and other apps keep theirs."""

import threading
from typing import Any

from som_tui.drawing import Drawing
from som_tui.editor.work import FIRST_FONT, Place, State, Work
from som_tui.glyph import Glyph
from som_tui.library.records import Records
from som_tui.library.store import Store
from som_tui.sample import Sample

Entries = dict[str, Any]  # "font", "last_filed", and one for each drawing, under its `_key`


class Unfinished:
    """An app writes only the entries that it has changed."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        with store.reading() as records:
            self._saved = _stored(records)  # as this app last read or wrote them

    def load(self) -> tuple[State, int]:
        """The state to start in, at the newest unfinished character, and the id last filed."""
        works = dict(_work(entry) for key, entry in self._saved.items() if key.startswith(":"))
        font = self._saved.get("font", "")
        # Release 3.0 stored no such entry, so there any name but the default counts.
        has_named_font = self._saved.get("has_named_font", font not in ("", FIRST_FONT))
        state = State(named_font=font, works=works, has_named_font=has_named_font)
        letters = [state.letter, *(place.letter for place in works if place.font == state.font)]
        return state._replace(letter=letters[-1]), self._saved.get("last_filed", 0)

    def save(self, state: State, last_filed: int) -> None:
        """Any thread may call this."""
        plain = {"font": state.named_font, "last_filed": last_filed}
        entries = {name: value for name, value in plain.items() if value}
        if state.named_font:
            entries["has_named_font"] = state.has_named_font
        drawn_here = set()
        for place, work in state.works.items():
            if own := work.own:
                entries[_key(place)] = _entry(place, own)
                drawn_here |= {_key(place)} if own.stroke else set()

        def merged(stored: Entries) -> Entries:
            # What another app has written since is that app's to remove.
            done = {key for key, old in self._saved.items() if stored.get(key) == old} - {*entries}
            changed = {key for key, new in entries.items() if new != self._saved.get(key)}
            to_write = {key: entries[key] for key in changed | (drawn_here - {*stored})}
            others = {key: old for key, old in stored.items() if key not in {*done, *to_write}}
            return others | to_write  # The newest go last.

        with self._lock:
            with self._store.reading() as records:
                stored = _stored(records)
            if merged(stored) != stored:
                with self._store.writing() as records:
                    records.set("unfinished", merged(_stored(records)))
                    records.set("drawing", None)
            self._saved = entries


def _stored(records: Records) -> Entries:
    """Releases 1.0 and 2.0 kept their drawings in the setting "drawing"."""
    entries: Entries = records.get("unfinished") or {}
    if not (old := records.get("drawing")):
        return entries
    font = old.get("own_font") or old["font"]
    entries |= {"font": font * (font != FIRST_FONT), "last_filed": old.get("last_filed", 0)}
    for each in filter(None, (old, old.get("editing"))):
        place = Place(each["font"], each["letter"]) if "letter" in each else Place()
        began = Sample(Glyph(), each["font"], id=each["source"]) if each["source"] else None
        if each["glyph"]:
            work = Work(Drawing(Glyph(each["glyph"]), each.get("drop", 0)), began)
            entries[_key(place)] = _entry(place, work)
    return entries


def _key(place: Place) -> str:
    return f":{place.letter}{place.font}"


def _entry(place: Place, work: Work) -> Entries:
    entry: Entries = place._asdict() | {"glyph": work.drawing.glyph.bits, "drop": work.drawing.drop}
    if old := work.began:
        entry["began"] = {"glyph": old.glyph.bits, "font": old.font, "drop": old.drop, "id": old.id}
    return entry


def _work(entry: Entries) -> tuple[Place, Work]:
    began = None
    if old := entry.get("began"):
        began = Sample(Glyph(old["glyph"]), old["font"], drop=old["drop"], id=old["id"])
    drawing = Drawing(Glyph(entry["glyph"]), entry["drop"])
    return Place(entry["font"], entry["letter"]), Work(drawing, began)
