"""JSON: a list of pictures, or an object that has them by letter. Either may be nested."""

import json
import re
from collections.abc import Iterator

from som_tui.characters import is_character
from som_tui.errors import UserError
from som_tui.formats.read import jsonl
from som_tui.formats.read.cells import rows_as_text
from som_tui.formats.read.labels import bare_label, labelled
from som_tui.formats.read.source import NOT_UTF8, OtherKind, Source
from som_tui.formats.read.vectors import samples_from
from som_tui.sample import Sample

DEEPEST = 8  # levels of lists and objects
MAX_VALUES = 1_000_000  # in a file, each of which may take 100 bytes of memory

_LINES = re.compile(rb"[^{\[]{0,99}\{[^\r\n]*\}\s+\{")  # JSON Lines under this suffix


def read(source: Source) -> Iterator[Sample]:
    if _LINES.match(source.data):
        yield from jsonl.read(source)
        return
    if sum(map(source.data.count, b",:[{")) > MAX_VALUES:
        limit = f"{MAX_VALUES:,} values, the limit for JSON"
        raise source.error(f"it has more than {limit}; use JSON Lines or CSV")
    try:
        document = json.loads(source.data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise source.error(NOT_UTF8) from None
    except (ValueError, RecursionError) as error:
        raise source.error(jsonl.not_json(error), getattr(error, "lineno", None)) from None
    yield from _samples(document, source.unlabelled(), [], source)


def _samples(value: object, base: Sample, where: list[str], source: Source) -> Iterator[Sample]:
    """`where` is the keys and places that lead to the value."""
    if len(where) > DEEPEST:
        return
    if isinstance(value, dict) and not {key.lower() for key in value} & {*jsonl.PICTURE_KEYS}:
        for key, part in value.items():
            if is_character(key) or (key.isdecimal() and source.options.characters != "digits"):
                named = labelled(base, bare_label(key, source))
                yield from _samples(part, named, [*where, repr(key)], source)
            elif isinstance(part, dict) or _holds_pictures(part):
                yield from _samples(part, base, [*where, repr(key)], source)
    elif isinstance(value, list) and _holds_pictures(value):
        for number, part in enumerate(value):
            source.progress(0, 1)
            yield from _samples(part, base, [*where, f"item {number + 1}"], source)
    elif isinstance(value, dict | list | str):
        try:
            if isinstance(value, dict):
                yield from jsonl.samples_in_record(value, base, source)
            else:
                yield from samples_from(rows_as_text(value), base, source)
        except UserError as error:
            fault = source.error(f"{', '.join(where)}: {error}" if where else error)
            raise fault if base.letter else OtherKind(fault) from None


def _holds_pictures(value: object) -> bool:
    """Whether it is a list of objects or of pictures, rather than the rows of one picture."""
    first = value[0] if isinstance(value, list) and value else None
    row = first[0] if isinstance(first, list) and first else None
    return (
        isinstance(first, dict) or isinstance(row, list) or (isinstance(row, str) and len(row) > 2)
    )
