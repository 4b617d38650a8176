import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from som_tui.formats.fit import crop
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, ink, saved

F = TEMPLATES["F"]


def image(cells, scale=20, margin=30):
    """Black on white."""
    large = np.pad(cells.repeat(scale, 0).repeat(scale, 1), margin)
    return Image.fromarray(~large).convert("L")


def on_nothing(colour):
    result = Image.new("RGBA", DARK.size, colour)
    result.putalpha(ImageOps.invert(DARK))
    return result


def on_a_round_card():
    result, mask = DARK.convert("RGBA"), Image.new("L", DARK.size)
    ImageDraw.Draw(mask).rounded_rectangle((5, 5, 195, 195), 20, fill=255)
    result.putalpha(mask)
    return result


def dusty():
    result = DARK.copy()
    result.paste(0, (4, 4, 7, 7))
    return result


DARK = image(ink(F))
IMAGES = {
    "dark.png": DARK,
    "light.png": ImageOps.invert(DARK),
    "pale.png": DARK.point(lambda tone: 170 + tone // 4),
    "black on nothing.png": on_nothing("black"),
    "white on nothing.png": on_nothing("white"),
    "palette.png": on_nothing("red").quantize(),
    "card.png": on_a_round_card(),
    "dusty.png": dusty(),
    "sixteen bits.png": Image.fromarray(np.asarray(DARK).astype(np.uint16) * 200 + 5000),
    "large.png": image(ink(F), scale=400),
    "no margin.png": image(ink(F), margin=0),
    "photo.jpg": ImageOps.colorize(DARK, "navy", "wheat"),
    "print.jpeg": DARK.convert("CMYK"),
    "cells.pbm": image(ink(F), 1, 0).convert("1"),
}


@pytest.mark.parametrize("name", IMAGES)
def test_an_image_gives_its_letter_in_any_colours(read, name):
    stem, suffix = name.split(".")
    data = saved(IMAGES[name], format=Image.registered_extensions()[f".{suffix}"])
    assert read(name, data) == [Sample(F, stem)]


@pytest.mark.parametrize("scale", [1, 9])
@pytest.mark.parametrize("letter", "DEHLORW")
def test_pixel_art_arrives_cell_for_cell(read, letter, scale):
    data = saved(image(crop(ink(TINY[letter])), scale, 0), format="PNG")
    assert read("art.png", data)[0].glyph == TINY[letter].shifted(0, 1)


@pytest.mark.parametrize("letter", "AFHLRTX")
def test_a_light_letter_with_no_margin_is_told_from_its_ground(read, letter):
    light = ImageOps.invert(image(ink(TEMPLATES[letter]), margin=0))
    assert read("art.png", saved(light, format="PNG"))[0].glyph == TEMPLATES[letter]


def test_an_image_of_the_whole_grid_stays_where_it_is(read):
    corner = TINY["R"].cornered()
    assert read("art.png", saved(image(ink(corner), 1, 0), format="PNG"))[0].glyph == corner


def test_a_photo_is_turned_the_way_that_the_camera_was_held(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read("photo.jpg", saved(DARK.rotate(90), format="JPEG", exif=exif))[0].glyph == F


@pytest.mark.parametrize("name", ["F.png", "f.PNG", "F-2.png", "F (3).png"])
def test_the_file_s_name_gives_the_letter_and_its_folder_the_font(read, name):
    assert read(f"Slab/{name}", saved(DARK, format="PNG")) == [Sample(F, "Slab", "F", taught=True)]


@pytest.mark.parametrize("colour", ["white", "black", (0, 0, 0, 0)])
def test_an_empty_image_is_reported(refusal, colour):
    assert "one colour" in refusal("A.png", saved(Image.new("RGBA", (9, 9), colour), format="PNG"))


@pytest.mark.parametrize("side", [7100, 10_000, 100_000])
def test_a_huge_image_is_refused_from_its_header(refusal, side):
    assert "50 megapixels" in refusal("A.pbm", f"P4 {side} {side} ")


def test_an_image_that_was_cut_short_is_reported(refusal):
    assert "damaged" in refusal("A.png", saved(DARK, format="PNG")[:80])
