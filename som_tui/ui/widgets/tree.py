"""The sidebar: letters and their fonts, or fonts and their letters."""

import asyncio
from collections.abc import Callable

from textual import events

from som_tui.library import UNSURE, Query
from som_tui.sample import Sample
from som_tui.ui.keys import BACK, key
from som_tui.ui.outline import BUILT_IN, NEARBY, Outline, Row, View
from som_tui.ui.text import BOLD, MARK, PLAIN, REVERSE, Line, Span, fitted, paragraph
from som_tui.ui.widgets.lines import Pane, Titles, scrolled
from som_tui.ui.widgets.reader import WHEEL

Place = tuple[str, int]  # a branch's name, and a sample's id or 0
FEW = 60  # A search that finds no more samples than this opens all their branches.

# These also work on a sheet of glyphs.
SAMPLE_KEYS = [
    key("space", "screen.confirm", "confirm the sample, or all of a font's", "Confirm"),
    key("t", "screen.move_sample", "then a letter: move the sample to that letter", "Move"),
    key("]", "screen.review(1)", "", "Next"),
    key("/", "screen.search", "", "Find"),
    key("o", "screen.reorder", "order a letter's sheet by unit, or the most doubtful first"),
    key("r", "screen.rename", "rename the sample's font, or the whole font", "Rename"),
    key("D delete", "screen.delete", "delete the sample, or all in the branch", "Delete"),
]


class LetterTree(Pane, can_focus=True):
    BINDINGS = [
        key("up k", "move(-1)", "move"),
        key("down j", "move(1)", "move"),
        key("pageup", "page_by(-1)", "move by a page, or to an end"),
        key("pagedown", "page_by(1)", "move by a page, or to an end"),
        key("home", "page_by(-1e9)", "move by a page, or to an end"),
        key("end", "page_by(1e9)", "move by a page, or to an end"),
        key("right l", "unfold", "open or close a branch"),
        key("left h", "fold", "open or close a branch"),
        key("enter", "screen.display", "display the selected font on the grid", "Display"),
        *SAMPLE_KEYS[:3],
        key("g", "regroup", "group by letter or by font", "Group"),
        key("s", "resort", "sort by name, or with the most to look at first", "Sort"),
        BACK,
        *SAMPLE_KEYS[3:],
    ]

    def __init__(self) -> None:
        super().__init__()
        self.outline = Outline(View())
        self.cursor = self._top = 0
        self.filter_name = ""  # what the view's query is, in words
        self._opened_for_user: frozenset[str] = frozenset()  # to close when the selection leaves
        self._loading = asyncio.Lock()

    @property
    def row(self) -> Row | None:
        return self.outline.row(self.cursor) if len(self.outline) else None

    @property
    def sample(self) -> Sample | None:
        return self.outline.samples.get(self.row.id) if self.row else None

    def titles(self) -> Titles:
        grouping, query, worst_first, _ = self.outline.view
        looks = self.outline.to_look_at
        title = f"{grouping.title()}s" if query == Query() else self.filter_name
        return Titles(
            title, "worst" if worst_first else "", f"{looks:,} to look at" if looks else ""
        )

    def lines(self, width: int, height: int) -> list[Line]:
        if not len(self.outline):
            return paragraph(" Nothing matches.", width)
        for row in (self.cursor + 1, self.cursor):  # A long message would cover the last row.
            self._top = scrolled(self._top, row, height, len(self.outline))
        shown = range(self._top, min(self._top + height, len(self.outline)))
        return [self._line(index, width) for index in shown]

    def _line(self, index: int, width: int) -> Line:
        branch, sample_id = self.outline.row(index)
        by_letter = self.outline.view.grouping == "letter"
        if sample := self.outline.samples.get(sample_id):
            lead, name = "  ", sample.font if by_letter else sample.letter or "Unsure"
            mark = f"{sample.read_as} " if sample.marked else "  "
            count, looks = "", " !" if sample.needs_look else ""
        elif sample_id:
            return []  # Another program has just deleted it.
        else:
            lead, mark = "▼ " if branch.name in self.outline.view.opened else "▶ ", ""
            name = {BUILT_IN: "Template", UNSURE: "Unsure" if by_letter else UNSURE}.get(
                branch.name, branch.name
            )
            count = f"  {branch.samples:,}" if branch.samples else ""
            looks = f" !{branch.to_look_at:,}" if branch.to_look_at else ""
        chosen = index == self.cursor
        style = (REVERSE if self.screen.focused is self else BOLD) if chosen else PLAIN
        room = width - len(f">{lead}{mark}{count}{looks}")
        action, marked = f"click({index})", style if chosen else MARK
        return [
            Span(f"{'>' if chosen else ' '}{lead}", style, action),
            Span(mark, marked, action),
            Span(fitted(fitted(name, room).rstrip() + count, room + len(count)), style, action),
            Span(looks, marked, action),
        ]

    async def load(
        self, change: Callable[[View], View] = lambda view: view, select: Place | None = None
    ) -> None:
        """Read the library again. The cursor goes to `select`, or stays with what it was on."""
        async with self._loading:
            view = change(self.outline.view)
            outline = await asyncio.to_thread(Outline, view, self.session.library, self.outline)
            select = select or (self.row and (self.row.branch.name, self.row.id))
            index = outline.index(*select) if select else None
            index = min(self.cursor, max(len(outline) - 1, 0)) if index is None else index
            await asyncio.to_thread(outline.fetch, index)
            self.outline, self.cursor = outline, index
        self.page.redraw()

    async def reveal(self, place: Place) -> None:
        """Select a sample, opening its branch, and closing the last one that was so opened."""

        def opening(view: View) -> View:
            kept = view.opened - self._opened_for_user
            self._opened_for_user = frozenset({place[0]}) - kept
            return view._replace(opened=kept | {place[0]})

        await self.load(opening, place)
        if self.outline.index(*place) is None and self.narrowed:
            await self.load(lambda view: view._replace(query=Query()), place)

    async def select(self, sample: Sample) -> None:
        await self.reveal((self.outline.view.branch_of(sample), sample.id))

    @property
    def narrowed(self) -> bool:
        return self.outline.view.query != Query()

    async def narrow(self, query: Query, name: str = "") -> None:
        """Show only some samples, or with an empty query all again."""
        self.filter_name, sample = name, self.sample
        await self.load(lambda view: view._replace(query=query, opened=frozenset()))
        branches = self.outline.branches
        if query == Query():
            if sample:
                await self.select(sample)
        elif branches:
            few = sum(branch.samples for branch in branches) <= FEW
            opened = frozenset(branch.name for branch in (branches if few else branches[:1]))
            await self.load(lambda view: view._replace(opened=opened), (branches[0].name, 0))
            await self.action_move(self.outline.view.grouping == "letter")

    async def action_move(self, rows: int) -> None:
        async with self._loading:
            index = max(0, min(self.cursor + rows, len(self.outline) - 1))
            if self.outline.missing(index, min(self.inner.height, NEARBY)):
                await asyncio.to_thread(self.outline.fetch, index)
            self.cursor = index
        self.page.redraw()

    async def action_page_by(self, pages: float) -> None:
        await self.action_move(int(pages * self.inner.height))

    async def toggle(self) -> None:
        if row := self.row:
            name, self._opened_for_user = row.branch.name, frozenset()
            await self.load(lambda view: view._replace(opened=view.opened ^ {name}), (name, 0))

    async def action_unfold(self) -> None:
        if self.row and not self.row.id:
            is_open = self.row.branch.name in self.outline.view.opened
            await (self.action_move(1) if is_open else self.toggle())

    async def action_fold(self) -> None:
        if self.row and self.row.branch.name in self.outline.view.opened:
            await self.toggle()

    async def action_click(self, index: int) -> None:
        await self.action_move(index - self.cursor)
        if self.row and not self.row.id:
            await self.toggle()

    async def action_regroup(self) -> None:
        view, sample = self.outline.view, self.sample
        view = view._replace(
            grouping="font" if view.grouping == "letter" else "letter", opened=frozenset()
        )
        self.cursor = 0
        # From a sample, go to its branch: its whole font, or its whole letter.
        await self.load(lambda _: view, (view.branch_of(sample), 0) if sample else None)

    async def action_resort(self) -> None:
        await self.load(lambda view: view._replace(worst_first=not view.worst_first))
        await self.action_move(-self.cursor)

    async def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        await self.run_action(f"move({-WHEEL})")

    async def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        await self.run_action(f"move({WHEEL})")
