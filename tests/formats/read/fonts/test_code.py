import re
import tracemalloc
from pathlib import Path

import pytest

from som_tui.builtin import builtin_fonts
from som_tui.errors import UserError
from som_tui.formats import render
from som_tui.formats.read.fonts import code
from som_tui.formats.read.source import Source
from tests.formats.fonts import imported

DATA = bytes(range(1, 25))
NUMBERS = ", ".join(map(hex, DATA))


def found(text):
    return list(code.read(Source(Path("a.h"), "a.h", text.encode())))


@pytest.mark.parametrize(
    "declaration",
    [
        "#define DECLARE(n) static const uint8_t n[]\nDECLARE(mine) = {@};",
        "DECLARE(mine) {@};",
        "DECLARE(mine, {@})",
        "namespace fonts {\nconstexpr uint8_t mine[]{@};\n}",
        "const char mine[COUNT * WIDTH] __attribute__((aligned(4))) = {@};",
        "#error Don't\nchar mine[] PROGMEM = {@};",
        "title = 'never closed\nmine = [@]",
    ],
)
def test_a_table_may_be_declared_through_a_macro_or_in_any_usual_way(declaration):
    (array,) = found(declaration.replace("@", NUMBERS))
    assert (array.name, array.data) == ("mine", DATA)


def test_the_notice_of_a_macro_s_table_is_only_its_opening_comment():
    (array,) = found(f"/* (c) Ada\nwidth = 5 */\nDECLARE(mine) = {{ // size\n{NUMBERS} }}; // end")
    assert array.notice.strip() == "(c) Ada\nwidth = 5"


def test_a_character_in_a_table_s_header_is_its_code():
    (array,) = found(f"DECLARE(mine) = {{5, 7, ' ', 95, {NUMBERS}}};")
    assert array.data == bytes([5, 7, 32, 95]) + DATA


@pytest.mark.parametrize(
    ("row", "are_numbers"),
    [
        ("'{c}': [{n}, 2, 3],", False),
        ('"{c}": ({n}, 2, 3),', False),
        ("'\\x{code:x}': b'\\x0{n}\\x02\\x03',", False),
        ("ord('{c}'): [{n}, 2, 3],", False),
        ("['{c}' - 32] = {{{n}, 2, 3}},", False),
        ("{{'{c}', {{{n}, 2, 3}}}},", False),
        ("'{c}', {n}, 2, 3,", False),
        ("{code}: [{n}, 2, 3],", True),
        ("[0x{code:x}] = {{{n}, 2, 3}},", True),
    ],
)
def test_each_glyph_has_its_key(row, are_numbers):
    rows = [row.format(c=c, code=ord(c), n=n) for n, c in enumerate("ZY:X019")]
    (array,) = found("font = {" + "\n".join(rows) + "};")
    assert (array.keys, array.keys_are_numbers) == (tuple("ZY:X019"), are_numbers)
    assert (array.stride, array.data) == (3, b"".join(bytes([n, 2, 3]) for n in range(7)))


def test_an_empty_glyph_or_a_word_for_a_key_shifts_no_other_key():
    (array,) = found("font = {' ': [], 'heart': [1, 2, 3, 4, 5], 'é': [6, 7, 8, 9]}")
    assert array.keys == (" ", "", "é")
    assert array.data == bytes([0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0])


def test_keys_are_not_given_unless_every_glyph_has_one():
    (array,) = found(f"char font[][24] = {{['A'] = {{{NUMBERS}}}, {{{NUMBERS}}}}};")
    assert (array.keys, array.data) == ((), DATA * 2)


def test_short_glyphs_are_padded_as_c_pads_them():
    (array,) = found("char font[][24] = {" + "{0}, " * 4 + f"{{{NUMBERS}}}}};")
    assert (array.stride, array.data) == (24, bytes(96) + DATA)


def test_an_array_with_branches_is_named_and_the_others_are_read():
    error, array = found(f"a[] = {{\n#if A\n{NUMBERS}\n#else\n0\n#endif\n}};\nb[] = {{{NUMBERS}}};")
    assert "an #if chooses" in str(error) and array.name == "b"


def test_one_long_row_does_not_make_every_short_row_as_long():
    text = "char font[][128] = {" + "{1}," * 20_000 + "{" + "1," * 127 + "0xFFFFFFFFFF}};"
    tracemalloc.start()
    (array,) = found(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert array.stride is None and peak < 100 * len(text)


@pytest.mark.parametrize("unit", ['\\"', "\\'", "/* ", "GFXfont const ", "__attribute__((", " "])
def test_a_long_run_of_unclosed_text_is_refused(unit):
    """If each unit made the lexer search the rest again, this would take hours."""
    with pytest.raises(UserError, match="no array of bytes"):
        found('font = "' + unit * (2**19 // len(unit)))


def test_source_past_the_limit_is_refused():
    with pytest.raises(UserError, match="larger than 2 MB"):
        found("font = [" + "1," * 2**20 + "]")


@pytest.mark.parametrize("characters", ["AgjΩé.", "7"])
def test_an_exported_max72xx_table_imports_with_its_name_characters_and_notice(put, characters):
    plain = builtin_fonts()["Plain"]
    samples = [plain.glyphs.get(c, plain.glyphs["O"])._replace(letter=c) for c in characters]
    exported = render(samples, "max72xx", {"Plain": plain.info._replace(notice="(c) Ada")}).text
    font = imported(put("a.h", exported))
    assert (font.name, font.info.notice) == ("Plain", "(c) Ada")
    assert {c: each.glyph.cornered() for c, each in font.glyphs.items()} == {
        each.letter: each.glyph.cornered() for each in samples
    }
    again = render(list(font.glyphs.values()), "max72xx", {"Plain": font.info}).text
    assert re.sub("//.*", "", again) == re.sub("//.*", "", exported)
