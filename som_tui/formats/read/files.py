"""Find the files that a person named, and get their bytes, within the limits and unzipped."""

import gzip
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO

from som_tui.formats.read.source import MAX_BYTES, OtherKind, Source
from som_tui.formats.read.table import BY_SUFFIX, KINDS, Reader
from som_tui.progress import Progress
from som_tui.sample import printable

CHUNK = 2**20  # bytes read at a time

_BACKUP = re.compile(rb'[^{]{0,8}\{(?=[^\n]*"rows")[^\n]*"(?:format": ?\d|read_by")')
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{|\[\s*[\[{"])')


def files_in(
    path: str, problems: list[str], progress: Progress, seen: set[object]
) -> Iterator[str]:
    """The files of a folder and its subfolders. One that is in `seen` is not walked again."""

    def unreadable(error: OSError) -> None:
        problems.append(printable(f"{error.filename}: {error.strerror}"))

    for folder, folders, names in os.walk(path, onerror=unreadable, followlinks=True):
        progress("Looking for files", 0, 1)
        try:
            status = Path(folder).stat()
        except OSError as error:
            unreadable(error)
            continue
        new = (status.st_dev, status.st_ino) not in seen
        seen.add((status.st_dev, status.st_ino))
        folders[:] = sorted(name for name in folders if new and name[0] != ".")
        yield from (str(Path(folder, name)) for name in sorted(names) if new)


def fill(source: Source, name: str) -> Reader:
    """Give the source its bytes, and choose its reader."""
    suffix = source.path.suffix.lower()
    reader = BY_SUFFIX.get(suffix)
    if source.in_folder and (reader is None or source.path.name.startswith(".")):
        raise OtherKind
    try:
        regular = name != "-" and stat.S_ISREG(os.stat(name).st_mode)  # noqa: PTH116 ("" isn't ".")
    except ValueError:
        raise source.error("no file can have this name; check the path") from None
    if not regular and (source.in_folder or not source.options.pipes):  # It may wait for ever.
        raise OtherKind(source.error("it is a pipe or a device; name a file or a folder"))
    if name == "-":
        source.data = _taken(sys.stdin.buffer if sys.stdin else BytesIO(), source)
    else:
        if reader is None and suffix:
            raise source.error(f"{suffix} files can't be read; use {KINDS}, gzipped or not")
        with Path(name).open("rb") as file:
            source.data = _taken(file, source)
    return reader or BY_SUFFIX[".json" if _JSON.match(source.data) else ".txt"]


def _taken(file: IO[bytes], source: Source) -> bytes:
    data = _within_limit(file, source)
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=BytesIO(data)), source)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise source.error("it is a damaged gzip file; get a fresh copy") from None


def _within_limit(file: IO[bytes] | gzip.GzipFile, source: Source) -> bytes:
    """A backup may be of any size, for as long as it goes on like one."""
    data = BytesIO()
    while chunk := file.read(CHUNK):
        if not data.tell():
            source.is_backup = bool(_BACKUP.match(chunk))
        source.progress(0, 1)
        data.write(chunk)
        if data.tell() <= MAX_BYTES or (
            source.is_backup and (b'"rows"' in chunk or len(chunk) < CHUNK)
        ):
            continue
        if BY_SUFFIX.get(source.path.suffix.lower()) is BY_SUFFIX[".csv"]:
            rows = data.getvalue().count(b"\n", 0, MAX_BYTES) - 1
            raise source.too_many_bytes(f"its first {max(rows, 0):,} rows would fit")
        raise source.too_many_bytes()
    return data.getvalue()
