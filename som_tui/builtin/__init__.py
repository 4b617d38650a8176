"""The built-in fonts: something to start a font from, and donors for drafts.

Each is a text file of blocks. A block's first line names its characters, and their pictures stand
side by side below. Every block starts at the top of the capitals; the baseline is under the A.
"""

from functools import cache
from importlib.resources import files

from som_tui.builtin.variants import Pictures, bolder, shorter, wider
from som_tui.font import Font
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import Sample

NAMES = ("Plain", "Square", "Wide", "Slim", "Short", "Tiny", "Bold", "Serif", "Heavy")

# The widths and heights at which each font still looks right.
SIZES = {
    "Plain": ((5, 6), (6, 7), (6, 6)),
    "Wide": ((7, 6),),
    "Square": ((5, 6), (6, 7), (6, 6), (7, 7)),
    "Square bold": ((6, 7), (6, 6), (7, 7), (7, 6)),
    "Slim": ((4, 6),),
    "Short": ((6, 5),),
    "Short bold": ((6, 5), (7, 5)),
    "Tiny": ((4, 5),),
    "Bold": ((6, 6), (7, 7), (7, 6)),
    "Serif": ((7, 6),),
    "Heavy": ((7, 6),),
}


@cache
def builtin_fonts() -> dict[str, Font]:
    return {name: _font(name, _pictures(name)) for name in NAMES}


@cache
def derived_fonts() -> dict[str, Font]:
    """Bolder, wider and shorter copies of the built-in fonts, which serve only as donors."""
    fonts = []
    for name, sizes in SIZES.items():
        original = name.removesuffix(" bold")
        start = _pictures(name) if name == original else bolder(_pictures(original))
        for width, height in sizes:
            pictures = shorter(start) if height < len(start["O"]) else start
            for _ in range(width - len(start["O"][0])):
                pictures = wider(pictures)
            fonts.append(_font(f"{name} {width}x{height}", pictures))
    return {font.name: font for font in fonts}


def _pictures(name: str) -> Pictures:
    text = files(__name__).joinpath(f"{name.lower()}.txt").read_text(encoding="utf-8")
    blocks = [map(str.split, block.splitlines()) for block in text.split("\n\n")]
    return {letter: rows for block in blocks for letter, *rows in zip(*block, strict=True)}


def _font(name: str, pictures: Pictures) -> Font:
    """Centre each picture, with the baseline under the grid. What hangs below it is the drop."""
    height = len(pictures["A"])
    glyphs = {}
    for letter, rows in pictures.items():
        end = max(height, *(y + 1 for y, row in enumerate(rows) if "#" in row))
        left = "." * ((SIDE - len(rows[0])) // 2)
        grid = [(left + row).ljust(SIDE, ".") for row in ([""] * SIDE + rows[:end])[-SIDE:]]
        glyphs[letter] = Sample(Glyph.from_rows(grid), name, letter, taught=True, drop=end - height)
    return Font(name, glyphs)
