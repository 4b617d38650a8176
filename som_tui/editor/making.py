"""The Font screen's changes to the current font. Each returns a message for the status line."""

from collections.abc import Sequence

from som_tui.editor.editor import Editor, Outcome
from som_tui.font import SPACINGS, Font
from som_tui.glyph import Glyph
from som_tui.library import Query
from som_tui.sample import counted


def keep_and_go_on(editor: Editor, letters: Sequence[str]) -> Outcome:
    """Save the drawing in its font, and go to the next of the letters that the font lacks."""
    letter, source, drawing = editor.state.letter, editor.work.source_sample, editor.drawing
    note = ""
    if source and source.drop == drawing.drop:
        note = ignored_move_note(editor.font, letter, source.glyph, drawing.glyph)
    kept = editor.keep()
    if note:
        kept = kept._replace(message=f"{kept.message} {note}")
    editor.refresh()
    after = letters.index(letter) + 1
    lacking = editor.font.lacking([*letters[after:], *letters[:after]])
    editor.go("font", lacking[0] if lacking else letter)
    return kept if kept.message or lacking else Outcome("Nothing is lacking; x exports the font.")


def ignored_move_note(font: Font, letter: str, before: Glyph, after: Glyph) -> str:
    """Return why a sideways move of a glyph doesn't change the font's text, or else ""."""
    if before == after or before.flush_left() != after.flush_left():
        return ""
    if font.with_drawing(letter, before).placed() != font.with_drawing(letter, after).placed():
        return ""
    if font.pitch:
        return "It has no more room in its cell, so this position makes no difference."
    if font.info.spacing == "imported":
        return "It has no imported width, so its position across the grid makes no difference."
    return "With proportional spacing, its position across the grid makes no difference."


def accept_drafts(editor: Editor, letters: Sequence[str]) -> Outcome:
    """Fill each missing letter with its best suggested glyph, or the suggestion on the grid."""
    library, work = editor.library, editor.work
    drafts = [work.draft] if work.draft and work.shows(work.draft) else []
    left = editor.leave()
    editor.refresh()
    found = library.backend.drafts(editor.font, editor.font.lacking(letters), 1)
    drafts += [offers[0] for offers in found.values() if offers]
    edit = editor.record("accepting the drafts", library.accept(editor.font.name, drafts))
    if not edit:
        return Outcome(f"There is no draft to accept. {left.message}")
    return Outcome(f"Accepted {counted(len(edit.after), 'draft')}; z takes them back.")


def delete_character(editor: Editor) -> Outcome:
    """Delete the selected character's samples from the font, and any unfinished drawing of it."""
    font, letter = editor.state.place
    drawn = editor.work.unsaved
    edit = editor.library.delete(Query(letter, font))
    if not (edit or drawn):
        return Outcome("There is none to delete.")
    editor.record(f"deleting {letter}", edit, editor.state.holding(None))
    return Outcome(f"Deleted {letter}; z brings it back.")


def next_spacing(editor: Editor) -> Outcome:
    """Switch to the next kind of spacing, skipping "imported" if no glyph came with any."""
    font = editor.font
    spacing = SPACINGS[(SPACINGS.index(font.info.spacing) + 1) % len(SPACINGS)]
    if spacing == "imported" and all(sample.advance is None for sample in font.glyphs.values()):
        spacing = "proportional"
    editor.record("the spacing", editor.library.set_spacing(font.name, spacing))
    return Outcome()
