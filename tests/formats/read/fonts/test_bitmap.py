import gzip
import struct
import subprocess
import sys

import monobit
import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.formats.fit import place, rows_of
from som_tui.options import Options
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, by_letter, ink
from tests.formats.fonts import SIGN, bdf, cells, imported, shown


@pytest.fixture
def made(tmp_path):
    """The bytes of an 8x16 font, whose glyphs are given by character."""

    def made(suffix, glyphs, lowered="", **properties):
        cells = [
            monobit.Glyph(
                tuple(row.ljust(8, ".") for row in [""] * 6 + each.rows + [""] * 3),
                inklevels=".#",
                shift_up=-2 * (char in lowered),
                char=char,
                codepoint=ord(char),
            )
            for char, each in glyphs.items()
        ]
        path = tmp_path / f"made{suffix}"
        monobit.save(monobit.Font(cells, encoding="unicode", **properties), path, overwrite=True)
        return path.read_bytes()

    return made


def psf(glyphs, table=b""):
    """Version 1, with 256 glyphs of 8x7."""
    rows = np.zeros((256, 7), np.uint8)
    for letter, each in glyphs.items():
        rows[ord(letter)] = np.packbits(ink(each), axis=1)[:, 0]
    return bytes([0x36, 0x04, 2 if table else 0, 7]) + rows.tobytes() + table


@pytest.mark.parametrize("suffix", [".bdf", ".pcf", ".psf", ".hex", ".yaff"])
def test_bitmaps_arrive_cell_for_cell_gzipped_or_not(read, made, suffix):
    data = made(suffix, TINY | {"\0": TINY["L"], "Ł": TINY["L"], "\uffff": TINY["O"]})
    assert by_letter(read(f"a{suffix}", data)) == TINY
    assert by_letter(read(f"a{suffix.upper()}.gz", gzip.compress(data))) == TINY


@pytest.mark.parametrize("suffix", [".bdf", ".hex", ".yaff"])
def test_a_font_saved_on_windows_reads_the_same(read, made, suffix):
    data = b"\xef\xbb\xbf" + made(suffix, TINY).replace(b"\n", b"\r\n")
    assert by_letter(read(f"a{suffix}", data)) == TINY


@pytest.mark.parametrize("suffix", [".bdf", ".hex", ".yaff"])
def test_a_font_with_none_of_the_set_says_what_it_has(refusal, put, made, suffix):
    data = made(suffix, {"Ł": TINY["L"], "Ж": TINY["W"]})
    assert "it has Ł Ж; use --characters all" in refusal(f"a{suffix}", data)
    assert list(imported(put(f"a{suffix}", data)).glyphs) == ["Ł", "Ж"]


@pytest.mark.parametrize(("suffix", "kind"), [(".fon", "mzfon"), (".fnt", "win"), (".otb", "sfnt")])
def test_windows_and_bitmap_only_truetype_fonts_arrive_cell_for_cell(
    put, read, refusal, tmp_path, suffix, kind
):
    font = monobit.load(put("source.bdf", bdf({c: SIGN[c] for c in "HLT1g"})))[0]
    font = font.label(codepoint_from="ascii", overwrite=True).modify(encoding="windows-1252")
    monobit.save(font, path := tmp_path / f"made{suffix}", format=kind)
    data = path.read_bytes()
    for name in {path.name, path.name.replace(".otb", ".ttf")}:
        shapes = {s.letter: s.glyph.cornered() for s in read(name, data)}
        assert shapes == {c: to_glyph(SIGN[c][0].split()).cornered() for c in "HLT1g"}
        assert "damaged" in refusal(name, data[:90])


def test_a_console_font_follows_its_unicode_table_or_else_ascii(read, refusal):
    assert by_letter(read("a.psf", psf(TINY))) == TINY
    cyrillic = "".join(f"{chr(0x400 + code)}\uffff" for code in range(256)).encode("utf-16le")
    assert "has no characters of the set 'latin'" in refusal("a.psf", psf(TINY, cyrillic))
    latin = "".join(f"{chr(code)}\uffff" for code in range(256)).encode("utf-16le")
    glyphs = TINY | {"0": TINY["O"], "1": TINY["I"]}
    assert by_letter(read("a.psf", psf(glyphs, latin))) == glyphs


def test_a_font_is_named_by_family_style_and_size_or_else_by_its_file(read, made):
    data = made(".bdf", TINY, family="Tiny", weight="bold", ascent=13, descent=3)
    assert read("a.bdf", data)[0].font == "Tiny Bold 8x16"
    assert read("Lat15.psf", psf(TINY))[0].font == "Lat15"


def test_a_capital_that_hangs_off_the_grid_is_moved_onto_it_whole_with_its_drop(read, made):
    samples = read("a.bdf", made(".bdf", TEMPLATES, lowered="J"))
    assert by_letter(samples) == TEMPLATES
    assert {sample.letter: sample.drop for sample in samples if sample.drop} == {"J": 2}


@pytest.mark.parametrize("suffix", [".bdf", ".pcf", ".psf", ".hex", ".yaff"])
@pytest.mark.parametrize("data", [b"", b"Dear reader,\nhello.\n", bytes(range(256)) * 16])
def test_another_kind_of_file_is_never_dumped_as_glyphs(refusal, suffix, data):
    said = refusal(f"a{suffix}", data)
    assert "damaged" in said or "not UTF-8" in said


def test_a_bdf_with_a_latin_1_notice_is_read(read, made):
    data = made(".bdf", TINY, copyright="(c) Us").replace(b"(c)", b"\xa9")
    assert by_letter(read("a.bdf", data)) == TINY


def test_a_font_that_was_cut_short_is_reported(refusal, made):
    data = made(".bdf", TINY)
    assert "damaged" in refusal("a.bdf", data[: data.rindex(b"STARTCHAR")])


def test_a_header_that_promises_a_huge_font_is_refused(refusal, made):
    header = b"\x72\xb5\x4a\x86" + struct.pack("<7I", 0, 32, 0, 2**31, 16, 16, 8)
    assert "damaged" in refusal("a.psf", header)
    huge = made(".bdf", TINY).replace(b"\nBBX ", b"\nBBX 8 999999999 ")
    assert "1,000 pixels to a side" in refusal("a.bdf", huge)


def test_the_decoder_says_nothing_on_the_terminal(put, made):
    path = put("a.yaff", made(".yaff", TINY).replace(b"encoding: unicode", b"encoding: unheard"))
    code = "import sys, som_tui.formats as formats; formats.load(sys.argv[1:])"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
    assert len(load([path]).samples) == len(TINY)


@pytest.mark.parametrize(
    "layout",
    [{}, {"bit_order": "little", "byte_order": "little", "padding_bytes": 4, "scan_unit": 2}],
)
def test_a_pcf_gives_what_its_bdf_does(put, tmp_path, layout):
    path = put("a.bdf", bdf({c: each for c, each in SIGN.items() if c != "€"}))
    monobit.save(monobit.load(path), tmp_path / "a.pcf", **layout)
    assert imported(tmp_path / "a.pcf").placed() == imported(path).placed()


def test_a_pcf_whose_codes_take_two_bytes_keeps_its_letters(put, made):
    data = bytearray(made(".pcf", {"D": TINY["D"], "E": TINY["E"], "H": TINY["H"]}))
    entries = struct.iter_unpack("<4I", data[8 : 8 + 16 * data[4]])
    start = next(start for kind, _, _, start in entries if kind == 32)
    struct.pack_into(">9H", data, start + 4, 0x44, 0x45, 0, 1, 0, 0, 1, 2, 0xFFFF)
    glyphs = imported(put("a.pcf", bytes(data))).glyphs.values()
    assert {each.letter: each.glyph.cornered() for each in glyphs} == {
        letter: TINY[drawn].cornered() for letter, drawn in zip("DEń", "DEH", strict=True)
    }


def test_each_glyph_keeps_its_place_on_the_line_and_its_font_its_spaces(put):
    font = imported(put("a.bdf", bdf()))
    assert {c: s.drop for c, s in font.glyphs.items() if s.drop} == {
        "g": 2,
        "j": 2,
        "_": 3,
        "'": -2,
    }
    assert (font.glyphs["j"].bearing, font.glyphs["j"].advance) == (-1, 3)
    assert font.info[:4] == ("imported", {" ": 5, "\xa0": 2, "~": 9}, 7, 12)


def test_spaces_come_in_order_so_that_every_run_exports_the_same(put):
    spaces = [chr(code) for code in range(0x2002, 0x200B)]
    font = imported(put("a.bdf", bdf(SIGN | dict.fromkeys(spaces[::-1], SIGN[" "]))))
    assert [space for space in font.info.spaces if space in spaces] == spaces


def test_a_set_takes_only_its_own_in_the_same_places_and_counts_the_rest(put):
    path = put("a.bdf", bdf())
    loaded = load([path], Options("small"))
    assert loaded.samples == [imported(path).glyphs[c] for c in "gj"]
    assert "Left out 11 characters" in " ".join(loaded.notes)
    assert "Left out 1 character;" in " ".join(load([path]).notes)


@pytest.mark.parametrize(
    ("character", "tall", "fitted", "top"),
    [
        (("j", -2), "..# ... ..# ..# ..# ..# ..# #.# .#.", "..# ... ..# ..# ..# #.# .#.", -5),
        (("É", 0), ".#. ... ### #.. #.. ##. #.. #.. ###", ".#. ... ### #.. ##. #.. ###", -7),
        (("Q", -1), ".#. #.# #.# #.# #.# #.# .#. ..#", ".#. #.# #.# #.# #.# .#. ..#", -6),
    ],
)
def test_a_glyph_that_is_too_tall_loses_only_repeated_rows(put, character, tall, fitted, top):
    letter, raised = character
    path = put("a.bdf", bdf(SIGN | {letter: (tall, 0, raised, 4)}))
    assert shown(imported(path), letter) == cells(fitted.split(), top=top)
    assert load([path]).notes[0].startswith(f"Shrank {letter} of Sign ")


def test_a_tall_font_keeps_its_crossbars_and_every_glyph_that_fits(put):
    tall = {"A": ("### #.# #.# ### " + "#.# " * 8, 0, 0, 4), "-": ("###", 0, 5, 4)}
    font = imported(put("a.bdf", bdf(tall)))
    assert font.placed()["A"].rows == ["###", "#.#", "###", "#.#", "#.#", "#.#", "#.#"]
    assert shown(font, "-") == cells(["###"], top=-6)


def test_a_font_s_own_encoding_names_its_characters(put):
    koi8 = 'CHARSET_REGISTRY "KOI8"\nCHARSET_ENCODING "R"'
    font = imported(put("a.bdf", bdf({"H": SIGN["H"], "\xf4": SIGN["T"]}, koi8)))
    assert list(font.glyphs) == ["H", "\N{CYRILLIC CAPITAL LETTER TE}"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CHARS 15\n", ""),
        ("STARTCHAR", "COMMENT the next one\n\nSTARTCHAR"),
        ("\n", "  \n"),
        ("\n", "\r"),
        ("\n", "\n\n"),
    ],
)
def test_an_untidy_bdf_reads_as_a_tidy_one(read, old, new):
    assert old in bdf()
    assert read("a.bdf", bdf().replace(old, new)) == read("a.bdf", bdf())


def test_a_font_saved_as_utf_16_is_told_how_to_save_it(refusal):
    assert "save it as UTF-8" in refusal("a.bdf", bdf().encode("utf-16"))


def yaff(glyphs):
    return "".join(
        f"u+{ord(c):04x}: \n" + "".join(f"  {row.replace('#', '@')} \n" for row in each.rows) + "\n"
        for c, each in glyphs.items()
    )


def test_the_first_glyph_of_a_character_counts(read):
    twins = dict.fromkeys(TINY, TINY["W"])
    assert by_letter(read("a.yaff", yaff(TINY) + yaff(twins))) == TINY


def test_each_section_of_a_yaff_file_is_a_font(read):
    samples = read("a.yaff", f"---\nname: One\n\n{yaff(TINY)}---\nname: Two\n\n{yaff(TINY)}")
    assert [sample.font for sample in samples] == ["One"] * 9 + ["Two"] * 9


@pytest.mark.parametrize("suffix", [".bdf", ".hex", ".yaff"])
def test_a_large_font_is_read_in_parts_with_progress(put, made, monkeypatch, suffix):
    path = put(f"a{suffix}", made(suffix, TINY, name="Tiny"))
    whole, steps = load([path]), set()
    monkeypatch.setattr("som_tui.formats.read.fonts.bitmap.BATCH", 1)
    assert load([path], progress=lambda task, done, total: steps.add(done)) == whole
    assert len(steps) >= len(TINY)


def test_a_symbol_font_is_taken_only_by_force(put):
    def recognise(glyphs, among):
        return [("X", 0.5)] * len(glyphs)

    path = put("a.bdf", bdf(SIGN | {"E": SIGN["1"]}))
    with pytest.raises(UserError, match=r"symbol font.* 0 of its 4 capitals.*--force"):
        load([path], Options("digits"), recognise=recognise)
    assert load([path], Options(force=True), recognise=recognise) == load([path])


@pytest.mark.parametrize(
    ("slip", "note"),
    [
        ({chr(ord(c) - 17): each for c, each in TEMPLATES.items()}, "with A at code 48"),
        ({c: place(ink(each).T) for c, each in TEMPLATES.items()}, "turned upright"),
    ],
)
def test_a_font_whose_capitals_are_illegible_is_mended(load_with, slip, note):
    loaded = load_with("a.yaff", yaff(slip))
    assert by_letter(loaded.samples) == TEMPLATES
    assert note in loaded.notes[0]
    assert by_letter(load_with("a.yaff", yaff(slip), force=True).samples) != TEMPLATES


def test_a_font_in_reverse_video_is_taken_as_its_negative(read):
    text = "".join(
        f"u+{ord(c):04x}:\n" + "".join(f"  {row}\n" for row in rows_of(~np.pad(ink(each), 1)))
        for c, each in TEMPLATES.items()
    )
    assert by_letter(read("a.yaff", text.replace("#", "@"))) == TEMPLATES


def test_a_face_is_known_by_its_file_s_bytes(put):
    same, other = (put("b.bdf", bdf()), put("c.bdf", bdf().replace("DWIDTH 9", "DWIDTH 8")))
    source = imported(put("a.bdf", bdf())).info.source
    assert imported(same).info.source == source != imported(other).info.source


def test_terms_in_the_opening_comment_join_the_notice(put):
    text = bdf().replace("FONT Sign", "COMMENT Under the MIT licence.\nFONT Sign")
    assert imported(put("a.bdf", text)).info.notice == "(c) Ada & Co\nUnder the MIT licence."


def test_a_shrunk_q_starts_as_high_as_the_other_capitals(put):
    ring = ".##. " + "#..# " * 8 + ".##."
    tall = {"D": (ring, 0, 0, 5), "O": (ring, 0, 0, 5), "Q": (f"{ring} ..#. ...#", 0, -2, 5)}
    placed = imported(put("a.bdf", bdf(tall))).placed()
    assert placed["Q"].ascent == placed["O"].ascent == 7


def test_many_shrunk_fonts_get_one_note(put):
    font = bdf({"I": ("# " * 9, 0, 0, 2)})
    paths = [put(f"{n}.bdf", font.replace("Sign", f"Sign{n}")) for n in range(4)]
    assert load(paths).notes == ["Shrank characters of 4 fonts to fit the grid."]
    assert [note[:9] for note in load(paths[:3]).notes] == ["Shrank I "] * 3
