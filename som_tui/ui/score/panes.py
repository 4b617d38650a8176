"""The Score screen's panes: the errors in words, the table, and the confusion matrix."""

from collections import Counter
from collections.abc import Mapping

from rich.segment import Segment
from rich.text import Text
from textual.widgets import DataTable

from som_tui.characters import CAPITALS, character_order
from som_tui.library.views.evaluation import Score, Tally
from som_tui.ui.keys import key, steering
from som_tui.ui.text import Line, bar, fitted
from som_tui.ui.theme import BOLD, FAINT, GOOD, MARK, PLAIN
from som_tui.ui.widgets.cell_table import CellTable, digit

NO_SCORE = Score(Counter())
MOST_AXES = 120  # characters in the matrix; of more, it keeps those of the commonest confusions


def summary(scores: Mapping[str, Score], reader: str, width: int) -> Text:
    """The errors of `reader`. A file has a score by each network, and the library only one."""
    score, text = scores[reader], Text()
    rated = score.labelled_first()
    given, right = overall = rated.tally()
    if score.filed:
        text.append(f"{score.filing_summary()}\n", BOLD)
    if given:
        text.append(f"{1 - overall.share:.1%} misread", MARK if right < given else GOOD + BOLD)
        text.append(f": {given - right:,} of {given:,}{' labelled' if score.filed else ''}", BOLD)
    elif score.filed:
        text.append("For a rate, i imports labelled glyphs, and f scores a file.", FAINT)
    else:
        text.append(f"{reader} can read none of these.", BOLD)
    tallies = sorted(rated.tallies().items(), key=lambda each: (each[1].share, -each[1].given))
    if worst := [f"{x} ({1 - tally.share:.0%})" for x, tally in tallies if tally.share < 1]:
        text.append("\nWorst: ", FAINT).append(" ".join(worst[: max((width - 6) // 9, 1)]))
    if len(scores) > 1:
        text.append(f"\n{'misread':>16}{'right':>18}", FAINT)
        for name, tally in ((name, each.tally()) for name, each in scores.items()):
            wrong = f"{1 - tally.share:.1%}" if tally.given else "-"
            counts = f"{tally.recognised:,} of {tally.given:,}"
            text.append(f"\n{name:9}{wrong:>7}{counts:>18}", BOLD if name == reader else PLAIN)
        learnt = f"\n{reader} has already learnt {score.learnt:,} of these glyphs"
        text.append(learnt + (", which flatters it." if score.learnt else "."))
    if score.unread:
        drafts = ", or drafts" if len(scores) == 1 else ""
        text.append(f"\n{score.unread:,} left out: no units for their characters{drafts}.", FAINT)
    if score.unchecked and not score.filed:
        text.append(f"\n{score.unchecked:,} unchecked: nobody gave a letter.", FAINT)
    return text


class Table(DataTable[Text]):
    """A row for each character, and a column of rates for each score."""

    BINDINGS = [key("j", "cursor_down", ""), key("k", "cursor_up", "")]
    DEFAULT_CSS = """
    Table, Table:focus { height: 100%; background: $surface; scrollbar-size: 0 1; }
    Table > .datatable--header, Table:ansi > .datatable--header, Table > .datatable--header-hover,
    Table:focus > .datatable--header {
        color: $faint; background: $surface; background-tint: transparent; text-style: none; }
    """

    def show(self, scores: Mapping[str, Score], width: int) -> None:
        """Show each character's rates, with counts and bars where `width` has room for them."""
        scores = {name: score.labelled_first() for name, score in scores.items()}
        room = (width - 17) // len(scores) - 2
        tallies = [{"All": score.tally()} | score.tallies() for score in scores.values()]
        letters = sorted({x for s in scores.values() for x in s.letters()}, key=character_order)
        digits = len(f"{max(each['All'].given for each in tallies):,}")

        def rate(tally: Tally) -> Text:
            count = f"{tally.recognised:{digits},} " if room >= digits + 7 else ""
            text = Text(f"{count if tally.given else ' ' * len(count)}{tally.percent:>6}")
            if (length := room - len(text) - 1) >= 4:
                text.append(f" {bar(tally.share, length)}", GOOD)
            return text

        self.clear(columns=True).add_columns("", "given", *scores)
        for letter in ["All", *letters]:
            row = [each.get(letter, Tally(0, 0)) for each in tallies]
            given = Text(f"{max(tally.given for tally in row):,}", justify="right")
            self.add_row(Text(letter, BOLD), given, *map(rate, row))


class Matrix(CellTable):
    BINDINGS = [
        *steering(""),
        key("enter tab", "screen.open_cell", "go to the cell's glyphs", "Glyphs"),
        key("]", "confusion(1)", "go to the next commonest confusion", "Next"),
        key("[", "confusion(-1)", "go to the previous commonest confusion"),
    ]
    score, letters = NO_SCORE, list(CAPITALS)
    _cells: list[list[Segment]] = []

    @property
    def pair(self) -> tuple[str, str]:
        """The cursor's letter, and what it was read as."""
        return self.letters[self.cursor[0]], self.letters[self.cursor[1]]

    def show_score(self, score: Score) -> None:
        pair, self.score = self.pair, score
        pairs = [(letter, read) for letter, read, _ in score.confusions()] + list(score.pairs)
        letters = set(list(dict.fromkeys(x for pair in pairs for x in pair))[:MOST_AXES])
        if not letters or letters.intersection(CAPITALS):
            letters.update(CAPITALS)
        self.letters = sorted(letters, key=character_order)
        self.shape = len(letters), len(letters)
        self._cells = [[self._cell(x, read) for read in self.letters] for x in self.letters]
        self.go_to(*pair)

    def _cell(self, letter: str, read: str) -> Segment:
        count = self.score.pairs[letter, read]
        if letter == read and count:
            return Segment("\\ ", GOOD)
        return Segment(f"{digit(count)} ", MARK if count else FAINT)

    def go_to(self, *pair: str) -> None:
        self.move_to(*(self.letters.index(x) if x in self.letters else 0 for x in pair))

    def lines(self, width: int, height: int) -> list[Line]:
        across = max((width - 3) // 2, 1)  # It turns to further columns a page at a time.
        first = max(0, min(self.cursor[1] // across * across, len(self.letters) - across))
        rows = self.rows(self._cells, max(height - 1, 1), origin=(1, 2 - 2 * first))
        names = [Segment(fitted(letter, 2), BOLD) for letter in self.letters]
        more_below = "" if len(names) - 1 in rows else "▼"
        more_right = "▶" if first + across < len(names) else ""
        heading = [Segment(f"{more_below}{more_right}".ljust(3), FAINT), *names[first:]]
        return [heading, *([names[row], *line[2 * first :]] for row, line in rows.items())]

    def action_confusion(self, step: int) -> None:
        """A step of 0 goes to the commonest."""
        pairs = [(letter, read) for letter, read, _ in self.score.confusions()]
        if pairs := [pair for pair in pairs if set(pair).issubset(self.letters)]:
            place = pairs.index(self.pair) + step if step and self.pair in pairs else 0
            self.go_to(*pairs[place % len(pairs)])
