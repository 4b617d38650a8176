"""A sheet of labelled pictures, with a cursor to move among them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from som_tui.glyph import SIDE
from som_tui.sample import Sample
from som_tui.ui.keys import key, steering
from som_tui.ui.labels import distinct_labels
from som_tui.ui.text import Line, centred, clickable, paragraph
from som_tui.ui.theme import FAINT, INK, MARK, PLAIN, REVERSE
from som_tui.ui.widgets.lines import set_titles, to_strip
from som_tui.ui.widgets.pictures import drawn

MOST = 1000  # The most samples that a sheet shows. If there are more, it shows the newest.
LABEL_WIDTH = 13  # The columns kept for a tile's label by default, even on a crowded sheet.


class Tile(NamedTuple):
    """One labelled picture on a sheet, which stands for some samples, a font or a cluster."""

    rows: Sequence[str]  # The picture, as rows of "#" and ".".
    label: str
    style: Style = INK
    samples: Sequence[Sample] = ()
    about: str = ""  # The description shown on the sheet's frame while the cursor is on this tile.
    target: Any = None  # What to open when the tile is chosen. The sheet itself doesn't use it.
    marked: int = 0  # The number of columns at the picture's right that are highlighted.
    font: str = ""  # A cluster's most typical font, which is shown under the label.
    size: int = 0  # A cluster's number of members, which is shown after that font.


class Contents(NamedTuple):
    """Everything that a sheet shows: a title, notes above the tiles, the tiles, and a subtitle."""

    title: str = ""
    notes: Sequence[str] = ()
    tiles: Sequence[Tile] = ()
    below: str = ""
    # A value that identifies what is shown; by default, the title. When it changes, the cursor goes
    # back to the first tile.
    subject: object = None
    # A fixed number of tiles in each row, as a map needs, or 0 for as many as fit.
    columns: int = 0
    label_width: int = LABEL_WIDTH


class Sheet(ScrollView, can_focus=True, inherit_bindings=False):
    """A scrolling pane of tiles, which are drawn as large as will fit."""

    BINDINGS = [
        *steering("move among the glyphs"),
        key("pageup", "move(0, -3)", ""),
        key("pagedown", "move(0, 3)", ""),
        key("enter", "choose", "go to it in the tree", "Open"),
    ]
    DEFAULT_CSS = "Sheet { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    class Chosen(Message):
        """A message that the cursor's tile was chosen, with enter or a second click."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.auto_links = False
        self.contents, self._cursor = Contents(), 0
        self._notes: list[Line] = []
        self._labels: Mapping[str, str] = {}  # This maps each tile's label to its shortened form.
        self._caption_height = 1  # The number of lines of text under each picture.
        self._scale, self._across, self._tile_size = 1, 1, Size(SIDE, SIDE)

    @property
    def tile(self) -> Tile | None:
        return self.contents.tiles[self._cursor] if self.contents.tiles else None

    def show(self, contents: Contents) -> None:
        if (contents.subject or contents.title) != (self.contents.subject or self.contents.title):
            self._cursor = 0
            self.scroll_to(y=0, animate=False, immediate=True)
        self.contents = contents
        self._cursor = max(0, min(self._cursor, len(contents.tiles) - 1))
        self._arrange_tiles()

    def on_resize(self) -> None:
        self._arrange_tiles()

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self._retitle()

    def _arrange_tiles(self) -> None:
        """Lay out the tiles with the largest pictures, and the longest labels, that let all fit."""
        contents, height = self.contents, self.size.height
        width = max(self.size.width - 1, SIDE + 1)
        notes = (line for note in contents.notes for line in paragraph(note, width - 1))
        self._notes = [[Segment(" "), *line] for line in notes]
        picture_width = max(
            (len(row) for tile in contents.tiles for row in tile.rows[:1]), default=SIDE
        )
        picture_height = max((len(tile.rows) for tile in contents.tiles), default=SIDE)
        longest = max((cell_len(tile.label) for tile in contents.tiles), default=0)
        self._caption_height = 2 if any(tile.size for tile in contents.tiles) else 1
        shortest = min(longest, contents.label_width)
        for scale, label_width in ((3, longest), (2, longest), (1, longest), (1, shortest)):
            tile_width = max(picture_width * scale + scale, label_width + 1)
            tile_height = (picture_height * scale + 1) // 2 + self._caption_height
            across = contents.columns or max(width // tile_width, 1)
            rows = -(-len(contents.tiles) // across)
            if len(self._notes) + rows * tile_height <= height and across * tile_width <= width:
                break
        if len(self._notes) + rows * (tile_height + 1) <= height:
            tile_height += 1  # There is room for a gap between rows.
        self._scale, self._across, self._tile_size = (
            scale,
            across,
            Size(width // across, tile_height),
        )
        labels = tuple(tile.label for tile in contents.tiles)
        self._labels = distinct_labels(labels, self._tile_size.width - 1)
        self.virtual_size = Size(width, len(self._notes) + rows * tile_height)
        self._retitle()

    def _retitle(self) -> None:
        about = self.tile.about if self.tile and self.has_focus else ""
        set_titles(self, self.contents.title, about or self.contents.below)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y - len(self._notes)
        if y < 0:
            return to_strip(self._notes[y], self.size.width)
        row, part = divmod(y, self._tile_size.height)
        numbers = range(row * self._across, min((row + 1) * self._across, len(self.contents.tiles)))
        return to_strip(
            [segment for number in numbers for segment in self._tile_line(number, part)],
            self.size.width,
        )

    def _tile_line(self, number: int, part: int) -> Line:
        """Draw line `part`, counted from the top, of tile `number`: its picture or its caption."""
        tile, (width, height) = self.contents.tiles[number], self._tile_size
        action, label_line = f"click({number})", height - self._caption_height
        if part > label_line:
            caption = centred(self._font_and_count(tile), width - 1)
            return [Segment(f" {caption}", clickable(action, FAINT))]
        if part == label_line:
            pointer, style = " ", PLAIN if tile.style == INK else tile.style
            if number == self._cursor and self.has_focus:
                pointer, style = ">", REVERSE
            label = centred(self._labels[tile.label], width - 1)
            return [Segment(pointer + label, clickable(action, style))]
        picture = [""] * height + drawn(tile.rows, self._scale)
        cells = picture[part - label_line]
        text = " " + centred(cells, width - 1)
        picture_end = 1 + (width - 1 + len(cells)) // 2
        marked_from = picture_end - tile.marked * self._scale if tile.marked else len(text)
        return [
            Segment(text[:marked_from], clickable(action, tile.style)),
            Segment(text[marked_from:], MARK),
        ]

    def _font_and_count(self, tile: Tile) -> str:
        if not tile.size:
            return ""
        count = f" ({tile.size})"
        fonts = tuple(other.font for other in self.contents.tiles if other.label == tile.label)
        room = max(self._tile_size.width - 1 - len(count), 0)
        return distinct_labels(fonts, room)[tile.font] + count

    def action_move(self, dx: int, dy: int) -> None:
        last = len(self.contents.tiles) - 1
        row, column = divmod(self._cursor, self._across)
        row = max(0, min(row + dy, last // self._across))
        self._cursor = max(0, min(row * self._across + column + dx, last))
        row, lines = self._cursor // self._across, self._tile_size.height
        top = len(self._notes) + row * lines if row else 0
        shown = Region(0, top, 1, len(self._notes) + (row + 1) * lines - top)
        self.scroll_to_region(shown, animate=False, immediate=True, force=True)
        self._retitle()

    def action_click(self, number: int) -> None:
        if number == self._cursor:
            self.action_choose()
        self._cursor = number
        self.action_move(0, 0)

    def action_choose(self) -> None:
        self.post_message(self.Chosen())
