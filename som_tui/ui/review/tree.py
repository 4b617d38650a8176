"""The tree widget, which draws the rows that it is given and asks for branches to be toggled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.message import Message
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from som_tui.library.views.tree import SAMPLE_FONTS, Item, TreePath
from som_tui.ui.keys import key
from som_tui.ui.labels import distinct_labels, without_folders
from som_tui.ui.text import fitted, short_name
from som_tui.ui.theme import FAINT, MARK, PLAIN

Row = tuple[TreePath, Item]
SHORTEST = 20  # A row drops its count if the count would cut its name to fewer columns than this.
INDENT = 2  # The columns by which each level of the tree is indented.


def _label(item: Item, siblings: Sequence[Item], width: int) -> str:
    """Return a row's name, cut to `width` in a way that keeps it distinct from its siblings."""
    names = {sibling.name: _short(sibling) for sibling in siblings}
    if len(set(names.values())) < len(names):  # The short forms have lost a difference.
        names = {name: name for name in names}
    return distinct_labels(tuple(names.values()), width)[names[item.name]]


def _short(item: Item) -> str:
    """Return a row's name without "Regular", and a cluster's without its font's folders."""
    if item.kind not in ("style", "family"):
        return short_name(item.name)
    look, _, font = item.name.partition(", ")
    return f"{look} {without_folders(font)}".rstrip()


class LetterTree(Tree[Row], inherit_bindings=False):
    BINDINGS = [
        key("up k", "cursor_up", "move"),
        key("down j", "cursor_down", "move"),
        key("pageup", "page_up", "move by a page, or to an end"),
        key("pagedown", "page_down", "move by a page, or to an end"),
        key("home", "scroll_home", "move by a page, or to an end"),
        key("end", "scroll_end", "move by a page, or to an end"),
        key("right l", "unfold", "open or close a branch"),
        key("left h", "fold", "open or close a branch"),
        key("enter", "enter", "open the branch, or display the sample on the grid", "Open"),
    ]
    DEFAULT_CSS = """
    LetterTree { overflow: hidden scroll; scrollbar-size: 0 0; }
    LetterTree > .tree--guides, LetterTree > .tree--guides-selected,
    LetterTree > .tree--guides-hover { color: $faint !important; }
    LetterTree:blur > .tree--cursor { text-style: bold underline !important; }
    """

    @dataclass
    class Toggled(Message):
        """A request to open or close the branch at `path`."""

        path: TreePath

    class Entered(Message):
        """A message that enter was pressed on a row that has no children."""

    def __init__(self) -> None:
        super().__init__(Text(), id="letters", classes="pane")
        # This maps each open branch to the number of digits in its children's largest count.
        self._digits: dict[TreePath, int] = {}
        # The children of each open branch, as last passed to `show`.
        self._opened: Mapping[TreePath, Sequence[Item]] = {}
        self.show_root, self.auto_expand, self.guide_depth = False, False, INDENT

    @property
    def row(self) -> Row | None:
        node = self.get_node_at_line(self.cursor_line) if self.last_line >= 0 else None
        return node.data if node else None

    def show(self, opened: Mapping[TreePath, Sequence[Item]], cursor: TreePath | None) -> None:
        """Replace all the rows. `opened` has the children of the root and of each open branch."""
        self._opened = opened
        line, nodes = max(self.cursor_line, 0), {}

        def add(parent: TreeNode[Row], above: TreePath) -> None:
            self._digits[above] = len(str(max((item.size for item in opened[above]), default=0)))
            for item in opened[above]:
                path = (*above, item.key)
                is_open = item.has_children and path in opened
                nodes[path] = parent.add(
                    Text(), (path, item), expand=is_open, allow_expand=item.has_children
                )
                if is_open:
                    add(nodes[path], path)

        add(self.clear().root, ())
        if self.last_line >= 0:
            self.cursor_line = nodes[cursor].line if cursor in nodes else line
            self.scroll_to_line(self.cursor_line)

    def scroll_to_line(self, line: int, animate: bool = False) -> None:
        """Scroll at once, so that the cursor and the rows move in the same frame."""
        top = max(min(self.scroll_offset.y, line), line + 1 - self.size.height, 0)
        self.scroll_to(y=top if self.size.height else 0, animate=False, immediate=True, force=True)

    def get_label_width(self, node: TreeNode[Row]) -> int:
        return max(self.size.width - INDENT * (len(node.data[0]) - 1), 0) if node.data else 0

    def render_label(self, node: TreeNode[Row], base_style: Style, style: Style) -> Text:
        """Draw a row: its arrow, its name, a mark if it needs review, and a count or a note."""
        if not node.data:
            return Text()
        path, item = node.data
        name, count = short_name(item.name), ""
        arrow = ("▼ " if node.is_expanded else "▶ ") if node.allow_expand else ""
        mark = f" !{item.looks}" if item.looks else ""
        if sample := item.sample:
            mark = f" {sample.read_as}" if sample.marked else ""
            mark += " !" if sample.needs_look else ""
            count = " spare" if item.spare else " draft" if sample.donor else ""
        elif item.size:
            count = f"  {item.size:{self._digits[path[:-1]]}}"
        else:
            arrow = "+ " if item is SAMPLE_FONTS else "  "
        room = self.get_label_width(node) - len(arrow + mark + count)
        # If space is short, drop the count or the word "draft" before cutting the name.
        name_comes_first = item.kind in ("font", "style", "family") or count == " draft"
        if name_comes_first and room < min(cell_len(name), SHORTEST):
            room, count = room + len(count), ""
        if item.looks and not item.sample and room < cell_len(name):
            room, mark = room + len(mark) - len(" !"), " !"
        name = _label(item, self._opened[path[:-1]], max(room, 0))
        is_empty = not item.size and item is not SAMPLE_FONTS
        label = Text.assemble(
            (arrow + fitted(name, room), FAINT if is_empty else PLAIN),
            (mark, MARK),
            (count, FAINT),
            style=base_style,
        )
        if style.reverse:  # The cursor of a focused tree is a bar in one colour.
            return Text.assemble((label.plain, style.without_color), style=base_style)
        # Style only the name under an unfocused cursor, and not the padding after it.
        label.stylize(style.without_color, 0, len(label.plain.split("  ")[0]))
        return label

    def action_unfold(self) -> None:
        if (node := self.cursor_node) and node.is_expanded:
            self.action_cursor_down()
        elif node and node.allow_expand:
            self.action_enter()

    def action_fold(self) -> None:
        if (node := self.cursor_node) and node.data:
            path = node.data[0] if node.is_expanded else node.data[0][:-1]
            if path:
                self.post_message(self.Toggled(path))

    def action_enter(self) -> None:
        if (node := self.cursor_node) and node.data:
            self.post_message(self.Toggled(node.data[0]) if node.allow_expand else self.Entered())
