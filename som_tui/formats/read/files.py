"""Find the files that a person named, get their bytes within the limits, and choose a reader."""

import gzip
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from som_tui.formats.read.source import MAX_BYTES, TOO_MANY_BYTES, OtherKind, Source
from som_tui.progress import Progress
from som_tui.sample import printable

CHUNK = 2**20  # bytes read at a time
# The suffixes of raw fonts that give their height in rows, such as .f14. They stop at .f64, since
# .f77 and .f90 are Fortran.
RAW_HEIGHTS = [".f8", *(f".f{rows:02}" for rows in range(1, 65))]

# Each module has `read(source)`, and is imported when it is first used.
READERS = {
    "som_tui.formats.read.tables.jsonl": ".jsonl .ndjson",
    "som_tui.formats.read.tables.json": ".json",
    "som_tui.formats.read.tables.text": ".txt",
    "som_tui.formats.read.tables.csv": ".csv .tsv",
    "som_tui.formats.read.fonts.outline": ".ttf .otf .ttc .otc .woff .woff2",
    "som_tui.formats.read.fonts.bdf": ".bdf",
    "som_tui.formats.read.fonts.psf": ".psf .psfu",
    "som_tui.formats.read.fonts.unifont": ".hex",
    "som_tui.formats.read.fonts.yaff": ".yaff",
    "som_tui.formats.read.fonts.binary": ".pcf .fon .fnt .otb",
    "som_tui.formats.read.fonts.code": ".h .c .py .cpp .hpp .cc .ino",
    "som_tui.formats.read.raw": " ".join([".ch8 .f08 .f16 .bin .rom", *RAW_HEIGHTS]),
    "som_tui.formats.read.images.image": """.png .jpg .jpeg .bmp .gif .tif .tiff .webp .pbm .pgm
        .ppm .pnm .pfm .apng .avif .avifs .blp .bw .cur .dcx .dds .dib .fit .fits .ftc .ftu
        .gbr .icb .icns .ico .im .j2c .j2k .jfif .jp2 .jpc .jpe .jpf .jpx .mpo .msp .pcd
        .pcx .psd .pxr .qoi .ras .rgb .rgba .sgi .tga .vda .vst .xbm .xpm""",
}
BY_SUFFIX = {suffix: module for module, some in READERS.items() for suffix in some.split()}
# Files with these suffixes could hold anything, so they are read only if named, not from a folder.
WHEN_NAMED = (".bin", ".rom")
# Files with these suffixes are read as text or JSON if they are named, and skipped in a folder.
AS_TEXT = ("", ".dat", ".data")
KINDS = " ".join(s for some in READERS.values() for s in some.split()[:3]) + " and their like"

_BACKUP = re.compile(rb'[^{]{0,8}\{(?=[^\n]*"rows")[^\n]*"(?:format": ?\d|read_by")')
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{|\[\s*[\[{"])')
_JSON_LINES = re.compile(rb"[^{\[]{0,99}\{[^\r\n]*\}\s+\{")
# Matches the first bytes of a Windows font: its version number, or the MZ that starts a program.
_WINDOWS_FONT = re.compile(rb"\0[\1\2\3]|MZ")
_JSON_LIST = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")


def files_in(
    paths: Iterable[str], problems: list[str], progress: Progress
) -> Iterator[tuple[str, str | None]]:
    """Yield each file, and which of `paths` is the folder that it was found in, if any.

    A folder that can't be listed is added to `problems`.
    """

    def unreadable(error: OSError) -> None:
        problems.append(printable(f"{error.filename}: {error.strerror}"))

    seen = set()  # so that a link can't lead round in a circle
    for path in map(os.fspath, paths):
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path takes "" for ".")
            yield path, None
            continue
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
            yield from ((str(Path(folder, name)), path) for name in sorted(names) if new)


def opened(source: Source, name: str) -> Source:
    """Return a copy of `source` with the bytes of the file `name`, unzipped."""
    suffix = source.path.suffix.lower()
    is_known = suffix in BY_SUFFIX and suffix not in WHEN_NAMED
    if source.folder and (not is_known or source.path.name.startswith(".")):
        raise OtherKind
    try:
        regular = name != "-" and stat.S_ISREG(os.stat(name).st_mode)  # noqa: PTH116 ("" isn't ".")
    except ValueError:
        raise source.error("no file can have this name; check the path") from None
    if not regular and (source.folder or not source.options.pipes):  # It may wait for ever.
        raise OtherKind(source.error("it is a pipe or a device; name a file or a folder"))
    if suffix not in BY_SUFFIX and suffix not in AS_TEXT:
        raise source.error(f"{suffix} files can't be read; use {KINDS}, gzipped or not")
    if name == "-":
        data = _unzipped(sys.stdin.buffer if sys.stdin else BytesIO(), source)
    else:
        with Path(name).open("rb") as file:
            data = _unzipped(file, source)
    return source._replace(data=data, is_backup=bool(_BACKUP.match(data, 0, CHUNK)))


def read(source: Source) -> Iterator[Any]:
    """Yield what the file's reader finds. A file's first bytes may overrule its suffix."""
    suffix = source.path.suffix.lower()
    if suffix in AS_TEXT:
        suffix = ".json" if _JSON.match(source.data) else ".txt"
    if suffix == ".json" and _JSON_LINES.match(source.data):
        suffix = ".jsonl"
    elif suffix in (".jsonl", ".ndjson") and _JSON_LIST.match(source.data):
        suffix = ".json"
    elif suffix == ".fnt" and not _WINDOWS_FONT.match(source.data):
        suffix = ".bin"
    yield from import_module(BY_SUFFIX[suffix]).read(source)


def _unzipped(file: IO[bytes], source: Source) -> bytes:
    """Read a file's bytes, and decompress them if they are gzipped."""
    data = _within_limit(file, source)
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=BytesIO(data)), source)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise source.error("it is a damaged gzip file; get a fresh copy") from None


def _within_limit(file: IO[bytes] | gzip.GzipFile, source: Source) -> bytes:
    """Read a file up to the limit. A backup has no limit, as long as each chunk holds samples."""
    data, is_backup = BytesIO(), False
    while chunk := file.read(CHUNK):
        if not data.tell():
            is_backup = bool(_BACKUP.match(chunk))
        source.progress(0, 1)
        data.write(chunk)
        has_no_limit = is_backup and (b'"rows"' in chunk or len(chunk) < CHUNK)
        if data.tell() > MAX_BYTES and not has_no_limit:
            rows = max(0, data.getvalue().count(b"\n", 0, MAX_BYTES) - 1)
            is_csv = source.path.suffix.lower() in (".csv", ".tsv")
            advice = f"its first {rows:,} rows would fit" if is_csv else "use a smaller one"
            raise source.error(f"{TOO_MANY_BYTES}; {advice}")
    return data.getvalue()
