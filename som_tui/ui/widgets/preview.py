"""The selected sample, shown while the tree has focus."""

from som_tui.sample import Sample
from som_tui.ui.sheets import standing
from som_tui.ui.text import BOLD, MARK, Line, Span, button, paragraph
from som_tui.ui.widgets.lines import Pane, Titles
from som_tui.ui.widgets.reading import read, reading_lines


class Preview(Pane):
    sample: Sample | None = None

    def titles(self) -> Titles:
        return Titles("Preview", self.session.library.network_name)

    def lines(self, width: int, height: int) -> list[Line]:
        if not (sample := self.sample):
            return []
        width -= 2
        lines = [
            [
                button("Back", "app.back"),
                Span("  "),
                button("Display selected font", "screen.display"),
            ],
            [],
        ]
        lines += paragraph(sample.font, width, BOLD)
        how = standing(sample)
        lines += paragraph(f"{how[0].upper()}{how[1:]}.", width)
        network = self.session.library.latest_network()
        if sample.needs_look:
            letter = sample.letter or sample.read_as
            now = read(network, sample.glyph).letter if network else letter
            advice = f"Is it {letter}? space says yes; t and a letter moves it."
            if now != letter:
                advice = f"space says that it is {letter}; t {now} that it is {now}."
            lines += paragraph(advice, width, MARK)
        if network:
            lines += [[], [Span("It now reads as:")]]
            lines += reading_lines(sample.glyph, network, width, height - len(lines), "sample")
        return [[Span(" "), *line] for line in lines]
