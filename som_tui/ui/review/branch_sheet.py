"""The sheet beside the tree. Its contents are made off the UI thread, and only when they change."""

import asyncio

from som_tui.library import Library
from som_tui.library.tree import LibraryTree, TreePath
from som_tui.ui.messages import reporting
from som_tui.ui.review.sheets import SheetOptions, branch_contents
from som_tui.ui.sheet import Sheet

DELAY = 0.03  # seconds on a branch before its sheet is made, so that a held key makes none


class BranchSheet(Sheet):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.options, self._library = SheetOptions(), library
        self._wanted: object = None  # the branch and the options that were last asked for
        self._made: object = None

    def show_soon(self, tree: LibraryTree, path: TreePath) -> None:
        async def after_a_delay() -> None:
            await asyncio.sleep(DELAY)
            with reporting(self):
                if wanted == self._wanted:
                    await self.show_branch(tree, path)

        self._wanted = wanted = tree, path, self.options
        if wanted != self._made:
            self.run_worker(after_a_delay, exclusive=True)  # type: ignore[arg-type]

    async def show_branch(self, tree: LibraryTree, path: TreePath) -> None:
        self._wanted = wanted = tree, path, self.options
        if wanted != self._made:
            contents = await asyncio.to_thread(branch_contents, self._library, *wanted)
            if wanted == self._wanted:
                self._made = wanted
                self.show(contents)
