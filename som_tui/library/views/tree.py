"""The library as a tree: letters, styles and samples; or families, fonts and samples.

A branch's children are fetched when they are first asked for, so a large library opens quickly.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.characters import CAPITALS, character_order, kind_of
from som_tui.glyph import Glyph
from som_tui.library.backend import Backend
from som_tui.library.changes.filing import spare_ids
from som_tui.library.store.query import EVERYTHING, UNSURE, Grouping, Query
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.compare.clusters import Clusters, Group

FEW = 12  # samples of a letter, or fonts, that are listed directly, with no clusters
PAGE = 150  # children of a branch; more are split into pages
KIND_NAMES = {"digits": "Digits", "small": "Small letters", "others": "Others"}

Key = tuple[str, str | int]  # an item's kind, and what tells it from its siblings
TreePath = tuple[Key, ...]


class View(NamedTuple):
    """How the tree is arranged, and which samples it shows."""

    grouping: Grouping = "letter"
    query: Query = EVERYTHING
    doubtful_first: bool = False  # A tree in that order has no styles or families.


class Item(NamedTuple):
    """A row of the tree."""

    key: Key  # its kind is kind, letter, style, map, family, font, page, sample or offer
    name: str
    size: int  # how many samples it holds, or for a family how many fonts
    looks: int  # how many of its samples need a look
    members: "Sequence[Item]" = ()  # its children; those of a letter or a font are fetched instead
    sample: Sample | None = None
    spare: bool = False
    node: tuple[int, int] = (0, 0)  # a style's or a family's place on its map
    typical_glyph: Glyph = Glyph()  # of a style
    typical_font: str = ""  # of a style or a family

    @property
    def kind(self) -> str:
        return self.key[0]

    @property
    def has_children(self) -> bool:
        return bool(self.size) and self.kind not in ("sample", "map")

    def leaves(self) -> "list[Item]":
        """The letters, fonts or samples under this row, through any clusters and pages."""
        return [leaf for member in self.members for leaf in member.leaves()] or [self]


SAMPLE_FONTS = Item(("offer", ""), "Add sample fonts", 0, 0)  # the top row of an empty library


class KnownClusters:
    """Clusters that are kept through a review, so that no branch reshuffles under the cursor."""

    def __init__(self, revision: object = None) -> None:
        self.revision = revision  # of the samples, when the review started
        self.styles: dict[str, tuple[list[Glyph], Clusters]] = {}  # by letter
        self.families: dict[str, Item] = {}  # by font: its family, as yet with no members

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
        found = backend.branches(view.query, view.grouping) if backend else []
        items = [Item((view.grouping, name), name, size, looks) for name, size, looks in found]
        top = self._letters(items) if view.grouping == "letter" else self._fonts(items)
        if backend and not found and view.query == EVERYTHING:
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
        """The samples under an item."""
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
        """The path to the row with this key. To find a sample, `below` is its letter or font."""
        for item in self.children(below):
            if item.key == key:
                return (*below, key)
            if item.members and any(leaf.key == key for leaf in item.leaves()):
                return self.find(key, (*below, item.key))
        return None

    def first(self) -> TreePath:
        """The path to the top row, or if that is a page, to the first row on it."""
        path = tuple(item.key for item in self.children(())[:1])
        return (*path, self.children(path)[0].key) if path and path[0][0] == "page" else path

    def branch_of(self, sample: Sample) -> TreePath | None:
        """The path to the letter or the font that a sample is under."""
        by_font = self.view.grouping == "font"
        return self.find(("font", sample.font) if by_font else ("letter", sample.letter or UNSURE))

    def path_to(self, sample: Sample) -> TreePath | None:
        branch = self.branch_of(sample)
        return branch and self.find(("sample", sample.id), branch)

    def next_to_look_at(self, start: TreePath, step: int) -> Sample | None:
        """The next sample after `start` that needs a look, or with a `step` of -1 the previous.

        The search wraps round at the ends of the tree.
        """

        def walk(path: TreePath, after: TreePath) -> Iterator[Sample]:
            items = list(self.children(path))[::step]
            keys = [item.key for item in items]
            first = keys.index(after[0]) if after and after[0] in keys else 0
            for item in items[first:]:
                is_start = after == (item.key,)  # A branch's samples come after its row.
                if not item.looks or (is_start and (item.sample or step < 0)):
                    continue
                rest = after[1:] if after[:1] == (item.key,) else ()
                yield from [item.sample] if item.sample else walk((*path, item.key), rest)

        return next(walk((), start), None) or next(walk((), ()), None)

    def _sorted(self, items: list[Item]) -> list[Item]:
        return sorted(items, key=lambda i: -i.looks) if self.view.doubtful_first else items

    def _letters(self, found: list[Item]) -> list[Item]:
        """The top rows by letter: A to Z, a branch for each other kind, and Unsure."""
        named = {item.name: item for item in found}
        empty = {x: Item(("letter", x), x, 0, 0) for x in CAPITALS if self.view.query == EVERYTHING}
        unsure = [named.pop(UNSURE)._replace(name="Unsure")] if UNSURE in named else []
        kinds = defaultdict(list)
        for letter in sorted(empty | named, key=character_order):
            kinds[kind_of(letter)].append(named.get(letter) or empty[letter])
        top = kinds.pop("capitals", [])
        for kind, letters in kinds.items():
            top.append(_group(("kind", kind), KIND_NAMES[kind], self._sorted(letters)))
        return self._sorted(top + unsure)

    def _fonts(self, found: list[Item]) -> Sequence[Item]:
        """The top rows by font: the fonts themselves, or if there are many, their families."""
        found.sort(key=lambda item: item.name.casefold())
        if not (self._clustered and len(found) > FEW and self._backend):
            return _paged(self._sorted(found))
        if any(item.name not in self.known.families for item in found):
            self.known.find_families(self._backend)
        families = defaultdict(list)
        for font in found:
            if font.name in self.known.families:  # One that was deleted a moment ago has none.
                families[self.known.families[font.name]].append(font)
        top = [Item(("map", ""), "Map of fonts", len(found), 0)]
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

        # Once the letter has doubled, the known styles no longer describe it.
        if letter not in self.known.styles or len(leaves) > 2 * len(self.known.styles[letter][0]):
            samples = [leaf.sample for leaf in leaves if leaf.sample]
            glyphs, fonts = [s.glyph for s in samples], [s.font for s in samples]
            self.known.styles[letter] = glyphs, styles(glyphs, fonts)
        glyphs, clusters = self.known.styles[letter]
        places = {glyphs[n]: place for place, g in enumerate(clusters.groups) for n in g.members}

        by_style = defaultdict(list)
        for leaf in leaves:
            glyph = leaf.sample.glyph if leaf.sample else Glyph()
            place = places[glyph] if glyph in places else nearest_style(glyph, glyphs, clusters)
            by_style[place].append(leaf)
        found = []
        for place in sorted(by_style):
            group = clusters.groups[place]
            style = _cluster_item("style", group)._replace(typical_glyph=glyphs[group.members[0]])
            found.append(_filled(style, by_style[place]))
        return found


def _cluster_item(kind: str, group: "Group") -> Item:
    """The row of a style or a family, before its members are filled in."""
    return Item(
        (kind, group.name), group.name, 0, 0, node=group.node, typical_font=group.typical_font
    )


def _leaves(samples: list[Sample], by_font: bool) -> list[Item]:
    """A row for each sample: under a font, named by its letter, and otherwise by its font."""
    spares, leaves = spare_ids(samples), []
    for sample in samples:
        name = (sample.letter or "Unsure") if by_font else sample.font
        key, is_spare = ("sample", sample.id), sample.id in spares
        leaves.append(Item(key, name, 1, sample.needs_look, sample=sample, spare=is_spare))
    return sorted(leaves, key=_by_letter if by_font else _by_font)


def _by_letter(leaf: Item) -> tuple[bool, tuple[int, str], Key]:
    """The sort key for a font's rows: by character, with the unsure samples last."""
    letter = leaf.sample.letter if leaf.sample else None
    return not letter, character_order(letter or UNSURE), leaf.key


def _by_font(leaf: Item) -> tuple[str, Key]:
    """The sort key for a letter's rows, which are named by their fonts."""
    return leaf.name.casefold(), leaf.key


def _group(key: Key, name: str, members: list[Item], size: int = 0) -> Item:
    return _filled(Item(key, name, 0, 0), members, size)


def _filled(group: Item, members: list[Item], size: int = 0) -> Item:
    """A group with these members. Its size is the sum of theirs, unless `size` is given."""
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
        _group(("page", n), f"From {_first_name(p[0])}", p, len(p)) for n, p in enumerate(pages)
    ]
    return _paged(groups)
