"""Arrays of bytes, however they are written and laid out."""

import random
from contextlib import suppress

import numpy as np
import pytest

from som_tui.characters import CAPITALS, DIGITS
from som_tui.errors import UserError
from som_tui.formats import load
from som_tui.network import recognise
from tests.formats.pixel_text import cells_of, codes, shapes, shapes_of

ASCII = codes(32, 95)


def columns(characters=ASCII, width=5, height=8, order="little"):
    cells = cells_of(characters, width, height)
    return np.packbits(cells, axis=1, bitorder=order).reshape(len(cells), -1)


def rows(characters=ASCII, height=8, order="big", width=8):
    cells = cells_of(characters, width, height)
    return np.packbits(cells, axis=2, bitorder=order).reshape(len(cells), -1)


def in_c(numbers):
    listed = ", ".join(map(hex, np.ravel(numbers).tolist()))
    return f"#define N 5\nstatic const unsigned char font[] PROGMEM = {{{listed}}};\n"


def listed(glyph, form="0x{:02X}"):
    return ", ".join(map(form.format, glyph))


def each(line, form="0x{:02X}"):
    return "\n".join(
        line.format(c=c, code=ord(c), bytes=listed(glyph, form), text=bytes(glyph))
        for c, glyph in zip(ASCII, columns().tolist(), strict=True)
    )


LAYOUTS = {
    "columns": columns(),
    "columns from code 0": columns(codes(0, 256)),
    "columns with the high bit on top": columns(order="big"),
    "columns after a header": [6, 8, 32, 95, *columns(width=6).flat],
    "columns after their number": [[len(bytes(g).rstrip(b"\0")) or 2, *g] for g in columns()],
    "columns in two pages": columns(width=8, height=16),
    "rows": rows(codes(0, 128)),
    "rows with the low bit at the left": rows(order="little"),
    "rows before a zero": [*rows().flat, 0],
    "rows from the bottom": rows(height=12)[:, ::-1],
    "rows of 16 bits": rows(height=10).astype(int) << 8,
    "rows with 0 as ink": ~rows(),
    "from the exclamation mark": columns(ASCII[1:]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_of_an_array_is_found(load_with, layout):
    loaded = load_with("lcd.c", in_c(LAYOUTS[layout]))
    assert shapes(loaded.samples) == shapes_of(ASCII)
    assert list(loaded.fonts) == ["lcd"]
    assert loaded.notes[0].startswith("Read lcd as glyphs of")


SOURCES = {
    "nested.h": "const uint8_t mine[][5] = {\n" + each("  {{{bytes}}}, /* {code} */") + "};",
    "comments.cpp": "void f() {\n char mine[N * 5] = {\n" + each("{bytes}, // '{c}'") + "\n};}",
    "binary.ino": "byte mine[] = {" + each("{bytes},", "B{:08b}") + "};",
    "indexed.c": "u8 mine[96][5] = {\n" + each("[{code} - 32] = {{{bytes}}},") + "};",
    "list.py": '"""A = [1]"""\nmine = bytearray([\n' + each("{bytes},  # {c}", "{}") + "\n])\n",
    "literal.py": "mine = (\n" + each("    {text}") + "\n)\nWIDTH = 5\n",
    "continued.py": "mine = \\\n" + each("{text}\\") + "\n\ndef width():\n    return 5\n",
    "by character.py": "mine = {\n" + each("{c!r}: {text},") + "'\\n': b'~~~~~'}",
    "by code.py": "mine = {\n" + each("{code}: ({bytes}),") + "}",
    "record.py": 'mine = {"Width": 5, "Start": 32, "Data": bytearray([' + each("{bytes},") + "])}",
}


@pytest.mark.parametrize("name", SOURCES)
def test_an_array_may_be_written_in_any_usual_way(read, name):
    samples = read(name, "\ufeff" + SOURCES[name].replace("\n", "\r\n"))
    assert shapes(samples) == shapes_of(ASCII)
    assert {(sample.font, sample.advance) for sample in samples} == {("mine", 6)}


def test_arrays_past_the_limit_are_not_left_out_in_silence(library, put):
    others = "".join(f"u8 zeros{number}[] = {{{'0, ' * 30}}};\n" for number in range(40))
    loaded = library.load(put("many.h", others + SOURCES["nested.h"]))
    assert loaded.samples and loaded.notes[0].startswith("Only the 32 longest arrays of")


def test_numbers_before_the_first_glyph_s_brackets_are_no_part_of_it(read):
    text = f"mine = [5, 7, {str(columns(CAPITALS).tolist()).removeprefix('[')}"
    assert shapes(read("a.py", text)).items() >= shapes_of(CAPITALS).items()


def test_letters_that_fill_their_columns_get_a_blank_one_between_them(read):
    assert {sample.advance for sample in read("glcdfont.c", in_c(columns(codes(0, 256))))} == {6}


def test_a_glyph_keeps_its_height_on_the_line(read):
    feet = {s.letter: s.glyph.box()[3] + s.drop for s in read("a.f16", rows(height=16).tobytes())}
    assert feet["g"] == feet["A"] + 2 == feet["."] + 2


@pytest.mark.parametrize(("name", "height"), [("a.fnt", 8), ("a.F09", 9), ("a.bin", 14)])
def test_a_raw_font_is_read_but_a_bin_only_when_it_is_named(put, tmp_path, name, height):
    path = put(name, rows(codes(32, 96), height).tobytes())
    assert shapes(load([path], recognise=recognise).samples) == shapes_of(ASCII)
    put("dot.txt", "I:\n#\n")
    assert load([str(tmp_path)], recognise=recognise).passed_over == name.endswith(".bin")


@pytest.mark.parametrize(
    "characters", [CAPITALS, DIGITS, DIGITS + CAPITALS, (" ", *CAPITALS, *DIGITS, ".", "!")]
)
def test_letters_and_digits_out_of_ascii_s_order_are_found_and_the_rest_left_out(read, characters):
    samples = read("a.h", in_c(columns(characters)))
    assert shapes(samples) == shapes_of(c for c in characters if c.isalnum())


@pytest.mark.parametrize("missing", "BCMQWY")
@pytest.mark.parametrize("table", ["{}", "0123456789{}", " {}0123456789", " {}!?"])
def test_an_alphabet_that_skips_a_letter_is_refused(refusal, table, missing):
    characters = table.format("".join(CAPITALS).replace(missing, ""))
    assert "missing or added" in refusal("a.h", in_c(columns(characters)))


def test_only_ascii_is_taken_since_the_code_page_is_unknown(load_with):
    loaded = load_with("a.h", in_c(columns(codes(0, 128) + "AB" * 64)), characters="all")
    assert shapes(loaded.samples) == shapes_of(ASCII)
    assert "Left out 128 glyphs" in loaded.notes[-1]


def test_each_font_of_a_file_is_read_and_its_other_arrays_are_not(load_with):
    named = {"thin": columns(), "wide": rows(), "gamma": np.arange(64) ** 2 // 16}
    loaded = load_with("a.c", "".join(in_c(v).replace("font", k) for k, v in named.items()))
    assert (sorted(loaded.fonts), loaded.problems) == (["thin", "wide"], [])


@pytest.mark.parametrize(
    "numbers",
    [
        np.random.default_rng(0).integers(0, 256, 475),
        (127 + 127 * np.sin(np.arange(256) / 40)).astype(int),
        list(b"It was the best of times, it was the worst of times. " * 9),
        [0] * 768,
    ],
)
def test_an_array_that_is_no_font_is_refused(refusal, numbers):
    assert "look like no font" in refusal("a.c", in_c(numbers))


def test_a_size_overrides_the_search_and_force_takes_symbols(load_with):
    assert shapes(load_with("a.c", in_c(columns()), size=(5, 7)).samples) == shapes_of(ASCII)
    with pytest.raises(UserError, match="look like no font"):
        load_with("a.c", in_c(columns()), size=(6, 8))
    forced = load_with("a.c", in_c(columns(" +-+-+")), size=(5, 7), force=True).samples
    assert shapes(forced)["!"] == shapes_of("+")["+"]


def test_an_array_with_two_branches_is_refused(refusal):
    text = in_c(columns()).replace("0x7f,", "\n#if A\n0x7f,\n#else\n0x3f,\n#endif\n", 1)
    assert "an #if chooses" in refusal("a.c", text)


def test_a_folder_s_source_is_searched_if_it_has_bytes_in_hex_or_is_named_as_a_font(put, tmp_path):
    decimal = f"uint8_t data[] = {{{listed(columns().flat, '{}')}}};"
    paths = [put("lcd.c", in_c(columns())), put("font5.c", decimal), put("table.c", decimal)]
    assert list(load([str(tmp_path)], recognise=recognise).fonts) == ["font5", "lcd"]
    assert shapes(load(paths[2:], recognise=recognise).samples) == shapes_of(ASCII)


def test_damaged_source_is_read_or_gets_a_clear_error(load_with):
    rng, pieces = random.Random(0), [*"{}[]()=;,:'\"\\#-\n", "0x", "b'", "9" * 30, "/*", "1e9"]
    for name, text in list(SOURCES.items()) * 2:
        text = text[: rng.randrange(60, 400)]
        for _ in range(4):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :]
        with suppress(UserError):
            loaded = load_with(
                name, text, force=rng.random() < 0.5, size=rng.choice([None, (5, 7)])
            )
            assert not any(sample.glyph.blank for sample in loaded.samples)


@pytest.mark.parametrize("width", [5, 6])
@pytest.mark.parametrize("header", [[5, 8], [5, 8, 32, 95], [0, 0, 5, 7, 32, 95]])
def test_a_table_may_start_after_a_header(load_with, header, width):
    loaded = load_with("a.h", in_c([*header, *columns(width=width).flat]))
    assert shapes(loaded.samples) == shapes_of(ASCII)
    assert loaded.notes[0].endswith("from the space.") and len(loaded.notes) == 1


@pytest.mark.parametrize("characters", ["ZYXVUT?9", "FLJP", "RAG"])
@pytest.mark.parametrize("key", [repr, ord])
def test_each_glyph_goes_under_its_key(read, characters, key):
    lines = (f"{key(c)}: [{listed(g)}]," for c, g in zip(characters, rows(characters), strict=True))
    assert shapes(read("a.py", f"mine = {{{''.join(lines)}}}")) == shapes_of(characters)


def test_keys_that_only_count_the_glyphs_are_not_taken_as_codes(read):
    lines = (f"{number}: [{listed(glyph)}]," for number, glyph in enumerate(columns(DIGITS)))
    assert shapes(read("a.py", f"mine = {{{''.join(lines)}}}")) == shapes_of(DIGITS)


def test_random_bytes_are_refused_without_asking_the_network(put):
    arrays = np.random.default_rng(0).integers(0, 256, (8, 1024))
    path = put("a.h", "".join(in_c(each).replace("font", f"a{n}") for n, each in enumerate(arrays)))
    with pytest.raises(UserError, match="look like no font"):
        load([path], recognise=lambda glyphs, among: pytest.fail("The layouts were searched."))


def test_a_missing_letter_does_not_turn_the_last_digit_into_an_a(refusal):
    for missing in "BCD":
        characters = [*DIGITS, *(c for c in CAPITALS if c != missing)]
        assert "seems to be missing" in refusal("a.h", in_c(rows(characters)))


@pytest.mark.parametrize("letters", ["".join(CAPITALS), "".join(CAPITALS).lower()])
def test_small_keys_are_capitals_only_if_their_glyphs_are(read, letters):
    table = dict(zip(letters.lower(), columns(letters, height=7).tolist(), strict=True))
    assert "".join(sample.letter for sample in read("font.py", f"FONT = {table}")) == letters


@pytest.mark.parametrize("missing", "FMT")
def test_ascii_without_one_capital_is_refused(refusal, missing):
    assert "seems to be missing" in refusal("font.h", in_c(columns(ASCII.replace(missing, ""))))


@pytest.mark.parametrize("missing", "09AZa")
def test_a_sign_is_not_taught_as_the_missing_end_of_an_alphabet(read, missing):
    samples = read("font.h", in_c(columns(ASCII.replace(missing, ""))))
    letters = [c for c in ASCII if c.isalnum() and c != missing]
    assert shapes(samples) == shapes_of(letters)


def test_two_alphabets_are_found_in_either_order(read):
    capitals = "".join(CAPITALS)
    for letters in capitals + capitals.lower(), capitals.lower() + capitals:
        assert shapes(read("font.h", in_c(columns(letters)))) == shapes_of(letters)
