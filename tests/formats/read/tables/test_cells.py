"""Every way of writing cells, with every way of setting pictures apart and labelling them."""

import json
import random
from contextlib import suppress
from itertools import chain, product

import numpy as np
import pytest

from som_tui.builtin import builtin_fonts
from som_tui.characters import CAPITALS, DIGITS, SMALL
from som_tui.errors import UserError
from som_tui.formats import load, to_glyph
from som_tui.options import Options, parse_size
from tests.formats.letters import GLYPHS, LABELLED, PICTURES, cells, large, pairs

TONES = [("#", "."), ("1", "0"), ("1", "-1"), ("+1", "-1"), ("0.9", "0.12"), ("255", "0")]
TONES += [("1.000e+00", "0.000e+00"), ("X", "_")]
SEPARATORS = [" ", "  ", "\t", ",", ", ", ";"]
UNLABELLED = [(None, glyph) for glyph in GLYPHS]


def written(rows, ink="#", paper=".", separator=""):
    return "\n".join(separator.join(row) for row in cells(rows, ink, paper))


def on_a_line(rows, ink="1", paper="0", separator=""):
    return written(rows, ink, paper, separator).replace("\n", separator)


def in_pairs(firsts, seconds, thirds):
    """Each first with each second. The thirds take turns, so that they meet all of both."""
    rows = product(enumerate(firsts), enumerate(seconds))
    return [(a, b, thirds[(m + n) % len(thirds)]) for (m, a), (n, b) in rows]


@pytest.mark.parametrize(
    ("tones", "separator", "between"),
    in_pairs(TONES, SEPARATORS, ["\n\n", "\n-----\n", "\n=====\n", "\n\n-----\n\n"]),
)
def test_cells_may_be_marks_or_numbers_and_set_apart(read, tones, separator, between):
    text = between.join(written(rows, *tones, separator) for rows in PICTURES.values())
    assert pairs(read("set.txt", text)) == UNLABELLED


@pytest.mark.parametrize(
    ("tones", "separator", "line"),
    in_pairs(TONES, SEPARATORS, ["{0}{2}{1}", "{1}{2}{0}", "{0}:{1}", "{0}\n{1}\n"]),
)
def test_a_picture_may_be_on_one_line_with_its_label(read, tones, separator, line):
    lines = [
        line.format(k, on_a_line(v, *tones, separator), separator) for k, v in PICTURES.items()
    ]
    assert pairs(read("set.txt", "\n".join(lines))) == LABELLED


STYLES = [("#", "."), ("X", "."), ("1", "0"), ("1", "-1", " "), ("*", " ")]


@pytest.mark.parametrize(
    ("label", "style", "between"),
    in_pairs(["{}", "{}:", "Letter {}", "{}\n", "  {}"], STYLES, ["\n", "\n\n", "\n-----\n"]),
)
def test_a_label_may_stand_alone_above_its_picture(read, label, between, style):
    parts = [f"{label.format(k)}\n{written(v, *style)}" for k, v in PICTURES.items()]
    assert pairs(read("set.txt", between.join(parts))) == LABELLED


TITLES = ["", "My letters\n", "Week 3\n2024-01-02\n\n", "# Set one\n\n"]


@pytest.mark.parametrize(
    ("title", "end", "gap"),
    in_pairs(TITLES, ["\n", "\r\n", "\r", " \n"], ["\n\n", "\n\n\n", "\n,,,,\n"]),
)
def test_a_title_and_line_ends_change_nothing(read, title, end, gap):
    grids = gap.join(written(rows, "1", "0", ",") for rows in PICTURES.values())
    lines = gap.join(on_a_line(rows, separator=",") for rows in PICTURES.values())
    for name in "set.txt", "set.csv":
        for text in grids, lines:
            assert pairs(read(name, f"\ufeff{title}{text}\n".replace("\n", end))) == UNLABELLED


@pytest.mark.parametrize(
    "text",
    [
        "-1 1 1 1-1\n 1-1-1-1 1\n 1-1-1-1 1\n 1 1 1 1 1\n 1-1-1-1 1\n 1-1-1-1 1\n 1-1-1-1 1",
        str(np.array(cells(PICTURES["A"], 1, 0))),
        written(PICTURES["A"], "0,9", "0,1", ";"),
        written(PICTURES["A"], "1", " "),
        written(PICTURES["A"], "x", "", "\t"),
        on_a_line(PICTURES["A"]),
    ],
)
def test_what_programs_print_is_read(read, text):
    assert pairs(read("out.txt", text)) == UNLABELLED[:1]


@pytest.mark.parametrize("size", [(7, 7), (7, 9), (8, 8), (28, 28)])
@pytest.mark.parametrize("tones", [(255, 0), (0.9, 0.1), (1, -1)])
def test_each_size_that_courses_use_is_known_on_one_line(read, size, tones):
    arrays = [np.where(large(rows, *size), *tones) for rows in PICTURES.values()]
    text = "\n".join(" ".join(map(str, each.flat)) for each in arrays)
    assert [sample.glyph for sample in read("set.txt", text)] == [to_glyph(a) for a in arrays]


def test_a_picture_as_wide_as_such_a_line_is_still_one_picture(read):
    rows = ["".join(row) for row in np.where(large(PICTURES["L"], 35, 49), "#", ".")]
    assert [sample.glyph for sample in read("big.txt", "\n".join(rows))] == [to_glyph(rows)]


def test_grey_levels_may_have_white_paper():
    assert to_glyph(np.pad(cells(PICTURES["A"], 0, 255), 2, constant_values=255)) == GLYPHS[0]


@pytest.mark.parametrize(
    ("font", "characters", "tones"),
    in_pairs(
        ["Plain", "Square", "Tiny", "Bold", "Heavy"],
        [CAPITALS, DIGITS, SMALL, "ABCD"],
        [("0", "255"), ("255", "0"), ("0.1", "0.9"), ("16", "0"), ("0", "100")],
    ),
)
def test_a_file_of_grey_levels_needs_no_margin_to_show_its_paper(read, tones, font, characters):
    placed = builtin_fonts()[font].placed()
    pictures = [placed[c].rows for c in characters if placed[c].width > 2]
    text = "\n\n".join(written(rows, *tones, " ") for rows in pictures)
    assert [sample.glyph for sample in read("set.txt", text)] == list(map(to_glyph, pictures))


@pytest.mark.parametrize("tones", [(0, 255), (255, 0), (0, 10), (0, 100), (100, 0)])
def test_one_grey_picture_with_no_margin_has_high_ink_or_else_asks(load_with, library, tones):
    for letter, rows in PICTURES.items():
        text, ink = json.dumps(cells(rows, *tones)), None if tones[0] else "dark"
        assert load_with("one.json", text, ink=ink).samples[0].glyph == to_glyph(rows)
        if ink:
            with pytest.raises(UserError, match="--ink dark or --ink light"):
                load_with("one.json", text)
        assert library.read(np.array(cells(rows, *tones))).letter == letter


@pytest.mark.parametrize("text", ["-#-\n---\n-#-\n-#-\n-#-", ".#.\n---\n.#.\n.#.\n.#."])
def test_dashes_are_paper_unless_they_cut_equal_pictures_on_other_paper(read, text):
    assert read("i.txt", text)[0].glyph == to_glyph(["#", ".", "#", "#", "#"])


def test_a_blank_row_of_dashes_is_no_rule_among_other_rules(read):
    text = "\n=====\n".join(written([*rows, "....."], "*", "-") for rows in PICTURES.values())
    assert pairs(read("set.txt", text)) == UNLABELLED


def test_a_row_of_spaces_is_a_row_where_spaces_are_the_paper(read, refusal):
    text = "*   *\n*   *\n     \n*****\n*   *\n*   *\n*   *\n"
    assert [sample.glyph for sample in read("one.txt", text)] == [to_glyph(text)]
    assert "line 1: these two rows" in refusal("one.txt", text.replace("     \n", "\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 1 1 0\n1 0 1\n1 1 1 1", "line 2: this row has 3 cells and others have 4"),
        ("NaN,1,1,1,0\n1,0,0,0,1\n1,1,1,1,1\n1,0,0,0,1", "line 1: 'NaN' is neither"),
        (f"{on_a_line(PICTURES['A'])}\n{on_a_line(PICTURES['A'])[1:]}", "line 2: this line has 34"),
    ],
)
def test_a_faulty_row_is_named(refusal, text, message):
    assert message in refusal("bad.txt", text)


@pytest.mark.parametrize("count", [2, 3, 6])
def test_stacked_pictures_ask_for_their_size_and_are_cut_by_it(load_with, count):
    text = "\n".join(written(rows) for rows in list(PICTURES.values())[:count])
    with pytest.raises(UserError, match="--size"):
        load_with("set.txt", text)
    assert pairs(load_with("set.txt", text, size=(5, 7)).samples) == UNLABELLED[:count]
    assert len(load_with("set.txt", text, force=True).samples) == 1
    with pytest.raises(UserError, match="can't be cut into pictures of 5x5"):
        load_with("set.txt", text + "\n#####" * 2, size=(5, 5))


def test_a_dotted_bar_is_not_taken_for_several_letters(read):
    assert len(read("wide.txt", "T: Wide\n# # # # #\n    #\n    #\n    #\n")) == 1


@pytest.mark.parametrize("letter", PICTURES)
@pytest.mark.parametrize("size", [(5, 14), (7, 14), (14, 7), (8, 16)])
def test_one_tall_or_wide_letter_is_not_taken_for_several(load_with, letter, size):
    text = "\n".join("".join(row) for row in np.where(large(PICTURES[letter], *size), "#", "."))
    assert len(load_with("one.txt", text).samples) == 1


HEADER = [f"pixel{number}" for number in range(35)]
ROWS = [(k, on_a_line(v, separator=" ").split()) for k, v in PICTURES.items()]


@pytest.mark.parametrize(
    "table",
    [
        [[k, *v] for k, v in ROWS],
        [[*v, f'"{k.lower()}"'] for k, v in ROWS],
        [["Letters"], [], ["Label", *HEADER], *([k, *v, ""] for k, v in ROWS)],
        [["id", *HEADER, "y"], *([str(n), *v, k] for n, (k, v) in enumerate(ROWS))],
        [["", *map(str, range(35)), "letter"], *(["7", *v, k] for k, v in ROWS)],
        [["class", *HEADER, "remark"], *([k, *v, "good"] for k, v in ROWS)],
        [["label", *HEADER[::-1]], *([k, *v[::-1]] for k, v in ROWS)],
        [["0", *map(str, range(35))], *([k, *v] for k, v in ROWS)],
        [[*map(str, range(35)), "0"], *([*v, k] for k, v in ROWS)],
        [["", *map(str, range(35))], *([k, *v] for k, v in ROWS)],
        [[str(n), k, *v] for n, (k, v) in enumerate(ROWS)],
        [["label", *HEADER], *([k, *(str(c == "1") for c in v)] for k, v in ROWS)],
        [["label", *HEADER], *([k, *(c.strip("0") for c in v)] for k, v in ROWS)],
        [["label", *HEADER], *([k, *("1.0" * int(c) for c in v)] for k, v in ROWS)],
        [[k, *("x" * int(c) for c in v)] for k, v in ROWS],
        [["letter", "pixels"], *([k, " ".join(v)] for k, v in ROWS)],
        [[k, "".join(v)] for k, v in ROWS],
        [row for k, v in PICTURES.items() for row in [[k, "", ""], *cells(v, "1", "0"), [""] * 5]],
        [row for k, v in PICTURES.items() for row in [[k], *cells(v, "#", ""), [""] * 5]],
        [row for k, v in PICTURES.items() for row in [[k], *cells(v, "255", ""), [""] * 5]],
        [["label", "picture"], *([k, '"' + "\n".join(v) + '"'] for k, v in PICTURES.items())],
        [[k, "|".join(v)] for k, v in PICTURES.items()],
        [[f'"{"|".join(v)}"', f'"{k}"'] for k, v in PICTURES.items()],
    ],
)
def test_a_spreadsheet_is_read_however_it_is_laid_out(read, table):
    for delimiter in ",;\t":
        assert pairs(read("set.csv", "\r\n".join(map(delimiter.join, table)))) == LABELLED


def test_a_quoted_field_may_hold_line_breaks_and_other_delimiters(read, refusal):
    rows = [["font", "label", *HEADER], *(['"One;\r\ntwo"', k, *v] for k, v in ROWS)]
    text = "\r\n".join(map(",".join, rows))
    assert {sample.font for sample in read("set.csv", text)} == {"One; two"}
    assert "line 14: this row has 2 fields" in refusal("set.csv", f"{text}\r\nOne,A")


@pytest.mark.parametrize("index", [False, True])
def test_pandas_numbers_are_no_part_of_a_picture(read, index):
    rows = [[str(n), *row] for n, row in enumerate(cells(PICTURES["L"], "1", "0"))]
    text = "\n".join(",".join(row[not index :]) for row in [["", *"01234"], *rows])
    assert read("one.csv", text)[0].glyph == to_glyph(PICTURES["L"])


@pytest.mark.parametrize("tones", [("0", "255"), ("255", "0")])
@pytest.mark.parametrize("across", [False, True])
def test_a_grey_sheet_is_cut_before_its_paper_is_found(load_with, tones, across):
    rows = map("".join, zip(*PICTURES.values(), strict=True))
    text = written(rows if across else chain(*PICTURES.values()), *tones, ",")
    assert pairs(load_with("set.csv", text, size=(5, 7)).samples) == UNLABELLED


@pytest.mark.parametrize("mark", " |")
def test_a_csv_may_have_spaces_or_bars_in_place_of_commas(read, mark):
    assert pairs(read("set.csv", "\n".join(mark.join([k, *v]) for k, v in ROWS))) == LABELLED


@pytest.mark.parametrize("line", ["{0},{1}", "{1},{0}"])
def test_a_column_of_numbers_holds_digits_only_if_that_is_asked_for(load_with, line):
    text = "\n".join(line.format(n, ",".join(v)) for n, (_, v) in enumerate(ROWS))
    loaded = load_with("set.csv", text)
    assert pairs(loaded.samples) == UNLABELLED
    assert "or digits" in loaded.notes[0]
    digits = load_with("set.csv", text, characters="digits", force=True).samples
    assert pairs(digits) == list(zip("012345", GLYPHS, strict=True))


MATRICES = {letter: cells(rows, 1, -1) for letter, rows in PICTURES.items()}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (MATRICES, LABELLED),
        (PICTURES, LABELLED),
        ({k.lower(): [v] for k, v in MATRICES.items()}, LABELLED),
        ({k: np.ravel(v).tolist() for k, v in MATRICES.items()}, LABELLED),
        ({"title": "Mine", "size": [5, 7], "letters": MATRICES}, LABELLED),
        ([{"letter": k, "rows": v} for k, v in PICTURES.items()], LABELLED),
        ([{"Label": k, "pixels": np.ravel(v).tolist()} for k, v in MATRICES.items()], LABELLED),
        (list(MATRICES.values()), UNLABELLED),
        (list(PICTURES.values()), UNLABELLED),
        ([np.ravel(v).tolist() for v in MATRICES.values()], UNLABELLED),
        (cells(PICTURES["A"], True, False), UNLABELLED[:1]),
    ],
)
def test_json_is_a_list_or_by_letter(read, document, expected, indent):
    assert pairs(read("set.json", json.dumps(document, indent=indent))) == expected


@pytest.mark.parametrize("name", ["set.json", "set.jsonl"])
def test_json_and_json_lines_may_have_each_other_s_suffix(read, name):
    records = [{"letter": k, "rows": v} for k, v in PICTURES.items()]
    for text in json.dumps(records, indent=1), "\n".join(map(json.dumps, records)):
        assert pairs(read(name, text)) == LABELLED


def test_a_fault_in_json_is_placed(refusal):
    assert "'E', item 2: 'o' is" in refusal("a.json", '{"E": [["###"], ["#o#"]]}')
    assert "line 2: this is not JSON" in refusal("a.json", '{"E":\n]')
    assert "1,000,000 values" in refusal("a.json", f"[{'0,' * 10**6}0]")


@pytest.mark.parametrize("kind", [bool, int, np.uint8, np.float32])
def test_python_may_give_lists_or_arrays(kind):
    array = np.array(cells(PICTURES["A"], 1, 0), kind)
    forms = array, array.tolist(), list(array), array.ravel(), PICTURES["A"], GLYPHS[0]
    assert {to_glyph(form) for form in forms} == {GLYPHS[0]}


@pytest.mark.parametrize(
    "rows", [None, 7, [], [[]], [""], [[0, 0]], [[1, None]], np.ones((3, 3, 3))]
)
def test_python_gets_a_clear_error_for_anything_else(rows):
    with pytest.raises(UserError):
        to_glyph(rows)


def test_a_size_is_a_width_and_a_height():
    assert parse_size("5x7") == parse_size(" 5 X 7") == (5, 7)
    for bad in "5", "0x7", "5x7x2", "99999x1":
        with pytest.raises(UserError, match="such as 5x7"):
            parse_size(bad)


PIECES = [
    *"#.01X-A?:,;\t \n\n\n[]{}\"'é²",
    "-1",
    "0.5",
    "-----",
    "1e99",
    '"rows"',
    "label",
    " drop 2",
]


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_file_is_read_or_gets_a_clear_error(put, seed):
    rng = random.Random(seed)
    files = [
        ("a.txt", "\n\n".join(f"{k}:\n{written(v)}" for k, v in PICTURES.items())),
        ("b.txt", "\n---\n".join(written(v, "1", "-1", " ") for v in PICTURES.values())),
        ("c.txt", "\n".join(f"{k} {' '.join(v)}" for k, v in ROWS)),
        ("d.csv", "\n".join(",".join([k, *v]) for k, v in [("label", HEADER), *ROWS])),
        ("e.json", json.dumps(MATRICES)),
        ("f.jsonl", json.dumps({"letter": "A", "rows": PICTURES["A"], "drop": 1})),
    ]
    for _ in range(150):
        name, text = rng.choice(files)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 1, 1, 9, 999]) :]
        options = Options(rng.choice([None, "digits", "ascii"]), rng.choice([None, (5, 7), (1, 2)]))
        with suppress(UserError):
            samples = load([put(name, text)], options).samples
            assert not any(sample.glyph.blank for sample in samples)
