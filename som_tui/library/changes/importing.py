"""Working out an import: which of the loaded samples are new, and what is learnt from them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from som_tui.characters import CAPITALS, kind_of
from som_tui.font import is_preferred
from som_tui.formats import Loaded
from som_tui.library.batch_reading import FontReader
from som_tui.library.changes import faces, filing, misfiles
from som_tui.library.changes.pending import Edit, PendingEdit
from som_tui.library.changes.reimport import keep_current_glyphs
from som_tui.library.store.log import summary_entry
from som_tui.library.store.query import Query
from som_tui.progress import Progress
from som_tui.sample import Sample, counted

TAUGHT_AT_ONCE = 8192  # the most labelled samples in one batch; learning is faster in bulk


class ImportSummary(NamedTuple):
    """The counts of what an import added. Its `str` is the report that the user sees."""

    imported: int
    fonts: int
    taught: int
    applied: int
    unsure: int  # how many of the applied samples were filed under Unsure
    to_look_at: int
    skipped: int  # how many samples the library had already
    remarks: tuple[str, ...]

    @classmethod
    def of(cls, edit: Edit, given: int) -> "ImportSummary":
        """Count the samples that an import's edit added, out of the `given` number loaded."""
        existing = {(sample.id, sample.taught) for sample in edit.before}
        new = [sample for sample in edit.after if (sample.id, sample.taught) not in existing]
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
        detail = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)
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
    """Add to `edit` the loaded samples that the library lacks, in the order of their files.

    A labelled sample is taught, and one from a backup is restored as it was filed. The network
    reads any other as one of the set of characters `among`. `font` puts them all in one font, and
    `unlabelled` ignores their labels.
    """
    if all(s.font in loaded.files and s.letter in CAPITALS for s in loaded.samples):
        among = among or "capitals"  # Only capitals were taken from these font files.

    loaded_fonts = {sample.font for sample in loaded.samples}
    names = dict.fromkeys(loaded_fonts, font) if font else faces.library_names(edit, loaded)
    stored = edit.stored(Query(fonts=tuple({names.get(name, name) for name in loaded_fonts})))
    samples = _renamed(loaded.samples, names, [] if font else stored)
    if unlabelled:
        samples = list(map(_without_letter, samples))
    filed_in_file = [s for s in samples if s.taught or _was_applied(s)] if stored else []
    samples = _without_duplicates(samples, stored)

    respaced = faces.with_file_spacing(loaded, names, stored)
    faces.take_infos(edit, loaded, names, stored, [*samples, *respaced.values()], bool(font))
    _replace_untaught(edit, samples, stored)
    _give_first_readings(edit, samples, progress)
    units_before = _unit_count(edit)
    _file_in_order(edit, samples, among, progress)
    edit.removed += respaced.keys()
    edit.added += respaced.values()
    file_infos = {names.get(name, name): info for name, info in loaded.fonts.items()}
    keep_current_glyphs(edit, stored, filed_in_file, file_infos)

    progress("Storing", 1, 1)
    new_units = _unit_count(edit) - units_before
    growth = f". The network grew {counted(new_units, 'new unit')}" if new_units else ""
    edit.log = lambda: [summary_entry(samples or edit.added, "Imported", growth)]


def _file_in_order(
    edit: PendingEdit, samples: list[Sample], among: str | None, progress: Progress
) -> None:
    """File the samples in batches, reading those that have no letter yet.

    The network learns each batch before it reads the next, so early samples help with later ones.
    """
    needs_reading = [not (sample.taught or sample.read_as) for sample in samples]
    character_sets = ((among or "all") if needed else None for needed in needs_reading)
    reader = FontReader(samples, character_sets, edit.network.together)
    start = 0
    for is_unread, run in groupby(needs_reading):
        run_end = start + len(list(run))
        while start < run_end:
            progress("Learning", start, len(samples))
            batch_size = edit.network.batch_size(start) if is_unread else TAUGHT_AT_ONCE
            end = min(run_end, start + batch_size)
            readings = reader.read(edit.network, range(start, end))
            edit.file(
                filing.applied(sample, edit.network.name, reading) if reading else sample
                for sample, reading in zip(samples[start:end], readings, strict=True)
            )
            # Share the filed samples with `edit`, so that memory doesn't hold each one twice.
            samples[start:end] = edit.added[start:]
            start = end


def _unit_count(edit: PendingEdit) -> int:
    return sum(len(units.weights) for units in edit.network.units.values())


def _without_letter(sample: Sample) -> Sample:
    """Return a sample with only its glyph, font and spacing: no letter and no history."""
    bare = Sample(
        sample.glyph, sample.font, drop=sample.drop, bearing=sample.bearing, advance=sample.advance
    )
    return sample if sample == bare else bare


def _renamed(
    loaded: Sequence[Sample], names: dict[str, str], stored: Sequence[Sample]
) -> list[Sample]:
    """Return the loaded samples with each font's name changed as `names` says.

    A sample of a font in `names` is left out if the `stored` font has a taught or edited glyph for
    that character, as the user may have redrawn it.
    """
    settled = {(s.font, s.letter) for s in stored if is_preferred(s) and not s.donor}
    samples = []
    for sample in loaded:
        name = names.get(sample.font)
        if (name, sample.letter) not in settled:
            samples.append(sample._replace(font=name) if name else sample)
    return samples


def _without_duplicates(incoming: Sequence[Sample], stored: Sequence[Sample]) -> list[Sample]:
    """Return the incoming samples that their fonts don't have yet, each once.

    A font may have one glyph under several letters, such as O and 0, so a labelled sample is a
    duplicate only if its letter matches too. Importing again never undoes the user's relabelling.
    """
    stored_glyphs = {(s.font, s.glyph) for s in stored}
    taught_in_file = {(s.font, s.glyph, s.letter) for s in incoming if s.taught}
    taught_by_user = {(s.font, s.glyph, s.letter) for s in stored if s.pinned}
    relabelled = {
        (font, glyph, kind_of(str(letter)))
        for font, glyph, letter in taught_by_user - taught_in_file
    }
    # These two sets grow as samples are accepted, which drops repeats within the file.
    seen_labels = {(s.font, s.glyph, s.letter) for s in stored if s.taught}
    seen_glyphs = stored_glyphs | {
        (s.font, s.glyph) for s in incoming if s.taught or _was_applied(s)
    }
    new = []
    for sample in incoming:
        font_glyph, label = (sample.font, sample.glyph), (sample.font, sample.glyph, sample.letter)
        if relabelled and sample.letter and (*font_glyph, kind_of(sample.letter)) in relabelled:
            continue
        keeps_its_letter = sample.taught or (
            _was_applied(sample) and font_glyph not in stored_glyphs and label not in taught_in_file
        )
        if keeps_its_letter:
            if label not in seen_labels:
                seen_labels.add(label)
                new.append(sample)
        elif font_glyph not in seen_glyphs:
            seen_glyphs.add(font_glyph)
            new.append(_without_letter(sample))
    return new


def _was_applied(sample: Sample) -> bool:
    """Return whether a sample from a backup still has the letter that a network gave it."""
    return bool(sample.read_as) and sample.letter in (None, sample.read_as)


def _replace_untaught(edit: PendingEdit, samples: list[Sample], stored: Sequence[Sample]) -> None:
    """Let each taught sample replace any stored one of its font that has its glyph but no label.

    The new sample takes over the stored one's id and first reading. `samples` is changed in place.
    """
    untaught = defaultdict(list)
    for sample in stored:
        if not sample.taught:
            untaught[sample.font, sample.glyph].append(sample)
    for index, sample in enumerate(samples):
        if sample.taught and (duplicates := untaught.pop((sample.font, sample.glyph), None)):
            edit.removed += duplicates
            old = duplicates[0]
            samples[index] = sample._replace(read_as=old.read_as, read_by=old.read_by, id=old.id)


def _give_first_readings(edit: PendingEdit, samples: list[Sample], progress: Progress) -> None:
    """Record in each labelled sample how the network reads it before it learns from the import.

    A sample whose label looks wrong is marked as doubted. `samples` is changed in place.
    """
    indices = [index for index, s in enumerate(samples) if s.taught and not (s.read_by or s.donor)]
    unread = [samples[index] for index in indices]
    swapped = misfiles.swapped_cases(unread, progress)
    edit.remarks += misfiles.remarks(swapped)
    readings = misfiles.first_readings(edit.network, unread, swapped, progress)
    doubted = {
        indices[n] for n in misfiles.of_another_kind(edit.network, unread, readings, progress)
    }
    for index, reading in zip(indices, readings, strict=True):
        sample = filing.taught(samples[index], edit.network.name, reading)
        samples[index] = sample._replace(doubted=True) if index in doubted else sample
