"""TrueType, OpenType and WOFF fonts, drawn by FreeType through Pillow."""

from collections import Counter
from io import BytesIO
from statistics import mode

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from som_tui.errors import UserError
from som_tui.formats.decoding import decoding
from som_tui.formats.face import Capital, capital, to_samples
from som_tui.formats.pixels import cell_height, cells_of
from som_tui.formats.source import Source
from som_tui.glyph import LETTERS
from som_tui.sample import Sample

EM = 160  # pixels: enough to show a hairline, and the cells of a pixel font
PIXEL_FONT_CELLS = range(3, 13)  # along a side of a pixel font's usual capital
MAX_FACES = 1000  # in a collection; the largest in use have under a hundred
NO_CHARACTER = "\U0010ffff"  # No font has it, so it shows the box for a missing letter.
KIND = "a font of outlines"


def read(source: Source) -> list[Sample]:
    """A collection is read if any of its faces can be."""
    signature = source.data[:4]
    if signature in (b"wOFF", b"wOF2"):
        source.check_bytes(int.from_bytes(source.data[16:20]))  # its size when unpacked
    faces = int.from_bytes(source.data[8:12]) if signature == b"ttcf" else 1
    if not 1 <= faces <= MAX_FACES:
        raise source.error(f"it claims {faces:,} faces, so it is damaged; get a fresh copy")
    samples: list[Sample] = []
    failures, names = [], Counter[str]()
    for index in range(faces):
        source.progress(index, faces)
        try:
            name, capitals = _face(source, index)
            names[name] += 1
            name += f" #{names[name]}" if names[name] > 1 else ""
            samples += to_samples(source, name, _as_cells(capitals))
        except UserError as error:
            failures.append(str(error))
    if not samples:
        raise UserError(failures[0])
    source.problems.extend(dict.fromkeys(failures))
    return samples


def _face(source: Source, index: int) -> tuple[str, dict[str, Capital]]:
    with decoding(source, KIND):
        font = ImageFont.FreeTypeFont(BytesIO(source.data), EM, index, "", ImageFont.Layout.BASIC)
        box = _drawn(source, font, NO_CHARACTER)
        capitals = {
            letter: drawn
            for letter in LETTERS
            if (drawn := _drawn(source, font, letter))
            and not (box and np.array_equal(drawn.ink, box.ink))
        }
        family, style = font.getname()
    words = (family or source.font).split()
    return " ".join(words + [word for word in (style or "").split() if word not in words]), capitals


def _drawn(source: Source, font: ImageFont.FreeTypeFont, letter: str) -> Capital | None:
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    source.check_pixels(right - left, bottom - top)
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, 255, font, anchor="ls")
    return capital(np.asarray(image) > 127, top)


def _as_cells(capitals: dict[str, Capital]) -> dict[str, Capital]:
    """A pixel font gets its own cells back. Any other is left as it is."""
    inks = [each.ink for each in capitals.values()]
    if not inks:
        return capitals
    tall, wide = mode(ink.shape for ink in inks)
    height = cell_height(inks, (tall / cells for cells in PIXEL_FONT_CELLS))
    if height is None:
        return capitals
    # Cells are square if they can be, but those of some old screens were not.
    widths = [height, *(wide / cells for cells in PIXEL_FONT_CELLS)]
    width = cell_height([ink.T for ink in inks], widths)
    if width is None:
        return capitals
    return {
        letter: found
        for letter, (ink, top) in capitals.items()
        if (found := capital(cells_of(ink, height, width), round(top / height)))
    }
