"""The base class of the Draw and Font screens, which both lay panes out around the grid."""

from som_tui.ui.page import Page
from som_tui.ui.session import Session
from som_tui.ui.widgets.grid import Grid


class EditorPage(Page):
    GRID = Grid

    def __init__(self, session: Session, plain: bool) -> None:
        super().__init__(session, plain)
        self.grid = self.GRID(self.editor, plain)

    def show_drawing(self) -> None:
        """Redraw every pane that a stroke can change."""
        raise NotImplementedError

    @property
    def rows(self) -> int:
        """Return the number of rows left for the panes, between the tabs and the status line."""
        height = self.app.size.height
        return height - (1 if height < 12 else 3)

    def focus_on_grid(self) -> None:
        self.set_focus(self.grid, scroll_visible=False)

    def on_mount(self) -> None:
        self.focus_on_grid()

    def on_grid_drawn(self) -> None:
        self.focus_on_grid()  # The drawing may have been changed by a button in another pane.
        self.status.clear_unless_lasting()
        self.show_drawing()
