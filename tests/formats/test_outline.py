import re

import pytest
from fontTools.ttLib import TTCollection

from som_tui.formats import load
from som_tui.glyph import LETTERS, Glyph
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, by_letter, outlines, saved, taught

GREEK = {"Ω": TINY["O"]}


@pytest.mark.parametrize("cell", [(125, 125), (100, 100), (83, 83), (62, 62), (50, 100)])
def test_a_pixel_font_arrives_cell_for_cell_on_its_baseline(read, cell):
    assert read("a.ttf", saved(outlines(TINY, cell=cell))) == taught(TINY, "Tiny Regular")


def test_a_woff_font_reads_as_its_truetype_does(read):
    font = outlines(TEMPLATES)
    font.flavor = "woff"
    assert by_letter(read("a.WOFF", saved(font))) == TEMPLATES


def test_a_collection_gives_every_face_and_names_those_that_fail(put):
    collection = TTCollection()
    collection.fonts = [
        outlines(TINY),
        outlines(GREEK, "Greek"),
        outlines(TINY, style="Bold"),
        outlines(TEMPLATES),
    ]
    samples, problems, _ = load([put("all.ttc", saved(collection))])
    assert samples == [
        *taught(TINY, "Tiny Regular"),
        *taught(TINY, "Tiny Bold"),
        *taught(TEMPLATES, "Tiny Regular #2"),
    ]
    assert len(problems) == 1
    assert "all.ttc: Greek Regular has no Latin capitals" in problems[0]


@pytest.mark.parametrize("glyphs", [GREEK, dict.fromkeys(LETTERS, TINY["O"])])
def test_boxes_are_never_filed_as_letters(refusal, glyphs):
    assert "has no Latin capitals" in refusal("a.ttf", saved(outlines(glyphs)))


def test_a_symbol_font_is_reported(refusal):
    symbols = {letter: Glyph(3**30 * (7 + ord(letter)) % 2**49) for letter in LETTERS}
    assert "seems to be a symbol font" in refusal("a.ttf", saved(outlines(symbols)))


@pytest.mark.parametrize("signature", [b"wOFF", b"wOF2"])
def test_a_font_that_unpacks_past_the_limit_is_refused(refusal, signature):
    assert "64 MB" in refusal("a.woff", signature + bytes(12) + (2**27).to_bytes(4) + bytes(40))


@pytest.mark.parametrize("data", [b"", b"not a font", b"ttcf" + b"\xff" * 20])
def test_a_damaged_font_is_reported(refusal, data):
    assert "damaged" in refusal("a.ttf", data)


@pytest.mark.parametrize(
    ("file", "name"),
    [("DejaVuSans.ttf", "DejaVu Sans Book"), ("DejaVuSerif-Bold.ttf", "DejaVu Serif Bold")],
)
def test_a_real_font_is_named_and_keeps_its_stems_and_counters(dejavu, file, name):
    samples = load([str(dejavu / file)]).samples
    assert [(sample.font, sample.letter) for sample in samples] == [(name, x) for x in LETTERS]
    rows = {sample.letter: sample.glyph.rows for sample in samples}
    assert all("#" in row for letter in "EHILT" for row in rows[letter])
    assert all(re.search(r"#\.+#", rows[letter][3]) for letter in "DOU")
    assert all(re.search(r"#\.+#", "".join(row[3] for row in rows[x])) for x in "BDOP")
