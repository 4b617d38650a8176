"""The built-in fonts: something to start a font from, and donors for drafts.

Each is a text file of blocks. A block's first line names its characters, and their pictures stand
side by side below. Every block starts at the top of the capitals; the baseline is under the A.
"""

from functools import cache
from importlib.resources import files
from itertools import product

from som_tui.builtin.variants import Pictures, bolder, narrower, segments, shorter, wider
from som_tui.font import Font
from som_tui.glyph import CELLS, SIDE, Glyph
from som_tui.sample import Sample

NAMES = ("Plain", "Square", "Wide", "Slim", "Short", "Tiny", "Bold", "Serif", "Heavy")
# Each of these fonts' files holds only the glyphs that differ from the font it is based on.
BASED_ON = {"Mini": "Tiny", "Block": "Mini"}

# The widths and heights at which each font still looks right.
SIZES = {
    "Plain": ((5, 6), (6, 7), (6, 6)),
    "Wide": ((7, 6),),
    "Square": ((4, 7), (4, 6), (5, 6), (6, 7), (6, 6), (7, 7)),
    "Square bold": ((6, 7), (6, 6), (7, 7), (7, 6)),
    "Slim": ((4, 6),),
    "Short": ((6, 5),),
    "Short bold": ((6, 5), (7, 5)),
    "Tiny": ((4, 5),),
    "Mini": ((3, 5), (4, 5)),
    "Block": ((3, 5), (4, 5)),
    "Narrow": ((3, 7), (3, 6), (4, 7), (4, 6)),
    "Bold": ((6, 6), (7, 7), (7, 6)),
    "Serif": ((7, 6),),
    "Heavy": ((7, 6),),
}


@cache
def builtin_fonts() -> dict[str, Font]:
    return {name: _font(name, _pictures(name)) for name in NAMES}


@cache
def derived_fonts() -> dict[str, Font]:
    """Return the built-in fonts in other sizes and weights, by name.

    They are offered as sample fonts, and missing characters are drafted from them.
    """
    fonts = []
    for name, sizes in SIZES.items():
        original = name.removesuffix(" bold")
        start = _pictures(name) if name == original else bolder(_pictures(original))
        for width, height in sizes:
            pictures = shorter(start) if height < len(start["O"]) else start
            pictures = narrower(pictures) if width < len(start["O"][0]) else pictures
            for _ in range(width - len(start["O"][0])):
                pictures = wider(pictures)
            fonts.append(_font(f"{name} {width}x{height}", pictures))
    return {font.name: font for font in fonts}


@cache
def segment_fonts() -> list[Font]:
    """Return fonts of seven-segment digits in every size, to draft missing digits from."""
    return [
        _font(
            f"{'Segments' if joined else 'LCD'}{' bold' * (stem - 1)} {width}x{height}",
            segments(width, height, stem, joined),
        )
        for width, height, stem, joined in product(range(3, 8), (5, 6, 7), (1, 2), (True, False))
        if width > 2 * stem
    ]


@cache
def _pictures(name: str) -> Pictures:
    """Read a built-in font's text file, on top of the font that it is based on, if any."""
    text = files(__name__).joinpath(f"{name.lower()}.txt").read_text(encoding="utf-8")
    blocks = [map(str.split, block.splitlines()) for block in text.split("\n\n")]
    drawn = {letter: rows for block in blocks for letter, *rows in zip(*block, strict=True)}
    return _pictures(BASED_ON[name]) | drawn if name in BASED_ON else drawn


def _font(name: str, pictures: Pictures) -> Font:
    """Make a font of pictures, each centred on the grid and resting on its bottom row.

    A picture that reaches below the baseline is raised, and gets that many rows as its drop.
    """
    height = len(pictures["8"])
    glyphs = {}
    for letter, rows in pictures.items():
        free_columns = SIDE - len(rows[0])
        paper = "." * free_columns
        cells = paper.join(rows) + paper
        end = max(height, cells.rfind("#") // SIDE + 1)
        at_left = Glyph.from_rows([cells[: end * SIDE][-CELLS:].rjust(CELLS, ".")])
        glyph = Glyph(at_left.bits >> free_columns // 2)
        glyphs[letter] = Sample(glyph, name, letter, taught=True, drop=end - height)
    return Font(name, glyphs)
