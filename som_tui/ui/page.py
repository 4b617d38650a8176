"""The base class of the screens, with the tabs on top, the status line and the footer."""

from functools import partial

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Footer

from som_tui.errors import UserError
from som_tui.ui.focus import AlwaysFocused
from som_tui.ui.messages import Ask, Say
from som_tui.ui.questions import Question
from som_tui.ui.session import LibraryChanged, Session
from som_tui.ui.text import Line, button, clickable, short_name, shortened
from som_tui.ui.theme import BOLD, CHOSEN, FAINT, PLAIN
from som_tui.ui.widgets.lines import Lines
from som_tui.ui.widgets.status import Status


class KeyFooter(Footer):
    """A footer that is rebuilt only when its keys change, and not after every dialog."""

    _keys: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        keys = [active.binding for active in screen.active_bindings.values() if active.binding.show]
        if keys != self._keys:
            first, self._keys = self._keys is None, keys
            rebuild = partial(super().bindings_changed, screen)
            if first:  # Build the footer just after the first frame, so as not to delay that frame.
                self.set_timer(0.01, rebuild)
            else:
                rebuild()


class Page(AlwaysFocused[None]):
    """The base of the screens. A subclass sets `TAB`, and implements `panes` and `show_change`.

    It becomes part of the app through its row in `screens.SCREENS`.
    """

    TAB = ""
    VERTICAL_BREAKPOINTS = [(0, "tiny"), (12, "usual")]
    DEFAULT_CSS = """
    Page > #tabs { dock: top; height: 1; }
    Page.tiny > #tabs, Page.tiny > Status.idle { display: none; }
    Page.tiny > Status { margin: 0; padding: 0; max-height: 1; }
    """

    def __init__(self, session: Session, plain: bool) -> None:
        """Set `plain` if the terminal has no colour, or no block characters."""
        super().__init__(classes="usual")
        self.session, self.editor, self.plain = session, session.editor, plain
        self.tabs, self.status = Lines(id="tabs"), Status(self.editor)

    def panes(self) -> ComposeResult:
        """Yield the widgets between the tabs and the status line."""
        raise NotImplementedError

    def key_groups(self) -> dict[str, list[BindingType]]:
        """Return the key bindings that the help lists for this screen, grouped by heading."""
        return {f"{self.TAB.title()} screen": self.BINDINGS}

    async def show_change(self, change: LibraryChanged) -> None:
        """Update the panes. The app calls this when the screen opens, and after each change."""

    async def leaving(self) -> None:
        """Stop any work for this screen. The app calls this before it opens another screen."""

    @property
    def font_name(self) -> str:
        """Return the name of the font that exporting, or opening the Font screen, would use."""
        return self.editor.state.font

    def compose(self) -> ComposeResult:
        yield self.tabs
        yield from self.panes()
        yield KeyFooter(compact=True)
        yield self.status
        self.tabs.show(self._tab_line)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # The theme never changes, and restyling is slow.

    def on_key(self, event: events.Key) -> None:
        """Clear the status message on an unbound key. The app does the same for bound keys."""
        if self.status.message and event.key not in self.active_bindings:
            self.status.clear_unless_lasting()

    def say(self, text: str | UserError, lasting: bool = False, logged: bool = False) -> None:
        self.post_message(Say(text, lasting, logged))

    def ask(self, question: Question) -> None:
        self.post_message(Ask(question))

    async def action_run_on(self, id: str, action: str) -> None:
        """Run an action on the widget with this id, for a button that is in another pane."""
        await self.get_widget_by_id(id).run_action(action)

    def _tab_line(self, width: int, height: int) -> list[Line]:
        """Draw the top line: the screens' tabs, then the current font and network if they fit."""
        line = [Segment(" som-tui ", BOLD)] if width >= 80 else []
        for number, tab in enumerate(self.session.tabs, 1):
            style = CHOSEN if tab == self.TAB else PLAIN
            line.append(button(f"{number} {tab.title()}", f"app.open({tab!r})", style))
        network = self.session.library.network_name
        room = width - Segment.get_line_length(line) - len(f" Font:   {network} ")
        if room > 3:
            font = shortened(short_name(self.editor.state.font), room)
            line += [
                Segment(" " * (room - cell_len(font)) + " Font: ", FAINT),
                Segment(font, clickable("app.pick_font", BOLD)),
                Segment(f"  {network}", clickable("app.network", FAINT)),
            ]
        return [line]
