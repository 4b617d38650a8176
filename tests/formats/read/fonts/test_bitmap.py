import gzip
import random
import shutil
import struct
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.formats.fit import rows_of
from som_tui.options import Options
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, by_letter, ink, need
from tests.formats.fonts import (
    SIGN,
    bdf,
    cells,
    drawn_in_cells,
    imported,
    psf2,
    shown,
    unifont_hex,
    windows_fnt,
    windows_fon,
    yaff,
)

SUFFIXES = [".bdf", ".pcf", ".psf", ".hex", ".yaff", ".fnt", ".fon", ".otb"]


@pytest.fixture
def converted(tmp_path):
    """The bytes of a PCF or OTB font that X11's own programs make from the text of a BDF."""

    def converted(suffix, text, *options):
        program = "bdftopcf" if suffix == ".pcf" else "fonttosfnt"
        need(shutil.which(program), "xfonts-utils")
        source, target = tmp_path / "source.bdf", tmp_path / f"converted{suffix}"
        source.write_text(text)
        subprocess.run([program, *options, "-o", target, source], check=True, capture_output=True)
        return target.read_bytes()

    return converted


@pytest.fixture
def made(converted):
    """The bytes of an 8x16 font, whose glyphs are given by character."""

    def made(suffix, glyphs, lowered="", properties='FAMILY_NAME "Tiny"'):
        text = bdf(drawn_in_cells(glyphs, lowered), properties)
        writers = {
            ".bdf": text.encode,
            ".pcf": lambda: converted(suffix, text),
            ".otb": lambda: converted(suffix, text),
            ".psf": lambda: psf2(glyphs),
            ".hex": lambda: unifont_hex(glyphs).encode(),
            ".yaff": lambda: yaff(glyphs).encode(),
            ".fnt": lambda: windows_fnt(glyphs),
            ".fon": lambda: windows_fon([windows_fnt(glyphs)]),
        }
        return writers[suffix]()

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


@pytest.mark.parametrize("suffix", [".fon", ".fnt", ".otb", ".ttf"])
def test_windows_and_bitmap_only_truetype_fonts_arrive_cell_for_cell(read, refusal, made, suffix):
    data = made(suffix.replace(".ttf", ".otb"), TINY)
    assert by_letter(read(f"a{suffix}", data)) == TINY
    assert "damaged" in refusal(f"a{suffix}", data[:90])


def test_each_font_of_a_windows_library_has_its_name_notice_line_and_code_page(put):
    cyrillic = windows_fnt(TINY | {"\xc6": TINY["W"]}, charset=204, weight=700)
    loaded = load([put("a.fon", windows_fon([windows_fnt(TINY), cyrillic]))], Options("all"))
    assert list(loaded.fonts) == ["Tiny 8x14", "Tiny Bold 8x14"]
    assert {(info.notice, info.line) for info in loaded.fonts.values()} == {("© Ada", 17)}
    assert (loaded.samples[-1].letter, loaded.notes) == ("Ж", [])


@pytest.mark.parametrize("suffix", [".pcf", ".otb"])
def test_a_converted_font_keeps_its_family_and_notice(put, converted, suffix):
    font = imported(put(f"a{suffix}", converted(suffix, bdf())))
    assert font.name.startswith("Sign ") and font.info.notice == "(c) Ada & Co"


def test_a_console_font_follows_its_unicode_table_or_else_ascii(read, refusal):
    assert by_letter(read("a.psf", psf(TINY))) == TINY
    cyrillic = "".join(f"{chr(0x400 + code)}\uffff" for code in range(256)).encode("utf-16le")
    assert "has no characters of the set 'latin'" in refusal("a.psf", psf(TINY, cyrillic))
    latin = "".join(f"{chr(code)}\uffff" for code in range(256)).encode("utf-16le")
    glyphs = TINY | {"0": TINY["O"], "1": TINY["I"]}
    assert by_letter(read("a.psf", psf(glyphs, latin))) == glyphs


def test_a_font_is_named_by_family_style_and_size_or_else_by_its_file(read, made):
    data = made(".bdf", TINY, properties='FAMILY_NAME "Tiny"\nWEIGHT_NAME "Bold"\nSLANT "I"')
    assert read("a.bdf", data)[0].font == "Tiny Bold Italic 8x12"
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
    data = made(".bdf", TINY, properties='COPYRIGHT "(c) Us"').replace(b"(c)", b"\xa9")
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
    path = put("a.yaff", b"encoding: unheard\n" + made(".yaff", TINY))
    code = "import sys, som_tui.formats as formats; formats.load(sys.argv[1:])"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
    assert len(load([path]).samples) == len(TINY)


@pytest.mark.parametrize("layout", [[], ["-l", "-L", "-p4", "-u2"], ["-m", "-L", "-p2", "-u2"]])
def test_a_pcf_gives_what_its_bdf_does(put, converted, layout):
    from_pcf = imported(put("a.pcf", converted(".pcf", bdf(), *layout)))
    from_bdf = imported(put("a.bdf", bdf()))
    assert (from_pcf.name, from_pcf.placed()) == (from_bdf.name, from_bdf.placed())


def test_a_pcf_whose_codes_all_take_two_bytes_keeps_its_first_letter(put, made):
    glyphs = {"Ā": TINY["D"], "ā": TINY["E"], "Ж": TINY["W"]}
    assert list(imported(put("a.pcf", made(".pcf", glyphs))).glyphs) == list(glyphs)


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


def encoded(registry, variant, characters):
    return bdf(characters, f'CHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{variant}"')


@pytest.mark.parametrize(
    ("registry", "variant", "code", "character"),
    [
        ("KOI8", "R", 0xF6, "Ж"),
        ("ISO8859", "2", 0xA3, "Ł"),
        ("Microsoft", "CP1251", 0xC6, "Ж"),
        ("IBM", "CP437", 0x82, "é"),
        ("IBM", "CP437", 0x03, "♥"),
        ("Apple", "Roman", 0x8E, "é"),
        ("JISX0208.1983", "0", 0x2422, "あ"),
        ("Adobe", "FontSpecific", 0xE9, "é"),
    ],
)
def test_a_font_s_encoding_names_its_characters(put, registry, variant, code, character):
    font = imported(put("a.bdf", encoded(registry, variant, {chr(code): SIGN["T"]})))
    assert list(font.glyphs) == [character]


@pytest.mark.parametrize("registry", ["Unheard", "zlib", "rot13"])
def test_an_unknown_encoding_gives_only_ascii_and_says_so(load_with, refusal, registry):
    loaded = load_with("a.bdf", encoded(registry, "0", {"H": SIGN["H"], "é": SIGN["T"]}))
    assert [sample.letter for sample in loaded.samples] == ["H"]
    assert "Left out 1 glyph" in loaded.notes[0]
    assert "is unknown" in refusal("a.bdf", encoded(registry, "0", {"é": SIGN["T"]}))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CHARS 15\n", ""),
        ("STARTCHAR", "COMMENT the next one\n\nSTARTCHAR"),
        ("\n", "  \n"),
        ("\n", "\r"),
        ("\n", "\n\n"),
        ("\n", "\n\t"),
        ("BITMAP\n", "BITMAP\nCOMMENT the rows\n"),
        ("\n90\n", "\n9000\n"),
    ],
)
def test_an_untidy_bdf_reads_as_a_tidy_one(read, old, new):
    assert old in bdf()
    assert read("a.bdf", bdf().replace(old, new)) == read("a.bdf", bdf())


def test_a_font_saved_as_utf_16_is_told_how_to_save_it(refusal):
    assert "save it as UTF-8" in refusal("a.bdf", bdf().encode("utf-16"))


@pytest.mark.parametrize(
    ("suffix", "old", "new", "line"),
    [
        (".bdf", b"\n70\n", b"\nxx\n", 14),
        (".bdf", b"\n70\n", b"\n", 14),
        (".bdf", b"ENCODING 68", b"ENCODING", 14),
        (".hex", b"0045:0", b"0045:x", 2),
        (".hex", b"0045:0", b"0045:", 2),
        (".yaff", b".@@@@...", b".@@@@..", 19),
        (".yaff", b".@@@@...", b".@@@x...", 19),
    ],
)
def test_a_damaged_glyph_is_reported_with_its_line(refusal, made, suffix, old, new, line):
    data = made(suffix, TINY).replace(old, new, 1)
    assert f"line {line}: it is damaged" in refusal(f"a{suffix}", data)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_font_with_random_damage_is_read_or_gets_a_clear_error(load_with, made, suffix):
    rng, whole = random.Random(0), made(suffix, TINY)
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.choice(b"\0\xff\n -:9@")
        with suppress(UserError):
            samples = load_with(f"a{suffix}", bytes(data), force=True).samples
            assert not any(sample.glyph.blank for sample in samples)


@pytest.mark.parametrize("suffix", [".bdf", ".hex", ".yaff", ".psf", ".pcf"])
def test_a_font_with_too_many_glyphs_is_refused(refusal, made, monkeypatch, suffix):
    monkeypatch.setattr("som_tui.formats.read.source.MAX_GLYPHS", 5)
    accented = dict(zip("ĀāĂăĄąĆć", TINY.values(), strict=False))  # None of them would be taken.
    assert "more than 5 glyphs" in refusal(f"a{suffix}", made(suffix, accented))


@pytest.mark.parametrize("label", ["'L'", "L", "U+004C", "76", "0x4c", "0o114", '"ell":\n0x4c'])
def test_a_yaff_label_may_be_written_in_any_usual_way(read, label):
    (sample,) = read("a.yaff", f"{label}:\n\t@.\n\t@@")
    assert (sample.letter, sample.glyph.cornered()) == ("L", to_glyph(["#.", "##"]).cornered())


def test_a_yaff_label_with_nothing_under_it_is_passed_over(read):
    assert by_letter(read("a.yaff", "0x20:\n\n" + yaff(TINY))) == TINY


def test_a_yaff_font_has_its_metrics_greys_spaces_and_notice(put):
    text = """\
# Under the MIT licence.
name: Grey
levels: 4
right-bearing: 1
line_height: 9
notice:
    Made by Ada.
    "Enjoy: it is free."

' ':
    -

    right-bearing: 2
'L':
    @1
    @2
'j':
    .@
    @.

    left-bearing: -1
    shift-up: -1
"""
    font = imported(put("a.yaff", text))
    assert (font.name, font.info.line, font.info.spaces) == ("Grey", 9, {" ": 3})
    assert font.info.notice == "Made by Ada.\nEnjoy: it is free.\nUnder the MIT licence."
    assert shown(font, "L j") == cells(["#.....", "##....#", ".....#"], top=-2)


def test_the_first_glyph_of_a_character_counts(read):
    later = dict.fromkeys(TINY, TINY["W"])
    assert by_letter(read("a.yaff", yaff(TINY) + yaff(later))) == TINY


def test_each_section_of_a_yaff_file_is_a_font(read):
    samples = read("a.yaff", f"---\nname: One\n\n{yaff(TINY)}---\nname: Two\n\n{yaff(TINY)}")
    assert [sample.font for sample in samples] == ["One"] * 9 + ["Two"] * 9


@pytest.mark.parametrize("suffix", [".bdf", ".hex", ".yaff"])
def test_a_large_font_reports_its_progress(put, made, suffix):
    glyphs = dict.fromkeys(map(chr, range(0x4E00, 0x5400)), TINY["W"])
    steps = set()
    path = put(f"a{suffix}", made(suffix, glyphs | TINY))
    load([path], progress=lambda task, done, total: steps.add(done / total))
    assert sum(0 < step < 1 for step in steps) >= 3


def test_a_symbol_font_is_taken_only_by_force(put):
    def recognise(glyphs, among):
        return [("X", 0.5)] * len(glyphs)

    path = put("a.bdf", bdf(SIGN | {"E": SIGN["1"]}))
    with pytest.raises(UserError, match=r"symbol font.* 0 of its 4 capitals.*--force"):
        load([path], Options("digits"), recognise=recognise)
    assert load([path], Options(force=True), recognise=recognise) == load([path])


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
