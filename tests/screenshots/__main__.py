"""Remake the README's pictures from the real app: `python -m tests.screenshots`.

It needs Debian's fonts-dejavu-core.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from som_tui.library import Library
from som_tui.network.proof import FORMS
from som_tui.sample import Sample
from som_tui.templates import from_sheet
from tests.driving import APP, smudged, strokes
from tests.pty import Terminal

WIDTH, HEIGHT = 12, 24  # pixels in a character cell
INK, PAPER = "#dddddd", "#16181d"
COLOURS = {"red": "#f06060", "green": "#4cc27a", "cyan": "#45b8d8", "magenta": "#d783e0"}
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}
SLAB_B, ROUND_B, SLAB_R = from_sheet("""
#####.. .####.. #####..
.#...#. .#...#. .#...#.
.#...#. .#..#.. .#...#.
.####.. .#####. .####..
.#...#. .#....# .#.#...
.#...#. .#....# .#..#..
#####.. .#####. ###.##.
""")


def photograph(terminal, name):
    terminal.settle(0.6)
    terminal.screen()
    screen = terminal.emulator
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = (COLOURS.get(cell.fg, INK), PAPER)[:: -1 if cell.reverse else 1]
            draw.rectangle([x, y, x + WIDTH, y + HEIGHT], paper)
            if cell.data in BLOCKS:  # A font leaves seams between them.
                top, bottom = BLOCKS[cell.data]
                draw.rectangle([x, y + top, x + WIDTH, y + bottom - 1], ink)
            else:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
    image.quantize(64).save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        library.import_samples([Sample(g, "Narrow", letter, True) for letter, g in FORMS.items()])
        with Terminal([*APP, "--data-dir", folder]) as terminal:
            terminal.wait_for("Reads as")
            terminal.send(f"{strokes(ROUND_B)}\rRound\r{strokes(SLAB_B)}\rSlab\r{strokes(SLAB_R)}")
            terminal.wait_for("winner R")
            photograph(terminal, "draw")
            terminal.send("\tg")
            terminal.send("kk")
            photograph(terminal, "font")
            library.import_samples(smudged(520, fonts=20))
            for keys, name in [("2", "map"), ("3\t\tjjh", "learn"), ("4", "score")]:
                terminal.send(keys)
                photograph(terminal, name)


main()
