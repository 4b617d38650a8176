"""A pseudo-terminal's screen as an image, in a common palette. It needs fonts-dejavu-core."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 10, 20  # pixels in a character cell
NAMES = ("ink", "paper", "red", "green", "brightmagenta", "cyan", "brightblack", "white")
PALETTES = {
    name: {colour: f"#{code}" for colour, code in zip(NAMES, codes.split(), strict=True)}
    for name, codes in {
        "dark": "dddddd 16181d f06060 4cc27a d783e0 45b8d8 555a66 dddddd",
        "xterm": "000000 ffffff cd0000 00cd00 ff00ff 00cdcd 7f7f7f e5e5e5",
        "solarized-dark": "839496 002b36 dc322f 859900 6c71c4 2aa198 002b36 eee8d5",
        "solarized-light": "657b83 fdf6e3 dc322f 859900 6c71c4 2aa198 002b36 eee8d5",
        "windows": "cccccc 0c0c0c c50f1f 13a10e b4009e 3a96dd 767676 cccccc",
    }.items()
}
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 16.6)


def picture(terminal, palette="dark"):
    terminal.screen()
    screen, colours = terminal.emulator, PALETTES[palette]

    def colour(name, default):
        if set(name) <= set("0123456789abcdef"):
            return f"#{name}"
        return "#000000" if name == "black" else colours.get(name, colours[default])

    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = (colour(cell.fg, "ink"), colour(cell.bg, "paper"))[:: 1 - 2 * cell.reverse]
            draw.rectangle([x, y, x + WIDTH, y + HEIGHT], paper)
            if cell.data in BLOCKS:  # A font leaves seams between them.
                top, bottom = BLOCKS[cell.data]
                draw.rectangle([x, y + top, x + WIDTH, y + bottom - 1], ink)
            else:
                draw.text((x, y), cell.data, ink, _font(cell.bold))
    return image
