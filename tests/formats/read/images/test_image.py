import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.formats.fit import crop
from som_tui.formats.read.files import BY_SUFFIX
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, ink, saved
from tests.formats.letters import GLYPHS, PICTURES, large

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
    "red on green.png": ImageOps.colorize(DARK, "red", "green"),
    "red on green.jpg": ImageOps.colorize(DARK, "red", "green"),
    "floats.tiff": Image.fromarray(np.asarray(DARK, np.float32) / 255),
    **{f"other.{suffix}": DARK.convert("RGB") for suffix in ("bmp", "gif", "webp", "tga", "pcx")},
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
def test_a_light_letter_with_no_margin_needs_its_label_or_its_ink(load_with, letter):
    light = saved(ImageOps.invert(image(ink(TEMPLATES[letter]), margin=0)), format="PNG")
    with pytest.raises(UserError, match="--ink dark or --ink light"):
        load_with("art.png", light)
    assert load_with("art.png", light, ink="light").samples[0].glyph == TEMPLATES[letter]
    assert load_with(f"{letter}.png", light).samples[0].glyph == TEMPLATES[letter]


def test_an_image_of_the_whole_grid_stays_where_it_is(read):
    corner = TINY["R"].cornered()
    assert read("art.png", saved(image(ink(corner), 1, 0), format="PNG"))[0].glyph == corner


def test_a_photo_is_turned_the_way_that_the_camera_was_held(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read("photo.jpg", saved(DARK.rotate(90), format="JPEG", exif=exif))[0].glyph == F


@pytest.mark.parametrize("name", ["F.png", "f.PNG", "F-2.png", "F (3).png", "F1.png", "F/001.png"])
def test_the_file_s_name_gives_the_letter_and_its_folder_the_font(read, name):
    assert read(f"Slab/{name}", saved(DARK, format="PNG")) == [Sample(F, "Slab", "F", taught=True)]


@pytest.mark.parametrize("colour", ["white", "black", (0, 0, 0, 0)])
def test_an_empty_image_is_reported(refusal, colour):
    assert "one colour" in refusal("A.png", saved(Image.new("RGBA", (9, 9), colour), format="PNG"))


@pytest.mark.parametrize("side", [7100, 10_000, 100_000])
def test_a_huge_image_is_refused_from_its_header(refusal, side):
    assert "50 megapixels" in refusal("A.pbm", f"P4 {side} {side} ")


def test_a_bad_exif_tag_does_not_refuse_a_photo(read):
    exif = Image.Exif()
    exif[0x0112], exif[0x011A] = 6, 72
    data = saved(DARK.rotate(90), format="JPEG", exif=exif)
    resolution_as_text = data.replace(b"\x01\x1a\x00\x05", b"\x01\x1a\x00\x02")
    assert resolution_as_text != data
    assert read("photo.jpg", resolution_as_text)[0].glyph == F


def test_every_still_format_of_pillow_has_its_suffixes():
    not_decoded = {"EPS", "WMF", "BUFR", "GRIB", "HDF5", "IPTC", "MPEG", "FLI"}
    known = Image.registered_extensions().items()
    assert {s for s, kind in known if kind in Image.OPEN.keys() - not_decoded} <= set(BY_SUFFIX)


def test_photographs_in_a_folder_are_passed_over(put, tmp_path):
    rng = np.random.default_rng(0)
    for side in 3, 5, 9, 30, 200:
        clouds = Image.fromarray(rng.integers(0, 256, (side, side, 3), np.uint8))
        put(f"holiday{side}.jpg", saved(clouds.resize((300, 200)), format="JPEG"))
    put("letter.png", saved(DARK, format="PNG"))
    loaded = load([str(tmp_path)])
    assert (loaded.samples, loaded.passed_over) == ([Sample(F, "letter")], 5)


@pytest.mark.parametrize("across", [1, 2, 3, 6])
@pytest.mark.parametrize("light", [False, True])
def test_a_sheet_is_cut_by_its_size_or_else_at_its_gaps(load_with, across, light):
    tiles = [np.pad(large(rows, 5, 7), (0, 1)) for rows in PICTURES.values()]
    sheet = np.block([tiles[at : at + across] for at in range(0, 6, across)])
    for cells in sheet, sheet[:-1, :-1]:
        data = saved(image(cells ^ light, 1, 0), format="PNG")
        assert [s.glyph for s in load_with("set.png", data, size=(6, 8)).samples] == GLYPHS
    data = saved(image(np.pad(sheet, 1) ^ light, 1, 0), format="PNG")
    assert [sample.glyph for sample in load_with("set.png", data).samples] == GLYPHS


def test_a_sheet_with_no_gaps_may_be_mostly_ink(load_with):
    strip = np.hstack([large(PICTURES[letter], 5, 7) for letter in "AEA"])
    samples = load_with("set.png", saved(image(strip, 1, 0), format="PNG"), size=(5, 7)).samples
    assert [sample.glyph for sample in samples] == [GLYPHS[0], GLYPHS[1], GLYPHS[0]]


def test_an_ascii_sheet_is_labelled_from_the_space_and_keeps_its_line(load_with):
    sheet = np.zeros((96, 10, 6), bool)
    sheet[ord("A") - 32, 1:8, :5] = sheet[ord("p") - 32, 3:, :5] = large(PICTURES["A"], 5, 7)
    sheet[ord(".") - 32, 7, 2] = True
    cells = sheet.reshape(6, 16, 10, 6).transpose(0, 2, 1, 3).reshape(60, 96)
    data = saved(image(cells, 1, 0), format="PNG")
    samples = load_with("set.png", data, size=(6, 10), characters="ascii").samples
    dot = to_glyph(["#"]).shifted(0, 3)
    expected = [(".", dot, 0), ("A", GLYPHS[0], 0), ("p", GLYPHS[0], 2)]
    assert [(s.letter, s.glyph, s.drop) for s in samples] == expected


def test_a_sheet_that_starts_with_ink_is_not_labelled_as_ascii(load_with):
    data = saved(image(np.hstack([large(PICTURES[c], 5, 7) for c in "AEA"]), 1, 0), format="PNG")
    loaded = load_with("set.png", data, size=(5, 7), characters="ascii")
    assert [sample.letter for sample in loaded.samples] == [None] * 3
    assert "no labels" in loaded.notes[0]


def test_a_sheet_of_small_cells_has_one_baseline(load_with):
    sheet = np.zeros((96, 7, 4), bool)
    sheet[ord("A") - 32, :5, :3] = sheet[ord("n") - 32, 2:5, :3] = sheet[ord(".") - 32, 4, 1] = True
    data = saved(image(np.hstack(list(sheet)), 1, 0), format="PNG")
    samples = load_with("set.png", data, size=(4, 7), characters="ascii").samples
    assert {s.letter: s.glyph.box()[3] + s.drop for s in samples} == {".": 5, "A": 5, "n": 5}


def test_an_image_that_was_cut_short_is_reported(refusal):
    assert "damaged" in refusal("A.png", saved(DARK, format="PNG")[:80])


def test_a_short_light_strip_is_never_read_as_its_negative(load_with):
    strip = np.hstack([np.pad(large(PICTURES[letter], 5, 7), (0, 1)) for letter in "AE"])
    data = saved(image(~strip, 1, 0), format="PNG")
    with pytest.raises(UserError, match="--ink"):
        load_with("set.png", data, size=(6, 8))
    samples = load_with("set.png", data, size=(6, 8), ink="light").samples
    assert [sample.glyph for sample in samples] == GLYPHS[:2]
