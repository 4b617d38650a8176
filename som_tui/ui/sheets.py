"""What goes on a sheet: a letter's cluster, or a font's alphabet."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from som_tui.glyph import LETTERS, Glyph
from som_tui.library import UNSURE, Library, Query
from som_tui.network import untrained
from som_tui.sample import Sample, counted
from som_tui.ui.outline import BUILT_IN, TEMPLATE_SAMPLES
from som_tui.ui.text import GOOD, MARK, PLAIN
from som_tui.ui.widgets.sheet import Contents, Tile

if TYPE_CHECKING:
    from som_tui.network.base import Match, Network, Reading

MOST = 1000  # samples on a sheet; of more, it shows the newest
BATCH = 128  # glyphs read at once: the app's memory stays small
NOTED = 3  # misread letters, and pairs of like letters, that a font's sheet names


def standing(sample: Sample) -> str:
    """How a sample came by its letter, in words."""
    if sample.id < 0:
        return "built in; it can't be changed"
    if not sample.letter:
        return f"unsure; the best guess was {sample.read_as}"
    how = "confirmed" if sample.confirmed else "taught" if sample.taught else "applied"
    first = f", first read as {sample.read_as}" if sample.marked else ""
    return f"{how} as {sample.letter}{first}"


def sample_tile(samples: Sequence[Sample], label: str = "") -> Tile:
    """One tile for a sample, or for several with the same glyph."""
    first, others = samples[0], len(samples) - 1
    label = label or (f"×{len(samples)}" if others else first.font)
    fonts = f"{first.font} and {others} more" if others else first.font
    look = any(sample.needs_look for sample in samples)
    about = f"{fonts}: {standing(first)}"
    return Tile(
        first.glyph, f"!{label}" if look else label, MARK if look else PLAIN, samples, about
    )


def unit_tile(network: "Network", match: "Match") -> Tile:
    about = f"unit {match.unit}: a shape that it answers to"
    return Tile(network.picture(match), f"({match.unit})", GOOD, about=about)


def branch_sheet(
    library: Library, network: "Network", query: Query, total: int, doubtful_first: bool
) -> Contents:
    samples = library.samples(query, newest=MOST)
    some = counted(total, "sample")
    some = f"the newest {MOST:,} of {some}" if total > MOST else some
    if query.font == BUILT_IN:
        return _alphabet("Template: built in", list(TEMPLATE_SAMPLES.values()), whole=True)
    if query.font:
        whole = len(samples) == len(library.ids(Query(font=query.font), "font"))
        return _alphabet(f"{query.font}: {some}", samples, whole)._replace(subject=query)
    title = f"{'Unsure' if query.letter == UNSURE else query.letter}: {some}"
    if not samples:
        return Contents(title, "The drawings that are filed here will show on this sheet.")
    # Nearly every sample grows a unit of its own in `shape`, so its clusters are the shipped ones.
    judge = untrained(network.name) if network.name == "shape" else network
    tiles = _read_tiles(samples, judge)
    if doubtful_first:
        tiles.sort(key=lambda pair: _confidence(pair[0], query.letter))
        note, groups = "The most doubtful first. o groups them by unit.", [[t for _, t in tiles]]
    else:
        note, groups = "Each (unit), then what it wins. o: doubtful first", _by_unit(tiles, judge)
    return Contents(title, note, groups, "tab goes into the sheet", (query, doubtful_first))


def _read_tiles(samples: Sequence[Sample], network: "Network") -> list[tuple["Reading", Tile]]:
    twins = defaultdict(list)
    for sample in samples:
        twins[sample.glyph].append(sample)
    glyphs = sorted(twins)  # An order that confirming a sample doesn't change.
    batches = (glyphs[first : first + BATCH] for first in range(0, len(glyphs), BATCH))
    readings = (reading for batch in batches for reading in network.read_all(batch))
    return [(r, sample_tile(twins[glyph])) for glyph, r in zip(glyphs, readings, strict=True)]


def _confidence(reading: "Reading", letter: str | None) -> float:
    """How far the letter leads the next; below zero if another letter wins."""
    lead = reading.winner.activation - reading.best[1].activation
    return lead if reading.letter == letter else -lead


def _by_unit(tiles: list[tuple["Reading", Tile]], network: "Network") -> list[list[Tile]]:
    won: dict[tuple[str, int], list[Tile]] = {}
    for reading, tile in sorted(tiles, key=lambda pair: -pair[0].winner.activation):
        winner = reading.winner
        won.setdefault(winner[:2], [unit_tile(network, winner)]).append(tile)
    # By letter and number, the commonest letter first: an order that corrections don't upset.
    letters = [letter for letter, _ in won]
    return [won[unit] for unit in sorted(won, key=lambda unit: (-letters.count(unit[0]), unit))]


def _alphabet(title: str, samples: Sequence[Sample], whole: bool) -> Contents:
    """Only of a `whole` font can it say which letters are lacking."""
    by_letter = defaultdict(list)
    for sample in samples:
        by_letter[sample.letter].append(sample)
    lacking = [letter for letter in LETTERS if letter not in by_letter and whole]
    tiles = []
    for letter in (*LETTERS, None):
        if letter in lacking:
            tiles.append(Tile(Glyph(), f"{letter} none"))
        for sample in reversed(by_letter.get(letter, [])):
            label = f"{letter or UNSURE} as {sample.read_as}" if sample.marked else str(letter)
            tiles.append(sample_tile([sample], label))
    notes = [_listed("Lacks", lacking, " ", 8) or "Has all 26 letters."] if whole else []
    misread = sorted({f"{s.letter} as {s.read_as}" for s in samples if s.letter and s.marked})
    notes.append(_listed("First read", misread, ", ", NOTED))
    newest = [own[-1] for letter, own in by_letter.items() if letter]
    return Contents(title, " ".join(notes).strip(), [tiles], _most_alike(newest))


def _listed(heading: str, items: Sequence[str], between: str, most: int) -> str:
    more = f" +{len(items) - most}" if len(items) > most else ""
    return f"{heading} {between.join(items[:most])}{more}." if items else ""


def _most_alike(samples: Sequence[Sample]) -> str:
    """The pairs of letters that the fewest cells tell apart."""
    shapes = sorted((str(sample.letter), sample.glyph.cornered().bits) for sample in samples)
    pairs = sorted(((a ^ b).bit_count(), x, y) for (x, a), (y, b) in combinations(shapes, 2))
    alike = [f"{x}-{y} by {cells}" for cells, x, y in pairs[:NOTED]]
    return f"Fewest cells apart: {', '.join(alike)}" if alike else ""
