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
from typing import IO

from som_tui.formats.read.source import MAX_BYTES, TOO_MANY_BYTES, OtherKind, Source
from som_tui.formats.read.vectors import find_paper
from som_tui.progress import Progress
from som_tui.sample import Sample, printable

CHUNK = 2**20  # bytes read at a time

# Each module has `read(source)`, and is imported when it is first used.
READERS = {
    "som_tui.formats.read.jsonl": ".jsonl .ndjson",
    "som_tui.formats.read.json": ".json",
    "som_tui.formats.read.text": ".txt",
    "som_tui.formats.read.csv": ".csv .tsv",
    "som_tui.formats.read.outline": ".ttf .otf .ttc .otc .woff .woff2",
    "som_tui.formats.read.bitmap": ".bdf .pcf .psf .psfu .hex .yaff",
    "som_tui.formats.read.gfx": ".h",
    "som_tui.formats.read.image": """.png .jpg .jpeg .bmp .gif .tif .tiff .webp .pbm .pgm .ppm .pnm
        .pfm .apng .avif .avifs .blp .bw .cur .dcx .dds .dib .fit .fits .ftc .ftu .gbr .icb .icns
        .ico .im .j2c .j2k .jfif .jp2 .jpc .jpe .jpf .jpx .mpo .msp .pcd .pcx .psd .pxr .qoi .ras
        .rgb .rgba .sgi .tga .vda .vst .xbm .xpm""",
}
BY_SUFFIX = {suffix: module for module, some in READERS.items() for suffix in some.split()}
OF_NUMBERS = {BY_SUFFIX[suffix] for suffix in (".jsonl", ".json", ".txt", ".csv")}
KINDS = " ".join(s for some in READERS.values() for s in some.split()[:6]) + " and other images"

_BACKUP = re.compile(rb'[^{]{0,8}\{(?=[^\n]*"rows")[^\n]*"(?:format": ?\d|read_by")')
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{|\[\s*[\[{"])')


def files_in(
    paths: Iterable[str], problems: list[str], progress: Progress
) -> Iterator[tuple[str, str | None]]:
    """Each file, and the path of the folder that it was found in, if it wasn't named itself."""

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


def read_file(source: Source, name: str) -> Iterator[Sample]:
    """Give the source its bytes, and hand it to its reader. With no suffix it is text or JSON."""
    suffix = source.path.suffix.lower()
    if source.folder and (suffix not in BY_SUFFIX or source.path.name.startswith(".")):
        raise OtherKind
    suffix = suffix.removesuffix(".dat")  # It could hold anything, like a file with no suffix.
    try:
        regular = name != "-" and stat.S_ISREG(os.stat(name).st_mode)  # noqa: PTH116 ("" isn't ".")
    except ValueError:
        raise source.error("no file can have this name; check the path") from None
    if not regular and (source.folder or not source.options.pipes):  # It may wait for ever.
        raise OtherKind(source.error("it is a pipe or a device; name a file or a folder"))
    if suffix and suffix not in BY_SUFFIX:
        raise source.error(f"{suffix} files can't be read; use {KINDS}, gzipped or not")
    if name == "-":
        source.data = _unzipped(sys.stdin.buffer if sys.stdin else BytesIO(), source)
    else:
        with Path(name).open("rb") as file:
            source.data = _unzipped(file, source)
    module = BY_SUFFIX[suffix or (".json" if _JSON.match(source.data) else ".txt")]
    read = import_module(module).read
    if module in OF_NUMBERS:
        find_paper(read, source)
    yield from read(source)


def _unzipped(file: IO[bytes], source: Source) -> bytes:
    data = _within_limit(file, source)
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _within_limit(gzip.GzipFile(fileobj=BytesIO(data)), source)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise source.error("it is a damaged gzip file; get a fresh copy") from None


def _within_limit(file: IO[bytes] | gzip.GzipFile, source: Source) -> bytes:
    """A backup may be of any size, as long as every chunk of it still holds samples."""
    data = BytesIO()
    while chunk := file.read(CHUNK):
        if not data.tell():
            source.is_backup = bool(_BACKUP.match(chunk))
        source.progress(0, 1)
        data.write(chunk)
        has_no_limit = source.is_backup and (b'"rows"' in chunk or len(chunk) < CHUNK)
        if data.tell() > MAX_BYTES and not has_no_limit:
            rows = max(0, data.getvalue().count(b"\n", 0, MAX_BYTES) - 1)
            is_csv = source.path.suffix.lower() in (".csv", ".tsv")
            advice = f"its first {rows:,} rows would fit" if is_csv else "use a smaller one"
            raise source.error(f"{TOO_MANY_BYTES}; {advice}")
    return data.getvalue()
