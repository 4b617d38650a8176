"""Shortening several names to one width, so that they can still be told apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from rich.cells import cell_len, set_cell_size

from som_tui.sample import printable
from som_tui.ui.text import short_name

# With fewer columns than this, a label can't show both a name's start and the part that differs.
NARROWEST = 4


def without_folders(font: str) -> str:
    """Return the last part of a font's name, such as "VT52" for "roms/VT52", as a short label."""
    return short_name(font).rpartition("/")[2] or font


@lru_cache(maxsize=64)
def distinct_labels(names: tuple[str, ...], width: int) -> Mapping[str, str]:
    """Return a label of at most `width` columns for each name.

    A long name normally keeps its start. Where that would give several names the same label, they
    give up most of the start that they share, and keep the part that differs. Labels that are
    still the same are numbered.
    """
    labels = {name: _cut(name, width) for name in names}
    if width < NARROWEST:
        return labels
    start_width = max(width // 3, 2)
    # This maps each name whose label clashes to the shared prefix and the label of the remainder.
    parts = {}
    for alike in _clashes(labels):
        start = _shared_start(alike, start_width)
        endings = tuple(name.removeprefix(start) for name in alike)
        ending_labels = distinct_labels(endings, width - start_width)
        spare_width = width - max(map(cell_len, ending_labels.values()))
        for name, ending in zip(alike, endings, strict=True):
            parts[name] = start, ending_labels[ending]
            labels[name] = _cut(start, min(spare_width, width - 1)) + ending_labels[ending]
    # Names in two folders may have the same ending, and then their starts must differ too.
    for alike in _clashes({name: labels[name] for name in parts}):
        starts = tuple(parts[name][0] for name in alike)
        for name in alike:
            start, ending_label = parts[name]
            spare_width = width - max(cell_len(ending_label), 1)
            labels[name] = distinct_labels(starts, spare_width)[start] + ending_label
    for number, name in enumerate(chain.from_iterable(_clashes(labels)), 1):
        tag = f"#{number}"[-width:]
        labels[name] = _cut(name, width - len(tag)) + tag
    return labels


def _cut(name: str, width: int) -> str:
    """Cut a name to `width` columns, ending it with an ellipsis if any of it is lost."""
    text = printable(name)
    if cell_len(text) <= width:
        return text
    return f"{set_cell_size(text, width - 1).rstrip()}…" if width > 0 else ""


def _clashes(labels: Mapping[str, str]) -> list[list[str]]:
    """Return the groups of names that have the same label."""
    by_label = defaultdict(list)
    for name, label in labels.items():
        by_label[label].append(name)
    return [names for names in by_label.values() if len(names) > 1]


def _shared_start(names: Sequence[str], reach: int) -> str:
    """Return the names' common prefix, cut back by up to `reach` letters to end between words."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    start = "".join(letters[0] for letters in shared)
    for length in range(len(start), max(len(start) - reach - 1, 0), -1):
        if not start[length - 1].isalnum():
            return start[:length]
    return start
