"""The sheet beside the tree. Its contents are made off the UI thread, and only when they change."""

import asyncio

from som_tui.library import Library
from som_tui.library.views.tree import LibraryTree, TreePath
from som_tui.ui.background import background
from som_tui.ui.widgets.sheet import Sheet

DELAY = 0.03  # seconds on a branch before its sheet is made, so that a held key makes none


class BranchSheet(Sheet):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._compared: dict[TreePath, int] = {}  # for a font's path: n, to show its nth nearest
        self._wanted: object = None  # the arguments of the latest request
        self._made: object = None  # the arguments of the contents that show

    def compare_with_next(self, font: TreePath) -> None:
        self._compared = {font: self._compared.get(font, 0) + 1}

    @background("sheet")
    async def show_soon(self, tree: LibraryTree, path: TreePath) -> None:
        await asyncio.sleep(DELAY)
        await self._make(tree, path)

    async def show_now(self, tree: LibraryTree, path: TreePath) -> None:
        self.workers.cancel_group(self, "sheet")
        await self._make(tree, path)

    async def _make(self, tree: LibraryTree, path: TreePath) -> None:
        from som_tui.ui.review.sheets import branch_contents

        self._wanted = wanted = tree, path, self._compared.get(path, 0)
        if wanted != self._made:
            contents = await asyncio.to_thread(branch_contents, self._library, *wanted)
            if wanted == self._wanted:
                self._made = wanted
                self.show(contents)
