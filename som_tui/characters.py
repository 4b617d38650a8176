"""The characters that a sample can stand for: their kinds, their order, and named sets of them."""

import string
import unicodedata

from som_tui.errors import UserError

CAPITALS = tuple(string.ascii_uppercase)
DIGITS = tuple(string.digits)
SMALL = tuple(string.ascii_lowercase)
ASCII = (*CAPITALS, *DIGITS, *SMALL, *string.punctuation)  # without the space, which has no ink
LATIN = (*ASCII, *(c for c in map(chr, range(0xA1, 0x100)) if c.isprintable()))
ON_BASELINE = (*CAPITALS, *DIGITS, *"abcdefhiklmnorstuvwxz.!?")

KIND_NAMES = {
    "capitals": "Capitals",
    "digits": "Digits",
    "small": "Small letters",
    "others": "Others",
}
KINDS = tuple(KIND_NAMES)
SETS = (*KINDS, "ascii", "latin", "all")
LISTED = {"capitals": CAPITALS, "digits": DIGITS, "small": SMALL, "ascii": ASCII, "latin": LATIN}

_KIND = {character: kind for kind in KINDS[:3] for character in LISTED[kind]}
_MEMBERS = {name: frozenset(characters) for name, characters in LISTED.items()}


def kind_of(character: str) -> str:
    """Return which of `KINDS` a character is. Every character outside ASCII is of "others"."""
    return _KIND.get(character, "others")


def in_set(character: str, name: str) -> bool:
    """Return whether a character belongs to the named set, which is one of `SETS`."""
    if name in _MEMBERS:
        return character in _MEMBERS[name]
    return name == "all" or kind_of(character) == name


def character_order(character: str) -> tuple[int, str]:
    """Return a sort key that puts capitals first, then digits, small letters and the others."""
    return KINDS.index(kind_of(character)), character


def is_character(text: str) -> bool:
    """Return whether a text is one printable character in Unicode's NFC form, and not a space."""
    is_one_printable = len(text) == 1 and text.isprintable() and not text.isspace()
    return is_one_printable and unicodedata.is_normalized("NFC", text)


def checked_character(text: object) -> str:
    """Return a user's character in Unicode's NFC form, or raise `UserError` if it is not one."""
    if isinstance(text, str) and is_character(character := unicodedata.normalize("NFC", text)):
        return character
    raise UserError(f"{text!r:.40} is not one printable character; give one such as A, 7 or °")


def checked_set(name: str) -> str:
    if name not in SETS:
        raise UserError(f"there is no set of characters {name!r:.40}; use {', '.join(SETS)}")
    return name
