import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from som_tui.characters import LATIN
from som_tui.errors import UserError
from som_tui.formats import parse_picture, picture, render
from som_tui.glyph import CELLS, Glyph
from som_tui.sample import Sample, font_name
from tests.formats.conftest import glyph

CLEAN = "L: Slab\n##...\n.#...\n.#..#\n#####\n\nT:\n###\n.#.\n.#.\n"
L = glyph(".......\n.##....\n..#....\n..#..#.\n.#####.\n.......\n.......")
T = glyph(".......\n.......\n..###..\n...#...\n...#...\n.......\n.......")
SAMPLES = [Sample(L, "Slab", "L", taught=True), Sample(T, "mine", "T", taught=True)]

AWKWARD = [
    "a: b",
    "#1",
    "#######",
    "X:",
    "?",
    '"a"',
    '"a\\nb"',
    "a\nb",
    "\x1b[0m",
    "a\u2028b",
    "\\",
]
names = st.sampled_from(AWKWARD) | st.text(max_size=20).filter(str.strip).map(font_name)
glyphs = st.integers(1, 2**CELLS - 1).map(Glyph)
labels = st.just((None, False)) | st.tuples(st.sampled_from([*LATIN, *"?':#я"]), st.booleans())
samples = st.builds(
    lambda each, name, label, drop: Sample(each, name, *label, drop=drop),
    glyphs,
    names,
    labels,
    st.integers(-2, 2),
)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", " \t\n"),
        "\t " + CLEAN.replace("\n", "\n\t "),
        "\n\n" + CLEAN.replace("\n\n", "\n\n\n").replace("Slab", "Slab\n") + "\n\n",
        CLEAN.replace("\n\n", "\n"),
        "My letters\n----------\n\n***\n\nDrawn in May: two of them\n" + CLEAN,
        "##########\n# Letters #\n##########\n\n" + CLEAN,
        CLEAN.replace("L:", "l:").replace("T:", "t :"),
        *(CLEAN.replace("#", ink) for ink in "Xx*@1█"),
        *(CLEAN.replace(".", paper) for paper in "0-_· "),
    ],
)
def test_text_reads_the_same_however_it_was_saved(read, text):
    assert read("mine.TXT", text) == SAMPLES


def test_a_question_mark_or_no_heading_means_apply(read):
    rows = picture(L)
    found = read("mine.txt", f"{rows}\n\n?: One\n{rows}\n\nX?: Two\n{rows}\n\n{rows}")
    assert [sample[1:4] for sample in found] == [
        ("mine", None, False),
        ("One", None, False),
        ("Two", "X", False),
        ("mine", None, False),
    ]


def test_a_whole_grid_stays_where_it_is_even_with_short_rows():
    assert parse_picture("#......\n#\n##\n.\n.\n.\n.") == glyph(
        "#......\n#......\n##.....\n.......\n.......\n.......\n......."
    )


def test_small_ink_in_a_large_picture_is_centred_and_not_rescaled():
    assert parse_picture("###.........\n.#\n.#" + "\n." * 9) == T


def test_a_large_picture_is_fitted():
    large = "\n".join(["##"] * 12 + ["#" * 14] * 2)
    assert parse_picture(large).rows == ["#......"] * 6 + ["#######"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A:\n.#.\n#o#\n", "line 3: 'o' is neither ink nor paper; use # and ."),
        (".#.\n#o#\n#.#\n\n" + CLEAN, "line 2: 'o' is neither"),
        (CLEAN + "\nThe end\n", "line 12: 'T' is neither"),
        (CLEAN + "\nAB: Slab\n#\n", "(a heading looks like `A: Slab`)"),
        ("A:\n\n" + CLEAN, "line 1: this heading has no picture"),
        (CLEAN + "\nA: Slab", "line 12: this heading has no picture"),
        ("A:\n...\n...\n", "line 2: the picture has no ink"),
        (CLEAN.replace("\n", "\n\n"), "line 3: this row stands alone"),
        (f"A: {'n' * 201}\n#\n", "line 1: the font's name has 201 characters"),
        ("A:\n#\x1b#\n", "'\\x1b' is neither"),
        (CLEAN.encode("utf-16"), "line 1: this is not UTF-8 text"),
        (CLEAN.replace("T:", "T: é").encode("latin-1"), "line 7: this is not UTF-8 text"),
        ("\n\n", "it holds no glyphs"),
    ],
)
def test_bad_text_gets_its_name_line_and_cause(refusal, text, message):
    said = refusal("bad.txt", text)
    assert "bad.txt" in said
    assert message in said


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(samples, min_size=1, max_size=4), st.sampled_from(["text", "jsonl"]))
def test_an_export_comes_back_unchanged(read, some, format):
    text = render(some, format).text
    assert "\x1b" not in text
    assert read("out.txt" if format == "text" else "out.jsonl", text) == some


def test_a_copied_picture_can_be_pasted_with_a_terminal_s_line_ends():
    corner = L.cornered()
    assert parse_picture(picture(corner).replace("\n", "\r")) == corner


@pytest.mark.parametrize("text", ["", "hello", CLEAN, "...\n...", "\ud800"])
def test_a_paste_that_is_not_one_picture_is_refused(text):
    with pytest.raises(UserError, match="the pasted text"):
        parse_picture(text)
