"""A reviewer's changes to samples, and the message that reports each."""

from collections.abc import Sequence

from som_tui.editor.editor import Editor, Outcome
from som_tui.editor.filing import case_advice, joined, named, spare_note
from som_tui.library import Library, Query
from som_tui.sample import Sample, counted, font_name


def confirm(editor: Editor, query: Query) -> Outcome:
    """Agree with the character that each sample is filed under, or was read as if it is unsure."""
    library = editor.library
    if not (edit := editor.record("the confirmation", library.confirm(query))):
        return Outcome("Confirmed already.")
    if len(edit.after) > 1:
        unsure = sum(sample.letter is None for sample in edit.before)
        guessed = f", {unsure} by the best guess" if unsure else ""
        return Outcome(f"Confirmed {counted(len(edit.after), 'sample')}{guessed}. z undoes it.")
    (sample,) = edit.after
    confirmed = f"Confirmed as {named(sample.letter)} in '{sample.font}'."
    return Outcome(joined(confirmed, spare_note(library, sample)), sample)


def teach(editor: Editor, samples: Sequence[Sample], letter: str, stays_selected: bool) -> Outcome:
    """Move samples that have the same glyph to exactly this character.

    The message says if the other case suits the glyph better. Unless the sample `stays_selected`,
    changing it then takes an undo first.
    """
    library, first = editor.library, samples[0]
    other_case = library.backend.better_case(first.glyph, letter, first.drop, first.font)
    query = Query(ids=tuple(sample.id for sample in samples))
    edit = editor.record(f"teaching {letter}", library.confirm(query, letter))
    # A sample merges with one of its font that has the same glyph and the new letter.
    was_merged = len(edit.before) > len(edit.after)
    advice = case_advice(other_case, undo_first=bool(edit) and (was_merged or not stays_selected))
    if not edit:
        return Outcome(joined(f"It is confirmed as {named(letter)} already.", advice))
    if len(edit.after) > 1:
        taught = f"Taught {counted(len(edit.after), 'sample')} as {named(letter)}."
        displaced, select = _displaced_in_fonts(library, edit.after), None
    else:
        (select,) = edit.after
        taught = f"Taught as {named(letter)} in '{select.font}'."
        displaced = spare_note(library, select)
    return Outcome(joined(taught, displaced, advice), select)


def _displaced_in_fonts(library: Library, taught: Sequence[Sample]) -> str:
    """Name the fonts in which relabelling has left a character with a second, unused sample."""
    letter, taught_ids = taught[0].letter, {sample.id for sample in taught}
    same_character = library.samples(Query(letter, fonts=tuple({s.font for s in taught})))
    fonts = sorted({sample.font for sample in same_character if sample.id not in taught_ids})
    where = f"'{fonts[0]}'" if len(fonts) == 1 else counted(len(fonts), "font")
    return f"The earlier {letter} of {where} is now a spare." if fonts else ""


def accept_sure(editor: Editor, query: Query) -> Outcome:
    """File those of the query's unsure samples that the network now reads as sure."""
    if not (edit := editor.record("filing the unsure", editor.library.accept_sure(query))):
        return Outcome("No unsure glyph reads as sure yet.")
    looks = sum(sample.needs_look for sample in edit.after)
    filed = f"Filed {counted(len(edit.after), 'glyph')} that now read as sure"
    still = f"; {looks:,} of them still to look at" if looks else ""
    return Outcome(f"{filed}{still}. z undoes it.")


def rename(editor: Editor, query: Query, name: str) -> Outcome:
    """Move samples to the font `name`. A whole font takes its unfinished drawings along."""
    library, font = editor.library, font_name(name)
    merging = library.count(Query(font=font))
    if not (edit := library.rename(query, font)):
        return Outcome("The name is as it was.")
    state = editor.state.renamed(query.font, font) if query.font else None
    editor.record("the renaming", edit, state)
    moved = counted(sum(sample.font != font for sample in edit.before), "sample")
    message = f"Merged {moved} into '{font}'." if merging else f"Renamed {moved} to '{font}'."
    return Outcome(message, font if query.font or not edit.after else edit.after[0])


def delete(editor: Editor, query: Query) -> Outcome:
    """Delete samples. A font that is deleted whole loses its unfinished drawings too."""
    edit = editor.library.delete(query)
    gone = counted(len(edit.before), "sample")
    state = editor.state
    if query.font and not editor.library.count(Query(font=query.font)):
        state = state.without(query.font)
    editor.record(f"deleting {gone}", edit, state)
    return Outcome(f"Deleted and forgot {gone}. z undoes it.")
