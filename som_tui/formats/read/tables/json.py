"""JSON: a list of pictures, or an object that has them by letter. Either may be nested."""

import json
from collections.abc import Iterator

from som_tui.characters import is_character
from som_tui.errors import UserError
from som_tui.font import FontInfo
from som_tui.formats.read.labels import bare_label, labelled
from som_tui.formats.read.source import NOT_UTF8, OtherKind, Picture, Source
from som_tui.formats.read.tables import jsonl
from som_tui.formats.read.tables.cells import rows_as_text
from som_tui.formats.read.tables.table import pictures_in

DEEPEST = 8  # Pictures are looked for down to this many levels of lists and objects.
MAX_VALUES = 1_000_000  # The most values in a JSON file. Each may take 100 bytes of memory.


def read(source: Source) -> Iterator[Picture | dict[str, FontInfo]]:
    """Yield the pictures, and then what the file said of their fonts."""
    if sum(map(source.data.count, b",:[{")) > MAX_VALUES:
        limit = f"{MAX_VALUES:,} values, the limit for JSON"
        raise source.error(f"it has more than {limit}; use JSON Lines or CSV")
    try:
        document = json.loads(source.data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise source.error(NOT_UTF8) from None
    except (ValueError, RecursionError) as error:
        raise source.error(jsonl.not_json(error), getattr(error, "lineno", None)) from None
    fonts: dict[str, FontInfo] = {}
    yield from _pictures(document, source.unlabelled(), [], source, fonts)
    yield fonts


def _pictures(
    value: object, base: Picture, where: list[str], source: Source, fonts: dict[str, FontInfo]
) -> Iterator[Picture]:
    """Find the pictures in a value. `where` lists the keys and items that lead to it."""
    if len(where) > DEEPEST:
        return
    if isinstance(value, dict) and not {key.lower() for key in value} & {*jsonl.PICTURE_KEYS}:
        for key, part in value.items():
            if is_character(key) or (key.isdecimal() and source.options.characters != "digits"):
                named = labelled(base, bare_label(key, source))
                yield from _pictures(part, named, [*where, repr(key)], source, fonts)
            elif isinstance(part, dict) or _holds_pictures(part):
                yield from _pictures(part, base, [*where, repr(key)], source, fonts)
    elif isinstance(value, list) and _holds_pictures(value):
        for number, part in enumerate(value):
            source.progress(0, 1)
            yield from _pictures(part, base, [*where, f"item {number + 1}"], source, fonts)
    elif isinstance(value, dict | list | str):
        try:
            if isinstance(value, dict):
                yield from jsonl.pictures_in_record(value, base, source, fonts, None)
            else:
                yield from pictures_in(rows_as_text(value), base, source)
        except UserError as error:
            fault = source.error(f"{', '.join(where)}: {error}" if where else error)
            raise fault if base.sample.letter else OtherKind(fault) from None


def _holds_pictures(value: object) -> bool:
    """Return whether a value is a list of objects or pictures, and not one picture's rows."""
    first = value[0] if isinstance(value, list) and value else None
    row = first[0] if isinstance(first, list) and first else None
    return (
        isinstance(first, dict) or isinstance(row, list) or (isinstance(row, str) and len(row) > 2)
    )
