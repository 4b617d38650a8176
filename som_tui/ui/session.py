"""One run of the app: the drawings in hand, and the steps that undo and redo walk through.

Only the event loop's thread changes a session. The library's work is sent to other threads.
"""

import asyncio
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from som_tui.drawing import Drawing
from som_tui.glyph import Glyph
from som_tui.library import Conflict, Edit, Library
from som_tui.progress import Job
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.drafts import Draft
    from som_tui.library.font_table import FontTable

SLOW = 0.5  # seconds of waiting that deserve a word
Result = TypeVar("Result")


class Editing(NamedTuple):
    """The character that is on the Font screen's grid."""

    letter: str
    drawing: Drawing
    touched: bool = False  # it has changes that are not yet kept
    draft: "Draft | None" = None  # that it was started from
    taken_back: bool = False  # It was kept, and that was undone. Only enter keeps it again.

    @property
    def unchanged_draft(self) -> "Draft | None":
        drawing, draft = self.drawing, self.draft
        return (
            draft if draft and (draft.glyph, draft.drop) == (drawing.glyph, drawing.drop) else None
        )

    @property
    def is_edit(self) -> bool:
        """Whether leaving it keeps it. A blank grid deletes nothing."""
        return self.touched and not (
            self.drawing.glyph.blank or self.unchanged_draft or self.taken_back
        )

    def keep_in(self, library: Library, spare: bool = False) -> Edit:
        glyph, font, _, drop, *_ = self.drawing
        return library.keep(glyph, font, self.letter, drop, self.draft, spare)


class Drawings(NamedTuple):
    drawing: Drawing
    editing: Editing | None


class UndoStep(NamedTuple):
    what: str  # as in "Undid the stroke"
    edit: Edit
    before: Drawings
    after: Drawings

    def inverse(self) -> "UndoStep":
        return UndoStep(self.what, self.edit.inverse(), self.after, self.before)


class Outcome(NamedTuple):
    message: str
    sample: Sample | None = None  # for the tree to select


class Session:
    def __init__(self, library: Library, on_wait: Callable[[bool], None] = lambda _: None) -> None:
        """`on_wait` is told when a slow change begins to hold up the keys, and when it is over."""
        self.library, self._on_wait = library, on_wait
        saved = library.setting("drawing") or {}
        self.drawing = _drawing(saved) if saved else Drawing()  # the Draw screen's
        self.editing: Editing | None = None  # the Font screen's
        if editing := saved.get("editing"):
            self.editing = Editing(editing["letter"], _drawing(editing), touched=True)
        self.last_filed: int = saved.get("last_filed", 0)  # its id
        self.table: FontTable | None = None  # as last seen, for what must not wait for the disk
        self.job: Job | None = None  # while long work runs
        self.failures: list[str] = []  # the files of the last folder that could not be read
        self._saved, self._saving = self._to_save(), threading.Lock()
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []

    def save(self) -> None:
        """Store the drawings if they have changed, or if another app has stored a blank over them.

        Any thread may call this.
        """
        with self._saving:
            state, stored = self._to_save(), self.library.setting("drawing") or {}
            if state != self._saved or (state["glyph"] and not stored.get("glyph")):
                self.library.remember("drawing", state)
                self._saved = state

    def _to_save(self) -> dict[str, Any]:
        state = _fields(self.drawing) | {"last_filed": self.last_filed}
        if (editing := self.editing) and editing.touched and not editing.taken_back:
            state["editing"] = _fields(editing.drawing) | {"letter": editing.letter}
        return state

    def record(
        self,
        what: str,
        edit: Edit | None = None,
        drawing: Drawing | None = None,
        editing: Editing | None = None,
        continues: bool = False,
    ) -> None:
        """Note a stored edit, new drawings, or both, as one step. With no `what` it is no step.

        One that `continues` the last, as a run of pen moves does, is undone with it.
        """
        before = Drawings(self.drawing, self.editing)
        self.drawing, self.editing = drawing or self.drawing, editing or self.editing
        after = Drawings(self.drawing, self.editing)
        if what and (edit or editing or not before.drawing.same_work(after.drawing)):
            if continues and self._done and self._done[-1].what == what:
                before = self._done.pop().before
            self._done.append(UndoStep(what, edit or Edit(), before, after))
            self._undone.clear()

    def choose_font(self, font: str) -> None:
        if font != self.drawing.font:
            self.drawing = self.drawing.in_font(font)

    async def wait_for(self, work: Callable[[], Result]) -> Result:
        """Do the library's work in a thread. The keys wait for it, so a long wait is explained."""
        running = asyncio.ensure_future(asyncio.to_thread(work))
        if not (await asyncio.wait([running], timeout=SLOW))[0]:
            self._on_wait(True)
            await asyncio.wait([running])
            self._on_wait(False)
        return running.result()

    async def change(self, what: str, work: Callable[[], Edit]) -> Edit:
        """Change the library, as a step that can be undone."""
        edit = await self.wait_for(work)
        self.record(what, edit)
        return edit

    async def undo(self) -> Outcome:
        return await self._take_back(self._done, self._undone, "undo", "Undid")

    async def redo(self) -> Outcome:
        return await self._take_back(self._undone, self._done, "redo", "Redid")

    async def _take_back(
        self, source: list[UndoStep], other: list[UndoStep], do: str, did: str
    ) -> Outcome:
        if not source:
            return Outcome(f"Nothing to {do}.")
        step = source.pop().inverse()  # Now, since an import may end while this waits.
        message = f"{did} {step.what}."
        try:
            if step.edit:
                await self.wait_for(lambda: self.library.repeat(step.edit, message))
        except Conflict:
            return Outcome(f"Can't {do} {step.what}: its samples were changed elsewhere. Skipped.")
        except BaseException:
            source.append(step.inverse())
            raise
        other.append(step)
        if step.before.drawing != step.after.drawing:
            self.drawing = step.after.drawing._replace(tool=self.drawing.tool, down=False)
        if step.before.editing != step.after.editing:
            self.editing = step.after.editing
        restored = step.edit.after
        return Outcome(message, restored[0] if len(restored) == 1 else None)


def _fields(drawing: Drawing) -> dict[str, Any]:
    kept = {name: getattr(drawing, name) for name in ("font", "source", "drop", "own_font")}
    return {"glyph": drawing.glyph.bits, **kept}


def _drawing(saved: dict[str, Any]) -> Drawing:
    glyph, drop, own_font = Glyph(saved["glyph"]), saved.get("drop", 0), saved.get("own_font", "")
    return Drawing(glyph, saved["font"], saved["source"], drop, own_font)
