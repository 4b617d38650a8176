"""The entries of the log, which tells the user what each change did."""

from collections.abc import Sequence
from typing import NamedTuple

from som_tui.network.reading import Change, Reading, unit_name
from som_tui.sample import Sample, counted

LOG_LIMIT = 1000  # how many of the newest entries are kept


class LogEntry(NamedTuple):
    font: str
    text: str  # for one sample, a line of scores and then a line of sentences


def scores(reading: Reading) -> str:
    """Return a reading's best matches as a line of unit names and scores: `B1 0.92  R2 0.71`."""
    return "  ".join(f"{match.unit} {match.score:.2f}" for match in reading.best)


def sample_entry(sample: Sample, reading: Reading | None, change: Change | None) -> LogEntry:
    """Return the log entry for one filed sample. `change` is None if nothing was learnt from it."""
    if sample.letter is None:
        text = "Filed under Unsure, so nothing was learnt."
    else:
        text = f"{'Taught' if sample.taught else 'Filed'} as {sample.letter}."
        text += f" {_what_was_learnt(sample.letter, change)}" if change else ""
    return LogEntry(sample.font, f"{scores(reading)}\n{text}" if reading else text)


def _what_was_learnt(letter: str, change: Change) -> str:
    if change.added and change.is_correction:
        return f"New unit {unit_name(letter, change.added)} reads drawings like it as {letter}."
    if change.added:
        return f"New unit {unit_name(letter, change.added)} remembers this way to draw it."
    if len(change.moved) == 1:
        return f"Unit {unit_name(letter, change.moved[0])} moved a little toward it."
    return f"The units of {letter} moved toward it." if change.moved else "No unit had to move."


def summary_entry(samples: Sequence[Sample], verb: str, more: str = "") -> LogEntry:
    return LogEntry(fonts_of(samples), f"{verb} {counted(len(samples), 'sample')}{more}.")


def fonts_of(samples: Sequence[Sample]) -> str:
    """Return the name of the samples' font, or a count such as "3 fonts" if they have several."""
    fonts = {sample.font for sample in samples}
    return fonts.pop() if len(fonts) == 1 else counted(len(fonts), "font")
