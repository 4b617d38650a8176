import gzip
import struct
import subprocess
import sys

import monobit
import numpy as np
import pytest

from som_tui.formats import load
from som_tui.templates import TEMPLATES
from tests.formats.conftest import TINY, by_letter, ink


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


@pytest.mark.parametrize("suffix", [".bdf", ".pcf", ".hex", ".yaff"])
def test_a_font_without_latin_capitals_is_reported(refusal, made, suffix):
    assert "has no Latin capitals" in refusal(f"a{suffix}", made(suffix, {"Ł": TINY["L"]}))


def test_a_console_font_follows_its_unicode_table_or_else_ascii(read, refusal):
    assert by_letter(read("a.psf", psf(TINY))) == TINY
    cyrillic = "".join(f"{chr(0x400 + code)}\uffff" for code in range(256)).encode("utf-16le")
    assert "has no Latin capitals" in refusal("a.psf", psf(TINY, cyrillic))


def test_a_font_is_named_by_family_style_and_size_or_else_by_its_file(read, made):
    data = made(".bdf", TINY, family="Tiny", weight="bold", ascent=13, descent=3)
    assert read("a.bdf", data)[0].font == "Tiny Bold 8x16"
    assert read("Lat15.psf", psf(TINY))[0].font == "Lat15"


def test_a_capital_that_hangs_off_the_grid_is_moved_onto_it_whole(read, made):
    assert by_letter(read("a.bdf", made(".bdf", TEMPLATES, lowered="J"))) == TEMPLATES


@pytest.mark.parametrize("suffix", [".bdf", ".pcf", ".psf", ".hex", ".yaff"])
@pytest.mark.parametrize("data", [b"", b"Dear reader,\nhello.\n", bytes(range(256)) * 16])
def test_another_kind_of_file_is_never_dumped_as_glyphs(refusal, suffix, data):
    said = refusal(f"a{suffix}", data)
    assert "damaged" in said or "no Latin capitals" in said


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
    assert "50 megapixels" in refusal("a.bdf", huge)


def test_the_decoder_says_nothing_on_the_terminal(put, made):
    path = put("a.yaff", made(".yaff", TINY).replace(b"encoding: unicode", b"encoding: unheard"))
    code = "import sys, som_tui.formats as formats; formats.load(sys.argv[1:])"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
    assert len(load([path]).samples) == len(TINY)
