"""Screenshots of pixel text."""

import numpy as np
import pytest
from PIL import Image

from som_tui.builtin import builtin_fonts
from som_tui.formats import to_glyph
from som_tui.formats.fit import crop, ink_of
from tests.formats.conftest import saved
from tests.formats.pixel_text import PLAIN, page, png

TEXT = "Play 'again', 24\nmini unicorn\nGAME_OVER!"


def on_their_line(samples):
    """Each glyph's shape, and how much lower it starts than the first."""
    tops = [sample.glyph.box()[1] + sample.drop for sample in samples]
    return [(s.glyph.cornered(), top - tops[0]) for s, top in zip(samples, tops, strict=True)]


def expected(text, font=PLAIN):
    return on_their_line([font.glyphs[c] for c in "".join(text.split())])


def layout_of(text):
    return "".join(c if c.isspace() else "#" for c in text) + "\n"


@pytest.mark.parametrize(("zoom", "light"), [(1, False), (2, True), (3, False), (5, True)])
def test_text_keeps_its_cells_its_heights_and_its_spaces(load_with, zoom, light):
    loaded = load_with("s1.png", png(page(TEXT), zoom, light))
    assert on_their_line(loaded.samples) == expected(TEXT)
    assert {(sample.font, sample.letter) for sample in loaded.samples} == {("s1", None)}
    assert loaded.layout == layout_of(TEXT)


@pytest.mark.parametrize("font", ["Tiny", "Bold", "Wide"])
@pytest.mark.parametrize("spacing", ["fixed", "proportional"])
def test_a_gap_beside_a_narrow_letter_is_no_space(load_with, font, spacing):
    text = "HI. LIMIT 21 IS IN SIGHT"
    ink = page(text, builtin_fonts()[font].spaced(spacing))
    assert load_with("a.png", png(ink)).layout == layout_of(text)


@pytest.mark.parametrize("text", ["Hi", "42", "GO\nON"])
def test_two_letters_are_a_text(read, text):
    assert on_their_line(read("shot.png", png(page(text), 2))) == expected(text)


def test_text_in_a_text_file_is_cut_too(read):
    assert on_their_line(read("a.txt", "\n".join(PLAIN.set_text("Gap 7")))) == expected("Gap 7")


@pytest.mark.parametrize(
    "picture",
    [
        "#.#... ...... ##.... .#.... .#.... .#.... ###...",
        ".##.##. ##...## ##...## ##...## ##...## ##...## .##.##.",
        "##.#### ##..... ##..... ##.###. ##..... ##..... ##.####",
        "#...# #...# ..... ##### ..... #...# #...#",
    ],
)
@pytest.mark.parametrize("zoom", [1, 4])
def test_a_lone_letter_with_a_gap_is_one_letter(read, picture, zoom):
    ink = np.pad(ink_of(picture.split()), 2)
    assert [sample.glyph for sample in read("one.png", png(ink, zoom))] == [to_glyph(ink)]


def test_a_letter_of_separate_dots_is_one_letter(read):
    dots = np.kron(ink_of(PLAIN.placed()["E"].rows), np.pad(np.ones((4, 4), bool), 1))
    assert len(read("one.png", png(np.pad(dots, 4)))) == 1


def test_a_box_around_the_text_is_no_part_of_it(read):
    boxed = np.pad(np.pad(page(TEXT), 2, constant_values=True), 3)
    assert on_their_line(read("a.png", png(boxed, 2))) == expected(TEXT)


def test_dim_text_beside_bright_text_on_a_large_screen_is_kept(read):
    ink = page(TEXT)
    colours = np.where(ink[..., None], np.uint8([255, 255, 0]), np.uint8([0, 0, 40]))
    colours[:13][ink[:13]] = 130, 0, 0
    screen = Image.new("RGB", (2200, 100), (0, 0, 40))
    screen.paste(Image.fromarray(colours), (101, 31))
    assert on_their_line(read("a.png", saved(screen, format="PNG"))) == expected(TEXT)


def test_letters_that_touch_are_left_out_or_refused(load_with, refusal):
    ink = page("HEAR THE BELLS RING")
    ink[6, 3:20] = True
    loaded = load_with("shot.png", png(ink))
    assert on_their_line(loaded.samples) == expected("R THE BELLS RING")
    assert "Left out 1 piece" in loaded.notes[0]
    ink[6, 3:-3] = True
    assert "--size" in refusal("shot.png", png(ink))


def ring(height, width, wall):
    return np.pad(np.zeros((height - 2 * wall, width - 2 * wall), int), wall, constant_values=1)


FACE = ring(16, 16, 2)
FACE[5:9, [5, 10]], FACE[11, 5:11], FACE[0] = 2, 2, 3
THINGS = {  # in colours from 1, at a row and a column of a screen with text at 30, 30
    "a sprite beside it": (FACE, 28, 8),
    "a row of sprites": (np.tile(np.pad(FACE, 2), 6), 2, 2),
    "a logo above it": (np.tile(FACE, 4), 8, 30),
    "a health bar": (np.repeat([[1, 1, 2]] * 5, 12, axis=1), 31, 120),
    "an empty bar": (ring(7, 36, 1), 30, 120),
    "a bar of blocks": (np.tile([1, 1, 1, 1, 0], (6, 6)), 30, 120),
    "stars": (np.kron(np.eye(4, dtype=int), np.pad([[1]], 2)), 1, 60),
    "a floor": (np.ones((15, 160), int), 65, 0),
    "a box off its middle": (ring(42, 100, 2), 24, 20),
}


def screen(thing, top, left, colours, zoom):
    """The thing is a pixel out of step with the text."""
    cells = np.zeros((80 * zoom, 160 * zoom), int)
    for each, y, x in (thing, top * zoom + 1, left * zoom), (page(TEXT), 27 * zoom, 27 * zoom):
        large = np.kron(each, np.ones((zoom, zoom), int))[: len(cells) - y]
        np.copyto(cells[y:, x:][: len(large), : large.shape[1]], large, where=large > 0)
    return saved(Image.fromarray(np.uint8(colours)[cells]), format="PNG")


BLACK, WHITE, SKY, RED = (0, 0, 0), (255, 255, 255), (90, 150, 250), (200, 0, 0)


@pytest.mark.parametrize("thing", THINGS)
@pytest.mark.parametrize(
    ("colours", "zoom"), [((BLACK, WHITE, WHITE, WHITE), 1), ((SKY, WHITE, RED, BLACK), 3)]
)
def test_what_is_not_of_a_letter_s_size_is_left_out_and_said(load_with, thing, colours, zoom):
    loaded = load_with("game.png", screen(*THINGS[thing], colours, zoom))
    assert on_their_line(loaded.samples) == expected(TEXT)
    assert loaded.layout == layout_of(TEXT)
    assert "not of the size of its letters" in loaded.notes[0]


def test_text_on_a_panel_of_another_colour_is_found(read):
    panel = np.full((42, 100), 2)
    data = screen(panel, 24, 20, (SKY, WHITE, BLACK), 2)
    assert on_their_line(read("game.png", data)) == expected(TEXT)


MENU = ["MAIN MENU", "START GAME", "OK", "PRESS FIRE"]


def menu(inks, panels=(), zooms=(1, 1, 1, 1), is_shaded=False):
    """Each panel is a line's number, a colour and a margin."""
    pixels = np.full((110, 200, 3), np.uint8(SKY))
    if is_shaded:
        pixels[..., 1] = np.arange(110)[:, None]
    for line, colour, margin in panels:
        pixels[10 + 24 * line - margin : 17 + 24 * line + margin, 10 - margin : 120 + margin] = (
            colour
        )
    for line, (text, colour, zoom) in enumerate(zip(MENU, inks, zooms, strict=True)):
        ink = np.kron(crop(page(text)), np.ones((zoom, zoom), bool))
        pixels[10 + 24 * line :, 10:][: len(ink), : ink.shape[1]][ink] = colour
    return saved(Image.fromarray(pixels), format="PNG")


MENUS = {
    "a panel": menu([WHITE, RED, WHITE, WHITE], [(1, BLACK, 5)]),
    "a highlighted line": menu([WHITE, SKY, WHITE, WHITE], [(1, WHITE, 2)]),
    "buttons": menu([WHITE] * 4, [(line, RED, 3) for line in range(4)]),
    "a panel on a panel": menu([WHITE] * 4, [(1, RED, 8), (1, BLACK, 3)]),
    "a larger title": menu([WHITE] * 4, zooms=(2, 1, 1, 1)),
}


@pytest.mark.parametrize("name", MENUS)
def test_every_line_of_a_menu_is_read(load_with, name):
    loaded = load_with("menu.png", MENUS[name])
    assert on_their_line(loaded.samples) == expected(" ".join(MENU))
    assert loaded.layout == layout_of("\n".join(MENU))


def test_text_that_would_be_lost_on_a_shaded_background_is_refused(refusal):
    data = menu([WHITE] * 4, [(1, BLACK, 9), (2, BLACK, 9)], is_shaded=True)
    assert "crop it to text on one plain background" in refusal("menu.png", data)


def test_a_line_whose_letters_all_touch_is_not_dropped_in_silence(refusal):
    ink = page("HEAR THE BELLS RING\nHEBE")
    ink[-8, 3:25] = True
    assert "line 2 of its text touch" in refusal("shot.png", png(ink))


@pytest.mark.parametrize("title", ["GO", "5"])
def test_a_short_line_in_another_size_is_read(load_with, title):
    lines = [page(title).repeat(2, 0).repeat(2, 1), page("NEW GAME")]
    ink = np.vstack([np.pad(line, ((0, 0), (0, 80 - line.shape[1]))) for line in lines])
    assert load_with("menu.png", png(ink)).layout == layout_of(f"{title}\nNEW GAME")


@pytest.mark.parametrize("item", ["OK", "A"])
def test_a_short_line_in_reverse_video_is_read(load_with, item):
    ink = np.vstack([page(f"NEW GAME\n{line}")[12:] for line in ("NEW GAME", item)])
    ink[len(ink) // 2 - 2 : -2, 1:-1] ^= True
    ink = np.pad(ink, ((2, 30), (0, 0)))
    assert load_with("menu.png", png(ink)).layout == layout_of(f"NEW GAME\n{item}")


@pytest.mark.parametrize("count", [1, 3])
def test_magnified_hearts_are_not_a_line_of_text(load_with, count):
    heart = ink_of([".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."])
    hearts = np.tile(np.pad(heart, 1), count).repeat(2, 0).repeat(2, 1)
    lines = [hearts, page("NEW GAME")]
    ink = np.vstack([np.pad(line, ((0, 0), (0, 80 - line.shape[1]))) for line in lines])
    assert load_with("menu.png", png(ink)).layout == layout_of("NEW GAME")


def test_the_gaps_in_a_heavy_z_are_not_letters_on_a_panel(load_with):
    ink = np.pad(page("HELLO"), ((0, 0), (0, 8)))
    foot = np.flatnonzero(ink.any(axis=1))[-1] + 1
    ink[foot - 4 : foot, -10:-3] = ink_of(["#######", "...###.", ".###...", "#######"])
    assert len(load_with("a.png", png(ink, 2)).samples) == 6
