"""The Score screen's panes: the recognition table, and the confusion matrix."""

from collections import Counter
from collections.abc import Mapping

from som_tui.glyph import LETTERS
from som_tui.library.evaluation import Score, Tally
from som_tui.ui.keys import key
from som_tui.ui.text import BOLD, GOOD, MARK, PLAIN, Line, Span, bar, beside
from som_tui.ui.widgets.board import Board, Cell, digit
from som_tui.ui.widgets.lines import Pane, Titles

NO_SCORE = Score(Counter(), 0)


class Table(Pane, can_focus=True):
    """A column for each score: the library's one, or a file's by each network."""

    subject = ""
    scores: Mapping[str, Score] = {}

    def titles(self) -> Titles:
        unchecked = next(iter(self.scores.values()), NO_SCORE).unchecked
        return Titles(f"Score: {self.subject}", below=f"{unchecked:,} unchecked")

    def lines(self, width: int, height: int) -> list[Line]:
        if not self.scores:
            return [[Span(" Counting…")]]
        overall = []
        for name, score in self.scores.items():
            tally = score.tally()
            text = f" {name:8}{tally.percent:>6}  {tally.recognised:,} of {tally.given:,}"
            overall.append([Span(text.ljust(36), BOLD), _bar(tally, width - 37)])
        if height >= len(LETTERS) + len(overall) + 3:
            return [*overall, [], *self._letters(LETTERS, width)]
        halves = LETTERS[:13], LETTERS[13:]
        return [*overall, [], *beside([self._letters(half, width // 2) for half in halves], 0)]

    def _letters(self, letters: tuple[str, ...], width: int) -> list[Line]:
        column = max((width - 8) // len(self.scores), 10)
        count = 11 if column >= 22 else 5  # columns for the number recognised
        rate = min(column - count, 7)
        bars = column - count - rate - 1
        names = "".join(f"{name:>{count + rate}}".ljust(column) for name in self.scores)
        words = f"{'recognised' if count > 5 else 'read':>{count}}{'rate':>{rate}}".ljust(column)
        lines = [[Span(" " * 8 + names, BOLD)]] if len(self.scores) > 1 else []
        lines.append([Span(f"{'given':>8}{words * len(self.scores)}".ljust(width))])
        for letter in letters:
            tallies = [score.tally(letter) for score in self.scores.values()]
            line = [Span(f" {letter}", BOLD), Span(f"{tallies[0].given:6}")]
            for tally in tallies:
                percent = tally.percent if rate >= 7 or not tally.given else f"{tally.share:.0%}"
                line.append(Span(f"{tally.recognised:{count}}{percent:>{rate}}{' ' * (bars >= 0)}"))
                line.append(_bar(tally, bars))
            lines.append(line)
        return lines


def _bar(tally: Tally, width: int) -> Span:
    return Span(bar(tally.share, max(width, 0)), GOOD)


class Matrix(Board):
    BINDINGS = [
        key("enter tab", "screen.open_cell", "go to the cell's glyphs", "Glyphs"),
        key("]", "confusion(1)", "go to the next or the previous commonest confusion", "Next"),
        key("[", "confusion(-1)", "go to the next or the previous commonest confusion"),
    ]

    score = NO_SCORE
    reader = ""  # whose readings these are

    @property
    def shape(self) -> Cell:
        return len(LETTERS), len(LETTERS)

    @property
    def pair(self) -> tuple[str, str]:
        """The cursor's letter, and what it was read as."""
        return LETTERS[self.cursor[0]], LETTERS[self.cursor[1]]

    def titles(self) -> Titles:
        reader = f"{self.reader}, more ▼" if self.more_below else self.reader
        return Titles("Confusions", reader, "· none  1-9  + more  \\ read rightly")

    def lines(self, width: int, height: int) -> list[Line]:
        def cell(letter: str, read: str) -> Span:
            count = self.score.pairs[letter, read]
            if letter == read and count:
                return Span("\\ ", GOOD)
            return Span(f"{digit(count)} ", MARK if count else PLAIN)

        cells = [[cell(letter, read) for read in LETTERS] for letter in LETTERS]
        rows = self.rows(cells, max(height - 1, 1), origin=(1, 1))
        heading = [Span(f"  {' '.join(LETTERS)}", BOLD)]
        return [heading, *([Span(LETTERS[row], BOLD), *line] for row, line in rows.items())]

    def action_confusion(self, step: int) -> None:
        """A step of 0 goes to the commonest."""
        if pairs := [(letter, read) for letter, read, _ in self.score.confusions()]:
            place = pairs.index(self.pair) + step if step and self.pair in pairs else 0
            letter, read = pairs[place % len(pairs)]
            self.move_to(LETTERS.index(letter), LETTERS.index(read))
