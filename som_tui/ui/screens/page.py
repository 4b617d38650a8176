"""What every screen has: panes in their places, a footer, messages and a prompt."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from som_tui.errors import UserError
from som_tui.ui.session import Session
from som_tui.ui.widgets.footer import Footer, Notice
from som_tui.ui.widgets.lines import Caption, Lines
from som_tui.ui.widgets.prompt import FIELD_INDENT, Prompt, Question

if TYPE_CHECKING:
    from som_tui.ui.app import SomApp

SLOW = 0.5  # seconds of waiting that deserve a word
Places = dict[Widget, Region]
P = ParamSpec("P")
Result = TypeVar("Result")


class Placed(Layout):
    """Puts widgets where a function says, later ones on top, and hides the others."""

    def __init__(self, places: Callable[[Size], Places]) -> None:
        self._places = places

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget, order)
            for order, (widget, region) in enumerate(self._places(size).items())
        ]


class Page(Screen[None], inherit_bindings=False):
    """A subclass passes its panes, the first of which has the focus, and says where they go."""

    AUTO_FOCUS = ""

    def __init__(self, *panes: Lines) -> None:
        super().__init__()
        self.panes, self.pane = panes, panes[0]  # `pane` has the focus, unless a prompt is open.
        self.footer, self.notice = Footer(), Notice()
        self.prompt = Prompt()
        self._places: Places = {}
        self._redraw_due = False
        self._placed = Placed(self._place)

    def places(self, width: int, height: int) -> Places:
        raise NotImplementedError

    def captioned(self, caption: Caption, text: str, places: Places) -> Places:
        """Make room for a caption above panes that would otherwise start at the top."""
        width, height = self.app.size
        caption.text = text if width >= 80 and height >= 24 else "This screen needs 80x24."
        whole = Region.from_union(list(places.values()))
        if whole.height < 3 * Caption.HEIGHT:
            return {caption: whole}
        top, below = whole.split_horizontal(Caption.HEIGHT)
        return {caption: top} | {pane: at.intersection(below) for pane, at in places.items()}

    def key_groups(self) -> dict[str, list[BindingType]]:
        """The bindings that the help lists, by heading."""
        return {"This screen": [*self.pane.BINDINGS, *self.BINDINGS]}

    def before_redraw(self) -> None:
        """Hand the panes whatever follows from the state of the others."""

    async def library_changed(self) -> None:
        """The samples or the network are not as they were when this page last showed them."""

    @property
    def shell(self) -> "SomApp":
        return cast("SomApp", self.app)

    @property
    def session(self) -> Session:
        return self.shell.session

    @property
    def room(self) -> Size:
        """All but the footer."""
        return Size(self.app.size.width, max(self.app.size.height - 1, 1))

    @property
    def layout(self) -> Layout:
        return self._placed

    def compose(self) -> ComposeResult:
        yield from (*self.panes, self.footer, self.notice, self.prompt, self.prompt.field)

    def on_mount(self) -> None:
        self.set_focus(self.pane, scroll_visible=False)

    def on_resize(self) -> None:
        self.redraw()

    def _place(self, size: Size) -> Places:
        width, height = size.width, max(size.height - 1, 1)
        places = self.places(width, height) | {self.footer: Region(0, height, width, 1)}
        if question := self.prompt.question:
            rows = min(len(self.prompt.lines(width - 2)) + 2, height)
            places[self.prompt] = Region(0, height - rows, width, rows)
            if question.value is not None:
                places[self.prompt.field] = Region(
                    FIELD_INDENT, height - 2, Prompt.field_width(width), 1
                )
        elif rows := min(len(self.notice.lines(width)), height):
            places[self.notice] = Region(0, height - rows, width, rows)
        for widget in self.children:
            room = places.get(widget, Region()).size
            if isinstance(widget, Lines) and widget.room != room:
                widget.room = room
                widget.redraw()
        return places

    def redraw(self) -> None:
        """Show the present state, once however often this is called meanwhile."""
        if not self._redraw_due:
            self._redraw_due = self.call_later(self._redraw_now)

    def _redraw_now(self) -> None:
        self.before_redraw()
        self._redraw_due = False
        if (places := self._place(self.app.size)) != self._places:
            self._places = places
            self.footer.refresh(layout=True)  # Slow, so only if something has moved.
        for widget in places:
            if isinstance(widget, Lines):
                widget.redraw()

    def set_focus(self, widget: Widget | None, *args: Any, **kwargs: Any) -> None:
        """A click on nothing must not leave the keys with nowhere to go."""
        if widget is not None:
            super().set_focus(widget, *args, **kwargs)

    def focus_on(self, pane: Lines) -> None:
        self.pane = pane
        if not self.prompt.question:
            self.set_focus(pane, scroll_visible=False)
        self.redraw()

    async def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click has moved the focus."""
        pane = self.focused
        if pane is self.prompt and self.prompt.question and self.prompt.question.value is not None:
            self.set_focus(self.prompt.field, scroll_visible=False)
        elif pane in self.panes and (pane is not self.pane or self.prompt.question):
            await self.action_cancel()
            self.focus_on(pane)
        else:
            self.redraw()

    def in_background(self, work: Callable[[], Awaitable[None]], group: str = "page") -> None:
        """Keys don't wait for it. It takes the place of earlier work in the same group."""

        async def reported() -> None:
            with self.shell.reporting():
                await work()

        self.run_worker(cast(Any, reported), group=group, exclusive=True)

    def say(self, message: str | UserError, lasting: bool = False) -> None:
        self.notice.show(message, lasting)
        self.redraw()

    async def patiently(
        self, work: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Do work in a thread while the keys wait. If that takes long, say so."""
        running = asyncio.ensure_future(asyncio.to_thread(work, *args, **kwargs))
        await asyncio.wait([running], timeout=SLOW)
        if not running.done():
            self.say("Waiting: the network is relearning, or another program has the library.")
            await asyncio.wait([running])
            self.say("")
        return running.result()

    def ask(self, question: Question) -> None:
        self.prompt.ask(question)

    async def on_input_changed(self, event: Input.Changed) -> None:
        await self.prompt.typed(event.value)

    async def action_answer(self, answer: str = "") -> None:
        await self.prompt.answer(answer)

    async def action_cancel(self) -> None:
        await self.prompt.cancel()
