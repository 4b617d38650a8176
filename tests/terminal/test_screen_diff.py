import itertools
import random

import pyte
import pytest
from rich.cells import cell_len

from som_tui.terminal.screen_diff import ScreenDiff

WIDTH, HEIGHT = 14, 6
SYMBOLS = [*"ab   █·─日本", "x\u0301"]
STYLES = [
    "",
    "39;49",
    "1;39;49",
    "31;49",
    "1;31",
    "36",
    "1;90",
    "7",
    "4;32",
    "33;44",
    "38;5;39",
    "48;2;0;39;49",
]


def at(x, y, text, sgr=""):
    """Text as Textual sends it."""
    return f"\x1b[{y + 1};{x + 1}H" + (f"\x1b[{sgr}m{text}\x1b[0m" if sgr else text)


class Diff(ScreenDiff):
    def send(self, frame):
        self.paint(frame)
        return self.changes()


class Screen(pyte.Screen):
    """pyte, but as in real terminals, a wide character goes when half of it is overwritten."""

    def __init__(self):
        super().__init__(WIDTH, HEIGHT)
        self.feed = pyte.Stream(self).feed
        self.feed("\x1b[?7l")  # No wrapping, as the app asks.

    def draw(self, data):
        for character in data:
            row, x = self.buffer[self.cursor.y], self.cursor.x
            if width := cell_len(character):
                if not row[x].data:
                    row[x - 1] = self.default_char
                if not row[x + width].data:
                    row[x + width] = self.default_char
            super().draw(character)

    def looks(self):
        """Every cell, less the ink of spaces, which can't be seen."""
        cells = (self.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
        return [
            cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell
            for cell in cells
        ]


def random_frame(generator, symbols):
    frame = ""
    for _ in range(generator.randint(1, 8)):
        x, y = generator.randrange(WIDTH), generator.randrange(HEIGHT)
        text = "".join(generator.choices(symbols, k=generator.randint(1, 8)))
        if x + cell_len(text) <= WIDTH:
            frame += at(x, y, text, generator.choice(STYLES))
    return frame


@pytest.mark.parametrize("seed", range(20))
def test_the_changes_leave_the_screen_as_the_whole_frames_would(seed):
    generator, diff = random.Random(seed), Diff(WIDTH, HEIGHT)
    whole, thrifty = Screen(), Screen()
    thrifty.feed("\x1b[7mleft by the shell")
    for _ in range(60):
        frame = random_frame(generator, SYMBOLS if seed % 2 else SYMBOLS[:8])
        whole.feed(frame)
        thrifty.feed(diff.send(frame))
        assert thrifty.looks() == whole.looks()


def test_a_repaint_that_changes_nothing_sends_nothing():
    diff = Diff(WIDTH, HEIGHT)
    diff.send(at(0, 0, "日本 a", "31") + "\n" + at(0, 1, "b"))
    assert diff.send(at(0, 0, "日本 a   ", "31;49") + at(0, 1, "b", "39;49") + at(3, 3, "")) == ""


def test_a_frame_made_for_a_larger_window_is_cut_off():
    screen = Screen()
    frame = at(WIDTH - 3, 0, "ab日本") + at(WIDTH, 1, "c") + at(0, HEIGHT, "d")
    screen.feed(Diff(WIDTH, HEIGHT).send(frame))
    assert "".join(screen.display).split() == ["ab"]


def test_joined_emoji_take_the_cells_that_textual_gave_them():
    diff = Diff(WIDTH, HEIGHT)
    diff.send(at(0, 0, "👩\u200d🎨☺\ufe0f|"))
    assert diff.send(at(4, 0, "|")) == ""


def test_escapes_inside_text_never_reach_the_terminal():
    sent = Diff(WIDTH, HEIGHT).send(at(0, 0, "a\x1b]0;title\ab\x1b[?1049lc\x1bc\x9b\r"))
    assert sent == Diff(WIDTH, HEIGHT).send(at(0, 0, "abcc"))


@pytest.mark.parametrize("inked", list(itertools.product([False, True], repeat=2)))
@pytest.mark.parametrize("step", [(4, 0), (-4, 0), (0, 2), (0, -2)])
def test_a_cursor_move_on_the_grid_costs_at_most_55_bytes(inked, step):
    def frame(cursor):
        text = ""
        for (x, y), ink in zip([(43, 12), (43 + step[0], 12 + step[1])], inked, strict=True):
            rows = ["████"] * 2 if ink else [" ·  ", "    "]
            if (x, y) == cursor:
                rows = ["[██]" if ink else "[  ]"] * 2
            text += at(x, y, rows[0], "39;49") + at(x, y + 1, rows[1], "39;49")
        return text

    diff = Diff(80, 24)
    diff.send(frame((43, 12)) + at(79, 23, "|"))
    assert 0 < len(diff.send(frame((43 + step[0], 12 + step[1]))).encode()) <= 55


def test_a_long_stretch_of_blanks_is_erased_in_fewer_bytes_than_it_has_cells():
    diff, screen = Diff(WIDTH, HEIGHT), Screen()
    screen.feed(diff.send(at(0, 0, "[abcde fghijk]")))
    sent = diff.send(at(1, 0, " " * 12))
    screen.feed(sent)
    assert screen.display[0] == f"[{' ' * 12}]" and len(sent) < 12
