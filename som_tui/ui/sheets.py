"""What goes on a sheet: a letter's cluster, or a font's alphabet."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from som_tui.glyph import LETTERS, Glyph
from som_tui.library import UNSURE, Library, Query
from som_tui.sample import Sample, counted
from som_tui.ui.outline import BUILT_IN, TEMPLATE_SAMPLES
from som_tui.ui.text import GOOD, MARK, PLAIN
from som_tui.ui.widgets.sheet import Contents, Tile

if TYPE_CHECKING:
    from som_tui.network.base import Match, Network

MOST = 1000  # samples on a sheet; of more, it shows the newest


def standing(sample: Sample) -> str:
    """How a sample came by its letter, in words."""
    if sample.id < 0:
        return "built in; it can't be changed"
    if not sample.letter:
        return f"unsure; the best guess was {sample.read_as}"
    how = "confirmed" if sample.confirmed else "taught" if sample.taught else "applied"
    return f"{how} as {sample.letter}" + f", first read as {sample.read_as}" * sample.marked


def sample_tile(sample: Sample, label: str = "") -> Tile:
    label = label or "!" * sample.needs_look + sample.font
    style = MARK if sample.needs_look else PLAIN
    return Tile(sample.glyph, label, style, sample, f"{sample.font}: {standing(sample)}")


def unit_tile(network: "Network", match: "Match") -> Tile:
    about = f"unit {match.unit}: a shape that it answers to"
    return Tile(network.picture(match), f"({match.unit})", GOOD, about=about)


def branch_sheet(library: Library, network: "Network", query: Query, total: int) -> Contents:
    samples = library.samples(query, newest=MOST)
    some = f"the newest {MOST:,} of " * (total > MOST) + counted(total, "sample")
    if query.font == BUILT_IN:
        return _alphabet("Template: built in", list(TEMPLATE_SAMPLES.values()))
    if query.font:
        return _alphabet(f"{query.font}: {some}", samples, whole=total <= MOST)
    return _cluster(str(query.letter), some, samples, network)


def _cluster(letter: str, some: str, samples: Sequence[Sample], network: "Network") -> Contents:
    title = f"{'Unsure' if letter == UNSURE else letter}: {some}"
    if not samples:
        what = "that the network is unsure of" if letter == UNSURE else f"filed as {letter}"
        return Contents(title, f"Drawings {what} will show here.")
    won = defaultdict(list)
    for sample, reading in zip(samples, network.read_all([s.glyph for s in samples]), strict=True):
        won[reading.winner.unit].append((reading.winner, sample))
    groups = []
    for group in sorted(won.values(), key=len, reverse=True):
        group.sort(key=lambda pair: -pair[0].activation)
        groups.append([unit_tile(network, group[0][0]), *(sample_tile(s) for _, s in group)])
    note = "Each (unit), then the samples that it wins."
    return Contents(title, note, groups, f"{counted(len(groups), 'unit')}; tab to browse")


def _alphabet(title: str, samples: Sequence[Sample], whole: bool = True) -> Contents:
    by_letter = defaultdict(list)
    for sample in samples:
        by_letter[sample.letter].append(sample)
    lacking = [letter for letter in LETTERS if letter not in by_letter and whole]
    tiles = []
    for letter in (*LETTERS, None):
        if letter in lacking:
            tiles.append(Tile(Glyph(), f"{letter} none"))
        for sample in by_letter.get(letter, []):
            label = f"{letter or UNSURE}{f' as {sample.read_as}' * sample.marked}"
            tiles.append(sample_tile(sample, label + "!" * sample.needs_look))
    misread = sorted({f"{s.letter} as {s.read_as}" for s in samples if s.letter and s.marked})
    notes = [f"Reads {', '.join(misread)}."] if misread else []
    notes.append(f"Lacks {' '.join(lacking)}." if lacking else "Has all 26 letters." * whole)
    newest = [own[-1] for letter, own in by_letter.items() if letter]
    return Contents(title, " ".join(notes), [tiles], _most_alike(newest))


def _most_alike(samples: Sequence[Sample]) -> str:
    """The pairs of letters that the fewest cells tell apart."""
    shapes = sorted((str(sample.letter), sample.glyph.cornered().bits) for sample in samples)
    pairs = sorted(((a ^ b).bit_count(), x, y) for (x, a), (y, b) in combinations(shapes, 2))
    alike = [f"{x}-{y} by {cells}" for cells, x, y in pairs[:3]]
    return f"Fewest cells apart: {', '.join(alike)}" if alike else ""
