"""JSON Lines, a sample a line. It keeps all that a sample holds, so it is the backup format."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from som_tui.errors import UserError
from som_tui.formats.cells import to_glyph
from som_tui.formats.source import REPORT_EVERY, Source
from som_tui.glyph import LETTERS
from som_tui.network import NETWORKS
from som_tui.sample import Sample, font_name

_EXAMPLE = '{"letter": "A", "rows": ["..#..", ".#.#.", ...]}'
_EITHER_CASE = {form: letter for letter in LETTERS for form in (letter, letter.lower())}


def read(source: Source) -> Iterator[Sample]:
    lines = source.lines()
    source.check_glyphs(sum(map(bool, map(str.strip, lines))))
    font = source.font
    for number, line in enumerate(lines, 1):
        if number % REPORT_EVERY == 0:
            source.progress(number, len(lines))
        if line.strip():
            try:
                yield _sample(_record(line), font)
            except UserError as error:
                raise source.error(error, number) from None


def write(samples: Sequence[Sample]) -> str:
    return "".join(
        json.dumps(
            {
                "letter": sample.letter,
                "font": sample.font,
                "rows": sample.glyph.rows,
                "taught": sample.taught,
                "confirmed": sample.confirmed,
                "corrected": sample.corrected,
                "read_as": sample.read_as,
                "read_by": sample.read_by,
            }
        )
        + "\n"
        for sample in samples
    )


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        where = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UserError(f"this is not JSON{where}; write each line like {_EXAMPLE}") from None
    if not isinstance(record, dict):
        raise UserError(f"this is not a JSON object; write each line like {_EXAMPLE}")
    return record


def _sample(record: dict[str, Any], default_font: str) -> Sample:
    rows, font, read_by = record.get("rows"), record.get("font"), record.get("read_by")
    if not isinstance(rows, list) or set(map(type, rows)) != {str}:
        raise UserError(f'"rows" must be a list of strings, as in {_EXAMPLE}')
    if not isinstance(font, str | None):
        raise _wrong("font", font, "a name in quotes")
    if read_by not in (None, *NETWORKS):
        raise _wrong("read_by", read_by, f"one of {', '.join(NETWORKS)}")
    letter, read_as = _letter(record, "letter"), _letter(record, "read_as")
    if not (read_as and read_by):  # A reading says nothing without the network that made it.
        read_as = read_by = None
    taught = _flag(record, "taught", True) and letter is not None
    return Sample(
        to_glyph(rows),
        font_name(font) if font else default_font,
        letter,
        taught,
        _flag(record, "confirmed", False) and taught,
        _flag(record, "corrected", False) and taught,
        read_as,
        read_by,
    )


def _letter(record: dict[str, Any], key: str) -> str | None:
    value = record.get(key)
    if value in (None, "", "?"):
        return None
    if isinstance(value, str) and value in _EITHER_CASE:
        return _EITHER_CASE[value]
    raise _wrong(key, value, "one letter from A to Z, or null")


def _flag(record: dict[str, Any], key: str, default: bool) -> bool:
    value = record.get(key)
    if value is None:
        return default
    if isinstance(value, bool):
        return value
    raise _wrong(key, value, "true or false")


def _wrong(key: str, value: object, wanted: str) -> UserError:
    return UserError(f'"{key}" is {json.dumps(value, ensure_ascii=False):.40}; it must be {wanted}')
