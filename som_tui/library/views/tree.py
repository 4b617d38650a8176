"""The library as a tree: letters, styles and samples; or families, fonts and samples.

A branch's children are fetched when they are first asked for, so a large library opens quickly.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.characters import CAPITALS, KIND_NAMES, character_order, kind_of
from som_tui.glyph import Glyph
from som_tui.library.backend import Backend
from som_tui.library.changes.filing import spare_ids
from som_tui.library.store.query import EVERYTHING, UNSURE, Grouping, Query
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.compare.clusters import Clusters, Group

FEW = 12  # Up to this many fonts, or samples of a letter, are listed without clustering.
PAGE = 150  # the most rows directly under a branch; more are split into pages

Key = tuple[str, str | int]  # a row's kind, and a name or id that is unique among its siblings
TreePath = tuple[Key, ...]


class View(NamedTuple):
    """How the tree is arranged, and which samples it shows."""

    grouping: Grouping = "letter"
    query: Query = EVERYTHING
    # Sorts rows by how many samples need a look, and turns clustering off.
    doubtful_first: bool = False


class Item(NamedTuple):
    """A row of the tree."""

    # The key starts with "kind" (such as the digits), "letter", "style", "map", "family", "font",
    # "page", "sample" or "offer".
    key: Key
    name: str
    size: int  # how many samples it holds, or for a family how many fonts
    looks: int  # how many of its samples need a look
    # The row's children. Those of a letter or a font are fetched on demand instead.
    members: "Sequence[Item]" = ()
    sample: Sample | None = None
    spare: bool = False  # whether the sample's font uses another sample for that letter
    node: tuple[int, int] = (0, 0)  # a style's or a family's place on its map
    typical_glyph: Glyph = Glyph()  # the glyph of a style's most typical member
    typical_font: str = ""  # the font of a style's or a family's most typical member

    @property
    def kind(self) -> str:
        return self.key[0]

    @property
    def has_children(self) -> bool:
        return bool(self.size) and self.kind not in ("sample", "map")

    def leaves(self) -> "list[Item]":
        """Return the letters, fonts or samples under this row, through any clusters and pages."""
        return [leaf for member in self.members for leaf in member.leaves()] or [self]


SAMPLE_FONTS = Item(("offer", ""), "Add sample fonts", 0, 0)  # the top row of an empty library


class KnownClusters:
    """Clusters that are kept through a review, so that no branch reshuffles under the cursor."""

    def __init__(self, revision: object = None) -> None:
        self.revision = revision  # the store's version number when the review started
        # For each letter, the glyphs that were clustered and their styles.
        self.styles: dict[str, tuple[list[Glyph], Clusters]] = {}
        # For each font, its family's row, with no members filled in.
        self.families: dict[str, Item] = {}

    def find_families(self, backend: Backend) -> None:
        table, clusters = backend.families()
        families: dict[str, Item] = {}
        for group in clusters.groups:
            family = _cluster_item("family", group)
            families |= {table.names[member]: family for member in group.members}
        self.families = families


class LibraryTree:
    """The rows of the tree for one state of the library. With no backend, it has only A to Z."""

    def __init__(self, view: View, backend: Backend | None, known: KnownClusters) -> None:
        self.view, self._backend, self.known = view, backend, known
        self.revision: object = backend and backend.revision()
        self._clustered = not view.doubtful_first and view.query == EVERYTHING
        branches = backend.branches(view.query, view.grouping) if backend else []
        items = [Item((view.grouping, name), name, size, looks) for name, size, looks in branches]
        top = self._letters(items) if view.grouping == "letter" else self._fonts(items)
        if backend and not branches and view.query == EVERYTHING:
            top = [SAMPLE_FONTS, *top]
        self.to_look_at = sum(item.looks for item in items)
        self._children: dict[TreePath, Sequence[Item]] = {(): top}

    def children(self, path: TreePath) -> Sequence[Item]:
        if path not in self._children:
            item = self.item(path)
            self._children[path] = (item.members or self._fetched(item)) if item else ()
        return self._children[path]

    def item(self, path: TreePath) -> Item | None:
        return next((i for i in self.children(path[:-1]) if i.key == path[-1]), None)

    def query(self, item: Item) -> Query:
        """Return the query that selects the samples under a row."""
        leaves, query = item.leaves(), self.view.query
        if item.kind == "font":
            return query._replace(font=item.name)
        if leaves[0].kind == "font":
            return query._replace(fonts=tuple(leaf.name for leaf in leaves))
        if item.kind == "letter":
            return query._replace(letter=str(item.key[1]))
        if leaves[0].kind == "letter" and self._backend:
            samples = (s for leaf in leaves for s in self._backend.samples(self.query(leaf)))
            return Query(ids=tuple(sample.id for sample in samples))
        return Query(ids=tuple(leaf.sample.id for leaf in leaves if leaf.sample))

    def find(self, key: Key, below: TreePath = ()) -> TreePath | None:
        """Return the path to the row with this key, searching under the path `below`.

        To find a sample, `below` must lead to its letter or its font.
        """
        for item in self.children(below):
            if item.key == key:
                return (*below, key)
            if item.members and any(leaf.key == key for leaf in item.leaves()):
                return self.find(key, (*below, item.key))
        return None

    def first(self) -> TreePath:
        """Return the path to the top row, or if that is a page, to the first row on it."""
        path = tuple(item.key for item in self.children(())[:1])
        return (*path, self.children(path)[0].key) if path and path[0][0] == "page" else path

    def branch_of(self, sample: Sample) -> TreePath | None:
        """Return the path to the letter or the font that a sample is under."""
        by_font = self.view.grouping == "font"
        return self.find(("font", sample.font) if by_font else ("letter", sample.letter or UNSURE))

    def path_to(self, sample: Sample) -> TreePath | None:
        branch = self.branch_of(sample)
        return branch and self.find(("sample", sample.id), branch)

    def next_to_look_at(self, start: TreePath, step: int) -> Sample | None:
        """Return the next sample after the row `start` that needs a look from the user.

        A `step` of -1 searches backwards. The search wraps round at the ends of the tree.
        """

        def walk(path: TreePath, after: TreePath) -> Iterator[Sample]:
            """Yield the samples under `path` that need a look, starting past its row `after`."""
            items = list(self.children(path))[::step]
            keys = [item.key for item in items]
            first = keys.index(after[0]) if after and after[0] in keys else 0
            for item in items[first:]:
                # The starting row is skipped, unless it is a branch and the search goes forwards.
                is_start = after == (item.key,)
                if not item.looks or (is_start and (item.sample or step < 0)):
                    continue
                if item.sample:
                    yield item.sample
                else:
                    contains_start = after[:1] == (item.key,)
                    yield from walk((*path, item.key), after[1:] if contains_start else ())

        return next(walk((), start), None) or next(walk((), ()), None)

    def next_font_to_look_at(self, font: Item) -> str | None:
        """Return the name of the next other font that has samples to look at, wrapping round."""
        fonts = [leaf for item in self.children(()) for leaf in item.leaves()]
        start = next((n for n, other in enumerate(fonts) if other.key == font.key), 0)
        return next((f.name for f in fonts[start + 1 :] + fonts[:start] if f.looks), None)

    def _sorted(self, items: list[Item]) -> list[Item]:
        return sorted(items, key=lambda i: -i.looks) if self.view.doubtful_first else items

    def _letters(self, rows: list[Item]) -> list[Item]:
        """Return the top rows of the tree by letter: A to Z, the other kinds, and Unsure."""
        named = {item.name: item for item in rows}
        empty = {
            letter: Item(("letter", letter), letter, 0, 0)
            for letter in CAPITALS
            if self.view.query == EVERYTHING
        }
        unsure = [named.pop(UNSURE)._replace(name="Unsure")] if UNSURE in named else []
        kinds = defaultdict(list)
        for letter in sorted(empty | named, key=character_order):
            kinds[kind_of(letter)].append(named.get(letter) or empty[letter])
        top = kinds.pop("capitals", [])
        for kind, letters in kinds.items():
            top.append(_group(("kind", kind), KIND_NAMES[kind], self._sorted(letters)))
        return self._sorted(top + unsure)

    def _fonts(self, fonts: list[Item]) -> Sequence[Item]:
        """Return the top rows of the tree by font: the fonts, or if many, their families."""
        fonts.sort(key=lambda item: item.name.casefold())
        if not (self._clustered and len(fonts) > FEW and self._backend):
            return _paged(self._sorted(fonts))
        if any(item.name not in self.known.families for item in fonts):
            self.known.find_families(self._backend)
        families = defaultdict(list)
        for font in fonts:
            # A font that was deleted a moment ago has no family.
            if font.name in self.known.families:
                families[self.known.families[font.name]].append(font)
        top = [Item(("map", ""), "Map of fonts", len(fonts), 0)]
        for family in sorted(families, key=lambda family: family.node):
            top.append(_filled(family, families[family], len(families[family])))
        return top

    def _fetched(self, item: Item) -> Sequence[Item]:
        """Read the rows under a letter or a font from the library."""
        if not (self._backend and item.has_children):
            return ()
        by_font = item.kind == "font"
        leaves = _leaves(self._backend.samples(self.query(item)), by_font)
        if by_font or item.key[1] == UNSURE or not self._clustered:
            return _paged(self._sorted(leaves))
        if len(leaves) <= FEW and item.name not in self.known.styles:
            return leaves
        return self._styles(item.name, leaves)

    def _styles(self, letter: str, leaves: list[Item]) -> Sequence[Item]:
        """Group a letter's rows by style. A new glyph joins the nearest of the known styles."""
        from som_tui.library.compare.clusters import nearest_style, styles

        # Cluster afresh once the letter has twice as many samples as when it was last clustered.
        if letter not in self.known.styles or len(leaves) > 2 * len(self.known.styles[letter][0]):
            samples = [leaf.sample for leaf in leaves if leaf.sample]
            glyphs, fonts = [s.glyph for s in samples], [s.font for s in samples]
            self.known.styles[letter] = glyphs, styles(glyphs, fonts)
        glyphs, clusters = self.known.styles[letter]
        style_of = {
            glyphs[n]: index for index, group in enumerate(clusters.groups) for n in group.members
        }

        by_style = defaultdict(list)
        for leaf in leaves:
            glyph = leaf.sample.glyph if leaf.sample else Glyph()
            index = style_of[glyph] if glyph in style_of else nearest_style(glyph, glyphs, clusters)
            by_style[index].append(leaf)
        rows = []
        for index in sorted(by_style):
            group = clusters.groups[index]
            style = _cluster_item("style", group)._replace(typical_glyph=glyphs[group.members[0]])
            rows.append(_filled(style, by_style[index]))
        return rows


def _cluster_item(kind: str, group: "Group") -> Item:
    """Return the row of a style or a family, with no members filled in."""
    return Item(
        (kind, group.name), group.name, 0, 0, node=group.node, typical_font=group.typical_font
    )


def _leaves(samples: list[Sample], by_font: bool) -> list[Item]:
    """Return a sorted row for each sample, named by its letter if `by_font`, else by its font."""
    spares, leaves = spare_ids(samples), []
    for sample in samples:
        name = (sample.letter or "Unsure") if by_font else sample.font
        key, is_spare = ("sample", sample.id), sample.id in spares
        leaves.append(Item(key, name, 1, sample.needs_look, sample=sample, spare=is_spare))
    return sorted(leaves, key=_by_letter if by_font else _by_font)


def _by_letter(leaf: Item) -> tuple[bool, tuple[int, str], Key]:
    """Return the key that sorts a font's rows by character, with the unsure samples last."""
    letter = leaf.sample.letter if leaf.sample else None
    return not letter, character_order(letter or UNSURE), leaf.key


def _by_font(leaf: Item) -> tuple[str, Key]:
    """Return the key that sorts a letter's rows by the names of their fonts."""
    return leaf.name.casefold(), leaf.key


def _group(key: Key, name: str, members: list[Item], size: int = 0) -> Item:
    return _filled(Item(key, name, 0, 0), members, size)


def _filled(group: Item, members: list[Item], size: int = 0) -> Item:
    """Return a row with `members` as its children. Its size is the sum of theirs, or `size`."""
    size = size or sum(member.size for member in members)
    looks = sum(member.looks for member in members)
    return group._replace(size=size, looks=looks, members=_paged(members))


def _first_name(item: Item) -> str:
    return _first_name(item.members[0]) if item.kind == "page" else item.name


def _paged(items: list[Item]) -> Sequence[Item]:
    """Split a long list of rows into pages, as Textual builds every row of an open branch."""
    if len(items) <= PAGE:
        return items
    pages = (items[first : first + PAGE] for first in range(0, len(items), PAGE))
    groups = [
        _group(("page", number), f"Page {number}, from {_first_name(page[0])}", page, len(page))
        for number, page in enumerate(pages, 1)
    ]
    return _paged(groups)
