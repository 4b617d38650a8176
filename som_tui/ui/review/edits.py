"""A reviewer's changes to samples, and what is said of each."""

from som_tui.library import Query
from som_tui.sample import counted, font_name
from som_tui.ui.session import Outcome, Session


async def confirm(session: Session, query: Query, letter: str | None) -> Outcome:
    what = f"the move to {letter}" if letter else "the confirmation"
    if not (edit := await session.change(what, lambda: session.library.confirm(query, letter))):
        return Outcome("Confirmed already.")
    if len(edit.after) > 1:
        unsure = sum(sample.letter is None for sample in edit.before)
        how = f" as {letter}" if letter else f", {unsure} by the best guess" if unsure else ""
        return Outcome(f"Confirmed {counted(len(edit.after), 'sample')}{how}. z undoes it.")
    (sample,) = edit.after
    verb = "Moved to" if letter and edit.before[0].letter != letter else "Confirmed as"
    return Outcome(f"{verb} {sample.letter} in '{sample.font}'.", sample)


async def accept_sure(session: Session, query: Query) -> Outcome:
    edit = await session.change("filing the unsure", lambda: session.library.accept_sure(query))
    if not edit:
        return Outcome("No unsure glyph reads as sure yet.")
    looks = sum(sample.needs_look for sample in edit.after)
    filed = f"Filed {counted(len(edit.after), 'glyph')} that now read as sure"
    still = f"; {looks:,} of them still to look at" if looks else ""
    return Outcome(f"{filed}{still}. z undoes it.")


async def rename(session: Session, query: Query, name: str) -> Outcome:
    library, font = session.library, font_name(name)
    merging = await session.wait_for(lambda: library.count(Query(font=font)))
    if not (edit := await session.wait_for(lambda: library.rename(query, font))):
        return Outcome("The name is as it was.")
    drawing = session.drawing
    if drawing.font == query.font:
        drawing = drawing._replace(font=font)
    if drawing.own_font == query.font:
        drawing = drawing._replace(own_font=font)
    session.record("the renaming", edit, drawing)
    moved = counted(sum(sample.font != font for sample in edit.before), "sample")
    message = f"Merged {moved} into '{font}'." if merging else f"Renamed {moved} to '{font}'."
    return Outcome(message, edit.after[0] if edit.after else None)


async def delete(session: Session, query: Query) -> Outcome:
    edit = await session.wait_for(lambda: session.library.delete(query))
    gone = counted(len(edit.before), "sample")
    session.record(f"deleting {gone}", edit)
    return Outcome(f"Deleted and forgot {gone}. z undoes it.")
