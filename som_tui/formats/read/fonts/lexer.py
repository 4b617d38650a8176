"""Find the tables of numbers in C or Python source, without running or fully parsing it.

The time and the memory are proportional to the length of the source, whatever it holds. For that,
a comment or a string that is never closed still matches, and is not searched for again.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from som_tui.formats.read.source import Source

REPORT_EVERY = 2**14  # tokens between reports of progress

_INTEGER = r"(?:0[xX][0-9a-fA-F]{1,16}+|0?[bB][01_]{1,64}+|\d{1,20}+)"
_STRING = r"""(?:'(?:\\.|[^'\\\n])*+'?+|"(?:\\.|[^"\\\n])*+"?+)"""
_TOKEN = re.compile(
    rf"""[\s,]*+(?:
      (?P<open>[({{]) | (?P<close>[])}}]) | (?P<equals>=) | (?P<end>;|\Z)
    | (?P<number>-?{_INTEGER})[uUlL]*+\b (?P<number_key>\s*+:)?                  # 65 or 65:
    | \[\s*+ (?P<index>'\\?.'|{_INTEGER}) \s*+(?:-[^][\n]{{1,20}})?\]\s*+=(?=\s*+\{{)  # [65] = {{
    | (?P<square>\[)
    | (?P<branch>\#[ \t]*+el(?:se|if)\b)
    | //.* | /\*(?s:.*?)(?:\*/|\Z) | \#.*                                        # comments
    | \"{{3}}(?s:.*?)(?:\"{{3}}|\Z) | '{{3}}(?s:.*?)(?:'{{3}}|\Z)                # docstrings
    | __attribute__\s*+\(\([^()]*+(?:\([^()]*+\))?\)\)
    | ord\((?P<ord_key>'\\?.'|"\\?.")\)\s*+:                                     # ord('A'):
    | (?P<string>[bu]?{_STRING}) (?:(?P<string_key>\s*+:)|(?P<string_comma>\s*+,))?
    | (?P<word>\w++) | .)""",
    re.VERBOSE,
)
_NOT_NAMES = {"PROGMEM", "const", "bytes", "bytearray", "memoryview", "array"}
_CHARACTER = re.compile(r"'(?:[^\\]|\\[^x])'")  # a C character literal, such as 'A'


@dataclass(slots=True)
class Table:
    """The numbers that one statement gives to one name.

    Brackets, keys and the commas between strings divide the numbers into rows.
    """

    name: str
    start: int  # its position in the source
    end: int = 0
    numbers: list[int] = field(default_factory=list)
    row_starts: list[int] = field(default_factory=list)  # indexes into `numbers`
    keys: dict[int, str | int] = field(default_factory=dict)  # each row's key, as in 'A':
    literals: dict[int, str] = field(default_factory=dict)  # a lone 'A' just before each row
    has_branches: bool = False  # There is an #else or an #elif among its numbers.

    def start_row(self) -> int:
        """Start a row, unless the last one is still empty, and return the row's index."""
        if not self.row_starts or self.row_starts[-1] < len(self.numbers):
            self.row_starts.append(len(self.numbers))
        return len(self.row_starts) - 1

    def start_labelled_row(self) -> int:
        """Start a row for a character such as 'A'. An empty row, as in ' ': [], is kept."""
        row = self.start_row()
        if row in self.keys or row in self.literals:
            self.row_starts.append(len(self.numbers))
            return row + 1
        return row


def tables(source: Source, text: str) -> Iterator[Table]:
    """Yield each table that has numbers in it.

    A table starts at an equals sign, or at a brace that numbers follow, as when a macro hides the
    equals sign. Its name is the last word before that, such as `name` in `DECLARE(name) = {`. It
    ends at a semicolon, or at the next word that is outside all of its brackets.
    """
    name = ""
    table = None
    is_assigned = False  # whether the table started at an equals sign
    depth = 0  # brackets that are open in the table, or square ones in a declaration
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count % REPORT_EVERY == 0:
            source.progress(token.start(), len(text) + 1)
        kind = token.lastgroup
        is_name = kind == "word" and token["word"] not in _NOT_NAMES
        if table:
            is_block = not is_assigned and not table.numbers  # `namespace fonts {` is one.
            if kind == "end" or (is_name and (is_block or not depth)):
                if table.numbers:
                    table.end = token.start()
                    yield table
                table, depth = None, 0
            elif kind in ("open", "square", "close"):
                depth = max(0, depth - 1) if kind == "close" else depth + 1
                table.start_row()
            elif kind == "branch":
                table.has_branches |= depth > 0
            elif kind:
                _add(table, token)
        elif kind == "equals" or token["open"] == "{":
            table, is_assigned = Table(name, token.start(), row_starts=[0]), kind == "equals"
            depth = 0 if is_assigned else 1
        elif kind in ("square", "close", "end"):
            depth = int(kind == "square")
        if is_name and not table and not depth:
            name = token["word"]


def _add(table: Table, token: re.Match[str]) -> None:
    """Add a number, a key or a string to a table. Only a string of bytes gives numbers."""
    kind, string = token.lastgroup, token["string"]
    if kind == "number":
        table.numbers.append(_number(token["number"]))
    elif kind in ("number_key", "string_key", "ord_key", "index"):
        key = token["number"] or token["index"] or token["ord_key"] or string
        table.keys[table.start_labelled_row()] = _unquoted(key) if key[-1] in "'\"" else _key(key)
    elif string and _CHARACTER.fullmatch(string):
        table.literals[table.start_labelled_row()] = _unquoted(string)
    elif string:
        if string[0] == "b" or "\\x" in string:
            table.numbers += _unquoted(string).encode("latin-1", "ignore")
        if kind == "string_comma":
            table.start_row()


def _key(text: str) -> int | str:
    """Return the value of a key that is a number, or "" for a string that was never closed."""
    return "" if text.lstrip("bu")[0] in "'\"" else _number(text)


def _number(text: str) -> int:
    """Return the value of a decimal number, of 0x1F, of 0b101 or of Arduino's B101."""
    if text.isdecimal():
        return int(text)
    digits = text.lower().replace("_", "")
    if "x" in digits:
        return int(digits, 16)
    return int(digits.replace("b", "0"), 2) if "b" in digits else int(digits)


def _unquoted(string: str) -> str:
    """Return the text of a string literal, with its backslash escapes resolved."""
    text = string.lstrip("bu")[1:-1]
    if "\\" not in text:
        return text
    with warnings.catch_warnings(action="ignore"):  # Python warns of escapes that it doesn't know.
        return text.encode().decode("unicode_escape", "ignore")
