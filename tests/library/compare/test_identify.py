import pytest
from PIL import Image

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.glyph import Glyph
from som_tui.library.compare.identify import FontMatch, Identified
from som_tui.options import Options
from tests.formats.pixel_text import PLAIN, page, png

TEXT = "Hello, World 1024!\nPlay it again"


@pytest.fixture
def shot(tmp_path):
    def shot(text=TEXT, font=PLAIN):
        (path := tmp_path / "shot.png").write_bytes(png(page(text, font), 2, light=True))
        return path

    return shot


def add(library, name, font="Plain", relabel=None):
    glyphs = builtin_fonts()[font].glyphs.values()
    letters = str.maketrans(relabel or {})
    library.import_samples(
        s._replace(font=name, letter=s.letter.translate(letters)) for s in glyphs
    )


def test_an_empty_library_reads_the_text_and_stores_nothing(library, shot, data_dir):
    found = library.identify(shot())
    assert (found.text, found.fonts, found.close) == (TEXT, [], False)
    assert "no fonts" in found.verdict
    assert not data_dir.exists()


def test_the_fonts_are_ranked_with_all_that_tie_for_first(library, shot):
    for name in "Bold", "Square":
        add(library, name, name)
    for number in range(6):
        add(library, f"Copy {number}")
    found = library.identify(shot())
    assert found.fonts == [(f"Copy {number}", 0) for number in range(6)]
    assert found.verdict == "The font is Copy 0 (or 5 other fonts), cell for cell."
    first, second, *_ = library.identify(shot(font=builtin_fonts()["Bold"])).fonts
    assert first == ("Bold", 0) and second.cells > 1


def test_a_font_that_matches_names_the_pictures_however_they_look(library, shot):
    add(library, "Cipher", relabel={"A": "X", "X": "A"})
    found = library.identify(shot("TAXI 42"))
    assert (found.text, found.fonts) == ("TXAI 42", [("Cipher", 0)])


def test_the_network_reads_what_the_font_lacks(library, shot):
    library.import_samples(s._replace(font="Part") for c, s in PLAIN.glyphs.items() if c != "W")
    found = library.identify(shot())
    assert (found.text, found.close) == (TEXT, True)
    assert "The nearest, Part, differs by 0." in found.verdict


def test_it_says_when_no_font_is_close(library, shot):
    add(library, "Heavy", "Heavy")
    found = library.identify(shot())
    assert (found.text, found.close) == (TEXT, False)
    assert found.verdict.startswith("No font of the library is close. The nearest, Heavy, differs")


@pytest.mark.parametrize(("text", "close"), [("H", False), ("4224", False), ("420", True)])
def test_one_or_two_different_pictures_are_too_few_to_name_a_font(library, shot, text, close):
    add(library, "Mine")
    found = library.identify(shot(text))
    assert (found.text, found.close, "Mine" in found.verdict) == (text, close, close)


@pytest.mark.parametrize(
    ("cells", "finding", "distance"),
    [
        (0.05, "matches exactly", "0.05 cells"),
        (1, "matches exactly", "1 cell"),
        (3, "is close", "3 cells"),
    ],
)
def test_a_font_that_differs_at_all_is_only_the_nearest(cells, finding, distance):
    assert Identified("", [FontMatch("Mine", cells)]).verdict == (
        f"No font of the library {finding}. "
        f"The nearest, Mine, differs by {distance} in an average glyph."
    )


def test_one_cell_in_the_last_glyph_keeps_a_font_from_being_named(library, shot, monkeypatch):
    monkeypatch.setattr("som_tui.library.compare.identify.COMPARED", 3)
    add(library, "Mine")
    letter = PLAIN.glyphs["T"]
    lowest_cell = letter.glyph.bits & -letter.glyph.bits
    serifed = letter._replace(glyph=Glyph(letter.glyph.bits | lowest_cell << 1))
    found = library.identify(shot("HELP IT", PLAIN._replace(glyphs={**PLAIN.glyphs, "T": serifed})))
    assert (found.text, found.fonts, found.close) == ("HELP IT", [("Mine", 0.167)], True)
    assert "The font is" not in found.verdict


def test_smooth_text_is_refused_with_advice_and_forcing_it_names_no_font(library, shot):
    add(library, "Mine")
    with Image.open(path := shot()) as sharp:
        sharp.resize((sharp.width * 2 // 3, 32), Image.Resampling.BILINEAR).save(path)
    with pytest.raises(UserError, match=r"unsmoothed pixel text.*--force if it is just one"):
        library.identify(path)
    assert not library.identify(path, Options(force=True)).close


def test_one_picture_for_two_characters_is_named_by_its_word(library, shot):
    font = PLAIN._replace(glyphs={**PLAIN.glyphs, "0": PLAIN.glyphs["O"]._replace(letter="0")})
    library.import_samples(s._replace(font="Round") for s in font.glyphs.values())
    assert library.identify(shot("ROOM 204", font)).text == "ROOM 204"


def test_the_command_gives_a_line_a_file(som, library, shot):
    add(library, "\x1b[2JMine")
    fonts = [{"font": "\x1b[2JMine", "cells": 0}]
    record = {"file": str(shot()), "text": TEXT, "fonts": fonts, "close": True}
    assert som("identify", shot(), shot(), "--json") == [record] * 2
    assert som("identify", shot()) == f"{TEXT}\n\nThe font is \\x1b[2JMine, cell for cell.\n"
