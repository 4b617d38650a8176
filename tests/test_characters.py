import pytest

from som_tui.characters import ASCII, LATIN, character_order, checked_character, in_set, kind_of
from som_tui.errors import UserError


def test_every_character_has_one_kind_and_the_kinds_are_in_order():
    assert [kind_of(x) for x in "Z0z?É٣"] == ["capitals", "digits", "small", *["others"] * 3]
    assert "".join(sorted("!a7É B".replace(" ", ""), key=character_order)) == "B7a!É"


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("capitals", "A"),
        ("digits", "7"),
        ("small", "g"),
        ("others", "?°Ж"),
        ("ascii", "A7g?"),
        ("latin", "A7g?°"),
        ("all", "A7g?°Ж"),
    ],
)
def test_each_set_holds_its_characters(name, members):
    assert "".join(x for x in "A7g?°Ж" if in_set(x, name)) == members


def test_the_listed_characters_can_all_be_taught():
    assert len(ASCII) == 94 and tuple(map(checked_character, LATIN)) == LATIN


def test_a_character_is_taken_in_nfc():
    assert checked_character("e\u0301") == "é" and checked_character("\u212b") == "Å"


@pytest.mark.parametrize("text", ["", "77", " ", "\xa0", "\x1b", "\u200b", "\udce9", None, 7])
def test_anything_but_one_printable_character_is_refused(text):
    with pytest.raises(UserError, match="not one printable character"):
        checked_character(text)
