"""How a reading and a letter become a sample, and what the log says of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from som_tui.library.records import LogEntry
from som_tui.sample import Sample, counted

if TYPE_CHECKING:
    from som_tui.network.base import Change, Network, Reading

NAMED_UNITS = 2  # moved units that the log names; it counts the others


def applied(sample: Sample, network: "Network", reading: "Reading") -> Sample:
    """File it under the letter that was read, or under none if the reading is unsure."""
    letter = reading.letter if reading.sure else None
    return Sample(sample.glyph, sample.font, letter, read_as=reading.letter, read_by=network.name)


def taught(sample: Sample, letter: str, network: "Network", reading: "Reading") -> Sample:
    """File it under a given letter. A sample that was read before keeps its first reading."""
    # A correction reads rightly because it is one, so teaching it again leaves it one.
    corrected = reading.letter != letter or (sample.corrected and sample.letter == letter)
    return sample._replace(
        letter=letter,
        taught=True,
        corrected=corrected,
        read_as=sample.read_as or reading.letter,
        read_by=sample.read_by or network.name,
    )


def best_units(reading: "Reading") -> str:
    return "  ".join(f"{match.unit} {match.activation:.2f}" for match in reading.best)


def log_entry(sample: Sample, reading: "Reading", change: "Change | None") -> LogEntry:
    """`B4 0.91  R2 0.72  P1 0.66  B4, B9 moved`"""
    events = [f"taught {sample.letter}"] if sample.taught else []
    if sample.letter is None:
        events.append("unsure")
    elif change is None:
        events.append(f"all of {sample.letter} is relearnt")
    else:
        if change.moved:
            names = ", ".join(f"{sample.letter}{n}" for n in change.moved[:NAMED_UNITS])
            more = len(change.moved) - NAMED_UNITS
            events.append(f"{names} +{more} moved" if more > 0 else f"{names} moved")
        if change.added:
            events.append(f"new unit {sample.letter}{change.added}")
        if not (change.moved or change.added):
            events.append("no unit moved")
    return LogEntry(sample.font, f"{best_units(reading)}  {'; '.join(events)}")


def summary_entry(samples: Sequence[Sample], event: str) -> LogEntry:
    return LogEntry(fonts_of(samples), f"{counted(len(samples), 'sample')} {event}")


def fonts_of(samples: Sequence[Sample]) -> str:
    """The name of their font, or the number of their fonts."""
    fonts = {sample.font for sample in samples}
    return fonts.pop() if len(fonts) == 1 else counted(len(fonts), "font")
