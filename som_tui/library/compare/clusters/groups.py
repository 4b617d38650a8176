"""Styles of one character, and families of fonts: each is a node of a small Kohonen map."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from som_tui.characters import CAPITALS
from som_tui.glyph import CELLS, Glyph
from som_tui.library.compare.clusters.bits import Bits, flush_left
from som_tui.library.compare.clusters.copy_search import COMPARED, originals
from som_tui.library.compare.clusters.names import contradicts, distinct_names, look_of
from som_tui.library.compare.font_table import FontTable
from som_tui.network.base import unpacked
from som_tui.network.clustering import cluster
from som_tui.network.nearest import Nodes
from som_tui.network.rule import Floats

# The fewest members for each size of map, and that map's rows and columns.
SHAPES = ((48, (3, 4)), (30, (3, 3)), (18, (2, 3)), (8, (2, 2)), (2, (1, 2)), (0, (1, 1)))
NO_LETTERS = "symbols"  # the name of the family of fonts that have no letter or digit


class Group(NamedTuple):
    """One style or family."""

    name: str
    members: list[int]  # indices into the input, the most typical first
    node: tuple[int, int]  # its row and column on the Kohonen map
    typical_font: str  # the font of its most typical member


class Clusters(NamedTuple):
    groups: list[Group]  # in the map's reading order; none is empty
    shape: tuple[int, int]  # the map's rows and columns


def styles(glyphs: Sequence[Glyph], fonts: Sequence[str] = ()) -> Clusters:
    """Cluster one character's glyphs, none of them blank. Their order doesn't affect the result.

    `fonts` gives each glyph's font, for naming styles that have the same size and weight.
    """
    bits = flush_left(np.array([glyph.bits for glyph in glyphs], np.int64))
    ordered = np.sort(bits)
    fonts = fonts or [""] * len(glyphs)
    # Of several fonts with the most typical glyph, the first by name always names the style.
    by_font = np.array(sorted(range(len(glyphs)), key=fonts.__getitem__), np.intp)
    clusters = _clusters(ordered[:, None], ordered.searchsorted(bits[by_font]), sorted(fonts))
    groups = [group._replace(members=by_font[group.members].tolist()) for group in clusters.groups]
    return Clusters(groups, clusters.shape)


def families(table: FontTable) -> Clusters:
    """Cluster whole fonts by their letters and digits. Members index the table's names.

    A set of copies is clustered as one font, the one with the most characters. So copies are
    always in the same family, and many copies of one font don't get a family to themselves.
    """
    bits = flush_left(table.bits[:, : len(COMPARED)])
    sizes = np.count_nonzero(bits, axis=1)
    # Take the fonts that have a letter or a digit, those with the most first.
    fonts = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    distinct, row_of = np.unique(bits[fonts], axis=0, return_inverse=True)
    kept, original_of = np.unique(originals(distinct), return_inverse=True)
    names = [table.names[font] for font in fonts.tolist()]
    clusters = _clusters(distinct[kept], original_of[row_of.ravel()], names)
    groups = [group._replace(members=fonts[group.members].tolist()) for group in clusters.groups]
    rows, columns = clusters.shape
    if rest := np.flatnonzero(sizes == 0).tolist():
        symbols = Group(NO_LETTERS, rest, (rows, 0), table.names[rest[0]])
        return Clusters([*groups, symbols], (rows + 1, columns))
    return Clusters(groups, clusters.shape)


def nearest_style(glyph: Glyph, glyphs: Sequence[Glyph], clusters: Clusters) -> int:
    """Return the index of the style that holds the nearest of `glyphs` to a new glyph.

    `clusters` is the result of `styles(glyphs)`.
    """
    bits = flush_left(np.array([member.bits for member in glyphs], np.int64))
    apart = np.bitwise_count(bits ^ glyph.flush_left().bits)
    return int(np.argmin([apart[group.members].min() for group in clusters.groups]))


def _clusters(bits: Bits, row_of: Nodes, fonts: Sequence[str]) -> Clusters:
    """Fit a small Kohonen map to the rows of `bits`, and make a group of each node's members.

    `bits` has the shape (inputs, characters), with 0 for a missing character. For each member,
    `row_of` gives its row of `bits`, and `fonts` its font. Members that share a row keep their
    order.
    """
    shape = next(shape for fewest, shape in SHAPES if len(row_of) >= fewest)
    if not len(row_of):
        return Clusters([], shape)
    used_columns = bits[:, bits.any(axis=0)]
    known = (used_columns != 0).astype(np.float32)
    winners, distances = cluster(unpacked(used_columns), known, *shape)
    winners = _light_first(
        winners, np.bitwise_count(used_columns).sum(axis=1) / known.sum(axis=1), shape
    )
    # A member's oddness is its mean distance per glyph from its node. One imaginary glyph that half
    # matches is added, or a font of very few characters would seem the most typical.
    oddness = ((distances + CELLS / 2) / (known.sum(axis=1) + 1)).round(3)
    by_oddness = np.lexsort((row_of, oddness[row_of]))
    nodes = np.unique(winners[row_of]).tolist()
    members = [by_oddness[winners[row_of[by_oddness]] == node].tolist() for node in nodes]
    # Measure size and weight on a font's capitals if it has any, as small letters look bolder.
    named = bits.copy()
    named[bits[:, : len(CAPITALS)].any(axis=1), len(CAPITALS) :] = 0
    looks = [look_of(named[row_of[group]]) for group in members]
    # Scaling to the grid can thin a bold font. Such a font isn't shown as a typical light one.
    for group, look in zip(members, looks, strict=True):
        typical = next((n for n, m in enumerate(group) if not contradicts(fonts[m], look)), 0)
        group.insert(0, group.pop(typical))
    typical_fonts = [fonts[group[0]] for group in members]
    names = distinct_names(looks, typical_fonts)
    places = [divmod(node, shape[1]) for node in nodes]
    return Clusters(list(map(Group, names, members, places, typical_fonts)), shape)


def _light_first(winners: Nodes, ink: Floats, shape: tuple[int, int]) -> Nodes:
    """Mirror the map's winning nodes, so that lighter glyphs always lie at the top left."""
    places = [
        size - 1 - place if place @ (ink - ink.mean()) < 0 else place
        for place, size in zip(np.divmod(winners, shape[1]), shape, strict=True)
    ]
    return np.ravel_multi_index(places, shape)
