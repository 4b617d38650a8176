"""What each of a person's changes does to the samples. Each fills in a `PendingEdit`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from som_tui.characters import kind_of
from som_tui.errors import UserError
from som_tui.font import Font, FontInfo, current_glyphs, current_samples, in_place_of, is_preferred
from som_tui.glyph import Glyph
from som_tui.library.batch_reading import read_samples, read_within_kinds
from som_tui.library.changes.pending import Edit, PendingEdit
from som_tui.library.store.log import LogEntry, fonts_of, sample_entry, summary_entry
from som_tui.library.store.query import UNSURE, Query
from som_tui.network.heights import EXPECTED_KINDS, FIRST_KIND, FontContext
from som_tui.network.reading import Reading
from som_tui.sample import Sample, printable

if TYPE_CHECKING:
    from som_tui.library.drafts.drafts import Draft
    from som_tui.network.base import Network


def applied(sample: Sample, network: str, reading: Reading) -> Sample:
    """Under the letter that was read, or under none if the reading is unsure."""
    letter = reading.letter if reading.sure else None
    doubted = reading.sure and reading.repeated
    return sample._replace(letter=letter, read_as=reading.letter, read_by=network, doubted=doubted)


def taught(sample: Sample, network: str, reading: Reading | None) -> Sample:
    """Under its own letter. A sample that was read before keeps its first reading."""
    corrected = sample.corrected or bool(reading and reading.letter != sample.letter)
    read_as = sample.read_as if sample.read_by else reading and reading.letter
    return sample._replace(
        taught=True, corrected=corrected, read_as=read_as, read_by=sample.read_by or network
    )


def reading_to_apply(
    network: "Network", new: Sample, original: Sample | None, context: FontContext | None
) -> Reading:
    """An edit keeps its letter if that wins among its kind, so an edited 0 won't become an O."""
    reading = network.read(new.glyph, None, new.drop, context)
    if original and original.letter and network.knows(original.letter):
        own = network.read(new.glyph, kind_of(original.letter), new.drop)
        if own.letter == original.letter == reading.letter:
            return reading._replace(sure=True)
        if own.letter == original.letter and own.sure:
            return own
    return reading


def apply(
    edit: PendingEdit, new: Sample, source: int, context: FontContext, make_current: bool
) -> None:
    """File a drawing as it is read, unless its font holds it. `source` is its original's id."""
    original = next(iter(edit.stored(Query(ids=(source,), font=new.font))), None)
    reading = reading_to_apply(edit.network, new, original, context)
    new = applied(new, edit.network.name, reading)
    held = edit.stored(Query(font=new.font, glyph=new.glyph.bits))
    if original and original.letter and original.letter == new.letter:
        if (original.glyph, original.drop) == (new.glyph, new.drop):
            return
        edit.removed = [s for s in held if s.letter == new.letter and s != original] + [original]
        edited = is_preferred(original) or not _is_spare(edit, original)
        new = in_place_of(original, new)._replace(edited=edited)
    elif any(_is_duplicate(new, sample) for sample in held):
        return
    elif make_current and new.letter:
        rivals = edit.stored(Query(new.letter, new.font))
        new = new._replace(edited=any(map(is_preferred, rivals)))
    edit.file([new])
    _expect_kind_of(edit, new)
    edit.log = lambda: [sample_entry(new, reading, edit.changes.get(reading.letter))]


def _is_duplicate(new: Sample, stored: Sample) -> bool:
    """Whether a stored sample with the same picture makes a new one needless.

    It doesn't if it is a character of another kind, since one picture can be both O and 0.
    """
    if new.letter and stored.letter and kind_of(new.letter) != kind_of(stored.letter):
        return False
    return new.letter == stored.letter or new.drop == stored.drop


def teach(edit: PendingEdit, new: Sample, source: int, context: FontContext | None) -> None:
    """File a drawing as its letter. It replaces its `source`, if that has the same letter."""
    letter = str(new.letter)
    twins = [
        twin
        for twin in edit.stored(Query(font=new.font, glyph=new.glyph.bits))
        if twin.letter in (None, letter)
        or (kind_of(str(twin.letter)), twin.drop) == (kind_of(letter), new.drop)
    ]
    sample = max(twins, key=lambda s: (s.letter == letter, s.id == source), default=new)
    for original in edit.stored(Query(letter, new.font, ids=(source,))):
        if original != sample:
            edit.removed.append(original)
            sample = sample if sample.id else in_place_of(original, sample)
    if sample.id:
        edit.removed.append(sample)
    reading = edit.network.read(new.glyph, None, new.drop, context)
    first = reading if edit.network.knows(letter) else None
    sample = _pinned(sample, letter)._replace(drop=new.drop, confirmed=True)
    edit.file([taught(sample, edit.network.name, first)])
    _expect_kind_of(edit, sample)

    def log() -> list[LogEntry]:
        font, text = sample_entry(edit.added[0], reading, edit.changes.get(letter))
        now = edit.network.read(new.glyph, None, new.drop, context).letter
        if now != letter != reading.letter:  # `classic` may need several samples to change.
            text += f" It still reads as {now}."
        return [LogEntry(font, text)]

    edit.log = log


def keep(edit: PendingEdit, new: Sample, draft: "Draft | None", began: Glyph | None) -> None:
    """Make a drawing its font's current glyph. It replaces only the one that it `began` from."""
    held = edit.stored(Query(new.letter, new.font))
    if current := current_glyphs(held).get(str(new.letter)):
        if (current.glyph, current.drop) == (new.glyph, new.drop):
            return
        new = in_place_of(current, new)
    replaced = current if current and began in (None, current.glyph) else None
    edit.removed = [s for s in held if s == replaced or s.glyph == new.glyph]
    if draft and (draft.glyph, draft.drop) == (new.glyph, new.drop):
        edit.file([new._replace(taught=True, donor=draft.donor)])
        edit.log = lambda: [LogEntry(new.font, f"Kept the draft of {new.letter}.")]
    else:
        _file_confirmed(edit, [new])
        _expect_kind_of(edit, new)
    _add_donors_notices(edit, new.font, [draft] if draft else [])


def accept(edit: PendingEdit, font: str, drafts: Sequence["Draft"]) -> None:
    """Of several drafts for one character, the first is taken."""
    taken = {sample.letter for sample in edit.stored(Query(font=font))}
    new = []
    for draft in drafts:
        if draft.letter not in taken:
            taken.add(draft.letter)
            new.append(draft)
    edit.file(Sample(d.glyph, font, d.letter, True, drop=d.drop, donor=d.donor) for d in new)
    _add_donors_notices(edit, font, new)
    edit.log = lambda: [summary_entry(edit.added, "Accepted drafts as")]


def copy(edit: PendingEdit, original: Font, name: str) -> None:
    if edit.stored(Query(font=name)):
        raise UserError(printable(f"there is a font named '{name}' already; give another name"))
    for letter, old in original.glyphs.items():
        new = Sample(old.glyph, name, letter, True, drop=old.drop, donor=old.donor or original.name)
        edit.file([in_place_of(old, new)])
    edit.infos[name] = original.info._replace(source="")
    edit.log = lambda: [summary_entry(edit.added, "Copied", f" from {original.name}")]


def confirm(edit: PendingEdit, query: Query, letter: str | None) -> None:
    """Move samples to `letter`, or agree with the letter that each has or was read as."""
    wanted = {}
    # The last to be taught becomes current, so those that are current already go last.
    for old in sorted(edit.stored(query), key=lambda s: (is_preferred(s), bool(s.letter))):
        given = letter or old.letter or old.read_as
        new = _pinned(old, letter) if letter else _agreed(old, given)
        if letter or not old.donor:
            wanted[new.font, given, new.glyph] = old, new
            edit.removed.append(old)
    # Confirming these again changes nothing, except that a lone spare becomes current.
    are_confirmed = all(
        old.confirmed and old == new._replace(doubted=old.doubted) for old, new in wanted.values()
    )
    if are_confirmed and not (len(edit.removed) == 1 and _is_spare(edit, edit.removed[0])):
        edit.removed = []
        return
    # A glyph that its font already has as that letter is merged with it.
    fonts = {old.font for old, new in wanted.values() if old.letter != new.letter}
    held = edit.stored(Query(letter, fonts=tuple(fonts)))
    twins = [sample for sample in held if (sample.font, sample.letter, sample.glyph) in wanted]
    edit.removed = list(dict.fromkeys(edit.removed + twins))
    samples = [new for _, new in wanted.values()]
    if letter and len(samples) > 1:  # Only a sample that is taught alone counts as a correction.
        samples = [
            new._replace(doubted=not (old.is_correction and old.letter == letter))
            for old, new in wanted.values()
        ]
    _file_confirmed(edit, samples)
    if len(samples) == 1 and _is_newest_drawing(edit, samples[0]):
        _expect_kind_of(edit, samples[0])


def accept_sure(edit: PendingEdit, query: Query) -> None:
    """Apply again those unsure samples that now read as sure, among the rest of their fonts."""
    unsure = {sample.id: sample for sample in edit.stored(query._replace(letter=UNSURE))}
    held = edit.stored(Query(fonts=tuple({sample.font for sample in unsure.values()})))
    taken = {(sample.font, sample.letter, sample.glyph) for sample in held}
    sure = {
        old: applied(old, edit.network.name, reading)
        for old, reading in zip(held, read_samples(edit.network, held), strict=True)
        if old.id in unsure and reading.sure and (old.font, reading.letter, old.glyph) not in taken
    }
    edit.removed = list(sure)
    edit.file(sure.values())
    edit.log = lambda: [summary_entry(edit.added, "Filed", " that had been unsure")]


def rename(edit: PendingEdit, query: Query, font: str) -> None:
    """Give samples another font. Where it has the glyph already, the better sample stays."""
    moving = [sample for sample in edit.stored(query) if sample.font != font]
    there = edit.stored(Query(font=font))
    ranked = sorted(moving + there, key=lambda s: (s.taught, s.confirmed, s.pinned, s.sequence))
    taught_in: dict[Glyph, set[str]] = defaultdict(set)  # fonts, by glyph
    for sample in ranked:
        if sample.taught:
            taught_in[sample.glyph].add(sample.font)
    best = {(sample.glyph, sample.letter): sample for sample in ranked}
    kept = {s for s in best.values() if s.taught or taught_in[s.glyph] <= {s.font}}
    edit.removed = moving + [sample for sample in there if sample not in kept]
    edit.added = [sample._replace(font=font) for sample in moving if sample in kept]
    infos = edit.stored_infos({font, *(sample.font for sample in moving)})
    for old in dict.fromkeys(sample.font for sample in moving):
        own = edit.infos.get(font, infos[font] if there else infos[old]._replace(source=""))
        edit.infos[font] = with_notices(own, [infos[old].notice])
    if query.font and moving and not there:
        edit.expected[font] = edit.stored_expected_kinds().get(query.font, FIRST_KIND)
    _forget_emptied_fonts(edit, moving)


def delete(edit: PendingEdit, query: Query) -> None:
    edit.removed = edit.stored(query)
    _forget_emptied_fonts(edit, edit.removed)
    edit.log = lambda: [summary_entry(edit.removed, "Deleted and forgot")]


def repeat(edit: PendingEdit, done: Edit, note: str) -> None:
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
        if font in added_to or now.notice != before.notice:  # Its glyphs may need those notices.
            edit.infos[font] = with_notices(edit.infos[font], [now.notice])
    if samples := done.before + done.after:
        edit.log = lambda: [LogEntry(fonts_of(samples), note)]


def spare_ids(samples: Sequence[Sample]) -> set[int]:
    """Those that are not their font's current glyph. Give whole fonts or letters, oldest first."""
    current = current_samples(samples)
    return {s.id for s in samples if s.letter and current[s.font, s.letter] is not s}


def _is_spare(edit: PendingEdit, sample: Sample) -> bool:
    return sample.id in spare_ids(edit.stored(Query(sample.letter, sample.font)))


def with_notices(info: FontInfo, notices: Sequence[str]) -> FontInfo:
    """Glyphs that come from another font bring its copyright notice."""
    lines = (line for notice in (info.notice, *notices) for line in notice.splitlines())
    return info._replace(notice="\n".join(dict.fromkeys(lines))) if any(notices) else info


def _add_donors_notices(edit: PendingEdit, font: str, drafts: Sequence["Draft"]) -> None:
    notices = [draft.notice for draft in drafts]
    edit.infos[font] = with_notices(edit.stored_infos([font])[font], notices)


def _forget_emptied_fonts(edit: PendingEdit, leaving: Sequence[Sample]) -> None:
    fonts, gone = {sample.font for sample in leaving}, {sample.id for sample in leaving}
    left = {s.font for s in edit.stored(Query(fonts=tuple(fonts))) if s.id not in gone}
    edit.infos |= dict.fromkeys(fonts - left, FontInfo())
    edit.expected |= dict.fromkeys(fonts - left, FIRST_KIND)


def _expect_kind_of(edit: PendingEdit, sample: Sample) -> None:
    """Have a sample's font expect more of its kind. A sign or an unsure sample changes nothing."""
    if sample.letter and (kind := kind_of(sample.letter)) in EXPECTED_KINDS:
        edit.expected[sample.font] = kind


def _is_newest_drawing(edit: PendingEdit, sample: Sample) -> bool:
    """Whether a stored sample is the last that was filed in its font."""
    return edit.stored(Query(font=sample.font), newest=1)[0].id == sample.id


def _pinned(sample: Sample, letter: str) -> Sample:
    """Pin a sample to a letter. It stays marked as a correction if that was its letter already."""
    corrected = sample.corrected and sample.letter == letter
    return sample._replace(
        letter=letter, corrected=corrected, pinned=True, doubted=False, donor=None
    )


def _agreed(sample: Sample, letter: str | None) -> Sample:
    """Give a sample the letter that a person agrees with, and note if the network chose it."""
    return sample._replace(letter=letter, edited=sample.edited or not sample.taught)


def _file_confirmed(edit: PendingEdit, samples: Sequence[Sample]) -> None:
    """File as taught and confirmed."""
    readings = list(read_within_kinds(edit.network, samples))
    confirmed = [
        taught(sample, edit.network.name, reading)._replace(confirmed=True)
        for sample, reading in zip(samples, readings, strict=True)
    ]
    if len(samples) > 1:
        edit.file(confirmed, relearnt={old.letter for old in edit.removed if not old.donor})
        edit.log = lambda: [summary_entry(samples, "Confirmed")]
    else:
        edit.file(confirmed)
        letter = str(samples[0].letter)
        edit.log = lambda: [sample_entry(edit.added[0], readings[0], edit.changes.get(letter))]
