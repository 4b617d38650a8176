"""The rows of the tree. Only those near the cursor are ever fetched, so size hardly matters."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from som_tui.glyph import LETTERS
from som_tui.library import UNSURE, Branch, Grouping, Library, Query
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

BUILT_IN = ""  # the templates' branch, a name that no font can have
# The templates stand in the tree like samples, with ids below zero.
TEMPLATE_SAMPLES = {
    -number: Sample(glyph, "Template", letter, True, True, read_as=letter, id=-number)
    for number, (letter, glyph) in enumerate(TEMPLATES.items(), 1)
}
NEARBY = 120  # rows fetched on each side of the cursor: more than any window shows


class View(NamedTuple):
    """What the tree is asked to show."""

    grouping: Grouping = "letter"
    query: Query = Query()
    worst_first: bool = False
    opened: frozenset[str] = frozenset()

    def branch_of(self, sample: Sample) -> str:
        if self.grouping == "letter":
            return sample.letter or UNSURE
        return sample.font if sample.id > 0 else BUILT_IN


class Row(NamedTuple):
    branch: Branch
    id: int = 0  # of a sample; 0 on the branch's own row


class Outline:
    """A view of the library as it stood. With no library, it is that of an empty one."""

    def __init__(
        self, view: View, library: Library | None = None, last: "Outline | None" = None
    ) -> None:
        """What the `last` outline counted is not counted again, unless the samples have changed."""
        self.view, self._library = view, library
        self.edition: object = library and library.setting("edition")
        self.samples = dict(TEMPLATE_SAMPLES)  # by id, as far as they are fetched
        self._source: object = self.edition, view.grouping, view.query
        if last and last._source == self._source:
            self._counted: list[Branch] = last._counted
        else:
            self._counted = library.branches(view.query, view.grouping) if library else []
        self._has_templates = view.query._replace(search="") == Query() and (
            view.query.search.lower() in "template"
        )
        self.branches = self._branches()
        self._children = {b.name: self._ids(b.name) for b in self.branches if b.name in view.opened}
        sizes = (1 + len(self._children.get(branch.name, ())) for branch in self.branches)
        self._starts = list(accumulate(sizes, initial=0))
        self.to_look_at = sum(branch.to_look_at for branch in self.branches)

    def _branches(self) -> list[Branch]:
        grouping, _, worst_first, _ = self.view
        found = list(self._counted)
        if grouping == "font":
            found.sort(key=lambda branch: branch.name.casefold())
            if self._has_templates:
                found.insert(0, Branch(BUILT_IN, 0, 0))
        else:
            named = {branch.name: branch for branch in found}
            found = [
                named.get(name, Branch(name, 0, 0))
                for name in (*LETTERS, UNSURE)
                if name in named or self._has_templates
            ]
        return sorted(found, key=lambda branch: -branch.to_look_at) if worst_first else found

    def query(self, branch: str) -> Query:
        return self.view.query.within(self.view.grouping, branch)

    def _ids(self, branch: str) -> list[int]:
        ids = [n for n, sample in TEMPLATE_SAMPLES.items() if self.view.branch_of(sample) == branch]
        stored = self._library.ids(self.query(branch), self.view.grouping) if self._library else []
        return ids + stored if self._has_templates else stored

    def __len__(self) -> int:
        return self._starts[-1]

    def row(self, index: int) -> Row:
        number = bisect_right(self._starts, index) - 1
        branch, offset = self.branches[number], index - self._starts[number]
        return Row(branch, self._children[branch.name][offset - 1] if offset else 0)

    def index(self, branch: str, sample_id: int = 0) -> int | None:
        """Where a branch's row is, or one of its samples', if that shows."""
        start = next(
            (at for b, at in zip(self.branches, self._starts, strict=False) if b.name == branch),
            None,
        )
        if start is None or not sample_id:
            return start
        children = self._children.get(branch, [])
        return start + 1 + children.index(sample_id) if sample_id in children else None

    def missing(self, index: int, reach: int = NEARBY) -> list[int]:
        """The samples near a row that are not yet fetched."""
        near = range(max(index - reach, 0), min(index + reach, len(self)))
        return [n for n in (self.row(at).id for at in near) if n and n not in self.samples]

    def fetch(self, index: int) -> None:
        if self._library and (ids := self.missing(index)):
            self.samples |= {s.id: s for s in self._library.samples(Query(ids=tuple(ids)))}

    def next_to_look_at(self, start: Row, step: int) -> tuple[str, int] | None:
        """The branch and id of the next sample that needs a look, going round at the end."""
        here = self.branches.index(start.branch)
        for turn in range(len(self.branches) + 1):
            branch = self.branches[(here + turn * step) % len(self.branches)]
            if not (branch.to_look_at and self._library):
                continue
            query = self.query(branch.name)._replace(needs_look=True)
            wanted = self._library.ids(query, self.view.grouping)[::step]
            if turn == 0 and start.id:
                listed = self._children[branch.name][::step]
                passed = set(listed[: listed.index(start.id) + 1])
                wanted = [n for n in wanted if n not in passed]
            if wanted and (turn or start.id or step > 0):
                return branch.name, wanted[0]
        return None
