"""Shortening several names to one width, so that they can still be told apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from os.path import commonprefix

from rich.cells import cell_len, set_cell_size

from som_tui.sample import printable
from som_tui.ui.text import short_name

NARROWEST = 4  # columns; with fewer, a label has no room for both a start and a difference


def without_folders(font: str) -> str:
    """The last part of a font's name such as `roms/VT52`, for where only a few letters fit."""
    return short_name(font).rpartition("/")[2] or font


@lru_cache(maxsize=64)
def distinct_labels(names: tuple[str, ...], width: int) -> Mapping[str, str]:
    """A label of at most `width` columns for each name.

    A long name normally keeps its start. Where that would give several names the same label, they
    give up most of the start that they share, and keep the part that differs.
    """
    labels = {name: _cut(name, width) for name in names}
    if width < NARROWEST:
        return labels
    start_width = max(width // 3, 2)
    parts = {}  # for each name that clashes: its start, and the label of its ending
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
    return labels


def _cut(name: str, width: int) -> str:
    """As much of a name's start as fits, with an ellipsis if that is not all of it."""
    text = printable(name)
    if cell_len(text) <= width:
        return text
    return f"{set_cell_size(text, width - 1).rstrip()}…" if width > 0 else ""


def _clashes(labels: Mapping[str, str]) -> list[list[str]]:
    """The groups of names that have the same label."""
    by_label = defaultdict(list)
    for name, label in labels.items():
        by_label[label].append(name)
    return [names for names in by_label.values() if len(names) > 1]


def _shared_start(names: Sequence[str], reach: int) -> str:
    """The start that the names share. It ends between words, if that is within `reach` letters."""
    start = commonprefix(names)  # noqa: RUF071 (these are names, not paths)
    for length in range(len(start), max(len(start) - reach - 1, 0), -1):
        if not start[length - 1].isalnum():
            return start[:length]
    return start
