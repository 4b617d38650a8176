"""One run of the app: the drawing, and the steps that undo and redo walk through.

Nothing here knows Textual. Methods that use the library wait for the disk, so the app calls them
in a thread.
"""

import threading
from typing import Any, NamedTuple

from som_tui.drawing import Drawing
from som_tui.glyph import Glyph
from som_tui.library import Conflict, Edit, Library, Query
from som_tui.sample import Sample, counted, font_name


class Step(NamedTuple):
    what: str  # as in "Undid the stroke"
    edit: Edit
    drawings: tuple[Drawing, Drawing] | None  # before and after, if it changed the drawing

    def inverse(self) -> "Step":
        return Step(self.what, self.edit.inverse(), self.drawings and self.drawings[::-1])


class Outcome(NamedTuple):
    message: str
    sample: Sample | None = None  # for the tree to select


class Session:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.drawing = Drawing()
        self.last_filed = 0  # its id
        if saved := self._stored():
            self.drawing = Drawing(Glyph(saved["glyph"]), saved["font"], saved["source"])
            self.last_filed = saved["last_filed"]
        self._saved, self._saving = self._draft(), threading.Lock()
        self._done: list[Step] = []
        self._undone: list[Step] = []

    def save(self) -> None:
        """Store the drawing if it has changed, or if another app has stored a blank over it."""
        with self._saving:
            draft = self._draft()
            if draft != self._saved or (draft["glyph"] and not self._stored().get("glyph")):
                self.library.remember("drawing", draft)
                self._saved = draft

    def _stored(self) -> dict[str, Any]:
        return self.library.setting("drawing") or {}

    def _draft(self) -> dict[str, object]:
        glyph, font, source, *_ = self.drawing
        return {"glyph": glyph.bits, "font": font, "source": source, "last_filed": self.last_filed}

    def record(self, what: str, edit: Edit | None = None, drawing: Drawing | None = None) -> None:
        """Take note of an edit that is stored, of a new drawing, or of both as one step."""
        before, self.drawing = self.drawing, drawing or self.drawing
        drawings = None if before.same_work(self.drawing) else (before, self.drawing)
        if edit or drawings:
            self._done.append(Step(what, edit or Edit(), drawings))
            self._undone.clear()

    def continue_stroke(self, start: Drawing, drawing: Drawing) -> None:
        """A drag of the mouse is one step, from the drawing as it stood at the `start`."""
        if self._done and (last := self._done[-1].drawings) and last[0] is start:
            self._done.pop()
            self.drawing = start
        elif self.drawing.same_work(start):
            self.drawing = start
        self.record("the stroke", drawing=drawing)

    def undo(self) -> Outcome:
        return self._take_back(self._done, self._undone, "undo", "undid")

    def redo(self) -> Outcome:
        return self._take_back(self._undone, self._done, "redo", "redid")

    def _take_back(self, source: list[Step], sink: list[Step], do: str, did: str) -> Outcome:
        if not source:
            return Outcome(f"Nothing to {do}.")
        step = source[-1].inverse()
        try:
            if step.edit:
                self.library.repeat(step.edit, f"{did} {step.what}")
        except Conflict:
            source.pop()
            return Outcome(f"Can't {do} {step.what}: its samples were changed elsewhere. Skipped.")
        source.pop()
        sink.append(step)
        if step.drawings:
            self.drawing = step.drawings[1]._replace(tool=self.drawing.tool, down=False)
        restored = step.edit.after
        return Outcome(f"{did.title()} {step.what}.", restored[0] if len(restored) == 1 else None)

    def forecast(self) -> str:
        """What applying the drawing would do."""
        glyph, font, *_ = self.drawing
        reading = self.library.network().read(glyph)
        letter = reading.letter
        if not reading.sure:
            return f"It may be {letter}, but will be filed under Unsure."
        has = "already has one" if self._count(font, letter) else f"has no {letter}"
        return f"It will be filed as {letter}. '{font}' {has}."

    def _count(self, font: str, letter: str) -> int:
        return len(self.library.ids(Query(letter, font), "font"))

    def apply(self, name: str) -> Outcome:
        glyph, font = self.drawing.glyph, font_name(name)
        if not (edit := self.library.apply(glyph, font)):
            self.record("the clear", drawing=Drawing(font=font))
            held = next(iter(self.library.samples(Query(font=font, glyph=glyph.bits))), None)
            where = f" under {held.letter or 'Unsure'}" if held else ""
            return Outcome(f"'{font}' already has this drawing{where}, so nothing changed.", held)
        sample = self._filed("the apply", edit)
        if not sample.letter:
            return Outcome(f"Filed under Unsure in '{font}'. Press t and its letter.", sample)
        return Outcome(f"Filed as {sample.letter} in '{font}'. If wrong, t corrects it.", sample)

    def teach(self, letter: str) -> Outcome:
        glyph, font, source, *_ = self.drawing
        edit = self.library.teach(glyph, font, letter, source)
        sample = self._filed(f"teaching {letter}", edit)
        notes = [
            f"It replaces the {letter} that you edited."
            if old.glyph != glyph
            else f"It moved from {old.letter or 'Unsure'}."
            for old in edit.before
            if (old.glyph, old.letter) != (glyph, letter)
        ]
        if (number := self._count(font, letter)) > 1:
            notes.append(f"The font has {number} of them; BDF and C will take this one.")
        return Outcome(" ".join([f"Taught as {letter} in '{font}'.", *notes]), sample)

    def _filed(self, what: str, edit: Edit) -> Sample:
        (sample,) = edit.after
        self.record(what, edit, Drawing(font=sample.font))
        self.last_filed = sample.id
        return sample

    def confirm(self, query: Query, letter: str | None = None) -> Outcome:
        edit = self.library.confirm(query, letter)
        self.record(f"the move to {letter}" if letter else "the confirmation", edit)
        if not edit:
            return Outcome("Confirmed already.")
        if len(edit.after) > 1:
            unsure = sum(sample.letter is None for sample in edit.before)
            how = f" as {letter}" if letter else f", {unsure} by the best guess" if unsure else ""
            return Outcome(f"Confirmed {counted(len(edit.after), 'sample')}{how}. z undoes it.")
        (sample,) = edit.after
        verb = "Moved to" if letter and edit.before[-1].letter != letter else "Confirmed as"
        return Outcome(f"{verb} {sample.letter} in '{sample.font}'.", sample)

    def rename(self, query: Query, name: str) -> Outcome:
        font = font_name(name)
        merging = self.library.ids(Query(font=font), "font")
        if not (edit := self.library.rename(query, font)):
            return Outcome("The name is as it was.")
        in_hand = query.font == self.drawing.font
        self.record("the renaming", edit, self.drawing._replace(font=font) if in_hand else None)
        moved = counted(sum(sample.font != font for sample in edit.before), "sample")
        message = f"Merged {moved} into '{font}'." if merging else f"Renamed {moved} to '{font}'."
        return Outcome(message, edit.after[0] if edit.after else None)

    def delete(self, query: Query) -> Outcome:
        edit = self.library.delete(query)
        gone = counted(len(edit.before), "sample")
        self.record(f"deleting {gone}", edit)
        return Outcome(f"Deleted and forgot {gone}. z undoes it.")
