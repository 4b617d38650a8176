"""JSON Lines, a sample a line. It keeps all that a sample holds, so it is the backup format."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any, get_args

from som_tui.characters import checked_character, is_character
from som_tui.errors import UserError
from som_tui.font import FontInfo, Spacing
from som_tui.formats.read.cells import rows_as_text
from som_tui.formats.read.labels import keyed, unlabelled
from som_tui.formats.read.source import Source
from som_tui.formats.read.vectors import samples_from
from som_tui.glyph import SIDE, Glyph
from som_tui.sample import MAX_OFFSET, Sample, font_name

FORMAT = 2
NETWORKS = ("shape", "growing", "classic")  # that a backup may name
PICTURE_KEYS = ("rows", "pixels", "matrix", "pattern", "bitmap", "grid")
FLAGS = ("confirmed", "corrected", "pinned", "edited", "doubted")

_EXAMPLE = '{"letter": "A", "rows": ["..#..", ".#.#.", ...]}'
_WHOLE_GRID = re.compile(rf"(?:[#.]{{{SIDE}}}\n){{{SIDE}}}")


def read(source: Source) -> Iterator[Sample]:
    if not source.is_backup:
        source.check_glyphs(source.data.count(b'"rows"'))
    nameless = unlabelled(source)
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                record = parsed(line)
                if not isinstance(record, dict):
                    raise UserError(f"this is not a JSON object; write each line like {_EXAMPLE}")
                yield from samples_in_record(record, nameless, source)
            except json.JSONDecodeError as error:
                cause = f"this is not JSON at column {error.colno}; write each line like {_EXAMPLE}"
                raise source.error(cause, number) from None
            except UserError as error:
                raise source.error(error, number) from None


def parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        raise
    except (ValueError, RecursionError):
        raise UserError("this is not JSON that can be read: it is too deep or too long") from None


def samples_in_record(record: dict[str, Any], like: Sample, source: Source) -> Iterator[Sample]:
    if not record.keys() & {"rows", "format"}:
        record = {key.lower(): value for key, value in record.items()}
    rows = next((record[key] for key in PICTURE_KEYS if key in record), None)
    if not isinstance(rows, list | str) or not rows:
        raise UserError(f'"rows" must be a list of strings or of lists, as in {_EXAMPLE}')
    like, lines = _described(record, like, source), rows_as_text(rows)
    joined = "\n".join(lines) + "\n"
    if len(lines) == SIDE and _WHOLE_GRID.fullmatch(joined) and "#" in joined:
        yield like._replace(glyph=Glyph.from_rows(lines))  # Nearly every picture is like this.
    else:
        yield from samples_from(lines, like, source)


def _described(record: dict[str, Any], like: Sample, source: Source) -> Sample:
    """All but the picture. In format 1, a reading of ? was none, and there were no drafts."""
    format = record.get("format")
    if isinstance(format, int) and format > FORMAT:
        raise UserError(f"it is in format {format}, from a newer som-tui; upgrade to read it")
    font = sys.intern(font_name(_value(record, "font", str, "a name in quotes") or like.font))
    read_as, read_by = record.get("read_as"), record.get("read_by")
    if read_by not in (None, *NETWORKS):
        raise _wrong("read_by", read_by, f"one of {', '.join(NETWORKS)}")
    if format == FORMAT:
        letter, read_as = _character(record, "letter"), _character(record, "read_as")
    else:
        letter = keyed(like, record, source).letter
        read_by = None if read_as in (None, "", "?") else read_by  # Each needs the other.
        read_as = _character(record, "read_as") if read_by else None
    taught = _value(record, "taught", bool, "true or false") is not False and letter is not None
    more: dict[str, Any] = {
        key: value for key in FLAGS if (value := _value(record, key, bool, "true or false"))
    }
    more = more if taught or format == FORMAT else {}
    if format != FORMAT and read_by and "confirmed" in more:  # as when its library migrates
        more["pinned"] = True
    more |= {key: _cells(record, key) for key in ("drop", "bearing", "advance") if key in record}
    if donor := _value(record, "donor", str, "a name in quotes"):
        more["donor"] = font_name(donor)
    if info := _value(record, "font_info", dict, "an object"):
        source.fonts[font] = _font_info(info)
    more["drop"] = more.get("drop") or 0
    read_by = read_by and sys.intern(read_by)
    return Sample(like.glyph, font, letter, taught, read_as=read_as, read_by=read_by, **more)


def _font_info(info: dict[str, Any]) -> FontInfo:
    spacing = info.get("spacing", FontInfo().spacing)
    if spacing not in get_args(Spacing):
        raise _wrong("spacing", spacing, f"one of {', '.join(get_args(Spacing))}")
    spaces = _value(info, "spaces", dict, "an object") or {}
    if any(len(key) != 1 or "\ud800" <= key <= "\udfff" for key in spaces):
        raise _wrong("spaces", spaces, "an advance for each character")
    notice, source = (_value(info, key, str, "in quotes") or "" for key in ("notice", "source"))
    return FontInfo(
        spacing,
        {key: _cells(spaces, key) or 0 for key in spaces},
        _cells(info, "baseline"),
        _cells(info, "line"),
        notice.encode(errors="replace").decode(),
        source.encode(errors="replace").decode(),
    )


def _character(record: dict[str, Any], key: str) -> str | None:
    value = _value(record, key, str, "one character, or null")
    return value if value is None or is_character(value) else checked_character(value)


def _cells(record: dict[str, Any], key: str) -> int | None:
    wanted = f"a whole number from -{MAX_OFFSET} to {MAX_OFFSET}"
    value: int | None = _value(record, key, int, wanted)
    if value is not None and abs(value) > MAX_OFFSET:
        raise _wrong(key, value, wanted)
    return value


def _value(record: dict[str, Any], key: str, kind: type, wanted: str) -> Any:
    value = record.get(key)
    if value is not None and type(value) is not kind:
        raise _wrong(key, value, wanted)
    return value


def _wrong(key: str, value: object, wanted: str) -> UserError:
    return UserError(f'"{key}" is {json.dumps(value, ensure_ascii=False):.40}; it must be {wanted}')
