"""The state behind the tree: its view, its open branches, and the rows read from the library."""

import asyncio
from collections.abc import Callable, Sequence

from som_tui.library import Library
from som_tui.library.views.tree import Item, KnownClusters, LibraryTree, TreePath, View

# A function that returns the path of the row to select.
Finder = Callable[[LibraryTree], TreePath | None]
Rows = dict[TreePath, Sequence[Item]]


class TreeRows:
    """The source of the tree's rows, which remembers the view and which branches are open."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.view, self.known = View(), KnownClusters()
        # This empty tree stands in until the first fetch.
        self.tree = LibraryTree(self.view, None, KnownClusters())
        # If True, the next fetch recomputes the clusters, provided that the samples have changed.
        self.recluster = False
        self.opened: set[TreePath] = set()
        # These branches were opened only to reveal the cursor's row. They close when it is sent
        # elsewhere.
        self._opened_for_cursor: set[TreePath] = set()

    def look_at(self, view: View) -> None:
        """Change the view, and close every branch."""
        self.view, self.opened, self._opened_for_cursor = view, set(), set()

    def toggle(self, path: TreePath) -> None:
        self.opened, self._opened_for_cursor = self.opened ^ {path}, set()

    async def fetch(self, find: Finder | None) -> tuple[Rows, TreePath | None]:
        """Return the children of each open branch, and the path that `find` gives.

        The branches on that path are opened.
        """
        return await asyncio.to_thread(self._fetch, find)

    def _fetch(self, find: Finder | None) -> tuple[Rows, TreePath | None]:
        tree, revision = self.tree, self._library.backend.revision()
        if not self.known.revision or (self.recluster and revision != self.known.revision):
            self.known = KnownClusters(revision)
        self.recluster = False
        if (revision, self.view, self.known) != (tree.revision, tree.view, tree.known):
            tree = LibraryTree(self.view, self._library.backend, self.known)
        if path := find and find(tree):
            kept = self.opened - self._opened_for_cursor
            self._opened_for_cursor = {path[:end] for end in range(1, len(path))} - kept
            self.opened = kept | self._opened_for_cursor
        rows = {branch: tree.children(branch) for branch in {(), *self.opened}}
        self.tree = tree
        return rows, path
