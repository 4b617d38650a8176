"""Working out an import: which font each face is, what is new, and what is learnt from it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from som_tui.characters import CAPITALS, kind_of
from som_tui.font import FontInfo, is_preferred
from som_tui.formats import Loaded
from som_tui.library.batch_reading import FontReader
from som_tui.library.changes import filing, misfiles
from som_tui.library.changes.pending import Edit, PendingEdit
from som_tui.library.changes.reimport import keep_own_work
from som_tui.library.store.log import summary_entry
from som_tui.library.store.query import Query
from som_tui.progress import Progress
from som_tui.sample import Sample, counted, free_name, printable

MOSTLY = 0.75  # of a font's glyphs
TAUGHT_AT_ONCE = 8192  # samples: enough for each character to be learnt in bulk
NAMED = 3  # fonts that are said to be in the library under other names


class ImportSummary(NamedTuple):
    imported: int
    fonts: int
    taught: int
    applied: int
    unsure: int  # of those applied
    to_look_at: int
    skipped: int  # already in the library
    remarks: tuple[str, ...]

    @classmethod
    def of(cls, edit: Edit, given: int) -> "ImportSummary":
        held = {(sample.id, sample.taught) for sample in edit.before}  # These are not new.
        new = [sample for sample in edit.after if (sample.id, sample.taught) not in held]
        taught = sum(sample.taught for sample in new)
        return cls(
            imported=len(new),
            fonts=len({sample.font for sample in new}),
            taught=taught,
            applied=len(new) - taught,
            unsure=sum(sample.letter is None for sample in new),
            to_look_at=sum(sample.needs_look for sample in new),
            skipped=given - len(new),
            remarks=edit.remarks,
        )

    def __str__(self) -> str:
        return " ".join([self._counts(), *self.remarks])

    def _counts(self) -> str:
        if not self.imported:
            return f"Nothing new: {counted(self.skipped, 'glyph')} already in the library."
        parts = {
            "taught": self.taught,
            "applied": self.applied,
            "to look at": self.to_look_at,
            "skipped as duplicates": self.skipped,
        }
        detail = ", ".join(f"{n:,} {what}" for what, n in parts.items() if n)
        glyphs, fonts = counted(self.imported, "glyph"), counted(self.fonts, "font")
        return f"Imported {glyphs} in {fonts}: {detail}."


def import_samples(
    edit: PendingEdit,
    loaded: Loaded,
    font: str | None,
    unlabelled: bool,
    among: str | None,
    progress: Progress,
) -> None:
    """Teach what has a letter, restore what has a history, and apply the rest, in order."""
    if all(s.font in loaded.files and s.letter in CAPITALS for s in loaded.samples):
        among = among or "capitals"  # Only capitals were taken from these font files.
    given = {sample.font for sample in loaded.samples}
    names = dict.fromkeys(given, font) if font else _names_of_faces(edit, loaded)
    held = edit.stored(Query(fonts=tuple({names.get(each, each) for each in given})))
    samples = _named(loaded, names, [] if font else held, unlabelled)
    measured = _measured(loaded, names, held)
    lettered = [s for s in samples if s.taught or _was_applied(s)] if held else []
    samples = _new(samples, held)
    _take_infos(edit, loaded, names, held, [*samples, *measured.values()], own_names=not font)
    _replace_untaught(edit, samples, held)
    _give_first_readings(edit, samples, progress)
    units = _unit_count(edit)
    _file_in_order(edit, samples, among, progress)
    edit.removed += measured.keys()
    edit.added += measured.values()
    infos = {names.get(face, face): info for face, info in loaded.fonts.items()}
    keep_own_work(edit, held, lettered, infos)
    progress("Storing", 1, 1)
    new_units = _unit_count(edit) - units
    grown = f". The network grew {counted(new_units, 'new unit')}" if new_units else ""
    edit.log = lambda: [summary_entry(samples or edit.added, "Imported", grown)]


def _file_in_order(
    edit: PendingEdit, samples: list[Sample], among: str | None, progress: Progress
) -> None:
    """File in batches, so that each unread sample meets a network that has learnt those before."""
    unread = [not (sample.taught or sample.read_as) for sample in samples]
    sets = (among or "all" if to_read else None for to_read in unread)
    reader, done = FontReader(samples, sets, edit.network.together), 0
    for to_read, group in groupby(unread):
        end = done + len(list(group))
        while done < end:
            progress("Learning", done, len(samples))
            size = min(end - done, edit.network.batch_size(done) if to_read else TAUGHT_AT_ONCE)
            readings = reader.read(edit.network, range(done, done + size))
            edit.file(
                filing.applied(sample, edit.network.name, reading) if reading else sample
                for sample, reading in zip(samples[done : done + size], readings, strict=True)
            )
            samples[done : done + size] = edit.added[done:]  # Frees the copies that were filed.
            done += size


def _unit_count(edit: PendingEdit) -> int:
    return sum(len(units.weights) for units in edit.network.units.values())


def _without_letter(s: Sample) -> Sample:
    bare = Sample(s.glyph, s.font, drop=s.drop, bearing=s.bearing, advance=s.advance)
    return s if s == bare else bare


def _named(
    loaded: Loaded, names: dict[str, str], held: Sequence[Sample], unlabelled: bool
) -> list[Sample]:
    """The samples under the `names` that their fonts take in the library.

    A character that is `held` under such a name is left as the person may have made it.
    """
    settled = {(s.font, s.letter) for s in held if is_preferred(s) and not s.donor}
    samples = []
    for sample in loaded.samples:
        name = names.get(sample.font)
        if (name, sample.letter) not in settled:
            samples.append(sample._replace(font=name) if name else sample)
    return list(map(_without_letter, samples)) if unlabelled else samples


def _names_of_faces(edit: PendingEdit, loaded: Loaded) -> dict[str, str]:
    """A face from a font file never merges with another font that is called the same."""
    faces = defaultdict(list)
    for sample in loaded.samples:
        if sample.font in loaded.files:
            faces[sample.font].append(sample)

    def is_free(face: str, name: str) -> bool:
        if name != face and name in faces:
            return False
        held, info = edit.stored(Query(font=name)), edit.stored_infos([name])[name]
        return _same_face(held, faces[face], info)

    names, remarks, known = {}, [], edit.fonts_by_source()
    for face in faces:
        same_file = known.get(loaded.fonts.get(face, FontInfo()).source)
        names[face] = same_file or free_name(face, loaded.files[face], partial(is_free, face))
        if same_file and same_file != face:
            remarks.append(printable(f"'{face}' is in the library already, as '{same_file}'."))
    edit.remarks += remarks[:NAMED]
    return names


def _same_face(held: Sequence[Sample], face: Sequence[Sample], info: FontInfo) -> bool:
    """Whether a stored font and a file's face are the same: one has all the other's shapes.

    For a font from a store of format 1, most of its shapes are enough: that release kept no
    digest of the file, and shrank a few capitals differently.
    """
    ours, theirs = ({s.glyph.cornered() for s in own} for own in (held, face))
    imported = sum(s.letter in CAPITALS and not s.confirmed and s.advance is None for s in held)
    is_old = not info.source and imported > MOSTLY * len(held)
    return ours <= theirs or theirs <= ours or (is_old and len(ours & theirs) > MOSTLY * len(ours))


def _take_infos(
    edit: PendingEdit,
    loaded: Loaded,
    names: dict[str, str],
    held: Sequence[Sample],
    new: Sequence[Sample],
    own_names: bool,
) -> None:
    """A new font takes its file's spacing, as does a face that was stored without any.

    Another font that gains glyphs gains just the notice.
    """
    gaining, old = {sample.font for sample in new}, {sample.font for sample in held}
    stored = edit.stored_infos(gaining)
    if own_names:
        old -= {name for name in gaining.intersection(names.values()) if stored[name] == FontInfo()}
    for face, info in loaded.fonts.items():
        if (name := names.get(face, face)) in gaining:
            info = info if own_names else info._replace(source="")
            own = edit.infos.get(name, stored[name] if name in old else info)
            own = own._replace(source=own.source or info.source)
            edit.infos[name] = own if own == info else filing.with_notices(own, [info.notice])


def _measured(
    loaded: Loaded, names: dict[str, str], held: Sequence[Sample]
) -> dict[Sample, Sample]:
    """The held samples that lack the spacing that their font file gives, and each with it."""
    bare = {(s.font, s.glyph, s.letter): s for s in held if s.taught and s.advance is None}
    return {
        old: old._replace(drop=new.drop, bearing=new.bearing, advance=new.advance)
        for new in loaded.samples
        if new.advance is not None
        and (old := bare.get((names.get(new.font, ""), new.glyph, new.letter)))
        and not old.edited
    }


def _new(incoming: Sequence[Sample], held: Sequence[Sample]) -> list[Sample]:
    """Leave out what a font holds already. One picture may stand for several letters.

    But one that a person has moved to another letter of its kind stays moved.
    """
    lettered = {(s.font, s.glyph, s.letter) for s in held if s.taught}
    stored = {(s.font, s.glyph) for s in held}
    taught = {(s.font, s.glyph, s.letter) for s in incoming if s.taught}
    pictures = stored | {(s.font, s.glyph) for s in incoming if s.taught or _was_applied(s)}
    pinned = {(s.font, s.glyph, s.letter) for s in held if s.pinned} - taught
    moved = {(font, glyph, kind_of(str(letter))) for font, glyph, letter in pinned}
    new = []
    for sample in incoming:
        key = sample.font, sample.glyph, sample.letter
        if moved and sample.letter and (*key[:2], kind_of(sample.letter)) in moved:
            continue
        if sample.taught or (_was_applied(sample) and key[:2] not in stored and key not in taught):
            if key not in lettered:
                lettered.add(key)
                new.append(sample)
        elif key[:2] not in pictures:
            pictures.add(key[:2])
            new.append(_without_letter(sample))
    return new


def _was_applied(sample: Sample) -> bool:
    """Whether it comes from a backup, where it stands as a network filed it."""
    return bool(sample.read_as) and sample.letter in (None, sample.read_as)


def _replace_untaught(edit: PendingEdit, samples: list[Sample], held: Sequence[Sample]) -> None:
    """A taught sample takes the place of the same picture that was only applied."""
    untaught = defaultdict(list)
    for sample in held:
        if not sample.taught:
            untaught[sample.font, sample.glyph].append(sample)
    for index, sample in enumerate(samples):
        if sample.taught and (twins := untaught.pop((sample.font, sample.glyph), None)):
            edit.removed += twins
            twin = twins[0]
            samples[index] = sample._replace(read_as=twin.read_as, read_by=twin.read_by, id=twin.id)


def _give_first_readings(edit: PendingEdit, samples: list[Sample], progress: Progress) -> None:
    """Give each lettered sample its first reading, by the network as it stood before."""
    unread = [index for index, s in enumerate(samples) if s.taught and not (s.read_by or s.donor)]
    lettered = [samples[index] for index in unread]
    swapped = misfiles.swapped_cases(lettered, progress)
    edit.remarks += misfiles.remarks(swapped)
    readings = misfiles.first_readings(edit.network, lettered, swapped, progress)
    doubted = misfiles.of_another_kind(edit.network, lettered, readings, progress)
    for place, (index, reading) in enumerate(zip(unread, readings, strict=True)):
        sample = filing.taught(samples[index], edit.network.name, reading)
        samples[index] = sample._replace(doubted=True) if place in doubted else sample
