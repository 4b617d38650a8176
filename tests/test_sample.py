import pytest

from som_tui.errors import UserError
from som_tui.sample import MAX_NAME, Sample, counted, font_name, printable
from som_tui.templates import TEMPLATES


@pytest.mark.parametrize(
    ("letter", "confirmed", "marked", "needs_look"),
    [
        ("B", False, False, False),
        (None, False, True, True),
        ("R", False, True, True),
        ("R", True, True, False),
    ],
)
def test_an_unsure_or_misread_sample_needs_a_look_until_confirmed(
    letter, confirmed, marked, needs_look
):
    sample = Sample(TEMPLATES["B"], "Slab", letter, confirmed=confirmed, read_as="B")
    assert (sample.marked, sample.needs_look) == (marked, needs_look)


@pytest.mark.parametrize("name", ["My font", "[/b]", "'; --", "日本語", "x" * MAX_NAME])
def test_a_name_is_trimmed_and_otherwise_kept(name):
    assert font_name(f"  {name}\n") == name


@pytest.mark.parametrize(
    ("name", "cause"), [("", "empty"), (" \t", "empty"), ("x" * (MAX_NAME + 1), "limit is 200")]
)
def test_an_empty_or_overlong_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(UserError, match=cause):
        font_name(name)


def test_a_name_from_undecodable_bytes_can_be_stored():
    assert font_name(b"caf\xe9".decode(errors="surrogateescape")).encode() == b"caf?"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2J", r"\x1b[2J"),
        ("a\nb\x9b", r"a\nb\x9b"),
        ("\u202eabc\udce9", r"\u202eabc\udce9"),
        ("日本語 é [/b]", "日本語 é [/b]"),
    ],
)
def test_what_a_terminal_would_obey_is_spelt_out(text, shown):
    assert printable(text) == shown


def test_counts_read_as_english():
    assert [counted(n, "font") for n in (0, 1, 2000)] == ["0 fonts", "1 font", "2,000 fonts"]
