"""Which samples are meant."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from som_tui.sample import MAX_NAME

UNSURE = ""  # stands for the letter of a sample that has none
NEEDS_LOOK = "(letter != read_as OR doubted) AND NOT confirmed"  # `Sample.needs_look`, in SQL
# The names in a parameter that `listed` made.
NAMES = "(SELECT replace(replace(value, '%00', char(0)), '%25', '%') FROM json_each(?))"

Grouping = Literal["letter", "font"]


class Query(NamedTuple):
    """Every condition that is given must hold."""

    letter: str | None = None
    font: str | None = None
    fonts: tuple[str, ...] | None = None
    search: str = ""  # part of the font's name, in either case
    ids: tuple[int, ...] | None = None
    glyph: int | None = None  # its bits
    read_as: str | None = None
    taught: bool | None = None
    needs_look: bool = False

    def sql(self) -> tuple[str, list[object]]:
        """A WHERE clause and its parameters."""
        terms: dict[str, object] = {
            f"{column} = ?": getattr(self, column)
            for column in ("letter", "font", "glyph", "read_as", "taught")
            if getattr(self, column) is not None
        }
        if search := self.search[: MAX_NAME + 1]:  # No name is longer, and SQLite has a limit.
            pattern = f"*{''.join(map(_either_case, search))}*"
            terms["font IN (SELECT name FROM fonts WHERE name GLOB ?)"] = pattern
        if self.fonts is not None:
            terms[f"font IN {NAMES}"] = listed(self.fonts)
        if self.ids is not None:
            terms["id IN (SELECT value FROM json_each(?))"] = json.dumps(self.ids)
        fixed = NEEDS_LOOK if self.needs_look else "1"
        return " AND ".join([fixed, *terms]), list(terms.values())


EVERYTHING = Query()


class Branch(NamedTuple):
    """A letter or a font, as the tree lists it."""

    name: str
    samples: int
    to_look_at: int


def listed(names: Iterable[str]) -> str:
    """Any number of names as one parameter. NULs are escaped: SQLite's JSON would stop there."""
    return json.dumps([name.replace("%", "%25").replace("\0", "%00") for name in names])


def _either_case(character: str) -> str:
    """A GLOB for one character. LIKE would know the cases of ASCII alone."""
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(cases)}]" if len(cases) > 1 or character in "*?[" else character
