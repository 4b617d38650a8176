"""What all the screens share: the library, the editor, and the one way to change them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from som_tui.drawing import Drawing
from som_tui.editor import Editor, Outcome
from som_tui.library import Edit, Library
from som_tui.progress import Job, Progress
from som_tui.sample import Sample

if TYPE_CHECKING:
    from som_tui.library.compare.font_table import FontTable


class LibraryChanged(NamedTuple):
    """Tells the screen that shows of a change, whether a key, an import or another program made it.

    The app awaits the screen's handler directly, and not through Textual's queue, so that a key's
    change is drawn in one frame and is complete before the key's action goes on.
    """

    message: str = ""  # for the status line
    select: Sample | str | None = None  # the sample or the font for the tree's cursor
    only_relearnt: bool = False  # The samples are as they were; the network or `table` is newer.


class Session:
    def __init__(
        self,
        library: Library,
        tabs: Sequence[str],
        on_change: Callable[[LibraryChanged], Awaitable[None]],
    ) -> None:
        """`tabs` names the screens in order. `on_change` is awaited once for each change."""
        self.library, self.editor, self.tabs = library, Editor(library), tabs
        self.table: FontTable | None = None  # as last read, for code that can't wait for the disk
        self.job: Job | None = None  # while a file is being read
        self.notes: list[str] = []  # on the files that were read last
        self._on_change = on_change
        self._one_change_at_a_time = asyncio.Lock()
        self._network: object = None  # the one that the screen was last told of
        self._table_revision: object = None  # of the samples, when `table` was read

    @property
    def drawing(self) -> Drawing:
        return self.editor.drawing

    async def change(self, work: Callable[..., Outcome], *arguments: object) -> None:
        """Call `work(editor, *arguments)` in a thread, and update the screen even if it fails."""

        def work_and_refresh() -> Outcome:
            try:
                return work(self.editor, *arguments)
            finally:
                self.editor.refresh()

        outcome = Outcome()
        async with self._one_change_at_a_time:
            try:
                outcome = await asyncio.to_thread(work_and_refresh)
            finally:
                await self._on_change(LibraryChanged(outcome.message, outcome.select))

    async def record_import(self, edit: Edit) -> None:
        """Add an import that a background job has stored to the undo history, and show it."""
        async with self._one_change_at_a_time:
            self.editor.record_import(edit)
        await self.follow_samples()

    async def follow_samples(self) -> None:
        """Show any change to the samples that no key has made, such as another program's."""
        async with self._one_change_at_a_time:
            if await asyncio.to_thread(self.editor.refresh):
                await self._on_change(LibraryChanged())

    async def follow_network(self, progress: Progress) -> None:
        """Bring the network and `table` up to date with the samples, and show each that is new."""
        network = await asyncio.to_thread(self.library.network, progress=progress)
        if network is not self._network:
            self._network = network
            await self._show_relearnt()
        revision = self.editor.revision
        if revision != self._table_revision or not self.table:
            self.table = await asyncio.to_thread(self.library.backend.font_table)
            self._table_revision = revision
            await self._show_relearnt()

    async def _show_relearnt(self) -> None:
        async with self._one_change_at_a_time:
            await self._on_change(LibraryChanged(only_relearnt=True))
