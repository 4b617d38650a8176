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
# The most characters in the matrix. If there are more, those most often confused are kept.
MOST_AXES = 120


def summary(scores: Mapping[str, Score], reader: str, width: int) -> Text:
    """Describe in words the errors of `scores[reader]`.

    For a file, `scores` has an entry for each network, and they are compared too. For the library
    it has one entry.
    """
    score, text = scores[reader], Text()
    rated = score.labelled_first()
    total, right = overall = rated.tally()
    if score.filed:
        text.append(f"{score.filing_summary()}\n", BOLD)
    if total:
        text.append(f"{1 - overall.share:.1%} misread", MARK if right < total else GOOD + BOLD)
        text.append(f": {total - right:,} of {total:,}{' labelled' if score.filed else ''}", BOLD)
    elif score.filed:
        text.append("For a rate, i imports labelled glyphs, and f scores a file.", FAINT)
    else:
        text.append(f"{reader} can read none of these.", BOLD)
    tallies = sorted(rated.tallies().items(), key=lambda item: (item[1].share, -item[1].given))
    if worst := [
        f"{letter} ({1 - tally.share:.0%})" for letter, tally in tallies if tally.share < 1
    ]:
        text.append("\nWorst: ", FAINT).append(" ".join(worst[: max((width - 6) // 9, 1)]))
    if len(scores) > 1:
        text.append(f"\n{'misread':>16}{'right':>18}", FAINT)
        for name, network_score in scores.items():
            tally = network_score.tally()
            wrong = f"{1 - tally.share:.1%}" if tally.given else "-"
            counts = f"{tally.recognised:,} of {tally.given:,}"
            text.append(f"\n{name:9}{wrong:>7}{counts:>18}", BOLD if name == reader else PLAIN)
        learnt = f"\n{reader} has already learnt {score.learnt:,} of these glyphs"
        text.append(learnt + (", which flatters it." if score.learnt else "."))
    if score.unread:
        drafts = "sample fonts, drafts and " if len(scores) == 1 else ""
        reason = f"{drafts}characters that are new to the network aren't scored"
        text.append(f"\n{score.unread:,} left out: {reason}.", FAINT)
    if score.unchecked and not score.filed:
        text.append(f"\n{score.unchecked:,} unchecked: no letter was confirmed.", FAINT)
    return text


class Table(DataTable[Text]):
    """A table with a row for each character, and a column of recognition rates for each score."""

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
        letters = sorted(
            {letter for score in scores.values() for letter in score.letters()}, key=character_order
        )
        digits = len(f"{max(column['All'].given for column in tallies):,}")

        def rate(tally: Tally) -> Text:
            count = f"{tally.recognised:{digits},} " if room >= digits + 7 else ""
            text = Text(f"{count if tally.given else ' ' * len(count)}{tally.percent:>6}")
            if (length := room - len(text) - 1) >= 4:
                text.append(f" {bar(tally.share, length)}", GOOD)
            return text

        self.clear(columns=True).add_columns("", "given", *scores)
        for letter in ["All", *letters]:
            row = [column.get(letter, Tally(0, 0)) for column in tallies]
            given = Text(f"{max(tally.given for tally in row):,}", justify="right")
            self.add_row(Text(letter, BOLD), given, *map(rate, row))


class Matrix(CellTable):
    """The confusion matrix: each row is a true letter, and each column is what it was read as."""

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
        """Return the true letter and the letter read, for the cell under the cursor."""
        return self.letters[self.cursor[0]], self.letters[self.cursor[1]]

    def show_score(self, score: Score) -> None:
        pair, self.score = self.pair, score
        pairs = [(letter, read) for letter, read, _ in score.confusions()] + list(score.pairs)
        most_confused_first = list(dict.fromkeys(letter for pair in pairs for letter in pair))
        letters = set(most_confused_first[:MOST_AXES])
        if not letters or letters.intersection(CAPITALS):
            letters.update(CAPITALS)
        self.letters = sorted(letters, key=character_order)
        self.shape = len(letters), len(letters)
        self._cells = [
            [self._cell(letter, read) for read in self.letters] for letter in self.letters
        ]
        self.go_to(*pair)

    def _cell(self, letter: str, read: str) -> Segment:
        count = self.score.pairs[letter, read]
        if letter == read and count:
            return Segment("\\ ", GOOD)
        return Segment(f"{digit(count)} ", MARK if count else FAINT)

    def go_to(self, *pair: str) -> None:
        self.move_to(
            *(self.letters.index(letter) if letter in self.letters else 0 for letter in pair)
        )

    def lines(self, width: int, height: int) -> list[Line]:
        across = max((width - 3) // 2, 1)  # The columns scroll a page of this many at a time.
        first = max(0, min(self.cursor[1] // across * across, len(self.letters) - across))
        rows = self.rows(self._cells, max(height - 1, 1), origin=(1, 2 - 2 * first))
        names = [Segment(fitted(letter, 2), BOLD) for letter in self.letters]
        more_below = "" if len(names) - 1 in rows else "▼"
        more_right = "▶" if first + across < len(names) else ""
        heading = [Segment(f"{more_below}{more_right}".ljust(3), FAINT), *names[first:]]
        return [heading, *([names[row], *line[2 * first :]] for row, line in rows.items())]

    def action_confusion(self, step: int) -> None:
        """Move `step` places through the confusions, commonest first. 0 goes to the commonest."""
        pairs = [(letter, read) for letter, read, _ in self.score.confusions()]
        if pairs := [pair for pair in pairs if set(pair).issubset(self.letters)]:
            index = pairs.index(self.pair) + step if step and self.pair in pairs else 0
            self.go_to(*pairs[index % len(pairs)])
