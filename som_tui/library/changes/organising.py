"""Copying, renaming, deleting and undoing. Each function fills in a `PendingEdit`."""

from collections import defaultdict
from collections.abc import Sequence

from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, in_place_of
from som_tui.glyph import Glyph
from som_tui.library.changes.filing import with_notices
from som_tui.library.changes.pending import Edit, PendingEdit
from som_tui.library.store.log import LogEntry, fonts_of, summary_entry
from som_tui.library.store.query import Query
from som_tui.network.heights import FIRST_KIND
from som_tui.sample import Sample, printable


def copy(edit: PendingEdit, original: Font, name: str) -> None:
    """Copy a font under a new name. The copies count as drafts, so they train no network."""
    if edit.stored(Query(font=name)):
        raise UserError(printable(f"there is a font named '{name}' already; give another name"))
    for letter, old in original.glyphs.items():
        new = Sample(old.glyph, name, letter, True, drop=old.drop, donor=old.donor or original.name)
        edit.file([in_place_of(old, new)])
    edit.infos[name] = original.info._replace(source="")
    edit.log = lambda: [summary_entry(edit.added, "Copied", f" from {original.name}")]


def rename(edit: PendingEdit, query: Query, font: str) -> None:
    """Move the query's samples to the font named `font`, with their copyright notices.

    Of two samples with the same glyph and letter, the one that stays is the taught or confirmed
    one, or else the newer. An untaught sample is dropped if another font brings its glyph taught.
    """
    moving = [sample for sample in edit.stored(query) if sample.font != font]
    in_target = edit.stored(Query(font=font))
    ranked = sorted(moving + in_target, key=lambda s: (s.taught, s.confirmed, s.pinned, s.sequence))
    fonts_teaching: dict[Glyph, set[str]] = defaultdict(set)
    for sample in ranked:
        if sample.taught:
            fonts_teaching[sample.glyph].add(sample.font)
    best = {(sample.glyph, sample.letter): sample for sample in ranked}
    kept = {s for s in best.values() if s.taught or fonts_teaching[s.glyph] <= {s.font}}
    edit.removed = moving + [sample for sample in in_target if sample not in kept]
    edit.added = [sample._replace(font=font) for sample in moving if sample in kept]

    infos = edit.stored_infos({font, *(sample.font for sample in moving)})
    for old_font in dict.fromkeys(sample.font for sample in moving):
        first_info = infos[font] if in_target else infos[old_font]._replace(source="")
        edit.infos[font] = with_notices(edit.infos.get(font, first_info), [infos[old_font].notice])
    if query.font and moving and not in_target:
        edit.expected[font] = edit.stored_expected_kinds().get(query.font, FIRST_KIND)
    _forget_emptied_fonts(edit, moving)


def delete(edit: PendingEdit, query: Query) -> None:
    edit.removed = edit.stored(query)
    _forget_emptied_fonts(edit, edit.removed)
    edit.log = lambda: [summary_entry(edit.removed, "Deleted and forgot")]


def repeat(edit: PendingEdit, done: Edit, note: str) -> None:
    """Make a recorded edit again, and write `note` in the log. Undo passes an edit's inverse."""
    edit.removed, edit.added = list(done.before), list(done.after)
    edit.expected = dict(done.expected_after)
    stored = edit.stored_infos(done.infos_after)
    added_to = edit.fonts_added_to(done.infos_after, since=done.sequence)
    for font, after in done.infos_after.items():
        # Another program may have changed the font since, so only what `done` changed is set.
        before, now = done.infos_before[font], stored[font]
        changed = {
            name: new for name, new in after._asdict().items() if new != getattr(before, name)
        }
        edit.infos[font] = now._replace(**changed)
        # Glyphs that were added to the font since may need its present notices.
        if font in added_to or now.notice != before.notice:
            edit.infos[font] = with_notices(edit.infos[font], [now.notice])
    if samples := done.before + done.after:
        edit.log = lambda: [LogEntry(fonts_of(samples), note)]


def _forget_emptied_fonts(edit: PendingEdit, leaving: Sequence[Sample]) -> None:
    """Reset the settings of each font that has no samples once those `leaving` are gone."""
    fonts, gone = {sample.font for sample in leaving}, {sample.id for sample in leaving}
    left = {s.font for s in edit.stored(Query(fonts=tuple(fonts))) if s.id not in gone}
    edit.infos |= dict.fromkeys(fonts - left, FontInfo())
    edit.expected |= dict.fromkeys(fonts - left, FIRST_KIND)
