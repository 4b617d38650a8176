"""Planning an import: what is new, what it reads as, and what is learnt from it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from som_tui.library import filing
from som_tui.library.evaluation import CHUNK, read_samples
from som_tui.library.plan import Edit, Plan
from som_tui.progress import Progress
from som_tui.sample import Sample, counted


class ImportSummary(NamedTuple):
    imported: int
    fonts: int
    taught: int
    applied: int
    unsure: int  # of those applied
    to_look_at: int
    skipped: int  # already in the library

    @classmethod
    def of(cls, edit: Edit, given: int) -> "ImportSummary":
        new = edit.after
        taught = sum(sample.taught for sample in new)
        return cls(
            imported=len(new),
            fonts=len({sample.font for sample in new}),
            taught=taught,
            applied=len(new) - taught,
            unsure=sum(sample.letter is None for sample in new),
            to_look_at=sum(sample.needs_look for sample in new),
            skipped=given - len(new),
        )

    def __str__(self) -> str:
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


def plan_import(
    plan: Plan, incoming: Sequence[Sample], held: Sequence[Sample], progress: Progress
) -> None:
    """Teach what has a letter, restore what has a history, and apply the rest, in order.

    `held` is what the library already has in these fonts.
    """
    samples = _new(incoming, held)
    _teach(plan, samples, held, progress)
    done = 0
    for is_read, group in groupby(samples, key=lambda sample: sample.read_as is not None):
        end = done + len(list(group))
        while done < end:
            progress("Learning", done, len(samples))
            network = plan.network
            batch = samples[
                done : min(end, done + (CHUNK if is_read else network.batch_size(done)))
            ]
            if not is_read:  # These are read by a network that has learnt from those before.
                readings = network.read_all([sample.glyph for sample in batch])
                batch = [
                    filing.applied(s, network, r) for s, r in zip(batch, readings, strict=True)
                ]
            plan.file(batch)
            done += len(batch)


def _new(incoming: Sequence[Sample], held: Sequence[Sample]) -> list[Sample]:
    """Leave out what a font holds already. One glyph may be taught as several letters."""
    lettered = {(s.font, s.glyph, s.letter) for s in held if s.taught}
    pictures = {(s.font, s.glyph) for s in (*held, *(s for s in incoming if s.taught))}
    new = []
    for sample in incoming:
        if sample.taught:
            if (key := (sample.font, sample.glyph, sample.letter)) not in lettered:
                lettered.add(key)
                new.append(sample)
        elif (sample.font, sample.glyph) not in pictures:
            pictures.add((sample.font, sample.glyph))
            # Only a network files a sample that nobody taught, so any other history is void.
            restored = sample.read_as and sample.letter in (None, sample.read_as)
            new.append(sample if restored else Sample(sample.glyph, sample.font))
    return new


def _teach(plan: Plan, samples: list[Sample], held: Sequence[Sample], progress: Progress) -> None:
    """Give each lettered sample its first reading, by the network as it stood before."""
    untaught = {(s.font, s.glyph): s for s in held if not s.taught}
    unread = []
    for index, sample in enumerate(samples):
        if not sample.taught:
            continue
        if twin := untaught.pop((sample.font, sample.glyph), None):
            plan.removed.append(twin)
            samples[index] = sample._replace(read_as=twin.read_as, read_by=twin.read_by, id=twin.id)
        if not sample.read_as:
            unread.append(index)
    readings = read_samples(plan.network, [samples[index] for index in unread], progress)
    for index, reading in zip(unread, readings, strict=True):
        sample = samples[index]
        samples[index] = filing.taught(sample, str(sample.letter), plan.network, reading)
