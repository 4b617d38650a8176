"""The browser, which loads the tree of samples and handles selecting, searching and grouping."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget

from som_tui.characters import kind_of
from som_tui.drawing import Drawing
from som_tui.editor import Work
from som_tui.errors import UserError
from som_tui.library import Query
from som_tui.library.store.query import Grouping
from som_tui.library.views.tree import SAMPLE_FONTS, Item, Key, LibraryTree, TreePath, View
from som_tui.network.heights import EXPECTED_KINDS, FIRST_KIND, FontContext
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from som_tui.ui.background import background
from som_tui.ui.keys import key
from som_tui.ui.messages import Ask, Say, reporting
from som_tui.ui.questions import Question
from som_tui.ui.review.branch_sheet import BranchSheet
from som_tui.ui.review.preview import preview_lines
from som_tui.ui.review.rows import Finder, TreeRows
from som_tui.ui.review.tree import LetterTree
from som_tui.ui.session import Session
from som_tui.ui.widgets.lines import Lines, set_titles

# The seconds to wait before clustering in the background, so that the screen is drawn first.
CLUSTER_DELAY = 0.1
# If a search finds at most this many samples, all their top-level branches are opened.
ALL_OPEN = 60


def left_to_look_at(count: int, shown: Query) -> str:
    """Return a message that `count` samples are left to review among those that match `shown`."""
    where = "" if shown == Query() else " here; escape shows all"
    return f"{count:,} left to look at{where}." if count else f"Nothing is left to look at{where}."


class Browser(Horizontal):
    """The tree, and beside it a sheet for the selected branch or a preview of the sample."""

    BINDINGS = [
        key("g", "regroup", "cluster by letter into styles, or by font into families", "Group"),
        key("s o", "resort", "put the most doubtful first; again, the usual order"),
        key("d", "compare", "show the cells in which a font differs from its nearest"),
    ]
    DEFAULT_CSS = """
    Browser > Sheet, Browser > #preview { width: 1fr; height: 1fr; display: none; }
    Browser > #preview { padding: 0 1; }
    """

    class Rearranged(Message):
        """A message that the selection has changed, so the screen must lay out its panes again."""

    class Left(Message):
        """A message that the user has left the tree for the grid, whose drawing may be new."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._source = session, TreeRows(session.library)
        self.letters, self.sheet = LetterTree(), BranchSheet(session.library)
        self.preview = Lines("preview", "pane")
        self._title = ""  # The title that the tree has while it is filtered.
        self._loading = asyncio.Lock()  # The lock makes loads run one at a time, in order.
        self._started = False  # This becomes True at the first load.

    def compose(self) -> ComposeResult:
        yield from (self.letters, self.sheet, self.preview)

    def on_mount(self) -> None:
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
        """Return the sample under the tree's cursor, or all those on the sheet's selected tile."""
        if self.focused_pane is self.sheet:
            return list(self.sheet.tile.samples) if self.sheet.tile else []
        return [self.item.sample] if self.item and self.item.sample else []

    @property
    def font(self) -> str | None:
        """Return the name of the selected font, or of the selected sample's font."""
        if self.samples:
            return self.samples[0].font
        return self.item.name if self.item and self.item.kind == "font" else None

    @property
    def narrowed_to(self) -> Query:
        return self._source.view.query

    async def selection(self) -> Query:
        """Return a query for the selected samples, or for all those in the selected branch."""
        if self.samples:
            return Query(ids=tuple(sample.id for sample in self.samples))
        if self.focused_pane is self.sheet or not (self.item and self.item.has_children):
            raise UserError("no sample is selected")
        return await asyncio.to_thread(self._source.tree.query, self.item)

    # Showing

    def place_panes(self, tree_width: int) -> bool:
        """Show the panes that suit the selection, and return whether the grid must be hidden.

        `tree_width` is 0 if the window is too narrow to show the tree beside another pane.
        """
        pane, item = self.focused_pane, self.item
        has_detail = bool(pane and item and item.size and (tree_width or pane is self.sheet))
        self.letters.display = bool(tree_width) or pane is not self.sheet
        self.letters.styles.width = tree_width or "1fr"
        self.preview.display = has_detail and bool(item and item.sample)
        self.sheet.display = has_detail and not self.preview.display
        return has_detail or bool(pane and not tree_width)

    def _focus_on(self, pane: Widget) -> None:
        pane.display = True
        self.screen.set_focus(pane, scroll_visible=False)

    @background("load", exclusive=False)
    async def load_soon(self, select: Sample | str | None = None) -> None:
        """Reload the tree in the background. Use `begin_review` to wait for an up-to-date tree."""
        await self.load(select)

    @background("styles")
    async def find_styles_soon(self, letter: str) -> None:
        """Cluster a letter's glyphs into styles in advance, so that filing a drawing is quick."""
        await asyncio.sleep(CLUSTER_DELAY)
        async with self._loading:
            tree = self._source.tree
            if branch := tree.find(("letter", letter)):
                await asyncio.to_thread(tree.children, branch)

    async def begin_review(self) -> None:
        """Reload the tree. If the user is only now entering it, recompute its clusters too."""
        if not self.focused_pane:
            self._source.recluster = True
        await self.load()

    async def load(self, select: Sample | str | None = None, find: Finder | None = None) -> None:
        """Read the rows from the library again, and show them.

        The cursor goes to `select`, a sample or a font's name, or to the path that `find` returns.
        With neither it stays where it is. A search that would hide `select` is dropped.
        """
        source, in_sheet = self._source, self.focused_pane is self.sheet
        async with self._loading:
            if not (find or in_sheet):
                find = await self._finder(select)
            self._started = True
            rows, path = await source.fetch(find)
            if find and select and not path and source.view.query != Query():
                source.look_at(source.view._replace(query=Query()))
                rows, path = await source.fetch(find)
            self.letters.show(rows, path or self._path)
        view, to_review = source.view, source.tree.to_look_at
        title = f"{view.grouping.title()}s" if view.query == Query() else self._title
        subtitle = f"{to_review:,} to look at" if to_review else ""
        if not rows[()]:
            subtitle = "Nothing matches"
        if view.doubtful_first:
            title += ", by doubt"
        set_titles(self.letters, title, subtitle)
        if in_sheet:  # Rebuild the sheet now, so that the next key doesn't act on stale tiles.
            await self._make_sheet()
        self.show_detail()

    async def _finder(self, select: Sample | str | None) -> Finder | None:
        """Return a function that finds the row for the cursor, or None to leave the cursor.

        With nothing to `select`, the first load goes to the sample that was filed last. A tree
        without the focus follows its selected sample, which may have moved to another branch.
        """
        if isinstance(select, str):
            return partial(LibraryTree.find, key=("font", select))
        if not (select or self._started):
            query = Query(ids=(self._session.editor.last_filed,))
            select = next(iter(await asyncio.to_thread(self._session.library.samples, query)), None)
        if not (select or self.focused_pane) and self.item:
            select = self.item.sample
        return partial(LibraryTree.path_to, sample=select) if select else None

    def on_tree_node_highlighted(self) -> None:
        self.show_detail()

    def on_descendant_focus(self) -> None:
        self.show_detail()
        self._find_families_soon()

    @background("families")
    async def _find_families_soon(self) -> None:
        """Cluster the fonts into families in advance, so that grouping by font is quick."""
        await asyncio.sleep(CLUSTER_DELAY)
        if not (known := self._source.known).families:
            await asyncio.to_thread(known.find_families, self._session.library.backend)

    def show_detail(self) -> None:
        """Show the preview of the selected sample, or the sheet of the selected branch."""
        if not self.focused_pane:
            return
        if not (item := self.item):
            self._focus_on(self.letters)
        elif item.sample:
            self._show_preview(item.sample, item.spare)
            if self.focused_pane is self.sheet:
                self._focus_on(self.letters)
        else:
            self.sheet.show_soon(self._source.tree, self._path)
        self.post_message(self.Rearranged())

    @background("preview")
    async def _show_preview(self, sample: Sample, spare: bool) -> None:
        """Preview a sample, as the network reads it given its font and its kind of character."""
        library = self._session.library
        font = await asyncio.to_thread(library.font, sample.font, missing_ok=True)
        kind = kind_of(sample.letter) if sample.letter else FIRST_KIND
        context = FontContext.of(font, kind if kind in EXPECTED_KINDS else FIRST_KIND)
        network = library.backend.latest_network()
        self.preview.show(partial(preview_lines, sample, spare, network, context))

    async def _make_sheet(self) -> None:
        await self.sheet.show_now(self._source.tree, self._path)

    # Navigation

    async def next_pane(self) -> bool:
        """Move the focus into the tree, or from there into the sheet. Return whether it moved."""
        pane = self.focused_pane
        if not pane:
            await self.begin_review()
            self._focus_on(self.letters)
        elif pane is self.letters and self.item and not self.item.sample:
            await self._make_sheet()
            if self.sheet.tile:
                self._focus_on(self.sheet)
        return self.focused_pane is not pane

    def leave(self) -> None:
        """End any search or filter, so that the tree shows the whole library again."""
        sample = self.item.sample if self.item else None
        if self._source.view.query != Query():
            self._source.look_at(self._source.view._replace(query=Query()))
        self.load_soon(sample)

    async def show_only(self, query: Query, title: str, on_branch: bool = False) -> None:
        """Narrow the tree to the samples that match `query`, and give it a title.

        The cursor goes to the first sample, or in a search to the first font if grouped by font.
        With `on_branch`, it goes to the first letter.
        """

        def first(tree: LibraryTree) -> TreePath | None:
            """Open a small tree's branches, and return the path of the first `stop_at` row."""
            top = tree.children(())
            if sum(item.size for item in top) <= ALL_OPEN:
                source.opened |= {(item.key,) for item in top}
            path: TreePath = ()
            while children := tree.children(path):
                path = (*path, children[0].key)
                if children[0].kind == stop_at:
                    break
            return path

        source, self._title = self._source, title
        stop_at = "letter" if on_branch else "font" if query.search else "sample"
        self._focus_on(self.letters)
        if query != source.view.query:
            grouping: Grouping = "letter" if on_branch else source.view.grouping
            source.look_at(source.view._replace(query=query, grouping=grouping))
            await self.load(find=first if query != Query() else None)
        if query != Query(search=query.search):
            self.post_message(Say("The tree shows only these samples, until you press escape."))

    async def go_to(self, branch: Key) -> None:
        """Clear any filter, focus the tree, and put its cursor on a letter's or a font's branch."""
        grouping: Grouping = "font" if branch[0] == "font" else "letter"
        view = self._source.view._replace(grouping=grouping, query=Query())
        self._source.recluster = not self.focused_pane
        await self._look_at(view, partial(LibraryTree.find, key=branch))

    async def search(self) -> None:
        """Ask for part of a font's name, and narrow the tree as it is typed."""
        await self.begin_review()
        self._focus_on(self.letters)
        title, start = "Search the fonts' names", self._source.view.query.search
        self.post_message(Ask(Question(title, "", self._narrow, start, typed=self._narrow_soon)))

    async def _narrow(self, text: str) -> None:
        with reporting(self):
            await self.show_only(Query(search=text.strip()), f"/{text.strip()}")

    @background("search", exclusive=False)
    async def _narrow_soon(self, text: str) -> None:
        await self._narrow(text)

    async def go_to_next(self, step: int) -> None:
        """Select the next sample that is marked for review, or with a `step` of -1 the previous."""
        await self.begin_review()
        if sample := await self.next_to_look_at(step):
            self._focus_on(self.letters)
            await self.load(sample)
        self.post_message(Say(left_to_look_at(self._source.tree.to_look_at, self.narrowed_to)))

    async def next_to_look_at(self, step: int) -> Sample | None:
        return await asyncio.to_thread(self._source.tree.next_to_look_at, self._path, step)

    async def next_after_verdict(self) -> Sample | str | None:
        """Return the next sample to review, or on a font's row, the name of the next font."""
        if self.item and self.item.kind == "font":
            return self._source.tree.next_font_to_look_at(self.item)
        return await self.next_to_look_at(1)

    async def on_letter_tree_toggled(self, message: LetterTree.Toggled) -> None:
        with reporting(self):
            self._source.toggle(message.path)
            await self.load(find=lambda tree: message.path)

    def on_tree_node_selected(self) -> None:
        """Handle a click on a row."""
        if (item := self.item) and item.kind == "letter" and not item.size:
            self.post_message(Say(f"There is no {item.name} yet. Draw one, and press enter."))
            self.post_message(self.Left())
        elif item and not item.sample:
            self.letters.action_enter()

    async def on_letter_tree_entered(self) -> None:
        """Handle enter on a row that has no children.

        A sample, or the template for a letter that has no samples, is put on the grid. The row that
        offers sample fonts adds them, and the row of the font map opens its sheet.
        """
        editor, item = self._session.editor, self.item
        if item and (sample := item.sample):
            message = editor.display(
                "the display", Work(Drawing(sample.glyph, sample.drop), sample)
            )
            if sample.font != editor.state.font:
                message = f"This {sample.letter or 'glyph'} is from '{sample.font}'. {message}"
            self.post_message(Say(message))
            self.post_message(self.Left())
        elif item is SAMPLE_FONTS:
            await self.app.run_action("add_sample_fonts")
        elif item and item.kind == "map":
            with reporting(self):
                await self.next_pane()
        elif item and item.name in TEMPLATES:
            editor.display("the display", Work(Drawing(TEMPLATES[item.name])))
            self.post_message(Say(f"There is no {item.name} yet. Here is one to start from."))
            self.post_message(self.Left())

    async def on_sheet_chosen(self) -> None:
        """Go to the chosen tile's samples or branch in the tree."""
        tile, samples = self.sheet.tile, self.samples
        with reporting(self):
            if len(samples) > 1:
                await self.show_only(await self.selection(), "The same glyph")
            elif samples:
                self._focus_on(self.letters)
                await self.load(samples[0])
            elif tile and tile.target:
                below = () if self.item and self.item.kind == "map" else self._path
                self._focus_on(self.letters)
                self._source.opened.add((*below, tile.target))
                await self.load(find=partial(LibraryTree.find, key=tile.target, below=below))

    async def action_regroup(self) -> None:
        """Switch between grouping by letter and by font, and go to the selected sample's branch."""
        view, sample = self._source.view, next(iter(self.samples), None)
        other: Grouping = "font" if view.grouping == "letter" else "letter"
        branch = partial(LibraryTree.branch_of, sample=sample) if sample else None
        await self._look_at(view._replace(grouping=other), branch)

    async def action_resort(self) -> None:
        """Switch between showing the most doubtful samples first and the usual order.

        The cursor stays with its letter or font, but from the top row it goes to the new top row.
        """
        view = self._source.view
        is_on_top_row = self.letters.cursor_line == 0
        keys = [key for key in self._path if key[0] == view.grouping]
        branch = partial(LibraryTree.find, key=keys[0]) if keys and not is_on_top_row else None
        await self._look_at(view._replace(doubtful_first=not view.doubtful_first), branch)

    async def _look_at(self, view: View, find: Finder | None) -> None:
        """Change the tree's grouping, order or filter, and select the row that `find` returns.

        The cursor goes to the top row if `find` is None or finds nothing.
        """
        self._focus_on(self.letters)
        self._source.look_at(view)
        self.letters.scroll_to_line(0)
        await self.load(find=lambda tree: (find and find(tree)) or tree.first())

    async def action_compare(self) -> None:
        if not (self.item and self.item.kind == "font"):
            raise UserError("select a font to compare; g groups the tree by font")
        self.sheet.compare_with_next(self._path)
        await self._make_sheet()
