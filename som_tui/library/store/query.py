"""Queries, which select samples, and their translation to SQL."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from som_tui.sample import MAX_NAME

UNSURE = ""  # the letter that is stored for an unsure sample, which has none
NEEDS_LOOK = "(letter != read_as OR doubted) AND NOT confirmed"  # `Sample.needs_look`, in SQL
# A subquery that unpacks a list of names from one parameter, which `listed` has made.
NAMES = "(SELECT replace(replace(value, '%00', char(0)), '%25', '%') FROM json_each(?))"

Grouping = Literal["letter", "font"]


class Query(NamedTuple):
    """A selection of samples: those that meet every condition that is given."""

    letter: str | None = None
    font: str | None = None
    fonts: tuple[str, ...] | None = None
    search: str = ""  # part of the font's name, in either case
    ids: tuple[int, ...] | None = None
    glyph: int | None = None  # the glyph's 49 cells, as in `Glyph.bits`
    read_as: str | None = None
    taught: bool | None = None
    needs_look: bool = False

    def sql(self) -> tuple[str, list[object]]:
        """Return the condition for a WHERE clause, and its parameters."""
        terms: dict[str, object] = {
            f"{column} = ?": getattr(self, column)
            for column in ("letter", "font", "glyph", "read_as", "taught")
            if getattr(self, column) is not None
        }
        # A long search is cut, as SQLite limits a pattern's length. It still matches no name.
        if search := self.search[: MAX_NAME + 1]:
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
    """Pack any number of names into one SQL parameter, as JSON, for `NAMES` to unpack.

    NUL characters are escaped, as SQLite's JSON reader would stop at one.
    """
    return json.dumps([name.replace("%", "%25").replace("\0", "%00") for name in names])


def _either_case(character: str) -> str:
    """Return a GLOB pattern that matches a character in either case. LIKE does so only in ASCII."""
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(cases)}]" if len(cases) > 1 or character in "*?[" else character
