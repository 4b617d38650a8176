"""Filing the Draw screen's drawing, as the network reads it or as the person says it is."""

from functools import partial

from som_tui.characters import KIND_NAMES, SMALL
from som_tui.editor.editor import Editor, Outcome
from som_tui.editor.work import State, Work
from som_tui.errors import BLANK_GRID, UserError
from som_tui.font import current_glyphs
from som_tui.library import Edit, Library, Query
from som_tui.library.changes.filing import reading_to_apply
from som_tui.sample import Sample, font_name

HOW_TO_CORRECT = "t corrects it; f picks another font."


def named(letter: str | None) -> str:
    """Return a character as a message shows it. A small letter says so, as s looks like S."""
    return f"{letter} (small)" if letter in SMALL else str(letter)


def borrowed_from(editor: Editor) -> str | None:
    """Return the font of the sample on the grid, if the drawing would be filed in another font."""
    source = editor.work.source_sample
    return source.font if source and source.font != editor.target_font else None


def forecast(editor: Editor) -> str:
    """Describe what would happen if the drawing were filed as the network reads it."""
    library, drawing, font = editor.library, editor.drawing, editor.target_font
    if drawing.glyph.blank:
        raise UserError(BLANK_GRID)
    source = editor.source
    sample = Sample(drawing.glyph, font, drop=drawing.drop)
    reading = reading_to_apply(
        library.network(), sample, source, library.backend.font_context(font)
    )
    letter = reading.letter
    if not reading.sure:
        return f"It may be {named(letter)}, but will be filed under Unsure."
    if source and source.letter == letter:
        effect = f"In '{font}' it replaces the {letter} that you displayed."
    elif library.count(Query(letter, font)):
        effect = f"'{font}' already has one."
    else:
        effect = f"'{font}' has no {letter}."
    if source_font := borrowed_from(editor):
        effect += f" The drawing is from '{source_font}'."
    return f"It will be filed as {named(letter)}. {effect}"


def apply(editor: Editor, name: str) -> Outcome:
    """File the drawing in the named font as the character that is read, and clear the grid.

    That font becomes the current font.
    """
    library, drawing, font = editor.library, editor.drawing, font_name(name)
    expected = editor.context.expected
    if font != editor.target_font and library.backend.font_context(font).expected != expected:
        # The drawing was read as this kind of character, such as digits, when the person saw it.
        library.expect(font, expected)
    editor.take_back_from_unsure()
    file = partial(library.apply, drawing.glyph, font, drawing.drop, editor.source_id, current=True)
    edit = file()
    # Another running app may have just saved this drawing as an unsure sample, which made it look
    # like a duplicate.
    while not edit and editor.take_back_from_unsure():
        edit = file()
    state = editor.state._replace(named_font=font, has_named_font=True)
    _record_and_clear(editor, "the apply" if edit else "the clear", edit, state)
    if not edit:
        same = next(iter(library.samples(Query(font=font, glyph=drawing.glyph.bits))), None)
        where = f" under {same.letter or 'Unsure'}" if same else ""
        unchanged = f"'{font}' already has this drawing{where}; nothing changed."
        return Outcome(f"{unchanged} To add it as another character, press z, then t.", same)
    (sample,) = edit.after
    if not sample.letter:
        advice = "t teaches it; f picks another font."
        return Outcome(f"Filed under Unsure in '{font}'. {advice}", sample)
    filed = f"Filed as {named(sample.letter)} in '{font}'."
    return Outcome(joined(filed, _displaced(library, edit, sample), HOW_TO_CORRECT), sample)


def teach(editor: Editor, letter: str, font: str) -> Outcome:
    """File the drawing in a font as exactly this character, and clear the grid."""
    library, drawing = editor.library, editor.drawing
    other_case = library.backend.better_case(drawing.glyph, letter, drawing.drop, font)
    edit = library.teach(drawing.glyph, font, letter, drawing.drop, editor.source_id)
    # Saving an edited sample back in another font must not send the next drawings there too.
    state = editor.state._replace(named_font=editor.state.named_font or font)
    _record_and_clear(editor, f"teaching {letter}", edit, state)
    (sample,) = edit.after
    taught = f"Taught as {named(letter)} in '{font}'."
    # If the new sample replaced or relabelled an older one, only an undo restores that, so the
    # advice on changing case must say to undo first.
    needs_undo = any(
        old.glyph != sample.glyph or old.letter not in (None, letter) for old in edit.before
    )
    advice = case_advice(other_case, undo_first=needs_undo)
    return Outcome(joined(taught, _displaced(library, edit, sample), advice), sample)


def expect(editor: Editor, kind: str) -> Outcome:
    """Make the drawing's font favour capitals, small letters or digits until one is filed."""
    editor.library.expect(editor.target_font, kind)
    return Outcome(f"{KIND_NAMES[kind]} are expected next.")


def case_advice(other_case: str | None, undo_first: bool = False) -> str:
    """Say which keys relabel the new sample as `other_case`, or return "" if that is None."""
    if not other_case:
        return ""
    keys = f"z, then t {other_case}," if undo_first else f"t {other_case}"
    return f"It looks more like {named(other_case)}: {keys} changes it."


def spare_note(library: Library, new: Sample) -> str:
    """If the font now has several samples of a character, say which one it doesn't use."""
    same_character = library.samples(Query(new.letter, new.font))
    if len(same_character) < 2:
        return ""
    if new in current_glyphs(same_character).values():
        return f"The font's earlier {new.letter} is now a spare."
    return f"It is a spare: the font keeps its {new.letter}."


def _record_and_clear(editor: Editor, what: str, edit: Edit, state: State) -> None:
    """Record a filing as one step to undo, which ends in `state` with a blank grid."""
    editor.record(what, edit, state.holding(Work(covered=editor.work.covered)))
    if edit.after:
        editor.last_filed = edit.after[0].id


def _displaced(library: Library, edit: Edit, new: Sample) -> str:
    """Say which of the font's samples the new one has replaced, relabelled or put out of use."""
    notes = []
    for old in edit.before:
        if old.glyph != new.glyph:
            notes.append(f"It replaces the {new.letter} that you edited.")
        elif old.letter != new.letter:
            notes.append(f"It moved from {old.letter or 'Unsure'}.")
    return joined(*notes, spare_note(library, new))


def joined(*sentences: str) -> str:
    """Join sentences into one message, leaving out any that are empty."""
    return " ".join(filter(None, sentences))
