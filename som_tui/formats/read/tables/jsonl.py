"""JSON Lines, a sample a line. It keeps all that a sample holds, so it is the backup format."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from som_tui.characters import checked_character
from som_tui.errors import UserError
from som_tui.font import SPACINGS, FontInfo
from som_tui.formats.read.labels import Label, keeps_its_label, label_under_key
from som_tui.formats.read.source import Picture, Source
from som_tui.formats.read.tables.cells import rows_as_text
from som_tui.formats.read.tables.table import pictures_in
from som_tui.formats.write.jsonl import FORMAT
from som_tui.glyph import Glyph
from som_tui.sample import MAX_OFFSET, Sample, font_name

# The names of networks that the `read_by` field of an exported sample may hold.
NETWORKS = ("shape", "growing", "classic")
PICTURE_KEYS = ("rows", "pixels", "matrix", "pattern", "bitmap", "grid")
FLAGS = ("taught", "confirmed", "corrected", "pinned", "edited", "doubted")

# What each field must hold, unless it is null: a type, or one of some words.
Kinds = Mapping[str, type | tuple[str, ...]]
_SAMPLE: Kinds = {
    **dict.fromkeys(FLAGS, bool),
    **dict.fromkeys(("drop", "bearing", "advance"), int),
    **dict.fromkeys(("font", "donor", "read_as"), str),
    "read_by": NETWORKS,
    "font_info": dict,
}
_FONT_INFO: Kinds = {
    **dict.fromkeys(("baseline", "line", "ascent"), int),
    **dict.fromkeys(("notice", "source"), str),
    "spacing": SPACINGS,
    "spaces": dict,
}
_WANTED = {
    str: "text in quotes",
    bool: "true or false",
    int: f"a whole number from -{MAX_OFFSET} to {MAX_OFFSET}",
    dict: "an object",
}
_EXAMPLE = '{"letter": "A", "rows": ["..#..", ".#.#.", ...]}'
# Matches the repr of a picture that needs no conversion: seven strings of seven # or ., with some
# ink.
_WHOLE_GRID = re.compile(r"(?=.*#)\[(?:'[#.]{7}', ){6}'[#.]{7}'\]")


def read(source: Source) -> Iterator[Picture | dict[str, FontInfo]]:
    """Yield the pictures, and then what the lines said of their fonts."""
    source.check_glyphs(source.data.count(b'"rows"'))
    unlabelled, fonts = source.unlabelled(), dict[str, FontInfo]()
    for number, line in enumerate(source.lines(), 1):
        try:
            if line.strip():
                yield from pictures_in_record(json.loads(line), unlabelled, source, fonts, number)
        except (ValueError, RecursionError) as error:
            cause = f"{not_json(error)}; write each line like {_EXAMPLE}"
            raise source.error(cause, number) from None
        except UserError as error:
            raise source.error(error, number) from None
    yield fonts


def not_json(error: Exception) -> str:
    """Say why the JSON parser failed."""
    if isinstance(error, json.JSONDecodeError):
        return f"this is not JSON at column {error.colno}"
    return "this is not JSON that can be read: it is too deep or too long"


def pictures_in_record(
    record: object, base: Picture, source: Source, fonts: dict[str, FontInfo], line: int | None
) -> Iterable[Picture]:
    """Read one JSON object. What it says of its font is added to `fonts`."""
    if not isinstance(record, dict):
        raise UserError(f"this is not a JSON object; write each line like {_EXAMPLE}")
    if (rows := record.get("rows")) is None:
        record = {key.lower(): value for key, value in record.items()}
        rows = next((record[key] for key in PICTURE_KEYS if key in record), None)
    if not isinstance(rows, (list, str)) or not rows:
        raise UserError(f'"rows" must be a list of strings or of lists, as in {_EXAMPLE}')
    label = _label(record, base, source)
    fields = _fields(record, label.text, base.sample.font)
    if info := fields.pop("font_info", None):
        fonts[fields["font"]] = _font_info(info)
    if _WHOLE_GRID.fullmatch(repr(rows)):  # Nearly every picture is like this, and needs no work.
        return [Picture(Sample(Glyph.from_rows(rows), **fields), label.origin, line=line)]
    base = Picture(Sample(Glyph(), **fields), label.origin)
    return [each._replace(line=line) for each in pictures_in(rows_as_text(rows), base, source)]


def _label(record: dict[str, Any], base: Picture, source: Source) -> Label:
    """Return a record's label. In a backup it is exact, and elsewhere a person wrote it."""
    if record.get("format") == FORMAT:
        return Label(None if record.get("letter") is None else checked_character(record["letter"]))
    label = label_under_key(record, source)
    return Label(base.sample.letter, base.origin) if keeps_its_label(base, label) else label


def _fields(record: dict[str, Any], letter: str | None, font: str) -> dict[str, Any]:
    """Return the record's values for every argument of `Sample` except the glyph."""
    format = record.get("format")
    if isinstance(format, int) and format > FORMAT:
        raise UserError(f"it is in format {format}, from a newer som-tui; upgrade to read it")
    fields = _checked(record, _SAMPLE)
    fields["letter"], fields["taught"] = letter, fields.get("taught", True) and letter is not None
    fields["font"] = sys.intern(font_name(fields.get("font") or font))
    if format != FORMAT:
        fields = _from_format_1(fields)
    if "read_as" in fields:
        fields["read_as"] = checked_character(fields["read_as"])
    if donor := fields.pop("donor", None):
        fields["donor"] = font_name(donor)
    return fields


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Convert fields from format 1, where a reading of ? meant none, and flags needed `taught`."""
    if "read_by" not in fields or fields.get("read_as", "") in ("", "?"):
        fields.pop("read_as", None)
        fields.pop("read_by", None)
    elif fields.get("confirmed"):
        fields["pinned"] = True  # Upgrading a library of format 1 does the same.
    return fields if fields["taught"] else fields | dict.fromkeys(FLAGS, False)


def _font_info(record: dict[str, Any]) -> FontInfo:
    """Check a record's font_info object, and convert it."""
    info = FontInfo(**_checked(record, _FONT_INFO))
    if any(len(key) != 1 or "\ud800" <= key <= "\udfff" for key in info.spaces):
        raise _wrong("spaces", info.spaces, "an advance for each character")
    notice, source = (text.encode(errors="replace").decode() for text in (info.notice, info.source))
    spaces = _checked(info.spaces, dict.fromkeys(info.spaces, int))
    return info._replace(spaces=spaces, notice=notice, source=source)


def _checked(record: Mapping[str, Any], kinds: Kinds) -> dict[str, Any]:
    """Return the fields that `kinds` names, except nulls. A value of the wrong kind is refused."""
    fields = {}
    for key, value in record.items():
        if value is None or (kind := kinds.get(key)) is None:
            continue
        if isinstance(kind, tuple):
            if value not in kind:
                raise _wrong(key, value, f"one of {', '.join(kind)}")
        elif type(value) is not kind or (type(value) is int and abs(value) > MAX_OFFSET):
            raise _wrong(key, value, _WANTED[kind])
        fields[key] = value
    return fields


def _wrong(key: str, value: object, wanted: str) -> UserError:
    return UserError(f'"{key}" is {json.dumps(value, ensure_ascii=False):.40}; it must be {wanted}')
