"""The sheet of glyphs beside the tree, whose contents are prepared in a background thread."""

import asyncio

from som_tui.library import Library
from som_tui.library.views.tree import LibraryTree, TreePath
from som_tui.ui.background import background
from som_tui.ui.widgets.sheet import Sheet

# The seconds that the cursor must rest on a branch before its sheet is built. Holding down an arrow
# key therefore builds no sheets.
DELAY = 0.03


class BranchSheet(Sheet):
    """A sheet that shows the glyphs in the tree's selected branch."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        # This maps a font's branch to n, where the sheet compares that font with its nth nearest
        # font.
        self._compared: dict[TreePath, int] = {}
        self._wanted: object = None  # The arguments of the most recently requested sheet.
        self._made: object = None  # The arguments of the sheet that is showing.

    def compare_with_next(self, font: TreePath) -> None:
        """Make the sheet for the branch `font` compare it with the next most similar font."""
        self._compared = {font: self._compared.get(font, 0) + 1}

    @background("sheet")
    async def show_soon(self, tree: LibraryTree, path: TreePath) -> None:
        await asyncio.sleep(DELAY)
        await self._make(tree, path)

    async def show_now(self, tree: LibraryTree, path: TreePath) -> None:
        self.workers.cancel_group(self, "sheet")
        await self._make(tree, path)

    async def _make(self, tree: LibraryTree, path: TreePath) -> None:
        """Build and show the sheet for `path`, unless it shows already or a newer one is wanted."""
        from som_tui.ui.review.sheets import branch_contents

        self._wanted = wanted = tree, path, self._compared.get(path, 0)
        if wanted != self._made:
            contents = await asyncio.to_thread(branch_contents, self._library, *wanted)
            if wanted == self._wanted:
                self._made = wanted
                self.show(contents)
