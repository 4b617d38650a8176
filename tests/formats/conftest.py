"""Small fonts and images, made on the spot."""

import os
import shutil
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from som_tui.errors import UserError
from som_tui.formats import load
from som_tui.network import recognise
from som_tui.options import Options
from som_tui.sample import Sample
from som_tui.templates import from_sheet

DEJAVU = Path("/usr/share/fonts/truetype/dejavu")

# Five rows on one baseline, and a tail below it.
TINY = dict(
    zip(
        "DEHILOQRW",
        from_sheet("""
            .###... .####.. .#..#.. ...#... ..#.... ..##... ..##... .###... .#...#.
            .#..#.. .#..... .#..#.. ...#... ..#.... .#..#.. .#..#.. .#..#.. .#...#.
            .#..#.. .###... .####.. ...#... ..#.... .#..#.. .#..#.. .###... .#.#.#.
            .#..#.. .#..... .#..#.. ...#... ..#.... .#..#.. .#..#.. .#.#... .#.#.#.
            .###... .####.. .#..#.. ...#... ..###.. ..##... ..##... .#..#.. ..#.#..
            ....... ....... ....... ....... ....... ....... ....#.. ....... .......
            ....... ....... ....... ....... ....... ....... ....... ....... .......
        """),
        strict=True,
    )
)
BASELINE = 5


def glyph(picture):
    return from_sheet(picture)[0]


def ink(of):
    return np.array([[cell == "#" for cell in row] for row in of.rows])


def taught(glyphs, font="Tiny"):
    return [Sample(each, font, letter, taught=True) for letter, each in glyphs.items()]


def by_letter(samples):
    return {sample.letter: sample.glyph for sample in samples}


def outlines(glyphs, family="Tiny", style="Regular", cell=(125, 125)):
    """A TrueType font with a square for each cell of ink, and a box for any missing letter."""

    def drawn(rows):
        pen = TTGlyphPen(None)
        for y, x in np.argwhere(rows).tolist():
            corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            first, *rest = [(x * cell[0], (BASELINE - y) * cell[1]) for x, y in corners]
            pen.moveTo(first)
            for corner in rest:
                pen.lineTo(corner)
            pen.closePath()
        return pen.glyph()

    shapes = {".notdef": drawn(np.pad(np.zeros((3, 2)), 1, constant_values=1))}
    shapes |= {f"u{ord(letter):04X}": drawn(ink(each)) for letter, each in glyphs.items()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({ord(letter): f"u{ord(letter):04X}" for letter in glyphs})
    builder.setupGlyf(shapes)
    builder.setupHorizontalMetrics({name: (900, each.xMin) for name, each in shapes.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


def saved(font, **options):
    """The bytes of a fontTools font or a Pillow image."""
    font.save(buffer := BytesIO(), **options)
    return buffer.getvalue()


def need(present, what):
    if not present and not os.environ.get("CI"):
        pytest.skip(f"{what} is not installed")


@pytest.fixture
def dejavu():
    need(DEJAVU.exists(), "fonts-dejavu-core")
    return DEJAVU


@pytest.fixture
def gcc():
    need(shutil.which("gcc"), "gcc")
    return "gcc"


@pytest.fixture
def put(tmp_path):
    def put(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return put


@pytest.fixture
def load_with(put):
    return lambda name, content, **options: load(
        [put(name, content)], Options(**options), recognise=recognise
    )


@pytest.fixture
def read(load_with):
    return lambda name, content: load_with(name, content).samples


@pytest.fixture
def refusal(read):
    def refusal(name, content):
        with pytest.raises(UserError) as raised:
            read(name, content)
        return str(raised.value)

    return refusal
