import re

import pytest
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from som_tui.characters import CAPITALS, DIGITS, LATIN
from som_tui.formats import load
from som_tui.options import Options
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, by_letter, outlines, saved
from tests.formats.fonts import imported

GREEK = {"Ω": TINY["O"]}


@pytest.mark.parametrize("cell", [(125, 125), (100, 100), (83, 83), (62, 62), (50, 100)])
def test_a_pixel_font_arrives_cell_for_cell_on_its_baseline(read, cell):
    glyphs = TINY | {"7": TINY["L"], "q": TINY["Q"].shifted(0, 1)}
    samples = read("a.ttf", saved(outlines(glyphs, cell=cell)))
    assert by_letter(samples) == glyphs
    assert {(sample.font, sample.drop) for sample in samples} == {("Tiny Regular", 0)}
    assert all(abs(sample.advance - 900 / cell[0]) < 0.6 for sample in samples)
    assert [sample.bearing for sample in samples] == [
        each.box()[0] for each in by_letter(samples).values()
    ]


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
    loaded = load([put("all.ttc", saved(collection))])
    faces = {font: by_letter(s for s in loaded.samples if s.font == font) for font in loaded.fonts}
    assert faces == {"Tiny Regular": TINY, "Tiny Bold": TINY, "Tiny Regular #2": TEMPLATES}
    assert len({info.source for info in loaded.fonts.values()}) == 3
    (problem,) = loaded.problems
    assert "all.ttc: Greek Regular has no characters of the set 'latin'; it has Ω" in problem


def test_a_font_that_declares_symbols_must_look_more_like_latin(read, refusal):
    like_greek = TEMPLATES | dict.fromkeys("CDFGJL", TEMPLATES["X"])
    font = outlines(like_greek | dict.fromkeys("QRSUVW", TEMPLATES["O"]))
    assert len(read("a.ttf", saved(font))) == 26
    font["OS/2"].panose.bFamilyType = 5
    assert "symbol font" in refusal("a.ttf", saved(font))
    font = outlines(TEMPLATES)
    font["OS/2"].panose.bFamilyType = 5
    assert len(read("a.ttf", saved(font))) == 26


def test_boxes_are_never_filed_as_letters(refusal):
    assert "only boxes" in refusal("a.ttf", saved(outlines(dict.fromkeys(CAPITALS, TINY["O"]))))


@pytest.mark.parametrize(
    ("platform", "format", "code"),
    [(1, 0, lambda c: c.encode("mac_roman")[0]), (3, 4, lambda c: 0xF000 + ord(c))],
)
def test_a_mac_roman_or_symbol_character_map_is_taken(read, platform, format, code):
    glyphs = TINY | {"°": TINY["O"]}
    font, table = outlines(glyphs), CmapSubtable.newSubtable(format)
    table.platformID, table.platEncID, table.language = platform, 0, 0
    table.cmap = {code(c): f"u{ord(c):04X}" for c in glyphs}
    font["cmap"].tables = [table]
    assert by_letter(read("a.ttf", saved(font))) == glyphs


def test_a_font_that_only_freetype_can_open_is_asked_for_each_character(put, monkeypatch):
    path = put("a.ttf", saved(outlines(TINY | GREEK)))
    listed = imported(path)
    monkeypatch.setattr("som_tui.formats.read.fonts.outline.TTFont", None)
    assert imported(path) == listed
    assert "Ω" in listed.glyphs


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
    samples = load([str(dejavu / file)], Options("capitals")).samples
    assert [(sample.font, sample.letter) for sample in samples] == [(name, x) for x in CAPITALS]
    rows = {sample.letter: sample.glyph.rows for sample in samples}
    assert all("#" in row for letter in "EHILT" for row in rows[letter])
    assert all(re.search(r"#\.+#", rows[letter][3]) for letter in "DOU")
    assert all(re.search(r"#\.+#", "".join(row[3] for row in rows[x])) for x in "BDOP")


@pytest.mark.parametrize("file", ["DejaVuSans.ttf", "DejaVuSansMono.ttf", "DejaVuSerif.ttf"])
def test_a_real_font_s_characters_stand_on_one_line_at_the_size_of_its_capitals(dejavu, file):
    font = imported(dejavu / file, "latin")
    placed = font.placed()
    assert set(font.glyphs) == set(LATIN)
    assert {(placed[c].ascent, placed[c].descent) for c in (*DIGITS, *"EHObdhkl")} == {(7, 0)}
    assert {(placed[c].ascent, placed[c].descent) for c in "acemnorsuvwxz"} == {(5, 0)}
    assert {(placed[c].ascent, placed[c].descent) for c in "gpqy"} == {(5, 2)}
    assert (placed["."].rows, placed["."].descent) == (["#"], 0)
    assert (len(placed["-"].rows), placed["-"].ascent) in [(1, 3), (1, 4)]
    assert placed["_"].ascent <= 0 < 5 < placed["'"].ascent
    assert all(any("#" not in row for row in placed[c].rows) for c in "ij!?:;=é")
    assert "Bitstream" in font.info.notice
    assert "Shrank every character" in load([str(dejavu / file)]).notes[0]


def test_a_name_past_ascii_is_kept(put):
    loaded = load([put("a.ttf", saved(outlines(TINY, "Phonétique")))])
    assert list(loaded.fonts) == ["Phonétique Regular"]
