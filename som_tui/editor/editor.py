"""The editor, which holds the current font, the drawings and the undo history.

The editor makes every change, and the screens only read it. To "keep" a drawing on the Font screen
is to file it as its font's glyph for a character. These are the rules:

1. `keep` files the drawing. So does `leave`, if the person has drawn on it since the app started.
   Nothing else does: not starting the app, undoing, or being killed.
2. A drawing that isn't kept stays unfinished. There is one for each font and character, and one
   for the Draw screen.
3. Once a keep is undone, the drawing is kept again only by `keep`, or after a new stroke.
4. An edit replaces only the glyph that it was started from. Any other stays as a spare.
5. Undo and redo go to the screen and the character that they change.

`draw`, `start_afresh`, `display` and `add_to_log` never touch the disk. The other changes may wait
for it, and must run one at a time.
"""

import threading
from contextlib import suppress
from typing import NamedTuple

from som_tui.drawing import Drawing
from som_tui.editor.unfinished import Unfinished
from som_tui.editor.work import Place, State, Work
from som_tui.font import Font, current_glyphs
from som_tui.glyph import Glyph
from som_tui.library import Conflict, Edit, Library, LogEntry, Query, StoreError
from som_tui.network.heights import FontContext
from som_tui.sample import Sample, counted


class Outcome(NamedTuple):
    """The message that reports a change, and the sample or font that the tree should select."""

    message: str = ""
    select: Sample | str | None = None


class Step(NamedTuple):
    """One entry of the undo history: a change to the library, to the editor's state, or to both."""

    what: str  # its name in a message, such as "the stroke" in "Undid the stroke."
    edit: Edit
    before: State
    after: State

    def inverse(self) -> "Step":
        return Step(self.what, self.edit.inverse(), before=self.after, after=self.before)


class Editor:
    def __init__(self, library: Library) -> None:
        self.library, self._unfinished = library, Unfinished(library.store)
        self.state, self.last_filed = self._unfinished.load()
        # Copies of what is stored, as `refresh` last read it, so that a stroke needs no disk.
        self.font = Font(self.state.font, {})
        # each font's letter heights, and whether it expects capitals, small letters or digits
        self._contexts: dict[str, FontContext] = {}
        self._source: Sample | None = None
        self._source_id = 0  # the id that `_source` was fetched by, even if no sample has it now
        self.log: list[LogEntry] = []
        self.revision: object = ()  # the store's version at the last `refresh`, or () to force one
        self._unsaved_log: list[LogEntry] = []
        self._log_lock = threading.Lock()
        self._strokes = 0  # how many strokes were drawn since the app started
        self._strokes_at_last_keep = 0
        # The state after the latest stroke of a drag, or None if no drag is under way.
        self._drag_state: State | None = None
        self._done: list[Step] = []
        self._undone: list[Step] = []

    # The drawing on the grid

    @property
    def work(self) -> Work:
        """The drawing on the grid, with its origin.

        On the Font screen, a character that has not been drawn on shows its font's current glyph.
        """
        place = self.state.place
        work = self.state.works.get(place, Work())
        if not place.letter or work.stroke or work.draft or work.unsaved:
            return work
        current = self.font.glyphs.get(place.letter)
        picture = (current.glyph, current.drop) if current else (Glyph(), 0)
        return Work(work.drawing.showing(*picture), source_sample=current)

    @property
    def drawing(self) -> Drawing:
        return self.work.drawing

    @property
    def is_drawn_on(self) -> bool:
        """Whether the drawing has changed since it was put in its font, so leaving saves it."""
        return self.work.is_original and self.work.stroke > self._strokes_at_last_keep

    @property
    def target_font(self) -> str:
        """The name of the font in which the drawing would be filed.

        That is the current font. While there is none, an edited sample goes back to its font.
        """
        source = self.work.source_sample
        return source.font if source and not self.state.named_font else self.state.font

    @property
    def context(self) -> FontContext:
        """The letter heights of `target_font`, and the kind of character that it expects next."""
        return self._contexts.get(self.target_font, FontContext())

    @property
    def source_id(self) -> int:
        """The id of the sample of which the drawing is an edit, or 0 if there is none."""
        return self.work.source_sample.id if self.work.source_sample else 0

    @property
    def source(self) -> Sample | None:
        """The stored sample of which the drawing is an edit, if that is in `target_font`."""
        source = self._source if self._source_id == self.source_id else self.work.source_sample
        return source if source and source.font == self.target_font else None

    def unfinished(self) -> list[Place]:
        """Return the font and character of each unfinished drawing of the Font screen."""
        works = self.state.works
        return [place for place in works if place.letter and works[place].unsaved]

    def refresh(self) -> bool:
        """Read again what the screens need from the library. Return whether any of it was stale."""
        library, source_id = self.library, self.source_id
        revision: object = library.backend.revision()
        fonts = {self.state.font, self.target_font}
        has_changed = revision != self.revision
        lacks_context = not fonts <= self._contexts.keys()
        if has_changed or lacks_context:
            self._contexts = {font: library.backend.font_context(font) for font in fonts}
        if has_changed or source_id != self._source_id:
            samples = library.samples(Query(ids=(source_id,))) if source_id else []
            self._source, self._source_id = next(iter(samples), None), source_id
        if has_changed:
            self.font = library.font(self.state.font, missing_ok=True)
            with self._log_lock:
                self.log = library.log() + self._unsaved_log
            self.revision = revision
        return has_changed or lacks_context

    def save(self) -> None:
        """Store the unfinished drawings and new log messages. Any thread may call this."""
        self._unfinished.save(self.state, self.last_filed)
        # A message is not worth a wait or an error. If the store is busy, the next save writes it.
        with self._log_lock, suppress(StoreError):
            if entries := self._unsaved_log.copy():
                with self.library.store.writing(wait=0) as records:
                    records.write_log(entries)
                del self._unsaved_log[: len(entries)]

    def add_to_log(self, message: str) -> None:
        """Add a message to the log without touching the disk. `save` stores it."""
        entry = LogEntry("", message)
        self._unsaved_log.append(entry)
        self.log = [*self.log, entry]

    def take_back_from_unsure(self) -> bool:
        """Delete the backup made when another app overwrote this drawing; False if none exists."""
        return self._unfinished.take_back(self.state.place)

    # Drawing

    def draw(self, what: str, drawing: Drawing, dragging: bool = False) -> None:
        """Replace the drawing after a stroke, or after a move of the cursor.

        A stroke is a step to undo, named `what`. Consecutive calls with `dragging`, made while the
        pen or a mouse button is down, share one step.
        """
        work = self.work._replace(drawing=drawing)
        is_stroke = drawing.picture != self.drawing.picture
        continues_drag = dragging and self.state is self._drag_state
        if is_stroke and continues_drag:
            self.state = self._done.pop().before
        if is_stroke:
            self._strokes += 1
            self._put(what, work._replace(stroke=self._strokes, covered=None))
        else:
            self.state = self.state.holding(work)
        self._drag_state = self.state if dragging and (is_stroke or continues_drag) else None

    def start_afresh(self, what: str, glyph: Glyph) -> None:
        """Replace the whole picture, as clearing or pasting does.

        On the Draw screen, the drawing then stops being an edit of the sample that was displayed.
        """
        drawing = self.drawing.showing(glyph)
        if self.state.place.letter or not self.work.source_sample:
            self.draw(what, drawing)
        else:
            self._put(what, Work(drawing, covered=self.work.covered if glyph.blank else None))

    def display(self, what: str, work: Work) -> str:
        """Show a stored or suggested glyph on the grid. Return a message if that hides a drawing.

        Leaving doesn't keep what is displayed. The hidden drawing stays unfinished until the next
        stroke.
        """
        covers = self.work.is_original and not self.work.covered
        self._put(what, work._replace(covered=self.work.unsaved))
        return "z brings your own drawing back." if covers else ""

    def _put(self, what: str, work: Work) -> None:
        self._add_step(what, Edit(), self.state.holding(work))

    # Putting the drawing in its font

    def keep(self, spare: bool = False) -> Outcome:
        """Make the drawing its font's current glyph. With `spare`, the old one isn't deleted."""
        work, (font, letter) = self.work, self.state.place
        glyph, drop = work.drawing.picture
        if not (letter and (work.is_original or work.shows(work.draft))):
            return Outcome()
        to_replace = work.source_sample.glyph if work.source_sample and not spare else Glyph()
        earlier = current_glyphs(self.library.samples(Query(letter, font))).get(letter)
        edit = self.library.keep(glyph, font, letter, drop, work.draft, began=to_replace)
        self._strokes_at_last_keep = self._strokes
        self.record(f"keeping {letter}", edit, self.state.holding(None))
        if edit and earlier and earlier not in edit.before:
            return Outcome(f"Kept your {letter}. The font had another, which stays as a spare.")
        if not edit:
            return Outcome()
        how_to_undo = "; z brings the old one back" if earlier else "; z takes it back"
        return Outcome(f"Kept your {letter} in '{font}'{'' if spare else how_to_undo}.")

    def leave(self, spare: bool = False) -> Outcome:
        """Leave the Font screen's character, saving it in the font if the person has drawn on it.

        Otherwise an unfinished drawing stays unfinished, and a blank grid or a draft is dropped.
        """
        if not self.state.place.letter:
            return Outcome()
        if self.is_drawn_on:
            return self.keep(spare)
        if unsaved := self.work.unsaved:
            unsaved = unsaved._replace(drawing=Drawing(*unsaved.drawing.picture), stroke=0)
        self.state = self.state.holding(unsaved)
        return Outcome()

    def go(self, tab: str, letter: str = "") -> Outcome:
        """Leave the drawing, and go to a screen or a character.

        The editor goes there even if the store refuses the drawing, which then stays unfinished.
        """
        try:
            return self.leave()
        finally:
            self.state = self.state._replace(tab=tab, letter=letter or self.state.letter)

    def open_font(self, name: str, original: Font | str | None = None) -> Outcome:
        """Go to a font that the person has named. From now on, filing won't ask for one.

        A new font starts empty, or as a copy of `original`, which is a font or a font's name.
        """
        outcome = self.leave()
        if isinstance(original, str):
            original = self.library.font(original)
        edit = self.library.copy_font(original, name) if original else Edit()
        state = self.state._replace(named_font=name, has_named_font=True)
        self.record("the new font" if original else "the change of font", edit, state)
        return outcome

    def visit_font(self, name: str) -> Outcome:
        """Go to a font that the person has only selected, which doesn't count as naming one."""
        outcome = self.leave()
        self.record("the change of font", Edit(), self.state._replace(named_font=name))
        return outcome

    def quit(self) -> Outcome:
        """Save before quitting. That can't be undone, so a replaced glyph stays in the library."""
        outcome = self.leave(spare=True)
        self.save()
        return outcome

    # History

    def record(self, what: str, edit: Edit, state: State | None = None) -> Edit:
        """Add an edit that the library has stored, and any new state, to the undo history."""
        self._add_step(what, edit, state or self.state)
        self._outdate_font()
        return edit

    def record_import(self, edit: Edit) -> None:
        """Add an import to the undo history.

        If it brings one font, and the person has not started a font, it becomes the current font.
        """
        fonts, state = {sample.font for sample in edit.after}, self.state
        has_started_font = state.named_font or self.font.glyphs or state.works.keys() - {Place()}
        if len(fonts) == 1 and not has_started_font:
            state = state._replace(named_font=fonts.pop())
        self.record(f"importing {counted(len(edit.after), 'glyph')}", edit, state)

    def _add_step(self, what: str, edit: Edit, state: State) -> None:
        if edit or state != self.state:
            self._done.append(Step(what, edit, self.state, state))
            self._undone.clear()
        self.state, self._drag_state = state, None

    def _outdate_font(self) -> None:
        """Make the next `refresh` read the font again. Until then, another font reads as empty."""
        self.revision = ()
        if self.font.name != self.state.font:
            self.font = Font(self.state.font, {})

    def undo(self) -> Outcome:
        return self._reverse_last(self._done, self._undone, "undo")

    def redo(self) -> Outcome:
        return self._reverse_last(self._undone, self._done, "redo")

    def _reverse_last(self, steps: list[Step], reversed_steps: list[Step], verb: str) -> Outcome:
        """Reverse the last of `steps`, and move it to `reversed_steps`. `verb` is undo or redo."""
        if not steps:
            return Outcome(f"Nothing to {verb}.")
        step = steps[-1].inverse()
        message = f"{'Undid' if verb == 'undo' else 'Redid'} {step.what}."
        try:
            if step.edit:
                self.library.repeat(step.edit, message)
        except Conflict:
            steps.pop()
            self._undone.clear()  # Later steps can't be redone without this one.
            return Outcome(
                f"Can't {verb} {step.what}: its samples were changed elsewhere. Skipped."
            )
        steps.pop()
        reversed_steps.append(step)
        tool, self.state = self.drawing.tool, step.after
        if step.edit or self.font.name != self.state.font:
            self._outdate_font()
        self.draw("", self.drawing._replace(tool=tool, down=False))
        return Outcome(message, _to_select(step.edit))


def _to_select(edit: Edit) -> Sample | str | None:
    """Return the only sample that an edit adds, or else the font to which it moves several."""
    if len(edit.after) == 1:
        return edit.after[0]
    gained = {sample.font for sample in edit.after} - {sample.font for sample in edit.before}
    return gained.pop() if edit.before and len(gained) == 1 else None
