"""The tree and what shows beside it: selecting, opening, searching and grouping."""

import asyncio
from dataclasses import dataclass
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker

from som_tui.drawing import Drawing
from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.query import Grouping
from som_tui.library.tree import Item, LibraryTree, Order, TreePath, View
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.ui.keys import key
from som_tui.ui.lines import Lines, set_titles
from som_tui.ui.messages import Ask, Say, reporting
from som_tui.ui.prompts import TextPrompt
from som_tui.ui.review.branch_sheet import BranchSheet
from som_tui.ui.review.preview import preview_lines
from som_tui.ui.review.rows import Finder, TreeRows
from som_tui.ui.review.sheets import SheetOptions
from som_tui.ui.review.tree import LetterTree
from som_tui.ui.session import Session

FAMILIES_DELAY = 0.15  # seconds after the tree gets the focus, by when it has been drawn
ALL_OPEN = 60  # A search that finds no more samples than this opens all their branches.
NEXT_ORDER: dict[Order, Order] = {
    "clusters": "worst first",
    "worst first": "by name",
    "by name": "clusters",
}


class Browser(Horizontal):
    BINDINGS = [
        key("g", "regroup", "group by letter or by font", "Group"),
        key("s", "resort", "sort flat with the most to look at first, by name, or in clusters"),
        key("o", "reorder", "show a letter's glyphs with the most doubtful first"),
        key("d", "compare", "show the cells in which a font differs from its nearest"),
    ]
    DEFAULT_CSS = """
    Browser > Sheet, Browser > #preview { width: 1fr; height: 1fr; display: none; }
    Browser > #preview { padding: 0 1; }
    """

    class Rearranged(Message):
        """It may need more or less room."""

    @dataclass
    class Left(Message):
        """The grid should have the focus, and perhaps another drawing."""

        drawing: Drawing | None = None

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._source = session, TreeRows(session.library)
        self.letters, self.sheet = LetterTree(), BranchSheet(session.library)
        self.preview = Lines("preview", "pane")
        self._title = ""  # of the tree, while it shows only some samples
        self._loading = asyncio.Lock()  # Loads take their turns in the order that they were asked.
        self._started = False

    def compose(self) -> ComposeResult:
        yield from (self.letters, self.sheet, self.preview)

    def on_mount(self) -> None:
        self.letters.show({(): self._source.tree.children(())}, None)
        set_titles(self.letters, "Letters")
        set_titles(self.preview, "Preview")

    # What is selected

    @property
    def focused_pane(self) -> Widget | None:
        focused = self.screen.focused if self.is_attached else None
        return focused if focused in (self.letters, self.sheet) else None

    @property
    def _path(self) -> TreePath:
        return self.letters.row[0] if self.letters.row else ()

    @property
    def item(self) -> Item | None:
        return self.letters.row[1] if self.letters.row else None

    @property
    def samples(self) -> list[Sample]:
        """Those that the keys act on: the tree's one, or all on the sheet's tile."""
        if self.focused_pane is self.sheet:
            return list(self.sheet.tile.samples) if self.sheet.tile else []
        return [self.item.sample] if self.item and self.item.sample else []

    @property
    def font(self) -> str | None:
        if self.samples:
            return self.samples[0].font
        return self.item.name if self.item and self.item.kind == "font" else None

    @property
    def narrowed_to(self) -> Query:
        return self._source.view.query

    async def selection(self) -> Query:
        """The selected samples, or all in the selected branch."""
        if self.samples:
            return Query(ids=tuple(sample.id for sample in self.samples))
        if self.focused_pane is self.sheet or not (self.item and self.item.size):
            raise UserError("no sample is selected")
        return await asyncio.to_thread(self._source.tree.query, self.item)

    # Showing

    def fit(self, side: int) -> bool:
        """`side` is the tree's width, or 0 if it can only show alone. Say if the grid must go."""
        pane, item = self.focused_pane, self.item
        detail = bool(pane and item and item.size and (side or pane is self.sheet))
        self.letters.display = bool(side) or pane is not self.sheet
        self.letters.styles.width = side or "1fr"
        self.preview.display = detail and bool(item and item.sample)
        self.sheet.display = detail and not self.preview.display
        return detail or bool(pane and not side)

    def _focus_on(self, pane: Widget) -> None:
        pane.display = True
        self.screen.set_focus(pane, scroll_visible=False)

    def load_soon(self, select: Sample | None = None) -> Worker[None]:
        """Load behind the keys. Whatever depends on the tree calls `load` first."""

        async def reported() -> None:
            with reporting(self):
                await self.load(select)

        return self.run_worker(reported(), group="load")

    async def load(self, select: Sample | None = None, find: Finder | None = None) -> None:
        """Read the library again. The cursor goes to `select`, or stays with what it was on."""
        async with self._loading:
            if not (self._started or select or find):
                query = Query(ids=(self._session.last_filed,))
                last_filed = await asyncio.to_thread(self._session.library.samples, query)
                select = next(iter(last_filed), None)
            self._started, source, stay = True, self._source, self.letters.row
            if select:
                find = partial(LibraryTree.path_to, sample=select)
            elif not find and stay and stay[1].sample and not self.focused_pane:
                find = partial(LibraryTree.path_to, sample=stay[1].sample)
            recluster = not self.focused_pane
            rows, path = await source.fetch(find, recluster)
            if select and not path and source.view.query != Query():
                source.look_at(source.view._replace(query=Query()))
                rows, path = await source.fetch(find, recluster)
            self.letters.show(rows, path or self._path)
        view, looks = source.view, source.tree.to_look_at
        title = f"{view.grouping.title()}s" if view.query == Query() else self._title
        if view.order != "clusters":
            title += f", {view.order}"
        below = f"{looks:,} to look at" if looks else ""
        set_titles(self.letters, title, below if rows[()] else "Nothing matches")
        if self.focused_pane is self.sheet:  # The next key must not act on the tiles as they were.
            await self._make_sheet()
        self.show_detail()

    def on_tree_node_highlighted(self) -> None:
        self.show_detail()

    def on_descendant_focus(self) -> None:
        self.show_detail()
        self.run_worker(self._find_families_soon(), group="families")

    async def _find_families_soon(self) -> None:
        """So that they are there by the time that `g` is pressed."""
        await asyncio.sleep(FAMILIES_DELAY)
        if not (known := self._source.known).families:
            with reporting(self):
                await asyncio.to_thread(known.find_families, self._session.library)

    def show_detail(self) -> None:
        if not (self.focused_pane and (item := self.item)):
            return
        if item.sample:
            network = self._session.library.latest_network()
            self.preview.show(partial(preview_lines, item.sample, item.spare, network))
            if self.focused_pane is self.sheet:
                self._focus_on(self.letters)
        else:
            self.sheet.show_soon(self._source.tree, self._path)
        self.post_message(self.Rearranged())

    async def _make_sheet(self) -> None:
        await self.sheet.show_branch(self._source.tree, self._path)

    # Moving about

    async def next_pane(self) -> bool:
        """Into the tree, and from there into the sheet. False if it is time to leave."""
        pane = self.focused_pane
        if not pane:
            await self.load()
            self._focus_on(self.letters)
        elif pane is self.letters and self.item and not self.item.sample:
            await self._make_sheet()
            if self.sheet.tile:
                self._focus_on(self.sheet)
        return self.focused_pane is not pane

    async def leave(self) -> None:
        """Show everything again, in the clusters that the library now gives."""
        sample = self.item.sample if self.item else None
        if self._source.view.query != Query():
            self._source.look_at(self._source.view._replace(query=Query()))
        self.load_soon(sample)

    async def show_only(self, query: Query, title: str, hint: bool = True) -> None:
        def first(tree: LibraryTree) -> TreePath | None:
            top = tree.children(())
            if sum(item.size for item in top) <= ALL_OPEN:
                source.opened |= {(item.key,) for item in top}
            path: TreePath = ()
            while below := tree.children(path):
                path = (*path, below[0].key)
                if below[0].kind == "font" and (query.fonts or query.search):
                    break  # Fonts were asked for, not their samples.
            return path

        source, self._title = self._source, title
        self._focus_on(self.letters)
        if query != source.view.query:
            grouping = source.view.grouping if query.fonts is None else "font"
            source.look_at(source.view._replace(query=query, grouping=grouping))
            await self.load(find=first if query != Query() else None)
        if hint:
            self.post_message(Say("The tree shows only these samples, until you press escape."))

    async def search(self) -> None:
        async def narrow(text: str) -> None:
            with reporting(self):
                await self.show_only(Query(search=text.strip()), f"/{text.strip()}", hint=False)

        def typed(text: str) -> None:
            self.run_worker(narrow(text), group="search")

        await self.load()
        self._focus_on(self.letters)
        start = self._source.view.query.search
        self.post_message(
            Ask(TextPrompt("Search the fonts' names", "", narrow, start, typed=typed))
        )

    async def go_to_next(self, step: int) -> None:
        await self.load()
        if sample := await self.next_to_look_at(step):
            self._focus_on(self.letters)
            await self.load(sample)
        self.post_message(Say(self.left_to_look_at()))

    async def next_to_look_at(self, step: int) -> Sample | None:
        return await asyncio.to_thread(self._source.tree.next_to_look_at, self._path, step)

    def left_to_look_at(self) -> str:
        left = self._source.tree.to_look_at
        return f"{left:,} left to look at." if left else "Nothing is left to look at."

    async def on_letter_tree_toggled(self, message: LetterTree.Toggled) -> None:
        with reporting(self):
            self._source.toggle(message.path)
            await self.load(find=lambda tree: message.path)

    def on_tree_node_selected(self) -> None:
        """A click."""
        if (item := self.item) and not item.size:
            self.post_message(Say(f"There is no {item.name} yet. Draw one, and press enter."))
            self.post_message(self.Left())
        elif item and not item.sample:
            self.letters.action_enter()

    def on_letter_tree_entered(self) -> None:
        drawing, item = self._session.drawing, self.item
        if item and (sample := item.sample):
            new = Drawing(sample.glyph, sample.font, sample.id, sample.drop, drawing.own_font)
            if new.font != drawing.font:
                yours = f" You were working in '{new.own_font}'." if new.borrowed else ""
                self.post_message(Say(f"This is from '{new.font}', now the current font.{yours}"))
            self.post_message(self.Left(new))
        elif item and item.name in TEMPLATES:
            self.post_message(Say(f"There is no {item.name} yet. Here is one to start from."))
            self.post_message(self.Left(drawing.showing(TEMPLATES[item.name])))

    async def on_sheet_chosen(self) -> None:
        tile, samples = self.sheet.tile, self.samples
        with reporting(self):
            if len(samples) > 1:
                await self.show_only(await self.selection(), "The same glyph")
            elif samples:
                self._focus_on(self.letters)
                await self.load(samples[0])
            elif tile and tile.target:
                self._focus_on(self.letters)
                self._source.opened.add((*self._path, tile.target))
                await self.load(find=partial(LibraryTree.find, key=tile.target, below=self._path))

    async def action_regroup(self) -> None:
        view, sample = self._source.view, next(iter(self.samples), None)
        other: Grouping = "font" if view.grouping == "letter" else "letter"
        await self._look_at(view._replace(grouping=other), sample)

    async def action_resort(self) -> None:
        view = self._source.view
        await self._look_at(view._replace(order=NEXT_ORDER[view.order]), None)

    async def _look_at(self, view: View, sample: Sample | None) -> None:
        """From a sample, go to its branch: its whole font, or its whole letter."""

        def find(tree: LibraryTree) -> TreePath | None:
            path = tuple(item.key for item in tree.children(())[:1])
            if path and path[0][0] == "page":
                path = (*path, tree.children(path)[0].key)
            return (sample and tree.branch_of(sample)) or path

        self._focus_on(self.letters)
        self._source.look_at(view)
        await self.load(find=find)

    async def action_reorder(self) -> None:
        self.sheet.options = SheetOptions(doubtful_first=not self.sheet.options.doubtful_first)
        await self._make_sheet()

    async def action_compare(self) -> None:
        if not (self.item and self.item.kind == "font"):
            raise UserError("select a font to compare; g groups the tree by font")
        doubtful_first, font, compared = self.sheet.options
        compared = compared + 1 if font == self.item.name else 1
        self.sheet.options = SheetOptions(doubtful_first, self.item.name, compared)
        await self._make_sheet()
