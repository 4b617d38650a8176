"""Applying and teaching the drawing, and telling the person what that will do, or did."""

from som_tui.drawing import Drawing
from som_tui.library import Edit, Library, Query
from som_tui.sample import Sample, font_name
from som_tui.ui.session import Outcome, Session


def forecast(library: Library, drawing: Drawing) -> str:
    """What applying the drawing would do."""
    original = next(iter(library.samples(Query(ids=(drawing.source,), font=drawing.font))), None)
    reading = library.forecast(drawing.glyph, drawing.drop, original)
    letter, font = reading.letter, drawing.font
    if not reading.sure:
        return f"It may be {letter}, but will be filed under Unsure."
    if original and original.letter == letter:
        there = f"In '{font}' it replaces the {letter} that you displayed."
    elif library.count(Query(letter, font)):
        there = f"'{font}' already has one."
    else:
        there = f"'{font}' has no {letter}."
    return f"It will be filed as {letter}. {there}"


async def apply(session: Session, name: str) -> Outcome:
    library, (glyph, _, source, drop, *_), font = session.library, session.drawing, font_name(name)

    def work() -> tuple[Edit, Outcome]:
        if not (edit := library.apply(glyph, font, drop, source)):
            held = next(iter(library.samples(Query(font=font, glyph=glyph.bits))), None)
            where = f" under {held.letter or 'Unsure'}" if held else ""
            return edit, Outcome(
                f"'{font}' already has this drawing{where}; nothing changed.", held
            )
        (sample,) = edit.after
        if not sample.letter:
            return edit, Outcome(f"Filed under Unsure in '{font}'. Press t and its letter.", sample)
        message = f"Filed as {sample.letter} in '{font}'."
        notes = _notes(library, edit, sample) or ["If wrong, t corrects it."]
        return edit, Outcome(" ".join([message, *notes]), sample)

    return _filed(session, "the apply", font, *await session.wait_for(work))


async def teach(session: Session, letter: str, font: str) -> Outcome:
    library, (glyph, _, source, drop, *_) = session.library, session.drawing

    def work() -> tuple[Edit, Outcome]:
        edit = library.teach(glyph, font, letter, drop, source)
        (sample,) = edit.after
        message = " ".join([f"Taught as {letter} in '{font}'.", *_notes(library, edit, sample)])
        return edit, Outcome(message, sample)

    return _filed(session, f"teaching {letter}", font, *await session.wait_for(work))


def _notes(library: Library, edit: Edit, new: Sample) -> list[str]:
    """What became of the font's other samples."""
    notes = [
        f"It replaces the {new.letter} that you edited."
        if old.glyph != new.glyph
        else f"It moved from {old.letter or 'Unsure'}."
        for old in edit.before
        if (old.glyph, old.letter) != (new.glyph, new.letter)
    ]
    if library.count(Query(new.letter, new.font)) > 1:
        if library.font(new.font).glyphs.get(str(new.letter)) == new:
            notes.append(f"The font's earlier {new.letter} is now a spare.")
        else:
            notes.append(f"It is a spare: the font keeps its {new.letter}, until you teach this.")
    return notes


def _filed(session: Session, what: str, font: str, edit: Edit, outcome: Outcome) -> Outcome:
    session.record(what if edit else "the clear", edit, Drawing(font=font, own_font=font))
    session.last_filed = outcome.sample.id if outcome.sample else session.last_filed
    return outcome
