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
    """A notice to the current screen that a key, an import or another program changed the library.

    The app awaits the screen's handler directly, and not through Textual's queue, so that a key's
    change is drawn in one frame and is complete before the key's action goes on.
    """

    message: str = ""  # The text to show on the status line.
    # The sample, or the name of the font, to select in the tree.
    select: Sample | str | None = None
    # True if the samples are unchanged, and only the network or the table of fonts is newer.
    only_relearnt: bool = False


class Session:
    """The state that all the screens share. Changes go through `change`, one at a time."""

    def __init__(
        self,
        library: Library,
        tabs: Sequence[str],
        on_change: Callable[[LibraryChanged], Awaitable[None]],
    ) -> None:
        """`tabs` names the screens in order. `on_change` is awaited once for each change."""
        self.library, self.editor, self.tabs = library, Editor(library), tabs
        # A cached table of every font's glyphs, for code that must not wait for the disk.
        self.table: FontTable | None = None
        self.job: Job | None = None  # The background job that is reading a file, if there is one.
        # Remarks on the files that were read last, which the help shows.
        self.notes: list[str] = []
        self._on_change = on_change
        self._one_change_at_a_time = asyncio.Lock()
        self._network: object = None  # The network that the screen was last updated for.
        # The revision of the samples from which `table` was read.
        self._table_revision: object = None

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
        """Update the screen if the stored samples have changed, perhaps by another program."""
        async with self._one_change_at_a_time:
            if await asyncio.to_thread(self.editor.refresh):
                await self._on_change(LibraryChanged())

    async def follow_network(self, progress: Progress) -> None:
        """Bring the network and the table of fonts up to date, and update the screen after each."""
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
