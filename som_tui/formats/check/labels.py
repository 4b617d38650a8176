"""Check labels that come from the names of files, and decide what small letters and ? mean."""

from collections import defaultdict
from collections.abc import Sequence

from som_tui.characters import CAPITALS, SMALL, in_set
from som_tui.errors import UserError
from som_tui.formats.check.choosing import FEWEST, Judge, Trial, some_of, verdict_on
from som_tui.formats.check.file import File
from som_tui.sample import printable

NOTES = {
    "counter": "Numbers were not taken as labels; if they are, add --characters digits.",
    "columns": "Columns of classes gave no labels; head each with its letter in a CSV.",
}
RAISED = (
    "No label was a capital, so small labels were taken as capitals; "
    "--characters small keeps them small."
)


def named_by_font(group: Sequence[File]) -> list[list[File]]:
    """Group by font the files that hold one glyph, whose character comes from the file's name."""
    by_font = defaultdict(list)
    for file in group:
        if file.pictures and file.pictures[0].origin == "name":
            by_font[file.pictures[0].sample.font].append(file)
    return list(by_font.values())


def check_names(files: Sequence[File], judge: Judge | None) -> None:
    """Refuse files whose names are not labels after all, such as p1.txt to p6.txt."""
    options = files[0].source.options
    samples = [file.pictures[0].sample for file in some_of(files)]
    labels = [sample.letter for sample in samples]
    trial = Trial(None, [sample.glyph for sample in samples], labels)
    verdict = verdict_on(trial, None if options.force else judge)
    if verdict.labelled < FEWEST or not verdict.disagrees:
        files[0].notes.append("Labels were taken from the names of files or folders.")
        if judge and len(files) < FEWEST and not (options.unlabelled or options.force):
            for file in files:
                _note_if_misread(file, judge)
        return
    if options.unlabelled:
        for file in files:
            file.pictures = [picture.with_label(None) for picture in file.pictures]
        return
    for file in files:
        file.pictures, file.notes = [], []
    where = printable(f"{files[0].source.name} and {len(files) - 1:,} more files")
    raise UserError(
        f"{where}: the names give the labels {' '.join(sorted(set(filter(None, labels))))}, but "
        f"only {verdict.agreed} of {verdict.labelled} pictures match theirs; use --unlabelled to "
        "let the network read them, or --force to keep those labels"
    )


def _note_if_misread(file: File, judge: Judge) -> None:
    """Warn of a picture that doesn't look like its name, when there are too few to refuse."""
    sample = file.pictures[0].sample
    if verdict_on(Trial(None, [sample.glyph], [sample.letter]), judge).disagrees:
        file.notes.append(
            f"{file.source.path.name} is taught as {sample.letter} for its name, but reads as "
            f"{judge.best_match(sample.glyph)}; --unlabelled ignores names."
        )


def settle_case(files: Sequence[File]) -> None:
    """Turn lower-case labels into capitals, if no label in the files is a capital.

    Also take the label ? to mean "unknown", unless its file has other punctuation.
    """
    wanted = files[0].source.options.characters
    labels = {picture.sample.letter for file in files for picture in file.pictures}
    keeps_small = not labels.isdisjoint(CAPITALS) or (wanted and in_set("a", wanted))
    for file in files:
        meanings: dict[str | None, str | None] = {}
        if not keeps_small:
            meanings.update((letter, letter.upper()) for letter in SMALL)
        file_labels = {picture.sample.letter for picture in file.pictures} - {None, "?"}
        if all(str(label).isalnum() for label in file_labels):
            meanings["?"] = None
        for number, picture in enumerate(file.pictures):
            if picture.origin in ("written", "name") and picture.sample.letter in meanings:
                meaning = meanings[picture.sample.letter]
                file.pictures[number] = picture.with_label(meaning)
                if meaning and RAISED not in file.notes:
                    file.notes.append(RAISED)
        origins = {picture.origin for picture in file.pictures}
        file.notes += [note for origin, note in NOTES.items() if origin in origins]
