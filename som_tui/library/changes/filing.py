"""Filing drawings, drafts and stored samples under letters, by filling in a `PendingEdit`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from som_tui.characters import kind_of
from som_tui.font import FontInfo, current_glyphs, current_samples, in_place_of, is_preferred
from som_tui.glyph import Glyph
from som_tui.library.batch_reading import read_samples, read_within_kinds
from som_tui.library.changes.pending import PendingEdit
from som_tui.library.store.log import LogEntry, sample_entry, summary_entry
from som_tui.library.store.query import UNSURE, Query
from som_tui.network.heights import EXPECTED_KINDS, FontContext
from som_tui.network.reading import Reading
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.drafts.drafts import Draft
    from som_tui.network.base import Network


def applied(sample: Sample, network: str, reading: Reading) -> Sample:
    """Return a sample with the letter that the network read, or with none if it was unsure."""
    letter = reading.letter if reading.sure else None
    doubted = reading.sure and reading.repeated
    return sample._replace(letter=letter, read_as=reading.letter, read_by=network, doubted=doubted)


def taught(sample: Sample, network: str, reading: Reading | None) -> Sample:
    """Return a labelled sample marked as taught, with a record of how the network read it.

    A sample that was read before keeps its first reading.
    """
    corrected = sample.corrected or bool(reading and reading.letter != sample.letter)
    read_as = sample.read_as if sample.read_by else reading and reading.letter
    return sample._replace(
        taught=True, corrected=corrected, read_as=read_as, read_by=sample.read_by or network
    )


def reading_to_apply(
    network: "Network", new: Sample, original: Sample | None, context: FontContext | None
) -> Reading:
    """Return the reading that decides which letter a drawing is filed under.

    An edit of `original` keeps its letter if that letter wins among its kind (capitals, digits and
    so on), so that an edited 0 doesn't become an O.
    """
    reading = network.read(new.glyph, None, new.drop, context)
    if original and original.letter and network.knows(original.letter):
        within_kind = network.read(new.glyph, kind_of(original.letter), new.drop)
        if within_kind.letter == original.letter == reading.letter:
            return reading._replace(sure=True)
        if within_kind.letter == original.letter and within_kind.sure:
            return within_kind
    return reading


def apply(
    edit: PendingEdit, new: Sample, source: int, context: FontContext, make_current: bool
) -> None:
    """File a drawing under the letter that the network reads, unless its font has it already.

    `source` is the id of the sample that was edited to make the drawing. That sample is replaced
    if the letter is the same. With `make_current`, the font uses the drawing for its letter even
    if it has a taught one.
    """
    original = next(iter(edit.stored(Query(ids=(source,), font=new.font))), None)
    reading = reading_to_apply(edit.network, new, original, context)
    new = applied(new, edit.network.name, reading)
    same_glyph = edit.stored(Query(font=new.font, glyph=new.glyph.bits))
    if original and original.letter and original.letter == new.letter:
        if (original.glyph, original.drop) == (new.glyph, new.drop):
            return
        duplicates = [s for s in same_glyph if s.letter == new.letter and s != original]
        edit.removed = [*duplicates, original]
        edited = is_preferred(original) or not _is_spare(edit, original)
        new = in_place_of(original, new)._replace(edited=edited)
    elif any(_is_duplicate(new, sample) for sample in same_glyph):
        return
    elif make_current and new.letter:
        same_letter = edit.stored(Query(new.letter, new.font))
        new = new._replace(edited=any(map(is_preferred, same_letter)))
    edit.file([new])
    _expect_kind_of(edit, new)
    edit.log = lambda: [sample_entry(new, reading, edit.changes.get(reading.letter))]


def _is_duplicate(new: Sample, stored: Sample) -> bool:
    """Return whether a stored sample with the same picture makes a new one needless.

    It doesn't if it is a character of another kind, since one picture can be both O and 0.
    """
    if new.letter and stored.letter and kind_of(new.letter) != kind_of(stored.letter):
        return False
    return new.letter == stored.letter or new.drop == stored.drop


def teach(edit: PendingEdit, new: Sample, source: int, context: FontContext | None) -> None:
    """File a drawing under the letter that the user gave it.

    If the font has the same picture under Unsure, or as a character of the same kind, that sample
    is relabelled instead. The sample with the id `source` is replaced if it has the same letter.
    """
    letter = str(new.letter)
    duplicates = [
        old
        for old in edit.stored(Query(font=new.font, glyph=new.glyph.bits))
        if old.letter in (None, letter)
        or (kind_of(str(old.letter)), old.drop) == (kind_of(letter), new.drop)
    ]
    sample = max(duplicates, key=lambda s: (s.letter == letter, s.id == source), default=new)
    for original in edit.stored(Query(letter, new.font, ids=(source,))):
        if original != sample:
            edit.removed.append(original)
            sample = sample if sample.id else in_place_of(original, sample)
    if sample.id:
        edit.removed.append(sample)
    reading = edit.network.read(new.glyph, None, new.drop, context)
    first_reading = reading if edit.network.knows(letter) else None
    sample = _pinned(sample, letter)._replace(drop=new.drop, confirmed=True)
    edit.file([taught(sample, edit.network.name, first_reading)])
    _expect_kind_of(edit, sample)

    def log() -> list[LogEntry]:
        font, text = sample_entry(edit.added[0], reading, edit.changes.get(letter))
        letter_now = edit.network.read(new.glyph, None, new.drop, context).letter
        # The classic network may need several samples before its reading changes.
        if letter_now != letter != reading.letter:
            text += f" It still reads as {letter_now}."
        return [LogEntry(font, text)]

    edit.log = log


def keep(edit: PendingEdit, new: Sample, draft: "Draft | None", replaces: Glyph | None) -> None:
    """Make a drawing the glyph that its font uses for its letter.

    The font's present glyph is deleted if it is `replaces`, or if that is None. Otherwise it stays
    as a spare, which is a sample that its font doesn't use.
    """
    same_letter = edit.stored(Query(new.letter, new.font))
    if current := current_glyphs(same_letter).get(str(new.letter)):
        if (current.glyph, current.drop) == (new.glyph, new.drop):
            return
        new = in_place_of(current, new)
    replaced = current if current and replaces in (None, current.glyph) else None
    edit.removed = [s for s in same_letter if s == replaced or s.glyph == new.glyph]
    if draft and (draft.glyph, draft.drop) == (new.glyph, new.drop):
        edit.file([new._replace(taught=True, donor=draft.donor)])
        edit.log = lambda: [LogEntry(new.font, f"Kept the draft of {new.letter}.")]
    else:
        _file_confirmed(edit, [new])
        _expect_kind_of(edit, new)
    _add_donors_notices(edit, new.font, [draft] if draft else [])


def accept(edit: PendingEdit, font: str, drafts: Sequence["Draft"]) -> None:
    """Add drafts to a font for the characters that it lacks, taking the first for each."""
    taken = {sample.letter for sample in edit.stored(Query(font=font))}
    new = []
    for draft in drafts:
        if draft.letter not in taken:
            taken.add(draft.letter)
            new.append(draft)
    edit.file(Sample(d.glyph, font, d.letter, True, drop=d.drop, donor=d.donor) for d in new)
    _add_donors_notices(edit, font, new)
    edit.log = lambda: [summary_entry(edit.added, "Accepted drafts as")]


def confirm(edit: PendingEdit, query: Query, letter: str | None) -> None:
    """Mark the query's samples as checked by the user, and teach them to the network.

    They move to `letter`. If that is None, each keeps its letter, or takes its best guess if it is
    unsure, and drafts are skipped.
    """
    changes = {}  # the old and the new sample, by font, new letter and glyph
    # A font uses the sample that was taught last, so those that it prefers already go last.
    for old in sorted(edit.stored(query), key=lambda s: (is_preferred(s), bool(s.letter))):
        new_letter = letter or old.letter or old.read_as
        new = _pinned(old, letter) if letter else _agreed(old, new_letter)
        if letter or not old.donor:
            changes[new.font, new_letter, new.glyph] = old, new
            edit.removed.append(old)
    # Confirming samples again changes nothing, except that a single sample that its font doesn't
    # use (a spare) becomes the one that it uses.
    are_confirmed = all(
        old.confirmed and old == new._replace(doubted=old.doubted) for old, new in changes.values()
    )
    if are_confirmed and not (len(edit.removed) == 1 and _is_spare(edit, edit.removed[0])):
        edit.removed = []
        return
    # If a font already has the same glyph under the new letter, the two samples become one.
    fonts = {old.font for old, new in changes.values() if old.letter != new.letter}
    stored = edit.stored(Query(letter, fonts=tuple(fonts)))
    duplicates = [old for old in stored if (old.font, old.letter, old.glyph) in changes]
    edit.removed = list(dict.fromkeys(edit.removed + duplicates))
    samples = [new for _, new in changes.values()]
    if letter and len(samples) > 1:  # Only a sample that is taught alone counts as a correction.
        samples = [
            new._replace(doubted=not (old.is_correction and old.letter == letter))
            for old, new in changes.values()
        ]
    _file_confirmed(edit, samples)
    if len(samples) == 1 and _is_newest_drawing(edit, samples[0]):
        _expect_kind_of(edit, samples[0])


def accept_sure(edit: PendingEdit, query: Query) -> None:
    """Read the query's unsure samples again, and file those that the network is now sure of.

    Each is read together with the rest of its font.
    """
    unsure = {sample.id: sample for sample in edit.stored(query._replace(letter=UNSURE))}
    whole_fonts = edit.stored(Query(fonts=tuple({sample.font for sample in unsure.values()})))
    taken = {(sample.font, sample.letter, sample.glyph) for sample in whole_fonts}
    sure = {
        old: applied(old, edit.network.name, reading)
        for old, reading in zip(whole_fonts, read_samples(edit.network, whole_fonts), strict=True)
        if old.id in unsure and reading.sure and (old.font, reading.letter, old.glyph) not in taken
    }
    edit.removed = list(sure)
    edit.file(sure.values())
    edit.log = lambda: [summary_entry(edit.added, "Filed", " that had been unsure")]


def spare_ids(samples: Sequence[Sample]) -> set[int]:
    """Return the ids of the spares: samples whose font uses another sample for their letter.

    `samples` must hold whole fonts or whole letters, oldest first.
    """
    current = current_samples(samples)
    return {s.id for s in samples if s.letter and current[s.font, s.letter] is not s}


def _is_spare(edit: PendingEdit, sample: Sample) -> bool:
    return sample.id in spare_ids(edit.stored(Query(sample.letter, sample.font)))


def with_notices(info: FontInfo, notices: Sequence[str]) -> FontInfo:
    """Return a font's info with these copyright notices added, and no line repeated."""
    lines = (line for notice in (info.notice, *notices) for line in notice.splitlines())
    return info._replace(notice="\n".join(dict.fromkeys(lines))) if any(notices) else info


def _add_donors_notices(edit: PendingEdit, font: str, drafts: Sequence["Draft"]) -> None:
    notices = [draft.notice for draft in drafts]
    edit.infos[font] = with_notices(edit.stored_infos([font])[font], notices)


def _expect_kind_of(edit: PendingEdit, sample: Sample) -> None:
    """Make a sample's font expect its kind next: a capital, a small letter or a digit.

    A sign or an unsure sample changes nothing.
    """
    if sample.letter and (kind := kind_of(sample.letter)) in EXPECTED_KINDS:
        edit.expected[sample.font] = kind


def _is_newest_drawing(edit: PendingEdit, sample: Sample) -> bool:
    """Return whether a stored sample is the last that was filed in its font."""
    return edit.stored(Query(font=sample.font), newest=1)[0].id == sample.id


def _pinned(sample: Sample, letter: str) -> Sample:
    """Return a sample that is pinned to `letter`, so that its picture always reads as that.

    The sample keeps its `corrected` flag only if its letter doesn't change.
    """
    corrected = sample.corrected and sample.letter == letter
    return sample._replace(
        letter=letter, corrected=corrected, pinned=True, doubted=False, donor=None
    )


def _agreed(sample: Sample, letter: str | None) -> Sample:
    """Return a sample with the letter that the user has agreed with.

    If a network chose the letter, the sample is flagged as `edited`, so that scores can tell it
    from one that came with its label.
    """
    return sample._replace(letter=letter, edited=sample.edited or not sample.taught)


def _file_confirmed(edit: PendingEdit, samples: Sequence[Sample]) -> None:
    """File samples as taught and confirmed by the user, learn them, and write the log entry."""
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
