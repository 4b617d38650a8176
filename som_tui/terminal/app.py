"""The base class of an app that is at home on any terminal, near or far."""

import asyncio
import signal

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.theme import Theme

from som_tui.ui.terminal.charset import speaks_utf8
from som_tui.ui.terminal.driver import TerminalDriver
from som_tui.ui.terminal.ending import Ending
from som_tui.ui.terminal.order import Turns
from som_tui.ui.terminal.theme import THEME


class Interrupted(events.Event):
    """Stands in line behind the keys typed before a hang-up, a signal or Ctrl+C."""

    def __init__(self, code: int) -> None:
        super().__init__()
        self.code = code


class TerminalApp(App[None], inherit_bindings=False):
    """Takes input in order, sends only what changed, and saves however it ends.

    A handler that awaits holds back the keys behind it. Work that keys must not wait for, or
    that a key can cancel, belongs in a worker.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    /* Textual's black on white can't be seen with NO_COLOR, or on a light background. */
    Input > .input--cursor, Input > .input--selection {
        color: ansi_default !important;
        background: ansi_default !important;
        text-style: reverse !important;
    }
    """
    BINDINGS = [Binding("ctrl+l", "repaint", "Repaint", show=False, priority=True)]

    def __init__(self, ascii_only: bool = False) -> None:
        super().__init__(driver_class=TerminalDriver, ansi_color=True)
        self.ascii_only = ascii_only or not speaks_utf8()
        self.animation_level = "none"
        self.turns = Turns(self)
        self.ending = Ending(self.save, lambda: self.return_code)
        self.terminal_driver: TerminalDriver | None = None  # A headless app has none.

    def save(self) -> None:
        """Store unsaved work. It may be called from any thread, and more than once."""

    def run_to_end(self) -> int:
        """Run the app and give its exit code. The process must exit next, or is made to."""
        try:
            self.run(loop=asyncio.new_event_loop())  # Textual's own loop would wait for workers.
        except BaseException:
            self.ending.begin(1)
            raise
        finally:
            code = self.ending.finish()
        return code

    def leave(self, signal_number: int) -> None:
        """End as if by a signal, once the keys typed so far have acted. Any thread may call it."""
        leave = Interrupted(128 + signal_number)
        if self.terminal_driver:
            self.ending.begin(leave.code)
            self.terminal_driver.loop.call_soon_threadsafe(self.turns.add, leave)
        else:
            self.turns.add(leave)

    def exit(
        self, result: None = None, return_code: int = 0, message: RenderableType | None = None
    ) -> None:
        if self.terminal_driver:
            self.ending.begin(return_code)
        super().exit(result, return_code, message)

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def action_repaint(self) -> None:
        if self.terminal_driver:
            self.terminal_driver.repaint()

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            self.leave(signal.SIGINT)
        elif is_input and event is not self.turns.current:
            self.turns.add(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        self.turns.start()

    def on_interrupted(self, event: Interrupted) -> None:
        self.exit(return_code=event.code)

    def on_unmount(self) -> None:
        self.turns.stop()
        if not self.terminal_driver:
            self.save()
